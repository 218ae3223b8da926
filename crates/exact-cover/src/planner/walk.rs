//! Walks a tree lazily, and hands out its solutions as they come.

use std::sync::Arc;

use super::cube::Cube;
use super::plan::{Plan, suits_kernel};
use super::race::style;
use super::subtree::Subtree;
use crate::control::{Outcome, shares, work};
use crate::engines::Query;
use crate::engines::bits::Listing;
use crate::engines::links::{Goal, Search, Turn};
use crate::matrix::{Matrix, Rule};
use crate::model::{OptionId, Task};

pub(crate) enum Stride {
    Found,
    Searching,
    Finished,
}

pub(crate) enum Walk {
    Links(Box<Search>),
    Cubes(Box<Cubes>),
}

pub(crate) struct Cubes {
    rule: Rule,
    /// Each with its share of the whole tree.
    waiting: Vec<(Subtree, f64)>,
    current: Option<(Listing, Arc<Matrix>, Vec<OptionId>)>,
    begun: f64,
    done: f64,
}

impl Walk {
    /// `None` if it turns out that there is no solution.
    pub(crate) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        if !suits_kernel(&matrix, query) {
            query.monitor.explain("links: the kernel is ruled out, or the problem too deep for it");
            let search = Search::new(matrix, style(Goal::Listing, false, query), &query.monitor)?;
            return Ok(Some(Self::Links(Box::new(search))));
        }
        Ok(Plan::new(matrix, query)?.map(|plan| {
            query.monitor.explain(plan.describe(plan.forecast.work));
            let root =
                Subtree::new(Task::whole()).below(&plan.matrix, Task::whole(), plan.forecast);
            let (rule, waiting) = (plan.rule, vec![(root, 1.0)]);
            Self::Cubes(Box::new(Cubes { rule, waiting, current: None, begun: 0.0, done: 0.0 }))
        }))
    }

    /// Goes on for a moment, and appends the options of a solution if it comes to one.
    pub(crate) fn stride(
        &mut self,
        solution: &mut Vec<OptionId>,
        query: &Query,
    ) -> Outcome<Stride> {
        match self {
            Self::Cubes(cubes) => cubes.stride(solution, query),
            Self::Links(search) => {
                match search.run(search.work() + work::MILLISECOND, &query.monitor)? {
                    Turn::Found => {
                        solution.extend(search.path());
                        Ok(Stride::Found)
                    }
                    Turn::OutOfWork => Ok(Stride::Searching),
                    Turn::Done(_) => Ok(Stride::Finished),
                }
            }
        }
    }

    pub(crate) fn fraction(&self) -> f64 {
        match self {
            Self::Links(search) => search.fraction(),
            Self::Cubes(cubes) => cubes.done,
        }
    }
}

impl Cubes {
    fn stride(&mut self, solution: &mut Vec<OptionId>, query: &Query) -> Outcome<Stride> {
        if let Some((listing, matrix, forced)) = &mut self.current {
            if let Some(rows) = listing.pop() {
                solution.extend_from_slice(forced);
                solution.extend(rows.iter().map(|&row| matrix.origins[usize::from(row)]));
                return Ok(Stride::Found);
            } else if listing.advance(&query.monitor)? {
                return Ok(Stride::Searching);
            }
            self.current = None;
        }
        self.done = self.begun;
        let Some((subtree, share)) = self.waiting.pop() else { return Ok(Stride::Finished) };
        if let Some(mut cube) = Cube::open(&subtree, self.rule, query)? {
            if let Some(parts) = cube.parts(&subtree, query)? {
                let shares = shares(parts.iter().map(|part| part.forecast), share);
                self.waiting.extend(parts.into_iter().zip(shares).rev());
                return Ok(Stride::Searching);
            }
            let forced = subtree.task.forced;
            self.current = cube.kernel.map(|kernel| (Listing::new(kernel), cube.matrix, forced));
        }
        self.begun += share;
        Ok(Stride::Searching)
    }
}
