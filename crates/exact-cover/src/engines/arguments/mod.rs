//! The arguments of `relax` as engines. One either shows that there is no solution, or gives up.
//!
//! A counting argument is a Farkas certificate: weights on the items under which the options supply
//! less than is needed. A parity argument is a sum of items that the options miss modulo a prime
//! power. Either is found on the matrix with no search, and checked in integers before it counts.

mod tuning;

use std::sync::Arc;

use tuning::Tuning;

use super::{
    Claim, Conclusion, Counts, Finds, Goal, MemoryUse, Method, Proved, Proves, Query, Refutation,
    Request, Search, Step, Turn,
};
use crate::control::{Engine, Monitor, Outcome, Work};
use crate::matrix::Matrix;
use crate::model::OptionId;
use crate::proof::Log;
use crate::relax::{Argument, Farkas, Parity, Verdict};

pub(crate) const COUNTING: Method = Method {
    count: Some(|request, query| Ok(farkas(request, query).map(|one| one as _))),
    find: Some(|request, query| Ok(farkas(request, query).map(|one| one as _))),
    ..Method::new(Engine::Alone("arguments"), "a counting argument", MemoryUse::Small)
};

pub(crate) const PARITY: Method = Method {
    count: Some(|request, query| Ok(parity(request, query).map(|one| one as _))),
    find: Some(|request, query| Ok(parity(request, query).map(|one| one as _))),
    ..Method::new(Engine::Alone("arguments"), "a parity argument", MemoryUse::Small)
};

struct Refuter {
    argument: Box<dyn Argument>,
    matrix: Arc<Matrix>,
    description: &'static str,
    /// Its share begins to fall after this much work.
    patience: Work,
}

/// The most that the table for parity may take.
pub(crate) fn parity_bytes(memory: usize, query: &Query) -> usize {
    memory.min(Tuning::of(query).parity_bytes)
}

fn farkas(request: &Request, query: &Query) -> Option<Box<Refuter>> {
    let description = "no search: the items cannot be covered even by fractions of options";
    start(request, query, description, 1.0, |matrix| Box::new(Farkas::new(matrix)))
}

fn parity(request: &Request, query: &Query) -> Option<Box<Refuter>> {
    let description = "no search: the items cannot be covered, by an argument of parity";
    let memory = parity_bytes(request.memory, query);
    start(request, query, description, 0.25, |matrix| Box::new(Parity::new(matrix, memory)))
}

fn start(
    request: &Request,
    query: &Query,
    description: &'static str,
    patience: f64,
    argument: impl FnOnce(&Matrix) -> Box<dyn Argument>,
) -> Option<Box<Refuter>> {
    let matrix = Arc::clone(&request.matrix);
    let patience = (patience * Tuning::of(query).argument_patience as f64) as Work;
    (request.walked.solutions == 0.0)
        .then(|| Box::new(Refuter { argument: argument(&matrix), matrix, description, patience }))
}

impl Search for Refuter {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        Ok(match self.argument.argue(&self.matrix, until, monitor)? {
            Verdict::Open => Step::Paused,
            Verdict::Silent => Step::GaveUp,
            Verdict::Refuted(certificate) => Step::Done(Conclusion::Refuted(certificate)),
        })
    }

    fn work(&self) -> Work {
        self.argument.work()
    }

    fn describe(&self) -> &str {
        self.description
    }
}

impl Counts for Refuter {}

impl Finds for Refuter {
    fn next_solution(&mut self, _: &mut Vec<OptionId>) -> bool {
        false
    }

    fn claim(&self) -> Claim {
        Claim::fading(self.argument.work(), self.patience)
    }
}

pub(crate) fn provers(refutation: &Refutation, query: &Query) -> Vec<Box<dyn Proves>> {
    let request = Request::new(Arc::clone(&refutation.matrix), Goal::Find, query);
    [farkas(&request, query), parity(&request, query)]
        .into_iter()
        .flatten()
        .map(|own| own as _)
        .collect()
}

impl Proves for Refuter {
    fn prove(&mut self, until: Work, log: &mut Log<'_>, monitor: &Monitor) -> Outcome<Proved> {
        Ok(match self.argument.argue(&self.matrix, until, monitor)? {
            Verdict::Open => Proved::Open,
            Verdict::Silent => Proved::Silent,
            Verdict::Refuted(certificate) => {
                log.argue(&certificate);
                Proved::Refuted
            }
        })
    }

    fn work(&self) -> Work {
        self.argument.work()
    }

    fn share(&self) -> f64 {
        self.claim().share
    }
}
