//! Cutset conditioning, for tables that outgrow the memory.
//!
//! If it is settled which side of a table covers an item, that table needs no field for it. So a count
//! is cut into parts with narrower tables, for more work in all. Each part may be cut again.

use super::key::Kind;
use super::schedule::{Action, Order, Schedule, sizes};
use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;
use crate::model::{Count, Task};

/// More would make too many parts in any case.
const MOST_CONDITIONS: usize = 100;

/// The parts of the first cuts, and how many times the work of the whole it takes to cut until each table
/// has at most `most` bits. `entropy` is the part of its bits that vary freely.
pub(super) fn cut(
    matrix: &Matrix,
    order: &Order,
    (most, entropy): (u8, f64),
    wanted: usize,
    monitor: &Monitor,
) -> Outcome<Option<(Vec<Task>, f64)>> {
    let Some(schedule) = Schedule::new(matrix, order.clone(), Some(0), monitor)? else {
        return Ok(None);
    };
    let sizes = sizes(entropy);
    let size = |width: u8| sizes[usize::from(width)];
    let bits = |item: u32| schedule.codes.kinds[item as usize].bits() as u8;
    let mut widths = Vec::from_iter(schedule.operations.iter().map(|own| own.made_width));
    let whole: f64 = widths.iter().map(|&width| 32.0 + size(width)).sum();
    let (mut cuts, mut parts, mut is_gone) = (Vec::new(), 1.0, vec![false; matrix.items]);
    for _ in 0..MOST_CONDITIONS {
        monitor.poll()?;
        let mut gains = vec![0.0; matrix.items];
        let wide = schedule.operations.iter().zip(&widths).filter(|(_, width)| **width > most);
        for (operation, &width) in wide {
            let items = operation.front.iter().filter(|field| !is_gone[field.0 as usize]);
            items.for_each(|field| gains[field.0 as usize] += size(width));
        }
        let best = (0..gains.len()).rev().max_by(|&a, &b| gains[a].total_cmp(&gains[b]));
        let Some(item) = best.filter(|&item| gains[item] > 0.0).map(|item| item as u32) else {
            let each: f64 = widths.iter().map(|&width| 32.0 + size(width)).sum();
            let tasks = first_parts(matrix, &schedule, &cuts, wanted);
            return Ok(tasks.map(|tasks| (tasks, parts * each / whole)));
        };
        let has_item =
            |table: &usize| schedule.operations[*table].front.iter().any(|own| own.0 == item);
        let tables = Vec::from_iter((0..widths.len()).filter(has_item));
        cuts.extend(tables.iter().max_by_key(|&&table| widths[table]).map(|&table| (item, table)));
        tables.iter().for_each(|&table| widths[table] = widths[table].saturating_sub(bits(item)));
        (is_gone[item as usize], parts) = (true, parts * size(bits(item)).max(1.3));
    }
    Ok(None)
}

/// Cuts that only exclude rows can be made at once. Each is an item and the operation that it is cut at.
fn first_parts(
    matrix: &Matrix,
    schedule: &Schedule,
    cuts: &[(u32, usize)],
    wanted: usize,
) -> Option<Vec<Task>> {
    let mut cuts = cuts.iter().map(|&(item, table)| tasks(matrix, schedule, item, table));
    let (mut parts, only_excludes) = (cuts.next()?, |task: &Task| task.forced.is_empty());
    for cut in cuts {
        if parts.len() * cut.len() > wanted || !parts.iter().chain(&cut).all(only_excludes) {
            break;
        }
        parts = parts.iter().flat_map(|part| cut.iter().map(|own| part.narrowed(own))).collect();
    }
    for part in &mut parts {
        part.excluded.sort_unstable();
        part.excluded.dedup();
    }
    Some(parts)
}

/// Disjoint tasks, in each of which the item no longer joins an operation's table to the other rows.
fn tasks(matrix: &Matrix, schedule: &Schedule, item: u32, table: usize) -> Vec<Task> {
    let (mut is_inside, mut unmade) = (vec![false; schedule.moves.len()], 1);
    for operation in schedule.operations[..=table].iter().rev() {
        if let Action::Step(moves) = &operation.action {
            is_inside[moves.clone()].fill(true);
        }
        unmade = unmade + operation.action.tables_read() - 1;
        if unmade == 0 {
            break;
        }
    }
    let rows = schedule.columns[item as usize].iter();
    let (inside, outside): (Vec<u32>, Vec<u32>) =
        rows.partition(|&&row| is_inside[schedule.row_moves[row as usize]]);
    let [inside, outside] = [inside, outside].map(|rows| matrix.options_of(&rows));
    let task = |forced, excluded| Task::new(forced, excluded, Count::ONE);
    if schedule.codes.kinds[item as usize] == (Kind::Once { is_needed: true }) {
        return vec![task(Vec::new(), inside), task(Vec::new(), outside)];
    }
    let fewer = if inside.len() <= outside.len() { inside } else { outside };
    let firsts = (0..fewer.len()).map(|place| task(vec![fewer[place]], fewer[..place].to_vec()));
    firsts.chain([task(Vec::new(), fewer.clone())]).collect()
}
