//! The puzzles that a question is put to.

use std::iter;
use std::ops::Deref;

use crate::error::Result;
use crate::family::{Costs, Instance, Source};
use crate::session::Session;

/// Those of a source, read as their turn comes, or one that the caller has read before.
#[derive(Clone, Copy)]
pub enum Puzzles<'a> {
    Unread(&'a Source),
    Read(&'a Instance),
}

pub enum Held<'a> {
    Owned(Instance),
    Borrowed(&'a Instance),
}

impl Deref for Held<'_> {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        match self {
            Self::Owned(instance) => instance,
            Self::Borrowed(instance) => instance,
        }
    }
}

pub type Instances<'a> = Box<dyn Iterator<Item = Result<Held<'a>>> + Send + 'a>;

impl<'a> Puzzles<'a> {
    /// What messages call them.
    pub fn name(self) -> &'a str {
        match self {
            Self::Unread(source) => &source.input.name,
            Self::Read(_) => "the puzzle",
        }
    }

    /// Up to and including the first that is bad, or too large to search.
    pub fn searchable(self, session: &'a Session, costs: Costs) -> Instances<'a> {
        self.read(|source| session.searchable(source, costs))
    }

    /// The same for a question that may need no search.
    pub fn of_any_size(self, session: &'a Session, costs: Costs) -> Instances<'a> {
        self.read(|source| session.of_any_size(source, costs))
    }

    fn read<I>(self, read: impl FnOnce(&'a Source) -> I) -> Instances<'a>
    where
        I: Iterator<Item = Result<Instance>> + Send + 'a,
    {
        match self {
            Self::Unread(source) => Box::new(read(source).map(|read| read.map(Held::Owned))),
            Self::Read(instance) => Box::new(iter::once(Ok(Held::Borrowed(instance)))),
        }
    }
}
