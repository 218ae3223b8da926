//! Picks the branch item of each node of a batch: the lowest class, and in it the lowest degree.

use fearless_simd::{Simd, SimdBase};

use super::layout::UseCounter;
use super::number::{any_digit, borrow, constant, length, penalised, subtract};
use super::tables::{COLUMN_BLOCK, Column, LATE, Tables};
use crate::engines::plane::{Plane, Vector, any};

const CLASS_DIGITS: usize = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// The nodes in which no item needs a row.
    pub(super) solved: Plane,
    /// The nodes in which an item has too few rows.
    pub(super) dead: Plane,
    /// The nodes that do not branch, since they have `units`.
    pub(super) forced: Plane,
    /// The entries and columns that were counted.
    pub(super) entries: usize,
    pub(super) columns: usize,
    /// The entries of the plain columns that are branched on.
    pub(super) plain_branch_entries: usize,
}

/// What is noted for each column. The last two are empty unless they are wanted.
#[derive(Clone, Default)]
pub(super) struct Marks {
    /// The nodes that branch on it.
    pub(super) chosen: Vec<Plane>,
    /// The nodes in which it needs all its live rows.
    pub(super) units: Vec<Plane>,
    /// In how many nodes so far it had too few.
    pub(super) failures: Vec<u64>,
}

/// `planes` are those of the facts and those of the live rows.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    tables: &Tables,
    planes: (&[Plane], &[Plane]),
    nodes: Vector<S>,
    is_sparse: bool,
    marks: &mut Marks,
) -> Verdict {
    let is_rough = is_sparse && marks.units.is_empty() && !tables.rule.in_order;
    let blocked = if is_rough { tables.tuning.blocked_column } else { usize::MAX };
    // Lengths saturate, which only blurs the choice among long columns.
    if tables.only_tells_several() {
        choose_with::<S, 2>(simd, tables, planes, nodes, blocked, marks)
    } else if is_sparse
        && tables.has_tiny_columns
        && tables.greatest_need < 4
        && !tables.has_penalties
    {
        choose_with::<S, 3>(simd, tables, planes, nodes, usize::MAX, marks)
    } else if (is_sparse || tables.has_short_columns) && tables.greatest_need < 16 {
        choose_with::<S, 5>(simd, tables, planes, nodes, blocked, marks)
    } else {
        choose_with::<S, 10>(simd, tables, planes, nodes, blocked, marks)
    }
}

/// A plain column of at least `blocked` rows is counted in blocks.
#[inline(always)]
fn choose_with<S: Simd, const DIGITS: usize>(
    simd: S,
    tables: &Tables,
    (planes, live): (&[Plane], &[Plane]),
    nodes: Vector<S>,
    blocked: usize,
    Marks { chosen, units, failures }: &mut Marks,
) -> Verdict {
    let zero = Vector::splat(simd, 0);
    let mut verdict = Verdict::default();
    let (mut best_degree, mut best_class) = ([zero; DIGITS], [zero; CLASS_DIGITS]);
    let (mut is_first, mut dead, mut forced) = (nodes, zero, zero);
    // The nodes that may branch on a late column, once those begin.
    let mut late_nodes = None;
    units.fill(Plane::default());
    for (place, column) in tables.columns.iter().enumerate() {
        let chosen = &mut chosen[column.chosen];
        chosen.store(zero);
        let (open, further) = match column.counter.filter(|_| DIGITS > 2) {
            None => (!planes[column.full as usize].load(simd), None),
            Some(counter) => {
                let (open, further) = needs::<S, DIGITS>(simd, planes, counter, column.full);
                (open, Some(further))
            }
        };
        let mut open = open & nodes;
        if !any(open) {
            continue;
        }
        verdict.entries += column.entries.len();
        verdict.columns += 1;
        let rows = tables.slots.of(column.entries.clone(), live);
        let (mut degree, is_long) = match further.is_none() && column.entries.len() >= blocked {
            true if DIGITS > 2 => {
                length::<S, DIGITS, COLUMN_BLOCK, { 4 * COLUMN_BLOCK }>(simd, rows)
            }
            _ => length::<S, DIGITS, 1, 4>(simd, rows),
        };
        if let Some(further) = further {
            subtract(simd, &mut degree, &further);
            degree[1] |= is_long;
        }
        let several = any_digit(simd, &degree[1..]);
        if let Some(unit) = units.get_mut(place) {
            unit.store(open & !several);
            forced |= open & !several;
        }
        if let Some(failures) = failures.get_mut(place) {
            *failures += Plane::from(open & !several & !degree[0]).count();
        }
        if column.class == LATE {
            dead |= open & !several & !degree[0];
            open &= *late_nodes.get_or_insert(is_first);
            if !any(open) {
                continue;
            }
        }
        if DIGITS > 2 && tables.rule.in_order {
            degree[0] |= several;
            degree[1..].fill(several);
        } else if DIGITS > 2 && tables.has_penalties {
            let penalised = penalised(simd, &degree, column.penalty);
            replace(&mut degree, &penalised, several);
        }
        let mut is_less = is_below(&degree, &best_degree, zero);
        if tables.has_tiers {
            let class = class(simd, several, column);
            is_less = is_below(&class, &best_class, is_less);
            replace(&mut best_class, &class, (is_less | is_first) & open);
        }
        is_less = (is_less | is_first) & open;
        replace(&mut best_degree, &degree, is_less);
        is_first &= !open;
        chosen.store(is_less);
    }

    let alive = (any_digit(simd, &best_degree) | is_first) & nodes & !dead;
    // A node keeps the last column that improved on those before it.
    let mut undecided = alive & !forced;
    for column in tables.columns.iter().rev() {
        let taken = chosen[column.chosen].load(simd) & undecided;
        chosen[column.chosen].store(taken);
        undecided &= !taken;
        verdict.plain_branch_entries +=
            usize::from(column.counter.is_none() & any(taken)) * column.entries.len();
    }
    verdict.solved.store(undecided);
    verdict.dead.store(nodes & !alive);
    verdict.forced.store(alive & forced);
    verdict
}

/// Only the dead ends, where all columns are plain. Most columns need a few of their rows for that.
#[inline(always)]
pub(super) fn starved<S: Simd>(
    simd: S,
    tables: &Tables,
    (planes, live): (&[Plane], &[Plane]),
    nodes: Vector<S>,
) -> Verdict {
    let (mut verdict, mut alive) = (Verdict::default(), nodes);
    for column in &tables.columns {
        let mut wanting = alive & !planes[column.full as usize].load(simd);
        for rows in tables.slots.of(column.entries.clone(), live).runs_of(8 * COLUMN_BLOCK) {
            if !any(wanting) {
                break;
            }
            for block in rows.runs::<COLUMN_BLOCK>().0 {
                wanting &= !block.any::<S, COLUMN_BLOCK>(simd, 0);
                verdict.entries += COLUMN_BLOCK;
            }
        }
        alive &= !wanting;
    }
    verdict.columns = tables.columns.len();
    verdict.dead.store(nodes & !alive);
    verdict
}

/// Dead ends and forced moves have class 0.
#[inline(always)]
fn class<S: Simd>(simd: S, several: Vector<S>, column: &Column) -> [Vector<S>; CLASS_DIGITS] {
    let mut class = [several; CLASS_DIGITS];
    for (place, digit) in class.iter_mut().enumerate() {
        *digit &= constant(simd, column.class.into(), place);
    }
    class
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
