//! What the board's motions make of the options.
//!
//! Where the pieces are not their own mirror image, a mirror carries only some solutions to others:
//! those whose number of each kind is one that its partner can have too. These are then counted under
//! all motions, and the rest under the turns.

use std::collections::HashMap;

use exact_cover::{BuildError, OptionId};
use puzzle_model::{Symmetric, Symmetry, symmetry};

use super::Tiling;
use super::colours::{ANY, Colour};
use super::design::Demand;
use super::mirror::Motions;
use super::shape::Motion;
use crate::board::Need;
use crate::lattice::shifted;

/// Of the matrices of the cases, together.
const MOST_OPTIONS: usize = 20_000_000;

/// The kind of a placement, and its ascending cells with the colours that lie on them.
type Key = (usize, Vec<(usize, Colour)>);
/// The least and the most of each kind.
type Supply = Vec<(usize, usize)>;
/// The image of each option, if it has one.
type Images = Vec<Option<OptionId>>;

impl Symmetric for Tiling {
    /// The image of every option, for each motion that carries the board onto itself with its gaps,
    /// colours and given pieces.
    fn motions(&self) -> Vec<Vec<OptionId>> {
        let motions = self.design.motions();
        self.permutations(
            &motions,
            self.mirrored_supply(&motions).as_deref() == Some(self.supply()),
        )
    }

    fn symmetry(&self) -> Result<Symmetry, BuildError> {
        let (motions, whole) =
            (self.design.motions(), symmetry(&self.cover.problem, self.motions())?);
        let Some((mirrored, mirror)) = self.partial_mirror(&motions) else { return Ok(whole) };
        let others = outside(self.supply(), &mirrored);
        if others.clone().count().saturating_mul(self.patterns.len().max(mirrored.len()))
            > MOST_OPTIONS
        {
            return Err(BuildError::OutOfMemory);
        }
        let mut cases = Vec::new();
        for (supply, reflects) in others.map(|own| (own, false)).chain([(mirrored.clone(), true)]) {
            let case = Self::with_supply(&self.design, &self.left, &supply)
                .map_err(|_| BuildError::OutOfMemory)?;
            if case.cover.obstacle("piece").is_none() {
                cases.push(symmetry(&case.cover.problem, case.permutations(&motions, reflects))?);
            }
        }
        Ok(whole.with_mirror(&self.cover.problem, mirror, cases))
    }

    /// Release 2 knew no variable cell that cannot stay empty, and no mirror for only some solutions.
    fn revision(&self) -> usize {
        let Self { design, cover, .. } = self;
        let has_changed = || {
            let is_uneven = |(own, partner): (usize, &Option<usize>)| {
                let bounds = |kind: usize| (design.kinds[kind].least(), design.kinds[kind].most());
                partner.map(bounds) != Some(bounds(own))
            };
            let motions = design.motions();
            !cover.board.has_gaps() && design.demands.iter().any(|own| own.is_variable)
                || self.mirrored_supply(&motions).is_some()
                    && motions.partners.iter().enumerate().any(is_uneven)
        };
        if design.is_burr && has_changed() { 2 } else { 0 }
    }
}

impl Tiling {
    fn supply(&self) -> &[(usize, usize)] {
        &self.cover.uses[..self.design.kinds.len()]
    }

    /// That of the solutions whose mirror image is one too, unless there can be none.
    fn mirrored_supply(&self, motions: &Motions) -> Option<Supply> {
        motions.reflections.first()?;
        let shared = self.supply().iter().zip(&motions.partners).map(|(own, partner)| {
            let other = partner.map_or((0, 0), |partner| self.supply()[partner]);
            Some((own.0.max(other.0), own.1.min(other.1))).filter(|(least, most)| least <= most)
        });
        shared.collect()
    }

