//! Pieces that may stay together, such as the frames of a cage.

use std::collections::HashMap;

use crate::limits::{Halt, Limits};
use crate::set::Set;
use crate::shapes::{Membership, Piece, Shapes};

/// The groups of the pieces of one assembly.
#[derive(Clone, Copy)]
pub(crate) struct Groups<'a> {
    pub shapes: &'a Shapes,
    pub pieces: &'a [Piece],
}

impl<'a> Groups<'a> {
    fn of(self, piece: usize) -> &'a [Membership] {
        &self.shapes.all[self.pieces[piece].shape].groups
    }

    fn membership(self, piece: usize, group: usize) -> Option<Membership> {
        self.of(piece).iter().copied().find(|own| own.group == group)
    }

    /// Those that admit the kinds of all pieces of a part.
    fn common<const W: usize>(self, part: Set<W>) -> impl Iterator<Item = usize> {
        let groups = part.first().into_iter().flat_map(move |first| self.of(first));
        let admits_all =
            move |&group: &usize| part.iter().all(|piece| self.membership(piece, group).is_some());
        groups.map(|own| own.group).filter(admits_all)
    }

    /// Whether a part that is stuck may be a group, if the numbers allow it.
    pub fn may_hold<const W: usize>(self, part: Set<W>) -> bool {
        self.common(part).next().is_some()
    }

    /// Whether a part need not be taken further apart, whatever becomes of the others.
    pub fn is_leaf<const W: usize>(self, part: Set<W>) -> bool {
        let has_room = |group| {
            part.iter().flat_map(|piece| self.membership(piece, group)).all(|m| m.most.is_none())
        };
        part.len() == 1 || self.common(part).any(has_room)
    }

    /// Whether each of the parts can have a group, with no more pieces of a kind than it admits.
    pub fn hold<const W: usize>(self, parts: &[Set<W>], limits: Limits<'_>) -> Result<bool, Halt> {
        // The place of each part's group among those that it has in common, counted like an odometer.
        let mut choices = vec![0; parts.len().min(1)];
        while let Some(&last) = choices.last() {
            (limits.go_on)().then_some(()).ok_or(Halt::Stopped)?;
            let is_choice = self.common(parts[choices.len() - 1]).nth(last).is_some();
            if is_choice && self.fit(parts, &choices) {
                if choices.len() == parts.len() {
                    return Ok(true);
                }
                choices.push(0);
                continue;
            } else if !is_choice {
                choices.pop();
            }
            choices.last_mut().into_iter().for_each(|choice| *choice += 1);
        }
        Ok(parts.is_empty())
    }

    fn fit<const W: usize>(self, parts: &[Set<W>], choices: &[usize]) -> bool {
        let mut uses = HashMap::new();
        for (&part, &choice) in parts.iter().zip(choices) {
            for own in part.iter().flat_map(|p| self.membership(p, self.common(part).nth(choice)?))
            {
                *uses.entry(own).or_insert(0) += 1;
            }
        }
        uses.iter().all(|(own, &uses)| own.most.is_none_or(|most| uses <= most))
    }
}
