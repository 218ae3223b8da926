//! Finds symmetries by marking one row on each side and refining, until the sides match up.

use foldhash::HashMap;

use super::refine::{Partition, Refiner};
use crate::control::Outcome;

/// The image of each row.
pub(super) type Permutation = Vec<u32>;

/// Verified symmetries that keep `partition`, enough to join each of `wanted` to the rows like it.
pub(super) fn generators(
    refiner: &mut Refiner<'_>,
    partition: &Partition,
    wanted: &[u32],
) -> Outcome<Vec<Permutation>> {
    let mut found: Vec<Permutation> = Vec::new();
    let mut failures = 0;
    let mut is_settled = vec![false; partition.rows.len()];
    for &row in wanted {
        let mut path = Vec::new();
        if is_settled[row as usize] {
            continue;
        }
        orbit(row, &found).into_iter().for_each(|row| is_settled[row as usize] = true);
        for image in alike(partition, partition.rows[row as usize]) {
            if is_settled[image] {
                continue;
            } else if refiner.is_spent() || failures >= refiner.tuning.false_likenesses {
                return Ok(found);
            } else if path.is_empty() {
                path = descend(refiner, partition, row as usize)?;
            }
            match follow(refiner, &path, partition, image)? {
                Some(symmetry) => found.push(symmetry),
                None => failures += 1,
            }
            orbit(image as u32, &found).into_iter().for_each(|row| is_settled[row as usize] = true);
        }
    }
    Ok(found)
}

/// The rows that the symmetries carry a row to, itself first.
pub(super) fn orbit(row: u32, symmetries: &[Permutation]) -> Vec<u32> {
    closure(row, symmetries, |symmetry, &row| symmetry[row as usize]).0
}

/// All that the symmetries make of `start`, itself first. For each but that, the place of an
/// earlier one and the symmetry that leads from there.
pub(super) fn closure<T: Clone + Eq + std::hash::Hash>(
    start: T,
    symmetries: &[Permutation],
    apply: impl Fn(&Permutation, &T) -> T,
) -> (Vec<T>, Vec<(usize, u32)>) {
    let mut seen: foldhash::HashSet<T> = std::iter::once(start.clone()).collect();
    let (mut members, mut steps, mut done) = (vec![start], Vec::new(), 0);
    while done < members.len() {
        for (symmetry, place) in symmetries.iter().zip(0..) {
            let image = apply(symmetry, &members[done]);
            if seen.insert(image.clone()) {
                members.push(image);
                steps.push((done, place));
            }
        }
        done += 1;
    }
    (members, steps)
}

fn alike(partition: &Partition, hash: u64) -> impl Iterator<Item = usize> {
    (0..partition.rows.len()).filter(move |&row| partition.rows[row] == hash)
}

pub(super) fn class_sizes(hashes: &[u64]) -> HashMap<u64, u32> {
    let mut sizes = HashMap::default();
    hashes.iter().for_each(|&hash| *sizes.entry(hash).or_insert(0) += 1);
    sizes
}

/// A partition, and the hash of the row that is marked next, unless all rows differ.
type Level = (Partition, Option<u64>);

/// Marks `row`, then further rows until no two are alike.
fn descend(refiner: &mut Refiner<'_>, top: &Partition, mut row: usize) -> Outcome<Vec<Level>> {
    let mut path: Vec<Level> = Vec::new();
    while path.len() < refiner.tuning.refinement_levels && !refiner.is_spent() {
        let partition = refiner.with_row_marked(path.last().map_or(top, |level| &level.0), row)?;
        let sizes = class_sizes(&partition.rows);
        // Marking a row of a large class tends to tell the most others apart.
        let size = |row: &usize| sizes[&partition.rows[*row]];
        let next = (0..partition.rows.len()).max_by_key(size).filter(|row| size(row) > 1);
        let hash = next.map(|row| partition.rows[row]);
        path.push((partition, hash));
        let Some(next) = next else { break };
        row = next;
    }
    Ok(path)
}

