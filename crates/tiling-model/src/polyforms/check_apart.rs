//! Judges whether someone's solution comes apart, and at the level that it states.

use exact_cover::OptionId;
use puzzle_model::{Line, ParseError};

use super::Tiling;

impl Tiling {
    /// The numbers after the word `level` in the first line, if it is such a line, and the rest.
    pub(super) fn split_level<'a, 'b>(
        &self,
        lines: &'b [Line<'a>],
    ) -> (Option<Line<'a>>, &'b [Line<'a>]) {
        let is_number = |part: &str| part.parse::<u32>().is_ok();
        match lines.first().map(|line| Vec::from_iter(line.words().take(3))).as_deref() {
            // A row of the board could be written so too.
            Some(&[word, level])
                if word.text() == "level"
                    && level.text().split('.').all(is_number)
                    && self.check_labels(lines).is_err() =>
            {
                (Some(level), &lines[1..])
            }
            _ => (None, lines),
        }
    }

    /// Only the first number of a level is the same for every shortest disassembly.
    pub(super) fn check_apart(
        &self,
        key: &[usize],
        level: Option<Line<'_>>,
        lines: &[Line<'_>],
    ) -> Result<(), ParseError> {
        let Some((interlock, first)) = self.interlock.as_ref().zip(lines.first()) else {
            return Ok(());
        };
        let expected = "one that does; --assemblies takes any";
        let found = interlock.disassembly(&self.placed(key)).map_err(|halt| {
            first.error(format!("this assembly cannot be taken apart here: {halt}"), expected)
        })?;
        let found =
            found.ok_or_else(|| first.error("this assembly does not come apart", expected))?;
        let (real, start) =
            (found.level(), |level: &str| level.split('.').next()?.parse::<u32>().ok());
        match level.filter(|level| start(level.text()) != start(&real)) {
            Some(level) => Err(level.error(format!("the level is not {level}"), real)),
            None => Ok(()),
        }
    }

    /// The options of a key that [`check_labels`](Self::check_labels) gave.
    pub(super) fn placed(&self, key: &[usize]) -> Vec<OptionId> {
        let problem = &self.cover.problem;
        let is_placed = |option: &OptionId| {
            let cells = problem.entries(*option).iter().map(|entry| entry.item().index());
            let mut cells = cells.filter(|&item| 2 * item < key.len()).peekable();
            let piece = self.patterns.get(option.index()).zip(cells.peek());
            let own = piece.map_or([usize::MAX; 2], |(&pattern, &first)| [first, pattern as usize]);
            cells.all(|cell| key[2 * cell..][..2] == own)
        };
        problem.options().filter(is_placed).collect()
    }
}
