//! What a solution is, and all of them by brute force. It only reads a problem, and shares no code
//! with the checks or the engines that it is held against.

use crate::{OptionId, Problem, Solution};

/// The colour of each use that the options make of an item.
fn uses(problem: &Problem, chosen: &[OptionId], item: crate::ItemId) -> Vec<Option<crate::Colour>> {
    let entries = chosen.iter().flat_map(|&option| problem.entries(option));
    entries.filter(|entry| entry.item() == item).map(|entry| entry.colour()).collect()
}

/// What the options weigh on an item.
fn load(problem: &Problem, chosen: &[OptionId], item: crate::ItemId) -> u64 {
    let entries = chosen.iter().flat_map(|&option| problem.entries(option));
    entries.filter(|entry| entry.item() == item).map(|entry| u64::from(entry.weight())).sum()
}

/// Whether an option can be added to others that go together.
fn fits(problem: &Problem, chosen: &[OptionId], option: OptionId) -> bool {
    let entries = problem.entries(option);
    entries.iter().any(|entry| problem.bounds(entry.item()).is_some())
        && entries.iter().all(|entry| {
            let others = uses(problem, chosen, entry.item());
            match problem.bounds(entry.item()) {
                Some(bounds) if *bounds.end() == Problem::UNBOUNDED => true,
                Some(bounds) => {
                    load(problem, chosen, entry.item()) + u64::from(entry.weight())
                        <= u64::from(*bounds.end())
                }
                None => others.iter().all(|other| other.is_some() && *other == entry.colour()),
            }
        })
}

fn is_met(problem: &Problem, chosen: &[OptionId], item: crate::ItemId) -> bool {
    problem
        .bounds(item)
        .is_none_or(|bounds| load(problem, chosen, item) >= u64::from(*bounds.start()))
}

fn is_solution(problem: &Problem, chosen: &[OptionId]) -> bool {
    chosen.iter().enumerate().all(|(nth, &option)| fits(problem, &chosen[..nth], option))
        && problem.items().all(|item| is_met(problem, chosen, item))
}

/// What options that go together leave missing in all.
pub(crate) fn shortfall(problem: &Problem, chosen: &[OptionId]) -> Option<u64> {
    let lack = |item| {
        problem.bounds(item).map_or(0, |bounds| {
            u64::from(*bounds.start()).saturating_sub(load(problem, chosen, item))
        })
    };
    let go_together =
        chosen.iter().enumerate().all(|(nth, &option)| fits(problem, &chosen[..nth], option));
    go_together.then(|| problem.items().map(lack).sum())
}

/// Takes or leaves each option in turn. They come in ascending order.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Solution> {
    let mut last_holder = vec![None; problem.items().len()];
    for option in problem.options() {
        problem
            .entries(option)
            .iter()
            .for_each(|entry| last_holder[entry.item().index()] = Some(option));
    }
    let mut partial = vec![Vec::new()];
    for option in problem.options() {
        let with = partial.iter().filter(|chosen| fits(problem, chosen, option));
        partial.extend(Vec::from_iter(with.map(|chosen| [&chosen[..], &[option]].concat())));
        let closed = Vec::from_iter(
            problem.items().filter(|item| last_holder[item.index()] == Some(option)),
        );
        partial.retain(|chosen| closed.iter().all(|&item| is_met(problem, chosen, item)));
    }
    partial.retain(|chosen| is_solution(problem, chosen));
    partial.sort();
    partial.into_iter().map(Solution::from).collect()
}

#[test]
fn the_problems_own_check_agrees_on_every_set_of_options() {
    let mut solutions = 0;
    for problem in
        (0..400).map(super::problems::random).filter(|problem| problem.options().len() <= 10)
    {
        for set in 0..1_u32 << problem.options().len() {
            let chosen =
                Vec::from_iter(problem.options().filter(|option| set >> option.index() & 1 == 1));
            assert_eq!(problem.check(&chosen).is_ok(), is_solution(&problem, &chosen));
            solutions += usize::from(is_solution(&problem, &chosen));
        }
    }
    assert!(solutions > 200, "{solutions}");
}
