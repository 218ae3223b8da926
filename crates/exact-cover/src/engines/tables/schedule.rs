//! An order of elimination, compiled into operations on a stack of tables.
//!
//! To eliminate an item, the tables that hold it are joined, and its remaining rows are added in
//! *steps*. An item is forgotten as soon as all its rows are in one table.

use std::ops::Range;

use cover_util::Lists;

use super::key::{Check, Codes, Kind, Move};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome};
use crate::matrix::{ENDLESS, Matrix};

const NOT_YET: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Order {
    /// They must reach every row.
    pub(super) items: Vec<u32>,
    /// Whether all rows go into one table, as in a transfer matrix.
    pub(super) is_path: bool,
}

impl Order {
    /// With the fronts that dead states are looked for in.
    pub(super) fn compile(
        self,
        matrix: &Matrix,
        tuning: &Tuning,
        monitor: &Monitor,
    ) -> Outcome<Option<Schedule>> {
        let noted_front = self.is_path.then_some(tuning.pruned_front);
        Schedule::new(matrix, self, noted_front, monitor)
    }
}

pub(super) enum Action {
    /// Begins a table with the one empty state.
    Push,
    /// Takes one of these moves, which exclude each other, or none.
    Step(Range<usize>),
    /// Joins the top table to the one below it: each of its fields, where it is and where it goes.
    Join(Vec<(Kind, u32, u32)>),
}

impl Action {
    /// It takes them off the stack, and puts one back.
    pub(super) fn tables_read(&self) -> usize {
        match self {
            Self::Push => 0,
            Self::Step(_) => 1,
            Self::Join(_) => 2,
        }
    }
}

pub(super) struct Operation {
    pub(super) action: Action,
    pub(super) check: Check<u128>,
    /// The fields that it reads or writes.
    pub(super) touched: u128,
    /// If that is noted: the items that it leaves in the table, and where their fields are.
    pub(super) front: Vec<(u32, u8)>,
    /// That table has at most 2 to this power of states.
    pub(super) made_width: u8,
    /// If its front is noted: about the part of those states that is left, since an item with nearly all
    /// of its rows on one side varies less than others.
    pub(super) evenness: f64,
}

pub(super) struct Schedule {
    pub(super) order: Order,
    pub(super) operations: Vec<Operation>,
    pub(super) moves: Vec<Move<u128>>,
    /// For each operation, the bits that its work is exponential in.
    pub(super) widths: Vec<u8>,
    pub(super) codes: Codes,
    pub(super) columns: Lists<u32>,
    /// For each row, its place among the moves.
    pub(super) row_moves: Vec<usize>,
}

impl Schedule {
    /// `None` if a key would need more than 128 bits, or the order misses a row. Fronts
    /// of at least `noted_front` fields are noted.
    pub(super) fn new(
        matrix: &Matrix,
        order: Order,
        noted_front: Option<usize>,
        monitor: &Monitor,
    ) -> Outcome<Option<Self>> {
        // A counter needs an upper bound.
        if (0..matrix.primaries.len()).any(|item| matrix.room(item) == ENDLESS) {
            return Ok(None);
        }
        let mut compiler = Compiler::new(matrix, &order, noted_front.unwrap_or(usize::MAX));
        let (mut whole, mut polled) = (compiler.push(), 0);
        for (place, &item) in order.items.iter().enumerate() {
            if std::mem::replace(&mut polled, (place + compiler.moves.len()) >> 11) != polled {
                monitor.poll()?;
            }
            let Some(rest) = compiler.eliminate(item as usize, place, order.is_path, whole) else {
                return Ok(None);
            };
            whole = rest;
        }
        let Compiler { mut drafts, moves, row_moves, buckets, codes, columns, .. } = compiler;
        let places =
            std::iter::successors(Some(whole.first), |&place| drafts[place].as_ref()?.next);
        let places = Vec::from_iter(places);
        let drafts = places.into_iter().filter_map(|place| drafts[place].take());
        let (operations, widths) = drafts.map(|draft| (draft.operation, draft.width)).unzip();
        let is_whole = !row_moves.contains(&NOT_YET)
            && whole.fields.is_empty()
            && buckets.iter().all(Vec::is_empty);
        Ok(is_whole.then_some(Self { order, operations, moves, widths, codes, columns, row_moves }))
    }

    /// The states that some operations would read, if this part of their bits varied freely.
    pub(super) fn states(&self, range: Range<usize>, entropy: f64) -> f64 {
        let sizes = sizes(entropy);
        // Steps go in batches, and are far cheaper for each state than a join is.
        let price = |operation: &Operation| {
            if matches!(operation.action, Action::Join(_)) { 8.0 } else { 1.0 }
        };
        let operations = self.operations[range.clone()].iter().zip(&self.widths[range]);
        operations
            .map(|(operation, &width)| 32.0 + price(operation) * sizes[usize::from(width)])
            .sum()
    }

    /// The same for all that they make, with their evenness. It only compares paths.
    pub(super) fn uneven_states(&self, entropy: f64) -> f64 {
        let sizes = sizes(entropy);
        let states = |own: &Operation| 32.0 + own.evenness * sizes[usize::from(own.made_width)];
        self.operations.iter().map(states).sum()
    }

