//! Makes a part in a given way, from the best solution and the relaxation.

use std::sync::Arc;

use cover_util::{Random, mix};

use super::part::{Part, Report};
use super::region::Region;
use super::way::{Record, Way};
use crate::control::Work;
use crate::engines::branch_and_bound::expand::Root;
use crate::engines::branch_and_bound::model::Model;
use crate::engines::branch_and_bound::residual::Residual;
use crate::engines::branch_and_bound::tree::Tree;

pub(super) struct Chooser {
    model: Arc<Model>,
    random: Random,
    /// The rows of each item.
    degrees: Vec<u32>,
    /// The rows that may be in a cheaper solution, by reduced cost, and the root that they are from.
    ranked: Vec<u32>,
    ranked_at: Option<u32>,
    /// The most rows that a dive had taken when it got stuck, in order, and how often it has gone on from these.
    stuck: Vec<u32>,
    resumptions: usize,
    pub(super) work: Work,
}

/// The rows of a recent relaxation: those above 0, and those at 1. Both ascend.
struct Point {
    support: Vec<u32>,
    whole: Vec<u32>,
}

impl Chooser {
    pub(super) fn new(model: Arc<Model>, seed: u64) -> Self {
        let mut degrees = vec![0; model.matrix.items];
        model.matrix.rows.values().iter().for_each(|cell| degrees[cell.item as usize] += 1);
        let (ranked, ranked_at, stuck, resumptions, work) = Default::default();
        Self {
            model,
            random: Random::new(seed),
            degrees,
            ranked,
            ranked_at,
            stuck,
            resumptions,
            work,
        }
    }

    pub(super) fn is_diving(&self) -> bool {
        !self.stuck.is_empty()
    }

    /// Takes note of a dive. Returns whether it is to go on.
    pub(super) fn resumes(&mut self, report: &Report) -> bool {
        self.resumptions += 1;
        if report.stuck.len() > self.stuck.len() {
            (self.stuck, self.resumptions) = (report.stuck.clone(), 0);
        }
        if report.solution.is_some() || self.resumptions > self.model.tuning.most_resumptions {
            self.stuck.clear();
        }
        self.is_diving()
    }

    pub(super) fn rank_rows(&mut self, tree: &Tree) {
        if self.ranked_at.replace(tree.roots) == Some(tree.roots) {
            return;
        }
        let (matrix, prices) = (&self.model.matrix, &self.model.objective.prices.units);
        let mut rated: Vec<(f32, u32)> = match &tree.root {
            Some(Root { subproblem, reduced_costs }) => {
                let live = reduced_costs.iter().copied().zip(subproblem.live.iter().copied());
                subproblem.taken.iter().map(|&row| (f32::MIN, row)).chain(live).collect()
            }
            None => (0..)
                .zip(matrix.rows.iter().zip(prices))
                .map(|(row, (cells, &price))| (price as f32 / cells.len() as f32, row))
                .collect(),
        };
        rated.sort_unstable_by(|a, b| {
            a.0.total_cmp(&b.0).then(mix(a.1.into()).cmp(&mix(b.1.into())))
        });
        self.work += 100 * rated.len() as Work;
        self.ranked = rated.into_iter().map(|(_, row)| row).collect();
    }

    /// `None` if the way has nothing to go by, or nothing smaller than the whole problem.
    pub(super) fn part(
        &mut self,
        record: &mut Record,
        tree: &Tree,
        best: Option<&[u32]>,
        allowance: Work,
    ) -> Option<Part> {
        let (way, tuning) = (record.way, self.model.tuning);
        // The relaxation is a far better guide once it has its cuts.
        let is_early =
            tree.is_cutting() && (way != Way::Dive || tree.roots < tuning.roots_before_dive);
        if way.is_global() && is_early && best.is_some() && !self.is_diving() {
            return None;
        }
        let is_quick = tree.root_work <= tuning.quick_root;
        if way == Way::FirstDive && !is_quick
            || way == Way::Dive && is_quick && best.is_some() && !self.is_diving()
        {
            return None;
        }
        let rows_over =
            |least: f64| tree.point.iter().filter(|own| own.1 > least).map(|own| own.0).collect();
        let point =
            tree.root.as_ref().map(|_| Point { support: rows_over(0.0), whole: rows_over(0.999) });
        let mut kept = self.kept(record, point.as_ref(), best)?;
        kept.sort_unstable();
        let wanted =
            [best.unwrap_or_default(), point.as_ref().map_or(&[], |point| &point.support)].concat();
        let mut live = self.live(record, &kept, &wanted)?;
        if way == Way::Dive {
            // A dive that finishes one place before the next meets its dead ends soon after their causes.
            let (small, core) =
                (|item: usize, _| self.degrees[item].into(), core(&self.model, &self.ranked));
            let region = Region::new(&self.model.matrix, &live, core, 1.0, &mut self.random);
            live = region.along_items(None, small).freed().collect();
            self.work += 1000 * live.len() as Work;
        }
        let least = match way {
            Way::FirstDive => tuning.quick_root + 2 * tuning.dive_roots * tree.root_work,
            Way::Dive => tuning.dive_roots * tree.root_work,
            _ if way.is_global() => tree.root_work / 8,
            _ => 0,
        };
        Some(Part { kept, live, way, allowance: allowance.max(least), seed: self.random.word() })
    }

