//! A seed shuffles the options, so that even the engines that use no chance search differently.

use crate::engines::Query;
use crate::model::OptionId;
use crate::util::Random;

/// Rewrites a query that has not begun. Returns what each of its options was, or nothing for seed 0.
pub(super) fn shuffle(query: &mut Query) -> Vec<OptionId> {
    if query.settings.seed == 0 {
        return Vec::new();
    }
    let mut random = Random::new(query.settings.seed);
    let mut origins: Vec<_> = query.problem.options().collect();
    (1..origins.len()).rev().for_each(|last| origins.swap(last, random.index(last + 1)));
    let mut places = origins.clone();
    for (place, origin) in origins.iter().enumerate() {
        places[origin.index()] = OptionId::new(place);
    }
    for option in query.base.forced.iter_mut().chain(&mut query.base.excluded) {
        *option = places[option.index()];
    }
    query.base.forced.sort_unstable();
    query.problem = query.problem.with_options(&origins);
    origins
}