    /// The front before a step, if it was noted, and the first of the moves that are still to come.
    pub(super) fn front(&self, next: usize) -> Option<(&[(u32, u8)], usize)> {
        let Action::Step(moves) = &self.operations[next].action else { return None };
        Some((&self.operations[next.checked_sub(1)?].front, moves.start))
    }

    /// For each move, its row.
    pub(super) fn move_rows(&self) -> Vec<u32> {
        let mut rows = vec![0; self.moves.len()];
        self.row_moves.iter().zip(0..).for_each(|(&own, row)| rows[own] = row);
        rows
    }

    /// The same items on a path. The larger side of each join comes first, so that few sides wait at once.
    pub(super) fn as_path(&self) -> Order {
        let mut items = vec![0; self.moves.len()];
        for &item in self.order.items.iter().rev() {
            let rows = self.columns[item as usize].iter();
            rows.for_each(|&row| items[self.row_moves[row as usize]] = item);
        }
        let mut sides = Vec::new();
        for operation in &self.operations {
            let mut read = sides.split_off(sides.len() - operation.action.tables_read());
            read.sort_by_key(Vec::len);
            let mut side: Vec<u32> = read.pop().unwrap_or_default();
            side.extend(read.concat());
            if let Action::Step(moves) = &operation.action {
                side.push(items[moves.start]);
            }
            sides.push(side);
        }
        Order { items: sides.concat(), is_path: true }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.operations.iter().any(|operation| operation.touched >> 64 != 0)
    }
}

/// By width, the states of a table if this part of its bits vary freely.
pub(super) fn sizes(entropy: f64) -> Vec<f64> {
    std::iter::successors(Some(1.0), |size| Some(size * exp2(entropy))).take(256).collect()
}

/// For powers from 0 to 1. Unlike the library's, it is the same on every machine.
pub(super) fn exp2(power: f64) -> f64 {
    1.0 + power * (0.6957 + power * (0.2262 + power * 0.0781))
}

/// A table as it will be after the operations from `first` to `last`.
struct Scope {
    fields: Vec<Field>,
    /// Its states are at most 2 to this. Where it has few rows, that is less than its fields allow.
    choices: u32,
    first: usize,
    last: usize,
}

#[derive(Clone, Copy)]
struct Field {
    item: usize,
    shift: u32,
    /// How many of the item's rows are in the table.
    rows: usize,
}

/// An operation in a linked list, so that a join takes no time to put two tables' in a row.
struct Draft {
    operation: Operation,
    width: u8,
    next: Option<usize>,
}

struct Compiler<'a> {
    matrix: &'a Matrix,
    columns: Lists<u32>,
    codes: Codes,
    /// The fewest fields of a front that is noted.
    noted_front: usize,
    /// For each item, its place in the order.
    places: Vec<usize>,
    /// For each place, the tables whose first item is there.
    buckets: Vec<Vec<Scope>>,
    row_moves: Vec<usize>,
    drafts: Vec<Option<Draft>>,
    moves: Vec<Move<u128>>,
}

impl<'a> Compiler<'a> {
    fn new(matrix: &'a Matrix, order: &Order, noted_front: usize) -> Self {
        let columns = matrix.columns();
        let codes = Codes::new(matrix);
        let mut places = vec![usize::MAX; matrix.items];
        order.items.iter().enumerate().for_each(|(place, &item)| places[item as usize] = place);
        let buckets =
            Vec::from_iter(order.items.iter().filter(|_| !order.is_path).map(|_| Vec::new()));
        let (row_moves, (drafts, moves)) = (vec![NOT_YET; matrix.rows.len()], Default::default());
        Self { matrix, columns, codes, noted_front, places, buckets, row_moves, drafts, moves }
    }

    /// Returns `whole`, the table that ends with the count.
    fn eliminate(
        &mut self,
        item: usize,
        place: usize,
        is_path: bool,
        mut whole: Scope,
    ) -> Option<Scope> {
        if is_path {
            return self.add_rows(item, &mut whole).map(|()| whole);
        }
        let mut tables = std::mem::take(&mut self.buckets[place]);
        // The small ones are joined first, and the widest takes them in.
        tables.sort_by_key(|table| self.mask(table).count_ones());
        let mut tables = tables.into_iter();
        let mut table = match tables.next() {
            Some(first) => tables.try_fold(first, |small, large| self.join(large, small))?,
            None => self.push(),
        };
        self.add_rows(item, &mut table)?;
        match table.fields.iter().map(|field| self.places[field.item]).min() {
            Some(next) => self.buckets.get_mut(next)?.push(table),
            None if table.first == table.last => {}
            None => whole = self.join(whole, table)?,
        }
        Some(whole)
    }

    fn push(&mut self) -> Scope {
        let operation = Operation {
            action: Action::Push,
            check: Check::default(),
            touched: 0,
            front: Vec::new(),
            made_width: 0,
            evenness: 1.0,
        };
        self.drafts.push(Some(Draft { operation, width: 0, next: None }));
        Scope {
            fields: Vec::new(),
            choices: 0,
            first: self.drafts.len() - 1,
            last: self.drafts.len() - 1,
        }
    }

