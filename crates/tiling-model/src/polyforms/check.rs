//! Judges a grid of labels by the rules. Outlines are ignored, and so is what the labels say:
//! cells that share one are a piece, or several if they only make sense apart.

use std::collections::HashMap;

use puzzle_model::kit::{exactly, plural, quoted, words_or_letters};
use puzzle_model::{InputError, Line};

use super::Tiling;
use super::kinds::is_decoration;
use super::shape::Shape;

impl Tiling {
    /// Returns, for each cell, the first cell of its piece.
    pub(super) fn check_labels(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, InputError> {
        let labels = self.read_labels(lines)?;
        let board = &self.cover.board;
        let kinds: HashMap<&Shape, usize> =
            self.kinds.iter().map(|kind| &kind.shape).zip(0..).collect();
        let kind_of = |cells: &[usize]| {
            let shape = Shape::new(cells.iter().map(|&cell| board.points()[cell]).collect());
            kinds.get(&shape.canonical(&self.motions)).copied()
        };
        let mut cells: Vec<usize> = (0..labels.len()).collect();
        cells.sort_by_key(|&cell| labels[cell].text());
        let mut pieces = Vec::new();
        let mut seen = vec![false; labels.len()];
        for group in cells.chunk_by(|&a, &b| labels[a].text() == labels[b].text()) {
            if let Some(kind) = kind_of(group) {
                pieces.push((group.to_vec(), Some(kind)));
                continue;
            }
            for &first in group {
                let mut part = Vec::new();
                let mut open = vec![first];
                while let Some(cell) = open.pop() {
                    if labels[cell].text() == labels[first].text()
                        && !std::mem::replace(&mut seen[cell], true)
                    {
                        part.push(cell);
                        open.extend(board.neighbours(cell));
                    }
                }
                if !part.is_empty() {
                    let kind = kind_of(&part);
                    pieces.push((part, kind));
                }
            }
        }
        pieces.sort_by_key(|(cells, _)| labels[cells[0]].span().start);

        let mut used = vec![0; self.kinds.len()];
        let mut firsts = vec![0; labels.len()];
        for (cells, kind) in pieces {
            let label = labels[cells[0]];
            let what = || format!("the shape marked {label} at {}", board.describe(cells[0]));
            let kind = kind.ok_or_else(|| {
                let cause =
                    format!("{}, of {}, is not a piece", what(), plural(cells.len(), "cell"));
                label.error(cause, "one of the pieces, moved only as `moves` allows")
            })?;
            used[kind] += 1;
            let (name, count) = (self.kinds[kind].declarations[0].name(), self.kinds[kind].count());
            if used[kind] > count {
                let cause = format!("{} is one piece {} too many", what(), quoted(name));
                return Err(label.error(cause, format!("at most {count}")));
            }
            for &cell in &cells {
                firsts[cell] = cells[0];
            }
        }
        Ok(firsts)
    }

    /// The label on each cell. A line holds one row of every layer.
    fn read_labels<'a>(&self, lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, InputError> {
        let board = &self.cover.board;
        let points = board.points();
        let mut cells: Vec<usize> = (0..points.len()).collect();
        cells.sort_by_key(|&cell| [0, 2, 1].map(|axis| points[cell][axis]));
        let rows: Vec<&[usize]> = cells.chunk_by(|&a, &b| points[a][0] == points[b][0]).collect();
        let has_labels = |line: &Line<'_>| line.split(is_decoration).next().is_some();
        let labelled = lines.iter().copied().filter(has_labels);
        let mut labels = vec![None; points.len()];
        for (row, line) in rows.iter().zip(labelled.clone()) {
            let words = words_or_letters(row.len(), "label", line, is_decoration)?;
            for (&cell, word) in row.iter().zip(words) {
                labels[cell] = Some(word);
            }
        }
        exactly(rows.len(), "row", labelled, lines.last().copied())?;
        Ok(labels.into_iter().flatten().collect())
    }
}
