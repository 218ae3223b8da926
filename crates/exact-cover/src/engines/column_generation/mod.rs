//! Column generation, for a problem whose rows fall into blocks that few items link, as a roster's do.
//!
//! Each block's patterns are compiled into a diagram. A master program puts a dual price on each link,
//! the diagrams give the cheapest patterns under those, and these go into the master. That comes to the
//! bound of Dantzig and Wolfe, which is tighter than the linear relaxation's. A good solution has
//! only patterns that are nearly the cheapest, so ever larger cores of them go to branch and bound.
//! The end of a core that leaves out only patterns which are too dear is the proof.

mod blocks;
mod core;
mod master;
mod model;
mod patterns;
mod spans;
mod state;
mod steps;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::Arc;

use self::blocks::Blocks;
use self::core::Core;
use self::master::{Master, Standing};
use self::model::{Column, FRACTION_BITS, Model, Pricing, rounded_up};
use self::patterns::{NOWHERE, Patterns};
use self::tuning::Tuning;
use super::{
    Conclusion, MemoryUse, Method, Objective, Optimises, Prices, Query, Request, Search, Started,
    Step, Turn,
};
use crate::control::{Engine, Outcome, Work};
use crate::matrix::Matrix;

pub(crate) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Alone("column_generation"), "column generation", MemoryUse::Large)
};

/// So many blocks are compiled by one call of the threads, once the first have been small enough.
const COMPILED_AT_ONCE: usize = 4;

struct ColumnGeneration {
    matrix: Arc<Matrix>,
    objective: Arc<Objective>,
    query: Query,
    tuning: Tuning,
    /// The bytes for the diagrams, and as many for a core.
    memory: usize,
    /// The work after which it looks for blocks.
    due: Work,
    blocks: Option<Decomposition>,
    work: Work,
}

struct Decomposition {
    model: Arc<Model>,
    patterns: Vec<Arc<Patterns>>,
    master: Master,
    is_solved: bool,
    /// The work by which the master should be solved.
    patience: Work,
    core: Option<Core>,
    /// The patterns of each block that a core may have, and how many the last had in all.
    core_width: usize,
    core_size: usize,
    /// The least price of a solution with a pattern that is not in the core.
    outside: i64,
    /// The work of the core when it last found a better solution.
    fruitful_work: Work,
    /// The best bound and the best cutoff that it has come to by itself.
    bound: i64,
    cutoff: i64,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (tuning, matrix) = (Tuning::of(query), Arc::clone(&request.matrix));
    // A core keeps only the cheapest of patterns that are alike, which a ranking would miss.
    let objective = request.objective.clone().filter(|objective| objective.wanted == 1);
    let wait = tuning.first_wait + tuning.wait_per_entry * matrix.entries() as Work;
    let due = if query.settings.engine.is_alone() { 0 } else { wait };
    Ok(objective.map(|objective| {
        let (query, memory) = (query.fork(), request.memory / 2);
        Box::new(ColumnGeneration {
            matrix,
            objective,
            query,
            tuning,
            memory,
            due,
            blocks: None,
            work: 0,
        }) as _
    }))
}

impl ColumnGeneration {
    /// `false` if it gives up.
    fn round(&mut self, turn: Turn<'_>) -> Outcome<bool> {
        let Self { matrix, objective, query, tuning, memory, work, .. } = self;
        let Some(own) = &mut self.blocks else {
            let blocks = Blocks::of(matrix, tuning, work, turn.monitor)?;
            let model =
                blocks.and_then(|own| Model::new(Arc::clone(matrix), Arc::clone(objective), own));
            self.blocks = model.map(|model| Decomposition::new(model, *tuning));
            return Ok(self.blocks.is_some());
        };
        if own.patterns.len() < own.model.blocks.rows.len() {
            return own.compile(*memory, work, turn);
        } else if !own.is_solved {
            own.patience = own.patience.min(*work + *work / 2 + tuning.master_patience);
            let duals = own.master.duals(&own.model);
            let priced = own.price(duals, tuning.priced_patterns, NOWHERE, work, turn)?;
            let Some((pricing, columns, _)) = priced else {
                own.raise_bound(Prices::BEYOND);
                return Ok(true);
            };
            own.raise_bound(rounded_up(pricing.bound));
            let standing =
                own.master.advance(&own.model, (pricing, columns), work, turn.monitor)?;
            own.is_solved = standing == Standing::Solved;
            return Ok(standing != Standing::Lost);
        }
        let Some(core) = &mut own.core else {
            return own.open_core(tuning, *memory, work, query, turn);
        };
        let (before, cutoff) = (core.work(), objective.cutoff());
        core.search(turn.until - *work, objective, turn)?;
        *work += core.work() - before + 1;
        if objective.cutoff() < cutoff {
            (own.fruitful_work, own.cutoff) = (core.work(), objective.cutoff());
        }
        let (bound, idle) = (core.bound(), core.work() - own.fruitful_work);
        let is_whole = own.outside >= objective.cutoff();
        if bound >= objective.cutoff()
            || !is_whole && idle > tuning.core_patience * own.core_size as Work
        {
            own.core = None;
        }
        own.raise_bound(bound.min(own.outside));
        Ok(true)
    }
}

impl Decomposition {
    fn new(model: Model, tuning: Tuning) -> Self {
        Self {
            master: Master::new(&model, tuning),
            model: model.into(),
            patterns: Vec::new(),
            is_solved: false,
            patience: Work::MAX,
            core: None,
            core_width: tuning.first_patterns,
            core_size: 0,
            outside: i64::MIN,
            fruitful_work: 0,
            bound: i64::MIN,
            cutoff: i64::MAX,
        }
    }

