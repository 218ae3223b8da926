//! Turns the words of DLX text into a problem, or into a message.

use std::ops::{Range, RangeInclusive};

use foldhash::HashSet;

use super::dictionary::Dictionary;
use super::error::{ParseError, quoted};
use super::lex::{Lexer, Word, is_colour, is_name};
use super::size::check_size;
use crate::{BuildError, Colour, Cost, Entry, ItemId, ParseCostError, Problem, ProblemBuilder};

const OWN_LINE: &str = "a comment to have a line of its own";
const SMALLER: &str = "a smaller problem";

/// Reads a problem, telling `on_option` the line and the bytes of each option.
pub(super) fn read(
    text: &str,
    on_option: impl FnMut(usize, Range<usize>),
) -> Result<Problem, ParseError> {
    let mut lexer = Lexer::new(text);
    let has_items = lexer.next_line();
    let limits = [Problem::MAX_ITEMS, Problem::MAX_OPTIONS, Problem::MAX_ENTRIES];
    let read = if has_items {
        check_size(lexer.clone(), limits)?;
        read_from(lexer.clone(), on_option).map_err(|error| {
            terminal_code(lexer.clone()).or_else(|| title(lexer.clone())).unwrap_or(error)
        })
    } else {
        Err(ParseError::new(1, 0..0, "there is no problem here", "a line that names the items"))
    };
    only_secondary(text, lexer, read.as_ref().ok()).map_or(read, Err)
}

/// Blames a comment such as `| a b` that the text below it takes for its line of items. `below` is
/// at the first line that is no comment, from which `problem` was read.
fn only_secondary<'a>(
    text: &'a str,
    mut below: Lexer<'a>,
    problem: Option<&Problem>,
) -> Option<ParseError> {
    let comment = Lexer::last_comment(text, below.here().0)?;
    let names: HashSet<_> = comment
        .clone()
        .map(|word| word.text.trim_start_matches('|'))
        .filter(|name| !name.is_empty())
        .collect();
    // A comment that only mentions the items has longer words too.
    let longest = below.clone().map(|word| word.text.len()).max().unwrap_or(0);
    let is_remark = |problem: &Problem| {
        problem.options().len() > 0 && names.iter().any(|name| name.len() > longest)
    };
    if names.is_empty() || !names.iter().all(|name| is_name(name)) || problem.is_some_and(is_remark)
    {
        return None;
    }
    let is_entry =
        |word: Word<'_>| names.contains(item_of(word).text) || word.is_cost() && cost(word).is_ok();
    loop {
        below.all(is_entry).then_some(())?;
        if !below.next_line() {
            let cause = "this is a comment, or else a line of items that are all secondary, so that no option could be chosen";
            return Some(ParseError::at(
                comment.rest_of_line(),
                cause,
                "a primary item before the `|`, or no such comment",
            ));
        }
    }
}

/// Blames a colour code among the items of a faulty text. It cannot be seen, and spoils a name.
fn terminal_code(mut first: Lexer<'_>) -> Option<ParseError> {
    let word = first.find(|word| word.text.contains("\u{1b}["))?;
    let cause = format!("{} holds a terminal's colour code", quoted(word.text));
    Some(ParseError::at(word, cause, "plain text"))
}

/// Blames the first line of a faulty text, if all is well once a title is dropped.
fn title(first: Lexer<'_>) -> Option<ParseError> {
    const MOST_TITLE_LINES: usize = 5;
    fn names(line: Lexer<'_>) -> impl Iterator<Item = &str> {
        line.flat_map(|word| word.text.split([':', '|'])).filter(|name| !name.is_empty())
    }
    let title_words: HashSet<_> = names(first.clone()).collect();
    let mut lexer = first.clone();
    for _ in 0..MOST_TITLE_LINES {
        if !lexer.next_line() {
            break;
        }
        // A line made largely of the first line's words is an option, whatever is wrong with it.
        let shared = names(lexer.clone()).filter(|name| title_words.contains(name)).count();
        if 2 * shared >= names(lexer.clone()).count() {
            break;
        }
        if read_from(lexer.clone(), |_, _| {}).is_ok_and(|problem| problem.options().len() > 0) {
            let line = lexer.line();
            return Some(ParseError::at(
                first.rest_of_line(),
                format!("this looks like a title, and the items seem to be on line {line}"),
                "the items first, so start each line above them with `|` to make it a comment",
            ));
        }
    }
    None
}

/// Reads a problem whose items are on the lexer's line.
fn read_from(
    mut lexer: Lexer<'_>,
    mut on_option: impl FnMut(usize, Range<usize>),
) -> Result<Problem, ParseError> {
    let item_line = lexer.clone();
    let mut reader = Reader { item_line: lexer.line(), ..Reader::default() };
    reader.items(&mut lexer)?;
    while lexer.next_line_or(|line| reader.is_option(line)) {
        on_option(lexer.line(), reader.option(&mut lexer)?);
    }
    let slashes = reader.items.get("//");
    let problem = (reader.builder.build())
        .map_err(|error| ParseError::at(item_line.rest_of_line(), error.to_string(), SMALLER))?;
    // `//` is a legal name, but one that no option uses was meant to open a comment.
    let is_used =
        |item| problem.options().flat_map(|o| problem.entries(o)).any(|e| e.item() == item);
    if slashes.is_some_and(|item| !is_used(item))
        && let Some(word) =
            item_line.clone().find(|word| word.text.rsplit('|').next() == Some("//"))
    {
        return Err(ParseError::at(word, "`//` among the items", OWN_LINE));
    }
    Ok(problem)
}

