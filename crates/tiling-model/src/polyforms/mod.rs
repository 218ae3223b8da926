//! Polyominoes, polyhexes, polyiamonds and polycubes on any board.

mod apart;
mod batch;
mod burrtools;
mod check;
mod check_apart;
mod choices;
mod colours;
mod design;
mod encode;
mod input;
mod kinds;
mod leave;
mod mirror;
mod motions;
mod patterns;
mod picture;
mod pieces_input;
mod plate;
mod render;
mod rules;
mod sets;
mod shape;
mod stamps;

use std::sync::{Arc, OnceLock};

pub use batch::Tilings;
use design::Design;
use exact_cover::{Cost, OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Batch, By, Choices, Explain, Interlock, Judge, Line, Metadata, Obstacle, ParseError,
    Puzzle, Symmetric,
};
pub use render::TilingAssembly;
pub use rules::{Mirrors, Rules};
pub use stamps::Stamp;

use crate::cover::Cover;

/// A flat or solid board, to be filled with pieces made of squares, hexagons, triangles, cubes, balls or
/// tetrahedra.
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
    design: Arc<Design>,
    cover: Cover,
    /// The pattern of each option that is a piece. Those that are gaps come after them.
    patterns: Vec<u32>,
    interlock: Option<Arc<Interlock>>,
    /// The cells that no piece may cover.
    left: Vec<usize>,
    title: Option<String>,
    shows_colours: OnceLock<bool>,
}

impl Tiling {
    /// Reads a board and its pieces from TOML, or from the XML of BurrTools.
    ///
    /// # Errors
    ///
    /// The text is not such a puzzle, the puzzle is past a limit, or there are several, for which
    /// there is [`Tilings`].
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let tilings = Tilings::parse(text)?;
        match tilings.puzzles() {
            1 => tilings.tiling(0),
            many => Err(ParseError::new(1, 0..0, format!("this holds {many} puzzles"), "one")),
        }
    }
}

impl Puzzle for Tiling {
    fn problem(&self) -> &Problem {
        &self.cover.problem
    }

    fn metadata(&self) -> Metadata<'_> {
        Metadata {
            seeks_greatest: false,
            warnings: &self.design.warnings,
            title: self.title.as_deref(),
            note: self.design.note,
            revision: self.design.revision,
        }
    }

    /// The piece goes last, also one that cannot run out and so has no item.
    fn option_name(&self, option: OptionId) -> String {
        let Some((kind, cells)) = self.cover.placement(option) else { return String::new() };
        let cells = cells.map(|cell| self.cover.board.item_name(cell) + " ");
        cells.chain([self.cover.stocks[kind].name.clone()]).collect()
    }

    fn is_gap(&self, option: OptionId) -> bool {
        option.index() >= self.patterns.len()
    }

    fn interlock(&self) -> Option<&Interlock> {
        self.interlock.as_deref()
    }

    fn choices(&self, by: By) -> Option<Choices> {
        Some(match by {
            By::Pieces => self.choices_of_pieces(),
            By::Gaps => self.choices_of_gaps(),
        })
    }

    fn to_xmpuzzle(&self) -> Option<Result<String, String>> {
        Some(burrtools::write(&self.design, &self.cover))
    }

    fn as_symmetric(&self) -> Option<&dyn Symmetric> {
        Some(self)
    }
}

impl Assemble for Tiling {
    type Assembly<'a> = TilingAssembly<'a>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> TilingAssembly<'a> {
        TilingAssembly::new(self, solution, other)
    }
}

impl Judge for Tiling {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let (level, lines) = self.split_level(lines);
        let key = self.check_labels(lines)?;
        self.check_apart(&key, level, lines).map(|()| key)
    }

    fn options(&self, lines: &[Line<'_>]) -> Option<Result<Vec<OptionId>, ParseError>> {
        if lines.is_empty() {
            return Some(Ok(Vec::new()));
        }
        Some(self.check_labels(self.split_level(lines).1).map(|key| self.placed(&key)))
    }

    fn price(&self, lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        let key = self.check_labels(self.split_level(lines).1).ok()?;
        let firsts = key.chunks(2).enumerate().filter(|(cell, placed)| placed[0] == *cell);
        let mut kinds =
            firsts.map(|(_, placed)| &self.design.kinds[self.design.patterns.all[placed[1]].kind]);
        kinds.try_fold((Cost::ZERO, 0), |(cost, pieces), kind| {
            Some((cost.checked_add(kind.cost.unwrap_or_default())?, pieces + 1))
        })
    }
}

impl Explain for Tiling {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        self.cover.obstacle("piece")
    }

    fn explain(&self, why: &Why) -> String {
        self.cover.explain("piece", why)
    }
}
