//! The labels of a solid of tetrahedra, whose layers are too many to stand side by side.

use std::iter::repeat_n;

use puzzle_model::Style;
use unicode_width::UnicodeWidthStr;

use super::{Layout, NO_CELL};

impl Layout<'_> {
    /// Appends each layer that has a cell, with a rule above it.
    pub(super) fn slices(&self, labels: &[&str], style: Style, out: &mut String) {
        let (board, points) = (self.board, self.board.points());
        let width = labels.iter().map(|label| label.width()).max().unwrap_or(0) + 1;
        let colours = if style.is_coloured() { self.colours() } else { Vec::new() };
        let mut cells = Vec::from_iter(0..points.len());
        cells.sort_unstable_by_key(|&cell| board.place(points[cell]));
        for layer in cells.chunk_by(|&a, &b| points[a][2] == points[b][2]) {
            out.extend(repeat_n('─', width * board.size()[1]).chain(['\n']));
            let ([top, _, level], mut next) = (points[layer[0]], layer.iter().peekable());
            for row in top..=points[layer[layer.len() - 1]][0] {
                for column in 0..board.size()[1] as i32 {
                    let Some(&cell) = next.next_if(|&&cell| points[cell] == [row, column, level])
                    else {
                        out.extend([NO_CELL].into_iter().chain(repeat_n(' ', width - 1)));
                        continue;
                    };
                    let (owner, label) = (self.owners[cell], labels[cell]);
                    match owner.and_then(|piece| colours.get(piece)) {
                        Some(colour) => colour.paint(label, style, out),
                        None => out.push_str(label),
                    }
                    out.push(if owner.is_some_and(|piece| self.pieces[piece].marked) {
                        '*'
                    } else {
                        ' '
                    });
                    out.extend(repeat_n(' ', width - 1 - label.width()));
                }
                out.truncate(out.trim_end().len());
                out.push('\n');
            }
        }
    }
}
