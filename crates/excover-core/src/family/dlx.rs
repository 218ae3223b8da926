//! The `solve` family: a bare matrix in DLX text, whose solutions are lines of that text.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use exact_cover::{Cost, DlxSource, ItemId, OptionId, Problem, SolutionError};
use puzzle_model::kit::{plural, quoted};
use puzzle_model::{InputError, Line, Puzzle, Style, lines};

use super::Restriction;
use super::lookalike::lookalike;

/// Follows an option that the other solution lacks. No item's name has a bar.
const DIFFERS: &str = "  | differs";

pub struct Dlx {
    text: Arc<String>,
    source: DlxSource,
    warnings: Vec<InputError>,
    /// What an answer is held to, beyond the problem.
    restriction: Restriction,
    /// The options with each set of words, made when an answer is checked.
    by_words: OnceLock<HashMap<String, Vec<OptionId>>>,
}

impl Dlx {
    pub fn parse(text: &Arc<String>) -> Result<Self, InputError> {
        let source = DlxSource::parse(text).map_err(|error| match lookalike(text) {
            None => error.into(),
            Some((_, other)) => {
                let cause = format!("{} (the input looks like {other})", error.cause());
                InputError::new(error.line(), error.span(), cause, error.expected())
            }
        })?;
        let mistaken = lookalike(text).map(|(first, other)| {
            let cause = format!("this looks like {other}, but is read as DLX text");
            first.error(cause, "a line that names the items, then the items of each option")
        });
        let warning = |option| {
            let cause = "this option has no primary item, so it is never chosen";
            Some(InputError::new(source.line(option)?, source.span(option)?, cause, "at least one"))
        };
        // More than are ever shown, and too few to fill the memory.
        let ignored = source.ignored_options().take(100);
        let warnings = mistaken.into_iter().chain(ignored.filter_map(warning)).collect();
        let (restriction, by_words) = Default::default();
        Ok(Self { text: Arc::clone(text), source, warnings, restriction, by_words })
    }

    pub fn restricted(self, restriction: &Restriction) -> Self {
        Self { restriction: restriction.clone(), ..self }
    }

    fn written(&self, option: OptionId) -> &str {
        self.source.span(option).map_or("", |span| &self.text[span])
    }

    fn name(&self, item: ItemId) -> String {
        quoted(self.problem().item_name(item).unwrap_or_default())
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

    /// Says what is wrong with the options `chosen`, which stand on `lines`, in the user's names.
    fn explain(
        &self,
        fault: &SolutionError,
        chosen: &[OptionId],
        lines: &[Line<'_>],
    ) -> InputError {
        let last = lines[lines.len() - 1];
        let line = |option| chosen.iter().position(|id| id == option).map_or(last, |at| lines[at]);
        match fault {
            SolutionError::Clash { first, second, item, .. } => line(second).error(
                format!(
                    "this option and line {} clash on {}",
                    line(first).number(),
                    self.name(*item)
                ),
                "options that can go together",
            ),
            SolutionError::Overcovered { option, item, most, .. } => line(option).error(
                format!("{} is covered too often", self.name(*item)),
                format!("at most {most}"),
            ),
            SolutionError::Undercovered { item, times, least, .. } => last.error_after(
                format!("{} is covered {}", self.name(*item), plural(*times as usize, "time")),
                format!("at least {least}"),
            ),
            SolutionError::NoPrimaryItem { option, .. } => {
                line(option).error("this option has no primary item", "one that can be chosen")
            }
            other => last.error(other.to_string(), "a solution"),
        }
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
    let mut words: Vec<_> = words.take(Problem::MAX_ITEMS + 1).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Puzzle for Dlx {
    fn problem(&self) -> &Problem {
        self.source.problem()
    }

    /// Every search gives its options in ascending order, which is the input's.
    fn write_text(&self, solution: &[OptionId], style: Style<'_>, out: &mut String) {
        for option in solution {
            out.push_str(self.written(*option));
            if style.other().is_some_and(|other| other.binary_search(option).is_err()) {
                out.push_str(DIFFERS);
            }
            out.push('\n');
        }
    }

    fn write_json(&self, solution: &[OptionId], out: &mut String) {
        let numbers: Vec<_> = solution.iter().map(|option| option.index() + 1).collect();
        let options: Vec<_> = solution.iter().map(|&option| self.written(option)).collect();
        *out += &serde_json::json!({ "numbers": numbers, "options": options }).to_string();
    }

    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, InputError> {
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
        self.problem().check(&chosen).map_err(|fault| self.explain(&fault, &chosen, lines))?;
        let mut key: Vec<_> = chosen.iter().map(|option| option.index()).collect();
        key.sort_unstable();
        let is_missing = |number: &&usize| key.binary_search(&(*number - 1)).is_err();
        if let Some((number, last)) =
            self.restriction.forced.iter().find(is_missing).zip(lines.last())
        {
            return Err(
                last.error_after(format!("option {number} is forced"), "a solution with it")
            );
        }
        // With an equal option to spare, the same text can be another solution.
        if unused.values().any(|equals| !equals.is_empty()) {
            key.extend([usize::MAX, lines[0].number()]);
        }
        Ok(key)
    }

    fn price(&self, lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        let key = self.check(lines).ok()?;
        let options: Vec<_> = key[..lines.len()].iter().copied().map(OptionId::new).collect();
        Some((self.problem().total_cost(&options), options.len()))
    }

    fn obstacle(&self) -> Option<String> {
        let item = self.problem().uncoverable_item()?;
        Some(match self.problem().bounds(item)?.start() {
            1 => format!("no option covers the item {}", self.name(item)),
            least => format!("fewer than {least} options cover the item {}", self.name(item)),
        })
    }

    fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    fn was_misread(&self) -> bool {
        self.problem().options().any(|option| self.written(option).starts_with("//"))
            || !self.text.is_ascii() && self.text.contains(['\u{85}', '\u{2028}', '\u{2029}'])
    }
}
