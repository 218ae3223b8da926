//! Finds the items that share out the rows of a matrix, and which other items need a sign.

use super::tuning::Tuning;
use crate::matrix::Matrix;

/// Items, each as a bit.
type Items = u128;

/// For each factor, the signs that each of its rows has. A choice of one row from each is a solution
/// just if it has each sign an even number of times. `None` if the matrix is of another kind.
///
/// The order of the matrix's items has no effect, so that a stored sum fits a later plan.
pub(super) fn of(matrix: &Matrix, tuning: &Tuning) -> Option<Vec<Vec<u64>>> {
    let is_plain = matrix.items == matrix.primaries.len()
        && matrix.primaries.iter().all(|item| item.is_plain());
    let is_small = matrix.items < Items::BITS as usize && matrix.rows.len() <= tuning.sieve_rows;
    if !is_plain || !is_small {
        return None;
    }
    let mut origins: Vec<_> = matrix.primaries.iter().map(|item| item.origin).collect();
    origins.sort_unstable();
    let bits: Vec<Items> = (matrix.primaries.iter())
        .map(|item| 1 << origins.partition_point(|&origin| origin < item.origin))
        .collect();
    let rows = matrix.rows.iter().map(|cells| cells.iter().map(|cell| bits[cell.item as usize]));
    let rows: Vec<Items> = rows.map(Iterator::sum).collect();

    let chosen = partition(&rows, matrix.items, tuning.sieve_steps)?;
    let column =
        |item: Items| rows.iter().filter(move |&row| row & item != 0).map(move |row| row ^ item);
    let mut factors: Vec<Vec<Items>> = each(chosen).map(|item| column(item).collect()).collect();
    // One more factor turns "each item is held an odd number of times" into "even".
    factors.push(vec![((1 << matrix.items) - 1) ^ chosen]);
    let signs = independent_items(&factors).filter(|signs| signs.count_ones() < u64::BITS)?;
    let packed = |row: Items| {
        (0..).zip(each(signs)).map(|(sign, item)| u64::from(row & item != 0) << sign).sum()
    };
    Some(factors.into_iter().map(|rows| rows.into_iter().map(packed).collect()).collect())
}

fn each(items: Items) -> impl Iterator<Item = Items> {
    (0..Items::BITS).map(|item| 1 << item).filter(move |item| items & item != 0)
}

/// Items of which each row has just one. Each has rows of one length, and those add up to `items`.
fn partition(rows: &[Items], items: usize, steps: usize) -> Option<Items> {
    // By item: those that it shares a row with, and the lengths of its rows as bits.
    let (mut neighbours, mut lengths) = (vec![0; items], vec![0 as Items; items]);
    for &row in rows {
        for item in each(row).map(|item| item.trailing_zeros() as usize) {
            neighbours[item] |= row;
            lengths[item] |= 1 << row.count_ones();
        }
    }
    let uneven: Items =
        (0..items).map(|item| Items::from(!lengths[item].is_power_of_two()) << item).sum();
    let mut stack = vec![(0, uneven, 0)];
    for _ in 0..steps {
        let (chosen, barred, length) = stack.pop()?;
        let open = rows.iter().filter(|&row| row & chosen == 0).map(|row| row & !barred);
        match open.min_by_key(|free| free.count_ones()) {
            None if length == items => return Some(chosen),
            None => {}
            Some(free) => stack.extend(each(free).map(|item| {
                let place = item.trailing_zeros() as usize;
                let own = lengths[place].trailing_zeros() as usize;
                (chosen | item, barred | neighbours[place], length + own)
            })),
        }
    }
    None
}

/// Items that, if they are held an even number of times, leave all held so. `None` if no choice of
/// rows holds all so.
fn independent_items(factors: &[Vec<Items>]) -> Option<Items> {
    // What changing one row for another can do, by elimination modulo 2, each at its lowest item.
    let mut basis = [0; Items::BITS as usize];
    let reduced = |mut change: Items, basis: &[Items]| {
        while let Some(&known @ 1..) = basis.get(change.trailing_zeros() as usize) {
            change ^= known;
        }
        change
    };
    let (mut pivots, mut first_choice) = (0, 0);
    for rows in factors {
        first_choice ^= rows.first()?;
        for row in rows {
            let change = reduced(row ^ rows[0], &basis);
            if change != 0 {
                basis[change.trailing_zeros() as usize] = change;
                pivots |= 1 << change.trailing_zeros();
            }
        }
    }
    (reduced(first_choice, &basis) == 0).then_some(pivots)
}
