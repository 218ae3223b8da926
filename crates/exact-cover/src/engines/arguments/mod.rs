//! The arguments of `relax` as engines. One either shows that there is no solution, or gives up.
//!
//! A counting argument is a Farkas certificate: weights on the items under which the options supply
//! less than is needed. A parity argument is a sum of items that the options miss modulo a prime
//! power. Either is found on the matrix with no search, and checked in integers before it counts.

use std::sync::Arc;

use super::{Query, Request, Search, Started, Step, fading};
use crate::control::{Monitor, Outcome, Tuning, Work};
use crate::matrix::Matrix;
use crate::model::Count;
use crate::relax::{Argument, Farkas, Parity, Verdict};

struct Refuter {
    argument: Box<dyn Argument>,
    matrix: Arc<Matrix>,
    tuning: &'static Tuning,
    description: &'static str,
    /// Its share begins to fall after this much work.
    patience: Work,
}

pub(crate) fn farkas(request: &Request, query: &Query) -> Started {
    let description = "no search: the items cannot be covered even by fractions of options";
    start(request, query, description, 1.0, |matrix| Box::new(Farkas::new(matrix)))
}

pub(crate) fn parity(request: &Request, query: &Query) -> Started {
    let description = "no search: the items cannot be covered, by an argument of parity";
    let memory = request.memory.min(query.tuning().parity_bytes);
    start(request, query, description, 0.25, |matrix| Box::new(Parity::new(matrix, memory)))
}

fn start(
    request: &Request,
    query: &Query,
    description: &'static str,
    patience: f64,
    argument: impl FnOnce(&Matrix) -> Box<dyn Argument>,
) -> Started {
    let (matrix, tuning) = (Arc::clone(&request.matrix), query.tuning());
    let patience = (patience * tuning.argument_patience as f64) as Work;
    Ok((request.walked.solutions == 0.0).then(|| -> Box<dyn Search> {
        Box::new(Refuter { argument: argument(&matrix), matrix, tuning, description, patience })
    }))
}

impl Search for Refuter {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        Ok(match self.argument.argue(&self.matrix, until, monitor)? {
            Verdict::Open => Step::Paused,
            Verdict::Silent => Step::GaveUp,
            Verdict::Refuted(_) => Step::Done(Count::ZERO),
        })
    }

    fn work(&self) -> Work {
        self.argument.work()
    }

    fn describe(&self) -> Option<&str> {
        Some(self.description)
    }

    fn share(&self) -> f64 {
        fading(self.work(), self.patience, self.tuning)
    }
}
