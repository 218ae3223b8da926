//! What the core tells a front. The serde form of each event is plain data: options and items go
//! by their indices from 0, and counts and costs are strings, since JSON readers round numbers.

mod answer;
mod estimate;
mod file;
mod frequencies;
mod plain;
mod progress;
mod reason;
mod verdict;

use std::collections::BTreeSet;

use serde::Serialize;
use sudoku_model::Sheet;
use tiling_model::Stamp;

pub use answer::{Answer, Choice, Found, Shortfall};
pub use estimate::Estimate;
pub(crate) use estimate::Figure;
pub use file::File;
pub use frequencies::Frequencies;
pub(crate) use plain::Decimal;
pub use progress::Progress;
pub use reason::Reason;
pub(crate) use verdict::Checked;
pub use verdict::Verdict;

use crate::edit::Table;
use crate::error::{Diagnostic, Result};
use crate::family::Instance;

/// One thing that comes of a [`Request`](crate::Request).
///
/// The parts of an answer reach a [`Sink`] in their order. What cannot wait for its turn, such as a
/// warning before a long search, goes at once to the [listener](crate::Settings::on_event).
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event<'a> {
    /// Whether an answer that was checked is right.
    Verdict(&'a Verdict),
    /// The next piece of a text: an export, a new puzzle, or one that was edited.
    Text(&'a str),
    /// A file of binary STL. Its serde form is Base64.
    Stl(#[serde(serialize_with = "plain::base64")] &'a [u8]),
    /// A file that was opened.
    File(&'a File),
    /// How many puzzles a text holds.
    Puzzles(usize),
    /// Their names, where the file gives them any.
    Names(&'a [String]),
    /// The top table of a tiling and then its pieces, or `None` if its text has more than those.
    Tables(Option<&'a [Table]>),
    /// The pieces of a tiling.
    Stamps(&'a [Stamp]),
    /// The clues of a sudoku, or `None` if it has no grid that can be typed in.
    Sheet(Option<&'a Sheet<'a>>),
    /// The numbers, from 1, of the options that a list names.
    Picked(&'a BTreeSet<usize>),
    /// Something that helps to read the answer, such as why there is no solution.
    Note(&'a str),
    /// Something is odd, but the work goes on.
    Warning(&'a Diagnostic),
    /// What the planner tries or chooses, if it is [traced](crate::Settings::trace).
    Trace(&'a str),
    /// A search begins. It heeds the cancel token, as the reading of a puzzle does not.
    Searching,
    /// How far the work has come, for a front that [asks](crate::Session::progress).
    Progress(&'a Progress),
    /// Why a [response](crate::Session::respond) has no full answer.
    Fault(&'a Diagnostic),
    /// The end of a [response](crate::Session::respond).
    Done,
    /// The answer about one puzzle, or the next part of it.
    #[serde(untagged)]
    Answer {
        /// Its serde form is its place in the input, from 1.
        #[serde(serialize_with = "plain::place")]
        puzzle: &'a Instance,
        /// What is said of it.
        #[serde(flatten)]
        answer: Answer<'a>,
    },
}

/// A buffer that translates events into a front's own terms.
///
/// The puzzles of a batch are answered on several threads, each into a clone of the empty sink. So
/// an event can borrow from the search, and the translation is shared out too.
pub trait Sink: Clone + Send + Sync {
    /// Appends an event.
    fn push(&mut self, event: Event<'_>);

    /// The bytes of text that it holds for printing, of which a stopped ranking may add few.
    fn printed_bytes(&self) -> usize {
        0
    }
}

/// Where a request's events go.
pub(crate) struct Outlet<'a, S> {
    pub empty: S,
    /// Takes what a sink holds, on the caller's thread and in order, and leaves it empty.
    pub deliver: &'a mut dyn FnMut(&mut S) -> Result<()>,
}

impl<S: Sink> Outlet<'_, S> {
    /// Delivers one event by itself.
    pub fn send(&mut self, event: Event<'_>) -> Result<()> {
        let mut sink = self.empty.clone();
        sink.push(event);
        (self.deliver)(&mut sink)
    }
}

impl Instance {
    pub(crate) fn say(&self, answer: Answer<'_>, sink: &mut impl Sink) {
        sink.push(Event::Answer { puzzle: self, answer });
    }

    /// Notes why it has no solution, where that is plain without a search.
    pub(crate) fn note_obstacle(&self, sink: &mut impl Sink) {
        if let Some(note) = self.obstacle_note() {
            sink.push(Event::Note(&note));
        }
    }
}
