//! Looks for the order of elimination that seems cheapest, for as long as that may pay.

use super::elimination::{Graph, Heuristic};
use super::schedule::{Order, Schedule};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::{Growth, Matrix};

struct Contest<'a> {
    matrix: &'a Matrix,
    tuning: &'a Tuning,
    monitor: &'a Monitor,
    /// With the work that it seems to take.
    best: Option<(f64, Schedule)>,
    budget: f64,
    spent: f64,
}

/// The best of those that about `budget` finds. `None` if all have keys that are too wide.
pub(super) fn best_schedule(
    matrix: &Matrix,
    budget: f64,
    tuning: &Tuning,
    monitor: &Monitor,
) -> Outcome<Option<Schedule>> {
    let mut contest = Contest { matrix, tuning, monitor, best: None, budget, spent: 0.0 };
    contest.offer_path((0..matrix.primaries.len()).collect(), 0.0)?;
    let mut graph = Graph::new(matrix, contest.left(), monitor)?;
    let is_whole = graph.work <= contest.left();
    (contest.spent, graph.work) = (contest.spent + graph.work, graph.work / 4.0);
    let mut last =
        if is_whole { contest.offer_tree(&graph, Heuristic::LeastDegree)? } else { None };
    let tries = (contest.left() / matrix.front_work() / 2.0 - 1.0).min(tuning.most_orderings);
    if tries >= 1.0 {
        contest.offer_path(matrix.local_order(Growth::Wave, monitor)?, matrix.front_work())?;
        contest.offer_fronts(tries as usize)?;
    }
    for seed in 0..tuning.most_eliminations {
        // A tree that is far behind a path will not catch up.
        let is_near =
            |(cost, best): (f64, &(f64, Schedule))| !best.1.order.is_path || cost < 16.0 * best.0;
        if contest.left() > 0.0 && last.zip(contest.best.as_ref()).is_some_and(is_near) {
            last = contest.offer_tree(&graph, Heuristic::LeastFill(seed))?;
        }
    }
    monitor.spend(contest.spent as Work);
    Ok(contest.best.map(|best| best.1))
}

pub(super) fn compiling_work(matrix: &Matrix) -> f64 {
    150.0 * matrix.entries() as f64
}

impl Contest<'_> {
    /// Looking further must cost much less than it could save.
    fn left(&self) -> f64 {
        self.best.as_ref().map_or(self.budget, |best| self.budget.min(best.0 / 4.0)) - self.spent
    }

    fn offer_path(&mut self, items: Vec<usize>, work: f64) -> Outcome<Option<f64>> {
        self.spent += work;
        self.offer(Order {
            items: items.into_iter().map(|item| item as u32).collect(),
            is_path: true,
        })
    }

    /// The narrowest greedy order from a corner, and from a side.
    fn offer_fronts(&mut self, tries: usize) -> Outcome<()> {
        let (matrix, monitor, sides) =
            (self.matrix, self.monitor, tries / self.tuning.tries_per_side);
        let neighbours = matrix.neighbours(monitor)?;
        let (items, width) = neighbours.narrow_order(tries - sides, monitor)?;
        self.offer_path(items, (tries - sides) as f64 * matrix.front_work())?;
        if sides == 0 || self.left() <= 0.0 {
            return Ok(());
        }
        let mut best = (Vec::new(), width * self.tuning.wider_side);
        for side in matrix.contacts(monitor)?.sides(monitor)?.iter().take(sides) {
            let own = neighbours.order_from(side, monitor)?;
            best = if own.1 < best.1 { own } else { best };
            self.spent += matrix.front_work();
        }
        if !best.0.is_empty() {
            self.offer_path(best.0, matrix.front_work())?;
        }
        Ok(())
    }

    fn offer_tree(&mut self, graph: &Graph, heuristic: Heuristic) -> Outcome<Option<f64>> {
        let mut graph = graph.clone();
        let items =
            graph.eliminate(heuristic, self.tuning.most_neighbours, self.left(), self.monitor)?;
        self.spent += graph.work;
        items.map_or(Ok(None), |items| self.offer(Order { items, is_path: false }))
    }

    /// Returns the work that the order seems to take.
    fn offer(&mut self, order: Order) -> Outcome<Option<f64>> {
        self.spent += compiling_work(self.matrix);
        let Some(schedule) = order.compile(self.matrix, self.tuning, self.monitor)? else {
            return Ok(None);
        };
        let cost = 20.0 * schedule.states(0..schedule.widths.len(), self.tuning.usual_entropy);
        let widest = schedule.operations.iter().map(|own| own.check.kept.count_ones()).max();
        let cost = cost
            * if widest > Some(self.tuning.roomy_width) { self.tuning.memory_risk } else { 1.0 };
        let states = |own: &Schedule| own.uneven_states(self.tuning.usual_entropy);
        let stays = |best: &(f64, Schedule)| match best.1.order.is_path && schedule.order.is_path {
            true => states(&best.1) <= states(&schedule),
            false => best.0 <= cost,
        };
        self.best = self.best.take().filter(stays).or(Some((cost, schedule)));
        Ok(Some(cost))
    }
}
