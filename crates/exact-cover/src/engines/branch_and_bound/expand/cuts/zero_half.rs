//! Half of a sum of constraints whose side is odd, and in which few fractional variables are.
//!
//! Such sums are found by elimination modulo 2, largest values first. Odd cycles are among them.

use super::Optimum;
use super::rounding::Rounding;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::node::Cut;

/// A sum loses the values of its odd variables and slacks, and must lose less than 1.
const MOST_LOST: f64 = 0.9;
const MOST_CONSTRAINTS: usize = 8192;
/// In mean lengths of a constraint. Longer cuts slow every pivot down by more than they gain.
const LONGEST: usize = 3;
/// A cut of this many terms is never too long.
const SHORT: usize = 60;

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
    optimum: &Optimum<'_>,
    rounding: &mut Rounding<'_>,
    is_logged: bool,
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Vec<Cut>> {
    let (program, values) = (optimum.program, &optimum.values);
    let (signs, slacks): (Vec<_>, Vec<_>) =
        (0..program.constraints()).map(|c| optimum.nearer_side(c)).unzip();
    let has_fraction = |c: usize| optimum.terms(c).any(|term| optimum.is_fractional(term.0));
    let constraints = (0..slacks.len()).filter(|&c| slacks[c] < MOST_LOST && has_fraction(c));
    let constraints: Vec<_> = constraints.take(MOST_CONSTRAINTS).collect();

    // Slacks follow the variables.
    let variables = (0..values.len())
        .filter(|&v| optimum.is_fractional(v))
        .map(|v| (values[v].min(1.0 - values[v]), v));
    let loose =
        constraints.iter().filter(|&&c| slacks[c] > 1e-4).map(|&c| (slacks[c], values.len() + c));
    let mut losses: Vec<_> = variables.chain(loose).collect();
    losses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut bits = vec![usize::MAX; values.len() + slacks.len()];
    losses.iter().enumerate().for_each(|(bit, &(_, variable))| bits[variable] = bit);
    let sum_of = |(index, &constraint): (usize, &usize)| {
        let (odd, own) =
            (vec![0; losses.len().div_ceil(64)], vec![0; constraints.len().div_ceil(64)]);
        let (least, most) = program.sides[constraint];
        let is_side_odd = if signs[constraint] > 0 { most } else { least } & 1 == 1;
        let mut sum = Sum { odd, constraints: own, is_side_odd };
        sum.constraints[index / 64] = 1 << (index % 64);
        let odd = optimum.terms(constraint).filter(|term| term.1 & 1 == 1).map(|term| term.0);
        for variable in odd.chain([values.len() + constraint]) {
            if let Some(word) = sum.odd.get_mut(bits[variable] / 64) {
                *word ^= 1 << (bits[variable] % 64);
            }
            sum.is_side_odd ^= values.get(variable).is_some_and(|&value| value > 0.5);
        }
        sum
    };
    let mut sums: Vec<_> = constraints.iter().enumerate().map(sum_of).collect();
    *work += (8 * program.entries() + 200 * sums.len()) as Work;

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
    let entries: usize = (0..optimum.items).map(|constraint| program.length(constraint)).sum();
    let (longest, mut cuts) = (LONGEST * entries / optimum.items.max(1), Vec::new());
    for (tries, (_, members)) in found.iter().take(20 + optimum.items / 3).enumerate() {
        monitor.poll()?;
        // The later sums are of more constraints, and make longer cuts still.
        if tries > 4 * cuts.len() + 8 {
            break;
        }
        let multiples =
            ones(members).map(|index| (constraints[index], signs[constraints[index]].into()));
        let multiples = Vec::from_iter(multiples);
        match rounding.cut(&multiples, 2).filter(|cut| cut.terms.len() <= longest.max(SHORT)) {
            Some(cut) if !is_logged => cuts.push(cut),
            Some(cut) if is_half(&cut, &multiples, optimum) => {
                cuts.push(Cut { halved: multiples, ..cut })
            }
            _ => {}
        }
    }
    Ok(cuts)
}

/// Whether a sum contradicts twice the opposite of a cut. It may not, once that has been tightened.
fn is_half(cut: &Cut, multiples: &[(usize, i128)], optimum: &Optimum<'_>) -> bool {
    let mut terms =
        Vec::from_iter(cut.terms.iter().map(|term| (term.0 as usize, -2 * i128::from(term.1))));
    let mut most = -2 * (i128::from(cut.most) + 1);
    for &(constraint, sign) in multiples {
        let sides = optimum.program.sides[constraint];
        most += sign * i128::from(if sign > 0 { sides.1 } else { sides.0 });
        terms.extend(optimum.terms(constraint).map(|term| (term.0, sign * i128::from(term.1))));
    }
    terms.sort_unstable();
    let sizes =
        terms.chunk_by(|a, b| a.0 == b.0).map(|own| own.iter().map(|term| term.1).sum::<i128>());
    sizes.map(|size| size.min(0)).sum::<i128>() > most
}
