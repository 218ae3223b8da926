//! Branches on orbits of rows.
//!
//! A solution holds some subset of an orbit. Subsets that the symmetries carry into each other have
//! equally many solutions, so one task stands for them all. The empty subset keeps every symmetry,
//! so it goes on to the next orbit, until an item that needs a row has none left.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::automorphism::{Permutation, class_sizes, closure, generators, orbit};
use super::images::Images;
use super::refine::{Partition, Refiner};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::{Matrix, Rule};
use crate::model::{Count, OptionId, Task};

/// Tasks whose weighted counts add up to that of the matrix.
type Tasks = Vec<(Task, Images)>;

/// The ways to use the symmetries that `budget` finds. Of items that look equally good, up to `choices` have one.
pub(crate) fn weighted_tasks(
    matrix: &Matrix,
    rule: Rule,
    (budget, choices): (Work, usize),
    tuning: &Tuning,
    monitor: &Monitor,
) -> Outcome<Vec<Tasks>> {
    let mut refiner = Refiner::new(matrix, budget, tuning, monitor);
    let partition = refiner.start()?;
    let best = best_items(&refiner, rule, &partition);
    let Some(&(item, largest)) = best.first() else { return Ok(Vec::new()) };
    let mut ways = Vec::new();
    if rule.in_order
        && let Some(items) = earliest_items(&refiner, rule, &partition)
    {
        ways.extend(keeping(&mut refiner, &partition, &items)?);
    }
    let alike = class_sizes(&partition.vertices);
    let is_fixed = |item: usize| alike[&partition.vertices[item]] == 1;
    let (mut tasks, mut others) = (None, Vec::new());
    if is_fixed(item) || largest <= tuning.free_orbit {
        let column: Vec<u32> = matrix.rows_of(item).collect();
        let symmetries = generators(&mut refiner, &partition, &column)?;
        tasks = branch(&refiner, &column, &symmetries)?;
        for &(other, _) in best.iter().take(choices).skip(1).filter(|own| is_fixed(own.0)) {
            others.extend(branch(&refiner, &Vec::from_iter(matrix.rows_of(other)), &symmetries)?);
        }
    }
    if tasks.is_none() && !is_fixed(item) {
        tasks = keeping(&mut refiner, &partition, &[item])?;
    }
    ways.extend(tasks.into_iter().chain(others));
    Ok(ways)
}

/// Branches on the first of these items, with the symmetries that keep them among themselves.
fn keeping(
    refiner: &mut Refiner<'_>,
    partition: &Partition,
    items: &[usize],
) -> Outcome<Option<Tasks>> {
    let column: Vec<u32> = refiner.matrix.rows_of(items[0]).collect();
    let partition = refiner.with_items_marked(partition, items)?;
    let symmetries = generators(refiner, &partition, &column)?;
    branch(refiner, &column, &symmetries)
}

/// The first item whose rows are alike, or the first two that are alike. A merge gains little from
/// rows that are forced far ahead of it.
fn earliest_items(refiner: &Refiner<'_>, rule: Rule, partition: &Partition) -> Option<Vec<usize>> {
    let Refiner { matrix, tuning, .. } = *refiner;
    let (late, mut seen) = (matrix.late_items(rule), HashMap::default());
    let columns = matrix.primary_columns();
    let mut needy = (0..late.len()).filter(|&item| !late[item] && matrix.primaries[item].least > 0);
    needy.find_map(|item| {
        let rows: Vec<u64> =
            columns[item].iter().map(|&row| partition.rows[row as usize]).collect();
        if rows.len() as f64 >= tuning.orbit_gain * class_sizes(&rows).len() as f64 {
            return Some(vec![item]);
        }
        let twin = seen.insert(partition.vertices[item], item).filter(|_| rows.len() > 1)?;
        Some(vec![twin, item])
    })
}

/// The items with the fewest children if alike rows were symmetric, each with its largest class of rows.
fn best_items(refiner: &Refiner<'_>, rule: Rule, partition: &Partition) -> Vec<(usize, u32)> {
    let Refiner { matrix, tuning, .. } = *refiner;
    let sizes = class_sizes(&partition.rows);
    // In fixed point, so that symmetric items tie exactly.
    let unit = 1_u64 << 32;
    let mut columns = vec![(0_u64, 0_u64, 0_u32); matrix.items];
    for (cells, hash) in matrix.rows.iter().zip(&partition.rows) {
        let size = sizes[hash];
        for cell in cells {
            let (length, children, largest) = &mut columns[cell.item as usize];
            *length += 1;
            *children += unit / u64::from(size);
            *largest = size.max(*largest);
        }
    }
    let items = matrix.primaries.iter().zip(columns).enumerate();
    let useful = items.filter(|(_, (item, (length, children, _)))| {
        let is_narrow = children / unit < tuning.orbit_tasks as u64;
        item.least > 0
            && is_narrow
            && (length * unit) as f64 >= tuning.orbit_gain * *children as f64
    });
    // An item with images has more children than that, and the rows that they exclude may lie far away.
    let alike = class_sizes(&partition.vertices);
    let ranked = Vec::from_iter(useful.map(|(place, (item, (length, children, largest)))| {
        let has_images = !rule.in_order && alike[&partition.vertices[place]] > 1;
        let children = if rule.in_order { children / length } else { children };
        ((item.tier, children, has_images), (place, largest))
    }));
    let least = ranked.iter().map(|own| own.0).min();
    ranked.into_iter().filter(|own| Some(own.0) == least).map(|own| own.1).collect()
}

