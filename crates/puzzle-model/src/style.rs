//! How a solution is shown as text.

use exact_cover::OptionId;

/// Whether text is coloured, and which solution it is compared with. The default is plain.
///
/// ```
/// let first = [exact_cover::OptionId::new(0)];
/// let style = puzzle_model::Style::default().coloured(true).against(&first);
/// assert!(style.is_coloured() && style.other() == Some(&first));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    coloured: bool,
    other: Option<&'a [OptionId]>,
}

impl<'a> Style<'a> {
    /// With or without a terminal's colour codes.
    #[must_use]
    pub fn coloured(self, coloured: bool) -> Self {
        Self { coloured, ..self }
    }

    /// Marks with `*` whatever lies differently in `other`.
    #[must_use]
    pub fn against(self, other: &'a [OptionId]) -> Self {
        Self { other: Some(other), ..self }
    }

    /// Whether colour codes are wanted.
    pub fn is_coloured(self) -> bool {
        self.coloured
    }

    /// The solution to compare with.
    pub fn other(self) -> Option<&'a [OptionId]> {
        self.other
    }
}
