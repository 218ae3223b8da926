//! How a solution is shown as text.

/// Whether text has a terminal's colour codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// It has none.
    #[default]
    Plain,
    /// Pieces and clues have coloured backgrounds.
    Coloured,
}

impl Style {
    /// Whether colour codes are wanted.
    pub fn is_coloured(self) -> bool {
        self == Self::Coloured
    }
}
