//! Hands the matrix to another solver.

use std::ops::ControlFlow;

use exact_cover::{Cost, Problem};
use puzzle_model::{add_option, same_items};
use serde::Deserialize;

use super::knuth_limits;
use super::puzzles::{Held, Puzzles};
use crate::error::{Error, Result};
use crate::event::{Event, Outlet, Sink};
use crate::family::{Costs, Instance};
use crate::session::Session;

/// A sink copies what it is given, so a long text goes out in pieces.
const PIECE_BYTES: usize = 1 << 20;

/// The text in which a matrix is handed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum ExportFormat {
    /// DLX text that Knuth's programs read too.
    #[default]
    Dlx,
    /// DIMACS CNF, with one model for each solution. Option N is variable N.
    Cnf,
    /// CPLEX LP, with the costs.
    Lp,
    /// OPB, with the costs. It is what a proof is checked against.
    Opb,
    /// All solutions as a ZDD, in the text that Knuth's DLX6 writes. It takes a search.
    Zdd,
    /// No matrix, but the puzzle as a file of BurrTools.
    Xmpuzzle,
}

impl TryFrom<String> for ExportFormat {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        match name.as_str() {
            "dlx" => Ok(Self::Dlx),
            "cnf" => Ok(Self::Cnf),
            "lp" => Ok(Self::Lp),
            "opb" => Ok(Self::Opb),
            "zdd" => Ok(Self::Zdd),
            "xmpuzzle" => Ok(Self::Xmpuzzle),
            _ => Err(Error::refused(format!(
                "no format {name:?}; expected dlx, cnf, lp, opb, zdd or xmpuzzle"
            ))),
        }
    }
}

/// OPB can only ask for the least, so where the input asks for the greatest, the costs are negated.
pub(super) fn minimising(instance: &Instance) -> Result<Problem> {
    let problem = instance.searched();
    if !instance.puzzle.metadata().seeks_greatest {
        return Ok(problem.clone());
    }
    let mut builder = same_items(problem);
    for option in problem.options() {
        let (entries, cost) =
            (problem.entries(option).iter().copied(), -problem.cost(option).steps());
        add_option(&mut builder, entries, Some(Cost::from_steps(cost))).map_err(Error::refused)?;
    }
    builder.build().map_err(Error::refused)
}

impl Session {
    /// A warning names each of Knuth's programs that cannot read the text.
    pub(super) fn export(
        &self,
        puzzles: Puzzles<'_>,
        format: ExportFormat,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        let has_costs = !matches!(format, ExportFormat::Zdd | ExportFormat::Xmpuzzle);
        let costs = if has_costs { Costs::Heeded } else { Costs::Ignored };
        let instance = &*self.only_instance(puzzles, costs)?;
        if instance.symmetry.is_some() {
            return Err(Error::refused("no one matrix gives the symmetry classes"));
        }
        if format == ExportFormat::Zdd {
            instance.require_assemblies("--format zdd")?;
        } else if instance.puzzle.interlock().is_some() && format != ExportFormat::Xmpuzzle {
            self.warn("this matrix has all assemblies, also those that do not come apart");
        }
        let mut output = |mut text: &str| {
            while !text.is_empty() {
                let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
                outlet.send(Event::Text(piece))?;
                text = rest;
            }
            Ok(())
        };
        let problem = instance.searched();
        match format {
            ExportFormat::Cnf => output(&problem.to_cnf()),
            ExportFormat::Lp if instance.puzzle.metadata().seeks_greatest => {
                output(&problem.to_maximising_lp())
            }
            ExportFormat::Lp => output(&problem.to_lp()),
            ExportFormat::Opb => output(&minimising(instance)?.to_opb()),
            ExportFormat::Zdd => self.zdd(instance, output),
            ExportFormat::Xmpuzzle => match instance.puzzle.to_xmpuzzle() {
                Some(Ok(text)) => output(&text),
                Some(Err(what)) => Err(Error::refused(format!("BurrTools cannot state {what}"))),
                None => {
                    Err(Error::refused("--format xmpuzzle is for tiling, whose pieces are solids"))
                }
            },
            ExportFormat::Dlx => {
                let text = problem.to_portable_dlx();
                if problem.has_weights() {
                    self.tell(Event::Note("none of Knuth's programs reads weights"));
                } else {
                    knuth_limits::warnings(problem, &text).iter().for_each(|text| self.warn(text));
                    knuth_limits::cost_note(&text).inspect(|note| self.tell(Event::Note(note)));
                }
                if instance.puzzle.metadata().seeks_greatest {
                    self.tell(Event::Note("DLX text does not say that the greatest total is wanted; ask it --maximise"));
                }
                output(&text)
            }
        }
    }

    fn zdd(&self, instance: &Instance, mut output: impl FnMut(&str) -> Result<()>) -> Result<()> {
        // A search may never see what the puzzle has seen itself.
        let unsolvable = instance.obstacle().map(|_| Problem::from_dlx("item"));
        let unsolvable = unsolvable.transpose().map_err(Error::refused)?;
        let problem = unsolvable.as_ref().unwrap_or(instance.searched());
        self.admit("the ZDD", problem)?;
        let (mut written, mut lines) = (Ok(()), 0);
        let write = |piece: &str| {
            (written, lines) = (output(piece), lines + piece.matches('\n').count());
            if written.is_ok() && self.go_on().is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let search =
            |progress: &_| self.find_in(problem, progress, |solver| solver.write_zdd(write));
        let searched = self.follow(instance, u64::MAX, search);
        written?;
        searched.map_err(|_| Error::cancelled("the ZDD is not complete"))?;
        knuth_limits::zdd_warning(problem.options().len(), lines)
            .iter()
            .for_each(|text| self.warn(text));
        Ok(())
    }

    pub(super) fn only_instance<'a>(
        &'a self,
        puzzles: Puzzles<'a>,
        costs: Costs,
    ) -> Result<Held<'a>> {
        let mut instances = puzzles.of_any_size(self, costs);
        match (instances.next().transpose()?, instances.next().transpose()?) {
            (Some(instance), None) => Ok(instance),
            (first, _) => Err(Error::refused(format!(
                "{}: an export or a proof is of one matrix, and this input holds {}",
                puzzles.name(),
                first.map_or("no puzzle", |_| "several puzzles; choose one with --puzzle N")
            ))),
        }
    }
}
