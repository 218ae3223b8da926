//! An order of the slots, compiled, with what a probe expects of it.

use std::ops::Range;
use std::sync::Arc;

use cover_util::Random;

use super::layer::Layer;
use super::levels::Levels;
use super::order::Model;
use super::slots::Slots;
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work, work};
use crate::engines::{Query, simd};
use crate::matrix::Matrix;

pub(crate) struct Plan {
    pub(crate) matrix: Arc<Matrix>,
    pub(super) levels: Levels,
    /// The items of the slots.
    order: Vec<usize>,
    pub(crate) forecast: Forecast,
}

/// The least that a plan takes.
pub(crate) fn planning_work(matrix: &Matrix) -> Work {
    150 * matrix.entries() as Work
}

impl Plan {
    /// `None` unless the matrix has slots. Ordering them may take about `budget`, and ends early if the
    /// work that is forecast is not `in_doubt`: that already tells the caller what to do.
    pub(crate) fn new(
        matrix: &Arc<Matrix>,
        is_listed: bool,
        budget: f64,
        in_doubt: Range<f64>,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        let (tuning, simd) = (Tuning::of(query), simd::level(query.settings.simd));
        let slots = (matrix.colours > 1
            && !matrix.is_weighted()
            && matrix.entries() <= tuning.most_entries)
            .then(|| Slots::of(matrix));
        let Some(slots) = slots.flatten() else { return Ok(None) };
        let mut model = Model::new(matrix, &slots);
        let budget = budget.min(tuning.longest_slot_ordering);
        // A poor order costs a factor, so scans may always take about as long as compiling one does.
        let ordering = (budget / 2.0).max(planning_work(matrix) as f64 / 2.0);
        let orders = model.orders(ordering, tuning.ordering_per_node, &query.monitor)?;
        let (mut best, mut spent) = (None::<Self>, model.work as Work);
        // Orders are close, so telling them apart takes larger probes than a forecast does.
        let mut each = budget / orders.len() as f64;
        for order in orders {
            query.monitor.poll()?;
            spent += planning_work(matrix);
            let Some(levels) = Levels::new(matrix, &slots, &order, is_listed, simd) else {
                continue;
            };
            let mut forecast = probe(&levels, tuning.probed_nodes);
            spent += forecast.spent;
            each = each.min(forecast.work * tuning.probing_part);
            let scale = (each / forecast.spent as f64).min(16.0) as usize;
            if scale > 1 && in_doubt.contains(&forecast.work) {
                forecast = probe(&levels, scale * tuning.probed_nodes);
                spent += forecast.spent;
            }
            if best.as_ref().is_none_or(|best| forecast.work < 0.8 * best.forecast.work) {
                let order = order.into_iter().map(|slot| slots.items[slot]).collect();
                forecast.spent = planning_work(matrix);
                best = Some(Self { matrix: Arc::clone(matrix), levels, order, forecast });
            }
            let least = best.as_ref().map_or(f64::MAX, |best| best.forecast.work);
            let most = (4.0 * budget).min(least * tuning.planning_part);
            if (spent + planning_work(matrix)) as f64 > most || !in_doubt.contains(&least) {
                break;
            }
        }
        query.monitor.spend(spent);
        Ok(best)
    }

    pub(crate) fn is_slot(&self, item: usize) -> bool {
        self.order.contains(&item)
    }

    /// The matrix with the slots first, and in this order. The plans of its parts start from that.
    pub(crate) fn ordered(&self) -> Matrix {
        let mut is_slot = vec![false; self.matrix.primaries.len()];
        self.order.iter().for_each(|&item| is_slot[item] = true);
        let others = (0..is_slot.len()).filter(|&item| !is_slot[item]);
        self.matrix.in_order(&Vec::from_iter(self.order.iter().copied().chain(others)))
    }
}

/// Goes down the tree breadth first, and takes an even sample of `most` of the moves of each depth.
fn probe(levels: &Levels, most: usize) -> Forecast {
    let (mut drawn, mut below, words) = (Layer::first(levels), Layer::new(levels), levels.words);
    let (mut nodes, mut children, mut random) =
        (drawn.drain().to_vec(), Vec::new(), Random::new(0));
    let (mut forecast, mut weight) = (Forecast::default(), 1.0);
    for depth in 0..levels.levels.len() - 1 {
        let moves: u32 = nodes.chunks_exact(words).map(|node| node[words - 2].count_ones()).sum();
        let stride = (f64::from(moves) / most as f64).max(1.0);
        forecast.nodes += weight * f64::from(moves);
        forecast.work += weight * work::look_ups(moves as usize, words) as f64;
        forecast.spent += 4 * work::look_ups(most.min(moves as usize), words);
        weight = (weight * stride).min(Forecast::WIDEST);
        let mut due = random.fraction() * stride;
        for node in nodes.chunks_exact_mut(words) {
            let mut untried = node[words - 2];
            while untried != 0 {
                node[words - 2] = 1 << untried.trailing_zeros();
                (untried, due) = (untried & (untried - 1), due - 1.0);
                if due < 0.0 {
                    drawn.push(node);
                    due += stride;
                }
                if drawn.len == 64 {
                    drawn.pass(&mut below, levels, depth);
                    children.extend_from_slice(below.drain());
                }
            }
        }
        if drawn.len > 0 {
            drawn.pass(&mut below, levels, depth);
            children.extend_from_slice(below.drain());
        }
        nodes = std::mem::take(&mut children);
    }
    let solutions = nodes.chunks_exact(words).filter(|node| levels.is_solution(node)).count();
    Forecast { solutions: weight * solutions as f64, ..forecast }
}
