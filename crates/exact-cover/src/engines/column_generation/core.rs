//! The patterns of least reduced cost, as a problem of its own for branch and bound.

use std::sync::Arc;

use cover_util::Lists;
use foldhash::HashMap;

use super::model::{Column, Model};
use crate::control::{Outcome, Work};
use crate::engines::{Goal, Objective, Optimises, Query, Request, Turn, branch_and_bound};
use crate::matrix::{Cell, Matrix, Primary};
use crate::model::{ItemId, OptionId};

pub(super) struct Core {
    /// By row of its matrix, the rows of the pattern.
    patterns: Vec<Vec<u32>>,
    objective: Arc<Objective>,
    search: Box<dyn Optimises>,
}

impl Core {
    /// It starts from the best solution. `None` if it plainly has no solution.
    pub(super) fn new(
        model: &Model,
        columns: impl Iterator<Item = Column>,
        memory: usize,
        work: &mut Work,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        let (prices, links) = (&model.objective.prices, model.sides.len() as u32);
        let best = model.objective.best().map(|best| best.1);
        let is_best = |row: &u32| best.as_ref().is_some_and(|best| best.binary_search(row).is_ok());
        let blocks = (0..).zip(model.blocks.rows.iter()).filter(|_| best.is_some());
        let own = blocks
            .map(|(block, rows)| (Some(block), rows.iter().copied().filter(is_best).collect()));
        let (mut cells, mut weights) = (Lists::with_capacity(0, 0), Vec::new());
        let (mut patterns, mut places) = (Vec::<Vec<u32>>::new(), HashMap::<_, u32>::default());
        let columns = model.loose_columns().chain(own).chain(columns.filter(|own| own.0.is_some()));
        for (block, rows) in columns {
            query.monitor.step(patterns.len())?;
            *work += 1000 + 100 * rows.len() as Work;
            let mut loads = model.links_of(&rows);
            loads.extend(block.map(|block| (links + block, 1)));
            // Of patterns that look the same from outside their block, only the cheapest matters.
            match places.get(&loads).copied().filter(|_| block.is_some()) {
                Some(place)
                    if prices.exact_total(&rows)
                        < prices.exact_total(&patterns[place as usize]) =>
                {
                    patterns[place as usize] = rows;
                }
                Some(_) => {}
                None => {
                    cells.push(loads.iter().map(|load| Cell { item: load.0, colour: 0 }));
                    weights.extend(loads.iter().map(|load| load.1 as u32));
                    places.insert(loads, patterns.len() as u32);
                    patterns.push(rows);
                }
            }
        }
        let sides = model.sides.iter().copied().chain(model.blocks.rows.iter().map(|_| (1, 1)));
        let primaries = Vec::from_iter(sides.enumerate().map(|(item, (least, most))| {
            Primary::new(least as u32, most as u32, ItemId::new(item))
        }));
        let (sizes, origins) =
            ((primaries.len(), 1), (0..patterns.len()).map(OptionId::new).collect());
        let whole = Matrix::of_parts(primaries, sizes, cells, weights, origins);
        let Some(matrix) = whole.restrict(&[], &[], &query.monitor)? else { return Ok(None) };
        let patterns = Vec::from_iter(
            matrix.origins.iter().map(|own| std::mem::take(&mut patterns[own.index()])),
        );
        let objective = Arc::new(Objective::new(&matrix, prices.of_sets(&patterns), 1));
        if best.is_some() {
            let loose = &model.blocks.loose;
            let chosen = (0..loose.len() + model.blocks.rows.len())
                .filter(|&own| loose.get(own).is_none_or(is_best));
            objective.offer(&Vec::from_iter(
                chosen.filter_map(|own| Some(matrix.row_of(OptionId::new(own))? as u32)),
            ));
        }
        let request = Request {
            objective: Some(Arc::clone(&objective)),
            memory,
            ..Request::new(matrix.into(), Goal::Cheapest, query)
        };
        let search = branch_and_bound::start(&request, query)?;
        Ok(search.map(|search| Self { patterns, objective, search }))
    }

    /// Searches for so much work, and offers the best to the whole, even if it is stopped.
    pub(super) fn search(&mut self, work: Work, whole: &Objective, turn: Turn<'_>) -> Outcome<()> {
        self.objective.lower_ceiling(whole.cutoff());
        let outcome = self.search.run(Turn { until: self.work().saturating_add(work), ..turn });
        if let Some((_, best)) = self.objective.best() {
            whole.offer(&Vec::from_iter(
                best.iter().flat_map(|&own| &self.patterns[own as usize]).copied(),
            ));
        }
        outcome.map(drop)
    }

    pub(super) fn work(&self) -> Work {
        self.search.work()
    }

    /// None of its solutions that is better than the best has a lower price.
    pub(super) fn bound(&self) -> i64 {
        self.objective.bound().min(self.objective.cutoff())
    }
}
