//! The answer to one puzzle, laid out as text, JSON or pictures.

use std::fmt::Write;

use exact_cover::{Cost, Count, OptionId, Solution};
use puzzle_model::{Picture, Style, printable};

use super::Reason;
use crate::error::Error;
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

#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    /// Whether an empty line must part each answer from a next one.
    pub is_batch: bool,
}

pub struct Reply {
    layout: Layout,
    /// Told beside the answer, and no part of it.
    pub note: Option<String>,
    pub text: String,
    /// Each with its number of pieces.
    pub pictures: Vec<(Picture, usize)>,
    /// Ends the run once this reply is written: it is true, but was cut short.
    pub stop: Option<Error>,
}

/// The answer to a count.
pub fn total_line(format: Format, place: usize, title: Option<&str>, total: &Count) -> String {
    match (format, title) {
        (Format::Json, _) => {
            printable_json(format!("{}\"count\":\"{total}\"}}\n", opening(place, title)))
        }
        (_, Some(title)) => format!("{total}\t{}\n", printable(title)),
        (_, None) => format!("{total}\n"),
    }
}

/// The same JSON with the control characters escaped that JSON itself allows in a string.
pub fn printable_json(json: String) -> String {
    let is_unsafe = |letter: char| ('\x7f'..='\u{9f}').contains(&letter);
    if json.bytes().fold(true, |all, byte| all & (byte < 0x7f)) || !json.contains(is_unsafe) {
        return json;
    }
    let spell = |letter: char| match is_unsafe(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    json.chars().map(spell).collect()
}

/// A line of JSON, up to the first of its own keys.
fn opening(place: usize, title: Option<&str>) -> String {
    let title = title.map(|title| format!("\"leave\":{},", serde_json::Value::from(title)));
    format!("{{\"puzzle\":{place},{}", title.unwrap_or_default())
}

impl Reply {
    pub fn about(instance: &Instance, layout: Layout) -> Self {
        let layout = Layout { is_batch: layout.is_batch || instance.is_in_batch, ..layout };
        let (text, pictures, stop) = Default::default();
        Self { layout, note: instance.obstacle_note(), text, pictures, stop }
    }

    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// A solution, or that there is none. With a `total`, how many others there are.
    pub fn solution(
        &mut self,
        instance: &Instance,
        solution: Option<&[OptionId]>,
        total: Option<&Count>,
    ) {
        let others = || total?.checked_sub(&Count::ONE);
        match (self.layout.format, solution) {
            (Format::Text | Format::Coloured, Some(solution)) => {
                instance.puzzle.write_text(solution, self.style(), &mut self.text);
                self.text.extend(others().map(|others| format!("{others}\n")));
                self.text.push('\n');
            }
            (Format::Text | Format::Coloured, None) => {
                self.last_word(instance.puzzle.convention().no_solution())
            }
            (Format::Json, _) => {
                self.open_object(instance);
                self.text.extend(total.map(|total| format!("\"count\":\"{total}\",")));
                self.text += "\"solution\":";
                match solution {
                    Some(solution) => instance.puzzle.write_json(solution, &mut self.text),
                    None => self.text += "null",
                }
                self.text += "}\n";
            }
            (Format::Svg, Some(solution)) => {
                let caption = total.map(|total| match others() {
                    Some(others) if others.is_zero() => "the only solution".to_owned(),
                    _ => format!("one of {total} solutions"),
                });
                self.draw(instance, solution, None, caption.as_deref());
            }
            (Format::Svg, None) => self.draw(instance, &[], None, Some("no solution")),
        }
    }

    /// The same where nothing else is said of the puzzle, so that one line needs no empty one.
    pub fn only_solution(&mut self, instance: &Instance, solution: Option<&[OptionId]>) {
        self.solution(instance, solution, None);
        if instance.puzzle.is_one_line() && self.text.ends_with("\n\n") {
            self.text.pop();
        }
    }

    /// A solution after its cost. With a `bound`, it is not proved to be the cheapest.
    pub fn priced(
        &mut self,
        instance: &Instance,
        solution: &[OptionId],
        cost: Cost,
        bound: Option<Cost>,
    ) {
        let doubt = bound.map(|bound| format!(", not proved; none costs less than {bound}"));
        let caption = format!("cost {cost}{}", doubt.unwrap_or_default());
        match self.layout.format {
            Format::Text | Format::Coloured => {
                let _ = writeln!(self.text, "{caption}");
                self.solution(instance, Some(solution), None);
            }
            Format::Json => {
                self.open_object(instance);
                let _ = write!(self.text, "\"cost\":\"{cost}\",");
                self.text.extend(bound.map(|bound| format!("\"bound\":\"{bound}\",")));
                self.text += "\"solution\":";
                instance.puzzle.write_json(solution, &mut self.text);
                self.text += "}\n";
            }
            Format::Svg => self.draw(instance, solution, None, Some(&caption)),
        }
    }

    /// That there is no solution, and why.
    pub fn reason(&mut self, instance: &Instance, reason: &Reason) {
        self.note = None;
        match self.layout.format {
            Format::Text | Format::Coloured => {
                self.last_word(&format!("no solution\n{}", printable(reason.text())));
            }
            Format::Json => {
                self.open_object(instance);
                let why = serde_json::to_string(reason).expect("all keys are text");
                let _ = writeln!(self.text, "\"solution\":null,\"why\":{why}}}");
            }
            Format::Svg => {
                self.note = Some(instance.remark(&format!("no solution: {}", reason.text())));
                let picture = reason.picture(instance);
                self.pictures.extend(
                    picture.map(|marked| (marked.captioned(&instance.remark("no solution")), 0)),
                );
            }
        }
    }

    /// Whether the solution is unique, from the first two solutions at most.
    pub fn verdict(&mut self, instance: &Instance, solutions: &[Solution]) {
        let verdict = ["none", "unique", "ambiguous"][solutions.len()];
        let other = |place: usize| solutions.get(1 - place).map(|other| &other[..]);
        match self.layout.format {
            Format::Text | Format::Coloured if solutions.is_empty() => self.last_word(verdict),
            Format::Text | Format::Coloured => {
                self.text += verdict;
                self.text.push('\n');
                for (place, solution) in solutions.iter().enumerate() {
                    let style =
                        other(place).map_or(self.style(), |other| self.style().against(other));
                    instance.puzzle.write_text(solution, style, &mut self.text);
                    self.text.push('\n');
                }
            }
            Format::Json => {
                self.open_object(instance);
                self.text += &format!("\"verdict\":\"{verdict}\",\"solutions\":[");
                for (place, solution) in solutions.iter().enumerate() {
                    self.text += if place == 0 { "" } else { "," };
                    instance.puzzle.write_json(solution, &mut self.text);
                }
                self.text += "]}\n";
            }
            Format::Svg if solutions.is_empty() => self.solution(instance, None, None),
            Format::Svg => {
                for (place, solution) in solutions.iter().enumerate() {
                    self.draw(instance, solution, other(place), Some(verdict));
                }
            }
        }
    }

    pub fn open_object(&mut self, instance: &Instance) {
        self.text += &opening(instance.place, instance.puzzle.title());
    }

    /// Starts a list of lines that is not the first in the output.
    pub fn part_from_last(&mut self, instance: &Instance) {
        if instance.number > 1 && matches!(self.layout.format, Format::Text | Format::Coloured) {
            self.text.push('\n');
        }
    }

    fn style<'a>(&self) -> Style<'a> {
        Style::default().coloured(self.layout.format == Format::Coloured)
    }

    fn last_word(&mut self, word: &str) {
        self.text += word;
        self.text += if self.layout.is_batch { "\n\n" } else { "\n" };
    }

    fn draw(
        &mut self,
        instance: &Instance,
        solution: &[OptionId],
        other: Option<&[OptionId]>,
        caption: Option<&str>,
    ) {
        let Some(picture) = instance.puzzle.picture(solution, other) else { return };
        let picture = match caption {
            Some(caption) => picture.captioned(&instance.remark(caption)),
            None => picture,
        };
        self.pictures.push((picture, solution.len()));
    }
}
