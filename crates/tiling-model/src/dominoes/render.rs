//! Dominoes as text, JSON and pictures.

use exact_cover::OptionId;
use puzzle_model::{Assembly, Json, Picture, Rgb, Style};
use serde::Serialize;

use super::Dominoes;
use crate::board::places;
use crate::cover::{CELL, Drawing, Layout, Piece};

/// For each digit, which places of a 3 by 3 square hold a pip, in reading order.
const PIPS: [u16; 10] = [
    0b000_000_000,
    0b000_010_000,
    0b001_000_100,
    0b001_010_100,
    0b101_000_101,
    0b101_010_101,
    0b101_101_101,
    0b101_111_101,
    0b111_101_111,
    0b111_111_111,
];

fn is_lying(layout: &Layout<'_>, piece: &Piece) -> bool {
    let row = |half: usize| layout.board.points()[piece.cells[half]][0];
    row(0) == row(1)
}

/// How a solution is written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Notation {
    /// The contest's: `[]` for a lying domino, and `n` above `u` for a standing one.
    Halves,
    Outline,
}

/// The dominoes on a board of [`Domino`](crate::Domino) or [`Dominosa`](crate::Dominosa).
#[derive(Debug)]
pub struct DominoAssembly<'a> {
    dominoes: &'a Dominoes,
    layout: Layout<'a>,
    notation: Notation,
    is_compared: bool,
}

impl Dominoes {
    pub(super) fn assemble(
        &self,
        solution: &[OptionId],
        other: Option<&[OptionId]>,
        notation: Notation,
    ) -> DominoAssembly<'_> {
        let layout = self.cover.decode(solution, other);
        DominoAssembly { dominoes: self, layout, notation, is_compared: other.is_some() }
    }

    pub(super) fn labels(&self) -> Vec<String> {
        self.numbers.iter().map(u16::to_string).collect()
    }
}

impl DominoAssembly<'_> {
    /// Differences are shown in a second picture, to the right.
    fn write_halves(&self, style: Style, out: &mut String) {
        let layout = &self.layout;
        let colours = if style.is_coloured() { layout.colours() } else { Vec::new() };
        let board = layout.board;
        let mut marks = String::new();
        for point in places(board.size()) {
            let cell = board.cell_at(point);
            let owner = cell.and_then(|cell| layout.owners[cell]);
            let piece = owner.map(|owner| &layout.pieces[owner]);
            let half = piece.map_or("X", |piece| {
                let halves = if is_lying(layout, piece) { ["[", "]"] } else { ["n", "u"] };
                halves[usize::from(cell != Some(piece.cells[0]))]
            });
            match owner.and_then(|owner| colours.get(owner)) {
                Some(&colour) => colour.paint(half, style, out),
                None => out.push_str(half),
            }
            if self.is_compared {
                marks.push(if piece.is_some_and(|piece| piece.marked) { '*' } else { '.' });
            }
            if point[1] as usize + 1 == board.size()[1] {
                if !marks.is_empty() {
                    out.push_str("  ");
                    out.extend(marks.drain(..));
                }
                out.push('\n');
            }
        }
    }
}

impl Assembly for DominoAssembly<'_> {
    fn write_text(&self, style: Style, out: &mut String) {
        match self.notation {
            Notation::Halves => self.write_halves(style, out),
            Notation::Outline => {
                let labels = self.dominoes.labels();
                self.layout.write(|cell| &labels[cell], style, out);
            }
        }
    }

    fn to_json(&self) -> Json {
        #[derive(Serialize)]
        struct Numbered {
            numbers: [u16; 2],
        }
        self.layout.to_json("tiles", |piece| Numbered {
            numbers: [0, 1].map(|half| self.dominoes.numbers[piece.cells[half]]),
        })
    }

    fn picture(&self) -> Option<Picture> {
        let (layout, numbers) = (&self.layout, &self.dominoes.numbers);
        let colours: Vec<Rgb> =
            layout.colours().iter().map(|colour| colour.towards(Rgb::WHITE, 35)).collect();
        let mut drawing = Drawing::new(layout, &colours);
        let points = layout.board.points();
        for (piece, colour) in layout.pieces.iter().zip(colours) {
            let [[x, y], [right, below]] =
                [0, 1].map(|half| drawing.centre(points[piece.cells[half]]));
            let (middle, across, down) =
                ([(x + right) / 2.0, (y + below) / 2.0], 0.32 * (below - y), 0.32 * (right - x));
            let bar = [-1.0, 1.0].map(|end| [middle[0] + end * across, middle[1] + end * down]);
            drawing.canvas.line(&bar, 1.5, colour.towards(Rgb::DARK, 45));
        }
        let has_pips = numbers.iter().all(|&number| usize::from(number) < PIPS.len());
        for (cell, &number) in numbers.iter().enumerate() {
            let [x, y] = drawing.centre(points[cell]);
            // On a bare board, a blank would look like no cell at all.
            let Some(owner) = layout.owners[cell].filter(|_| has_pips) else {
                drawing.canvas.label([x, y], 20.0, 0.8 * CELL, Rgb::DARK, &number.to_string());
                continue;
            };
            for pip in (0..9).filter(|pip| PIPS[usize::from(number)] >> pip & 1 == 1) {
                let [down, across] = [pip / 3, pip % 3].map(|at| f64::from(at - 1) * 0.225 * CELL);
                let turned = is_lying(layout, &layout.pieces[owner]);
                let at = if turned { [x + down, y - across] } else { [x + across, y + down] };
                drawing.canvas.disc(at, 0.08 * CELL, Rgb::DARK);
            }
        }
        Some(drawing.finish())
    }
}
