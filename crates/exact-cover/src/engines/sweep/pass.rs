//! One pass over the stages, which keeps at most so many partial solutions at each.

use std::sync::Arc;

use super::layout::{Stage, State};
use crate::control::{Monitor, Outcome, Work};
use crate::engines::Objective;
use crate::relax::Proof;

const NONE: u32 = u32::MAX;

/// The order of the fields puts the cheapest of equal states first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    state: State,
    cost: i128,
    /// What its reduced costs add to the bound of the relaxation.
    penalty: i128,
    /// Its rows are this one, if any, and those that the trail has at `link`.
    row: u32,
    link: u32,
}

pub(super) struct Pass {
    stages: std::vec::IntoIter<Stage>,
    proof: Option<Arc<Proof>>,
    width: usize,
    level: Vec<Partial>,
    /// Rows, each with the link to those before it.
    trail: Vec<(u32, u32)>,
    /// The least penalty of a partial solution that there was no room for.
    least_dropped: Option<i128>,
}

impl Pass {
    pub(super) const BYTES_PER_PARTIAL: usize = size_of::<Partial>();

    pub(super) fn new(stages: Vec<Stage>, proof: Option<Arc<Proof>>, width: usize) -> Self {
        let level = vec![Partial { state: 0, cost: 0, penalty: 0, row: NONE, link: NONE }];
        Self {
            stages: stages.into_iter(),
            proof,
            width,
            level,
            trail: Vec::new(),
            least_dropped: None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.trail.capacity() + 4 * self.width * Self::BYTES_PER_PARTIAL
    }

    /// Takes one stage, and returns its work. `None` if there is none left.
    pub(super) fn advance(
        &mut self,
        objective: &Objective,
        monitor: &Monitor,
    ) -> Outcome<Option<Work>> {
        let Some(stage) = self.stages.next().filter(|_| !self.level.is_empty()) else {
            return Ok(None);
        };
        let margin = self.proof.as_ref().map_or(0, |proof| proof.margin(objective.cutoff()));
        let penalty = |row: u32| self.proof.as_ref().map_or(0, |proof| proof.penalty(row as usize));
        let mut moves: Vec<_> =
            stage.moves.iter().map(|taking| (penalty(taking.row), taking)).collect();
        moves.sort_by_key(|&(penalty, _)| penalty);
        let (mut next, mut work) =
            (Vec::with_capacity(self.level.len()), 500 + 50 * moves.len() as Work);
        for (step, parent) in std::mem::take(&mut self.level).into_iter().enumerate() {
            monitor.step(step)?;
            let most = margin - parent.penalty;
            next.extend(
                stage
                    .close(parent.state)
                    .filter(|_| most >= 0)
                    .map(|state| Partial { state, ..parent }),
            );
            for &(penalty, taking) in moves.iter().take_while(|&&(penalty, _)| penalty <= most) {
                work += 8;
                if let Some(state) = taking.apply(parent.state).and_then(|state| stage.close(state))
                {
                    let cost = parent.cost + objective.prices.exact(taking.row);
                    next.push(Partial {
                        state,
                        cost,
                        penalty: parent.penalty + penalty,
                        row: taking.row,
                        ..parent
                    });
                }
            }
            if next.len() > 3 * self.width {
                work += self.thin_out(&mut next, objective.wanted);
                monitor.poll()?;
            }
        }
        work += self.thin_out(&mut next, objective.wanted);
        for partial in next.iter_mut().filter(|partial| partial.row != NONE) {
            self.trail.push((std::mem::replace(&mut partial.row, NONE), partial.link));
            partial.link = self.trail.len() as u32 - 1;
        }
        self.level = next;
        Ok(Some(work))
    }

    /// Merges equal states, and keeps the most promising.
    fn thin_out(&mut self, level: &mut Vec<Partial>, wanted: usize) -> Work {
        let work = level.len() as Work * (40 + 12 * (level.len() + 1).ilog2() as Work);
        level.sort_unstable();
        let (mut last, mut equals) = (None, 0);
        level.retain(|partial| {
            equals =
                if last.replace(partial.state) == Some(partial.state) { equals + 1 } else { 0 };
            equals < wanted
        });
        if level.len() > self.width {
            let key = |partial: &Partial| {
                (partial.penalty, partial.cost, partial.state, partial.row, partial.link)
            };
            let dropped = level.select_nth_unstable_by_key(self.width, key).1.penalty;
            self.least_dropped =
                Some(self.least_dropped.map_or(dropped, |least| least.min(dropped)));
            level.truncate(self.width);
        }
        work
    }

    /// Hands over the solutions of a pass that has ended, and what it proves.
    pub(super) fn conclude(&self, objective: &Objective, monitor: &Monitor) -> Outcome<()> {
        for (step, partial) in self.level.iter().enumerate() {
            monitor.step(step)?;
            let links =
                std::iter::successors(self.trail.get(partial.link as usize), |&&(_, link)| {
                    self.trail.get(link as usize)
                });
            objective.offer(&Vec::from_iter(links.map(|&(row, _)| row)));
        }
        objective.raise_bound(match (self.least_dropped, &self.proof) {
            (None, _) => i64::MAX,
            (Some(penalty), Some(proof)) => proof.bound_with(penalty),
            (Some(_), None) => i64::MIN,
        });
        Ok(())
    }
}
