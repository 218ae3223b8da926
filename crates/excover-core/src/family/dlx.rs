//! The `solve` family: a bare matrix in DLX text, whose solutions are lines of that text.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use exact_cover::{Cost, DlxSource, OptionId, Problem};
use puzzle_model::{
    Assemble, Explain, Judge, Line, Metadata, Obstacle, ParseError, Puzzle, lines, plural,
    printable,
};

use super::bare::{Rows, Written};
use super::lookalike::lookalike;
use super::{Reading, Restriction, bare};

pub struct Dlx {
    text: Arc<String>,
    source: DlxSource,
    warnings: Vec<ParseError>,
    revision: usize,
    /// Whether no option has a control character, which a long list then need not look for.
    is_printable: OnceLock<bool>,
    /// What an answer is held to, beyond the problem.
    restriction: Restriction,
    /// The options with each set of words, made when an answer is checked.
    by_words: OnceLock<HashMap<String, Vec<OptionId>>>,
}

impl Dlx {
    pub fn parse(text: &Arc<String>, reading: &Reading) -> Result<Self, ParseError> {
        let source = DlxSource::parse(text).map_err(|error| match lookalike(text) {
            None => error,
            Some((_, other)) => {
                let cause = format!("{} (the input looks like {other})", error.cause());
                ParseError::new(error.line(), error.span(), cause, error.expected())
            }
        })?;
        if let Some((first, other)) = lookalike(text) {
            let expected = "DLX text; if it is that, start it with a comment line `|`";
            return Err(first.error(format!("this looks like {other}"), expected));
        }
        let warning = |option| {
            let cause = "this option has no primary item, so it is never chosen";
            Some(ParseError::new(
                source.line(option)?,
                source.span(option)?,
                cause,
                "one, such as an item of its own that is declared as `0:1|name`",
            ))
        };
        // More than are ever shown, and too few to fill the memory.
        let ignored = source.ignored_options().take(100);
        let warnings: Vec<_> = ignored.filter_map(warning).collect();
        warnings.first().filter(|_| reading.refuses_idle_options).cloned().map_or(Ok(()), Err)?;
        let (restriction, by_words) = (reading.restriction.clone(), OnceLock::new());
        let has_slashes = text.contains("//") && {
            let mut spans = source.problem().options().filter_map(|option| source.span(option));
            spans.any(|span| text[span].starts_with("//"))
        };
        let has_separators = !text.is_ascii() && text.contains(['\u{85}', '\u{2028}', '\u{2029}']);
        let revision = (has_slashes || has_separators).into();
        Ok(Self {
            text: Arc::clone(text),
            source,
            warnings,
            revision,
            is_printable: OnceLock::new(),
            restriction,
            by_words,
        })
    }

    fn written(&self, option: OptionId) -> &str {
        self.source.span(option).map_or("", |span| &self.text[span])
    }

    /// The option of each line, and whether any has an equal that is not among them.
    fn named(&self, lines: &[Line<'_>]) -> Result<(Vec<OptionId>, bool), ParseError> {
        let mut unused: HashMap<String, &[OptionId]> = HashMap::new();
        let mut chosen = Vec::new();
        for &line in lines {
            let words = sorted_words(line);
            let Some(equals) = self.by_words().get(&words) else {
                return Err(line.error(format!("{line} is not an option"), "a line of the problem"));
            };
            if equals.is_empty() {
                return Err(line.error(format!("{line} is forbidden"), "a solution without it"));
            }
            let Some(&option) = unused.entry(words).or_insert(equals).split_off_first() else {
                let listed = plural(equals.len(), "time");
                return Err(
                    line.error(format!("{line} is used again"), format!("it at most {listed}"))
                );
            };
            chosen.push(option);
        }
        Ok((chosen, unused.values().any(|equals| !equals.is_empty())))
    }

    fn by_words(&self) -> &HashMap<String, Vec<OptionId>> {
        self.by_words.get_or_init(|| {
            let mut options: HashMap<_, Vec<_>> = HashMap::new();
            for option in self.problem().options() {
                for line in lines(self.written(option)) {
                    let equals = options.entry(sorted_words(line)).or_default();
                    equals.extend((!self.restriction.forbids(option)).then_some(option));
                }
            }
            // A line that several options share stands for a forced one first.
            for equals in options.values_mut() {
                equals.sort_by_key(|&option| !self.restriction.forces(option));
            }
            options
        })
    }
}

/// The place of the line of items, and those of the options if they can be read.
pub fn items_and_options(text: &str) -> Vec<Range<usize>> {
    let is_comment = |line: &Line<'_>| ["|", "//"].iter().any(|mark| line.text().starts_with(mark));
    let mut places = Vec::from_iter(lines(text).find(|line| !is_comment(line)).map(Line::span));
    if let Ok(source) = DlxSource::parse(text) {
        places.extend(source.problem().options().filter_map(|option| source.span(option)));
    }
    places
}

fn sorted_words(line: Line<'_>) -> String {
    let words = line.words().map(Line::text).take_while(|&word| word != "|");
    let mut words: Vec<_> = words.take(Problem::MAX_ITEMS + 1).map(printable).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Puzzle for Dlx {
    fn problem(&self) -> &Problem {
        self.source.problem()
    }

    fn metadata(&self) -> Metadata<'_> {
        Metadata { revision: self.revision, warnings: &self.warnings, ..Metadata::default() }
    }

    fn option_name(&self, option: OptionId) -> String {
        self.written(option).to_owned()
    }
}

impl Assemble for Dlx {
    type Assembly<'a> = Rows<'a, Self>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Rows<'a, Self> {
        Rows { puzzle: self, solution, other }
    }
}

impl Judge for Dlx {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let (chosen, has_spare) = self.named(lines)?;
        let mut key = bare::judge(self.problem(), &self.restriction, &chosen, lines)?;
        // With an equal option to spare, the same text can be another solution.
        if has_spare {
            key.extend([usize::MAX, lines[0].number()]);
        }
        Ok(key)
    }

    fn options(&self, lines: &[Line<'_>]) -> Option<Result<Vec<OptionId>, ParseError>> {
        Some(self.named(lines).and_then(|(chosen, _)| bare::part(self.problem(), chosen, lines)))
    }

    fn price(&self, lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        Some(bare::price(self.problem(), &self.check(lines).ok()?[..lines.len()]))
    }
}

impl Explain for Dlx {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        bare::obstacle(self.problem()).map(Obstacle::from)
    }
}

impl Written for Dlx {
    fn row(&self, option: OptionId) -> Cow<'_, str> {
        self.written(option).into()
    }

    fn printed_row(&self, option: OptionId) -> Cow<'_, str> {
        let is_printable = |option| matches!(printable(self.written(option)), Cow::Borrowed(_));
        match self.is_printable.get_or_init(|| self.problem().options().all(is_printable)) {
            true => self.row(option),
            false => printable(self.written(option)),
        }
    }
}
