//! The linear program that mixes the patterns found so far. Its duals say which to look for next.
//!
//! Duals of a young master swing wildly, so they are kept in a box around the best ones: a link may
//! miss its bounds at the price of the box's walls. The box grows if that still pays at the end, or
//! for long: the best duals may be far away, and without a solution there are none.

use cover_util::{Lists, mix};
use foldhash::HashSet;

use super::model::{Column, FRACTION_BITS, Model, Pricing};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::relax::{Program, Simplex, Workspace};

const ONE: f64 = (1 << FRACTION_BITS) as f64;

pub(super) struct Master {
    tuning: Tuning,
    columns: Vec<Column>,
    known: HashSet<Column>,
    /// By variable. The first are the walls, two for each link, and then come the columns.
    blocks: Lists<u32>,
    links: Lists<(u32, i64)>,
    prices: Vec<i64>,
    /// Slacks are numbered from `u32::MAX` downwards, so that new columns do not move them.
    basis: Vec<(u32, f32)>,
    workspace: Workspace,
    /// A typical price, and half the width of the box.
    scale: f64,
    reach: f64,
    /// The last solution: its value, its duals, its columns, and whether it missed a bound.
    value: f64,
    duals: Vec<f64>,
    support: Vec<usize>,
    is_walled: bool,
    /// How many in a row did, with a box of this size.
    walled_steps: usize,
    /// The best so far.
    pub(super) pricing: Option<Pricing>,
    /// The part of the best duals in those that are priced next.
    smoothing: f64,
}

#[derive(PartialEq)]
pub(super) enum Standing {
    Open,
    Solved,
    /// The duals outgrow their range.
    Lost,
}

impl Master {
    pub(super) fn new(model: &Model, tuning: Tuning) -> Self {
        let (mut blocks, mut links) = (Lists::with_capacity(0, 0), Lists::with_capacity(0, 0));
        for (link, &supply) in (0..).zip(&model.supplies) {
            for sign in [1, -1] {
                blocks.close();
                links.push([(link, sign * supply.max(1))]);
            }
        }
        let (scale, prices) = (model.objective.prices.typical(), vec![0; links.len()]);
        let (columns, known, basis, workspace, support, pricing) = Default::default();
        Self {
            tuning,
            columns,
            known,
            blocks,
            links,
            prices,
            basis,
            workspace,
            scale,
            reach: tuning.first_box * scale,
            value: f64::MAX,
            duals: vec![0.0; model.sides.len()],
            support,
            is_walled: true,
            walled_steps: 0,
            pricing,
            smoothing: 0.0,
        }
    }

    /// Those to price next.
    pub(super) fn duals(&self, model: &Model) -> Vec<i64> {
        let mixed = |(link, dual): (usize, &f64)| {
            let dual = self.smoothing * self.centre(link) + (1.0 - self.smoothing) * dual;
            (dual.clamp(-model.largest_dual, model.largest_dual) * ONE) as i64
        };
        self.duals.iter().enumerate().map(mixed).collect()
    }

    fn centre(&self, link: usize) -> f64 {
        self.pricing.as_ref().map_or(0.0, |pricing| pricing.duals[link] as f64 / ONE)
    }

    /// The columns of its solution.
    pub(super) fn support(&self) -> impl Iterator<Item = &Column> {
        self.support.iter().map(|&column| &self.columns[column])
    }

    /// Takes in the cheapest patterns under some duals, and solves again.
    pub(super) fn advance(
        &mut self,
        model: &Model,
        (pricing, columns): (Pricing, Vec<Column>),
        work: &mut Work,
        monitor: &Monitor,
    ) -> Outcome<Standing> {
        let before = self.columns.len();
        let loose = model.loose_columns().filter(|_| before == 0);
        for column in loose.chain(columns).filter(|column| self.known.insert(column.clone())) {
            self.blocks.push(column.0.map(|block| model.sides.len() as u32 + block));
            self.links.push(model.links_of(&column.1));
            self.prices.push(model.objective.prices.total(&column.1));
            self.columns.push(column);
        }
        let has_moved =
            self.pricing.as_ref().is_none_or(|best| pricing.bound > best.bound + (1 << 4));
        let best =
            self.pricing.take().filter(|best| best.bound >= pricing.bound).unwrap_or(pricing);
        let is_close = self.value - best.bound as f64 / ONE < self.tuning.closeness * self.scale;
        self.pricing = Some(best);
        let is_stalled = self.columns.len() == before && !has_moved;
        if is_stalled && self.smoothing > 0.0 && !is_close {
            self.smoothing = 0.0;
            return Ok(Standing::Open);
        } else if (is_stalled || is_close) && !self.is_walled {
            return Ok(Standing::Solved);
        }
        self.walled_steps = if self.is_walled { self.walled_steps + 1 } else { 0 };
        if is_stalled || is_close || self.walled_steps > self.tuning.box_patience {
            (self.reach, self.walled_steps) = (2.0 * self.reach, 0);
        }
        if self.reach > model.largest_dual {
            return Ok(Standing::Lost);
        }
        self.smoothing = self.tuning.smoothing;
        self.solve(model, work, monitor).map(|()| Standing::Open)
    }

    fn solve(&mut self, model: &Model, work: &mut Work, monitor: &Monitor) -> Outcome<()> {
        let (links, variables) = (model.sides.len(), self.prices.len());
        let once = std::iter::repeat_n((1, 1), model.blocks.rows.len());
        let sides = model.sides.iter().copied().chain(once).collect();
        let program =
            Program::new(self.blocks.clone(), &self.links, sides, self.prices.clone(), self.scale);
        let cost = |variable: usize| {
            let cost = match self.links[variable] {
                [(link, weight)] if variable < 2 * links => {
                    weight as f64 * self.centre(link as usize) + weight.abs() as f64 * self.reach
                }
                _ => self.prices[variable] as f64,
            };
            cost / self.scale - 1e-6 * (mix(variable as u64) >> 54) as f64 / 1024.0
        };
        let flipped = |variable: u32| {
            if (variable as usize) < variables {
                variable
            } else {
                u32::MAX - variable + variables as u32
            }
        };
        let basis = Vec::from_iter(
            self.basis.iter().map(|&(variable, weight)| (flipped(variable), weight)),
        );
        let costs = (0..variables).map(cost).collect();
        let mut simplex =
            Simplex::new(&program, &mut self.workspace, costs, variables, &basis, monitor)?;
        simplex.solve(f64::INFINITY, self.tuning.longest_solve, monitor)?;
        *work += simplex.work() + 40 * program.entries() as Work;
        self.basis =
            simplex.basis().map(|(variable, weight)| (flipped(variable as u32), weight)).collect();
        (self.value, self.duals) = (simplex.objective(), simplex.duals().take(links).collect());
        let support = simplex.support();
        self.support =
            support.iter().filter_map(|own| (own.0 as usize).checked_sub(2 * links)).collect();
        self.is_walled = self.support.len() < support.len();
        Ok(())
    }
}
