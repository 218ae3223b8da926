//! Picks the split whose two answers both raise the bound most: by probing a few, and by what
//! each has gained before.

use cover_util::{Lists, mix};
use foldhash::HashSet;

use super::{Expander, Solved};
use crate::control::{Outcome, Work};
use crate::engines::branch_and_bound::model::Model;
use crate::engines::branch_and_bound::node::{Decision, Split, Subproblem};
use crate::engines::branch_and_bound::pseudocosts::Observation;
use crate::engines::branch_and_bound::relaxation::ABSENT;
use crate::relax::Simplex;

const FRACTIONAL: std::ops::Range<f64> = 1e-4..1.0 - 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    split: Split,
    /// How much the relaxation says yes.
    value: f64,
    /// By answer.
    gains: [f64; 2],
    bounds: [Option<i64>; 2],
    observations: f64,
    is_probed: bool,
}

impl Choice {
    /// Where no split is fractional: any row that is still open, and a chosen one if there is one.
    pub(super) fn blind(subproblem: &Subproblem, solved: &Solved<'_>) -> Self {
        let rows = &solved.relaxation.rows;
        let mut chosen = solved.support.iter().map(|&(variable, _)| rows[variable as usize]);
        let row = chosen.find(|row| subproblem.live.binary_search(row).is_ok());
        Self::taking(row.or(subproblem.live.first().copied()).unwrap_or(rows[0]))
    }

    /// Of the first few fractional rows by rank, the one that is nearest to being chosen.
    fn greedy(solved: &Solved<'_>, model: &Model) -> Option<Self> {
        let mut fractional =
            Vec::from_iter(solved.point(&[]).filter(|own| FRACTIONAL.contains(&own.1)));
        fractional.sort_unstable_by_key(|own| model.ranks.get(own.0 as usize));
        let first = fractional.iter().take(if model.ranks.is_empty() {
            usize::MAX
        } else {
            model.tuning.dive_window
        });
        Some(Self::taking(first.max_by(|a, b| a.1.total_cmp(&b.1))?.0))
    }

    fn taking(row: u32) -> Self {
        Self {
            split: Split::Row(row),
            value: 1.0,
            gains: [0.0; 2],
            bounds: [None; 2],
            observations: 0.0,
            is_probed: true,
        }
    }

    fn decision(&self, answer: bool) -> Decision {
        Decision {
            split: self.split,
            answer,
            distance: if answer { 1.0 - self.value } else { self.value },
        }
    }

    /// Each with its gain and bound, and the likelier one first.
    pub(super) fn answers(self) -> [(Decision, f64, Option<i64>); 2] {
        let is_yes = self.value > 0.3;
        [is_yes, !is_yes].map(|answer| {
            let distance = if self.is_probed { 0.0 } else { self.decision(answer).distance };
            let side = usize::from(answer);
            (Decision { distance, ..self.decision(answer) }, self.gains[side], self.bounds[side])
        })
    }

    fn score(&self, least: f64) -> f64 {
        self.gains[0].max(least) * self.gains[1].max(least)
    }
}

