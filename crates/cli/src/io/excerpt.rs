//! Shows a place in the user's text, without letting that text command the terminal.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use excover_core::{Diagnostic, printable};

/// The bytes shown on either side of a place in a long line.
const REACH: usize = 48;

/// A line of a file, or a piece of a long one, with a place in it.
struct Excerpt {
    line: usize,
    text: String,
    span: Range<usize>,
}

/// The line that a diagnostic is about, with a marker under the place.
pub fn draw_excerpt(diagnostic: &Diagnostic, coloured: bool) -> Option<String> {
    let (fault, text) = diagnostic.place()?;
    Some(draw(&cut(text, fault.line(), fault.span())?, coloured))
}

/// The part of `text` around the bytes `span`, which start on line number `line`.
fn cut(text: &str, line: usize, span: Range<usize>) -> Option<Excerpt> {
    let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
    let before = before.rsplit(['\n', '\r']).next()?;
    let rest = rest[..rest.floor_char_boundary(4 * REACH)].split(['\n', '\r']).next()?;
    if before.is_empty() && rest.is_empty() {
        return None;
    }
    let (marked, after) = rest.split_at(rest.floor_char_boundary(span.len().min(REACH)));
    let kept_before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let kept_after = &after[..after.floor_char_boundary(REACH)];
    let dots = |kept: &str, all: &str| if kept.len() < all.len() { "..." } else { "" };

    let mut text = format!("{}{}", dots(kept_before, before), printable(kept_before));
    let start = text.len();
    text += &printable(marked);
    let span = start..text.len();
    text += &format!("{}{}", printable(kept_after), dots(kept_after, after));
    Some(Excerpt { line, text, span })
}

fn draw(excerpt: &Excerpt, coloured: bool) -> String {
    let snippet = Snippet::source(&excerpt.text)
        .line_start(excerpt.line)
        .annotation(AnnotationKind::Primary.span(excerpt.span.clone()));
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    renderer.term_width(usize::from(u16::MAX)).render(&report) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marker_stays_under_the_place_in_a_long_line() {
        let text = format!("a\r{}\u{1b} here {}\rb", "é".repeat(500), "x".repeat(500));
        let start = text.find("here").unwrap();
        let excerpt = cut(&text, 2, start..start + 4).unwrap();
        assert_eq!(&excerpt.text[excerpt.span.clone()], "here");
        assert!(excerpt.text.starts_with("...é") && excerpt.text.ends_with("x..."));
        assert!(excerpt.text.contains("\\u{1b} here"));
    }

    #[test]
    fn any_span_can_be_drawn() {
        let text = "é\t世 x\r\n\u{9b}y\u{301}\u{202e}";
        for start in 0..text.len() + 2 {
            for end in start..text.len() + 2 {
                if let Some(excerpt) = cut(text, 1, start..end) {
                    assert!(draw(&excerpt, false).contains("1 | "), "{start}..{end}");
                }
            }
        }
    }
}
