//! Polyominoes and polycubes on any board.

mod check;
mod encode;
mod input;
mod kinds;
mod sets;
mod shape;

use exact_cover::{BuildError, OptionId, Problem, Why};
use puzzle_model::kit::{Rgb, folded_terms, symmetry};
use puzzle_model::{InputError, Line, Picture, Puzzle, Style, Symmetry, Term};
use serde::Serialize;

use crate::cover::{CELL, Cover, Drawing, Layout, Outline, Piece};
use kinds::Kind;
use shape::Motion;

/// A flat or solid board, to be filled with pieces made of squares or cubes.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::Puzzle;
///
/// let tiling = tiling_model::Tiling::parse("board = '3x20'\nset = 'pentominoes'")?;
/// assert_eq!(Solver::new(tiling.problem()).count()?, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tiling {
    cover: Cover,
    kinds: Vec<Kind>,
    /// Those that the pieces may make.
    motions: Vec<Motion>,
    /// Those that carry a solution to another, if they carry the board onto itself.
    symmetries: Vec<Motion>,
    /// Whether the set chose the moves, which were once `flip` for all.
    has_moves_of_set: bool,
    warnings: Vec<InputError>,
}

impl Tiling {
    /// Reads a board and its pieces from TOML.
    ///
    /// # Errors
    ///
    /// The text is not such a puzzle, or the puzzle is past a limit.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        input::tiling(text)
    }

    fn labels(&self, layout: &Layout<'_>) -> Vec<String> {
        layout.pieces.iter().map(|piece| self.kinds[piece.kind].label(piece.copy)).collect()
    }
}

impl Puzzle for Tiling {
    fn problem(&self) -> &Problem {
        &self.cover.problem
    }

    fn write_text(&self, solution: &[OptionId], style: Style<'_>, out: &mut String) {
        let layout = self.cover.decode(solution, style.other());
        let labels = self.labels(&layout);
        let label = |cell: usize| layout.owners[cell].map_or("?", |piece| labels[piece].as_str());
        Outline::new(layout.board, &layout.owners, label).write(&layout, style, out);
    }

    fn write_json(&self, solution: &[OptionId], out: &mut String) {
        #[derive(Serialize)]
        struct Named<'a> {
            name: &'a str,
        }
        let named =
            |piece: &Piece| Named { name: self.kinds[piece.kind].declaration(piece.copy).0.name() };
        self.cover.decode(solution, None).write_json("pieces", named, out);
    }

    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, InputError> {
        self.check_labels(lines)
    }

    fn picture(&self, solution: &[OptionId], other: Option<&[OptionId]>) -> Option<Picture> {
        let layout = self.cover.decode(solution, other);
        let mut drawing = Drawing::new(&layout, &layout.colours());
        let (board, labels) = (layout.board, self.labels(&layout));
        let mut write = |cell: usize, text: &str| {
            let centre = drawing.centre(board.points()[cell]);
            drawing.canvas.label(centre, 18.0, 0.85 * CELL, Rgb::DARK, text);
        };
        for (index, piece) in layout.pieces.iter().enumerate() {
            let (declaration, _) = self.kinds[piece.kind].declaration(piece.copy);
            let is_own = |&cell: &usize| layout.owners[cell] == Some(index);
            let inwardness = |&&cell: &&usize| board.neighbours(cell).filter(is_own).count();
            if !board.is_flat() {
                // Across layers, only the label shows which cells belong together.
                piece.cells.iter().for_each(|&cell| write(cell, &labels[index]));
            } else if let Some(&middle) = piece.cells.iter().rev().max_by_key(inwardness)
                && declaration.is_named()
            {
                write(middle, declaration.name());
            }
        }
        Some(drawing.canvas.into())
    }

    fn obstacle(&self) -> Option<String> {
        self.cover.obstacle("piece")
    }

    fn explain(&self, why: &Why) -> String {
        self.cover.explain("piece", why)
    }

    fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    fn was_misread(&self) -> bool {
        self.has_moves_of_set
    }

    fn terms(&self) -> Vec<Term> {
        folded_terms(self.problem(), || encode::symmetries(&self.cover, &self.symmetries))
    }

    fn symmetry(&self) -> Option<Result<Symmetry, BuildError>> {
        Some(symmetry(self.problem(), encode::symmetries(&self.cover, &self.symmetries)))
    }
}