#[derive(Default)]
struct Reader<'a> {
    builder: ProblemBuilder,
    item_line: usize,
    items: Dictionary<'a, ItemId>,
    colours: Dictionary<'a, Colour>,
    /// The option being read.
    entries: Vec<Entry>,
}

impl<'a> Reader<'a> {
    fn items(&mut self, lexer: &mut Lexer<'a>) -> Result<(), ParseError> {
        let mut are_secondary = false;
        for word in lexer {
            let (prefix, name) = word.split(b'|').map_or((None, word), |(p, name)| (Some(p), name));
            let item = match prefix {
                None if are_secondary => self.builder.secondary(),
                None => self.builder.primary(),
                Some(prefix) if are_secondary => {
                    let (cause, expected) = match prefix.text {
                        "" => ("a second `|`", "just one, before the secondary items"),
                        _ => ("`|` in a secondary item", "bounds only on primary items"),
                    };
                    return Err(ParseError::at(word, cause, expected));
                }
                Some(Word { text: "", .. }) => {
                    are_secondary = true;
                    if name.text.is_empty() {
                        continue;
                    }
                    self.builder.secondary()
                }
                Some(prefix) => self.builder.primary_between(bounds(prefix, word)?),
            };
            if !is_name(name.text) {
                let cause = format!("{} is not an item", quoted(word.text));
                let expected = "`name`, `2|name` or `1:3|name`, with no `:` or `|` in the name";
                return Err(ParseError::at(word, cause, expected));
            }
            if self.items.insert(name.text, item).is_some() {
                let cause = format!("item {} is named twice", quoted(name.text));
                return Err(ParseError::at(name, cause, "it once"));
            }
            self.builder.name_item(item, name.text);
        }
        Ok(())
    }

    /// Whether a line that opens with `//` starts with an item, and so is no comment. Where `//`
    /// itself is an item, that takes a whole line of items.
    #[cold]
    fn is_option(&self, mut line: Lexer<'_>) -> bool {
        let is_entry = |word: Word<'_>| self.items.get(item_of(word).text).is_some();
        let fits = |word: Word<'_>| is_entry(word) || word.is_cost() && cost(word).is_ok();
        line.next().is_some_and(|first| is_entry(first) && (first.text != "//" || line.all(fits)))
    }

    /// Adds the option on the lexer's line, and returns its bytes.
    fn option(&mut self, lexer: &mut Lexer<'a>) -> Result<Range<usize>, ParseError> {
        let line = lexer.clone();
        let mut span = line.here().0..0;
        self.entries.clear();
        let overflow = |word| {
            let cause = "with this cost, a total could overflow";
            ParseError::at(word, cause, "the magnitudes of all costs to add up to less than 10^19")
        };
        let mut priced = None;
        for word in lexer {
            if word.is_cost() {
                let sum = priced.map_or(Cost::ZERO, |(sum, _)| sum).checked_add(cost(word)?);
                priced = Some((sum.ok_or_else(|| overflow(word))?, word));
            } else {
                let entry = self.entry(word).ok_or_else(|| self.bad_entry(word))?;
                self.entries.push(entry);
            }
            span.end = word.span().end;
        }
        let option = (self.builder.option(self.entries.iter().copied()))
            .map_err(|error| self.bad_option(line, &error))?;
        if let Some((cost, word)) = priced {
            self.builder.set_cost(option, cost).map_err(|error| match error {
                BuildError::NegativeCostWithoutPrimary { .. } => ParseError::at(
                    word,
                    "this option has a negative cost but no primary item, so it could never be chosen",
                    "an item of its own in it, declared before the `|` as in `0:1|bonus`",
                ),
                _ => overflow(word),
            })?;
        }
        Ok(span)
    }

    #[inline]
    fn entry(&mut self, word: Word<'a>) -> Option<Entry> {
        let Some((name, colour_name)) = word.split(b':') else {
            return self.items.get(word.text).map(Entry::from).or_else(|| {
                let (weight, name) =
                    word.split(b'|').filter(|(weight, _)| is_number(weight.text))?;
                Some(self.items.get(name.text)?.weighted(weight.text.parse().ok()?))
            });
        };
        let item = self.items.get(name.text)?;
        if let Some(colour) = self.colours.get(colour_name.text) {
            return Some(item.coloured(colour));
        }
        is_colour(colour_name.text).then(|| {
            let colour = Colour::new(self.colours.len() as u32);
            self.colours.insert(colour_name.text, colour);
            self.builder.name_colour(colour, colour_name.text);
            item.coloured(colour)
        })
    }

