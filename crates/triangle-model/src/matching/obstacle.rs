//! Reasons for having no solution that take no search.

use puzzle_model::{Obstacle, plural, quoted};

use super::{Matching, Rules};

impl Matching {
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        let (pieces, slots) = (self.rules.pieces.len(), self.rules.board.slots.len());
        if pieces < slots {
            return Some(format!("too few pieces: {pieces} for {}", plural(slots, "place")).into());
        }
        self.rules.imbalance().map(Obstacle::from).or_else(|| self.misfit())
    }

    fn misfit(&self) -> Option<Obstacle> {
        let board = &self.rules.board;
        let item = self.problem.uncoverable_item()?.index();
        Some(match board.sweep().get(item) {
            Some(&slot) => {
                let text = format!("no piece fits in {}", board.describe(slot));
                Obstacle::at(text, "where no piece fits", [item])
            }
            None => match &self.kinds[item - board.slots.len()][..] {
                [only] => format!("piece {} fits nowhere", only + 1),
                equal => format!("piece {} and its equals fit in too few places", equal[0] + 1),
            }
            .into(),
        })
    }
}

impl Rules {
    /// Edges meet in pairs, and only a free rim or a spare piece takes up what is left over.
    fn imbalance(&self) -> Option<String> {
        let frequencies = self.frequencies();
        let name = |label: usize| quoted(&self.labels.names()[label]);
        // The rim's own labels are the mates of those that it takes.
        let total = |label: usize| frequencies[label].0 + frequencies[self.labels.mate(label)].1;
        let unpaired = |label: usize| match self.labels.mate(label) {
            mate if mate == label => total(label) % 2,
            mate => total(label).saturating_sub(total(mate)),
        };
        let mut labels = 0..frequencies.len();
        if self.rim.is_none() {
            let (unpaired, outer) = (labels.map(unpaired).sum::<usize>(), self.board.rim.len());
            return (unpaired > outer && !self.has_spare_pieces()).then(|| {
                format!(
                    "the edges do not balance: {unpaired} have no partner, \
                     and only {outer} can face out"
                )
            });
        }
        if let Some(label) =
            labels.clone().find(|&label| unpaired(label) > 0 && !self.has_spare_pieces())
        {
            let (mate, count) = (self.labels.mate(label), total(label));
            return Some(match self.labels.opposite {
                true => format!(
                    "heads and tails do not balance: pieces and rim show {count} {} and {} {}",
                    name(label),
                    total(mate),
                    name(mate)
                ),
                false => {
                    format!("edges meet in pairs, but pieces and rim show {count} {}", name(label))
                }
            });
        }
        let label = labels.find(|&label| frequencies[label].0 < frequencies[label].1)?;
        let (shown, taken) = frequencies[label];
        Some(format!("the rim needs {taken} {}, and the pieces show only {shown}", name(label)))
    }
}
