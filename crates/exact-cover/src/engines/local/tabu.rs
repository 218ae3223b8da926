//! Tabu search for the best packing, as in an auction: no item needs a row, and each takes one at most.
//!
//! A move takes the row that gains the most over those that it evicts, and these may not come back for a
//! while. The relaxation of a packing is weak, so this finds good ones far sooner than a tree does.

use std::sync::Arc;

use cover_util::{Lists, Random};

use super::tuning::Tuning;
use crate::control::{Outcome, Work};
use crate::engines::{Claim, Objective, Optimises, Query, Request, Search, Started, Step, Turn};

/// Before this move a chosen row may not be taken.
const CHOSEN: u64 = u64::MAX;

struct Tabu {
    objective: Arc<Objective>,
    tuning: Tuning,
    random: Random,
    /// By row: those that it clashes with, what taking it would do to the price, and the move from which it may be taken.
    clashes: Lists<u32>,
    changes: Vec<i64>,
    free_at: Vec<u64>,
    price: i64,
    moves: u64,
    work: Work,
    /// The work at which it last found the best solution.
    fruitful_work: Work,
}

pub(super) fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (matrix, tuning) = (&request.matrix, Tuning::of(query));
    // It proves nothing, so by itself it would never end.
    let suits = !query.settings.engine.is_alone()
        && matrix.colours == 1
        && !matrix.rows.is_empty()
        && (0..matrix.items).all(|item| matrix.bounds(item) == (0, 1));
    let Some(objective) = request.objective.clone().filter(|_| suits) else { return Ok(None) };
    let columns = matrix.columns();
    let pairs = columns
        .iter()
        .fold(0_usize, |pairs, rows| pairs.saturating_add(rows.len().saturating_mul(rows.len())));
    if pairs > tuning.most_clashes.min(request.memory / 8) {
        return Ok(None);
    }
    let (mut clashes, mut seen_by) =
        (Lists::with_capacity(matrix.rows.len(), 0), vec![usize::MAX; matrix.rows.len()]);
    for (row, cells) in matrix.rows.iter().enumerate() {
        query.monitor.step(16 * row + 15)?;
        seen_by[row] = row;
        let others = cells.iter().flat_map(|cell| &columns[cell.item as usize]).copied();
        clashes.push(
            others.filter(|&other| std::mem::replace(&mut seen_by[other as usize], row) != row),
        );
    }
    let (changes, free_at) = (objective.prices.units.clone(), vec![0; matrix.rows.len()]);
    let (random, (price, moves, work, fruitful_work)) =
        (Random::new(query.settings.seed), Default::default());
    Ok(Some(Box::new(Tabu {
        objective,
        tuning,
        random,
        clashes,
        changes,
        free_at,
        price,
        moves,
        work,
        fruitful_work,
    })))
}

impl Tabu {
    /// A row that is tabu may be taken if that gives a better solution than any so far.
    fn best_row(&self, cutoff: i64) -> Option<usize> {
        let (mut least, mut best) = (i64::MAX, None);
        for (row, (&change, &free_at)) in self.changes.iter().zip(&self.free_at).enumerate() {
            if change < least
                && (free_at <= self.moves || free_at != CHOSEN && self.price + change < cutoff)
            {
                (least, best) = (change, Some(row));
            }
        }
        best
    }

    fn take(&mut self, row: usize) {
        // Short tenures search closely, and long ones widely. Which suits a problem is not known.
        let tenure = self.tuning.least_tenure << (self.moves / self.tuning.tenure_moves % 3);
        self.price += self.changes[row];
        let is_chosen = |other: &usize| self.free_at[*other] == CHOSEN;
        for other in
            Vec::from_iter(self.clashes[row].iter().map(|&other| other as usize).filter(is_chosen))
        {
            self.free_at[other] = self.moves + tenure + self.random.below(tenure);
            self.shift(other, 1);
        }
        self.free_at[row] = CHOSEN;
        self.shift(row, -1);
    }

    fn shift(&mut self, row: usize, sign: i64) {
        let price = sign * self.objective.prices.units[row];
        self.clashes[row].iter().for_each(|&other| self.changes[other as usize] += price);
        self.work += 50 + 3 * self.clashes[row].len() as Work;
    }
}

impl Search for Tabu {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        let (start, mut cutoff) = (self.work, self.objective.cutoff());
        while self.work < until {
            monitor.step((16 * self.moves + 15) as usize)?;
            (self.moves, self.work) =
                (self.moves + 1, self.work + 50 + 3 * self.changes.len() as Work);
            self.best_row(cutoff).into_iter().for_each(|row| self.take(row));
            if self.price < cutoff {
                let chosen = (0..).zip(&self.free_at).filter(|own| *own.1 == CHOSEN);
                self.objective.offer(&Vec::from_iter(chosen.map(|own| own.0)));
                if std::mem::replace(&mut cutoff, self.objective.cutoff()) > cutoff {
                    self.fruitful_work = self.work;
                }
            }
        }
        monitor.spend(self.work - start);
        Ok(Step::Paused)
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        "local search: tabu search for a packing"
    }
}

impl Optimises for Tabu {
    fn share(&self) -> f64 {
        self.tuning.tabu_share
            * Claim::fading(self.work - self.fruitful_work, self.tuning.tabu_patience).share
    }
}

#[test]
fn it_finds_the_best_packing_of_a_small_auction() {
    use crate::engines::{Goal, Prices};
    use crate::{Problem, Solver};

    for seed in 0..20 {
        let (mut random, mut builder) = (Random::new(seed), Problem::builder());
        let mut goods = Vec::from_iter((0..20).map(|_| builder.primary_between(0..=1)));
        for _ in 0..100 {
            goods.sort_by_cached_key(|_| random.word());
            let size = 2 + random.index(4);
            let bid = builder.option(goods[..size].iter().copied()).unwrap();
            builder.set_cost(bid, -((size * 100 + random.index(150)) as i64)).unwrap();
        }
        let problem = builder.build().unwrap();
        let (query, least) =
            (Solver::new(&problem).query(), Solver::new(&problem).cheapest(1).unwrap()[0].0);
        let matrix = query.whole().unwrap();
        let prices = Prices::new(&matrix, |option| problem.cost(option), &query.monitor).unwrap();
        let objective = Arc::new(Objective::new(&matrix, prices, 1));
        let request = Request {
            objective: Some(Arc::clone(&objective)),
            ..Request::new(matrix, Goal::Cheapest, &query)
        };
        start(&request, &query).unwrap().unwrap().run(Turn::alone(100_000_000, &query)).unwrap();
        let best = request.matrix.options_of(&objective.best().unwrap().1);
        assert_eq!(
            (problem.check(&best), problem.total_cost(&best)),
            (Ok(()), least),
            "seed {seed}"
        );
    }
}
