//! Writes a grid in the form that its puzzle had, and draws it.

use exact_cover::OptionId;
use puzzle_model::{Assembly, Canvas, Json, Picture, Rgb, Style, to_json};
use serde::Serialize;

use crate::symbols::Symbols;
use crate::{Clues, Rules, Sudoku};

const CELL: f64 = 40.0;
const BORDER: f64 = 2.0;
const CLUE_PAPER: Rgb = Rgb::BOARD;
const PEN: Rgb = Rgb::new(0x1558b0);

/// A [`Sudoku`] with its digits filled in.
#[derive(Debug)]
pub struct Grid<'a> {
    pub(crate) sudoku: &'a Sudoku,
    pub(crate) digits: Clues,
    pub(crate) other: Option<&'a [OptionId]>,
}

impl Grid<'_> {
    fn other_digits(&self) -> Option<Clues> {
        self.other.map(|other| self.sudoku.filled(other))
    }

    /// The quick way for a full line of size 9 or less. `false` if it is another.
    fn write_line(&self, out: &mut String) -> bool {
        let (Self { sudoku, digits, other }, mut line) = (self, [b'\n'; 82]);
        let is_short = sudoku.is_line && digits.len() < line.len() && other.is_none();
        let (Symbols::Characters(all), true) = (sudoku.symbols, is_short) else { return false };
        let (before_first, mut is_full) = (all.as_bytes()[0] - 1, true);
        for (symbol, &digit) in line.iter_mut().zip(digits.as_slice()) {
            *symbol = before_first.wrapping_add(digit);
            is_full &= digit > 0;
        }
        let line = str::from_utf8(&line[..=digits.len()]).ok().filter(|_| is_full);
        line.inspect(|line| out.push_str(line)).is_some()
    }
}

impl Assembly for Grid<'_> {
    fn write_text(&self, style: Style, out: &mut String) {
        if !self.write_line(out) {
            self.sudoku.write(&self.digits, self.other_digits().as_deref(), style, out);
        }
    }

    fn to_json(&self) -> Json {
        #[derive(Serialize)]
        struct Solution<'a> {
            grid: Vec<&'a [u8]>,
            r#box: [usize; 2],
        }
        let shape = &self.sudoku.shape;
        let grid = self.digits.chunks(shape.size).collect();
        to_json(&Solution { grid, r#box: [shape.box_height(), shape.box_width] })
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.sudoku.draw(&self.digits, self.other_digits().as_deref()))
    }
}

impl Sudoku {
    /// A star follows each digit that the `other` grid does not have there.
    pub(crate) fn write(
        &self,
        digits: &[u8],
        other: Option<&[u8]>,
        style: Style,
        out: &mut String,
    ) {
        let (size, box_width) = (self.shape.size, self.shape.box_width);
        let width = if self.symbols == Symbols::Numbers { 2 } else { 1 };
        let boxes = vec!["-".repeat(box_width * (width + 1) - 1); size / box_width];
        for (cell, &digit) in digits.iter().enumerate() {
            let name = format!("{:>width$}", self.symbols.name(digit));
            match self.clues[cell] > 0 && !self.is_line {
                true => CLUE_PAPER.paint(&name, style, out),
                false => *out += &name,
            }
            let (next, is_marked) = (cell + 1, other.is_some_and(|other| other[cell] != digit));
            let ends_line = next == digits.len() || !self.is_line && next % size == 0;
            if is_marked {
                out.push('*');
            } else if !ends_line && (!self.is_line || width > 1) {
                out.push(' ');
            }
            if ends_line {
                out.push('\n');
            } else if !self.is_line && next % box_width == 0 {
                *out += "| ";
            }
            let ends_band = next < digits.len() && next % (size * self.shape.box_height()) == 0;
            if ends_band && !self.is_line && box_width < size {
                *out += &(boxes.join("-+-") + "\n");
            }
        }
    }

    fn draw(&self, digits: &[u8], other: Option<&[u8]>) -> Picture {
        let size = self.shape.size;
        let at = |step: usize| BORDER + step as f64 * CELL;
        let mut canvas = Canvas::new(at(size) + BORDER, at(size) + BORDER);
        let corners = |cell: usize| {
            [[0, 0], [1, 0], [1, 1], [0, 1]]
                .map(|[x, y]| [at(cell % size + x), at(cell / size + y)])
        };
        let centre = |cell| corners(cell)[0].map(|corner| corner + CELL / 2.0);
        let clues = (0..digits.len()).filter(|&cell| self.clues[cell] > 0);
        canvas.shape(&Vec::from_iter(clues.map(corners)), 0.0, CLUE_PAPER);
        if self.shape.rules == Rules::Diagonal {
            let diagonals =
                [[0, size], [size, 0]].map(|[from, to]| [[at(0), at(from)], [at(size), at(to)]]);
            canvas.lines(&diagonals, 3.0, Rgb::nth(2));
        }
        let boxes = [
            self.shape.box_width,
            if self.shape.box_width < size { self.shape.box_height() } else { size },
        ];
        for ([across, down], width, colour) in
            [([1, 1], 1.0, Rgb::BOARD.towards(Rgb::DARK, 35)), (boxes, 2.5, Rgb::DARK)]
        {
            let upright = (0..=size).step_by(across).map(|x| [[at(x), at(0)], [at(x), at(size)]]);
            let level = (0..=size).step_by(down).map(|y| [[at(0), at(y)], [at(size), at(y)]]);
            canvas.lines(&Vec::from_iter(upright.chain(level)), width, colour);
        }
        for (cell, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
            let centre = centre(cell);
            if other.is_some_and(|other| other[cell] != digit) {
                canvas.disc(centre, 0.42 * CELL, Rgb::MARK);
                canvas.disc(centre, 0.36 * CELL, Rgb::WHITE);
            }
            let ink = if self.clues[cell] > 0 { Rgb::DARK } else { PEN };
            canvas.label(centre, 22.0, 0.7 * CELL, ink, &self.symbols.name(digit));
        }
        Picture::from(canvas).with_cells((0..digits.len()).map(centre).collect(), 0.42 * CELL)
    }
}
