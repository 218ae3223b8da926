//! A tiling as its file states it, whatever the format: a board, pieces, and rules for both.

use std::sync::Arc;

use disassembly::Shapes;
use puzzle_model::ParseError;

use super::colours::{ANY, Colour, Matching};
use super::kinds::Kind;
use super::patterns::Patterns;
use super::rules::Mirrors;
use super::shape::Moves;
use crate::board::Board;

/// What is said of one cell, beside whether it must be covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Demand {
    pub(super) colour: Colour,
    /// The kind of piece that must cover it.
    pub(super) given: Option<u32>,
    /// Whether BurrTools calls it so. That tells it from other cells even where none may stay empty.
    pub(super) is_variable: bool,
}

#[derive(Debug)]
pub(super) struct Design {
    pub(super) board: Board,
    /// By cell.
    pub(super) demands: Vec<Demand>,
    /// By cell, or none at all.
    pub(super) labels: Vec<String>,
    pub(super) kinds: Vec<Kind>,
    pub(super) matching: Matching,
    pub(super) patterns: Patterns,
    pub(super) moves: Moves,
    pub(super) mirrors: Option<Mirrors>,
    /// Whether it is from a file of BurrTools.
    pub(super) is_burr: bool,
    /// By pattern, if the solutions must come apart.
    pub(super) shapes: Option<Arc<Shapes>>,
    pub(super) revision: usize,
    pub(super) warnings: Vec<ParseError>,
    pub(super) note: Option<&'static str>,
    /// Where to blame a limit that is passed.
    place: ParseError,
}

impl Design {
    /// `place` is that of the board in the file.
    pub(super) fn new(
        board: Board,
        demands: Vec<Demand>,
        kinds: Vec<Kind>,
        moves: Moves,
        place: ParseError,
    ) -> Result<Self, ParseError> {
        let motions = moves.motions(board.lattice(), board.is_flat());
        let patterns =
            Patterns::new(&board, &kinds, &motions).map_err(|cause| past_limit(&place, cause))?;
        let (labels, shapes, revision, warnings, note) = Default::default();
        Ok(Self {
            board,
            demands,
            labels,
            kinds,
            matching: Matching::Same,
            patterns,
            moves,
            mirrors: None,
            is_burr: false,
            shapes,
            revision,
            warnings,
            note,
            place,
        })
    }

    /// Whether a cell of this colour, in a piece of this kind, may lie on a cell of the board.
    pub(super) fn admits(&self, cell: usize, kind: usize, colour: Colour) -> bool {
        let Demand { colour: own, given, .. } = self.demands[cell];
        self.matching.allows(colour, own) && given.is_none_or(|given| given as usize == kind)
    }

    pub(super) fn has_coloured_pieces(&self) -> bool {
        self.kinds.iter().flat_map(|kind| kind.shape.colours()).any(|&colour| colour != ANY)
    }

    /// A fault of the puzzle as a whole.
    pub(super) fn error(&self, cause: &str, expected: &str) -> ParseError {
        ParseError::new(self.place.line(), self.place.span(), cause, expected)
    }

    pub(super) fn past_limit(&self, cause: String) -> ParseError {
        past_limit(&self.place, cause)
    }
}

fn past_limit(place: &ParseError, cause: String) -> ParseError {
    ParseError::new(
        place.line(),
        place.span(),
        cause,
        "a smaller board, or fewer or smaller pieces",
    )
}
