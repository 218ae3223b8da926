//! What the families share whose input is the matrix itself: a solution is its options, one a line.

use std::borrow::Cow;

use exact_cover::{Cost, ItemId, OptionId, Problem, SolutionError};
use puzzle_model::{Assembly, Json, Line, ParseError, Style, plural, quoted, to_json};
use serde::Serialize;

use super::Restriction;

/// Follows an option that the other solution lacks.
pub const DIFFERS: &str = "  | differs";

fn name(problem: &Problem, item: ItemId) -> String {
    quoted(problem.item_name(item).unwrap_or_default())
}

/// How the input gave each option.
pub trait Written {
    fn row(&self, option: OptionId) -> Cow<'_, str>;

    /// The same, safe to show on a terminal.
    fn printed_row(&self, option: OptionId) -> Cow<'_, str> {
        self.row(option)
    }
}

/// The chosen options. Every search gives them in ascending order, which is the input's.
pub struct Rows<'a, P> {
    pub puzzle: &'a P,
    pub solution: &'a [OptionId],
    pub other: Option<&'a [OptionId]>,
}

impl<P: Written> Assembly for Rows<'_, P> {
    fn write_text(&self, _: Style, out: &mut String) {
        for option in self.solution {
            out.push_str(&self.puzzle.printed_row(*option));
            if self.other.is_some_and(|other| other.binary_search(option).is_err()) {
                out.push_str(DIFFERS);
            }
            out.push('\n');
        }
    }

    fn to_json(&self) -> Json {
        #[derive(Serialize)]
        struct Solution<'a> {
            numbers: Vec<usize>,
            options: Vec<Cow<'a, str>>,
        }
        to_json(&Solution {
            numbers: self.solution.iter().map(|option| option.index() + 1).collect(),
            options: self.solution.iter().map(|&option| self.puzzle.row(option)).collect(),
        })
    }
}

/// The ascending indices of the options `chosen`, which stand on `lines`, if they are a solution.
pub fn judge(
    problem: &Problem,
    restriction: &Restriction,
    chosen: &[OptionId],
    lines: &[Line<'_>],
) -> Result<Vec<usize>, ParseError> {
    problem.check(chosen).map_err(|fault| explain(problem, &fault, chosen, lines))?;
    let mut key: Vec<_> = chosen.iter().map(|option| option.index()).collect();
    key.sort_unstable();
    let is_missing = |number: &&usize| key.binary_search(&(*number - 1)).is_err();
    match restriction.forced.iter().find(is_missing).zip(lines.last()) {
        Some((number, last)) => {
            Err(last.error_after(format!("option {number} is forced"), "a solution with it"))
        }
        None => Ok(key),
    }
}

/// The options `chosen`, which stand on `lines`, if they go together.
pub fn part(
    problem: &Problem,
    chosen: Vec<OptionId>,
    lines: &[Line<'_>],
) -> Result<Vec<OptionId>, ParseError> {
    problem.check_compatible(&chosen).map_err(|fault| explain(problem, &fault, &chosen, lines))?;
    Ok(chosen)
}

/// The cost and the number of the options with these indices.
pub fn price(problem: &Problem, indices: &[usize]) -> (Cost, usize) {
    let options: Vec<_> = indices.iter().copied().map(OptionId::new).collect();
    (problem.total_cost(&options), options.len())
}

pub fn obstacle(problem: &Problem) -> Option<String> {
    let item = problem.uncoverable_item()?;
    Some(match problem.bounds(item)?.start() {
        1 => format!("no option covers the item {}", name(problem, item)),
        least if problem.has_weights() => format!(
            "all options together cover the item {} fewer than {least} times",
            name(problem, item)
        ),
        least => format!("fewer than {least} options cover the item {}", name(problem, item)),
    })
}

/// Says what is wrong with the options `chosen`, which stand on `lines`, in the user's names.
fn explain(
    problem: &Problem,
    fault: &SolutionError,
    chosen: &[OptionId],
    lines: &[Line<'_>],
) -> ParseError {
    let last = lines[lines.len() - 1];
    let line = |option| {
        chosen
            .iter()
            .position(|id| id == option)
            .and_then(|at| lines.get(at).copied())
            .unwrap_or(last)
    };
    match fault {
        SolutionError::Clash { first, second, item, .. } => line(second).error(
            format!(
                "this option and line {} clash on {}",
                line(first).number(),
                name(problem, *item)
            ),
            "options that can go together",
        ),
        SolutionError::Overcovered { option, item, most, .. } => line(option).error(
            format!("{} is covered too often", name(problem, *item)),
            format!("at most {most}"),
        ),
        SolutionError::Undercovered { item, times, least, .. } => last.error_after(
            format!("{} is covered {}", name(problem, *item), plural(*times as usize, "time")),
            format!("at least {least}"),
        ),
        SolutionError::NoPrimaryItem { option, .. } => {
            line(option).error("this option has no primary item", "one that can be chosen")
        }
        other => last.error(other.to_string(), "a solution"),
    }
}
