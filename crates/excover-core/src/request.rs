//! All that a front can ask of the core.

use serde::Deserialize;
use sudoku_model::Sheet;
use tiling_model::Stamp;

use crate::edit::{self, Edit};
use crate::error::{Error, Result};
use crate::event::{Answer, Event, File, Outlet, Sink};
use crate::family::{Family, Instance, Reading, Source, picked};
use crate::input::Input;
use crate::questions::{Puzzles, Question};
use crate::session::Session;

/// What a front wants. In JSON it is an object with one key, such as `ask`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request<'a> {
    /// Puts a question to each puzzle, in order.
    Ask {
        /// The puzzle, or puzzles.
        puzzle: Subject<'a>,
        /// What to tell of each.
        question: Question,
    },
    /// Makes a puzzle with exactly one solution, which comes as [`Event::Text`].
    Generate {
        /// One that has a [usual size](Family::usual_size).
        family: Family,
        /// The size, or else that one.
        size: Option<usize>,
        /// Whether both diagonals of a sudoku hold each digit once.
        #[serde(default)]
        diagonal: bool,
        /// The same seed gives the same puzzle.
        seed: u64,
    },
    /// Decodes the bytes of a file, which comes as [`Event::File`].
    Open {
        /// Its name, whose ending may tell the family.
        name: String,
        /// All of it, perhaps packed.
        bytes: Vec<u8>,
    },
    /// Reads a text without a search: [`Event::Puzzles`], any [`Event::Names`], and then [`Answer::Board`].
    Read(Draft),
    /// Edits the TOML of a tiling: [`Event::Text`] if there is an edit, and then [`Event::Tables`].
    Edit {
        /// The whole file.
        text: String,
        /// The change to make, if any.
        edit: Option<Edit>,
    },
    /// Lists the pieces in the TOML of a tiling, as [`Event::Stamps`].
    Stamps(String),
    /// Edits a sudoku: [`Event::Text`] if there are any clues, and then [`Event::Sheet`].
    Fill {
        /// The whole file.
        puzzle: Draft,
        /// Cells in reading order from 0, each with its new clue. A blank is empty.
        clues: Vec<(usize, String)>,
    },
    /// Reads a list of options such as `Ann, 2, 4-6`, which comes as [`Event::Picked`].
    Pick {
        /// The puzzle that has them.
        puzzle: Draft,
        /// As it was typed.
        list: String,
    },
}

/// What a question is about. Its JSON is that of a [`Draft`].
#[derive(Deserialize)]
#[serde(from = "Draft")]
pub enum Subject<'a> {
    /// All the puzzles of an input, which are read as their turn comes.
    Source(&'a Source),
    /// A puzzle that was read or built before, to be asked many times.
    Instance(&'a Instance),
    /// The puzzle in an editor.
    Draft(Draft),
}

/// The text in an editor. It stands for the puzzle that its flags pick, or else for its first.
#[derive(Deserialize)]
pub struct Draft {
    name: String,
    family: Family,
    text: String,
    #[serde(default)]
    flags: Reading,
    /// Whether it stands for all its puzzles instead.
    #[serde(default)]
    all: bool,
}

impl From<Draft> for Subject<'_> {
    fn from(draft: Draft) -> Self {
        Self::Draft(draft)
    }
}

impl Draft {
    fn source(&self) -> Result<Source> {
        let flags = self.flags.clone();
        self.read_as(if self.all { flags } else { flags.or_first(self.family) })
    }

    fn read_as(&self, reading: Reading) -> Result<Source> {
        Source::new(self.family, reading, Input::decode(&self.name, self.text.as_bytes())?)
    }

    fn sheet<'a>(&self, text: &'a str) -> Option<Sheet<'a>> {
        Sheet::read(text, self.flags.rules(), self.flags.only.unwrap_or(1).checked_sub(1)?)
    }

    fn fill(&self, clues: &[(usize, String)], outlet: &mut Outlet<'_, impl Sink>) -> Result<()> {
        let sheet = self.sheet(&self.text);
        if clues.is_empty() {
            return outlet.send(Event::Sheet(sheet.as_ref()));
        }
        let edited = sheet.and_then(|sheet| sheet.with_clues(clues)).ok_or_else(|| {
            Error::refused("the text would then read as another puzzle; edit it as text")
        })?;
        outlet.send(Event::Text(&edited))?;
        outlet.send(Event::Sheet(self.sheet(&edited).as_ref()))
    }
}

