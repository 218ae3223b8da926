//! Which orders of the items get a trial at merging.

use std::sync::Arc;

use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};
use crate::planner::cube::Cube;
use crate::planner::plan::Plan;

pub(super) struct Order {
    pub(super) matrix: Arc<Matrix>,
    pub(super) rule: Rule,
    pub(super) walked: Forecast,
}

/// The plan's own, those that were probed, and the one with the narrowest front, which is looked
/// for if `walk_work` pays for it. In a trial that may choose early, on a tree that cannot be walked, only narrow ones.
pub(super) fn merging_orders(
    plan: &Plan,
    walk_work: f64,
    may_choose_early: bool,
    query: &Query,
) -> Outcome<Vec<Order>> {
    let (tuning, monitor, matrix) = (Tuning::of(query), &query.monitor, &plan.matrix);
    let breadth_first = |(matrix, walked)| Order { matrix, rule: Rule::IN_ORDER, walked };
    let mut orders = Vec::from_iter(plan.orders.iter().cloned().map(breadth_first));
    if plan.rule != Rule::IN_ORDER {
        orders.insert(
            0,
            Order { matrix: Arc::clone(matrix), rule: plan.rule, walked: plan.forecast },
        );
    }
    let budget = (walk_work * tuning.ordering_share).min(query.longest_trial as f64 / 16.0);
    let tries = (budget / matrix.front_work()).min(tuning.most_orderings) as usize;
    if tries < 2 || walk_work < tuning.ordering_probes * plan.probe_work(query) {
        return Ok(orders);
    }
    monitor.spend((tries as f64 * matrix.front_work()) as Work);
    let neighbours = matrix.neighbours(monitor)?;
    let width = |order: &Order| neighbours.width(&matrix.order_of(&order.matrix));
    // Another rule only breaks its ties by the order.
    let in_order = orders.iter().filter(|order| order.rule == Rule::IN_ORDER);
    let mut least = in_order.map(width).fold(f64::MAX, f64::min);
    let (items, found) = neighbours.narrow_order(tries, monitor)?;
    if found * tuning.narrower_front < least {
        let mut cube = Cube::new(matrix.in_order(&items).into(), Rule::IN_ORDER, query)?;
        if cube.kernel.is_some() {
            let mut walked = cube.survey(1, 0, query)?.total;
            // One probe may be far too low. The order is to win by merging, and not by that.
            walked.work = walked.work.max(plan.forecast.work);
            orders.push(breadth_first((cube.matrix, walked)));
            least = found;
        }
    }
    if may_choose_early && walk_work > crate::planner::tuning::Tuning::of(query).wild_forecast {
        orders.retain(|order| width(order) / tuning.wider_front <= least);
    }
    Ok(orders)
}

#[test]
fn an_order_that_was_probed_once_starts_no_nearer_than_the_walk() {
    let mut found = 0;
    for problem in (0..40).map(crate::tests::problems::tangled) {
        let query = crate::Solver::new(&problem).shrunk().query();
        let Some(matrix) = crate::planner::Subtree::new(crate::Task::whole()).open(&query).unwrap()
        else {
            continue;
        };
        let Some(plan) = Plan::new(matrix.into(), &query).unwrap() else { continue };
        for order in merging_orders(&plan, 1e12, false, &query).unwrap() {
            let mut planned = plan.orders.iter().map(|order| &order.0).chain([&plan.matrix]);
            if !planned.any(|matrix| Arc::ptr_eq(matrix, &order.matrix)) {
                assert!(order.walked.work >= plan.forecast.work);
                found += 1;
            }
        }
    }
    assert!(found > 5, "{found}");
}
