//! Picks the branch item of each node of a batch: the lowest class, and in it the lowest degree.

use fearless_simd::{Simd, SimdBase};

use super::layout::UseCounter;
use super::number::{borrow, constant, length, subtract};
use super::plane::{Plane, Vector, any};
use super::tables::{Column, LATE, Tables};

const CLASS_DIGITS: usize = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// The nodes in which no item needs a row.
    pub(super) solved: Plane,
    /// The nodes in which an item has too few rows.
    pub(super) dead: Plane,
    /// The entries and columns that were counted.
    pub(super) entries: usize,
    pub(super) columns: usize,
}

/// Leaves in `chosen` the nodes that branch on each column.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    tables: &Tables,
    planes: (&[Plane], &[Plane]),
    nodes: Vector<S>,
    chosen: &mut [Plane],
) -> Verdict {
    // Lengths saturate, which only blurs the choice among long columns.
    if tables.only_tells_several() {
        choose_with::<S, 2>(simd, tables, planes, nodes, chosen)
    } else if tables.has_short_columns {
        choose_with::<S, 5>(simd, tables, planes, nodes, chosen)
    } else {
        choose_with::<S, 10>(simd, tables, planes, nodes, chosen)
    }
}

#[inline(always)]
fn choose_with<S: Simd, const DIGITS: usize>(
    simd: S,
    tables: &Tables,
    (planes, live): (&[Plane], &[Plane]),
    nodes: Vector<S>,
    chosen: &mut [Plane],
) -> Verdict {
    let zero = Vector::splat(simd, 0);
    let has_classes = tables.columns.windows(2).any(|pair| pair[0].class != pair[1].class);
    let mut verdict = Verdict::default();
    let (mut best_degree, mut best_class) = ([zero; DIGITS], [zero; CLASS_DIGITS]);
    let mut is_first = !zero;
    for (column, chosen) in tables.columns.iter().zip(&mut *chosen) {
        let (open, further) = match column.counter.filter(|_| DIGITS > 2) {
            None => (!planes[column.full as usize].load(simd), None),
            Some(counter) => {
                let (open, further) = needs::<S, DIGITS>(simd, planes, counter, column.full);
                (open, Some(further))
            }
        };
        let open = open & nodes;
        if !any(open) {
            chosen.store(zero);
            continue;
        }
        verdict.entries += column.entries.len();
        verdict.columns += 1;
        let slots = &tables.slots[column.entries.clone()];
        let (mut degree, is_long) = length::<S, DIGITS>(simd, live, slots);
        if let Some(further) = further {
            subtract(simd, &mut degree, &further);
            degree[1] |= is_long;
        }
        if tables.rule.in_order {
            let several = any_digit(simd, &degree[1..]);
            degree[0] |= several;
            degree[1..].fill(several);
        }
        let mut is_less = is_below(&degree, &best_degree, zero);
        if has_classes {
            let class = class(simd, &degree, column);
            is_less = is_below(&class, &best_class, is_less);
            replace(&mut best_class, &class, (is_less | is_first) & open);
        }
        is_less = (is_less | is_first) & open;
        replace(&mut best_degree, &degree, is_less);
        is_first &= !open;
        chosen.store(is_less);
    }

    let alive = any_digit(simd, &best_degree) | is_first;
    // A node keeps the last column that improved on those before it.
    let mut undecided = alive & nodes;
    for chosen in chosen.iter_mut().rev() {
        let improved = chosen.load(simd);
        chosen.store(improved & undecided);
        undecided &= !improved;
    }
    verdict.solved.store(undecided);
    verdict.dead.store(!alive);
    verdict
}

/// Dead ends have class 0, and so have forced moves unless the item is late.
#[inline(always)]
fn class<S: Simd>(simd: S, degree: &[Vector<S>], column: &Column) -> [Vector<S>; CLASS_DIGITS] {
    let mut class = [any_digit(simd, &degree[usize::from(column.class != LATE)..]); CLASS_DIGITS];
    for (place, digit) in class.iter_mut().enumerate() {
        *digit &= constant(simd, column.class.into(), place);
    }
    class
}

#[inline(always)]
fn any_digit<S: Simd>(simd: S, digits: &[Vector<S>]) -> Vector<S> {
    let mut any = Vector::splat(simd, 0);
    for &digit in digits {
        any |= digit;
    }
    any
}

/// Where `a` is less than `b`. Where they are equal, `tie` decides.
#[inline(always)]
fn is_below<S: Simd>(a: &[Vector<S>], b: &[Vector<S>], mut tie: Vector<S>) -> Vector<S> {
    for (&a, &b) in a.iter().zip(b) {
        tie = borrow(a, b, tie);
    }
    tie
}

#[inline(always)]
fn replace<S: Simd>(old: &mut [Vector<S>], new: &[Vector<S>], nodes: Vector<S>) {
    for (old, &new) in old.iter_mut().zip(new) {
        *old = (new & nodes) | (*old & !nodes);
    }
}

/// Where a counted item needs a row, and how many it needs after that one.
#[inline(always)]
fn needs<S: Simd, const DIGITS: usize>(
    simd: S,
    planes: &[Plane],
    counter: UseCounter,
    full: u32,
) -> (Vector<S>, [Vector<S>; DIGITS]) {
    let zero = Vector::splat(simd, 0);
    let (mut further, mut borrowed, mut is_large) = ([zero; DIGITS], zero, zero);
    for (digit, plane) in planes[counter.first as usize..=full as usize].iter().enumerate() {
        let (a, b) = (constant(simd, counter.satisfied - 1, digit), plane.load(simd));
        match further.get_mut(digit) {
            Some(further) => *further = a ^ b ^ borrowed,
            None => is_large |= a ^ b ^ borrowed,
        }
        borrowed = borrow(a, b, borrowed);
    }
    for digit in &mut further {
        *digit |= is_large;
    }
    (!borrowed, further)
}
