//! What a search for the best begins from, and when it may end early.

use exact_cover::{OptionId, Solver};
use puzzle_model::Answer;

use super::Session;
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::input::Input;

/// A solution to begin from, or a part of one.
#[derive(Clone)]
pub enum Start {
    /// As it is printed.
    Answer(Input),
    /// By the puzzle's options.
    Options(Vec<OptionId>),
}

impl Session {
    pub(crate) fn has_start(&self) -> bool {
        self.settings.start.is_some()
    }

    pub(crate) fn start(&self, instance: &Instance) -> Result<Option<Vec<OptionId>>> {
        let Some(start) = &self.settings.start else { return Ok(None) };
        if instance.symmetry.is_some() {
            return Err(Error::refused("--start does not go with --up-to-symmetry"));
        } else if instance.is_in_batch && instance.family.has_costs() {
            return Err(Error::refused(
                "--start is one answer, and there are several puzzles; choose one with --puzzle N",
            ));
        }
        let input = match start {
            Start::Options(options) => {
                // What is left of a plan once some of it is forbidden is a part of one.
                let is_allowed = |option: &OptionId| {
                    instance.restriction.as_ref().is_none_or(|own| !own.forbids(*option))
                };
                return Ok(Some(options.iter().copied().filter(is_allowed).collect()));
            }
            Start::Answer(input) => input,
        };
        input.require_decoded(|text| Some(0..text.len()))?;
        let options = Answer::new(&input.text, 1).first_options(instance.puzzle());
        let options = options.ok_or_else(|| {
            Error::refused("--start is for solve, matrix and tiling, which have costs")
        })?;
        options.map(Some).map_err(|fault| input.refuse(fault))
    }

    pub(crate) fn aimed(&self, solver: &Solver, start: Option<Vec<OptionId>>) -> Result<Solver> {
        let solver = solver.clone().gap(self.settings.gap);
        match start {
            Some(start) => solver
                .start_from(start)
                .map_err(|fault| Error::refused(format!("the start: {fault}"))),
            None => Ok(solver),
        }
    }
}
