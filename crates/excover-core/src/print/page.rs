//! Events as lines of JSON for a page: the plain data of each, with views that are ready to show.

use exact_cover::OptionId;
use puzzle_model::{Json, Picture, Style, contact_sheet, to_json};
use serde::Serialize;

use super::{compared, svg, text};
use crate::error::{Diagnostic, Error};
use crate::event::{Answer, Event, Sink};
use crate::family::Instance;
use crate::request::Request;
use crate::session::Session;

/// A browser is slow long before this.
const MOST_PICTURE_BYTES: usize = 2 << 20;
const MOST_LINES: usize = 5000;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    event: Event<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    views: Vec<View>,
}

/// A solution, the bare board, or any other answer as the command shows it.
#[derive(Default, Serialize)]
struct View {
    text: String,
    svg: Option<String>,
    /// Of a solution or a board: as the command's JSON has it.
    data: Option<Json>,
    /// Of a solid: the colour of each piece in the data.
    colours: Vec<String>,
    /// Of a solid: the faces of those pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    solid: Option<Json>,
}

impl View {
    fn of_solution(instance: &Instance, options: &[OptionId], other: Option<&[OptionId]>) -> Self {
        let (assembly, mut text) = (instance.puzzle.assembly(options, other), String::new());
        if !options.is_empty() {
            assembly.write_text(Style::Plain, &mut text);
        }
        let picture = assembly.picture();
        let colours = picture.iter().flat_map(Picture::piece_colours).map(ToString::to_string);
        Self {
            text,
            data: Some(assembly.to_json()),
            colours: colours.collect(),
            solid: assembly.surfaces(),
            svg: document(picture),
        }
    }

    fn of_answer(instance: &Instance, answer: Answer<'_>) -> Self {
        let mut text = String::new();
        text::answer(instance, answer, Style::Plain, &mut text);
        if let Some((end, _)) = text.match_indices('\n').nth(MOST_LINES) {
            text.replace_range(end + 1.., "The command lists the rest.\n");
        }
        let picture = svg::pictures(instance, answer).pop().map(|(picture, _)| picture);
        Self { text, svg: document(picture), ..Self::default() }
    }
}

fn document(picture: Option<Picture>) -> Option<String> {
    picture.map(|picture| contact_sheet(&[picture])).filter(|svg| svg.len() <= MOST_PICTURE_BYTES)
}

fn views(instance: &Instance, answer: Answer<'_>) -> Vec<View> {
    let view = |(options, other)| View::of_solution(instance, options, other);
    match answer {
        Answer::Solution(found) => {
            Vec::from_iter(found.options.map(|options| view((options, None))))
        }
        Answer::Uniqueness(solutions) => compared(solutions).map(view).collect(),
        Answer::Board { .. } => vec![view((&[], None))],
        Answer::Count(_) | Answer::List | Answer::Bound(_) => Vec::new(),
        _ => vec![View::of_answer(instance, answer)],
    }
}

impl Event<'_> {
    /// One line of a [response](Session::respond), with its end.
    pub fn to_line(self) -> String {
        let views = match self {
            Self::Answer { puzzle, answer } => views(puzzle, answer),
            Self::Verdict(verdict) => vec![View { text: verdict.to_string(), ..View::default() }],
            _ => Vec::new(),
        };
        [to_json(&Line { event: self, views }).get(), "\n"].concat()
    }
}

#[derive(Clone)]
struct Lines(Vec<String>);

impl Sink for Lines {
    fn push(&mut self, event: Event<'_>) {
        self.0.push(event.to_line());
    }
}

impl Session {
    /// Hands each of the request's events to `send` as a line of JSON. The last is [`Event::Done`],
    /// after an [`Event::Fault`] if there is no full answer.
    ///
    /// An answer has the key `views` beside its data: for each solution, or else for the whole, its
    /// `text` and `svg`.
    pub fn respond(&self, request: &Request<'_>, mut send: impl FnMut(String)) {
        let answered = self.run(request, Lines(Vec::new()), |lines| {
            lines.0.drain(..).for_each(&mut send);
            Ok(())
        });
        match answered {
            Ok(()) | Err(Error::Wrong(_)) => {}
            Err(Error::Refused(fault)) => send(Event::Fault(&fault).to_line()),
            Err(other) => send(Event::Fault(&Diagnostic::new(other)).to_line()),
        }
        send(Event::Done.to_line());
    }
}
