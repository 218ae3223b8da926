//! What the board's motions make of the options.

use std::collections::HashMap;

use exact_cover::OptionId;
use puzzle_model::Symmetric;

use super::Tiling;
use super::colours::{ANY, Colour};
use super::design::Demand;
use super::shape::Motion;
use crate::board::Need;
use crate::lattice::shifted;

/// The kind of a placement, and its ascending cells with the colours that lie on them.
type Key = (usize, Vec<(usize, Colour)>);

impl Symmetric for Tiling {
    /// The image of every option, for each motion that carries the board onto itself with its gaps,
    /// colours and given pieces.
    fn motions(&self) -> Vec<Vec<OptionId>> {
        let mut maps: Vec<_> = self.design.symmetries.iter().filter_map(|&m| self.map(m)).collect();
        maps.sort_unstable();
        maps.dedup();
        let all = || self.cover.problem.options();
        if maps.len() == 1 {
            return vec![all().collect()];
        }
        let options: HashMap<Key, OptionId> = all().map(|id| (self.key(id), id)).collect();
        let permutation = |(cells, kinds): &(Vec<usize>, Vec<usize>)| {
            let image = |option| {
                let (kind, mut placed) = self.key(option);
                placed.iter_mut().for_each(|(cell, _)| *cell = cells[*cell]);
                placed.sort_unstable();
                options.get(&(kinds[kind], placed)).copied()
            };
            all().map(image).collect()
        };
        maps.iter().filter_map(permutation).collect()
    }
}

impl Tiling {
    fn key(&self, option: OptionId) -> Key {
        let colours = self.colours(option).iter().copied().chain([ANY]);
        let key = self.cover.placement(option).map(|(kind, cells)| (kind, cells.zip(colours)));
        key.map(|(kind, placed)| (kind, placed.collect())).unwrap_or_default()
    }

    /// The image of each cell and of each kind. Cells that are left out are no part of the board.
    fn map(&self, motion: Motion) -> Option<(Vec<usize>, Vec<usize>)> {
        let (board, demands) = (&self.cover.board, &self.design.demands);
        let mut kinds: Vec<_> = (0..self.cover.stocks.len()).collect();
        if let Some(images) = self.design.mirror_images.as_ref().filter(|_| motion.mirrors) {
            let groups =
                |kind: usize| self.design.kinds[kind].groups.iter().map(|m| (m.group, m.most));
            let are_alike = images.iter().enumerate().all(|(a, &b)| groups(a).eq(groups(b)));
            (are_alike || self.interlock.is_none()).then_some(())?;
            kinds[..images.len()].copy_from_slice(images);
        }
        let mut cells: Vec<_> = (0..board.points().len()).collect();
        let kept = cells.iter().filter(|&&cell| board.need(cell) != Need::Left);
        let (kept, points): (Vec<_>, Vec<_>) =
            kept.map(|&cell| (cell, board.points()[cell])).unzip();
        let back = board.lattice().to_corner(&points).map(|by| -by);
        for (cell, point) in kept.into_iter().zip(motion.apply(board.lattice(), &points)) {
            let image = board.cell_at(shifted(point, back))?;
            let given = demands[cell].given.map(|kind| kinds[kind as usize] as u32);
            let is_alike = demands[image] == Demand { given, ..demands[cell] };
            (is_alike && board.need(image) == board.need(cell)).then_some(())?;
            cells[cell] = image;
        }
        Some((cells, kinds))
    }
}
