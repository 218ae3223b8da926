//! How many solutions hold each option.

use std::fmt::Write;

use exact_cover::Count;
use puzzle_model::{Picture, printable};

use super::{Format, Reply};
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::Session;

/// The number of solutions, and of those that hold each option.
#[derive(Clone, Debug)]
pub struct Frequencies {
    total: Count,
    by_option: Vec<Count>,
}

impl Frequencies {
    /// The number of solutions.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// In the order of the options of the puzzle's problem.
    pub fn by_option(&self) -> &[Count] {
        &self.by_option
    }

    /// The board as a heat map, if the puzzle has one.
    pub fn picture(&self, instance: &Instance) -> Option<Picture> {
        let board = instance.puzzle.picture(&[], None)?;
        if self.total.is_zero() {
            return Some(board.captioned(&instance.remark("no solution")));
        }
        let shares: Vec<_> = self.by_option.iter().map(|count| share(count, &self.total)).collect();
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

impl Session {
    /// How many solutions hold each option.
    ///
    /// # Errors
    ///
    /// The puzzle is taken up to symmetry, or the session was cancelled.
    pub fn frequencies(&self, instance: &Instance) -> Result<Frequencies> {
        if instance.symmetry.is_some() {
            return Err(Error::refused("frequencies are of solutions, and not of their classes"));
        } else if instance.obstacle().is_some() {
            let by_option = vec![Count::ZERO; instance.searched().options().len()];
            return Ok(Frequencies { total: Count::ZERO, by_option });
        }
        let found = self.follow(instance, u64::MAX, |progress| {
            self.find(instance, progress, |solver| solver.frequencies())
        });
        let found = found
            .map_err(|_| Error::cancelled(instance.remark("the frequencies are not known yet")))?;
        Ok(Frequencies { total: found.total().clone(), by_option: found.by_option().to_vec() })
    }
}

impl Reply {
    pub(super) fn frequencies(&mut self, instance: &Instance, found: &Frequencies) {
        let format = self.format();
        if format == Format::Svg {
            return self
                .pictures
                .extend(found.picture(instance).map(|map| (map, found.by_option.len())));
        }
        self.part_from_last(instance);
        for (option, count) in instance.puzzle.problem().options().zip(&found.by_option) {
            let (name, number) = (instance.puzzle.option_name(option), option.index() + 1);
            let _ = match format {
                Format::Json => {
                    self.open_object(instance);
                    let name = serde_json::Value::from(name);
                    writeln!(
                        self.text,
                        "\"number\":{number},\"option\":{name},\"count\":\"{count}\"}}"
                    )
                }
                _ => writeln!(self.text, "{count}\t{}", printable(&name)),
            };
        }
    }
}

#[test]
fn a_share_is_of_counts_of_any_size() {
    let count = |digits: &str| (digits.to_owned() + &"0".repeat(400)).parse::<Count>().unwrap();
    assert!((share(&count("1"), &count("40")) - 0.025).abs() < 1e-12);
    assert!(share(&count("1"), &(count("1") + &Count::ONE)) < share(&count("1"), &count("1")));
}
