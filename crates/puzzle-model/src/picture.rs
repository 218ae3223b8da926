//! Finished pictures, and the SVG document that shows them.

use crate::kit::{CHARACTER_WIDTH, Canvas, Rgb};

const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 28.0;
const CAPTION_SIZE: f64 = 15.0;

/// A drawing of a board, which [`contact_sheet`] writes as SVG.
///
/// ```
/// use puzzle_model::{Puzzle, contact_sheet};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let bare = game.picture(&[], None).ok_or("no picture")?;
/// assert!(contact_sheet(&[bare.captioned("Can you solve it?")]).contains("solve it?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture(Canvas);

#[doc(hidden)]
impl From<Canvas> for Picture {
    fn from(canvas: Canvas) -> Self {
        Self(canvas)
    }
}

impl Picture {
    /// The picture with a line of text below it.
    #[must_use]
    pub fn captioned(self, caption: &str) -> Self {
        let Self(inner) = self;
        let needed = caption.chars().count() as f64 * CHARACTER_WIDTH * CAPTION_SIZE;
        let width = inner.width.max(needed);
        let mut framed = Canvas::new(width, inner.height + CAPTION_HEIGHT);
        framed.place(&inner, [(width - inner.width) / 2.0, 0.0]);
        let centre = [width / 2.0, inner.height + CAPTION_HEIGHT * 0.6];
        framed.label(centre, CAPTION_SIZE, width, Rgb::DARK, caption);
        Self(framed)
    }
}

/// An SVG document that shows the pictures in a grid, in reading order.
pub fn contact_sheet(pictures: &[Picture]) -> String {
    let largest = |side: fn(&Canvas) -> f64| {
        pictures.iter().map(|picture| side(&picture.0)).fold(0.0, f64::max)
    };
    let (across, down) = (largest(|p| p.width) + MARGIN, largest(|p| p.height) + MARGIN);
    // About as wide as a screen is, for its height.
    let columns = (1.5 * pictures.len() as f64 * down / across).sqrt().round() as usize;
    let rows = pictures.len().div_ceil(columns.max(1));
    let columns = pictures.len().div_ceil(rows.max(1));
    let (width, height) = (MARGIN + columns as f64 * across, MARGIN + rows as f64 * down);
    let mut sheet = Canvas::new(width, height);
    for (index, Picture(picture)) in pictures.iter().enumerate() {
        let x = (index % columns) as f64 * across + (across + MARGIN - picture.width) / 2.0;
        sheet.place(picture, [x, MARGIN + (index / columns) as f64 * down]);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" font-weight=\"600\" \
         text-anchor=\"middle\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{}</svg>\n",
        sheet.elements
    )
}
