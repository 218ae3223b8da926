//! All the tilings of one file.

use std::sync::Arc;

use puzzle_model::{Batch, ParseError, Puzzle};

use super::design::Design;
use super::leave::{self, Group};
use super::{Tiling, burrtools, input};

/// The puzzles of a file: one, or each combination of its `leave`, or each problem of BurrTools.
///
/// ```
/// use puzzle_model::Batch;
///
/// let text = "board = '1x3'\nlabels = 'a b c'\nleave = ['a b c']\n[[piece]]\nshape = '##'";
/// let tilings = tiling_model::Tilings::parse(text)?;
/// assert_eq!((tilings.puzzles(), tilings.find("c")), (3, Ok(2)));
/// assert_eq!(exact_cover::Solver::new(tilings.puzzle(2)?.problem()).count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tilings(Format);

#[derive(Debug)]
enum Format {
    Toml { design: Arc<Design>, without_costs: Arc<Design>, groups: Vec<Group> },
    BurrTools(burrtools::File),
}

impl Tilings {
    /// Reads TOML, or the XML of BurrTools. Each puzzle's matrix is built only when it is asked for.
    ///
    /// # Errors
    ///
    /// The text is neither, or is past a limit.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if burrtools::is_xml(text) {
            return Ok(Self(Format::BurrTools(burrtools::File::parse(text)?)));
        }
        let (design, groups) = input::design(text, true)?;
        let design = Arc::new(design);
        let without_costs = match design.kinds.iter().any(|kind| kind.cost.is_some()) {
            true => Arc::new(input::design(text, false)?.0),
            false => Arc::clone(&design),
        };
        Ok(Self(Format::Toml { design, without_costs, groups }))
    }

    /// The puzzle at this place, from 0. The places go round, so there is one for every number.
    ///
    /// # Errors
    ///
    /// That puzzle is unsound, or past a limit.
    pub fn tiling(&self, place: usize) -> Result<Tiling, ParseError> {
        match &self.0 {
            Format::Toml { design, groups, .. } => leaving(design, groups, place),
            Format::BurrTools(file) => {
                Tiling::new(&Arc::new(file.design(place % file.problems())?), &[], None)
            }
        }
    }
}

fn leaving(design: &Arc<Design>, groups: &[Group], place: usize) -> Result<Tiling, ParseError> {
    let (title, left) = leave::combination(groups, place);
    Tiling::new(design, &left, title)
}

impl Batch for Tilings {
    fn puzzles(&self) -> usize {
        match &self.0 {
            Format::Toml { groups, .. } => leave::combinations(groups),
            Format::BurrTools(file) => file.problems(),
        }
    }

    fn puzzle(&self, place: usize) -> Result<Box<dyn Puzzle>, ParseError> {
        Ok(Box::new(self.tiling(place)?))
    }

    fn puzzle_without_costs(&self, place: usize) -> Result<Box<dyn Puzzle>, ParseError> {
        match &self.0 {
            Format::Toml { without_costs, groups, .. } => {
                Ok(Box::new(leaving(without_costs, groups, place)?))
            }
            Format::BurrTools(_) => self.puzzle(place),
        }
    }

    fn names(&self) -> Option<Vec<String>> {
        if let Format::BurrTools(file) = &self.0 { Some(file.names()) } else { None }
    }

    fn find(&self, title: &str) -> Result<usize, String> {
        leave::find(if let Format::Toml { groups, .. } = &self.0 { groups } else { &[] }, title)
    }
}
