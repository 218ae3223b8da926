//! The answer to one puzzle, laid out as text, JSON or pictures.

use std::fmt::Write;

use exact_cover::{Count, OptionId, Solution};
use puzzle_model::{Picture, Style};

use crate::args::Format;
use crate::family::Entry;

#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    pub is_coloured: bool,
    /// Whether an empty line must part each answer from a next one.
    pub is_batch: bool,
}

pub struct Reply {
    layout: Layout,
    /// For standard error.
    pub note: Option<String>,
    pub text: String,
    /// Each with its number of pieces.
    pub pictures: Vec<(Picture, usize)>,
}

/// A line of `--count`.
pub fn total(format: Format, number: usize, total: &Count) -> String {
    match format {
        Format::Json => format!("{{\"puzzle\":{number},\"count\":\"{total}\"}}\n"),
        Format::Text | Format::Svg => format!("{total}\n"),
    }
}

pub fn obstacle_note(entry: &Entry) -> Option<String> {
    entry.obstacle.as_ref().map(|reason| entry.remark(&format!("no solution: {reason}")))
}

impl Reply {
    pub fn about(entry: &Entry, layout: Layout) -> Self {
        Self { layout, note: obstacle_note(entry), text: String::new(), pictures: Vec::new() }
    }

    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// A solution, or that there is none. With a `total`, how many others there are.
    pub fn solution(
        &mut self,
        entry: &Entry,
        solution: Option<&[OptionId]>,
        total: Option<&Count>,
    ) {
        let others = || total?.checked_sub(&Count::ONE);
        match (self.layout.format, solution) {
            (Format::Text, Some(solution)) => {
                entry.puzzle.write_text(solution, self.style(), &mut self.text);
                self.text.extend(others().map(|others| format!("{others}\n")));
                self.text.push('\n');
            }
            (Format::Text, None) => self.last_word(entry.puzzle.convention().no_solution()),
            (Format::Json, _) => {
                self.open_object(entry);
                self.text.extend(total.map(|total| format!("\"count\":\"{total}\",")));
                self.text += "\"solution\":";
                match solution {
                    Some(solution) => entry.puzzle.write_json(solution, &mut self.text),
                    None => self.text += "null",
                }
                self.text += "}\n";
            }
            (Format::Svg, Some(solution)) => {
                let caption = total.map(|total| match others() {
                    Some(others) if others.is_zero() => "the only solution".to_owned(),
                    _ => format!("one of {total} solutions"),
                });
                self.draw(entry, solution, None, caption.as_deref());
            }
            (Format::Svg, None) => self.draw(entry, &[], None, Some("no solution")),
        }
    }

    /// The answer to `--unique`, from the first two solutions at most.
    pub fn verdict(&mut self, entry: &Entry, solutions: &[Solution]) {
        let verdict = ["none", "unique", "ambiguous"][solutions.len()];
        let other = |place: usize| solutions.get(1 - place).map(|other| &other[..]);
        match self.layout.format {
            Format::Text if solutions.is_empty() => self.last_word(verdict),
            Format::Text => {
                self.text += &format!("{verdict}\n");
                for (place, solution) in solutions.iter().enumerate() {
                    let style =
                        other(place).map_or(self.style(), |other| self.style().against(other));
                    entry.puzzle.write_text(solution, style, &mut self.text);
                    self.text.push('\n');
                }
            }
            Format::Json => {
                self.open_object(entry);
                self.text += &format!("\"verdict\":\"{verdict}\",\"solutions\":[");
                for (place, solution) in solutions.iter().enumerate() {
                    self.text += if place == 0 { "" } else { "," };
                    entry.puzzle.write_json(solution, &mut self.text);
                }
                self.text += "]}\n";
            }
            Format::Svg if solutions.is_empty() => self.solution(entry, None, None),
            Format::Svg => {
                for (place, solution) in solutions.iter().enumerate() {
                    self.draw(entry, solution, other(place), Some(verdict));
                }
            }
        }
    }

    /// Starts a line of JSON, up to the first of its own keys.
    pub fn open_object(&mut self, entry: &Entry) {
        let _ = write!(self.text, "{{\"puzzle\":{},", entry.place);
    }

    /// Starts a list of lines that is not the first in the output.
    pub fn part_from_last(&mut self, entry: &Entry) {
        if entry.number > 1 && self.layout.format == Format::Text {
            self.text.push('\n');
        }
    }

    fn style<'a>(&self) -> Style<'a> {
        Style::default().coloured(self.layout.is_coloured)
    }

    fn last_word(&mut self, word: &str) {
        self.text += word;
        self.text += if self.layout.is_batch { "\n\n" } else { "\n" };
    }

    fn draw(
        &mut self,
        entry: &Entry,
        solution: &[OptionId],
        other: Option<&[OptionId]>,
        caption: Option<&str>,
    ) {
        let Some(picture) = entry.puzzle.picture(solution, other) else { return };
        let picture = match caption {
            Some(caption) => picture.captioned(&entry.remark(caption)),
            None => picture,
        };
        self.pictures.push((picture, solution.len()));
    }
}
