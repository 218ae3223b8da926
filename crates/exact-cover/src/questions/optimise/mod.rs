//! The cheapest solutions, from a race of the engines that prove bounds.

mod closest;
mod derived;
mod run;

pub(crate) use self::closest::closest;
pub use self::closest::{Closest, Unsettled};
pub(super) use self::derived::Derived;
pub(super) use self::run::Optimisation;
use super::tuning::Tuning;
use crate::control::{Outcome, StopReason, Work};
use crate::engines::Query;
use crate::model::{Checker, Cost, OptionId, Solution, Task};

/// A search for the best solutions that ended before it had its proof.
///
/// ```
/// use exact_cover::{Cost, Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a b\na |2\nb |3\na b |6")?).node_limit(0);
/// let unproved = solver.cheapest(1).unwrap_err();
/// assert!(unproved.best().is_empty() && unproved.bound() <= Cost::from(5));
/// # Ok::<(), exact_cover::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; no solution costs {} than {bound}", if *.is_greatest { "more" } else { "less" })]
pub struct Unproved {
    reason: StopReason,
    best: Vec<(Cost, Solution)>,
    bound: Cost,
    is_greatest: bool,
}

impl Unproved {
    /// The limit that stopped it.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// The best solutions that it had found, in order. There may be none, and better ones.
    pub fn best(&self) -> &[(Cost, Solution)] {
        &self.best
    }

    /// The same as [`best`](Self::best), without a copy.
    pub fn into_best(self) -> Vec<(Cost, Solution)> {
        self.best
    }

    /// No solution costs less than this, or more where the greatest were asked for. That much is proved.
    pub fn bound(&self) -> Cost {
        self.bound
    }
}

/// What a search for the best solutions begins with, and when it may end early.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    /// Options that go together.
    pub(crate) start: Option<Vec<OptionId>>,
    /// As a part of the best cost.
    pub(crate) gap: f64,
}

impl Aim {
    /// The start without the forbidden options, and with the forced ones. `None` if those clash with it.
    fn start(&self, query: &Query) -> Option<Vec<OptionId>> {
        let Task { forced, excluded, .. } = &query.base;
        let mut start = [self.start.as_ref()?, &forced[..]].concat();
        start.sort_unstable();
        start.dedup();
        let forbidden = foldhash::HashSet::from_iter(excluded);
        start.retain(|option| !forbidden.contains(option));
        query.problem.check_compatible(&start).is_ok().then_some(start)
    }

    fn is_met(&self, run: &Optimisation<'_>) -> bool {
        let (Some(best), bound) = run.standing() else { return false };
        self.gap > 0.0
            && run.has_enough()
            && (best.steps() - bound.steps()) as f64 <= self.gap * best.steps().abs() as f64
    }
}

/// The `wanted` solutions of least total cost, or of the greatest.
pub(crate) fn best(
    query: &Query,
    aim: &Aim,
    wanted: usize,
    is_greatest: bool,
    cost: impl Fn(OptionId) -> Cost,
) -> Result<Vec<(Cost, Solution)>, Unproved> {
    if wanted == 0 {
        return Ok(Vec::new());
    }
    let signed = |cost: Cost| if is_greatest { Cost::from_steps(-cost.steps()) } else { cost };
    let (price, start) = (|option| signed(cost(option)), aim.start(query));
    let solution = start.clone().filter(|start| query.problem.check(start).is_ok());
    let total = |options: &[OptionId]| {
        Cost::from_steps(options.iter().map(|&option| cost(option).steps()).sum())
    };
    let mut run = match Optimisation::open(query, wanted, price) {
        Ok(None) => return Ok(Vec::new()),
        Ok(Some(run)) => run,
        Err(reason) => {
            let gains = query.problem.options().map(|option| price(option).steps().min(0)).sum();
            let best = Vec::from_iter(solution.map(|start| (total(&start), start.into())));
            return Err(Unproved {
                reason,
                best,
                bound: signed(Cost::from_steps(gains)),
                is_greatest,
            });
        }
    };
    let begun = match (&solution, start) {
        (None, Some(part)) => complete(query, part, price),
        _ => Ok(solution),
    };
    let outcome = begun.and_then(|start| {
        start.inspect(|start| run.offer(start));
        prove(&mut run, aim, signed, query)
    });
    // The last turn may have completed the proof before it met the limit.
    let outcome = outcome.or_else(|reason| if run.is_proved() { Ok(()) } else { Err(reason) });
    let (bound, mut checker) = (signed(run.standing().1), Checker::new(&query.problem));
    let mut best = run.into_solutions();
    for (cost, solution) in &mut best {
        checker.confirm(solution);
        *cost = signed(*cost);
    }
    match outcome {
        Ok(()) => Ok(best),
        Err(reason) => Err(Unproved { reason, best, bound, is_greatest }),
    }
}

/// A good solution that holds these options, if a short search finds one.
fn complete(
    query: &Query,
    part: Vec<OptionId>,
    price: impl Fn(OptionId) -> Cost,
) -> Outcome<Option<Vec<OptionId>>> {
    let (mut inner, tuning) = (query.fork(), Tuning::of(query));
    (inner.base.forced, inner.monitor.is_inner) = (part, true);
    let Some(mut run) = Optimisation::open(&inner, 1, price)? else { return Ok(None) };
    let is_over =
        |run: &Optimisation<'_>| run.has_enough() && inner.monitor.spent() > tuning.completing / 32;
    // After a stop, what it has found is still the best there is.
    let _: Outcome<()> = run.run(tuning.completing, is_over);
    Ok(run.into_solutions().pop().map(|(_, solution)| solution.to_vec()))
}

fn prove(
    run: &mut Optimisation<'_>,
    aim: &Aim,
    signed: impl Fn(Cost) -> Cost,
    query: &Query,
) -> Outcome<()> {
    query.monitor.explain("none won: the engines for costs were still taking turns");
    let mut traced = None;
    let mut is_over = |run: &Optimisation<'_>| {
        let (best, bound) = run.standing();
        let (best, bound) = (best.map(&signed), signed(bound));
        if let Some(cost) = best.filter(|_| std::mem::replace(&mut traced, best) != best) {
            query.monitor.trace(|| format!("the best costs {cost}, and the bound is {bound}"));
        }
        query.monitor.publish_costs(best, bound);
        aim.is_met(run)
    };
    run.run(Tuning::of(query).short_question, &mut is_over)?;
    if !run.is_proved() && !aim.is_met(run) {
        run.run_with_threads(Work::MAX, is_over)?;
    }
    query.monitor.finish(&u64::from(run.standing().0.is_some()).into());
    if run.is_proved() { Ok(()) } else { Err(StopReason::Gap) }
}