impl Subject<'_> {
    pub(crate) fn family(&self) -> Family {
        match self {
            Self::Source(source) => source.family,
            Self::Instance(instance) => instance.family,
            Self::Draft(draft) => draft.family,
        }
    }
}

impl Request<'_> {
    /// Whether it may search, and so take any time.
    pub fn searches(&self) -> bool {
        matches!(self, Self::Ask { .. } | Self::Generate { .. })
    }
}

impl Session {
    /// Pushes the request's events into clones of the `empty` sink. `deliver` gets each of those
    /// in order, on this thread and as soon as it is due, and must leave it empty.
    ///
    /// # Errors
    ///
    /// A bad puzzle, a question with no meaning, a wrong answer, a cancelled session, or the error
    /// of `deliver`. What was delivered before that is right.
    pub fn run<S: Sink>(
        &self,
        request: &Request<'_>,
        empty: S,
        mut deliver: impl FnMut(&mut S) -> Result<()>,
    ) -> Result<()> {
        self.serve(request, &mut Outlet { empty, deliver: &mut deliver })
    }

    pub(crate) fn serve(
        &self,
        request: &Request<'_>,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        match request {
            Request::Ask { puzzle, question } => {
                let puzzles = match puzzle {
                    Subject::Source(source) => Puzzles::Unread(source),
                    Subject::Instance(instance) => Puzzles::Read(instance),
                    Subject::Draft(draft) => Puzzles::Unread(&draft.source()?),
                };
                self.answer(puzzles, question, outlet)
            }
            &Request::Generate { family, size, diagonal, seed } => {
                let reading = Reading::default().diagonal(diagonal);
                outlet.send(Event::Text(&family.generate(size, &reading, seed, self.token())?))
            }
            Request::Open { name, bytes } => outlet.send(Event::File(&File::decode(name, bytes)?)),
            Request::Read(draft) => self.read(draft, outlet),
            Request::Edit { text, edit } => {
                let edited = edit.as_ref().map(|edit| edit.apply(text)).transpose()?;
                edited.iter().try_for_each(|text| outlet.send(Event::Text(text)))?;
                outlet.send(Event::Tables(edit::tables(edited.as_ref().unwrap_or(text)).as_deref()))
            }
            Request::Stamps(text) => {
                outlet.send(Event::Stamps(&Stamp::all(text).map_err(Error::refused)?))
            }
            Request::Fill { puzzle, clues } => puzzle.fill(clues, outlet),
            Request::Pick { puzzle, list } => {
                self.instances(&puzzle.source()?).try_for_each(|instance| {
                    let numbers = picked(instance?.puzzle(), list).map_err(Error::refused)?;
                    outlet.send(Event::Picked(&numbers))
                })
            }
        }
    }

    fn read(&self, draft: &Draft, outlet: &mut Outlet<'_, impl Sink>) -> Result<()> {
        let all = draft.read_as(Reading::default())?;
        outlet.send(Event::Puzzles(all.len_while(|| self.go_on().is_ok())))?;
        all.names().map_or(Ok(()), |names| outlet.send(Event::Names(&names)))?;
        self.priced_instances(&draft.source()?).try_for_each(|puzzle| {
            let puzzle = &puzzle?;
            let has_costs = puzzle.puzzle.problem().has_costs();
            let seeks_greatest = puzzle.puzzle.metadata().seeks_greatest;
            let comes_apart = puzzle.puzzle.interlock().is_some();
            outlet.send(Event::Answer {
                puzzle,
                answer: Answer::Board {
                    title: puzzle.title(),
                    has_costs,
                    seeks_greatest,
                    comes_apart,
                },
            })
        })
    }
}
