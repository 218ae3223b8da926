//! Hands the matrix to another solver.

use std::ops::ControlFlow;

use exact_cover::Problem;

use super::knuth_limits;
use crate::error::{Error, Result};
use crate::family::{Costs, Instance, Source};
use crate::session::{Event, Session};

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
    /// Hands the matrix to `output` as text. A warning names each of Knuth's programs that cannot
    /// read it. Only a ZDD comes in several pieces.
    ///
    /// # Errors
    ///
    /// The source is not one sound puzzle, or is taken up to symmetry; or the error of `output`.
    pub fn export<E: From<Error>>(
        &self,
        source: &Source,
        format: ExportFormat,
        output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        self.write_export(&self.only_instance(source, format)?, format, output)
    }

    /// The same for one puzzle, as a whole.
    ///
    /// # Errors
    ///
    /// It is taken up to symmetry, or the search for a ZDD was cancelled.
    pub fn export_instance(&self, instance: &Instance, format: ExportFormat) -> Result<String> {
        let mut text = String::new();
        self.write_export(instance, format, |piece| {
            text += piece;
            Ok::<(), Error>(())
        })?;
        Ok(text)
    }

    fn write_export<E: From<Error>>(
        &self,
        instance: &Instance,
        format: ExportFormat,
        mut output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        if instance.symmetry.is_some() {
            return Err(Error::refused("no one matrix gives the symmetry classes").into());
        }
        let problem = instance.searched();
        match format {
            ExportFormat::Cnf => output(&problem.to_cnf()),
            ExportFormat::Lp => output(&problem.to_lp()),
            ExportFormat::Zdd => self.zdd(instance, output),
            ExportFormat::Dlx => {
                let text = problem.to_portable_dlx();
                knuth_limits::warnings(problem, &text).iter().for_each(|text| self.warn(text));
                knuth_limits::cost_note(&text).inspect(|note| self.tell(Event::Note(note)));
                output(&text)
            }
        }
    }

    fn zdd<E: From<Error>>(
        &self,
        instance: &Instance,
        mut output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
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
