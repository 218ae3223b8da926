//! Which motions of the board carry a solution to another, and what a mirror makes of the pieces.

use std::collections::{HashMap, VecDeque};

use super::design::Design;
use super::kinds::Kind;
use super::rules::Mirrors;
use super::shape::{Motion, Moves, plane};

/// The motions of the lattice that count, if they carry the board onto itself.
pub(super) struct Motions {
    /// Those that leave each piece what it is.
    pub(super) turns: Vec<Motion>,
    /// Those that make it its partner.
    pub(super) reflections: Vec<Motion>,
    /// By kind.
    pub(super) partners: Vec<Option<usize>>,
}

impl Design {
    pub(super) fn motions(&self) -> Motions {
        let Self { board, moves, mirrors, .. } = self;
        let (lattice, is_flat) = (board.lattice(), board.is_flat());
        let is_one_sided = *moves == Moves::Fixed || *moves == Moves::Rotate && is_flat;
        // Within a plane a real piece makes every motion.
        let plane = plane(lattice, board.points());
        let own = if plane.is_some() && !is_one_sided { Moves::Flip } else { *moves };
        let (mut turns, mut reflections): (Vec<_>, Vec<_>) =
            Motion::all(lattice).into_iter().partition(|&motion| own.allows(motion, is_flat));
        reflections.retain(|motion| !is_flat || motion.keeps_layers());
        let wants_reflections = mirrors.map_or(own == Moves::Real, |own| own == Mirrors::Same);
        if *mirrors == Some(Mirrors::Distinct) {
            turns.retain(|m| plane.map_or(!m.mirrors, |normal| !m.mirrors_within(normal)));
        }
        let partners =
            (wants_reflections && !reflections.is_empty()).then(|| self.partners()).flatten();
        reflections.retain(|_| partners.is_some());
        Motions { turns, reflections, partners: partners.unwrap_or_default() }
    }

    /// `None` if no mirror image is to count.
    fn partners(&self) -> Option<Vec<Option<usize>>> {
        let motions = self.moves.motions(self.board.lattice(), self.board.is_flat());
        let images = self.kinds.iter().map(|kind| kind.shape.mirrored().canonical(&motions));
        let images = Vec::from_iter(images);
        let mut partners = Vec::from_iter(
            (0..images.len()).map(|n| (images[n] == self.kinds[n].shape).then_some(n)),
        );
        let mut pair = |bounds: fn(&Kind) -> (usize, usize)| {
            let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
            for (own, kind) in self.kinds.iter().enumerate() {
                let groups = kind.groups.iter().filter(|_| self.shapes.is_some());
                let groups = Vec::from_iter(groups.map(|own| (own.group, own.most)));
                let terms = (bounds(kind), kind.is_distinct, kind.cost.unwrap_or_default(), groups);
                if partners[own].is_some() {
                    continue;
                }
                match waiting.get_mut(&(&images[own], terms.clone())).and_then(VecDeque::pop_front)
                {
                    Some(other) => (partners[own], partners[other]) = (Some(other), Some(own)),
                    None => waiting.entry((&kind.shape, terms)).or_default().push_back(own),
                }
            }
        };
        pair(|kind| (kind.least(), kind.most()));
        if self.mirrors.is_none() && !self.is_burr {
            return partners.iter().all(Option::is_some).then_some(partners);
        }
        pair(|_| (0, 0));
        if self.mirrors.is_none() {
            self.unpair_as_burrtools(&mut partners);
        }
        Some(partners)
    }

    /// BurrTools pairs the copies in the file's order, and gives up at the first that has no partner.
    fn unpair_as_burrtools(&self, partners: &mut [Option<usize>]) {
        let has_spare = |own: usize| {
            partners[own].is_none_or(|other| self.kinds[other].most() < self.kinds[own].most())
        };
        let Some(last) = (0..partners.len()).find(|&own| has_spare(own)) else { return };
        for (own, partner) in partners.iter_mut().enumerate().skip(last + 1) {
            partner.take_if(|other| *other > last && *other != own);
        }
    }
}
