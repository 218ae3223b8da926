//! Improves a plan that is going to be walked: it learns penalties for the items, and tries
//! propagating.
//!
//! Items that often end a node are first favoured. Where a long walk pays for more probes, all
//! penalties are then moved at random, both ways, and follow the smaller tree (Spall's SPSA).

use std::sync::Arc;

use cover_util::Random;

use super::cube::Cube;
use super::plan::Plan;
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::Query;
use crate::matrix::{Matrix, Primary, Rule};

const MOST: f64 = Primary::MOST_PENALTY as f64;
/// The pairs of probes whose mean tells how the search for penalties is doing.
const EPOCH: u32 = 8;

/// `walk_work` is what symmetry leaves of the plan's forecast. Returns whether the plan has changed.
pub(super) fn improve(plan: &mut Plan, walk_work: f64, query: &Query) -> Outcome<bool> {
    let (tuning, before) = (Tuning::of(query), plan.forecast.work);
    let budget = (walk_work * tuning.learning_share).min(query.longest_trial as f64);
    let probes = budget / plan.forecast.spent.max(1) as f64;
    let confirmations = (probes / 8.0).clamp(1.0, tuning.most_probes as f64) as u32;
    let adopt = |plan: &mut Plan, mut cube: Cube, margin: f64| {
        let forecast = cube.survey(confirmations, 0, query)?.total;
        if cube.kernel.is_some() && forecast.work * margin < plan.forecast.work {
            (plan.matrix, plan.rule, plan.forecast) = (cube.matrix, cube.rule, forecast);
        }
        Ok(())
    };
    if probes >= tuning.learning_probes {
        let (matrix, rule, plain) = plan.shortest.clone();
        let mut learner = Learner::new(Cube::new(matrix, rule, query)?, query);
        let end = query.monitor.spent() + budget as Work;
        let (mut penalties, mut work) = learner.by_failures((probes / 4.0).min(4.0) as u32)?;
        if work >= plain.work {
            penalties.fill(MOST / 2.0);
        }
        if probes >= tuning.learning_probes * f64::from(EPOCH) {
            work = learner.by_descent(&mut penalties, end, before, walk_work / before)?;
        }
        if work * tuning.learning_margin < before {
            set_penalties(&mut learner.cube, &penalties);
            adopt(plan, learner.cube, tuning.learning_margin)?;
        }
    }
    if probes >= tuning.propagating_probes
        && walk_work >= tuning.propagating_walk * plan.probe_work(query)
    {
        let rule = Rule { propagates: true, ..plan.rule };
        adopt(plan, Cube::new(Arc::clone(&plan.matrix), rule, query)?, tuning.learning_margin)?;
    }
    Ok(plan.forecast.work != before)
}

fn set_penalties(cube: &mut Cube, penalties: &[f64]) {
    let matrix: &mut Matrix = Arc::make_mut(&mut cube.matrix);
    for (item, penalty) in matrix.primaries.iter_mut().zip(penalties) {
        item.penalty = penalty.round().clamp(0.0, MOST) as u8;
    }
    cube.kernel.iter_mut().for_each(|kernel| kernel.take_penalties(matrix));
}

struct Learner<'a> {
    cube: Cube,
    random: Random,
    query: &'a Query,
}

impl<'a> Learner<'a> {
    fn new(cube: Cube, query: &'a Query) -> Self {
        Self { cube, random: Random::new(0), query }
    }

    fn probe(&mut self, seed: u64) -> Outcome<Forecast> {
        Ok(self.cube.survey(1, seed, self.query)?.total)
    }

    /// The penalties after some rounds, and the work that the last probe expects with them.
    fn by_failures(&mut self, rounds: u32) -> Outcome<(Vec<f64>, f64)> {
        let mut failures = vec![0.0; self.cube.matrix.primaries.len()];
        let mut penalties = failures.clone();
        for _ in 0..rounds.max(1) {
            self.cube.kernel.iter_mut().for_each(|kernel| kernel.count_failures());
            let seed = self.random.word();
            self.probe(seed)?;
            for (item, count) in
                self.cube.kernel.iter_mut().flat_map(|kernel| kernel.take_failures())
            {
                failures[item] += count as f64;
            }
            // A logarithm that is the same on every machine, in thirds of a doubling.
            let most = failures.iter().copied().fold(1.0, f64::max);
            let thirds =
                |rarity: f64| f64::from(((rarity * rarity * rarity) as u64).max(1).ilog2());
            penalties =
                failures.iter().map(|own| thirds(most / (own + most / 100.0)).min(MOST)).collect();
            set_penalties(&mut self.cube, &penalties);
        }
        let seed = self.random.word();
        Ok((penalties, self.probe(seed)?.work))
    }

    /// It goes on past `end` while it is ahead of the `rival` forecast, of which symmetry leaves a
    /// `part`. Returns the work that the last probes expect.
    fn by_descent(
        &mut self,
        penalties: &mut [f64],
        end: Work,
        rival: f64,
        part: f64,
    ) -> Outcome<f64> {
        let (monitor, tuning, start) =
            (&self.query.monitor, Tuning::of(&self.query), self.query.monitor.spent());
        let mut slowness = 1.0 / tuning.penalty_gain;
        // One for each way, so that two threads can probe at once.
        let mut cubes = vec![self.cube.clone(); 2];
        loop {
            slowness += tuning.penalty_slowing;
            let mut mean = 0.0;
            for _ in 0..EPOCH {
                let signs: Vec<f64> =
                    penalties.iter().map(|_| [-1.0, 1.0][self.random.index(2)]).collect();
                let moved = [tuning.penalty_step, -tuning.penalty_step].map(|step| {
                    Vec::from_iter(
                        penalties.iter().zip(&signs).map(|(own, sign)| own + step * sign),
                    )
                });
                let (seed, ways) = (self.random.word(), cubes.into_iter().zip(moved).collect());
                let probed = self.query.executor.map(self.query, ways, move |way, query| {
                    let (mut cube, penalties): (Cube, Vec<f64>) = way;
                    set_penalties(&mut cube, &penalties);
                    query.monitor.spend(cube.matrix.entries() as Work * 4);
                    Ok((cube.survey(1, seed, query)?.total.work, cube))
                })?;
                let (forth, back) = (probed[0].0, probed[1].0);
                cubes = probed.into_iter().map(|(_, cube)| cube).collect();
                let slope = (2.0 * (back - forth) / (back + forth + 1.0)).clamp(-1.0, 1.0);
                penalties.iter_mut().zip(signs).for_each(|(penalty, sign)| {
                    *penalty = (*penalty + slope * sign / slowness).clamp(0.0, MOST)
                });
                mean += (forth + back) / f64::from(2 * EPOCH);
            }
            let earned =
                (mean * part * tuning.winning_share).min(self.query.longest_refutation() as f64);
            let end =
                if mean * tuning.learning_margin < rival { start + earned as Work } else { end };
            if monitor.spent() >= end {
                // Moving the penalties makes trees a little larger.
                return Ok(mean / tuning.learning_margin);
            }
        }
    }
}
