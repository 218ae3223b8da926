//! Solutions as Python asks for them.

use std::ops::ControlFlow;
use std::sync::mpsc;

use exact_cover::OptionId;
use excover_core::{Error, Session};
use pyo3::prelude::*;

use crate::worker::{Search, Worker, raised};

/// The search runs ahead by no more than it has given, and by at most this many.
const MOST_AHEAD: usize = 4096;

type Visitor<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

enum Message {
    Solution(Vec<usize>),
    End(Result<u64, Error>),
}

#[pyclass(module = "excover._native")]
pub struct Stream {
    worker: Worker<Message>,
    /// Each number lets the search find so many more.
    orders: mpsc::Sender<usize>,
    ordered: usize,
    given: usize,
    end: Option<Result<u64, Error>>,
}

pub fn indices(solution: &[OptionId]) -> Vec<usize> {
    solution.iter().map(|option| option.index()).collect()
}

impl Stream {
    pub fn start(
        search: Search,
        list: impl FnOnce(&Session, Visitor<'_>) -> Result<u64, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (orders, wanted) = mpsc::channel();
        let worker = Worker::start(search, move |session, _, found| {
            let mut left = 1;
            let end = list(session, &mut |solution| {
                let _ = found.send(Message::Solution(indices(solution)));
                left = if left > 1 { left - 1 } else { wanted.recv().unwrap_or(0) };
                if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let _ = found.send(Message::End(end));
        })?;
        Ok(Self { worker, orders, ordered: 1, given: 0, end: None })
    }
}

#[pymethods]
impl Stream {
    /// The next solutions. There are none only at the end.
    fn more(&mut self, python: Python<'_>) -> PyResult<Vec<Vec<usize>>> {
        let mut solutions = Vec::new();
        if self.end.is_none() {
            let ahead = self.given.min(MOST_AHEAD);
            if self.ordered - self.given < ahead {
                self.ordered += ahead;
                let _ = self.orders.send(ahead);
            }
            self.worker.report(python)?;
            let first = self.worker.next(python)?;
            for message in [first].into_iter().chain(self.worker.ready()) {
                match message {
                    Message::Solution(solution) => solutions.push(solution),
                    Message::End(end) => self.end = Some(end),
                }
            }
            self.given += solutions.len();
        }
        match &self.end {
            Some(Err(error)) if solutions.is_empty() => Err(raised(error.clone())),
            _ => Ok(solutions),
        }
    }
}
