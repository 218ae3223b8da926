//! The events of a request, as Python asks for them.

use std::sync::mpsc;

use excover_core::{Answer, Error, Event, Found, Request, Session, Sink};
use pyo3::prelude::*;

use crate::worker::{Search, Worker, raised};

/// The search runs ahead by no more than it has given, and by at most this many.
const MOST_AHEAD: usize = 4096;

/// An event as Python gets it. What comes by the million, or is long, goes without JSON.
#[derive(Clone, IntoPyObject)]
enum Value {
    Solution(Vec<usize>),
    Priced((String, Vec<usize>)),
    Text(String),
    Json(Vec<u8>),
}

#[derive(Clone)]
struct Values(Vec<Value>);

impl Sink for Values {
    fn push(&mut self, event: Event<'_>) {
        self.0.push(match event {
            Event::Answer {
                puzzle,
                answer: Answer::Solution(Found { options, cost, shortfall: None, .. }),
            } => {
                let Some(options) = options else { return };
                let shown = puzzle.puzzle().shown_options();
                let indices = options
                    .iter()
                    .map(|option| option.index())
                    .filter(|&index| index < shown)
                    .collect();
                match cost {
                    None => Value::Solution(indices),
                    Some(cost) => Value::Priced((cost.to_string(), indices)),
                }
            }
            Event::Answer { answer: Answer::List, .. } | Event::Note(_) => return,
            Event::Text(text) => Value::Text(text.to_owned()),
            _ => Value::Json(serde_json::to_vec(&event).expect("all keys are text")),
        });
    }
}

enum Message {
    Value(Value),
    End(Result<(), Error>),
}

/// Runs the request that it is given.
pub type Run<'a> = &'a mut dyn FnMut(&Request<'_>) -> Result<(), Error>;

#[pyclass(module = "excover._native")]
pub struct Stream {
    worker: Worker<Message>,
    /// Each number lets the search find so many more.
    orders: mpsc::Sender<usize>,
    ordered: usize,
    given: usize,
    end: Option<Result<(), Error>>,
}

impl Stream {
    /// The `request` is made on the search's thread, so that it can borrow what was moved there.
    pub fn start(
        search: Search,
        request: impl FnOnce(Run<'_>) -> Result<(), Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (orders, wanted) = mpsc::channel();
        let worker = Worker::start(search, move |session: &Session, _, found| {
            let mut left = 1;
            let mut deliver = |Values(values): &mut Values| {
                values.drain(..).try_for_each(|value| {
                    let _ = found.send(Message::Value(value));
                    left = if left > 1 { Ok(left - 1) } else { wanted.recv() }.map_err(|_| {
                        Error::Cancelled("the answer is no longer wanted".to_owned())
                    })?;
                    Ok(())
                })
            };
            let end =
                request(&mut |request| session.run(request, Values(Vec::new()), &mut deliver));
            let _ = found.send(Message::End(end));
        })?;
        Ok(Self { worker, orders, ordered: 1, given: 0, end: None })
    }
}

#[pymethods]
impl Stream {
    /// Ends the search as a timeout would, so that what it has found still comes.
    fn stop(&self) {
        self.worker.stop();
    }

    /// The next events. There are none only at the end.
    fn more(&mut self, python: Python<'_>) -> PyResult<Vec<Value>> {
        let mut values = Vec::new();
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
                    Message::Value(value) => values.push(value),
                    Message::End(end) => self.end = Some(end),
                }
            }
            self.given += values.len();
        }
        match &self.end {
            Some(Err(error)) if values.is_empty() => Err(raised(error.clone())),
            _ => Ok(values),
        }
    }
}
