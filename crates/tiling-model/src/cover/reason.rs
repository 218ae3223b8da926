//! A solver's reason for having no solution, in cells and pieces.

use exact_cover::Why;
use puzzle_model::{Thing, quoted, reason};

use super::Cover;
use crate::board::Need;

impl Cover {
    /// `noun` is the family's word for a piece.
    pub(crate) fn explain(&self, noun: &'static str, why: &Why) -> String {
        reason(why, |item| match item.index().checked_sub(self.board.points().len()) {
            None => {
                let is_optional = self.board.need(item.index()) == Need::Optional;
                let or_not = if is_optional { " or make it a gap" } else { "" };
                let name = format!("at {}{or_not}", self.board.describe(item.index()));
                Thing { verb: "cover", noun: "cell", name }
            }
            Some(place) => {
                let kind = self.counted.get(place).map(|&kind| kind as usize);
                if kind == self.gap {
                    return Thing { verb: "have", noun: "number", name: "of gaps".to_owned() };
                }
                let name = quoted(kind.map_or("", |kind| &self.stocks[kind].name));
                let name = match self.problem.bounds(item).map(|bounds| *bounds.start()) {
                    Some(least @ 2..) => format!("{name} ({least} times)"),
                    _ => name,
                };
                Thing { verb: "place", noun, name }
            }
        })
    }
}
