//! Estimates a count by doing parts of it.
//!
//! It begins the count as it would really run, then follows random paths through the jobs that are
//! left, each chosen in proportion to its forecast and weighted by the inverse. So pruning, symmetry
//! and the speed of the machine are all in the estimate, and poor forecasts only widen its error.

use cover_util::Random;
use web_time::Instant;

use super::tuning::Tuning;
use super::{Approximate, Estimate};
use crate::control::{Outcome, shares};
use crate::engines::Query;
use crate::matrix::Rule;
use crate::model::{Count, Task};
use crate::planner::{Cube, Job, Subtree};

/// Solutions, nodes and seconds.
type Figures = [f64; 3];

pub(crate) fn estimate(query: &mut Query) -> Outcome<Estimate> {
    let tuning = Tuning::of(query);
    let budget = tuning.estimate_budget;
    query.longest_trial = budget / 20;
    let (query, started) = (&*query, Instant::now());
    let monitor = &query.monitor;
    let (mut jobs, mut counted) = (vec![Job::new(Subtree::new(Task::whole()))], Count::ZERO);
    let work = |job: &Job| job.subtree.forecast.work;
    while let Some(place) =
        (0..jobs.len()).max_by(|&a, &b| work(&jobs[a]).total_cmp(&work(&jobs[b])))
    {
        let is_near = monitor.spent() as f64 + jobs.iter().map(work).sum::<f64>() < budget as f64;
        // The real count goes on if its end is near, or its job cannot be sampled.
        let goes_on = is_near || jobs[place].fork().is_none();
        // Only running them shows where tables stop growing.
        let longest = if jobs[place].state.is_some() { tuning.estimated_tables } else { budget };
        if monitor.spent() > if goes_on { longest } else { budget / 5 } {
            break;
        }
        if let Some(result) = jobs[place].advance(query)? {
            jobs.swap_remove(place);
            jobs.extend(result.jobs);
            counted += &result.counted;
        }
    }

    let known = [counted.to_f64(), monitor.nodes() as f64, started.elapsed().as_secs_f64()];
    let pace = known[2] / monitor.spent().max(1) as f64;
    let mut random = Random::new(0);
    let mut paths = Vec::new();
    // Guesses from tables are close, so a few more give an error that can be trusted.
    let least =
        tuning.estimate_paths * if jobs.iter().all(|job| job.state.is_some()) { 4 } else { 1 };
    while !jobs.is_empty() && (paths.len() < least || monitor.spent() < budget) {
        paths.push(follow(&jobs, pace, &mut random, query)?);
        monitor.spend(budget / 3000);
    }
    let [solutions, nodes, seconds] =
        [0, 1, 2].map(|at| Approximate::mean(known[at], paths.iter().map(|path| path[at])));
    Ok(Estimate { solutions, nodes, seconds, exact: jobs.is_empty().then_some(counted) })
}

/// Draws a job, with the inverse of its chance.
fn draw<'a>(jobs: &'a [Job], random: &mut Random) -> Option<(&'a Job, f64)> {
    let chances = shares(jobs.iter().map(|job| job.subtree.forecast), 1.0);
    let mut left = random.fraction();
    let mut drawn = None;
    for (job, chance) in jobs.iter().zip(chances) {
        drawn = Some((job, 1.0 / chance));
        left -= chance;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

fn follow(first: &[Job], pace: f64, random: &mut Random, query: &Query) -> Outcome<Figures> {
    let monitor = &query.monitor;
    let until = monitor.spent() + Tuning::of(query).estimate_budget / 8;
    let (mut sum, mut weight) = ([0.0; 3], 1.0);
    let mut later: Option<Vec<Job>> = None;
    while let Some((drawn, odds)) = draw(later.as_deref().unwrap_or(first), random) {
        weight *= odds;
        let (nodes, started) = (monitor.nodes(), Instant::now());
        let mut result = None;
        if let Some(mut job) = drawn.fork() {
            while result.is_none() && monitor.spent() < until {
                result = job.advance(query)?;
            }
        }
        let figures = match &result {
            Some(result) => {
                let seconds = started.elapsed().as_secs_f64();
                [result.counted.to_f64(), (monitor.nodes() - nodes) as f64, seconds]
            }
            None => guess(drawn, pace, random, query)?,
        };
        sum.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += weight * figure);
        later = Some(result.unwrap_or_default().jobs);
    }
    Ok(sum)
}

/// The engine or a fresh probe gives the solutions. For the rest the job's own forecast knows its
/// method best, unless that will outgrow the memory even in parts.
fn guess(job: &Job, pace: f64, random: &mut Random, query: &Query) -> Outcome<Figures> {
    let (forecast, work) = (job.subtree.forecast, Tuning::of(query).estimate_budget / 8);
    let guessed = job.state.as_ref().map_or(Ok(None), |state| state.guess(work, random, query))?;
    let guessed = guessed.map(|count| (count * &job.subtree.task.weight).to_f64());
    let fits = forecast.bytes <= query.memory() as f64;
    let left = match fits {
        true => Some(1.0 - job.fraction),
        false => job.conditioned(0, query)?.map(|(_, work)| work / forecast.work),
    };
    if let Some((solutions, left)) = guessed.zip(left) {
        return Ok([solutions, forecast.nodes * left, forecast.work * left * pace]);
    }
    let Some(matrix) = job.subtree.open(query)? else { return Ok([0.0; 3]) };
    let mut cube = Cube::new(matrix.into(), Rule::default(), query)?;
    let probed = cube.survey(1, random.word(), query)?.total;
    let (nodes, work) = match forecast.solutions > 0.0 && probed.solutions > 0.0 {
        _ if forecast.work == 0.0 || !fits => (probed.nodes, probed.work),
        true => {
            let scaled = forecast.scaled(probed.solutions / forecast.solutions);
            (scaled.nodes, scaled.work)
        }
        false => (forecast.nodes, forecast.work),
    };
    Ok([guessed.unwrap_or(probed.solutions * job.subtree.task.weight.to_f64()), nodes, work * pace])
}
