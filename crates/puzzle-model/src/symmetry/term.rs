//! Counts as weighted sums of smaller counts.

use std::collections::BTreeMap;

use exact_cover::{OptionId, Problem};

use super::{Group, fixed, pivot};

/// A larger problem is either easy or hopeless, and listing its motions would only slow it down.
pub(crate) const MOST_OPTIONS_TO_FOLD: usize = 50_000;

/// A problem whose count, times a coefficient, is a share of a total.
///
/// ```
/// use exact_cover::{Count, Solver};
/// use puzzle_model::Symmetric;
///
/// let soma = tiling_model::Tiling::parse("board = '3x3x3'\nset = 'soma'\nmoves = 'rotate'")?;
/// let mut total = Count::ZERO;
/// for term in soma.terms() {
///     total += &(Solver::new(term.problem()).count()? * &Count::from(term.coefficient()));
/// }
/// assert_eq!(total, 11520);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Term {
    pub(super) problem: Problem,
    pub(super) coefficient: u64,
}

impl Term {
    fn whole(problem: &Problem) -> Self {
        Self { problem: problem.clone(), coefficient: 1 }
    }

    /// The problem to count.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What its count is multiplied by.
    pub fn coefficient(&self) -> u64 {
        self.coefficient
    }
}

/// Terms that add up to the count of `problem`, and skip solutions that are images of others.
/// The motions are as for [`symmetry`](super::symmetry).
///
/// # Panics
///
/// The motions are not a group of permutations of the options.
pub fn folded_terms(problem: &Problem, motions: impl FnOnce() -> Vec<Vec<OptionId>>) -> Vec<Term> {
    let is_small = problem.options().len() <= MOST_OPTIONS_TO_FOLD;
    let terms = is_small.then(|| by_orbit_size(problem, &Group::new(problem, motions())));
    terms.flatten().unwrap_or_else(|| vec![Term::whole(problem)])
}

/// One term for each size of orbit that the pivot has; `None` without a pivot that pays.
fn by_orbit_size(problem: &Problem, group: &Group) -> Option<Vec<Term>> {
    let pivot = pivot::options(problem, group);
    let mut leaders: BTreeMap<usize, Vec<OptionId>> = BTreeMap::new();
    for &option in pivot.iter().filter(|&&option| group.leads_its_orbit(option)) {
        let size = group.order() / group.stabiliser(Some(option)).count();
        leaders.entry(size).or_default().push(option);
    }
    // Each term would cost a dynamic program as much as the whole does.
    if leaders.len() > 1 && pivot::is_local(problem, &pivot) {
        return None;
    }
    let term = |(size, leaders): (usize, Vec<OptionId>)| {
        let is_kept = |option: &OptionId| {
            pivot.binary_search(option).is_err() || leaders.binary_search(option).is_ok()
        };
        let kept: Vec<_> = problem.options().filter(is_kept).collect();
        Some(Term { problem: fixed::restricted(problem, &kept).ok()?, coefficient: size as u64 })
    };
    leaders.into_iter().map(term).collect::<Option<Vec<_>>>().filter(|terms| !terms.is_empty())
}
