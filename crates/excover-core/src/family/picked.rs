//! Options as people list them: by name, by number, and in ranges.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use puzzle_model::{Puzzle, plural, quoted};

struct Names {
    options: usize,
    /// The numbers, from 1, that each name stands for.
    numbers: HashMap<String, Vec<usize>>,
}

/// The numbers, from 1, of the options in a list such as `Ann, 2, 4-6`. `#2` is always a number,
/// and what stands in quotes is always a name.
pub(crate) fn picked(puzzle: &dyn Puzzle, list: &str) -> Result<BTreeSet<usize>, String> {
    let (options, mut numbers) = (puzzle.shown_options(), HashMap::<_, Vec<_>>::new());
    for (option, number) in puzzle.problem().options().take(options).zip(1..) {
        let name = puzzle.option_name(option);
        // A line of DLX text is known without its cost too.
        let items = name.split_once(" |").map(|(items, _)| spaced(items));
        for name in items.into_iter().chain([spaced(&name)]) {
            numbers.entry(name).or_default().push(number);
        }
    }
    let (names, mut picked) = (Names { options, numbers }, BTreeSet::new());
    for part in parts(list).map(str::trim).filter(|part| !part.is_empty()) {
        let by_words = || part.split_whitespace().map(|word| names.find(word)).collect();
        let found: Result<Vec<_>, _> = match names.find(part) {
            Ok(whole) => Ok(vec![whole]),
            Err(fault) => Result::map_err(by_words(), |_| fault),
        };
        picked.extend(found?.into_iter().flatten());
    }
    Ok(picked)
}

fn spaced(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// What stands between commas, unless those are in quotes.
fn parts(list: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    list.split(move |character| {
        is_quoted ^= character == '"';
        !is_quoted && matches!(character, ',' | ';')
    })
}

/// A number, or two with a dash between them.
fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let number = |text: &str| {
        let figures = text.trim().trim_start_matches('#');
        let is_number = !figures.is_empty() && figures.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| figures.parse().unwrap_or(usize::MAX))
    };
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(number(first)?..=number(last)?)
}

impl Names {
    fn find(&self, text: &str) -> Result<RangeInclusive<usize>, String> {
        let bare = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let (named, shown) = (self.named(&spaced(bare.unwrap_or(text))), quoted(text));
        let exists = |range: &RangeInclusive<usize>| {
            !range.is_empty() && *range.start() > 0 && *range.end() <= self.options
        };
        match (&named[..], range(text)) {
            (&[own], Some(range)) if exists(&range) && range != (own..=own) => Err(format!(
                "{shown} is the name of option {own}, and a number too; \
                 write \"{text}\" for the name, or #{text} for the number"
            )),
            (&[own], _) => Ok(own..=own),
            ([first, second, ..], _) => {
                Err(format!("options {first} and {second} are both {shown}; give a number"))
            }
            ([], Some(range)) if exists(&range) => Ok(range),
            ([], Some(_)) => Err(format!(
                "{shown} is not among the {}, numbered from 1",
                plural(self.options, "option")
            )),
            ([], None) => Err(format!("no option is named {shown}")),
        }
    }

    /// Other capitals will do, where no name has just these.
    fn named(&self, name: &str) -> Vec<usize> {
        self.numbers.get(name).cloned().unwrap_or_else(|| {
            let small = name.to_lowercase();
            let alike = self.numbers.iter().filter(|(own, _)| own.to_lowercase() == small);
            Vec::from_iter(BTreeSet::from_iter(alike.flat_map(|(_, numbers)| numbers.clone())))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Reading;
    use super::super::matrix::Matrix;
    use super::*;

    #[test]
    fn names_numbers_and_ranges_are_told_apart() {
        let table = "who,a,b\nAnn,1,0\nBob Lee,0,1\n\"Cy, jr\",1,1\n2,1,0\n70,0,1\n";
        let table = Matrix::parse(table, &Reading::default()).unwrap();
        let numbers = |list| picked(&table, list).map(Vec::from_iter);
        assert_eq!(numbers("ann, Bob  Lee; 70"), Ok(vec![1, 2, 5]));
        assert_eq!(numbers("1 - 3,"), Ok(vec![1, 2, 3]));
        assert_eq!(numbers("Ann 3-4"), Ok(vec![1, 3, 4]));
        assert_eq!(numbers("\"Cy, jr\", \"2\", #2"), Ok(vec![2, 3, 4]));
        for (list, fault) in [
            ("2", "is the name of option 4, and a number too"),
            ("Zed", "no option is named `Zed`"),
            ("0", "not among the 5 options"),
            ("3-1", "not among"),
            ("1-99999999999999999999", "not among"),
        ] {
            assert!(numbers(list).unwrap_err().contains(fault), "{list}");
        }
    }
}
