//! One problem or puzzle, and the questions that it can be asked.

use std::sync::Arc;

use exact_cover::{ItemId, OptionId, Problem};
use excover_core::{Format, Instance, Question, Reading, Request, Scale, Subject};
use puzzle_model::{Style, contact_sheet, lines};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::packed;
use crate::stream::Stream;
use crate::worker::{self, Search, raised};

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
}

fn parsed(question: &str) -> PyResult<Question> {
    // By way of a value, so that a message names no place in a text that the user never saw.
    let question = serde_json::from_str(question).and_then(serde_json::from_value);
    question.map_err(|error| PyValueError::new_err(error.to_string()))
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
        self.0.title()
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

    /// The events that answer a question, which is in JSON.
    fn ask(&self, search: Search, question: &str) -> PyResult<Stream> {
        let (instance, question) = (Arc::clone(&self.0), parsed(question)?);
        Stream::start(search, move |run| {
            run(&Request::Ask { puzzle: Subject::Instance(&instance), question })
        })
    }

    /// The answer as one SVG document.
    fn draw(&self, python: Python<'_>, search: Search, question: &str) -> PyResult<String> {
        let (instance, question) = (Arc::clone(&self.0), parsed(question)?);
        worker::ask(python, search, move |session, _| {
            let request = Request::Ask { puzzle: Subject::Instance(&instance), question };
            let mut svg = String::new();
            let keep = |document: &str| {
                svg += document;
                Ok(())
            };
            session.print(&request, Format::Svg, keep).map(|()| svg)
        })
    }

    fn option_names(&self) -> Vec<String> {
        let puzzle = self.0.puzzle();
        self.problem()
            .options()
            .take(puzzle.shown_options())
            .map(|option| puzzle.option_name(option))
            .collect()
    }

    fn is_solution(&self, options: Vec<usize>) -> bool {
        self.problem().check(&ids(options)).is_ok()
    }

    /// What is wrong with a solution in text, if anything is.
    fn fault(&self, text: &str) -> Option<String> {
        let lines: Vec<_> = lines(text).collect();
        match lines.is_empty() {
            true => self
                .problem()
                .check(&self.0.puzzle().hidden_options(&[]))
                .err()
                .map(|_| "the answer is empty".to_owned()),
            false => self.0.puzzle().check(&lines).err().map(|fault| fault.to_string()),
        }
    }

    fn text(&self, solution: Vec<usize>) -> String {
        let mut text = String::new();
        self.0.puzzle().write_text(&ids(solution), Style::Plain, &mut text);
        text
    }

    fn json(&self, solution: Vec<usize>) -> String {
        self.0.puzzle().assembly(&ids(solution), None).to_json().get().to_owned()
    }

    /// The file, and what whoever prints it should know.
    fn stl(
        &self,
        solution: Vec<usize>,
        cell: f64,
        clearance: Option<f64>,
    ) -> PyResult<(Vec<u8>, Option<String>)> {
        let plate = self.0.plate(&ids(solution), Scale { cell, clearance }).map_err(raised)?;
        let warning = plate.warning();
        Ok((plate.stl, warning))
    }

    fn svg(&self, solution: Vec<usize>) -> Option<String> {
        self.0.puzzle().picture(&ids(solution), None).map(|picture| contact_sheet(&[picture]))
    }
}
