//! The choices that a solution makes: of pieces, and of cells to leave empty.

use std::collections::HashMap;

use puzzle_model::{Choices, Feature};

use super::Tiling;
use crate::board::Need;

impl Tiling {
    pub(super) fn choices_of_pieces(&self) -> Choices {
        let (kinds, mut uses) = (&self.design.kinds, HashMap::new());
        let word = |name: &str| Vec::from_iter(name.split_whitespace()).join("_");
        for own in kinds.iter().flat_map(|kind| &kind.declarations) {
            *uses.entry(word(own.name())).or_insert(0) += 1;
        }
        let features = kinds.iter().zip(&self.cover.uses).map(|(kind, &bounds)| {
            let names = (0..bounds.1).map(|copy| kind.declaration(copy).0).map(|own| {
                // Names may repeat, and labels never do.
                Some(word(own.name()))
                    .filter(|name| !name.is_empty() && uses[name] == 1)
                    .unwrap_or(own.label.clone())
            });
            Feature { options: Vec::new(), bounds, names: names.collect(), is_gap: false }
        });
        let mut features = Vec::from_iter(features);
        for option in self.cover.problem.options().take(self.patterns.len()) {
            if let Some((kind, _)) = self.cover.placement(option) {
                features[kind].options.push(option);
            }
        }
        Choices { features }
    }

    pub(super) fn choices_of_gaps(&self) -> Choices {
        let board = &self.cover.board;
        let mut cells = Vec::from_iter(
            (0..board.points().len()).filter(|&cell| board.need(cell) != Need::Covered),
        );
        cells.sort_unstable_by_key(|&cell| board.place(board.points()[cell]));
        let mut options = vec![Vec::new(); board.points().len()];
        for option in self.cover.problem.options().take(self.patterns.len()) {
            let covered = self.cover.placement(option).into_iter().flat_map(|(_, cells)| cells);
            covered
                .filter(|&cell| board.need(cell) == Need::Optional)
                .for_each(|cell| options[cell].push(option));
        }
        let mut uses = HashMap::new();
        cells
            .iter()
            .flat_map(|&cell| self.design.labels.get(cell))
            .for_each(|own| *uses.entry(own).or_insert(0) += 1);
        let features = cells.into_iter().map(|cell| {
            let label = self.design.labels.get(cell).filter(|own| uses[own] == 1);
            let name = label.cloned().unwrap_or_else(|| board.item_name(cell));
            let options = std::mem::take(&mut options[cell]);
            Feature { bounds: (0, options.len().min(1)), options, names: vec![name], is_gap: true }
        });
        Choices { features: features.collect() }
    }
}
