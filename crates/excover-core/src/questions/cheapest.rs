//! The cheapest solutions, the dearest, or those with the fewest pieces.

use std::collections::{BTreeMap, HashSet};

use exact_cover::{Cost, OptionId, Problem, Solution, Solver, StopReason};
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
    /// If it ended before it had a proof: what no solution is better than.
    bound: Option<Cost>,
    is_greatest: bool,
    /// Whether it ended since it was as near to the bound as was asked.
    is_near: bool,
}

impl Ranking {
    pub(super) fn into_best(self) -> Option<Solution> {
        self.solutions.into_iter().next().map(|best| best.1)
    }
}

/// What an option counts for where the fewest are wanted.
pub(super) fn piece_cost(instance: &Instance, option: OptionId) -> Cost {
    let is_gap = instance.class_of(&[option]).iter().any(|&own| instance.puzzle.is_gap(own));
    if is_gap { Cost::ZERO } else { Cost::ONE }
}

impl Session {
    pub(super) fn best(
        &self,
        instance: &Instance,
        limit: u64,
        is_greatest: bool,
    ) -> Result<Ranking> {
        let ranking = self.rank(instance, instance.searched(), limit, is_greatest)?;
        self.coming_apart(instance, ranking, |own| instance.puzzle.problem().total_cost(own))
    }

    /// The solutions with the fewest options or pieces.
    pub(super) fn fewest(&self, instance: &Instance, limit: u64) -> Result<Ranking> {
        let searched = instance.searched();
        let mut builder = same_items(searched);
        for option in searched.options() {
            let cost = Some(piece_cost(instance, option));
            let entries = searched.entries(option).iter().copied();
            add_option(&mut builder, entries, cost).map_err(Error::refused)?;
        }
        let ranking =
            self.rank(instance, &builder.build().map_err(Error::refused)?, limit, false)?;
        self.coming_apart(instance, ranking, |own| {
            Cost::from(own.iter().filter(|&&option| !instance.puzzle.is_gap(option)).count() as i64)
        })
    }

    /// A ranking of assemblies stands if all of them come apart. Otherwise every assembly is tested.
    fn coming_apart(
        &self,
        instance: &Instance,
        mut ranking: Ranking,
        cost: impl Fn(&[OptionId]) -> Cost,
    ) -> Result<Ranking> {
        let Some(apart) = self.apart(instance) else { return Ok(ranking) };
        let Some(&(best, _)) = ranking.solutions.first() else { return Ok(ranking) };
        let passes = |(_, own): &(Cost, Solution)| apart.passes(own) == Ok(true);
        if ranking.solutions.iter().all(passes) {
            return Ok(ranking);
        }
        let Ranking { limit, is_greatest, .. } = ranking;
        let mut kept = BTreeMap::new();
        let mut number = 0_i64;
        let searched = apart.tally(|own| {
            // Of equals the earlier is the better.
            number += if is_greatest { -1 } else { 1 };
            kept.insert((cost(&own), number), own);
            if kept.len() > limit {
                _ = if is_greatest { kept.pop_first() } else { kept.pop_last() };
            }
        });
        ranking.bound = match searched {
            Ok(_) => None,
            Err(Error::Cancelled(_)) => Some(ranking.bound.unwrap_or(best)),
            Err(other) => return Err(other),
        };
        ranking.solutions = kept.into_iter().map(|((cost, _), own)| (cost, own)).collect();
        if is_greatest {
            ranking.solutions.reverse();
        }
        for (_, own) in ranking.solutions.iter().filter(|_| ranking.bound.is_none()) {
            apart
                .passes(own)
                .map_err(|halt| apart.failure(halt, "the levels are not all known"))?;
        }
        Ok(Ranking { is_near: false, ..ranking })
    }

