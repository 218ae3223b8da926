//! Puzzles that one text states together, and that are built one at a time.

use crate::{ParseError, Puzzle};

/// One puzzle or more, any of which can be had without the others.
///
/// ```
/// use puzzle_model::Batch;
///
/// let text = "board = '1x3'\nlabels = 'a b c'\nleave = ['a c']\n[[piece]]\nshape = '##'";
/// let batch = tiling_model::Tilings::parse(text)?;
/// assert_eq!(batch.puzzle(1)?.metadata().title, Some("c"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Batch: Send + Sync {
    /// How many there are.
    fn puzzles(&self) -> usize;

    /// What the text calls each, if it has names for them. One may be empty.
    fn names(&self) -> Option<Vec<String>> {
        None
    }

    /// The one at this place, from 0 and below [`puzzles`](Self::puzzles).
    ///
    /// # Errors
    ///
    /// That one is unsound, or past a limit.
    fn puzzle(&self, place: usize) -> Result<Box<dyn Puzzle>, ParseError>;

    /// The same as if nothing had a cost, so that pieces which differ only in that are equal.
    ///
    /// # Errors
    ///
    /// As for [`puzzle`](Self::puzzle).
    fn puzzle_without_costs(&self, place: usize) -> Result<Box<dyn Puzzle>, ParseError> {
        self.puzzle(place)
    }

    /// Whether its puzzles can have an [interlock](Puzzle::interlock).
    fn can_interlock(&self) -> bool {
        false
    }

    /// Whether they have one unless they are told not to.
    fn interlocks_by_default(&self) -> bool {
        false
    }

    /// The place of the puzzle with this [title](crate::Metadata::title).
    ///
    /// # Errors
    ///
    /// A message that says why there is none.
    fn find(&self, title: &str) -> Result<usize, String>;
}
