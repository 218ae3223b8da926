//! The sink for what the command prints.

use std::fmt::Write;
use std::mem;

use exact_cover::Count;
use puzzle_model::{Picture, Style, printable};

use super::{json, svg, text};
use crate::error::Result;
use crate::event::{Answer, Event, Sink};
use crate::family::Instance;

/// How an answer is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Lines of text.
    #[default]
    Text,
    /// The same, with a terminal's colour codes in the boards.
    Coloured,
    /// One JSON object a line, with counts as strings.
    Json,
    /// One SVG document, which comes last and in one piece.
    Svg,
}

#[derive(Clone, Default)]
pub struct Printout {
    format: Format,
    text: String,
    /// Told beside the answer, each after so many bytes of the text.
    notes: Vec<(usize, String)>,
    /// Each with its number of pieces.
    pictures: Vec<(Picture, usize)>,
    json: json::Lines,
}

impl Sink for Printout {
    fn push(&mut self, event: Event<'_>) {
        match event {
            Event::Answer { puzzle, answer } => self.answer(puzzle, answer),
            Event::Verdict(verdict) if self.format == Format::Json => {
                self.json.write(verdict, &mut self.text)
            }
            Event::Verdict(verdict) => {
                _ = writeln!(self.text, "{}", printable(&verdict.to_string()))
            }
            Event::Text(text) => self.text += text,
            Event::Note(note) => self.notes.push((self.text.len(), note.to_owned())),
            _ => {}
        }
    }

    fn printed_bytes(&self) -> usize {
        self.text.len()
    }
}

impl Printout {
    pub(super) fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// The answer to a count, for a puzzle that is known only by its place and title.
    pub fn of_total(format: Format, place: usize, title: Option<&str>, total: &Count) -> String {
        let mut line = String::new();
        match format {
            Format::Json => json::Lines::default().total(place, title, total, &mut line),
            _ => text::total(title, total, &mut line),
        }
        line
    }

    fn answer(&mut self, instance: &Instance, answer: Answer<'_>) {
        match self.format {
            Format::Text => text::answer(instance, answer, Style::Plain, &mut self.text),
            Format::Coloured => text::answer(instance, answer, Style::Coloured, &mut self.text),
            Format::Json => self.json.answer(instance, answer, &mut self.text),
            Format::Svg => {
                if let Answer::Reason(reason) = answer {
                    self.push(Event::Note(
                        &instance.remark(&format!("no solution: {}", reason.text)),
                    ));
                }
                self.pictures.extend(svg::pictures(instance, answer));
            }
        }
    }

    pub(super) fn move_pictures_to(&mut self, sheet: &mut svg::Sheet) -> Result<()> {
        self.pictures.drain(..).try_for_each(|(picture, pieces)| sheet.add(picture, pieces))
    }

    /// Hands over the text, with the notes in their places, and keeps its buffer for reuse.
    pub(super) fn drain<E>(
        &mut self,
        tell: impl Fn(&str),
        mut output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut output = |text: &str| if text.is_empty() { Ok(()) } else { output(text) };
        let mut start = 0;
        for (end, note) in self.notes.drain(..) {
            output(&self.text[mem::replace(&mut start, end)..end])?;
            tell(&note);
        }
        output(&self.text[start..])?;
        self.text.clear();
        Ok(())
    }
}
