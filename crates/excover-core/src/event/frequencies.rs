//! How many solutions hold each option.

use exact_cover::Count;
use puzzle_model::Picture;
use serde::Serialize;

use super::plain;
use crate::family::Instance;

/// The number of solutions, and of those that hold each option.
#[derive(Clone, Debug, Serialize)]
pub struct Frequencies {
    #[serde(serialize_with = "plain::decimal")]
    pub(crate) total: Count,
    /// In the order of the options.
    #[serde(serialize_with = "plain::decimals")]
    pub(crate) counts: Vec<Count>,
}

impl Frequencies {
    /// Each option's name with its count.
    pub(crate) fn named(&self, instance: &Instance) -> impl Iterator<Item = (String, &Count)> {
        let puzzle = instance.puzzle();
        puzzle
            .problem()
            .options()
            .take(puzzle.shown_options())
            .map(|option| puzzle.option_name(option))
            .zip(&self.counts)
    }

    /// The board as a heat map, if the puzzle has one.
    pub(crate) fn picture(&self, instance: &Instance) -> Option<Picture> {
        let board = instance.puzzle.picture(&[], None)?;
        if self.total.is_zero() {
            return Some(board.captioned(&instance.remark("no solution")));
        }
        let shares: Vec<_> = self.counts.iter().map(|count| share(count, &self.total)).collect();
        let caption = instance.remark("how often each cell has its likeliest option");
        Some(board.heat_map(instance.puzzle.problem(), &shares).captioned(&caption))
    }
}

/// It is 1 only for the whole, and right also for counts that no float holds.
fn share(part: &Count, whole: &Count) -> f64 {
    let [part, whole] = [part, whole].map(Count::to_string);
    let scaled = |digits: &str| format!("{digits}e-{}", whole.len()).parse::<f64>().unwrap_or(0.0);
    if part == whole { 1.0 } else { (scaled(&part) / scaled(&whole)).min(1.0_f64.next_down()) }
}

#[test]
fn a_share_is_of_counts_of_any_size() {
    let count = |digits: &str| (digits.to_owned() + &"0".repeat(400)).parse::<Count>().unwrap();
    assert!((share(&count("1"), &count("40")) - 0.025).abs() < 1e-12);
    assert!(share(&count("1"), &(count("1") + &Count::ONE)) < share(&count("1"), &count("1")));
}
