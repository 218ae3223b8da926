//! What ends a search early.

/// The most pieces in one assembly.
pub const MOST_PIECES: usize = 1024;

/// What a search may take.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// In bytes.
    pub memory: usize,
    /// Asked many times a second whether the answer is still wanted.
    pub go_on: &'a dyn Fn() -> bool,
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// It was told to stop.
    #[error("the search was stopped")]
    Stopped,
    /// The states at three distances from the start do not fit in the memory together.
    #[error("the states of its pieces do not fit in the memory")]
    Memory,
    /// There are more than [`MOST_PIECES`].
    #[error("it has more than {MOST_PIECES} pieces")]
    Pieces,
    /// A piece lies or slides too far from the origin.
    #[error("a piece lies or slides more than {} cells away", i16::MAX)]
    Distance,
}
