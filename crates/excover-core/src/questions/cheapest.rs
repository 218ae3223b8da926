//! The cheapest solutions, or those with the fewest pieces.

use std::collections::HashSet;

use exact_cover::{Cost, Problem, Solution, Solver};
use puzzle_model::{add_option, same_items};

use super::puzzles::Instances;
use crate::error::{Error, Result};
use crate::event::{Answer, Found, Outlet, Sink};
use crate::family::Instance;
use crate::session::Session;

/// A stopped run still prints its best solutions, but must end soon.
const MOST_BYTES_AFTER_STOP: usize = 16 << 20;

/// The best solutions in order, with their costs.
#[derive(Default)]
pub struct Ranking {
    /// How many were asked for.
    limit: usize,
    solutions: Vec<(Cost, Solution)>,
    /// If the session was cancelled before it had a proof: what no solution costs less than.
    bound: Option<Cost>,
}

impl Session {
    pub(super) fn cheapest(&self, instance: &Instance, limit: u64) -> Ranking {
        self.rank(instance, instance.searched(), limit)
    }

    /// The solutions with the fewest options or pieces.
    pub(super) fn fewest(&self, instance: &Instance, limit: u64) -> Result<Ranking> {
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
    fn rank(&self, instance: &Instance, problem: &Problem, limit: u64) -> Ranking {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        if instance.obstacle().is_some() || limit == 0 {
            return Ranking { limit, ..Ranking::default() };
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
            return Ranking { limit, solutions, bound: bound.map(|bound| least.unwrap_or(bound)) };
        }
        (wanted, earlier) = (wanted.saturating_mul(4), solutions);
    }
}

impl Session {
    /// Ranks the solutions of each puzzle, several at once. A ranking is delivered piece by piece,
    /// since its text may be many times its size.
    pub(super) fn each_ranking(
        &self,
        instances: Instances<'_>,
        Outlet { empty, deliver }: &mut Outlet<'_, impl Sink>,
        rank: impl Fn(&Instance) -> Result<Ranking> + Sync,
    ) -> Result<()> {
        let sink = &mut empty.clone();
        self.in_order(
            instances,
            |instance| Ok((rank(&instance)?, instance)),
            |(ranking, instance)| {
                instance.note_obstacle(sink);
                match self.say_ranking(&instance, &ranking, sink, deliver) {
                    end @ (Ok(()) | Err(Error::CutShort(_))) => deliver(sink).and(end),
                    failure => failure,
                }
            },
        )
    }

    /// Has `flush` take each piece of a long ranking. One that was cut short ends the run.
    pub(super) fn say_ranking<S: Sink>(
        &self,
        instance: &Instance,
        Ranking { limit, solutions, bound }: &Ranking,
        sink: &mut S,
        flush: &mut dyn FnMut(&mut S) -> Result<()>,
    ) -> Result<()> {
        if let Some(bound) = *bound {
            instance.say(Answer::Bound(bound), sink);
            if solutions.is_empty() {
                flush(sink)?;
                let known = format!("no solution was found yet; none costs less than {bound}");
                return Err(Error::cancelled(instance.remark(&known)));
            }
        }
        if *limit > 1 {
            instance.say(Answer::List, sink);
        }
        let Some(&(best, _)) = solutions.first() else {
            (*limit > 0).then(|| instance.say(Answer::solution(None), sink));
            return Ok(());
        };
        let (mut shown, mut late_bytes) = (0, 0);
        for (cost, solution) in solutions {
            let before = sink.printed_bytes();
            // A solution that costs no more than the bound is proved, whatever comes after it.
            let (options, bound) = (Some(&solution[..]), bound.filter(|bound| bound < cost));
            let found = Found { options, cost: Some(*cost), bound, ..Found::default() };
            instance.say(Answer::Solution(found), sink);
            shown += 1;
            late_bytes += if self.go_on().is_err() { sink.printed_bytes() - before } else { 0 };
            if late_bytes > MOST_BYTES_AFTER_STOP {
                break;
            }
            flush(sink)?;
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
        Err(Error::CutShort(instance.remark(&(known + &cut.unwrap_or_default()))))
    }
}
