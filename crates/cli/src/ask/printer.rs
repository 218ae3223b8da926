//! Sends replies on their way, in the order that it gets them.

use puzzle_model::{Picture, contact_sheet};

use super::reply::{Layout, Reply};
use crate::args::{Format, Question, Request};
use crate::failure::{Failure, Result};
use crate::family::Family;
use crate::io::{Output, console};

/// A contact sheet is one document, so its pictures wait in memory until the last is known.
const MOST_PICTURES: usize = 10_000;
/// Bounds that memory on large boards, though one or two pictures may be of any size.
const MOST_PIECES: usize = 250_000;

pub struct Printer {
    output: Output,
    layout: Layout,
    pictures: Vec<Picture>,
    pieces: usize,
}

impl Printer {
    pub fn new(mut output: Output, request: &Request) -> Self {
        // Only boards are coloured. The rest may repeat the input, whose escapes must not pass.
        let shows_boards = request.family != Family::Solve
            && request.format == Format::Text
            && !matches!(request.question, Question::Export | Question::Check { .. });
        let layout = Layout {
            format: request.format,
            is_coloured: shows_boards && output.allow_colours(),
            is_batch: request.family.is_batch(),
        };
        Self { output, layout, pictures: Vec::new(), pieces: 0 }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn print_plain(&mut self, lines: &str) -> Result<()> {
        self.output.write(lines)
    }

    /// Prints what a reply holds so far, and empties it for reuse.
    pub fn print(&mut self, reply: &mut Reply) -> Result<()> {
        if let Some(note) = reply.note.take() {
            console::note(&note);
        }
        for (picture, pieces) in reply.pictures.drain(..) {
            self.pictures.push(picture);
            self.pieces += pieces;
        }
        if is_too_much(self.pictures.len(), self.pieces) {
            return Err(Failure::refused(format!(
                "one SVG file holds at most {MOST_PICTURES} pictures and {MOST_PIECES} pieces; \
                 ask for fewer with --limit or --sample"
            )));
        }
        self.output.write(&reply.text)?;
        reply.text.clear();
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let is_sheet = self.layout.format == Format::Svg;
        self.output.finish_with(&if is_sheet {
            contact_sheet(&self.pictures)
        } else {
            String::new()
        })
    }
}

fn is_too_much(pictures: usize, pieces: usize) -> bool {
    pictures > MOST_PICTURES || pictures > 2 && pieces > MOST_PIECES
}

#[test]
fn only_a_list_of_large_boards_is_too_much() {
    assert!(!is_too_much(2, 1_000_000) && !is_too_much(10_000, 160_000));
    assert!(is_too_much(51, 255_000));
}
