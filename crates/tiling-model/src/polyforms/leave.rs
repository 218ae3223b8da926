//! Labels on cells, and the puzzles that leave one label of each group uncovered.

use std::collections::{HashMap, HashSet};

use puzzle_model::{Field, Line, ParseError, lines, plural, quoted};

const MOST_PUZZLES: usize = 1_000_000;

/// Labels, each with the cells that bear it.
pub(super) type Group = Vec<(String, Vec<usize>)>;

/// The words of a text, or of a list of texts, each with the value that it is in.
fn words(field: Field<'_>) -> Result<Vec<(Line<'_>, Field<'_>)>, ParseError> {
    let mut words = Vec::new();
    for part in field.list() {
        words.extend(lines(part.text()?).flat_map(Line::words).map(|word| (word, part)));
    }
    Ok(words)
}

/// The label of each cell. The `cells` are in reading order.
pub(super) fn labels(field: Field<'_>, cells: &[usize]) -> Result<Vec<String>, ParseError> {
    let words = words(field)?;
    if words.len() != cells.len() {
        let expected = format!("{}, a word for each cell in reading order", cells.len());
        return Err(field.error(format!("found {}", plural(words.len(), "label")), expected));
    }
    let mut labels = vec![String::new(); cells.len()];
    cells.iter().zip(words).for_each(|(&cell, (word, _))| labels[cell] = word.text().to_owned());
    Ok(labels)
}

pub(super) fn groups(field: Field<'_>, labels: &[String]) -> Result<Vec<Group>, ParseError> {
    let mut cells: HashMap<&str, Vec<usize>> = HashMap::new();
    labels.iter().enumerate().for_each(|(cell, label)| cells.entry(label).or_default().push(cell));
    let (mut groups, mut puzzles, mut size) = (Vec::new(), 1, 0);
    for list in field.list() {
        let (mut group, mut seen) = (Group::new(), HashSet::new());
        for (word, part) in words(list)? {
            let fault = |cause: String, expected| part.locate(&word.error(cause, expected));
            let unknown = || fault(format!("no cell has the label {word}"), "a word of `labels`");
            let bearers = cells.get(word.text()).ok_or_else(unknown)?;
            if !seen.insert(word.text()) {
                return Err(fault(format!("{word} is in this group twice"), "each label once"));
            }
            size += bearers.len();
            group.push((word.text().to_owned(), bearers.clone()));
        }
        puzzles = group.len().saturating_mul(puzzles);
        if group.is_empty() {
            return Err(list.error("this group has no label", "words of `labels`"));
        } else if puzzles > MOST_PUZZLES || size > 10 * MOST_PUZZLES {
            let expected = format!("at most {MOST_PUZZLES} combinations");
            return Err(list.error("the groups are too many or too large", expected));
        }
        groups.push(group);
    }
    Ok(groups)
}

pub(super) fn combinations(groups: &[Group]) -> usize {
    groups.iter().map(Vec::len).product()
}

/// The title and the uncovered cells of a combination. The last group changes fastest.
pub(super) fn combination(groups: &[Group], mut number: usize) -> (Option<String>, Vec<usize>) {
    let (mut labels, mut cells) = (Vec::new(), Vec::new());
    for group in groups.iter().rev() {
        let (label, bearers) = &group[number % group.len()];
        labels.push(label.as_str());
        cells.extend(bearers);
        number /= group.len();
    }
    labels.reverse();
    ((!groups.is_empty()).then(|| labels.join(" ")), cells)
}

/// The combination with these labels, which may come in any order and in other capitals.
pub(super) fn find(groups: &[Group], title: &str) -> Result<usize, String> {
    if groups.is_empty() {
        return Err("the puzzle has no `leave` to pick from".to_owned());
    }
    let example = combination(groups, 0).0.unwrap_or_default();
    let fault = |cause: String| {
        format!("{cause}; expected one label of each group, such as {}", quoted(&example))
    };
    let (mut words, mut number) = (Vec::from_iter(title.split_whitespace()), 0);
    for (group, nth) in groups.iter().zip(1..) {
        let search = |is_same: fn(&str, &str) -> bool| {
            let place = |word| group.iter().position(|(label, _)| is_same(label, word));
            words.iter().enumerate().find_map(|(at, word)| Some((at, place(word)?)))
        };
        let found = search(|a, b| a == b).or_else(|| search(str::eq_ignore_ascii_case));
        let (at, place) =
            found.ok_or_else(|| fault(format!("{} has no label of group {nth}", quoted(title))))?;
        words.remove(at);
        number = number * group.len() + place;
    }
    words.first().map_or(Ok(number), |word| Err(fault(format!("{} is left over", quoted(word)))))
}
