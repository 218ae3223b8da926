//! A *pivot* is an item that is covered exactly once and that every motion leaves in place: a
//! single piece, or the middle cell. The options of one of its orbits all lead to images of the
//! same solutions, so a search needs only the first.

use std::collections::{HashMap, HashSet};

use exact_cover::{Entry, OptionId, Problem};

use super::Group;

/// The options of the pivot with the fewest orbits, ascending; none if no item can serve.
pub(super) fn options(problem: &Problem, group: &Group) -> Vec<OptionId> {
    let mut columns = vec![Vec::new(); problem.items().len()];
    for option in problem.options() {
        for entry in problem.entries(option) {
            if problem.bounds(entry.item()) == Some(1..=1) {
                columns[entry.item().index()].push(option);
            }
        }
    }
    let stays = |column: &Vec<OptionId>| {
        let mut images = column.iter().flat_map(|&option| group.images(option));
        !column.is_empty() && images.all(|image| column.binary_search(&image).is_ok())
    };
    let orbits = |column: &Vec<OptionId>| {
        column.iter().filter(|&&option| group.leads_its_orbit(option)).count()
    };
    columns.retain(stays);
    let fewest = columns.iter().map(orbits).min();
    columns.retain(|column| Some(orbits(column)) == fewest);
    let mut holders = HashMap::<Entry, Vec<OptionId>>::new();
    for option in problem.options().filter(|_| columns.len() > 1) {
        let coloured = problem.entries(option).iter().filter(|entry| entry.colour().is_some());
        coloured.for_each(|&entry| holders.entry(entry).or_default().push(option));
    }
    // Of equals, the one whose colours the fewest options match starts the narrowest tree.
    let neighbourhoods = |option: OptionId| {
        let own = problem.entries(option);
        let fits = |other: &&OptionId| {
            problem
                .entries(**other)
                .iter()
                .all(|entry| entry.colour().is_some() || !own.contains(entry))
        };
        let partners =
            own.iter().filter_map(|entry| Some(holders.get(entry)?.iter().filter(fits).count()));
        partners.fold(1, usize::saturating_mul)
    };
    let narrowest = columns.into_iter().min_by_key(|column| neighbourhoods(column[0]));
    narrowest.unwrap_or_default()
}

/// Whether its options reach under half of the items, as those of a middle cell do.
pub(super) fn is_local(problem: &Problem, pivot: &[OptionId]) -> bool {
    let entries = pivot.iter().flat_map(|&option| problem.entries(option));
    2 * HashSet::<_>::from_iter(entries.map(|entry| entry.item())).len() < problem.items().len()
}
