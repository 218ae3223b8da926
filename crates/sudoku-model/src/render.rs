//! Writes a grid in the form that its puzzle had, and draws it.

use exact_cover::OptionId;
use puzzle_model::{Canvas, Picture, Rgb, Style};

use crate::symbols::Symbols;
use crate::{Rules, Sudoku};

const CELL: f64 = 40.0;
const BORDER: f64 = 2.0;
const CLUE_PAPER: Rgb = Rgb::BOARD;
const PEN: Rgb = Rgb::new(0x1558b0);

impl Sudoku {
    /// The quick way for a whole solution of a line of size 9 or less. `false` if it is another.
    pub(crate) fn write_line(&self, solution: &[OptionId], out: &mut String) -> bool {
        let (size, mut line) = (self.shape.size as u32, [0; 82]);
        let (Symbols::Characters(all), true) = (self.symbols, self.is_line && size <= 9) else {
            return false;
        };
        let (first, mut is_whole) = (all.as_bytes()[0], solution.len() == self.shape.cells());
        for ((option, start), symbol) in
            solution.iter().zip(&self.shape.first_options).zip(&mut line)
        {
            let digit = (option.index() as u32).wrapping_sub(*start);
            (*symbol, is_whole) = (first.wrapping_add(digit as u8), is_whole & (digit < size));
        }
        line[self.shape.cells()] = b'\n';
        out.push_str(
            str::from_utf8(&line[..=self.shape.cells()])
                .ok()
                .filter(|_| is_whole)
                .unwrap_or_default(),
        );
        is_whole
    }

    /// A star follows each digit that the `other` grid does not have there.
    pub(crate) fn write(
        &self,
        digits: &[u8],
        other: Option<&[u8]>,
        style: Style<'_>,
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

    pub(crate) fn draw(&self, digits: &[u8], other: Option<&[u8]>) -> Picture {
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
