//! The cheapest solutions, or those with the fewest pieces.

use std::collections::HashSet;

use exact_cover::{Cost, Problem, Solution, Solver};
use puzzle_model::{add_option, same_items};

use super::Reply;
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::Session;

/// The best solutions in order, with their costs.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    solutions: Vec<(Cost, Solution)>,
    bound: Option<Cost>,
}

impl Ranking {
    /// Cheapest first. With a [`bound`](Self::bound), there may be cheaper ones.
    pub fn solutions(&self) -> &[(Cost, Solution)] {
        &self.solutions
    }

    /// If the session was cancelled before it had a proof: what no solution costs less than.
    pub fn bound(&self) -> Option<Cost> {
        self.bound
    }
}

impl Session {
    /// The `limit` cheapest solutions of one of the [`priced_instances`](Self::priced_instances).
    pub fn cheapest(&self, instance: &Instance, limit: usize) -> Ranking {
        self.rank(instance, instance.searched(), limit)
    }

    /// The `limit` solutions with the fewest options or pieces.
    ///
    /// # Errors
    ///
    /// The matrix is past a limit.
    pub fn fewest(&self, instance: &Instance, limit: usize) -> Result<Ranking> {
        let searched = instance.searched();
        let mut builder = same_items(searched);
        for option in searched.options() {
            let is_gap =
                instance.class_of(&[option]).iter().any(|&own| instance.puzzle.is_gap(own));
            let cost = Some(if is_gap { Cost::ZERO } else { Cost::ONE });
            let entries = searched.entries(option).iter().copied();
            add_option(&mut builder, entries, cost).map_err(Error::refused)?;
        }
        Ok(self.rank(instance, &builder.build().map_err(Error::refused)?, limit))
    }

    /// `problem` has the options of the instance's own, at any costs.
    fn rank(&self, instance: &Instance, problem: &Problem, limit: usize) -> Ranking {
        if instance.obstacle.is_some() || limit == 0 {
            return Ranking::default();
        }
        self.follow(instance, u64::MAX, |progress| {
            self.find_in(problem, progress, |solver| one_of_each_class(instance, solver, limit))
        })
    }
}

fn one_of_each_class(instance: &Instance, solver: &Solver, limit: usize) -> Ranking {
    let mut wanted = limit;
    loop {
        let (found, bound) = match solver.cheapest(wanted) {
            Ok(found) => (found, None),
            Err(unproved) => (unproved.best().to_vec(), Some(unproved.bound())),
        };
        let mut seen = HashSet::new();
        let classes = found.iter().map(|(cost, found)| (*cost, instance.class_of(found)));
        let solutions: Vec<_> =
            classes.filter(|(_, class)| seen.insert(class.clone())).take(limit).collect();
        if solutions.len() == limit || found.len() < wanted || bound.is_some() {
            return Ranking { solutions, bound };
        }
        wanted = wanted.saturating_mul(4);
    }
}

impl Reply {
    /// A ranking that was cut short ends the run, once it is written.
    pub(super) fn ranking(
        &mut self,
        instance: &Instance,
        ranking: &Ranking,
        limit: usize,
    ) -> Result<()> {
        let Ranking { solutions, bound } = ranking;
        if limit > 1 {
            self.part_from_last(instance);
        }
        match (&solutions[..], bound) {
            ([], Some(bound)) => {
                let known = format!("no solution was found yet; none costs less than {bound}");
                return Err(Error::cancelled(instance.remark(&known)));
            }
            ([], None) if limit > 0 => self.solution(instance, None, None),
            ([(best, _), ..], Some(bound)) => {
                let known =
                    format!("the best so far costs {best}, and none costs less than {bound}");
                self.stop = Some(Error::CutShort(instance.remark(&known)));
            }
            _ => {}
        }
        solutions
            .iter()
            .for_each(|(cost, solution)| self.priced(instance, solution, *cost, *bound));
        Ok(())
    }
}
