//! Half of a sum of constraints whose side is odd, and in which few fractional variables are.
//!
//! Such sums are found by elimination modulo 2, largest values first. Odd cycles are among them.

use super::Inequality;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::relaxation::Relaxation;

/// A sum loses the values of its odd variables and slacks, and must lose less than 1.
const MOST_LOST: f64 = 0.9;
const MOST_CONSTRAINTS: usize = 4096;
/// In mean lengths of a constraint. Longer cuts slow every pivot down by more than they gain.
const LONGEST: usize = 3;

/// One bit for each odd variable or slack, and for each constraint in the sum.
struct Sum {
    odd: Vec<u64>,
    constraints: Vec<u64>,
    is_side_odd: bool,
}

fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub(super) fn separate(
    relaxation: &Relaxation,
    values: &[f64],
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Vec<Inequality>> {
    let program = &relaxation.program;
    let is_fractional = |variable: usize| values[variable] > 1e-4 && values[variable] <= 0.999;
    let mut slacks: Vec<_> = program.sides.iter().map(|side| f64::from(side.1)).collect();
    let mut has_fraction = vec![false; slacks.len()];
    for variable in (0..relaxation.free).filter(|&variable| values[variable] > 0.0) {
        for &constraint in &program.columns[variable] {
            slacks[constraint as usize] -= values[variable];
            has_fraction[constraint as usize] |= is_fractional(variable);
        }
    }
    let constraints = (0..slacks.len()).filter(|&c| has_fraction[c] && slacks[c] < MOST_LOST);
    let constraints: Vec<_> = constraints.take(MOST_CONSTRAINTS).collect();

    // Slacks follow the variables.
    let variables = (0..relaxation.free).filter(|&v| is_fractional(v)).map(|v| (values[v], v));
    let loose =
        constraints.iter().filter(|&&c| slacks[c] > 1e-4).map(|&c| (slacks[c], values.len() + c));
    let mut losses: Vec<_> = variables.chain(loose).collect();
    losses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut bits = vec![usize::MAX; values.len() + slacks.len()];
    losses.iter().enumerate().for_each(|(bit, &(_, variable))| bits[variable] = bit);
    let sum_of = |(index, &constraint): (usize, &usize)| {
        let (odd, own) =
            (vec![0; losses.len().div_ceil(64)], vec![0; constraints.len().div_ceil(64)]);
        let mut sum =
            Sum { odd, constraints: own, is_side_odd: program.sides[constraint].1 % 2 == 1 };
        sum.constraints[index / 64] = 1 << (index % 64);
        for variable in
            program.rows[constraint].iter().map(|&v| v as usize).chain([values.len() + constraint])
        {
            if let Some(word) = sum.odd.get_mut(bits[variable] / 64) {
                *word ^= 1 << (bits[variable] % 64);
            }
            sum.is_side_odd ^= variable < relaxation.free && values[variable] > 0.999;
        }
        sum
    };
    let mut sums: Vec<_> = constraints.iter().enumerate().map(sum_of).collect();
    *work += (5 * program.rows.values().len() + 200 * sums.len()) as Work;

    let size = |words: &[u64]| words.iter().map(|word| word.count_ones()).sum::<u32>();
    let mut found = Vec::new();
    for bit in 0..losses.len() {
        monitor.step(bit * 64 + 63)?;
        let has_bit = |sum: &Sum| sum.odd[bit / 64] >> (bit % 64) & 1 == 1;
        let holders: Vec<_> = (0..sums.len()).filter(|&index| has_bit(&sums[index])).collect();
        *work += (3 * sums.len() + holders.len() * (60 + (losses.len() + constraints.len()) / 16))
            as Work;
        let Some(&pivot) = holders.iter().min_by_key(|&&index| size(&sums[index].constraints))
        else {
            continue;
        };
        for index in holders.into_iter().filter(|&index| index != pivot) {
            let Ok([sum, pivot]) = sums.get_disjoint_mut([index, pivot]) else { continue };
            sum.odd.iter_mut().zip(&pivot.odd).for_each(|(word, other)| *word ^= other);
            sum.constraints
                .iter_mut()
                .zip(&pivot.constraints)
                .for_each(|(word, other)| *word ^= other);
            sum.is_side_odd ^= pivot.is_side_odd;
            let add =
                |lost: f64, bit: usize| Some(lost + losses[bit].0).filter(|&lost| lost < MOST_LOST);
            if sum.is_side_odd
                && let Some(lost) = ones(&sum.odd).try_fold(0.0, add)
            {
                let merit = (1.0 - lost) / f64::from(size(&sum.constraints)).sqrt();
                found.push((merit, sum.constraints.clone()));
            }
        }
        sums.swap_remove(pivot);
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut scratch = vec![0; relaxation.free];
    let cut = |(_, members): &(f64, Vec<u64>)| {
        monitor.poll()?;
        let members: Vec<_> = ones(members).map(|index| constraints[index]).collect();
        *work += members
            .iter()
            .map(|&constraint| 20 + 20 * program.rows[constraint].len() as Work)
            .sum::<Work>();
        Ok(halved(relaxation, values, &members, &mut scratch))
    };
    let mut cuts =
        found.iter().take(20 + relaxation.items.len() / 3).map(cut).collect::<Outcome<Vec<_>>>()?;
    let entries: usize = program.rows.iter().take(relaxation.items.len()).map(<[u32]>::len).sum();
    let longest = (LONGEST * entries / relaxation.items.len().max(1)).min(relaxation.free);
    cuts.retain(|cut| cut.variables.len() <= longest);
    Ok(cuts)
}

/// Half the sum of the upper sides of some constraints, rounded down. A variable at 1 rounds up
/// instead, which its own upper bound pays for. `sums` has 0 for each variable, before and after.
fn halved(
    relaxation: &Relaxation,
    values: &[f64],
    constraints: &[usize],
    sums: &mut [u32],
) -> Inequality {
    let program = &relaxation.program;
    let all = constraints.iter().flat_map(|&constraint| &program.rows[constraint]).copied();
    let free = all.filter(|&variable| (variable as usize) < relaxation.free);
    free.clone().for_each(|variable| sums[variable as usize] += 1);
    let mut most: u64 =
        constraints.iter().map(|&constraint| u64::from(program.sides[constraint].1)).sum();
    let mut variables = Vec::new();
    for variable in free {
        let sum = std::mem::take(&mut sums[variable as usize]);
        let rounding = if values[variable as usize] > 0.999 { sum % 2 } else { 0 };
        most += u64::from(rounding);
        variables.extend(std::iter::repeat_n(variable, (sum + rounding) as usize / 2));
    }
    variables.sort_unstable();
    let most = (most / 2).min(variables.len() as u64) as u32;
    Inequality { variables, most }
}
