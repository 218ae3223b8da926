//! A solver's reason for having no solution, in slots and pieces.

use exact_cover::Why;
use puzzle_model::{Thing, reason};

use super::Matching;
use crate::board::Beyond;

impl Matching {
    pub(crate) fn explain(&self, why: &Why) -> String {
        let board = &self.rules.board;
        let sweep = board.sweep();
        let is_inner = |&side: &usize| matches!(board.beyond[side], Beyond::Side(o) if side < o);
        let edges: Vec<_> = (0..board.beyond.len()).filter(is_inner).collect();
        reason(why, |item| {
            if let Some(&slot) = sweep.get(item.index()) {
                let name = format!("in {}", board.describe(slot));
                return Thing { verb: "fill", noun: "slot", name };
            }
            let after_slots = item.index() - sweep.len();
            if let Some(equals) = self.kinds.get(after_slots) {
                let more = if equals.len() > 1 { " and its equals" } else { "" };
                let name = format!("no. {}{more}", equals[0] + 1);
                return Thing { verb: "place", noun: "piece", name };
            }
            let name = edges.get(after_slots - self.kinds.len()).map(|&side| {
                format!(
                    "at the {} of {}",
                    board.side_name(side),
                    board.describe(side / board.sides)
                )
            });
            Thing { verb: "match", noun: "edge", name: name.unwrap_or_default() }
        })
    }
}
