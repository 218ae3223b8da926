//! Colours for pictures and terminals.

use std::fmt::{self, Write};

use crate::Style;

/// Light enough for dark text, and ordered so that the first few are far apart.
const PALETTE: [u32; Rgb::DISTINCT] = [
    0xf28b82, 0x7fb8f0, 0xfad165, 0x86cf8e, 0xc3a1ec, 0xfbab66, 0x6fd6cf, 0xf5a3d0, 0xc5dc6b,
    0x9aa2f2, 0xcfab8a, 0xaebfc9,
];

/// A colour, which displays as `#rrggbb`.
///
/// ```
/// use puzzle_model::Rgb;
///
/// assert_eq!(Rgb::new(0x000000).towards(Rgb::WHITE, 20).to_string(), "#333333");
/// assert_ne!(Rgb::nth(0), Rgb::nth(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb([u8; 3]);

impl Rgb {
    /// For text and outlines.
    pub const DARK: Self = Self::new(0x263238);
    /// For a board with nothing on it.
    pub const BOARD: Self = Self::new(0xe6e9ec);
    /// For the outline of what differs from another solution.
    pub const MARK: Self = Self::new(0xd50032);
    /// White.
    pub const WHITE: Self = Self::new(0xffffff);
    /// How many of the first colours of [`nth`](Self::nth) are easy to tell apart.
    pub const DISTINCT: usize = 12;

    /// The colour `0xrrggbb`.
    pub const fn new(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// Red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        self.0
    }

    /// A colour from an endless palette of light ones.
    pub fn nth(index: usize) -> Self {
        let scattered = || (index as u32).wrapping_mul(0x9e37_79b9) >> 8 | 0x80_8080;
        Self::new(PALETTE.get(index).copied().unwrap_or_else(scattered))
    }

    /// This colour mixed with a percentage of another.
    #[must_use]
    pub fn towards(self, other: Self, percent: u8) -> Self {
        let share = u32::from(percent.min(100));
        let mix = |own: u8, new: u8| u32::from(own) * (100 - share) + u32::from(new) * share;
        Self(std::array::from_fn(|channel| (mix(self.0[channel], other.0[channel]) / 100) as u8))
    }

    /// Appends text, on a background of this colour if the style wants colours.
    pub fn paint(self, text: &str, style: Style, out: &mut String) {
        if style.is_coloured() {
            let _ = write!(out, "\x1b[38;5;16;48;5;{}m{text}\x1b[0m", self.terminal_code());
        } else {
            out.push_str(text);
        }
    }

    /// The nearest colour in the 6 by 6 by 6 cube that nearly every terminal has.
    fn terminal_code(self) -> u8 {
        let [red, green, blue] = self.0.map(|level| level.saturating_sub(35) / 40);
        16 + 36 * red + 6 * green + blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
