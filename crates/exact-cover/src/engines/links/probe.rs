//! Knuth's estimate of a search tree from one random path.

use cover_util::Random;

use super::choose::{Choice, Chooser};
use super::dance::Links;
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work, work};
use crate::engines::Query;
use crate::matrix::Matrix;

/// The mean over random paths, followed until they have taken about `budget`.
pub(crate) fn probe(
    matrix: &Matrix,
    budget: Work,
    random: &mut Random,
    query: &Query,
) -> Outcome<Forecast> {
    let monitor = &query.monitor;
    if matrix.primaries.is_empty() {
        return Ok(Forecast { solutions: 1.0, nodes: 1.0, ..Forecast::default() });
    }
    let mut links = Links::new(matrix, monitor)?;
    let mut chooser = Chooser::new(matrix, &mut links, &Tuning::of(query));
    let mut sum = Forecast::default();
    let mut branches = Vec::new();
    let mut paths = 0.0;
    while paths == 0.0 || sum.spent < budget {
        paths += 1.0;
        let mut width = 1.0;
        loop {
            monitor.allowance()?;
            monitor.record(1, 0);
            let choice = chooser.choose(matrix, &mut links);
            let steps = links.take_updates() + chooser.take_work();
            let cost = steps * work::LINK_STEP + work::LINK_NODE;
            sum.spent += cost;
            sum.nodes += width;
            sum.work += width * cost as f64;
            let Choice::Branch { item, degree } = choice else {
                sum.solutions += if matches!(choice, Choice::Solved) { width } else { 0.0 };
                break;
            };
            let Some(branch) = links.open(item, branches.len(), random.below(degree)) else {
                break;
            };
            branches.push(branch);
            width = (width * degree as f64).min(Forecast::WIDEST);
        }
        while let Some(branch) = branches.pop() {
            monitor.poll()?;
            links.leave(branch);
        }
        sum.spent += links.take_updates() * work::LINK_STEP;
    }
    monitor.spend(sum.spent + 2 * matrix.entries() as Work * work::LINK_STEP);
    Ok(sum.scaled(1.0 / paths))
}
