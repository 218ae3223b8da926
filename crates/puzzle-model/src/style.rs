//! How a solution is shown as text.

use std::fmt::Write;

use exact_cover::OptionId;

use crate::kit::Ink;

/// Whether text is coloured, and which solution it is compared with. The default is plain.
///
/// ```
/// use puzzle_model::{Style, kit::Ink};
///
/// let mut text = String::new();
/// Style::default().paint("L", Ink::nth(0), &mut text);
/// assert_eq!(text, "L");
/// Style::default().coloured(true).paint("L", Ink::nth(0), &mut text);
/// assert!(text.ends_with("L\x1b[0m"));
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

    /// Appends text, on a background of this ink if colour is wanted.
    pub fn paint(self, text: &str, ink: Ink, out: &mut String) {
        if self.coloured {
            let _ = write!(out, "\x1b[38;5;16;48;5;{}m{text}\x1b[0m", ink.terminal_code());
        } else {
            out.push_str(text);
        }
    }
}
