//! Local search: cover an item that is short, and evict the rows that clash with the new one.
//!
//! The chosen rows never clash. As in the breakout method, an item gains weight while it stays short,
//! so the hard ones come to be covered first. It finds solutions where they are many, may find one twice,
//! and never shows that there is none.

mod packing;
mod tabu;
mod tuning;

use std::sync::Arc;

use cover_util::{Lists, Random};

use packing::{BASE_WEIGHT, Packing};

use tuning::Tuning;

use super::{Claim, Finds, MemoryUse, Method, Query, Request, Search, Started, Step, Turn};
use crate::control::{Engine, Outcome, Work};
use crate::matrix::Matrix;
use crate::model::OptionId;

pub(crate) const METHOD: Method = Method {
    find: Some(start),
    optimise: Some(tabu::start),
    is_complete: false,
    ..Method::new(Engine::Alone("local"), "local search", MemoryUse::Small)
};

/// What to do when every row of an item costs more than it gains. Two modes take turns.
#[derive(Clone, Copy)]
struct Mode {
    moves_uphill: bool,
    increment: i32,
    /// Weights are smoothed after this many increments for each primary item.
    memory: usize,
}

/// It suits packings and colourings, where a few items are the hard ones.
const BOLD: Mode = Mode { moves_uphill: true, increment: BASE_WEIGHT, memory: 10 };
/// It suits designs and timetables, which have wide plateaus.
const CAREFUL: Mode = Mode { moves_uphill: false, increment: 1, memory: 2 };

struct Local {
    matrix: Arc<Matrix>,
    columns: Lists<u32>,
    tuning: Tuning,
    packing: Packing,
    random: Random,
    mode: Mode,
    /// The work at which the mode changes.
    change_at: Work,
    /// The move before which each row may not come in: 0 if it never was in, and `CHOSEN` if it is.
    tabu: Vec<u64>,
    moves: u64,
    increments: usize,
    fewest_short: usize,
    solution: Option<Vec<u32>>,
    solutions: u64,
}

const CHOSEN: u64 = u64::MAX;

fn start(request: &Request, query: &Query) -> Started<dyn Finds> {
    let (matrix, tuning) = (Arc::clone(&request.matrix), Tuning::of(query));
    let columns = matrix.primary_columns();
    query.monitor.poll()?;
    Ok(Some(Box::new(Local {
        columns,
        tuning,
        packing: Packing::new(Arc::clone(&matrix)),
        random: Random::new(query.settings.seed),
        mode: BOLD,
        change_at: tuning.first_local_mode + 100 * matrix.entries() as Work,
        tabu: vec![0; matrix.rows.len()],
        moves: 0,
        increments: 0,
        fewest_short: matrix.primaries.len(),
        solution: None,
        solutions: 0,
        matrix,
    })))
}

impl Local {
    fn step(&mut self) {
        let Self { packing, random, mode, .. } = self;
        self.moves += 1;
        packing.work += 200;
        if packing.short.is_empty() {
            return self.accept_solution();
        }
        let item = packing.short[random.index(packing.short.len())];
        let (rows, turn) = (&self.columns[item as usize], random.word() as u32 >> 1);
        // Ties go to the row that has been out longest.
        let mut best = (i64::MAX, 0, 0);
        let (before, after) = rows.split_at(random.index(rows.len()));
        for &row in after.iter().chain(before).take(self.tuning.rows_weighed) {
            let tabu = self.tabu[row as usize];
            if tabu <= self.moves {
                let cost = packing.cost(row, turn);
                if (cost, tabu) < (best.0, best.1) {
                    best = (cost, tabu, row);
                }
            }
        }
        let (cost, _, row) = best;
        if cost >= i64::from(!mode.moves_uphill) {
            packing.add_weight(item, mode.increment);
            self.increments += 1;
            if self.increments > mode.memory * self.matrix.primaries.len() {
                self.increments = 0;
                packing.smooth();
            }
        }
        if cost <= 0 || mode.moves_uphill && cost < i64::MAX {
            packing.insert(row, turn);
            self.tabu[row as usize] = CHOSEN;
            packing.victims.iter().for_each(|&victim| self.tabu[victim as usize] = self.moves + 2);
            self.fewest_short = self.fewest_short.min(packing.short.len());
        }
    }

    /// Keeps the solution, and bars one of its rows for a while so that the next is another.
    fn accept_solution(&mut self) {
        let rows = self.packing.rows();
        if !rows.is_empty() {
            let row = rows[self.random.index(rows.len())];
            self.packing.remove(row);
            self.tabu[row as usize] = self.moves + 4 * rows.len() as u64;
        }
        self.solutions += 1;
        self.solution = Some(rows);
    }
}

impl Search for Local {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        while self.solution.is_none() && self.work() < until {
            let (start, first, allowance) = (self.work(), self.moves, monitor.allowance()?);
            if start >= self.change_at {
                self.mode = if self.mode.moves_uphill { CAREFUL } else { BOLD };
                self.change_at = start + start / 2;
            }
            let pause = until.min(start + self.tuning.poll_every);
            while self.solution.is_none() && self.work() < pause && self.moves - first < allowance {
                self.step();
            }
            monitor.record(self.moves - first, 0);
            monitor.spend(self.work() - start);
        }
        Ok(if self.solution.is_some() { Step::Found } else { Step::Paused })
    }

    fn work(&self) -> Work {
        self.packing.work
    }

    fn describe(&self) -> &str {
        "local search: it outran the other engines"
    }

    fn status(&self) -> Option<String> {
        let is_close = self.solutions == 0 && self.fewest_short > 0;
        is_close.then(|| format!("all but {} items covered at best", self.fewest_short))
    }
}

impl Finds for Local {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.solution.take().map(|rows| solution.extend(self.matrix.options_of(&rows))).is_some()
    }

    fn claim(&self) -> Claim {
        // The more rows it is from a solution, the sooner it makes way.
        let row_length = self.matrix.entries() as f64 / self.matrix.rows.len().max(1) as f64;
        let distance = (self.fewest_short as f64 / row_length).clamp(1.0, 8.0);
        let patience = self.tuning.local_patience as f64 / (distance * distance);
        Claim::fading(self.work(), patience as Work + 300 * self.matrix.entries() as Work)
    }
}
