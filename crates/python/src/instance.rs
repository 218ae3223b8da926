//! One problem or puzzle, and the questions that it can be asked.

use std::sync::Arc;

use exact_cover::{ItemId, OptionId, Problem};
use excover_core::{Error, ExportFormat, Instance, Reading, Session};
use puzzle_model::{Style, contact_sheet, lines};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::packed;
use crate::stream::{Stream, indices};
use crate::worker::{self, Search, raised};

/// Each solution with its cost, and a bound if they are not proved to be the cheapest.
type Ranking = (Vec<(String, Vec<usize>)>, Option<String>);

#[pyclass(frozen, module = "excover._native")]
pub struct Native(pub Arc<Instance>);

fn ids(indices: Vec<usize>) -> Vec<OptionId> {
    indices.into_iter().map(OptionId::new).collect()
}

pub fn restriction(forced: Vec<usize>, forbidden: Vec<usize>) -> Reading {
    let numbers = |indices: Vec<usize>| indices.into_iter().map(|index| index + 1);
    Reading::default().force(numbers(forced)).forbid(numbers(forbidden))
}

impl Native {
    pub fn of(problem: &Problem, reading: &Reading) -> PyResult<Self> {
        Ok(Self(Arc::new(Instance::of_problem(problem, reading).map_err(raised)?)))
    }

    fn problem(&self) -> &Problem {
        self.0.puzzle().problem()
    }

    fn ask<T: Send + 'static>(
        &self,
        python: Python<'_>,
        search: Search,
        question: impl FnOnce(&Session, &Instance) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let instance = Arc::clone(&self.0);
        worker::ask(python, search, move |session, _| question(session, &instance))
    }
}

#[pymethods]
impl Native {
    fn size(&self) -> (usize, usize) {
        (self.problem().options().len(), self.problem().items().len())
    }

    fn item_names(&self) -> Vec<String> {
        let name = |item: ItemId| self.problem().item_name(item).unwrap_or_default().to_owned();
        self.problem().items().map(name).collect()
    }

    fn title(&self) -> Option<&str> {
        self.0.puzzle().title()
    }

    fn restricted(&self, forced: Vec<usize>, forbidden: Vec<usize>) -> PyResult<Self> {
        Self::of(self.problem(), &restriction(forced, forbidden))
    }

    /// The problem without its restriction.
    fn pack(&self) -> Vec<u8> {
        packed::pack(self.problem())
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// In decimal, as it may be of any size.
    fn count(&self, python: Python<'_>, search: Search) -> PyResult<String> {
        self.ask(python, search, |session, instance| Ok(session.count(instance)?.to_string()))
    }

    fn first(&self, python: Python<'_>, search: Search) -> PyResult<Option<Vec<usize>>> {
        Ok(self.ask(python, search, Session::first)?.as_deref().map(indices))
    }

    fn first_two(&self, python: Python<'_>, search: Search) -> PyResult<usize> {
        Ok(self.ask(python, search, Session::first_two)?.len())
    }

    fn why(
        &self,
        python: Python<'_>,
        search: Search,
    ) -> PyResult<Option<(String, Vec<usize>, bool)>> {
        Ok(self.ask(python, search, Session::why)?.err().map(|reason| {
            let items = reason.item_ids().iter().map(|item| item.index()).collect();
            (reason.text().to_owned(), items, reason.is_minimal())
        }))
    }

    fn ranking(
        &self,
        python: Python<'_>,
        search: Search,
        limit: usize,
        by_cost: bool,
    ) -> PyResult<Ranking> {
        let ranking = self.ask(python, search, move |session, instance| match by_cost {
            true => Ok(session.cheapest(instance, limit)),
            false => session.fewest(instance, limit),
        })?;
        let solutions =
            ranking.solutions().iter().map(|(cost, found)| (cost.to_string(), indices(found)));
        Ok((solutions.collect(), ranking.bound().map(|bound| bound.to_string())))
    }

    fn frequencies(&self, python: Python<'_>, search: Search) -> PyResult<Vec<String>> {
        self.ask(python, search, |session, instance| {
            Ok(session.frequencies(instance)?.by_option().iter().map(ToString::to_string).collect())
        })
    }

    fn heat_map(&self, python: Python<'_>, search: Search) -> PyResult<Option<String>> {
        self.ask(python, search, |session, instance| {
            Ok(session.frequencies(instance)?.picture(instance).map(|map| contact_sheet(&[map])))
        })
    }

    fn option_names(&self) -> Vec<String> {
        self.problem().options().map(|option| self.0.puzzle().option_name(option)).collect()
    }

    /// As JSON.
    fn estimate(&self, python: Python<'_>, search: Search) -> PyResult<String> {
        Ok(self.ask(python, search, Session::estimate)?.to_json())
    }

    fn solutions(&self, search: Search) -> PyResult<Stream> {
        let instance = Arc::clone(&self.0);
        Stream::start(search, move |session, visit| session.list(&instance, visit))
    }

    fn samples(&self, search: Search, size: u64) -> PyResult<Stream> {
        let (instance, seed) = (Arc::clone(&self.0), search.seed);
        Stream::start(search, move |session, visit| session.sample(&instance, size, seed, visit))
    }

    fn export(&self, python: Python<'_>, search: Search, format: &str) -> PyResult<String> {
        let format = match format {
            "dlx" => ExportFormat::Dlx,
            "cnf" => ExportFormat::Cnf,
            "lp" => ExportFormat::Lp,
            "zdd" => ExportFormat::Zdd,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "no format {format:?}; expected dlx, cnf, lp or zdd"
                )));
            }
        };
        self.ask(python, search, move |session, instance| session.export_instance(instance, format))
    }

    fn is_solution(&self, options: Vec<usize>) -> bool {
        self.problem().check(&ids(options)).is_ok()
    }

    /// What is wrong with a solution in text, if anything is.
    fn fault(&self, text: &str) -> Option<String> {
        let lines: Vec<_> = lines(text).collect();
        match lines.is_empty() {
            true => self.problem().check(&[]).err().map(|_| "the answer is empty".to_owned()),
            false => self.0.puzzle().check(&lines).err().map(|fault| fault.to_string()),
        }
    }

    fn text(&self, solution: Vec<usize>) -> String {
        let mut text = String::new();
        self.0.puzzle().write_text(&ids(solution), Style::default(), &mut text);
        text
    }

    fn json(&self, solution: Vec<usize>) -> String {
        let mut json = String::new();
        self.0.puzzle().write_json(&ids(solution), &mut json);
        json
    }

    fn svg(&self, solution: Vec<usize>) -> Option<String> {
        self.0.puzzle().picture(&ids(solution), None).map(|picture| contact_sheet(&[picture]))
    }
}