/// A symmetry that takes the first row marked on `path` to `image`.
fn follow(
    refiner: &mut Refiner<'_>,
    path: &[Level],
    above: &Partition,
    image: usize,
) -> Outcome<Option<Permutation>> {
    let Some(((model, next), rest)) = path.split_first() else { return Ok(None) };
    let partition = refiner.with_row_marked(above, image)?;
    if refiner.is_spent() || partition.signature() != model.signature() {
        return Ok(None);
    }
    let Some(hash) = *next else {
        refiner.charge()?;
        return Ok(verified(refiner, model, &partition));
    };
    for image in alike(&partition, hash).take(refiner.tuning.images_tried) {
        if let Some(symmetry) = follow(refiner, rest, &partition, image)? {
            return Ok(Some(symmetry));
        }
    }
    Ok(None)
}

/// Pairs things off by the order of their hashes, which is a bijection whatever the hashes are.
fn pair_off(from: &[u64], to: &[u64]) -> Permutation {
    let [from, to] = [from, to].map(|hashes| {
        let mut order: Vec<(u64, u32)> = hashes.iter().copied().zip(0..).collect();
        order.sort_unstable();
        order
    });
    let mut images = vec![0; from.len()];
    from.iter().zip(to).for_each(|(from, to)| images[from.1 as usize] = to.1);
    images
}

/// The pairing of two partitions, if it is a symmetry by the definition. No hash is trusted.
fn verified(refiner: &Refiner<'_>, from: &Partition, to: &Partition) -> Option<Permutation> {
    let matrix = refiner.matrix;
    let (rows, vertices) = (pair_off(&from.rows, &to.rows), pair_off(&from.vertices, &to.vertices));
    let bounds = |item: usize| matrix.primaries.get(item).map(|item| (item.least, item.most));
    let keeps_items = (0..matrix.items).all(|item| {
        let image = vertices[item] as usize;
        image < matrix.items && bounds(image) == bounds(item)
    });
    let keeps_colours = (1..matrix.colours).all(|colour| {
        let image = (vertices[matrix.items + colour] as usize).saturating_sub(matrix.items);
        image > 0 && refiner.colour_items[image] == vertices[refiner.colour_items[colour] as usize]
    });
    let mut last_row = vec![usize::MAX; vertices.len()];
    let keeps_rows = rows.iter().enumerate().all(|(row, &image)| {
        let (cells, images) = (&matrix.rows[row], &matrix.rows[image as usize]);
        images.iter().for_each(|&cell| last_row[matrix.vertex(cell)] = row);
        cells.len() == images.len()
            && cells.iter().all(|&cell| last_row[vertices[matrix.vertex(cell)] as usize] == row)
    });
    (keeps_items && keeps_colours && keeps_rows).then_some(rows)
}

#[test]
fn a_pairing_that_is_no_symmetry_is_refused() {
    let problem = crate::Problem::from_dlx("a b c\na\nb\nc\na b").unwrap();
    let query = crate::Solver::new(&problem).query();
    let matrix = query.whole().unwrap();
    let tuning = super::Tuning::of(&query);
    let refiner = Refiner::new(&matrix, 0, &tuning, &query.monitor);
    let partition = |rows: [u64; 4], vertices: [u64; 4]| Partition {
        rows: rows.into(),
        vertices: vertices.into(),
    };
    let same = partition([0, 1, 2, 3], [0, 1, 2, 3]);
    let swap_a_and_b = partition([1, 0, 2, 3], [1, 0, 2, 3]);
    let swap_a_and_c = partition([2, 1, 0, 3], [2, 1, 0, 3]);
    assert_eq!(verified(&refiner, &same, &swap_a_and_b), Some(vec![1, 0, 2, 3]));
    assert_eq!(verified(&refiner, &same, &swap_a_and_c), None);
}