    /// `problem` has the options of the instance's own, at any costs.
    fn rank(
        &self,
        instance: &Instance,
        problem: &Problem,
        limit: u64,
        is_greatest: bool,
    ) -> Result<Ranking> {
        let (limit, start) = (usize::try_from(limit).unwrap_or(usize::MAX), self.start(instance)?);
        let empty = Ranking { limit, is_greatest, ..Ranking::default() };
        if instance.obstacle().is_some() || limit == 0 {
            return Ok(empty);
        }
        self.follow(instance, u64::MAX, |progress| {
            self.find_in(problem, progress, |solver| {
                Ok(one_of_each_class(instance, &self.aimed(solver, start)?, empty))
            })
        })
    }
}

fn one_of_each_class(instance: &Instance, solver: &Solver, empty: Ranking) -> Ranking {
    let (limit, mut wanted, mut earlier) = (empty.limit, empty.limit, Vec::new());
    loop {
        let (bound, is_near, mut solutions) =
            match if empty.is_greatest { solver.maximise(wanted) } else { solver.cheapest(wanted) }
            {
                Ok(found) => (None, false, found),
                Err(unproved) => (
                    Some(unproved.bound()),
                    unproved.reason() == StopReason::Gap,
                    unproved.into_best(),
                ),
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
        if solutions.len() == limit || is_all || bound.is_some() && !is_near {
            let least = earlier.first().map(|(cost, _)| *cost);
            return Ranking {
                solutions,
                bound: bound.map(|bound| least.unwrap_or(bound)),
                is_near,
                ..empty
            };
        }
        (wanted, earlier) = (wanted.saturating_mul(4), if is_near { earlier } else { solutions });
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
        &Ranking { limit, ref solutions, bound, is_greatest, is_near }: &Ranking,
        sink: &mut S,
        flush: &mut dyn FnMut(&mut S) -> Result<()>,
    ) -> Result<()> {
        let (less, least, cheapest) = if is_greatest {
            ("more", "greatest", "dearest")
        } else {
            ("less", "least", "cheapest")
        };
        let is_open =
            |bound: Cost, cost: Cost| if is_greatest { bound > cost } else { bound < cost };
        if let Some(bound) = bound {
            instance.say(Answer::Bound(bound), sink);
            if solutions.is_empty() {
                flush(sink)?;
                let known = format!("no solution was found yet; none costs {less} than {bound}");
                return Err(Error::cancelled(instance.remark(&known)));
            }
        }
        if limit > 1 {
            instance.say(Answer::List, sink);
        }
        let Some(&(best, _)) = solutions.first() else {
            (limit > 0).then(|| instance.say(Answer::solution(None), sink));
            return Ok(());
        };
        let (mut shown, mut late_bytes) = (0, 0);
        for (cost, solution) in solutions {
            let before = sink.printed_bytes();
            // A solution that meets the bound is proved, whatever comes after it.
            let (options, bound) =
                (Some(&solution[..]), bound.filter(|&bound| is_open(bound, *cost)));
            let found =
                Found { options, cost: Some(*cost), bound, is_greatest, ..Found::default() };
            instance.say(Answer::Solution(found), sink);
            shown += 1;
            late_bytes += if self.go_on().is_err() { sink.printed_bytes() - before } else { 0 };
            if late_bytes > MOST_BYTES_AFTER_STOP {
                break;
            }
            flush(sink)?;
        }
        let known = match bound {
            Some(_) if is_near && shown == solutions.len() => return Ok(()),
            Some(bound) if is_open(bound, best) => {
                format!("the best so far costs {best}, and none costs {less} than {bound}")
            }
            Some(_) => {
                format!(
                    "the {least} cost is {best}, but the list of the {cheapest} is not complete"
                )
            }
            None if shown < solutions.len() => format!("the {least} cost is {best}"),
            None => return Ok(()),
        };
        let cut = (shown < solutions.len()).then(|| {
            format!("; only {shown} of the {} that were found are shown", solutions.len())
        });
        Err(Error::CutShort(instance.remark(&(known + &cut.unwrap_or_default()))))
    }
}