    /// That supply and one reflection, if there is such and it carries only some solutions to others.
    fn partial_mirror(&self, motions: &Motions) -> Option<(Supply, Images)> {
        let mirrored = self.mirrored_supply(motions).filter(|own| own != self.supply())?;
        let map =
            motions.reflections.iter().find_map(|&motion| self.map(motion, &motions.partners))?;
        Some((mirrored, self.images(&map, &self.options_by_key())))
    }

    fn permutations(&self, motions: &Motions, reflects: bool) -> Vec<Vec<OptionId>> {
        let turns = motions.turns.iter().map(|&motion| self.map(motion, &[]));
        let reflections = motions.reflections.iter().filter(|_| reflects);
        let reflections = reflections.map(|&motion| self.map(motion, &motions.partners));
        let mut maps: Vec<_> = turns.chain(reflections).flatten().collect();
        maps.sort_unstable();
        maps.dedup();
        if maps.len() == 1 {
            return vec![self.cover.problem.options().collect()];
        }
        let options = self.options_by_key();
        maps.iter().filter_map(|map| self.images(map, &options).into_iter().collect()).collect()
    }

    fn options_by_key(&self) -> HashMap<Key, OptionId> {
        self.cover.problem.options().map(|id| (self.key(id), id)).collect()
    }

    fn images(
        &self,
        (cells, kinds): &(Vec<usize>, Vec<usize>),
        options: &HashMap<Key, OptionId>,
    ) -> Images {
        let image = |option| {
            let (kind, mut placed) = self.key(option);
            placed.iter_mut().for_each(|(cell, _)| *cell = cells[*cell]);
            placed.sort_unstable();
            options.get(&(kinds[kind], placed)).copied()
        };
        self.cover.problem.options().map(image).collect()
    }

    fn key(&self, option: OptionId) -> Key {
        let colours = self.colours(option).iter().copied().chain([ANY]);
        let key = self.cover.placement(option).map(|(kind, cells)| (kind, cells.zip(colours)));
        key.map(|(kind, placed)| (kind, placed.collect())).unwrap_or_default()
    }

    /// The image of each cell and of each kind. Cells that are left out are no part of the board.
    fn map(&self, motion: Motion, partners: &[Option<usize>]) -> Option<(Vec<usize>, Vec<usize>)> {
        let (board, demands) = (&self.cover.board, &self.design.demands);
        let mut kinds: Vec<_> = (0..self.cover.stocks.len()).collect();
        kinds.iter_mut().zip(partners).for_each(|(kind, own)| *kind = own.unwrap_or(usize::MAX));
        let mut cells: Vec<_> = (0..board.points().len()).collect();
        let kept = cells.iter().filter(|&&cell| board.need(cell) != Need::Left);
        let (kept, points): (Vec<_>, Vec<_>) =
            kept.map(|&cell| (cell, board.points()[cell])).unzip();
        let back = board.lattice().to_corner(&points).map(|by| -by);
        for (cell, point) in
            kept.into_iter().zip(motion.apply(board.lattice(), &points).unwrap_or_default())
        {
            let image = board.cell_at(shifted(point, back))?;
            let given = demands[cell].given.map(|kind| kinds[kind as usize] as u32);
            let is_alike = demands[image] == Demand { given, ..demands[cell] };
            (is_alike && board.need(image) == board.need(cell)).then_some(())?;
            cells[cell] = image;
        }
        Some((cells, kinds))
    }
}

/// What is in `all` but not in `inner`, by the first kind of which there are too few or too many.
fn outside<'a>(
    all: &'a [(usize, usize)],
    inner: &'a [(usize, usize)],
) -> impl Iterator<Item = Supply> + Clone {
    (0..all.len()).flat_map(move |kind| {
        let ((least, most), (from, to)) = (all[kind], inner[kind]);
        let ranges =
            [(least < from).then(|| (least, from - 1)), (to < most).then(|| (to + 1, most))];
        ranges
            .into_iter()
            .flatten()
            .map(move |range| [&inner[..kind], &[range], &all[kind + 1..]].concat())
    })
}