/// `column` holds the rows of an item that needs one.
fn branch(
    refiner: &Refiner<'_>,
    column: &[u32],
    symmetries: &[Permutation],
) -> Outcome<Option<Tasks>> {
    let Refiner { matrix, tuning, monitor, .. } = *refiner;
    let mut is_seen = vec![false; matrix.rows.len()];
    let mut orbits = Vec::new();
    for &row in column {
        if !is_seen[row as usize] {
            let members = orbit(row, symmetries);
            members.iter().for_each(|&row| is_seen[row as usize] = true);
            orbits.push(members);
        }
    }
    if orbits.iter().all(|orbit| orbit.len() == 1) {
        return Ok(None);
    }
    // Later orbits have smaller subtrees, so those with the least to gain go last.
    orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));

    let generators = Arc::new(symmetries.iter().map(|rows| on_options(rows, matrix)).collect());
    let (mut tasks, mut passed) = (Vec::new(), Vec::new());
    for mut orbit in orbits {
        monitor.poll()?;
        orbit.sort_unstable();
        let Some(subsets) = subsets(matrix, &orbit, tuning) else { return Ok(None) };
        passed.extend(orbit);
        let mut seen = HashSet::default();
        for subset in subsets {
            if seen.contains(&subset) {
                continue;
            }
            // What clashes with the subset goes without saying.
            let is_open = |row: &u32| !subset.contains(row) && matrix.admits(&subset, *row);
            let excluded: Vec<u32> = passed.iter().copied().filter(is_open).collect();
            let (forced, excluded) = (matrix.options_of(&subset), matrix.options_of(&excluded));
            let (images, steps) = closure(subset, symmetries, |symmetry, rows| {
                let mut image: Vec<u32> = rows.iter().map(|&row| symmetry[row as usize]).collect();
                image.sort_unstable();
                image
            });
            let mut words = vec![Vec::new()];
            for (earlier, generator) in steps {
                words.push([&words[earlier][..], &[generator]].concat());
            }
            let task = Task::new(forced, excluded, Count::from(images.len() as u64));
            tasks.push((task, Images { generators: Arc::clone(&generators), words }));
            seen.extend(images);
            if tasks.len() > tuning.orbit_tasks {
                return Ok(None);
            }
        }
    }
    Ok(Some(tasks))
}

fn on_options(symmetry: &Permutation, matrix: &Matrix) -> Vec<OptionId> {
    let mut images: Vec<_> =
        (0..=matrix.origins.last().map_or(0, |last| last.index())).map(OptionId::new).collect();
    for (option, &image) in matrix.origins.iter().zip(symmetry) {
        images[option.index()] = matrix.origins[image as usize];
    }
    images
}

/// The sets of rows of an orbit that can be chosen together, unless there are too many.
fn subsets(matrix: &Matrix, orbit: &[u32], tuning: &Tuning) -> Option<Vec<Vec<u32>>> {
    let mut subsets: Vec<Vec<u32>> = orbit.iter().map(|&row| vec![row]).collect();
    let is_exclusive = matrix.rows[orbit[0] as usize].iter().any(|cell| {
        matrix.primaries.get(cell.item as usize).is_some_and(|item| item.most == 1)
            && orbit.iter().all(|&row| matrix.rows[row as usize].contains(cell))
    });
    let mut done = if is_exclusive { subsets.len() } else { 0 };
    while let Some(subset) = subsets.get(done).cloned() {
        if subsets.len() > tuning.orbit_subsets || orbit.len() > 4 * tuning.free_orbit as usize {
            return None;
        }
        let later = orbit.iter().filter(|&row| Some(row) > subset.last());
        let fitting = later.filter(|&&row| matrix.admits(&subset, row));
        subsets.extend(fitting.map(|&row| [&subset[..], &[row]].concat()));
        done += 1;
    }
    Some(subsets)
}

#[test]
fn of_equal_items_one_that_every_symmetry_keeps_is_branched_on() {
    // The slots are images of each other, and the pieces are not.
    let problem = crate::Problem::from_dlx("s t p q z\ns p\nt p\ns q z\nt q z").unwrap();
    let query = crate::Solver::new(&problem).query();
    let (matrix, tuning) = (query.whole().unwrap(), Tuning::of(&query));
    let ways =
        weighted_tasks(&matrix, Rule::default(), (1 << 30, 1), &tuning, &query.monitor).unwrap();
    let weights = Vec::from_iter(ways.into_iter().flatten().map(|(task, _)| task.weight));
    assert_eq!(weights, [Count::from(2)]);
}

#[test]
fn each_of_several_equal_items_gives_a_way_that_stands_for_the_whole() {
    // Three pieces, whose own secondary items tell them apart, go to three places that are alike.
    let rows = ["p", "q x", "r y z"].map(|piece| format!("{piece} s\n{piece} t\n{piece} u\n"));
    let problem = format!("p q r s t u | x y z\n{}", rows.concat());
    let problem = crate::Problem::from_dlx(&problem).unwrap();
    let solver = crate::Solver::new(&problem);
    let (query, all) = (solver.query(), crate::tests::brute_force(&problem));
    let (matrix, tuning) = (query.whole().unwrap(), Tuning::of(&query));
    let ways = weighted_tasks(&matrix, Rule::default(), (1 << 30, 3), &tuning, &query.monitor);
    let ways = ways.unwrap();
    assert!(ways.len() == 3 && all.len() == 6);
    for way in ways {
        let mut total = Count::default();
        for (Task { forced, excluded, weight, .. }, _) in way {
            let is_own = |own: &&crate::Solution| {
                forced.iter().all(|row| own.contains(row))
                    && !excluded.iter().any(|row| own.contains(row))
            };
            total += &(Count::from(all.iter().filter(is_own).count() as u64) * &weight);
        }
        assert_eq!(total, Count::from(6));
    }
}
