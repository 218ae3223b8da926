//! A solver's reason for having no solution, in cells and pieces.

use exact_cover::Why;
use puzzle_model::kit::{Thing, quoted, reason};

use super::Cover;

impl Cover {
    /// `noun` is the family's word for a piece.
    pub(crate) fn explain(&self, noun: &'static str, why: &Why) -> String {
        reason(why, |item| match item.index().checked_sub(self.board.points().len()) {
            None => {
                let name = format!("at {}", self.board.describe(item.index()));
                Thing { verb: "cover", noun: "cell", name }
            }
            Some(place) => {
                let stock = self.counted.get(place).map(|&kind| &self.stocks[kind as usize]);
                let name = quoted(stock.map_or("", |stock| &stock.name));
                let name = match self.problem.bounds(item).map(|bounds| *bounds.start()) {
                    Some(least @ 2..) => format!("{name} ({least} times)"),
                    _ => name,
                };
                Thing { verb: "place", noun, name }
            }
        })
    }
}
