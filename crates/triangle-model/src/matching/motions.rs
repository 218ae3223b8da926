//! What turning the whole board does to the options.

use std::collections::HashMap;

use exact_cover::OptionId;

use super::{Matching, Rules};
use crate::labels::Label;

impl Matching {
    /// The image of every option, for each rotation that keeps the board and its rim.
    pub(crate) fn motions(&self) -> Vec<Vec<OptionId>> {
        let Rules { board, rim, pieces_turn, .. } = &self.rules;
        let keeps_rim = |&shift: &usize| {
            rim.as_ref()
                .is_none_or(|rim| rim.iter().cycle().skip(shift).zip(rim).all(|(a, b)| a == b))
        };
        let turn_numbers: HashMap<&[Label], u32> =
            self.turns.iter().map(|turn| &turn.labels[..]).zip(0..).collect();
        let numbers: HashMap<[u32; 2], OptionId> =
            self.options.iter().copied().zip(self.problem.options()).collect();
        let motion = |images: Vec<usize>| {
            let image = |&[slot, turn]: &[u32; 2]| {
                let first = images[slot as usize * board.sides];
                let mut labels = self.turns[turn as usize].labels.clone();
                labels.rotate_right(first % board.sides);
                numbers[&[(first / board.sides) as u32, turn_numbers[&labels[..]]]]
            };
            self.options.iter().map(image).collect()
        };
        let rotations = board.rotations().filter(keeps_rim).map(|shift| board.rotated(shift));
        rotations.filter(|_| *pieces_turn).map(motion).collect()
    }
}
