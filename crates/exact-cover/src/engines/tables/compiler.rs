//! Compiles an order of elimination into a schedule.
//!
//! To eliminate an item, the tables that hold it are joined, and its remaining rows are added in
//! *steps*. An item is forgotten as soon as all its rows are in one table.

use cover_util::Lists;

use super::key::{Check, Codes, Kind, Move};
use super::schedule::{Action, Operation, Order, Schedule};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome};
use crate::matrix::{ENDLESS, Matrix};

const NOT_YET: usize = usize::MAX;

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
