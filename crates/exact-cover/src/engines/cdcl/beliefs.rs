//! Belief propagation: an estimate, for each open row, of the part of the solutions that hold it.
//!
//! A row tells each of its items its odds without that item, and an item answers with how much room
//! its other rows leave. Where rows seldom share two items, as in designs and timetables, the
//! likeliest row is seldom a mistake.

use cover_util::Random;

use super::trail::{OPEN, TRUE, Trail};
use crate::control::Work;
use crate::matrix::Matrix;

const LEAST: f64 = 1e-7;
/// An item leaves only this much of a row's own odds out of its answer, which tempers the false
/// confidence that short cycles breed.
const OWN_PART: f64 = 0.9;
/// A message moves this part of the way to its new value.
const STEP: f64 = 0.8;
const NOISE: f64 = 0.1;

#[derive(Clone, Copy, Default)]
struct Item {
    /// The sum of the odds that its rows tell it, and 1 more if it may stay as it is.
    odds: f64,
    /// How many more rows it may take.
    room: f64,
}

pub(super) struct Beliefs {
    /// What each cell's row tells its item.
    messages: Vec<f64>,
    items: Vec<Item>,
    /// The open rows, each with the place of its first message.
    open: Vec<(u32, u32)>,
    /// A little noise on each row, so that no two dives are alike.
    bias: Vec<f64>,
    passes: usize,
    pub(super) work: Work,
}

impl Beliefs {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let items = vec![Item::default(); matrix.items];
        Self {
            messages: vec![1.0; matrix.entries()],
            items,
            open: Vec::new(),
            work: 0,
            passes: 0,
            bias: vec![1.0; matrix.rows.len()],
        }
    }

    /// Begins a new dive.
    pub(super) fn shake(&mut self, random: &mut Random) {
        self.bias.iter_mut().for_each(|bias| *bias = 1.0 + NOISE * (random.fraction() - 0.5));
        self.messages.fill(0.3);
        self.passes = 12;
    }

    /// The open row that is most likely to be chosen. Variable `i` must be row `i`.
    pub(super) fn likeliest(&mut self, matrix: &Matrix, trail: &Trail) -> Option<usize> {
        self.gather(matrix, trail);
        (0..std::mem::replace(&mut self.passes, 1)).map(|_| self.pass(matrix)).last()?
    }

    fn gather(&mut self, matrix: &Matrix, trail: &Trail) {
        self.items.fill(Item { odds: 0.0, room: 1.0 });
        for (item, primary) in self.items.iter_mut().zip(&matrix.primaries) {
            item.room = primary.most.into();
        }
        self.open.clear();
        let mut start = 0;
        for (row, cells) in matrix.rows.iter().enumerate() {
            match trail.values[2 * row] {
                TRUE => cells.iter().for_each(|cell| self.items[cell.item as usize].room -= 1.0),
                OPEN => {
                    self.open.push((row as u32, start as u32));
                    for (cell, message) in cells.iter().zip(&self.messages[start..]) {
                        self.items[cell.item as usize].odds += message;
                    }
                    self.work += 4 * cells.len() as Work;
                }
                _ => {}
            }
            start += cells.len();
        }
        for (number, item) in self.items.iter_mut().enumerate() {
            let slack = matrix.primaries.get(number).map_or(1, |p| p.most - p.least);
            item.odds += f64::from(slack).min(item.room).min(1.0);
        }
        self.work += 6 * (matrix.rows.len() + matrix.items) as Work;
    }

    fn pass(&mut self, matrix: &Matrix) -> Option<usize> {
        let mut best = (f64::MAX, None);
        for &(row, start) in &self.open {
            let cells = &matrix.rows[row as usize];
            let messages = &mut self.messages[start as usize..][..cells.len()];
            let crowding =
                |item: Item, message: f64| (item.odds - message * OWN_PART).max(LEAST) / item.room;
            let mut against = self.bias[row as usize];
            for (cell, &message) in cells.iter().zip(&*messages) {
                against *= crowding(self.items[cell.item as usize], message);
            }
            let odds = 1.0 / against.max(f64::MIN_POSITIVE);
            for (cell, message) in cells.iter().zip(messages) {
                let item = &mut self.items[cell.item as usize];
                let told = (odds * crowding(*item, *message)).clamp(LEAST, 1.0 / LEAST);
                let change = (told - *message) * STEP;
                *message += change;
                item.odds += change;
            }
            if against < best.0 {
                best = (against, Some(row as usize));
            }
            self.work += 20 + 12 * cells.len() as Work;
        }
        best.1
    }
}
