//! Sends replies on their way, in the order that it gets them.

use puzzle_model::{Picture, contact_sheet};

use super::Question;
use super::reply::{Format, Layout, Reply, printable_json};
use crate::error::{Error, Result};
use crate::family::Family;
use crate::session::{Event, Session};

/// A contact sheet is one document, so its pictures wait in memory until the last is known.
const MOST_PICTURES: usize = 10_000;
/// Bounds that memory on large boards, though one or two pictures may be of any size.
const MOST_PIECES: usize = 250_000;

pub(crate) struct Writer<'a, E> {
    session: &'a Session,
    output: &'a mut dyn FnMut(&str) -> Result<(), E>,
    pub layout: Layout,
    pictures: Vec<Picture>,
    pieces: usize,
}

impl<'a, E: From<Error>> Writer<'a, E> {
    pub fn new(
        session: &'a Session,
        family: Family,
        question: Question,
        format: Format,
        output: &'a mut dyn FnMut(&str) -> Result<(), E>,
    ) -> Result<Self> {
        if format == Format::Svg && (family.is_matrix() || !question.can_be_drawn()) {
            return Err(Error::refused("only the solutions of a puzzle with a board can be drawn"));
        }
        let layout = Layout { format, is_batch: family.is_batch() };
        Ok(Self { session, output, layout, pictures: Vec::new(), pieces: 0 })
    }

    /// Writes what a reply holds so far, and empties it for reuse.
    pub fn write(&mut self, reply: &mut Reply) -> Result<(), E> {
        if let Some(note) = reply.note.take() {
            self.session.tell(Event::Note(&note));
        }
        for (picture, pieces) in reply.pictures.drain(..) {
            self.pictures.push(picture);
            self.pieces += pieces;
        }
        if is_too_much(self.pictures.len(), self.pieces) {
            return Err(E::from(Error::refused(format!(
                "one SVG file holds at most {MOST_PICTURES} pictures and {MOST_PIECES} pieces; \
                 ask for fewer with --limit or --sample"
            ))));
        }
        if self.layout.format == Format::Json {
            reply.text = printable_json(std::mem::take(&mut reply.text));
        }
        (self.output)(&reply.text)?;
        reply.text.clear();
        match reply.stop.take() {
            Some(stop) => self.finish().and(Err(stop.into())),
            None => Ok(()),
        }
    }

    pub fn finish(&mut self) -> Result<(), E> {
        match self.layout.format {
            Format::Svg => (self.output)(&contact_sheet(&self.pictures)),
            _ => Ok(()),
        }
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
