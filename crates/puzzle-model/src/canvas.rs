//! Draws in SVG. Users' text enters only through `label`, which escapes it.

use std::fmt::Write;

use crate::Rgb;

/// The width of an average character, as a share of the font size.
pub(crate) const CHARACTER_WIDTH: f64 = 0.62;

/// A drawing. Points are `[x, y]` in pixels from the top left corner.
///
/// ```
/// use puzzle_model::{Canvas, Picture, Rgb, contact_sheet};
///
/// let mut canvas = Canvas::new(40.0, 40.0);
/// canvas.disc([20.0, 20.0], 18.0, Rgb::nth(0));
/// canvas.label([20.0, 20.0], 12.0, 30.0, Rgb::DARK, "<b>");
/// assert!(contact_sheet(&[Picture::from(canvas)]).contains("&lt;b&gt;"));
/// ```
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) elements: String,
}

impl Canvas {
    /// An empty one.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, elements: String::new() }
    }

    /// Fills the union of clockwise polygons, grown by `rounding` so that its corners are round.
    pub fn shape(&mut self, polygons: &[impl AsRef<[[f64; 2]]>], rounding: f64, colour: Rgb) {
        self.elements.push_str("<path d=\"");
        for polygon in polygons {
            self.trace(polygon.as_ref());
            self.elements.push('Z');
        }
        let width = 2.0 * rounding;
        let _ = writeln!(
            self.elements,
            r#"" fill="{colour}" stroke="{colour}" stroke-width="{width:.1}"/>"#
        );
    }

    /// Draws a line through the points.
    pub fn line(&mut self, points: &[[f64; 2]], width: f64, colour: Rgb) {
        self.lines(&[points], width, colour);
    }

    /// Draws a line through each list of points.
    pub fn lines(&mut self, lines: &[impl AsRef<[[f64; 2]]>], width: f64, colour: Rgb) {
        if lines.is_empty() {
            return;
        }
        self.elements.push_str("<path d=\"");
        lines.iter().for_each(|points| self.trace(points.as_ref()));
        let _ = writeln!(
            self.elements,
            r#"" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
        );
    }

    /// Fills a circle.
    pub fn disc(&mut self, [x, y]: [f64; 2], radius: f64, colour: Rgb) {
        let _ = writeln!(
            self.elements,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#
        );
    }

    /// Outlines a circle, and fills it so thinly that what lies below still shows.
    pub fn wash(&mut self, [x, y]: [f64; 2], radius: f64, colour: Rgb, opacity: f64) {
        let paint = format!(r#"fill="{colour}" fill-opacity="{opacity:.2}" stroke="{colour}""#);
        let _ = writeln!(
            self.elements,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {paint} stroke-width="2"/>"#
        );
    }

    /// Writes text around a centre, in a font made smaller than `size` if it would not fit `room`.
    pub fn label(&mut self, [x, y]: [f64; 2], size: f64, room: f64, colour: Rgb, text: &str) {
        let size = size.min(room / (CHARACTER_WIDTH * text.chars().count().max(1) as f64));
        // Not every viewer honours `dominant-baseline`.
        let y = y + 0.35 * size;
        let out = &mut self.elements;
        let _ =
            write!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}">"#);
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

    /// The drawings from left to right, with their middles level.
    pub fn side_by_side(parts: &[Self]) -> Self {
        Self::in_line(parts, 0)
    }

    /// The drawings from top to bottom, with their middles in line.
    pub fn stacked(parts: &[Self]) -> Self {
        Self::in_line(parts, 1)
    }

    fn in_line(parts: &[Self], along: usize) -> Self {
        const GAP: f64 = 24.0;
        let size = |part: &Self| [part.width, part.height];
        let breadth = parts.iter().map(|part| size(part)[1 - along]).fold(0.0, f64::max);
        let (mut whole, mut at) = (Self::new(0.0, 0.0), [0.0; 2]);
        for part in parts {
            at[1 - along] = (breadth - size(part)[1 - along]) / 2.0;
            whole.place(part, at);
            at[along] += size(part)[along] + GAP;
        }
        (at[along], at[1 - along]) = (at[along] - GAP, breadth);
        Self { width: at[0], height: at[1], ..whole }
    }

    fn trace(&mut self, points: &[[f64; 2]]) {
        for (index, [x, y]) in points.iter().enumerate() {
            let _ = write!(self.elements, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
        }
    }

    pub(crate) fn place(&mut self, other: &Self, [x, y]: [f64; 2]) {
        let inner = &other.elements;
        let _ = writeln!(self.elements, "<g transform=\"translate({x:.1} {y:.1})\">\n{inner}</g>");
    }
}
