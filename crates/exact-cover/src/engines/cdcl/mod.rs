//! Conflict-driven clause learning, with items, colours, multiplicities and weights propagated natively.
//!
//! It lists solutions without blocking them. After each, its decisions become a *path* that later
//! search must follow, with the last one that has not been flipped yet flipped. So every learned
//! clause holds in every solution, and memory does not grow with their number.

mod activity;
mod analyse;
mod beliefs;
mod clauses;
mod decide;
mod formula;
mod literal;
mod propagate;
mod prover;
mod restart;
mod tables;
mod tracer;
mod trail;
mod tuning;

use std::sync::Arc;

use analyse::Analyser;
use decide::Decider;
use formula::{Formula, Meaning};
use literal::Literal;
use propagate::{Conflict, Propagator};
pub(crate) use prover::prover;
use restart::Restarts;
use tracer::Tracer;
use trail::{FALSE, OPEN, Reason, TRUE};

use tuning::Tuning;

use super::{
    Counts, Finds, Goal, MemoryUse, Method, Outlook, Query, Request, Search, Started, Step, Turn,
};
use crate::control::{Engine, Forecast, Monitor, Outcome, Work, work};
use crate::matrix::Matrix;
use crate::model::OptionId;
use crate::symmetry::{self, representatives};

pub(crate) const METHOD: Method = Method {
    count: Some(|request, query| Ok(start(request, query)?.map(|one| one as _))),
    find: Some(|request, query| Ok(start(request, query)?.map(|one| one as _))),
    ..Method::new(Engine::Alone("cdcl"), "clause learning", MemoryUse::Small)
};

struct Cdcl {
    matrix: Arc<Matrix>,
    meaning: Meaning,
    goal: Goal,
    tuning: Tuning,
    memory: usize,
    state: Propagator,
    analyser: Analyser,
    decider: Decider,
    restarts: Restarts,
    /// The decisions of the first levels, and whether the other value of each has been searched.
    path: Vec<(Literal, bool)>,
    is_over: bool,
    solution: Option<Vec<OptionId>>,
    solutions: u64,
    conflicts: u64,
    reductions: u64,
    next_reduction: u64,
    /// The work at which it next looks for symmetries to break.
    symmetry_due: Work,
    symmetry: symmetry::Tuning,
}

fn start(request: &Request, query: &Query) -> Started<Cdcl> {
    let Request { matrix, walked, .. } = request;
    let is_too_many = walked.solutions * (100 * matrix.rows.len()) as f64 > walked.work;
    if is_too_many || matrix.entries() > Tuning::of(query).cdcl_entries {
        return Ok(None);
    }
    Ok(Some(Box::new(Cdcl::new(request, query)?)))
}

impl Cdcl {
    fn new(request: &Request, query: &Query) -> Outcome<Self> {
        Self::of(Formula::new(&request.matrix, &query.monitor)?, request, query)
    }

    fn of(formula: Formula, request: &Request, query: &Query) -> Outcome<Self> {
        let (matrix, tuning) = (Arc::clone(&request.matrix), Tuning::of(query));
        let Formula { variables, clauses, limits, meaning } = formula;
        let (mut state, mut is_over) = (Propagator::new(variables, limits), false);
        for (step, clause) in clauses.iter().enumerate() {
            query.monitor.step(step)?;
            match *clause {
                [unit] if state.trail.value(unit) == OPEN => {
                    state.trail.assign(unit, Reason::Decision)
                }
                [unit] => is_over |= state.trail.value(unit) == FALSE,
                _ => _ = state.clauses.add(clause, 0),
            }
        }
        state.work = matrix.entries() as Work * work::ENCODE_ENTRY;
        let has_beliefs =
            matrix.colours == 1 && !matrix.is_weighted() && matrix.rows.len() <= tuning.belief_rows;
        Ok(Self {
            meaning,
            goal: request.goal,
            tuning,
            memory: request.memory,
            analyser: Analyser::new(variables),
            decider: Decider::new(variables, &clauses, query.settings.seed),
            restarts: Restarts::new(state.work, tuning.first_mode, has_beliefs),
            state,
            path: Vec::new(),
            is_over,
            solution: None,
            solutions: 0,
            conflicts: 0,
            reductions: 0,
            next_reduction: tuning.reduction_conflicts,
            symmetry_due: match request.goal {
                Goal::Find => tuning.symmetry_wait * matrix.entries() as Work,
                _ => Work::MAX,
            },
            symmetry: symmetry::Tuning::of(query),
            matrix,
        })
    }

    fn backtrack(&mut self, level: usize) {
        self.state.backtrack(level, |literal| self.decider.release(literal));
    }

    fn learn(&mut self, conflict: Conflict, tracer: &mut impl Tracer) {
        let Some(&consistent) = self.state.trail.starts.last() else { return self.is_over = true };
        self.decider.note_conflict(&self.state.trail.literals[..consistent as usize]);
        self.conflicts += 1;
        let (glue, activity) =
            (self.analyser.analyse(conflict, &mut self.state), &mut self.decider.activity);
        self.analyser.involved.iter().for_each(|literal| activity.bump(literal.variable()));
        activity.decay();
        self.restarts.note_conflict(glue);
        let second = self.analyser.learned.get(1);
        self.backtrack(second.map_or(0, |&second| self.state.trail.origin(second).level as usize));
        let reason = match &self.analyser.learned[..] {
            [_] => Reason::Decision,
            clause => Reason::Clause(self.state.clauses.add(clause, glue)),
        };
        tracer.learned(&self.analyser.learned, reason);
        self.state.trail.assign(self.analyser.learned[0], reason);
    }

