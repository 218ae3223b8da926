//! Which cells of pieces may lie on which cells of the board.

use std::collections::BTreeSet;

use puzzle_model::Rgb;

/// A character, or a number from 1.
pub(super) type Colour = u32;

/// Of a cell that matches every other.
pub(super) const ANY: Colour = 0;

#[derive(Clone, Debug)]
pub(super) enum Matching {
    /// Colours are characters, and each lies on its own.
    Same,
    /// Colours are numbers, and these pairs of a piece's and the board's go together.
    Pairs(BTreeSet<[Colour; 2]>),
}

impl Matching {
    pub(super) fn allows(&self, piece: Colour, board: Colour) -> bool {
        match self {
            _ if piece == ANY || board == ANY => true,
            Self::Same => piece == board,
            Self::Pairs(pairs) => pairs.contains(&[piece, board]),
        }
    }

    /// As the input writes it. [`ANY`] has no name.
    pub(super) fn name(&self, colour: Colour) -> String {
        match self {
            _ if colour == ANY => String::new(),
            Self::Same => char::from_u32(colour).into_iter().collect(),
            Self::Pairs(_) => colour.to_string(),
        }
    }

    /// For pictures. The usual letters look as they sound, with `b` for black.
    pub(super) fn paint(&self, colour: Colour) -> Rgb {
        match &*self.name(colour).to_lowercase() {
            "b" | "k" => Rgb::DARK,
            "w" => Rgb::WHITE,
            "r" => Rgb::new(0xd32f2f),
            "g" => Rgb::new(0x2e7d32),
            "y" => Rgb::new(0xfdd835),
            _ => Rgb::nth(colour as usize % Rgb::DISTINCT).towards(Rgb::DARK, 25),
        }
    }
}
