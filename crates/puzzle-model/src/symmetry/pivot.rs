//! A *pivot* is an item that is covered exactly once and that every motion leaves in place: a
//! single piece, or the middle cell. The options of one of its orbits all lead to images of the
//! same solutions, so a search needs only the first.

use exact_cover::{OptionId, Problem};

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
    columns.into_iter().filter(stays).min_by_key(orbits).unwrap_or_default()
}
