//! One puzzle of an input, ready to be asked about.

use std::sync::OnceLock;

use exact_cover::{OptionId, Problem, Solution};
use puzzle_model::{Puzzle, Symmetric, Symmetry};

use super::matrix::Matrix;
use super::{Family, Reading, Restriction, registry};
use crate::error::{Error, Result};

/// One puzzle of a [`Source`](super::Source), as [`Session::instances`](crate::Session::instances)
/// gives it.
pub struct Instance {
    pub(crate) family: Family,
    /// Its place among those that are answered, from 1.
    pub(crate) number: usize,
    /// Its place in the input, from 1.
    pub(crate) place: usize,
    pub(crate) puzzle: Box<dyn Puzzle>,
    /// Looked for only when asked, since that takes as long as solving a small task.
    pub(super) obstacle: OnceLock<Option<Box<str>>>,
    /// Present when solutions are taken up to symmetry.
    pub(crate) symmetry: Option<Box<Symmetry>>,
    /// Otherwise, the classes that spare work where solutions are tested one by one.
    pub(super) folding: OnceLock<Option<Box<Symmetry>>>,
    /// The puzzle's problem with options forced or forbidden, if any are.
    pub(crate) restricted: Option<Problem>,
    pub(crate) restriction: Option<Box<Restriction>>,
    pub(crate) is_in_batch: bool,
}

impl Instance {
    /// A problem that was built without a text, with the options that `reading` forces and forbids.
    ///
    /// # Errors
    ///
    /// The problem has no such options.
    pub fn of_problem(problem: &Problem, reading: &Reading) -> Result<Self> {
        let puzzle = Matrix::of(problem.clone(), reading.restriction.clone());
        Self::new(Family(&registry::MATRIX), Box::new(puzzle), &reading.restriction)
            .map_err(Error::refused)
    }

    /// The only puzzle of its input.
    pub(super) fn new(
        family: Family,
        puzzle: Box<dyn Puzzle>,
        restriction: &Restriction,
    ) -> Result<Self, String> {
        let restricted =
            (!restriction.is_empty()).then(|| restriction.apply(puzzle.problem())).transpose()?;
        let restriction = restricted.as_ref().map(|_| Box::new(restriction.clone()));
        Ok(Self {
            family,
            number: 1,
            place: 1,
            puzzle,
            obstacle: OnceLock::new(),
            symmetry: None,
            folding: OnceLock::new(),
            restricted,
            restriction,
            is_in_batch: false,
        })
    }

    /// The puzzle, which writes and draws the solutions.
    pub fn puzzle(&self) -> &dyn Puzzle {
        &*self.puzzle
    }

    /// The labels that it leaves uncovered, such as `Dec 25`.
    pub fn title(&self) -> Option<&str> {
        self.puzzle.metadata().title
    }

    /// Why it has no solution, where that is plain without a search.
    pub(crate) fn obstacle(&self) -> Option<&str> {
        let contradiction = || self.restriction.as_ref()?.contradiction(self.puzzle.problem());
        let find = || contradiction().or_else(|| self.puzzle.obstacle()).map(Box::from);
        self.obstacle.get_or_init(find).as_deref()
    }

    /// The problem to look for solutions in.
    pub(crate) fn searched(&self) -> &Problem {
        let problem = self.restricted.as_ref().unwrap_or(self.puzzle.problem());
        self.symmetry.as_ref().map_or(problem, |symmetry| symmetry.problem())
    }

    /// The last release that gave it another count, or 0 if none did.
    pub(crate) fn revision(&self) -> usize {
        let of_classes = self.symmetry.as_ref().and(self.puzzle.as_symmetric());
        self.puzzle.metadata().revision.max(of_classes.map_or(0, Symmetric::revision))
    }

    /// Classes of which it is enough to test one solution each.
    pub(crate) fn folding(&self) -> Option<&Symmetry> {
        let find = || self.puzzle.as_symmetric()?.folding().map(Box::new);
        self.symmetry.as_deref().or_else(|| self.folding.get_or_init(find).as_deref())
    }

    /// A problem with a solution of each of those.
    pub(crate) fn folded(&self) -> &Problem {
        self.folding().map_or(self.searched(), Symmetry::problem)
    }

    /// The puzzle's solution that stands for one found in [`Self::searched`].
    pub(crate) fn class_of(&self, found: &[OptionId]) -> Solution {
        match &self.symmetry {
            Some(symmetry) => symmetry.class_of(found),
            None => found.to_vec().into(),
        }
    }

    /// A remark that says which puzzle it is about, where there can be several.
    pub(crate) fn remark(&self, text: &str) -> String {
        match self.title() {
            _ if !self.is_in_batch => text.to_owned(),
            Some(title) => format!("{title}: {text}"),
            None => format!("puzzle {}: {text}", self.number),
        }
    }

    pub(crate) fn obstacle_note(&self) -> Option<String> {
        self.obstacle().map(|reason| self.remark(&format!("no solution: {reason}")))
    }
}