    fn kept(
        &mut self,
        record: &mut Record,
        point: Option<&Point>,
        best: Option<&[u32]>,
    ) -> Option<Vec<u32>> {
        let (way, tuning) = (record.way, self.model.tuning);
        let is_resumed = way == Way::Dive && self.is_diving();
        let agreed_and_disputed = || {
            let whole = &point?.whole;
            Some(best?.iter().partition(|row| whole.binary_search(row).is_ok()))
        };
        // All of the first are kept, and of the second all but a region.
        let (mut kept, plan) = match way {
            Way::FirstDive => {
                return point.and_then(|_| record.size.replace(1.0).is_none().then(Vec::new));
            }
            Way::Core => {
                record.size.get_or_insert(tuning.core_rows);
                return point.map(|_| Vec::new());
            }
            Way::Dive if is_resumed => (Vec::new(), self.stuck.clone()),
            Way::Dive | Way::Rounding => (Vec::new(), point?.whole.clone()),
            Way::Agreement => (Vec::new(), agreed_and_disputed()?.0),
            Way::Dispute => agreed_and_disputed()?,
            _ => (Vec::new(), best?.to_vec()),
        };
        let few = tuning.first_freed as f64 / plan.len().max(1) as f64;
        let size = match way {
            Way::Dive if is_resumed => (few * (1 + self.resumptions) as f64).min(0.5),
            Way::Dive => *record.size.get_or_insert(tuning.freed_part),
            _ if way.is_global() => *record.size.get_or_insert(few.min(tuning.freed_part) / 3.0),
            _ => *record.size.get_or_insert(few.min(tuning.freed_part)),
        };
        let links = match way {
            Way::Dispute | Way::Agreement | Way::AlongRelaxation => &point?.support,
            _ => core(&self.model, &self.ranked),
        };
        let region = Region::new(&self.model.matrix, &plan, links, size, &mut self.random);
        let small = |item: usize, _| self.degrees[item].into();
        let region = match way {
            Way::Dive if is_resumed => region.along_items(Some(plan.len() - 1), small),
            Way::Dispute | Way::SmallItems => region.along_items(None, small),
            Way::NearItems => region.along_items(None, |_, reached| reached as f64),
            _ => region.along_links(),
        };
        kept.extend(region.kept());
        self.work += (40 * self.model.matrix.items + 400 * (plan.len() + links.len())) as Work;
        Some(kept)
    }

    /// Of the rows that go with the kept ones: those of least reduced cost, and some that are `wanted`.
    fn live(&mut self, record: &Record, kept: &[u32], wanted: &[u32]) -> Option<Vec<u32>> {
        let Model { matrix, objective, .. } = &*self.model;
        let residual = Residual::after(matrix, kept)?;
        let open =
            residual.slots[..matrix.primaries.len()].iter().filter(|slot| slot.room > 0).count();
        let most = match record.way {
            Way::Core => Some((record.size? * open as f64) as usize)
                .filter(|most| 3 * most < 2 * self.ranked.len())?,
            _ => record.breadth * open,
        };
        let (proof, cutoff) = (objective.proof(), objective.cutoff());
        let is_live = |row: &u32| {
            residual.wants(matrix, objective, *row)
                && proof.as_ref().is_none_or(|proof| proof.allows(*row as usize, cutoff))
                && kept.binary_search(row).is_err()
        };
        let ranked = self.ranked.iter().copied().inspect(|_| self.work += 100);
        let mut live = Vec::from_iter(ranked.filter(is_live).take(most));
        live.extend(wanted.iter().copied().filter(is_live));
        live.sort_unstable();
        live.dedup();
        Some(live)
    }
}

/// The rows that tie those of a plan together.
fn core<'a>(model: &Model, ranked: &'a [u32]) -> &'a [u32] {
    &ranked[..ranked.len().min(model.tuning.linking_rows * model.matrix.primaries.len())]
}