    fn raise_bound(&mut self, bound: i64) {
        let dearest: i64 = self.model.objective.prices.units.iter().map(|&own| own.max(0)).sum();
        let bound = if bound > dearest { Prices::BEYOND } else { bound };
        self.bound = self.bound.max(bound);
        self.model.objective.raise_bound(bound);
    }

    /// Compiles some more blocks. `false` if one is too large.
    fn compile(&mut self, memory: usize, work: &mut Work, turn: Turn<'_>) -> Outcome<bool> {
        let (model, done) = (Arc::clone(&self.model), self.patterns.len());
        let left = memory.saturating_sub(self.patterns.iter().map(|own| own.bytes()).sum());
        let next = done..model.blocks.rows.len().min(done + done.clamp(1, COMPILED_AT_ONCE));
        let compiled = turn.map(next.collect(), move |block, monitor| {
            let mut work = 0;
            Ok((model.patterns(block, left / COMPILED_AT_ONCE, &mut work, monitor)?, work))
        })?;
        for (patterns, spent) in compiled {
            *work += spent;
            let Some(patterns) = patterns else { return Ok(false) };
            self.patterns.push(patterns.into());
        }
        Ok(true)
    }

    /// The bound of some duals; up to `most` patterns of each block, within `reach` of its cheapest;
    /// and how much more than that any other costs. `None` if a block has no pattern.
    fn price(
        &self,
        duals: Vec<i64>,
        most: usize,
        reach: i64,
        work: &mut Work,
        turn: Turn<'_>,
    ) -> Outcome<Option<(Pricing, Vec<Column>, i64)>> {
        turn.monitor.allowance()?;
        turn.monitor.record(1, 0);
        let prices = self.model.reduced_prices(&duals);
        *work += 10 * prices.len() as Work;
        let worth = self.model.worth(&duals, &prices);
        let results = turn.map(self.patterns.clone(), move |patterns, monitor| {
            monitor.poll()?;
            let (mut onward, mut work) = (Vec::new(), patterns.work());
            let priced = patterns.priced(&prices, &mut onward);
            Ok(priced.least().map(|least| (least, priced.cheapest(most, reach, &mut work), work)))
        })?;
        let (mut bound, mut columns, mut margin) = (worth, Vec::new(), reach);
        for (block, result) in (0..).zip(results) {
            let Some((least, (patterns, excess), spent)) = result else { return Ok(None) };
            columns.extend(patterns.into_iter().map(|rows| (Some(block), rows)));
            (bound, margin, *work) = (bound + least, margin.min(excess), *work + spent);
        }
        Ok(Some((Pricing { duals, bound }, columns, margin)))
    }

    /// `false` if it would not fit the memory.
    fn open_core(
        &mut self,
        tuning: &Tuning,
        memory: usize,
        work: &mut Work,
        query: &Query,
        turn: Turn<'_>,
    ) -> Outcome<bool> {
        let Some(Pricing { duals, bound }) = self.master.pricing.clone() else { return Ok(false) };
        // A pattern's rows, its forks and its cells each take some bytes for every row of its block.
        let (blocks, rows) = (self.patterns.len(), self.model.matrix.rows.len());
        let expected = self.core_size.max(blocks) as f64 * tuning.core_growth;
        if expected * (500 + 16 * rows / blocks) as f64 > memory as f64 {
            return Ok(false);
        }
        let useful = (self.model.objective.cutoff() - 1).min(NOWHERE >> (FRACTION_BITS + 1));
        let reach = (useful << FRACTION_BITS) - bound + 1;
        let Some((_, columns, margin)) = self.price(duals, self.core_width, reach, work, turn)?
        else {
            return Ok(false);
        };
        self.outside =
            if margin < reach { rounded_up(bound + margin) } else { self.model.objective.cutoff() };
        (self.core_size, self.fruitful_work) = (columns.len(), 0);
        self.core_width = (self.core_width as f64 * tuning.core_growth) as usize;
        let columns = self.master.support().cloned().chain(columns);
        self.core = Core::new(&self.model, columns, memory / 2, work, query)?;
        if self.core.is_none() {
            self.raise_bound(self.outside);
        }
        Ok(true)
    }
}

impl Search for ColumnGeneration {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        self.work = self.work.max(self.due.min(turn.until));
        while self.work < turn.until && !self.objective.is_proved() {
            let (start, spent) = (self.work, turn.monitor.spent());
            let goes_on = self.round(turn)?;
            // Branch and bound reports its own work.
            turn.monitor.spend((self.work - start).saturating_sub(turn.monitor.spent() - spent));
            if !goes_on {
                return Ok(Step::GaveUp);
            }
        }
        Ok(if self.objective.is_proved() { Step::Done(Conclusion::Optimal) } else { Step::Paused })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        "column generation: over the patterns of its blocks"
    }
}

impl Optimises for ColumnGeneration {
    fn share(&self) -> f64 {
        match &self.blocks {
            None => 1.0,
            Some(own) if own.bound >= self.objective.bound() => self.tuning.leading_share,
            Some(own) if !own.is_solved && self.work < own.patience => self.tuning.pricing_share,
            Some(own) if !own.is_solved => self.tuning.finding_share,
            Some(own) if own.cutoff <= self.objective.cutoff() => self.tuning.finding_share,
            Some(_) => self.tuning.trailing_share,
        }
    }
}
