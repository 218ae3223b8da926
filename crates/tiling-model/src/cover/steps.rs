//! A disassembly as a row of pictures, one after each move.

use disassembly::{Disassembly, Move};
use puzzle_model::{Canvas, Picture, Rgb};

use super::Layout;
use super::scene::{Paint, Scene};
use crate::lattice::{Point, shifted};

/// In all pictures together. Viewers fail on much more.
const MOST_CELLS: usize = 200_000;
const MOST_NAMED: usize = 3;

impl Layout<'_> {
    /// Each shows the part that is being taken apart, with the pieces that have just moved marked.
    pub(crate) fn steps(&self, found: &Disassembly, colours: &[Rgb], labels: &[String]) -> Picture {
        let lattice = self.board.lattice();
        let (mut offsets, mut parts) =
            (vec![[0; 3]; self.pieces.len()], vec![0; self.pieces.len()]);
        let (mut pictures, mut drawn) = (Vec::new(), 0);
        for (Move { pieces, by, out }, number) in found.moves().iter().zip(1..) {
            let part = parts[pieces[0]];
            let cells = |offsets: &[Point]| {
                let present = self.pieces.iter().enumerate().filter(|&(n, _)| parts[n] == part);
                let cells =
                    present.flat_map(|(n, piece)| piece.cells.iter().map(move |&cell| (cell, n)));
                Vec::from_iter(
                    cells.map(|(cell, n)| (shifted(self.board.points()[cell], offsets[n]), n)),
                )
            };
            let times = if *out { way_out(&cells(&offsets), pieces, *by) } else { 1 };
            pieces.iter().for_each(|&n| offsets[n] = shifted(offsets[n], by.map(|by| times * by)));
            let cells = cells(&offsets);
            drawn += cells.len();
            if drawn > MOST_CELLS {
                let rest = format!("moves {number} to {} are in the JSON", found.moves().len());
                pictures.push(Picture::from(Canvas::new(0.0, 0.0)).captioned(&rest));
                break;
            }
            let scene = Scene::new(lattice, cells.into_iter()).zoomed(0.6);
            let (mut canvas, origin) = scene.frame().canvas();
            let paint = |n| Paint { colour: colours[n], is_marked: pieces.contains(&n) };
            scene.paint(paint, false, origin, &mut canvas);
            let who = match pieces.len() {
                ..=MOST_NAMED => Vec::from_iter(pieces.iter().map(|&n| &*labels[n])).join(" "),
                many => format!("{many} pieces"),
            };
            let distance = if *out { "out".to_owned() } else { self.steps_in(*by).to_string() };
            let caption = format!("{number}. {who}: {distance} {}", direction(*by));
            pictures.push(Picture::from(canvas).captioned(&caption));
            pieces.iter().filter(|_| *out).for_each(|&piece| parts[piece] = number);
        }
        Picture::in_grid(&pictures)
    }

    fn steps_in(&self, [rows, columns, layers]: Point) -> i32 {
        let across = if self.board.lattice().is_staggered() { columns / 2 } else { columns };
        rows.abs().max(across.abs()).max(layers.abs())
    }
}

/// So many steps take the pieces clear of the others.
fn way_out(cells: &[(Point, usize)], leaving: &[usize], step: Point) -> i32 {
    let along = |point: Point| (0..3).map(|axis| point[axis] * step[axis]).sum::<i32>();
    let places = |leaves| {
        cells.iter().filter(move |(_, n)| leaving.contains(n) == leaves).map(|&(at, _)| along(at))
    };
    let overlap = places(false).max().unwrap_or(0) - places(true).min().unwrap_or(0);
    overlap.max(0) / along(step) + 2
}

/// As it looks in the picture.
fn direction(by: Point) -> String {
    let words = [["back", "front"], ["left", "right"], ["down", "up"]];
    let ways = by.iter().zip(words).filter(|&(&by, _)| by != 0);
    Vec::from_iter(ways.map(|(&by, words)| words[usize::from(by > 0)])).join(" ")
}
