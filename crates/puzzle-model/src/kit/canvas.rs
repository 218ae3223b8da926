//! Pictures, written as SVG. Users' text enters only through `label`, which escapes it.

use std::fmt::Write;

use crate::kit::Ink;

const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 28.0;
const CAPTION_SIZE: f64 = 15.0;
/// The width of an average character, as a share of the font size.
const CHARACTER_WIDTH: f64 = 0.62;

/// A drawing. Points are `[x, y]` in pixels from the top left corner.
///
/// ```
/// use puzzle_model::{Picture, contact_sheet, kit::Ink};
///
/// let mut picture = Picture::new(40.0, 40.0);
/// picture.disc([20.0, 20.0], 18.0, Ink::nth(0));
/// picture.label([20.0, 20.0], 12.0, 30.0, Ink::DARK, "<b>");
/// assert!(contact_sheet(&[picture.captioned("one")]).contains("&lt;b&gt;"));
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    width: f64,
    height: f64,
    elements: String,
}

impl Picture {
    /// An empty picture.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, elements: String::new() }
    }

    /// The picture with a line of text below it.
    #[must_use]
    pub fn captioned(self, caption: &str) -> Self {
        let needed = caption.chars().count() as f64 * CHARACTER_WIDTH * CAPTION_SIZE;
        let width = self.width.max(needed);
        let mut framed = Self::new(width, self.height + CAPTION_HEIGHT);
        framed.place(&self, [(width - self.width) / 2.0, 0.0]);
        let centre = [width / 2.0, self.height + CAPTION_HEIGHT * 0.6];
        framed.label(centre, CAPTION_SIZE, width, Ink::DARK, caption);
        framed
    }

    /// Fills the union of clockwise polygons, grown by `rounding` so that its corners are round.
    pub fn shape(&mut self, polygons: &[impl AsRef<[[f64; 2]]>], rounding: f64, ink: Ink) {
        self.elements.push_str("<path d=\"");
        for polygon in polygons {
            self.trace(polygon.as_ref());
            self.elements.push('Z');
        }
        let width = 2.0 * rounding;
        let _ =
            writeln!(self.elements, r#"" fill="{ink}" stroke="{ink}" stroke-width="{width:.1}"/>"#);
    }

    /// Draws a line through the points.
    pub fn line(&mut self, points: &[[f64; 2]], width: f64, ink: Ink) {
        self.elements.push_str("<path d=\"");
        self.trace(points);
        let _ =
            writeln!(self.elements, r#"" fill="none" stroke="{ink}" stroke-width="{width:.1}"/>"#);
    }

    /// Fills a circle.
    pub fn disc(&mut self, [x, y]: [f64; 2], radius: f64, ink: Ink) {
        let _ = writeln!(
            self.elements,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{ink}"/>"#
        );
    }

    /// Writes text around a centre, in a font made smaller than `size` if it would not fit `room`.
    pub fn label(&mut self, [x, y]: [f64; 2], size: f64, room: f64, ink: Ink, text: &str) {
        let size = size.min(room / (CHARACTER_WIDTH * text.chars().count().max(1) as f64));
        // Not every viewer honours `dominant-baseline`.
        let y = y + 0.35 * size;
        let out = &mut self.elements;
        let _ = write!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{ink}">"#);
        for character in text.chars() {
            match character {
                '&' => out.push_str("&amp;"),
                '<' => out.push_str("&lt;"),
                '>' => out.push_str("&gt;"),
                // XML has no way to write these.
                '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => out.push('\u{fffd}'),
                _ => out.push(character),
            }
        }
        out.push_str("</text>\n");
    }

    /// Adds what `draw` draws around `[0, 0]`, moved to `centre` and with its x axis along the
    /// unit vector `direction`.
    pub fn turned(&mut self, centre: [f64; 2], direction: [f64; 2], draw: impl FnOnce(&mut Self)) {
        let ([x, y], [cos, sin]) = (centre, direction);
        let matrix = format!("{cos:.3} {sin:.3} {:.3} {cos:.3} {x:.1} {y:.1}", -sin);
        let _ = writeln!(self.elements, "<g transform=\"matrix({matrix})\">");
        draw(self);
        self.elements.push_str("</g>\n");
    }

    fn trace(&mut self, points: &[[f64; 2]]) {
        for (index, [x, y]) in points.iter().enumerate() {
            let _ = write!(self.elements, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
        }
    }

    fn place(&mut self, picture: &Self, [x, y]: [f64; 2]) {
        let inner = &picture.elements;
        let _ = writeln!(self.elements, "<g transform=\"translate({x:.1} {y:.1})\">\n{inner}</g>");
    }
}

/// An SVG document that shows the pictures in a grid, in reading order.
pub fn contact_sheet(pictures: &[Picture]) -> String {
    let largest = |side: fn(&Picture) -> f64| pictures.iter().map(side).fold(0.0, f64::max);
    let (across, down) = (largest(|p| p.width) + MARGIN, largest(|p| p.height) + MARGIN);
    // About as wide as a screen is, for its height.
    let columns = (1.5 * pictures.len() as f64 * down / across).sqrt().round() as usize;
    let rows = pictures.len().div_ceil(columns.max(1));
    let columns = pictures.len().div_ceil(rows.max(1));
    let (width, height) = (MARGIN + columns as f64 * across, MARGIN + rows as f64 * down);
    let mut sheet = Picture::new(width, height);
    for (index, picture) in pictures.iter().enumerate() {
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
