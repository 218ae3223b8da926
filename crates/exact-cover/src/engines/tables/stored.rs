//! A count in mid-course as the numbers of a head start, which `docs/long-counts.md` describes.

use cover_util::mix;

use super::key::Key;
use super::schedule::{Order, Schedule};
use super::table::Table;
use crate::matrix::Matrix;
use crate::model::{Numbers, OptionId};

/// What leads to the schedule, and how far it has been run.
pub(super) struct Header {
    pub(super) options: Vec<OptionId>,
    pub(super) order: Order,
    pub(super) fingerprint: u32,
    pub(super) next: usize,
}

pub(super) fn write<K: Key>(
    matrix: &Matrix,
    schedule: &Schedule,
    next: usize,
    stack: &[Table<K>],
    to: &mut Vec<u32>,
) {
    to.push(matrix.origins.len() as u32);
    to.extend(matrix.origins.iter().map(|option| option.index() as u32));
    to.push(schedule.order.items.len() as u32);
    to.extend(&schedule.order.items);
    to.extend([
        schedule.order.is_path.into(),
        fingerprint(schedule),
        next as u32,
        stack.len() as u32,
    ]);
    for table in stack {
        let digits = table.bits().div_ceil(32);
        to.extend([table.len() as u32, digits as u32]);
        for (key, weight) in table.iter() {
            to.extend((0..size_of::<K>() / 4).map(|digit| (key.widen() >> (32 * digit)) as u32));
            to.extend((0..digits).map(|digit| (weight[digit / 2] >> (digit % 2 * 32)) as u32));
        }
    }
}

pub(super) fn read_header(from: &mut Numbers<'_>) -> Option<Header> {
    let options = from.list()?.iter().map(|&option| OptionId::new(option as usize)).collect();
    let order = Order { items: from.list()?.to_vec(), is_path: from.one()? != 0 };
    Some(Header { options, order, fingerprint: from.one()?, next: from.one()? as usize })
}

/// `None` unless it has the tables that the schedule has before its `next` operation.
pub(super) fn read_stack<K: Key>(
    from: &mut Numbers<'_>,
    schedule: &Schedule,
    next: usize,
) -> Option<Vec<Table<K>>> {
    let mut scopes = Vec::new();
    for operation in schedule.operations.get(..next)? {
        scopes.truncate(scopes.len() - operation.action.tables_read());
        scopes.push(operation.check.kept);
    }
    from.one().filter(|&tables| tables as usize == scopes.len())?;
    let table = |scope: u128| {
        let (states, digits) = (from.one()?, from.one().filter(|&digits| digits > 0)? as usize);
        let (mut keys, mut weights) = (Vec::new(), Vec::new());
        for _ in 0..states {
            keys.push(K::narrow(from.wide(size_of::<K>() / 4).filter(|key| key & !scope == 0)?));
            let limbs = from.take(digits)?.chunks(2);
            weights.extend(
                limbs.map(|pair| {
                    pair.iter().rev().fold(0, |high, &low| high << 32 | u64::from(low))
                }),
            );
        }
        (states > 0).then(|| Table::of(keys, weights, digits.div_ceil(2)))
    };
    scopes.into_iter().map(table).collect()
}

/// The same on every machine. Keys mean the same under two schedules that have the same.
pub(super) fn fingerprint(schedule: &Schedule) -> u32 {
    let moves = schedule.moves.iter().flat_map(|own| [own.conflict, own.set, own.add]);
    let checks = schedule.operations.iter().map(|operation| operation.check);
    let words =
        moves.chain(checks.flat_map(|check| [check.bias, check.lift, check.needed, check.kept]));
    words.fold(0, |hash, word| mix(mix(hash ^ word as u64) ^ (word >> 64) as u64)) as u32
}
