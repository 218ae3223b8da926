//! All the tilings of one file.

use std::sync::Arc;

use puzzle_model::{Batch, ParseError, Puzzle};

use super::design::Design;
use super::leave::{self, Group};
use super::shape::Moves;
use super::{Mirrors, Rules, Tiling, apart, burrtools, input};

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
    BurrTools(burrtools::File, Rules),
}

impl Tilings {
    /// Reads TOML, or the XML of BurrTools. Each puzzle's matrix is built only when it is asked for.
    /// The solutions are all assemblies, as those of the matrix are.
    ///
    /// # Errors
    ///
    /// The text is neither, or is past a limit.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, Rules::default().apart(Some(false)))
    }

    /// The same under rules, whose defaults are the command's.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_with(text: &str, rules: Rules) -> Result<Self, ParseError> {
        if burrtools::is_xml(text) {
            return Ok(Self(Format::BurrTools(burrtools::File::parse(text)?, rules)));
        }
        let read = |heeds_costs| {
            let (design, groups) = input::design(text, heeds_costs)?;
            Ok::<_, ParseError>((ruled(design, rules)?, groups))
        };
        let (design, groups) = read(true)?;
        let without_costs = match design.kinds.iter().any(|kind| kind.cost.is_some()) {
            true => read(false)?.0,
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
            Format::BurrTools(file, rules) => {
                Tiling::new(&ruled(file.design(place % file.problems())?, *rules)?, &[], None)
            }
        }
    }
}

fn ruled(mut design: Design, rules: Rules) -> Result<Arc<Design>, ParseError> {
    design.mirrors = rules.mirrors;
    if (design.mirrors, design.moves) == (Some(Mirrors::Same), Moves::Fixed) {
        let cause = "a mirror image of fixed pieces depends on where the mirror stands";
        return Err(design.error(cause, "other `moves`, or no `--mirrors same`"));
    }
    if rules.apart.unwrap_or(design.is_burr) {
        design.interlock();
    }
    Ok(Arc::new(design))
}

fn leaving(design: &Arc<Design>, groups: &[Group], place: usize) -> Result<Tiling, ParseError> {
    let (title, left) = leave::combination(groups, place);
    Tiling::new(design, &left, title)
}

impl Batch for Tilings {
    fn puzzles(&self) -> usize {
        match &self.0 {
            Format::Toml { groups, .. } => leave::combinations(groups),
            Format::BurrTools(file, _) => file.problems(),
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
            Format::BurrTools(..) => self.puzzle(place),
        }
    }

    fn names(&self) -> Option<Vec<String>> {
        if let Format::BurrTools(file, _) = &self.0 { Some(file.names()) } else { None }
    }

    fn can_interlock(&self) -> bool {
        let lattice = match &self.0 {
            Format::Toml { design, .. } => design.board.lattice(),
            Format::BurrTools(file, _) => file.lattice,
        };
        apart::grid(lattice).is_some()
    }

    fn interlocks_by_default(&self) -> bool {
        matches!(self.0, Format::BurrTools(..)) && self.can_interlock()
    }

    fn find(&self, title: &str) -> Result<usize, String> {
        leave::find(if let Format::Toml { groups, .. } = &self.0 { groups } else { &[] }, title)
    }
}
