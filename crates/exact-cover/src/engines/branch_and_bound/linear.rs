//! Colours as plain items, so that the relaxation sees them.
//!
//! A primary item *settles* a coloured one if it is covered once, and all its rows have that item.
//! Any other row then only has to agree with the one that settles. For a group of rows of which at
//! most one is chosen, that is one new item for each colour: it holds the group's rows of that
//! colour, and the settling rows of any other.

use cover_util::Lists;

use crate::control::{Monitor, Outcome};
use crate::matrix::{Cell, Matrix, Primary};

/// The new items of a coloured one may have this many times its entries.
const MOST_GROWTH: usize = 4;

/// A row, and its colour for the item at hand.
type Holder = (u32, u32);

/// A new item: whether it is covered exactly once, or at most once; and its rows.
type Clique = (bool, Vec<u32>);

/// The same rows with the same solutions. `None` if no colour can be written out.
pub(super) fn linearised(matrix: &Matrix, monitor: &Monitor) -> Outcome<Option<Matrix>> {
    if matrix.colours <= 1 {
        return Ok(None);
    }
    let holders = matrix.cells().map(|(row, cell)| (cell.item as usize, (row, cell.colour)));
    let columns: Lists<Holder> = Lists::grouped(matrix.items, holders);
    let (mut cliques, mut is_written) = (Vec::new(), vec![false; matrix.items]);
    for (item, is_written) in is_written.iter_mut().enumerate().skip(matrix.primaries.len()) {
        monitor.step(item * 16 + 15)?;
        if let Some(own) = written_out(matrix, &columns, item) {
            cliques.extend(own);
            *is_written = true;
        }
    }
    Ok(is_written.contains(&true).then(|| with_cliques(matrix, &cliques, &is_written)))
}

fn written_out(matrix: &Matrix, columns: &Lists<Holder>, item: usize) -> Option<Vec<Clique>> {
    let holders = &columns[item];
    holders.iter().find(|holder| holder.1 != 0)?;
    let mut members: Vec<(usize, usize)> = Vec::new();
    for (place, &(row, _)) in holders.iter().enumerate() {
        let items = matrix.rows[row as usize].iter().map(|cell| cell.item as usize);
        let exclusive =
            items.filter(|&own| matrix.primaries.get(own).is_some_and(|own| own.most == 1));
        members.extend(exclusive.map(|own| (own, place)));
    }
    members.sort_unstable();
    let mut groups: Vec<_> = members.chunk_by(|a, b| a.0 == b.0).collect();
    let settles = |group: &[(usize, usize)]| {
        matrix.primaries[group[0].0].is_plain() && group.len() == columns[group[0].0].len()
    };
    groups.sort_by_key(|group| std::cmp::Reverse((settles(group), group.len())));
    let base = Vec::from_iter(
        groups.first().filter(|group| settles(group))?.iter().map(|member| holders[member.1]),
    );

    let mut is_placed = vec![false; holders.len()];
    groups[0].iter().for_each(|member| is_placed[member.1] = true);
    let lone = (0..holders.len()).map(|place| (false, vec![place]));
    let places = |group: &&[(usize, usize)]| {
        (settles(group), Vec::from_iter(group.iter().map(|member| member.1)))
    };
    let (mut cliques, mut entries) = (Vec::new(), 0);
    for (is_exact, group) in groups.iter().map(places).chain(lone) {
        if group.iter().all(|&place| is_placed[place]) {
            continue;
        }
        group.iter().for_each(|&place| is_placed[place] = true);
        let mut colours = Vec::from_iter(group.iter().map(|&place| holders[place].1));
        colours.sort_unstable();
        colours.dedup();
        // Where the two groups have the same colours, the last equation follows from the others.
        if is_exact
            && colours[0] != 0
            && base.iter().all(|holder| colours.binary_search(&holder.1).is_ok())
        {
            colours.pop();
        }
        for colour in colours {
            let own = group.iter().map(|&place| holders[place]).filter(|holder| holder.1 == colour);
            let others = base.iter().copied().filter(|holder| holder.1 != colour || colour == 0);
            let mut rows = Vec::from_iter(own.chain(others).map(|holder| holder.0));
            rows.sort_unstable();
            rows.dedup();
            entries += rows.len();
            if entries > MOST_GROWTH * holders.len() {
                return None;
            }
            cliques.push((is_exact, rows));
        }
    }
    Some(cliques)
}

/// The new items follow the primary ones, and those that they stand for are dropped.
fn with_cliques(matrix: &Matrix, cliques: &[Clique], is_written: &[bool]) -> Matrix {
    let mut primaries = matrix.primaries.clone();
    let (first, origin) = (primaries.len() as u32, primaries[0].origin);
    primaries.extend(cliques.iter().map(|&(is_exact, _)| Primary::new(is_exact.into(), 1, origin)));
    let mut items = primaries.len() as u32;
    let number = |(item, &is_written): (u32, &bool)| match item < first {
        true => item,
        false => {
            items += u32::from(!is_written);
            items - 1
        }
    };
    let numbers = Vec::from_iter((0..).zip(is_written).map(number));
    let added = cliques.iter().zip(first..).flat_map(|((_, rows), item)| {
        rows.iter().map(move |&row| (row as usize, Cell { item, colour: 0 }))
    });
    let added = Lists::grouped(matrix.rows.len(), added);
    let (mut rows, mut weights) =
        (Lists::with_capacity(matrix.rows.len(), matrix.entries()), Vec::new());
    for (row, added) in added.iter().enumerate() {
        let kept = matrix.uses(row).filter(|(cell, _)| !is_written[cell.item as usize]);
        let kept =
            kept.map(|(cell, weight)| (Cell { item: numbers[cell.item as usize], ..cell }, weight));
        for (cell, weight) in kept.chain(added.iter().map(|&cell| (cell, 1))) {
            rows.add(cell);
            weights.push(weight);
        }
        rows.close();
    }
    Matrix::of_parts(
        primaries,
        (items as usize, matrix.colours),
        rows,
        weights,
        matrix.origins.clone(),
    )
}
