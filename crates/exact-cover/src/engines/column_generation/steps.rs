//! The rows of a block as a sequence of *steps*, each of which takes one of its rows or none.
//!
//! An item is open from its first step to its last. The order is to keep few open at once. Each step
//! begins as a chain of its own, and the two chains that are tied the closest are interleaved until one is left.

use cover_util::Lists;

use super::spans::Spans;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

/// Rows that exclude each other, by step.
pub(super) fn steps(block: &Matrix, work: &mut Work, monitor: &Monitor) -> Outcome<Lists<u32>> {
    let groups = groups(block);
    let cells = |&group: &usize| groups[group].iter().flat_map(|&row| &block.rows[row as usize]);
    let colours = block.colour_counts();
    let size = |item: usize| 2 + u64::from(block.bounds(item).1).max(colours[item] as u64).ilog2();
    let sizes = Vec::from_iter((0..block.items).map(|item| i64::from(size(item))));
    let mut chains = Vec::from_iter((0..groups.len()).map(|group| vec![group]));
    while chains.len() > 1 {
        monitor.poll()?;
        let items = chains.iter().map(|chain| chain.iter().flat_map(cells).map(|cell| cell.item));
        let neighbours = Spans::new(items, block.items).neighbours(|_| 1, work, monitor)?;
        let closest = neighbours.into_iter().enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let (first, second) =
            closest.filter(|own| own.1.0 > 0.0).map_or((0, 1), |own| (own.0, own.1.1));
        let extents = |chain: &[usize]| {
            let mut extents = vec![(chain.len(), 0); block.items];
            for (place, group) in chain.iter().enumerate() {
                for cell in cells(group) {
                    let extent = &mut extents[cell.item as usize];
                    *extent = (extent.0.min(place), place + 1);
                }
            }
            extents
        };
        let (own, forwards) = (&chains[first], chains[second].clone());
        let backwards = Vec::from_iter(forwards.iter().copied().rev());
        *work += (60 * own.len() * forwards.len() + 30 * block.entries()) as Work;
        let [forwards, backwards] = [forwards, backwards]
            .map(|other| interleaved([own, &other], [extents(own), extents(&other)], &sizes));
        chains[first] = if backwards.0 < forwards.0 { backwards.1 } else { forwards.1 };
        chains.remove(second);
    }
    let mut steps = Lists::with_capacity(groups.len(), block.rows.len());
    chains.concat().into_iter().for_each(|group| steps.push(groups[group].iter().copied()));
    Ok(steps)
}

/// The rows by the items that take one at most: those that need one first, and then the longest.
fn groups(block: &Matrix) -> Lists<u32> {
    let (columns, mut is_taken) = (block.primary_columns(), vec![false; block.rows.len()]);
    let mut items = Vec::from_iter((0..columns.len()).filter(|&item| block.room(item) == 1));
    items.sort_by_key(|&item| std::cmp::Reverse((block.bounds(item).0, columns[item].len())));
    let singles = Vec::from_iter(0..block.rows.len() as u32);
    let mut groups = Lists::with_capacity(0, block.rows.len());
    for rows in items.into_iter().map(|item| &columns[item]).chain(singles.chunks(1)) {
        if rows.iter().any(|&row| !is_taken[row as usize]) {
            let is_new = |row: &u32| !std::mem::replace(&mut is_taken[*row as usize], true);
            groups.push(rows.iter().copied().filter(is_new));
        }
    }
    groups
}

/// By item: the place of its first step in a chain, and that after its last. For none, the length and 0.
type Extents = Vec<(usize, usize)>;

/// The best order that keeps that of each chain, with about how many states it has. `sizes` has the half
/// bits that each item adds to a state.
fn interleaved(chains: [&[usize]; 2], extents: [Extents; 2], sizes: &[i64]) -> (f64, Vec<usize>) {
    // A point of the grid says how many steps of each chain are taken. An item is open there, unless
    // the point lies before its first steps in both, or after its last.
    let (height, width) = (chains[0].len() + 1, chains[1].len() + 1);
    let (mut fronts, mut all) = (vec![0; (height + 1) * (width + 1)], 0);
    let point = |down: usize, across: usize| down * (width + 1) + across;
    for ((own, other), size) in extents[0].iter().zip(&extents[1]).zip(sizes) {
        if own.1 + other.1 > 0 {
            all += size;
            fronts[point(0, 0)] -= size;
            fronts[point(own.0 + 1, 0)] += size;
            fronts[point(0, other.0 + 1)] += size;
            fronts[point(own.0 + 1, other.0 + 1)] -= size;
            fronts[point(own.1, other.1)] -= size;
        }
    }
    let mut totals = vec![f64::INFINITY; fronts.len()];
    let before = |totals: &[f64], down: usize, across: usize| {
        let above = down.checked_sub(1).map_or(f64::INFINITY, |down| totals[point(down, across)]);
        (above, across.checked_sub(1).map_or(f64::INFINITY, |across| totals[point(down, across)]))
    };
    let mut sums = vec![0; width];
    for down in 0..height {
        let mut sum = 0;
        for across in 0..width {
            sum += fronts[point(down, across)];
            sums[across] += sum;
            let (above, beside) = before(&totals, down, across);
            let least = if down + across == 0 { 0.0 } else { above.min(beside) };
            totals[point(down, across)] = least + power_of_root_two(all + sums[across]);
        }
    }
    let (mut taken, mut order) = ([height - 1, width - 1], Vec::new());
    while taken != [0, 0] {
        let (above, beside) = before(&totals, taken[0], taken[1]);
        let chain = usize::from(beside < above);
        taken[chain] -= 1;
        order.push(chains[chain][taken[chain]]);
    }
    order.reverse();
    (totals[point(height - 1, width - 1)], order)
}

/// Roughly. Unlike the library's, it is the same on every machine.
fn power_of_root_two(exponent: i64) -> f64 {
    f64::from_bits(1.0_f64.to_bits() + ((exponent.min(1000) as u64) << 51))
}
