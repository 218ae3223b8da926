//! The cheapest solutions, or those with the fewest pieces.

use std::collections::HashSet;

use exact_cover::{Cost, Problem, Solution, Solver};
use puzzle_model::{add_option, same_items};

use super::Reply;
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::Session;

/// A stopped run still prints its best solutions, but must end soon.
const MOST_BYTES_AFTER_STOP: usize = 16 << 20;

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
        if instance.obstacle().is_some() || limit == 0 {
            return Ranking::default();
        }
        self.follow(instance, u64::MAX, |progress| {
            self.find_in(problem, progress, |solver| one_of_each_class(instance, solver, limit))
        })
    }
}

fn one_of_each_class(instance: &Instance, solver: &Solver, limit: usize) -> Ranking {
    let (mut wanted, mut earlier) = (limit, Vec::new());
    loop {
        let (mut solutions, bound) = match solver.cheapest(wanted) {
            Ok(found) => (found, None),
            Err(unproved) => {
                let bound = unproved.bound();
                (unproved.into_best(), Some(bound))
            }
        };
        let is_all = solutions.len() < wanted;
        if instance.symmetry.is_some() {
            let mut seen = HashSet::new();
            solutions.iter_mut().for_each(|(_, found)| *found = instance.class_of(found));
            // What an earlier round has proved holds, however little a stopped one has found.
            solutions.splice(..0, earlier.iter().cloned());
            solutions.retain(|(_, class)| seen.insert(class.clone()));
            solutions.truncate(limit);
        }
        if solutions.len() == limit || is_all || bound.is_some() {
            let least = earlier.first().map(|(cost, _)| *cost);
            return Ranking { solutions, bound: bound.map(|bound| least.unwrap_or(bound)) };
        }
        (wanted, earlier) = (wanted.saturating_mul(4), solutions);
    }
}

impl Session {
    /// Lays out a ranking, and has `flush` take each piece of a long one. One that was cut short
    /// ends the run, once it is written.
    pub(super) fn show_ranking<E: From<Error>>(
        &self,
        instance: &Instance,
        Ranking { solutions, bound }: &Ranking,
        limit: usize,
        reply: &mut Reply,
        flush: &mut dyn FnMut(&mut Reply) -> Result<(), E>,
    ) -> Result<(), E> {
        if limit > 1 {
            reply.part_from_last(instance);
        }
        let Some(&(best, _)) = solutions.first() else {
            if let Some(bound) = bound {
                let known = format!("no solution was found yet; none costs less than {bound}");
                return Err(Error::cancelled(instance.remark(&known)).into());
            }
            (limit > 0).then(|| reply.solution(instance, None, None));
            return Ok(());
        };
        let (mut shown, mut late_bytes) = (0, 0);
        for (cost, solution) in solutions {
            let before = reply.text.len();
            // A solution that costs no more than the bound is proved, whatever comes after it.
            reply.priced(instance, solution, *cost, bound.filter(|bound| bound < cost));
            shown += 1;
            late_bytes += if self.go_on().is_err() { reply.text.len() - before } else { 0 };
            if late_bytes > MOST_BYTES_AFTER_STOP {
                break;
            }
            flush(reply)?;
        }
        let known = match bound {
            Some(bound) if *bound < best => {
                format!("the best so far costs {best}, and none costs less than {bound}")
            }
            Some(_) => {
                format!("the least cost is {best}, but the list of the cheapest is not complete")
            }
            None if shown < solutions.len() => format!("the least cost is {best}"),
            None => return Ok(()),
        };
        let cut = (shown < solutions.len()).then(|| {
            format!("; only {shown} of the {} that were found are shown", solutions.len())
        });
        reply.stop = Some(Error::CutShort(instance.remark(&(known + &cut.unwrap_or_default()))));
        Ok(())
    }
}
