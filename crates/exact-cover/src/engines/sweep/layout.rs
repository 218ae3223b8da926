//! The rows as a sequence of stages, and the items between two stages as fields of one word.
//!
//! A row belongs to the stage of its first item. An item has a field from the first stage that uses
//! it to the last, which holds how often it is used, or in which colour.

use std::ops::Range;

use cover_util::Lists;

use crate::matrix::{Cell, Matrix};

pub(super) type State = u128;

#[derive(Clone, Copy, Default)]
struct Field {
    mask: State,
    value: State,
}

/// What taking a row does to a state.
pub(super) struct Move {
    pub(super) row: u32,
    /// The fields that must be empty, and what is set in them and in those of colours.
    empty: State,
    sets: State,
    /// Counters that must be below their value, and colours that must be absent or equal to it.
    counters: Vec<Field>,
    colours: Vec<Field>,
}

impl Move {
    #[inline]
    pub(super) fn apply(&self, state: State) -> Option<State> {
        let agrees = |field: &Field| state & field.mask == 0 || state & field.mask == field.value;
        let has_room = |field: &Field| state & field.mask < field.value;
        let fits = state & self.empty == 0
            && self.colours.iter().all(agrees)
            && self.counters.iter().all(has_room);
        let one = |field: &Field| field.mask & field.mask.wrapping_neg();
        fits.then(|| (state | self.sets) + self.counters.iter().map(one).sum::<State>())
    }
}

/// At most one of some moves is made, and then some items are done with.
#[derive(Default)]
pub(super) struct Stage {
    pub(super) moves: Vec<Move>,
    /// The fields that must have reached their value, and all that are freed.
    needs: Vec<Field>,
    freed: State,
}

impl Stage {
    #[inline]
    pub(super) fn close(&self, state: State) -> Option<State> {
        self.needs
            .iter()
            .all(|field| state & field.mask >= field.value)
            .then_some(state & !self.freed)
    }
}

/// The rows of each stage, and the stages of each item.
pub(super) struct Schedule<'a> {
    matrix: &'a Matrix,
    rows: Lists<u32>,
    spans: Vec<Range<usize>>,
    /// The value of each colour in its field, and the highest value of each item's.
    codes: Vec<u32>,
    highest: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(matrix: &'a Matrix, is_live: impl Fn(usize) -> bool) -> Self {
        let first =
            |row: usize| matrix.rows[row].iter().map(|cell| cell.item as usize).min().unwrap_or(0);
        let live: Vec<_> = (0..matrix.rows.len())
            .filter(|&row| is_live(row))
            .map(|row| (first(row), row as u32))
            .collect();
        let mut rows = Lists::with_capacity(matrix.primaries.len(), live.len());
        for (group, item) in
            Lists::grouped(matrix.primaries.len(), live.into_iter()).iter().zip(&matrix.primaries)
        {
            let size = if item.most == 1 { group.len().max(1) } else { 1 };
            group.chunks(size).for_each(|stage| rows.push(stage.iter().copied()));
        }
        let mut highest: Vec<_> = (0..matrix.items).map(|item| matrix.bounds(item).1).collect();
        let (mut spans, mut codes) = (vec![0..0; matrix.items], vec![0; matrix.colours]);
        for (stage, members) in rows.iter().enumerate() {
            for &Cell { item, colour } in members.iter().flat_map(|&row| &matrix.rows[row as usize])
            {
                let span = &mut spans[item as usize];
                *span = if span.end == 0 { stage } else { span.start }..stage + 1;
                if colour != 0 && codes[colour as usize] == 0 {
                    highest[item as usize] += 1;
                    codes[colour as usize] = highest[item as usize];
                }
            }
        }
        Self { matrix, rows, spans, codes, highest }
    }

    /// Whether an item that must be used has no live row.
    pub(super) fn is_starved(&self) -> bool {
        self.matrix
            .primaries
            .iter()
            .zip(&self.spans)
            .any(|(item, span)| item.least > 0 && span.is_empty())
    }

    fn bits(&self, item: usize) -> u32 {
        self.highest[item].ilog2() + 1
    }

    /// The mean number of bits in use.
    pub(super) fn width(&self) -> f64 {
        let bits = self
            .spans
            .iter()
            .enumerate()
            .map(|(item, span)| span.len() as f64 * f64::from(self.bits(item)));
        bits.sum::<f64>() / self.rows.len().max(1) as f64
    }

    /// `None` if the fields do not fit in a state.
    pub(super) fn stages(&self) -> Option<Vec<Stage>> {
        if self.width() > f64::from(State::BITS) {
            return None;
        }
        let (mut masks, mut in_use) = (vec![0; self.matrix.items], 0);
        let mut stages = Vec::with_capacity(self.rows.len());
        for (index, rows) in self.rows.iter().enumerate() {
            let mut stage = Stage::default();
            let cells = rows.iter().flat_map(|&row| &self.matrix.rows[row as usize]);
            for item in cells.map(|cell| cell.item as usize) {
                if masks[item] == 0 {
                    let mut places = (0..=State::BITS - self.bits(item))
                        .map(|shift| ((1 << self.bits(item)) - 1) << shift);
                    masks[item] = places.find(|mask: &State| mask & in_use == 0)?;
                    in_use |= masks[item];
                }
                if self.spans[item].end == index + 1 && stage.freed & masks[item] == 0 {
                    stage.freed |= masks[item];
                    let least = self.matrix.bounds(item).0;
                    stage.needs.extend((least > 0).then(|| field(masks[item], least)));
                }
            }
            stage.moves = rows.iter().map(|&row| self.move_of(row, &masks)).collect();
            in_use &= !stage.freed;
            stages.push(stage);
        }
        Some(stages)
    }

    fn move_of(&self, row: u32, masks: &[State]) -> Move {
        let mut taking = Move { row, empty: 0, sets: 0, counters: Vec::new(), colours: Vec::new() };
        for &Cell { item, colour } in &self.matrix.rows[row as usize] {
            let (mask, most) = (masks[item as usize], self.matrix.bounds(item as usize).1);
            if colour != 0 {
                let coloured = field(mask, self.codes[colour as usize]);
                taking.sets |= coloured.value;
                taking.colours.push(coloured);
            } else if most > 1 {
                taking.counters.push(field(mask, most));
            } else {
                (taking.empty, taking.sets) =
                    (taking.empty | mask, taking.sets | field(mask, 1).value);
            }
        }
        taking
    }
}

fn field(mask: State, value: u32) -> Field {
    Field { mask, value: State::from(value) << mask.trailing_zeros() }
}
