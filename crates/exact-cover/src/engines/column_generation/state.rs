//! What the steps so far have done to the open items of a block, as the fields of one number.
//!
//! Loads that allow the same future get the same value. So "at most five days in any six" comes to
//! the length of the present run, and not to every pattern of five days.

use cover_util::Lists;

use crate::matrix::Matrix;

pub(super) type State = u128;

/// An item at one step.
struct Field {
    shift: u32,
    mask: u64,
    /// A value below this can no longer reach the lower bound, and one above `most` breaks the upper.
    viable: u64,
    most: u64,
    /// A value from `least` to `safe` keeps both bounds whatever follows, and becomes `safe`.
    least: u64,
    safe: u64,
    is_closing: bool,
}

/// What a choice does to a field.
#[derive(Clone, Copy, Default)]
struct Use {
    /// A weight; or the number of a colour, from 2 on. A use without one leaves 1.
    value: u64,
    is_colour: bool,
}

pub(super) struct Step {
    /// `None` takes no row.
    pub(super) choices: Vec<Option<u32>>,
    fields: Vec<Field>,
    /// By choice, and then by field.
    uses: Vec<Use>,
    /// The bits that its fields have before it.
    pub(super) read: State,
}

impl Step {
    /// The fields of this step after a choice, given those before. `None` if that breaks a rule.
    pub(super) fn after(&self, state: State, choice: usize) -> Option<State> {
        let mut next = 0;
        for (field, own) in self.fields.iter().zip(&self.uses[choice * self.fields.len()..]) {
            let before = (state >> field.shift) as u64 & field.mask;
            let value = match *own {
                Use { is_colour: false, value } => before + value,
                Use { value, .. } if before == 0 || before == value && value > 1 => value,
                Use { .. } => return None,
            };
            if value < field.viable || value > field.most {
                return None;
            }
            let value = if (field.least..field.safe).contains(&value) { field.safe } else { value };
            next |= if field.is_closing { 0 } else { State::from(value) << field.shift };
        }
        Some(next)
    }

    pub(super) fn fields(&self) -> usize {
        self.fields.len()
    }
}

/// `None` if a state would be too long.
pub(super) fn compile(block: &Matrix, steps: &Lists<u32>) -> Option<Vec<Step>> {
    let (mut colours, mut codes) = (vec![0_u64; block.items], vec![1]);
    for &item in &block.colour_items()[1..] {
        colours[item as usize] += 1;
        codes.push(1 + colours[item as usize]);
    }
    // For each step, its items with the most that it adds to each.
    let (mut loads, mut left) = (Vec::new(), vec![0_u64; block.items]);
    for rows in steps.iter() {
        let uses = rows.iter().flat_map(|&row| block.uses(row as usize));
        let mut own = Vec::from_iter(uses.map(|(cell, weight)| (cell.item as usize, weight)));
        own.sort_unstable_by(|a, b| b.cmp(a));
        own.dedup_by_key(|load| load.0);
        own.iter().for_each(|&(item, weight)| left[item] += u64::from(weight));
        loads.push(own);
    }
    let highest = |item: usize| match colours[item] {
        0 => block.room(item).min(left[item]),
        colours => 1 + colours,
    };
    let highest = Vec::from_iter((0..block.items).map(highest));
    let (mut shifts, mut taken, mut compiled) = (vec![None; block.items], 0 as State, Vec::new());
    for (rows, loads) in steps.iter().zip(loads) {
        let (mut fields, mut read, mut freed) = (Vec::new(), 0, 0);
        for &(item, weight) in &loads {
            let (most, bits) = (highest[item], highest[item].max(1).ilog2() + 1);
            let mask = u64::MAX >> (64 - bits);
            let room = (0..bits).fold(State::MAX, |room, bit| room & !taken >> bit);
            let shift = shifts[item].or((room != 0).then(|| room.trailing_zeros()))?;
            (shifts[item], left[item]) = (Some(shift), left[item] - u64::from(weight));
            let (place, least) = (State::from(mask) << shift, u64::from(block.bounds(item).0));
            (taken, read) = (taken | place, read | place);
            freed |= if left[item] == 0 { place } else { 0 };
            let safe = if colours[item] == 0 { most.saturating_sub(left[item]) } else { 0 };
            let (viable, is_closing) = (least.saturating_sub(left[item]), left[item] == 0);
            fields.push(Field { shift, mask, viable, most, least, safe, is_closing });
        }
        taken &= !freed;
        let choices = Vec::from_iter(rows.iter().copied().map(Some).chain([None]));
        let mut uses = vec![Use::default(); choices.len() * fields.len()];
        for (choice, &row) in rows.iter().enumerate() {
            for (cell, weight) in block.uses(row as usize) {
                let item = cell.item as usize;
                let (field, is_colour) =
                    (loads.partition_point(|own| own.0 > item), colours[item] > 0);
                let value = if is_colour { codes[cell.colour as usize] } else { weight.into() };
                uses[choice * fields.len() + field] = Use { value, is_colour };
            }
        }
        compiled.push(Step { choices, fields, uses, read });
    }
    Some(compiled)
}
