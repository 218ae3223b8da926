//! A seed shuffles the options, so that even the engines that use no chance search differently.

use cover_problem::BuildError;
use cover_util::Random;

use crate::engines::Query;
use crate::model::{OptionId, Problem};

/// Rewrites a query that has not begun. Returns what each of its options was, or nothing for seed 0.
pub(super) fn shuffle(query: &mut Query) -> Vec<OptionId> {
    if query.settings.seed == 0 {
        return Vec::new();
    }
    let mut random = Random::new(query.settings.seed);
    let mut origins: Vec<_> = query.problem.options().collect();
    (1..origins.len()).rev().for_each(|last| origins.swap(last, random.index(last + 1)));
    // It can only fail for want of memory, and the search is then as good unshuffled.
    let Ok(shuffled) = with_options(&query.problem, &origins) else { return Vec::new() };
    let mut places = origins.clone();
    for (place, origin) in origins.iter().enumerate() {
        places[origin.index()] = OptionId::new(place);
    }
    for option in query.base.forced.iter_mut().chain(&mut query.base.excluded) {
        *option = places[option.index()];
    }
    query.base.forced.sort_unstable();
    query.problem = shuffled;
    origins
}

fn with_options(problem: &Problem, options: &[OptionId]) -> Result<Problem, BuildError> {
    let mut builder = Problem::builder();
    for item in problem.items() {
        match problem.bounds(item) {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
    }
    for &option in options {
        builder.option(problem.entries(option).iter().copied())?;
    }
    builder.build()
}
