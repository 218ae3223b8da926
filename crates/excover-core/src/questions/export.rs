//! Hands the matrix to another solver.

use exact_cover::{Problem, Solver};

use super::knuth_limits;
use crate::error::{Error, Result};
use crate::family::{Costs, Instance, Source};
use crate::session::Session;

/// The text in which a matrix is handed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// DLX text that Knuth's programs read too.
    #[default]
    Dlx,
    /// DIMACS CNF, with one model for each solution. Option N is variable N.
    Cnf,
    /// CPLEX LP, with the costs.
    Lp,
    /// All solutions as a ZDD, in the text that Knuth's DLX6 writes. It takes a search.
    Zdd,
}

impl Session {
    /// The matrix as text. A warning names each of Knuth's programs that cannot read it.
    ///
    /// # Errors
    ///
    /// The source is not one sound puzzle, or is taken up to symmetry.
    pub fn export(&self, source: &Source, format: ExportFormat) -> Result<String> {
        self.export_instance(&self.only_instance(source, format)?, format)
    }

    /// The same for one puzzle.
    ///
    /// # Errors
    ///
    /// It is taken up to symmetry, or the search for a ZDD was cancelled.
    pub fn export_instance(&self, instance: &Instance, format: ExportFormat) -> Result<String> {
        if instance.symmetry.is_some() {
            return Err(Error::refused("no one matrix gives the symmetry classes"));
        }
        let problem = instance.searched();
        Ok(match format {
            ExportFormat::Cnf => problem.to_cnf(),
            ExportFormat::Lp => problem.to_lp(),
            ExportFormat::Zdd => self.zdd(instance)?,
            ExportFormat::Dlx => {
                let text = problem.to_portable_dlx();
                knuth_limits::warnings(problem, &text).iter().for_each(|text| self.warn(text));
                text
            }
        })
    }

    fn zdd(&self, instance: &Instance) -> Result<String> {
        // A search may never see what the puzzle has seen itself.
        let unsolvable = instance
            .obstacle
            .as_ref()
            .map(|_| Problem::from_dlx("item"))
            .transpose()
            .map_err(Error::refused)?;
        let problem = unsolvable.as_ref().unwrap_or(instance.searched());
        self.admit("the ZDD", problem)?;
        let zdd = self
            .follow(instance, u64::MAX, |progress| self.find_in(problem, progress, Solver::zdd));
        let zdd = zdd.map_err(|_| Error::cancelled("the ZDD is not complete"))?;
        knuth_limits::zdd_warning(&zdd).iter().for_each(|text| self.warn(text));
        Ok(zdd.to_string())
    }

    fn only_instance(&self, source: &Source, format: ExportFormat) -> Result<Instance> {
        let costs = if format == ExportFormat::Zdd { Costs::Ignored } else { Costs::Heeded };
        let mut instances = self.of_any_size(source, costs);
        match (instances.next().transpose()?, instances.next().transpose()?) {
            (Some(instance), None) => Ok(instance),
            (first, _) => Err(Error::refused(format!(
                "{}: an export holds one matrix, and this input holds {}",
                source.input.name,
                first.map_or("no puzzle", |_| "several puzzles; choose one with --puzzle N")
            ))),
        }
    }
}
