//! Pieces outlined in box-drawing characters, with the layers of a solid side by side.

use std::iter::repeat_n;

use puzzle_model::Style;
use unicode_width::UnicodeWidthStr;

use super::Layout;
use crate::board::Board;

/// Stands where the board's box has no cell.
pub(crate) const NO_CELL: char = '·';

/// By the walls that meet there: 1 up, 2 down, 4 left, 8 right.
const CORNERS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The text picture of a layout, with a label in each cell.
pub(crate) struct Outline<'a> {
    board: &'a Board,
    owners: &'a [Option<usize>],
    labels: Vec<&'a str>,
    /// Of a cell, between its walls.
    width: usize,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(
        board: &'a Board,
        owners: &'a [Option<usize>],
        label: impl Fn(usize) -> &'a str,
    ) -> Self {
        let labels: Vec<&str> = (0..owners.len()).map(label).collect();
        let width = labels.iter().map(|label| label.width()).max().unwrap_or(0) + 2;
        Self { board, owners, labels, width }
    }

    /// Appends it plain and unmarked.
    pub(crate) fn write_plain(&self, out: &mut String) {
        self.draw(|_| false, |text, _, out| out.push_str(text), out);
    }

    /// Appends it with the marks and colours of the layout that it was made from.
    pub(super) fn write(&self, layout: &Layout<'_>, style: Style, out: &mut String) {
        let colours = if style.is_coloured() { layout.colours() } else { Vec::new() };
        let paint = |text: &str, piece: usize, out: &mut String| match colours.get(piece) {
            Some(&colour) => colour.paint(text, style, out),
            None => out.push_str(text),
        };
        self.draw(|piece| layout.pieces[piece].marked, paint, out);
    }

    /// Columns run on through the layers, with an empty one between each two.
    fn cell(&self, row: i32, column: i32) -> Option<usize> {
        let period = self.board.size()[1] as i32 + 1;
        self.board.cell_at([row, column % period, column / period])
    }

    fn owner(&self, row: i32, column: i32) -> Option<usize> {
        self.owners[self.cell(row, column)?]
    }

    fn draw(
        &self,
        is_marked: impl Fn(usize) -> bool,
        paint: impl Fn(&str, usize, &mut String),
        out: &mut String,
    ) {
        let [rows, columns, layers] = self.board.size().map(|side| side as i32);
        let (blank, wall) = (" ".repeat(self.width), "─".repeat(self.width));
        let gap = |is_wall: bool, text: &str, inside: Option<usize>, out: &mut String| match inside
            .filter(|_| !is_wall)
        {
            Some(piece) => paint(text, piece, out),
            None => out.push_str(text),
        };
        let (mut middle, mut text) = (String::new(), String::new());
        for row in 0..=rows {
            let start = out.len();
            middle.clear();
            let (mut above_left, mut left) = (None, None);
            for column in 0..(columns + 1) * layers {
                let (above, here) = (self.owner(row - 1, column), self.owner(row, column));
                let walls = [above_left != above, left != here, above_left != left, above != here];
                let corner = walls.iter().rfold(0, |bits, &wall| 2 * bits + usize::from(wall));
                gap(corner != 0, CORNERS[corner].encode_utf8(&mut [0; 4]), here, out);
                gap(walls[3], if walls[3] { &wall } else { &blank }, here, out);
                gap(walls[1], if walls[1] { "│" } else { " " }, here, &mut middle);

                let is_hole = row < rows && column % (columns + 1) < columns;
                let mut hole = [0; 4];
                let hole = if is_hole { &*NO_CELL.encode_utf8(&mut hole) } else { "" };
                let label = self.cell(row, column).map_or(hole, |cell| self.labels[cell]);
                text.clear();
                text.extend(repeat_n(' ', self.width - 1 - label.width()));
                text.push_str(label);
                text.push(if here.is_some_and(&is_marked) { '*' } else { ' ' });
                gap(false, &text, here, &mut middle);
                (above_left, left) = (above, here);
            }
            end_line(start, out);
            let start = out.len();
            out.push_str(&middle);
            end_line(start, out);
        }
    }
}

/// Trims the line that begins at `start`, and drops it if it is blank.
fn end_line(start: usize, out: &mut String) {
    out.truncate(start + out[start..].trim_end().len());
    if out.len() > start {
        out.push('\n');
    }
}
