//! Cuts a search into tasks of known size, without solving any of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use super::counting::Trial;
use super::cube::Cube;
use super::job::Job;
use super::plan::Plan;
use super::planned_walk::PlannedWalk;
use super::snapshot::Snapshot;
use super::subtree::Subtree;
use super::symmetric::{Walking, symmetric_parts};
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::{Goal, Query, bits};
use crate::matrix::Rule;
use crate::model::Task;

/// Disjoint tasks, largest first, none of which is near a share of the work if that can be helped.
pub(crate) fn split(shares: usize, query: &Query) -> Outcome<Vec<Task>> {
    Ok(cut(shares, false, query)?.into_iter().map(|subtree| subtree.task).collect())
}

/// At most `shares` snapshots of about equal work, and at least one.
pub(crate) fn units(shares: usize, query: &Query) -> Outcome<Vec<Snapshot>> {
    let subtrees = cut(shares, true, query)?;
    let advice = query.advice.get().cloned();
    let mut units = vec![Snapshot::default(); shares.min(subtrees.len()).max(1)];
    // The bits of floats that are not negative are ordered as the floats are.
    let mut loads: BinaryHeap<_> = (0..units.len()).map(|unit| Reverse((0, unit))).collect();
    for subtree in subtrees {
        let Some(mut lightest) = loads.peek_mut() else { break };
        let Reverse((load, unit)) = &mut *lightest;
        *load = (f64::from_bits(*load) + size(&subtree)).to_bits();
        units[*unit].tasks.push(subtree.task);
    }
    units.iter_mut().for_each(|unit| unit.head_start.0.advice.clone_from(&advice));
    Ok(units.into_iter().map(|unit| unit.of(&query.problem)).collect())
}

fn size(subtree: &Subtree) -> f64 {
    subtree.forecast.work + subtree.forecast.spent as f64 + 1.0
}

/// With `symmetric`, a subtree may stand for its symmetric images too.
fn cut(shares: usize, mut symmetric: bool, query: &Query) -> Outcome<Vec<Subtree>> {
    let (root, tuning) = (Subtree::new(Task::whole()), Tuning::of(query));
    if shares <= 1 {
        return Ok(vec![root]);
    }
    let Some(matrix) = root.open(query)? else { return Ok(Vec::new()) };
    let Some(plan) = Plan::new(Arc::new(matrix), query)? else { return Ok(Vec::new()) };
    let mut walk = PlannedWalk::plain(&root, plan);
    if symmetric && walk.work() > tuning.tried_before_split as f64 {
        walk = PlannedWalk::new(&root, walk.plan, query)?;
        let mut trial = Trial::new(&walk, walk.plan.request(Goal::Count, query), true, query)?;
        if trial.loses_by_cutting(tuning.job_step, query)? {
            return conditioned(root, shares, query);
        }
        if bits::suits(&walk.plan.matrix, query) {
            walk = walk.improved(query)?;
            query.advice.get_or_init(|| walk.plan.matrix.advice(walk.plan.rule).into());
        }
    }
    // Every task costs some probes, here and when it is planned.
    let probes = walk.work() / (shares as f64 * walk.plan.forecast.spent as f64);
    let tasks_per_share = match query.advice.get() {
        Some(_) => (probes / tuning.probes_per_task).clamp(1.0, tuning.tasks_per_share),
        None => tuning.tasks_per_share,
    };
    let (plan, mut parts) = (walk.plan, vec![walk.whole]);
    let budget = tuning.split_budget + shares.min(tuning.split_tasks) as Work * tuning.share_budget;
    let budget = budget + query.monitor.spent();
    let (mut open, mut closed) = (BTreeMap::new(), Vec::new());
    let mut total = 0.0;
    for serial in 0_usize.. {
        for (place, part) in parts.drain(..).enumerate() {
            total += size(&part);
            open.insert((size(&part).to_bits(), serial, place), (part, symmetric));
        }
        let tasks = open.len() + closed.len();
        let Some(largest) = open.last_entry() else { break };
        let is_fine = size(&largest.get().0) * tasks_per_share * shares as f64 <= total;
        if is_fine || tasks > tuning.split_tasks || query.monitor.spent() > budget {
            break;
        }
        let subtree;
        (subtree, symmetric) = largest.remove();
        total = match open.is_empty() {
            true => 0.0,
            false => (total - size(&subtree)).max(0.0),
        };
        let Some(mut cube) = Cube::open(&subtree, plan.rule, query)? else { continue };
        if cube.matrix.rows.is_empty() {
            closed.push(subtree);
        } else if symmetric
            && let Some(images) =
                symmetric_parts(&subtree, &cube.matrix, Walking::Kernel(plan.rule), query)?
        {
            parts = images;
        } else {
            symmetric = false;
            let survey = cube.survey(4, 0, query)?;
            parts = cube.divide(&subtree, &survey, false, query);
            // Where a tree is little more than one long path, each step would copy the matrix.
            let is_path = survey.total.work < 2.0 * survey.total.spent as f64;
            if is_path && parts.len() == 1 && cube.kernel.is_none() {
                closed.append(&mut parts);
            }
        }
    }
    Ok(open.into_values().rev().map(|(subtree, _)| subtree).chain(closed).collect())
}

/// Parts whose tables are narrower, if those of the whole would outgrow the memory. Otherwise each part
/// would take nearly as long as the whole.
fn conditioned(whole: Subtree, shares: usize, query: &Query) -> Outcome<Vec<Subtree>> {
    let (mut job, mut parts) = (Job::new(whole.clone()), None);
    let until = query.monitor.spent() + Tuning::of(query).tables_before_split;
    // Early forecasts are too high, so it runs for a while.
    while query.monitor.spent() < until {
        let (result, bytes) = (job.advance(query)?, job.subtree.forecast.bytes);
        if let Some(result) = result {
            parts = parts.filter(|_| !result.jobs.is_empty());
            break;
        } else if job.state.is_some() && bytes <= query.memory() as f64 {
            return Ok(vec![whole]);
        }
        parts = job.conditioned(shares, query)?.map(|(parts, _)| parts).or(parts);
    }
    Ok(parts.unwrap_or_else(|| vec![whole]))
}

/// A rough forecast for each task. Those for which there is no time count as average.
pub(crate) fn weigh(tasks: Vec<Task>, query: &Query) -> Outcome<Vec<Forecast>> {
    let (wanted, until) = (tasks.len(), query.monitor.spent() + Tuning::of(query).share_budget);
    let (mut forecasts, mut sum) = (Vec::new(), Forecast::default());
    for task in tasks.into_iter().take_while(|_| query.monitor.spent() < until) {
        let mut forecast = Forecast::default();
        if let Some(mut cube) = Cube::open(&Subtree::new(task), Rule::default(), query)? {
            forecast = cube.survey(1, 0, query)?.total;
        }
        sum += forecast;
        forecasts.push(forecast);
    }
    forecasts.resize(wanted, sum.scaled(1.0 / forecasts.len().max(1) as f64));
    Ok(forecasts)
}
