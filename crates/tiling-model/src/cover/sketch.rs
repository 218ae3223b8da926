//! Pieces of hexagons or triangles, outlined in box-drawing characters.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use puzzle_model::Style;
use unicode_width::UnicodeWidthStr;

use super::{Layout, NO_CELL};
use crate::lattice::{Lattice, Spot};

/// By line and column: a text, and the piece whose colour it takes.
type Marks = BTreeMap<(i32, i32), (String, Option<usize>)>;

impl Layout<'_> {
    /// Appends the picture, with a label in each cell.
    pub(super) fn sketch(&self, labels: &[&str], style: Style, out: &mut String) {
        let (board, lattice) = (self.board, self.board.lattice());
        // A cell has 4 * stretch - 1 columns between its walls, for a label and a mark.
        let widest = labels.iter().map(|label| label.width()).max().unwrap_or(0);
        let stretch = (widest + 2).div_ceil(4) as i32;
        let mut marks = Marks::new();
        for (cell, &point) in board.points().iter().enumerate() {
            let (owner, right) = (self.owners[cell], board.beside(point[2]));
            for (beyond, ends) in lattice.sides(point) {
                if board.cell_at(beyond).is_none_or(|other| self.owners[other] != owner) {
                    wall(lattice, ends.map(|[x, y]| [x + right, y]), stretch, &mut marks);
                }
            }
            let (room, label) = (4 * stretch as usize - 1, labels[cell]);
            let mark = if owner.is_some_and(|piece| self.pieces[piece].marked) { '*' } else { ' ' };
            let before = " ".repeat((room - label.width()) / 2);
            let after = " ".repeat(room - before.len() - label.width() - 1);
            let (line, column) = match lattice {
                Lattice::Triangle => (4 * point[0] + 2, 4 * stretch * (point[1] + right)),
                _ => (2 * point[0], 2 * stretch * point[1]),
            };
            let text = format!("{before}{label}{mark}{after}");
            marks.insert((line, column - 2 * stretch + 1), (text, owner));
        }

        let colours = if style.is_coloured() { self.colours() } else { Vec::new() };
        let margin = marks.keys().map(|&(_, column)| column).min().unwrap_or(0);
        let mut at = (marks.keys().next().map_or(0, |&(line, _)| line), margin);
        for ((line, column), (text, piece)) in marks {
            if line > at.0 {
                out.push('\n');
                at.1 = margin;
            }
            out.extend(repeat_n(' ', (column - at.1).max(0) as usize));
            match piece.and_then(|piece| colours.get(piece)) {
                Some(colour) => colour.paint(&text, style, out),
                None => out.push_str(&text),
            }
            at = (line, column + text.width() as i32);
        }
        out.push('\n');
    }
}

/// A hexagon's side is one character, and the slanting side of a triangle three.
fn wall(lattice: Lattice, [[x, y], [to_x, to_y]]: [Spot; 2], stretch: i32, marks: &mut Marks) {
    let stroke = match ((to_x - x) * (to_y - y), to_x == x) {
        (0, true) => "│",
        (0, false) => "─",
        (1.., _) => "╲",
        _ => "╱",
    };
    let mut put = |line, column| drop(marks.insert((line, column), (stroke.to_owned(), None)));
    if lattice == Lattice::Hexagon {
        put((y + to_y) / 3, (x + to_x) * stretch);
    } else if y == to_y {
        (4 * stretch * x.min(to_x)..=4 * stretch * x.max(to_x)).for_each(|at| put(4 * y / 3, at));
    } else {
        for step in 1..4 {
            put((4 * y + step * (to_y - y)) / 3, stretch * (4 * x + step * (to_x - x)));
        }
        // Without these ends a line could be blank, which would end the solution.
        for end in [(4 * y / 3, 4 * stretch * x), (4 * to_y / 3, 4 * stretch * to_x)] {
            marks.entry(end).or_insert_with(|| (NO_CELL.to_string(), None));
        }
    }
}
