//! Takes out of the costs what every solution pays alike.
//!
//! Bounds are found in floating point, where a large common part would drown the differences that
//! decide. Every step here is exact, so a poor guess only leaves the costs as they were.

use crate::control::{Monitor, Outcome};
use crate::matrix::{Matrix, Primary};

/// Costs of up to this many units lose no precision.
const HARMLESS: i128 = 10_000;
/// New costs are kept only if they are smaller by this factor.
const LEAST_GAIN: i128 = 16;
const FITTING_STEPS: usize = 64;

/// The items of a row that every solution covers equally often.
fn fixed_items(matrix: &Matrix, row: usize) -> impl Iterator<Item = usize> {
    let items = matrix.rows[row].iter().map(|cell| cell.item as usize);
    items.filter(|&item| matrix.primaries.get(item).is_some_and(is_fixed))
}

fn is_fixed(item: &Primary) -> bool {
    item.least == item.most && !item.is_weighted
}

fn median(mut values: Vec<i128>) -> i128 {
    let middle = values.len() / 2;
    if values.is_empty() { 0 } else { *values.select_nth_unstable(middle).1 }
}

fn typical(costs: &[i128]) -> i128 {
    median(costs.iter().map(|cost| cost.abs()).collect())
}

/// How many rows a solution has, if that is plainly the same for all.
fn rows_per_solution(matrix: &Matrix) -> Option<i128> {
    let (rows, items) = (0..matrix.rows.len(), &matrix.primaries);
    let uses = |item: usize| i128::from(items[item].least);
    let width = fixed_items(matrix, 0).count();
    if width > 0 && rows.clone().all(|row| fixed_items(matrix, row).count() == width) {
        let fixed = (0..items.len()).filter(|&item| is_fixed(&items[item]));
        return Some(fixed.map(uses).sum::<i128>() / width as i128);
    }
    // Items that share out the rows, as the pieces of a puzzle do, are mostly first or last in them.
    [false, true].into_iter().find_map(|is_last| {
        let mut shares = vec![false; items.len()];
        for row in rows.clone() {
            let own = fixed_items(matrix, row);
            shares[if is_last { own.max() } else { own.min() }?] = true;
        }
        let has_one = |row| fixed_items(matrix, row).filter(|&item| shares[item]).count() == 1;
        rows.clone()
            .all(has_one)
            .then(|| (0..items.len()).filter(|&item| shares[item]).map(uses).sum())
    })
}

/// Where all solutions have as many rows, lowers each cost by the median. Returns what they pay for that.
pub(super) fn remove_per_row(matrix: &Matrix, costs: &mut [i128], unit: i128) -> i128 {
    let offset = median(costs.to_vec());
    let is_large = || {
        offset.abs() / unit > HARMLESS
            && median(costs.iter().map(|cost| (cost - offset).abs()).collect()) < offset.abs() / 2
    };
    let Some(paid) = is_large().then(|| rows_per_solution(matrix)?.checked_mul(offset)).flatten()
    else {
        return 0;
    };
    costs.iter_mut().for_each(|cost| *cost -= offset);
    paid
}

/// Fits a price to each fixed item, and lowers each cost by those of its items. Returns what all
/// solutions pay for that. Costs stay multiples of `unit`.
pub(super) fn remove_per_item(
    matrix: &Matrix,
    costs: &mut Vec<i128>,
    unit: i128,
    monitor: &Monitor,
) -> Outcome<i128> {
    let mut paid = 0_i128;
    while typical(costs) / unit > HARMLESS {
        let fitted = least_squares(
            matrix,
            costs.iter().map(|&cost| (cost / unit) as f64).collect(),
            monitor,
        )?;
        let lower = || {
            let prices: Vec<_> = fitted
                .iter()
                .map(|price| (price.round() as i128).checked_mul(unit))
                .collect::<Option<_>>()?;
            let lowered = |(row, &cost): (usize, &i128)| {
                fixed_items(matrix, row).try_fold(cost, |cost, item| cost.checked_sub(prices[item]))
            };
            let lowered: Vec<_> = costs.iter().enumerate().map(lowered).collect::<Option<_>>()?;
            let mut parts = prices.iter().zip(&matrix.primaries);
            let paid = parts.try_fold(paid, |sum, (price, item)| {
                sum.checked_add(price.checked_mul(item.least.into())?)
            })?;
            let size = |costs: &[i128]| {
                costs.iter().try_fold(0_i128, |sum, cost| sum.checked_add(cost.checked_abs()?))
            };
            (size(&lowered)? < size(costs)? / LEAST_GAIN).then_some((lowered, paid))
        };
        let Some(lowered) = lower() else { break };
        (*costs, paid) = lowered;
    }
    Ok(paid)
}

/// The prices of the items whose sums come nearest to the costs, by conjugate gradients.
fn least_squares(matrix: &Matrix, mut residuals: Vec<f64>, monitor: &Monitor) -> Outcome<Vec<f64>> {
    let squared = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    let items = matrix.primaries.len();
    let (mut prices, mut direction, mut steepness) =
        (vec![0.0; items], vec![0.0; items], f64::INFINITY);
    for _ in 0..FITTING_STEPS {
        monitor.poll()?;
        let mut gradient = vec![0.0; items];
        for (row, residual) in residuals.iter().enumerate() {
            fixed_items(matrix, row).for_each(|item| gradient[item] += residual);
        }
        let before = std::mem::replace(&mut steepness, squared(&gradient));
        direction
            .iter_mut()
            .zip(gradient)
            .for_each(|(old, new)| *old = new + *old * steepness / before);
        let change = |row| fixed_items(matrix, row).map(|item| direction[item]).sum();
        let changes: Vec<f64> = (0..residuals.len()).map(change).collect();
        let step = steepness / squared(&changes);
        if step.is_nan() || step * steepness < 1e-3 * squared(&residuals) || step.is_infinite() {
            break;
        }
        prices.iter_mut().zip(&direction).for_each(|(price, towards)| *price += step * towards);
        residuals.iter_mut().zip(changes).for_each(|(residual, change)| *residual -= step * change);
    }
    Ok(prices)
}