    /// Rows that share an item which can be used only once make one step.
    fn add_rows(&mut self, item: usize, table: &mut Scope) -> Option<()> {
        let is_once = |item: &usize| {
            self.matrix.bounds(*item).1 == 1
                && !matches!(self.codes.kinds[*item], Kind::Coloured { .. })
        };
        let rows = self.columns[item]
            .iter()
            .map(|&row| row as usize)
            .filter(|&row| self.row_moves[row] == NOT_YET);
        let mut rows = Vec::from_iter(rows.map(|row| {
            let others =
                self.matrix.rows[row].iter().map(|cell| cell.item as usize).filter(is_once);
            (Some(item).filter(is_once).or_else(|| others.min()), row)
        }));
        rows.sort_unstable();
        for step in rows.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            let (first, before, mut touched) = (self.moves.len(), self.mask(table), 0);
            for &(_, row) in step {
                let mut own = Move::default();
                for (cell, weight) in self.matrix.uses(row) {
                    let shift = self.enter(table, cell.item as usize, 1)?;
                    self.codes.enter((cell, weight), shift, &mut own);
                    touched |= self.codes.kinds[cell.item as usize].mask() << shift;
                }
                self.row_moves[row] = self.moves.len();
                self.moves.push(own);
            }
            self.append(table, Action::Step(first..self.moves.len()), touched, before, None);
        }
        Some(())
    }

    fn join(&mut self, mut table: Scope, other: Scope) -> Option<Scope> {
        let (mut fields, mut touched, before) = (Vec::new(), 0, self.mask(&table));
        for &Field { item, shift, rows } in &other.fields {
            let (kind, to) = (self.codes.kinds[item], self.enter(&mut table, item, rows)?);
            fields.push((kind, shift, to));
            touched |= kind.mask() << to;
        }
        self.drafts[table.last].as_mut()?.next = Some(other.first);
        (table.last, table.choices) = (other.last, table.choices + other.choices);
        self.append(&mut table, Action::Join(fields), touched, before, Some(before & touched));
        Some(table)
    }

    /// Notes so many more rows of an item, and returns where its field is.
    fn enter(&self, table: &mut Scope, item: usize, rows: usize) -> Option<u32> {
        if self.codes.kinds[item] == Kind::Free {
            return Some(0);
        } else if let Some(field) = table.fields.iter_mut().find(|field| field.item == item) {
            field.rows += rows;
            return Some(field.shift);
        }
        let free = !self.mask(table);
        let room = (0..self.codes.kinds[item].bits()).fold(free, |room, bit| room & free >> bit);
        table.fields.push(Field { item, shift: room.trailing_zeros(), rows });
        (room != 0).then_some(room.trailing_zeros())
    }

    fn mask(&self, table: &Scope) -> u128 {
        table
            .fields
            .iter()
            .fold(0, |mask, field| mask | self.codes.kinds[field.item].mask() << field.shift)
    }

    /// From a half to 1: half the exponential of a Rényi entropy, for the side that covers the item.
    fn evenness(&self, &Field { item, rows, .. }: &Field) -> f64 {
        let inside = rows as f64 / self.columns[item].len() as f64;
        let is_once = matches!(self.codes.kinds[item], Kind::Once { .. });
        if is_once { 0.5 + (inside * (1.0 - inside)).sqrt() } else { 1.0 }
    }

    /// Forgets the items that the operation finishes. A join has `shared` fields.
    fn append(
        &mut self,
        table: &mut Scope,
        action: Action,
        touched: u128,
        before: u128,
        shared: Option<u128>,
    ) {
        let mut check = Check::default();
        table.fields.retain(|&Field { item, shift, rows }| {
            let is_finished = rows == self.columns[item].len();
            if touched >> shift & 1 == 1 {
                self.codes.kinds[item].bound(shift, is_finished, &mut check);
            }
            !is_finished
        });
        check.kept = self.mask(table);
        // Two states that share a bit can have three of its four pairs of values.
        let width = match shared {
            Some(shared) => {
                (before | touched).count_ones() + (shared & check.kept).count_ones() / 2
            }
            None => before.count_ones(),
        };
        let width = width.min(table.choices);
        if let Action::Step(moves) = &action {
            table.choices += moves.len().ilog2() + 1;
        }
        table.choices = table.choices.min(check.kept.count_ones());
        let fields = table.fields.iter().filter(|_| table.fields.len() >= self.noted_front);
        let evenness = fields.clone().map(|field| self.evenness(field)).product::<f64>().sqrt();
        let front = fields.map(|field| (field.item as u32, field.shift as u8)).collect();
        let made_width = table.choices as u8;
        let operation = Operation { action, check, touched, front, made_width, evenness };
        let place = self.drafts.len();
        self.drafts.push(Some(Draft { operation, width: width as u8, next: None }));
        self.drafts[table.last].iter_mut().for_each(|last| last.next = Some(place));
        table.last = place;
    }
}