impl Expander<'_> {
    pub(super) fn choose(
        &mut self,
        solved: &Solved<'_>,
        depth: u32,
        simplex: &mut Simplex<'_>,
    ) -> Outcome<Option<Choice>> {
        if self.effort.probes == 0 {
            return Ok(Choice::greedy(solved, self.model));
        }
        let (tuning, least) = (self.model.tuning, 1e-6 * self.model.scale);
        let choice = |(split, value)| {
            let (gains, observations) = self.pseudocosts.expect(split, value);
            Choice { split, value, gains, bounds: [None; 2], observations, is_probed: false }
        };
        let mut choices: Vec<_> = self.splits(solved).into_iter().map(choice).collect();
        self.findings.work += 250 * choices.len() as Work;
        let probes = ((self.effort.probes as f64
            * (1.0 + tuning.root_probing / (1.0 + depth as f64))) as usize)
            .min(choices.len());
        let by_score = |a: &Choice, b: &Choice| {
            b.score(least).total_cmp(&a.score(least)).then(a.split.cmp(&b.split))
        };
        if probes + 1 < choices.len() {
            choices.select_nth_unstable_by(probes, by_score);
            choices.truncate(probes + 1);
        }
        choices.sort_unstable_by(by_score);
        let (mut best, mut anchor, mut misses) = (None::<Choice>, None, 0);
        for mut choice in choices.iter().copied().take(probes) {
            if choice.observations < tuning.reliable_observations {
                self.monitor.poll()?;
                let anchor = match &anchor {
                    Some(anchor) => anchor,
                    None => anchor.insert(simplex.anchor(self.monitor)?),
                };
                let (before, limit) = (simplex.objective(), self.limit(solved.paid));
                choice.is_probed = true;
                for answer in [true, false] {
                    let fixed = self.fixed_by(choice.split, answer, solved);
                    let (after, proof) = simplex.probe(anchor, &fixed, limit, tuning.probe_pivots);
                    proof.iter().for_each(|proof| self.note_bound(proof, solved));
                    let bound = proof.map(|proof| proof.bound());
                    let (side, bound) =
                        (usize::from(answer), bound.map(|bound| bound.saturating_add(solved.paid)));
                    (choice.gains[side], choice.bounds[side]) =
                        (after.min(limit + self.model.scale) - before, bound);
                    if after <= limit || after.is_finite() {
                        let (decision, gain) = (choice.decision(answer), choice.gains[side]);
                        self.findings.observations.push(Observation { decision, gain });
                    }
                    if bound.is_some_and(|bound| bound >= self.cutoff) {
                        choice.gains[0] = if answer { 0.0 } else { choice.gains[0] };
                        return Ok(Some(choice));
                    }
                }
            }
            misses += 1;
            if best.is_none_or(|best| choice.score(least) > best.score(least)) {
                (best, misses) = (Some(choice), 0);
            } else if 2 * misses > probes {
                break;
            }
        }
        Ok(best.or(choices.first().copied()))
    }

    /// The splits to which the relaxation says neither yes nor no, with how much it says yes.
    /// Of several that part its rows alike, only the first is given, and single rows come first.
    fn splits(&mut self, solved: &Solved<'_>) -> Vec<(Split, f64)> {
        let (matrix, slots) = (&*self.model.matrix, &solved.residual.slots);
        let support = solved.support.iter().filter(|&&(v, value)| {
            FRACTIONAL.contains(&value) && (v as usize) < solved.relaxation.free
        });
        let support: Vec<_> =
            support.map(|&(v, value)| (solved.relaxation.rows[v as usize], value)).collect();
        let uses = support.iter().flat_map(|&(row, value)| {
            matrix.rows[row as usize].iter().map(move |cell| (cell.item as usize, (row, value)))
        });
        let columns = Lists::grouped(matrix.items, uses.filter(|&(item, _)| slots[item].is_once()));
        let fingerprint = |row: u32| mix(u64::from(row) + 1);
        let mut seen: HashSet<_> = support.iter().map(|&(row, _)| fingerprint(row)).collect();
        let mut splits: Vec<_> =
            support.iter().map(|&(row, value)| (Split::Row(row), value)).collect();
        let mut shares = Vec::new();
        let mut tallies = vec![(0.0, 0_u64); matrix.items + matrix.colours];
        for (item, column) in (0..).zip(columns.iter()) {
            for &(row, value) in column {
                self.findings.work += 20 + 10 * matrix.rows[row as usize].len() as Work;
                for vertex in matrix.rows[row as usize].iter().map(|&cell| matrix.vertex(cell)) {
                    if tallies[vertex].0 == 0.0 {
                        shares.push(vertex);
                    }
                    tallies[vertex] =
                        (tallies[vertex].0 + value, tallies[vertex].1 ^ fingerprint(row));
                }
            }
            for vertex in shares.drain(..) {
                let (value, hash) = std::mem::take(&mut tallies[vertex]);
                if vertex != item as usize && FRACTIONAL.contains(&value) && seen.insert(hash) {
                    let is_mutual = slots.get(vertex).is_some_and(|slot| slot.room == 1);
                    splits.push((Split::Pair { item, vertex: vertex as u32, is_mutual }, value));
                }
            }
        }
        splits
    }

    /// The variables that an answer fixes, with their values.
    fn fixed_by(&mut self, split: Split, answer: bool, solved: &Solved<'_>) -> Vec<(u32, bool)> {
        let relaxation = solved.relaxation;
        let (item, vertex) = match split {
            Split::Pair { item, vertex, .. } => (item, vertex),
            Split::Row(row) => {
                let variable = relaxation.rows[..relaxation.free].binary_search(&row);
                return Vec::from_iter(variable.map(|variable| (variable as u32, answer)));
            }
        };
        let constraints = [item, vertex].into_iter().take(1 + usize::from(answer));
        let constraints = constraints.filter_map(|item| relaxation.constraints.get(item as usize));
        let variables = constraints
            .filter(|&&c| c != ABSENT)
            .flat_map(|&c| relaxation.program.terms(c as usize).map(|term| term.0 as u32));
        let rules_out = |&variable: &u32| {
            self.findings.work += 30;
            split.rules_out(answer, relaxation.rows[variable as usize], &self.model.matrix)
        };
        variables.filter(rules_out).map(|variable| (variable, false)).collect()
    }
}