    #[cold]
    fn bad_entry(&self, word: Word<'_>) -> ParseError {
        let shown = quoted(word.text);
        let name = item_of(word);
        let is_item = |word: Word<'_>| self.items.get(word.text).is_some();
        let (cause, expected) = match word.split(b'|') {
            Some((item, cost))
                if cost.text.parse::<Cost>().is_ok()
                    && !is_item(name)
                    && (is_item(item) || !is_number(item.text)) =>
            {
                (format!("{shown} joins a cost to an item"), "a space before the `|`")
            }
            Some((_, item))
                if is_item(item)
                    && word.text.starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
            {
                (
                    format!("{shown} has no weight before its item"),
                    "a whole number from 1 to 4294967295",
                )
            }
            Some((weight, _)) if is_number(weight.text) && is_item(name) => (
                format!("{shown} has a weight and a colour"),
                "a weight on a primary item, or a colour on a secondary one",
            ),
            Some((weight, _)) if is_number(weight.text) && is_name(name.text) => {
                return self.unknown(name);
            }
            Some(_) if !word.text.ends_with(":|") => ("`|` in an option".into(), OWN_LINE),
            _ if name.text.is_empty() || self.items.get(name.text).is_some() => {
                (format!("{shown} is not an entry"), "`item` or `item:colour`")
            }
            _ if word.text.starts_with("//") => ("`//` in an option".into(), OWN_LINE),
            _ => return self.unknown(name),
        };
        ParseError::at(word, cause, expected)
    }

    fn unknown(&self, name: Word<'_>) -> ParseError {
        let expected = format!("one of the items named on line {}", self.item_line);
        ParseError::at(name, format!("unknown item {}", quoted(name.text)), expected)
    }

    /// Finds the word that the builder objects to.
    #[cold]
    fn bad_option(&self, line: Lexer<'_>, error: &BuildError) -> ParseError {
        let words_for = |item: ItemId| {
            let words = line.clone().filter(|word| !word.is_cost());
            words.zip(&self.entries).filter(move |(_, entry)| entry.item() == item)
        };
        let (found, fault, expected) = match *error {
            BuildError::RepeatedItem { item, .. } => {
                (words_for(item).nth(1), "is in this option twice", "it at most once")
            }
            BuildError::ColouredPrimary { item, .. } => (
                words_for(item).next(),
                "is primary",
                "colours only on secondary items, those after the `|`",
            ),
            BuildError::BadWeight { item, .. } => (
                words_for(item).next(),
                "cannot have this weight",
                "weights from 1 up, and only on primary items, those before the `|`",
            ),
            _ => (None, "", ""),
        };
        let Some((word, _)) = found else {
            return ParseError::at(line.rest_of_line(), error.to_string(), SMALLER);
        };
        ParseError::at(word, format!("item {} {fault}", quoted(item_of(word).text)), expected)
    }
}

/// A word of an option without its weight or its colour.
fn item_of(word: Word<'_>) -> Word<'_> {
    let weighted = word.split(b'|').filter(|(weight, _)| is_number(weight.text));
    let word = weighted.map_or(word, |(_, rest)| rest);
    word.split(b':').map_or(word, |(name, _)| name)
}

/// Reads a word of an option that starts with `|`.
fn cost(word: Word<'_>) -> Result<Cost, ParseError> {
    word.text[1..].parse().map_err(|error| {
        let expected = match error {
            ParseCostError::NotANumber if !word.text.contains(char::is_numeric) => {
                let expected = format!("{OWN_LINE}, and a cost to be one word, such as `|12`");
                return ParseError::at(word, "`|` in an option", expected);
            }
            ParseCostError::NotANumber => "one such as `|12`, `|-3` or `|12.50`",
            ParseCostError::TooPrecise => "it rounded",
            ParseCostError::TooLarge => "a smaller one",
        };
        ParseError::at(word, format!("{} is no cost: {error}", quoted(word.text)), expected)
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `times`, `least:most` or `least:`, the part of `word` before its `|`.
fn bounds(prefix: Word<'_>, word: Word<'_>) -> Result<RangeInclusive<u32>, ParseError> {
    let number = |digits: Word<'_>| {
        if !is_number(digits.text) {
            return Err(ParseError::at(
                word,
                format!("{} has no number as its bound", quoted(word.text)),
                "`2|name`, `1:3|name` or `1:|name`, or a space before the `|` that starts the secondary items",
            ));
        }
        digits.text.parse::<u32>().map_err(|_| {
            ParseError::at(digits, "this bound is too large", format!("at most {}", u32::MAX))
        })
    };
    let (least, most) = prefix.split(b':').unwrap_or((prefix, prefix));
    let least = number(least)?;
    let most = if most.text.is_empty() { Problem::UNBOUNDED } else { number(most)? };
    if least > most {
        let expected = format!("the lower first, as in `{most}:{least}`");
        return Err(ParseError::at(prefix, "the bounds are reversed", expected));
    }
    Ok(least..=most)
}