    /// Restarts and forgets when that is due. Everything must have been propagated.
    fn tidy(&mut self, tracer: &mut impl Tracer) {
        let is_restart = self.restarts.is_due(self.work(), &self.tuning);
        if is_restart {
            self.backtrack(self.path.len());
            self.decider.note_restart(&self.matrix, self.restarts.mode);
        }
        // A cap so low that every clause went at once would let the search go round in circles.
        let memory = self.memory.max(self.tuning.least_clause_bytes);
        if self.conflicts >= self.next_reduction || self.state.clauses.learned_bytes > memory {
            self.backtrack(0);
            let mut moves = Vec::new();
            let read = self.state.clauses.reduce(&self.state.trail, memory, &mut moves);
            self.state.work += 8 * read as Work;
            tracer.reduced(&self.state.trail.literals, &moves);
            self.reductions += 1;
            self.next_reduction =
                self.conflicts + self.tuning.reduction_conflicts * (self.reductions + 1).isqrt();
        }
    }

    /// Takes rows that some solution has, if there is any. Without that, a colouring is refuted once for
    /// each order of its colours.
    fn break_symmetries(&mut self, monitor: &Monitor) -> Outcome<()> {
        let budget = (self.work() as f64 * self.tuning.breaking_share) as Work;
        let (rows, left) = representatives(&self.matrix, budget, &self.symmetry, monitor)?;
        self.state.work += budget - left;
        self.symmetry_due = if left == 0 && rows.is_empty() { 4 * self.work() } else { Work::MAX };
        let variables = rows.iter().map_while(|row| self.meaning.rows.binary_search(row).ok());
        for literal in Vec::from_iter(variables.map(|variable| Literal::new(variable, true))) {
            self.backtrack(0);
            match self.state.trail.value(literal) {
                OPEN => self.state.trail.assign(literal, Reason::Decision),
                value => self.is_over |= value == FALSE,
            }
        }
        Ok(())
    }

    /// Opens a level, or leaves a part of the path. Returns false if every variable has a value.
    fn decide(&mut self) -> bool {
        let trail = &mut self.state.trail;
        let literal = match self.path.get(trail.level()) {
            Some(&(literal, _)) if trail.value(literal) == FALSE => {
                self.path.truncate(trail.level() + 1);
                self.flip();
                return true;
            }
            Some(&(literal, _)) => Some(literal),
            None => self.decider.next(&self.matrix, trail, &self.restarts),
        };
        let Some(literal) = literal else { return false };
        trail.open_level();
        if trail.value(literal) == OPEN {
            trail.assign(literal, Reason::Decision);
        }
        true
    }

    /// Goes on to the next part of the tree, once all below the path has been searched.
    fn flip(&mut self) {
        while let Some((literal, is_flipped)) = self.path.pop() {
            if !is_flipped {
                self.backtrack(self.path.len());
                return self.path.push((!literal, true));
            }
        }
        self.is_over = true;
    }

    fn accept_solution(&mut self) {
        let trail = &self.state.trail;
        self.solutions += 1;
        if self.goal != Goal::Count {
            let Meaning { rows, colours, table_rows } = &self.meaning;
            let chosen = rows.iter().enumerate().filter(|row| trail.values[2 * row.0] == TRUE);
            let fitting = table_rows.iter().filter(|&&row| {
                let mut cells = self.matrix.rows[row as usize].iter();
                cells.all(|c| c.colour == 0 || trail.value(colours[c.colour as usize]) == TRUE)
            });
            let chosen = chosen.map(|(_, row)| row).chain(fitting);
            self.solution = Some(chosen.map(|&row| self.matrix.origins[row as usize]).collect());
            self.state.work += (2 * rows.len() + 10 * table_rows.len()) as Work;
        }
        let decisions = trail.starts[self.path.len()..].iter();
        self.path.extend(decisions.map(|&start| (trail.literals[start as usize], false)));
        self.flip();
    }

    /// Goes on to its next node or conflict. Returns whether it was a node.
    fn step(&mut self, tracer: &mut impl Tracer) -> bool {
        self.state.work += work::CDCL_STEP;
        if let Err(conflict) = self.state.propagate() {
            self.learn(conflict, tracer);
            return false;
        }
        self.tidy(tracer);
        if !self.decide() {
            self.accept_solution();
        }
        true
    }
}

impl Search for Cdcl {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        while self.solution.is_none() && !self.is_over && self.work() < until {
            if self.work() >= self.symmetry_due && self.solutions == 0 {
                self.break_symmetries(monitor)?;
            }
            let (start, allowance, mut nodes) = (self.work(), monitor.allowance()?, 0);
            let pause = until.min(start + self.tuning.poll_every);
            while self.solution.is_none()
                && !self.is_over
                && self.work() < pause
                && nodes < allowance
            {
                nodes += u64::from(self.step(&mut ()));
            }
            monitor.record(nodes, 0);
            monitor.spend(self.work() - start);
        }
        Ok(match self.solution {
            _ if self.is_over => Step::exhausted(self.solutions),
            Some(_) => Step::Found,
            None => Step::Paused,
        })
    }

    fn work(&self) -> Work {
        self.state.work + self.decider.work()
    }

    fn describe(&self) -> &str {
        "clause learning: it outran the other engines"
    }

    fn status(&self) -> Option<String> {
        Some(format!("{} clauses learned", self.conflicts))
    }
}

impl Finds for Cdcl {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.solution.take().map(|options| solution.extend(options)).is_some()
    }
}

impl Counts for Cdcl {
    fn trials(&self, _: f64) -> f64 {
        self.tuning.cdcl_trials
    }

    fn outlook(&self, walked: Forecast) -> Outlook {
        Outlook { may_refute: self.solutions == 0, ..Outlook::unknown(walked) }
    }
}

#[cfg(test)]
mod tests;
