//! A proof of an answer that is known. It states the solution, and refutes that there is a better one.

use std::io::{self, Write};
use std::sync::Arc;

use super::tuning::Tuning;
use crate::control::{Engine, Outcome, StopReason};
use crate::engines::{
    Budget, Prices, Proved, Proves, Query, Refutation, arguments, branch_and_bound, cdcl,
};
use crate::matrix::Matrix;
use crate::model::{Cost, Opb, OptionId, SolutionError};
use crate::proof::{Constraint, Literal, Log, Statement};

/// An answer that [`Solver::prove`](crate::Solver::prove) can prove.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// There is none.
    NoSolution,
    /// Each of these is a solution. There must be one.
    Solutions(&'a [&'a [OptionId]]),
    /// This is a solution, and there is no other.
    Unique(&'a [OptionId]),
    /// This is a solution, and none costs less.
    Cheapest(&'a [OptionId]),
    /// This is a solution, and none costs more.
    Greatest(&'a [OptionId]),
    /// This is a solution, and none has fewer options.
    Fewest(&'a [OptionId]),
    /// This is a solution, and none costs less if the options have these costs, in their order.
    CheapestAt(&'a [OptionId], &'a [Cost]),
}

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// A limit was met, or the engine that was asked for declined.
    #[error("{0}")]
    Stopped(StopReason),
    /// The proof could not be written.
    #[error(transparent)]
    Write(io::Error),
    /// What is claimed to be a solution is none.
    #[error(transparent)]
    NoSolution(#[from] SolutionError),
    /// There is a solution that the claim denies.
    #[error("the claim is false")]
    False,
    /// No proof can state it.
    #[error("{0}")]
    Unsupported(&'static str),
}

const RESTRICTED: &str = "a proof is about the problem itself, with no option forced or forbidden";
const MANY_DIGITS: &str = "the costs have too many digits for a proof: their sum may have 18";

pub(crate) fn prove(
    query: &Query,
    claim: Claim<'_>,
    sink: &mut dyn Write,
) -> Result<(), ProofError> {
    if !query.base.forced.is_empty() || !query.base.excluded.is_empty() {
        return Err(ProofError::Unsupported(RESTRICTED));
    }
    let (problem, matrix) = (&query.problem, query.whole().map_err(ProofError::Stopped)?);
    let opb = Opb { text: String::new(), ..Opb::new(problem) };
    let statement = Statement::new(problem, &opb, &matrix);
    let mut writer =
        Writer { query, matrix, objective: opb.objective, log: Log::new(&statement, sink) };
    let costs =
        |sign: i128| Vec::from_iter(problem.options().map(|own| sign * problem.cost(own).steps()));
    let ending = match claim {
        Claim::NoSolution => writer.no_solution(),
        Claim::Solutions(solutions) => writer.solutions(solutions),
        Claim::Unique(solution) => writer.unique(solution),
        Claim::Cheapest(solution) => writer.cheapest(solution, &costs(1)),
        Claim::Greatest(solution) => writer.cheapest(solution, &costs(-1)),
        Claim::Fewest(solution) => writer.cheapest(solution, &vec![1; problem.options().len()]),
        Claim::CheapestAt(solution, costs) if costs.len() == problem.options().len() => {
            writer.cheapest(solution, &Vec::from_iter(costs.iter().map(|cost| cost.steps())))
        }
        Claim::CheapestAt(..) => Err(ProofError::Unsupported("each option needs one cost")),
    };
    let ending =
        ending.and_then(|conclusion| writer.log.conclude(&conclusion).map_err(ProofError::Stopped));
    writer.log.failure.map_or(ending, |failure| Err(ProofError::Write(failure)))
}

/// Each of its proofs returns its conclusion.
struct Writer<'a> {
    query: &'a Query,
    matrix: Arc<Matrix>,
    /// That of the OPB, by option.
    objective: Option<Vec<i128>>,
    log: Log<'a>,
}

impl Writer<'_> {
    fn no_solution(&mut self) -> Result<String, ProofError> {
        self.refute(None, None)?;
        Ok(if self.objective.is_some() { "BOUNDS INF INF" } else { "UNSAT" }.into())
    }

    fn solutions(&mut self, solutions: &[&[OptionId]]) -> Result<String, ProofError> {
        solutions.iter().try_for_each(|solution| self.state("sol", solution).map(drop))?;
        let best = solutions.iter().min_by_key(|solution| self.value(solution));
        Ok(self.satisfiable(best.ok_or(ProofError::Unsupported("no solution is given"))?, false))
    }

    fn unique(&mut self, solution: &[OptionId]) -> Result<String, ProofError> {
        let literals = self.state("solx", solution)?.1;
        self.log.comment("what follows refutes that there is another solution");
        let id = self.log.clause(literals.iter().map(|&own| !own));
        let is_chosen = |option: &OptionId| literals[option.index()].is_positive;
        let rows = (0..)
            .zip(&self.matrix.origins)
            .filter(|own| is_chosen(own.1))
            .map(|own| own.0)
            .collect();
        // Only this solution reaches a price of 1 for each of its options, with -1 for each other.
        let prices = self.matrix.origins.iter().map(|own| if is_chosen(own) { 1 } else { -1 });
        let budget = Budget {
            prices: Prices::whole(prices.collect()),
            cutoff: solution.len() as i64,
            id,
            guard: None,
        };
        self.refute(Some(rows), Some(budget))?;
        Ok(self.satisfiable(solution, true))
    }

    fn cheapest(&mut self, solution: &[OptionId], costs: &[i128]) -> Result<String, ProofError> {
        let unit = Prices::fit(costs).ok_or(ProofError::Unsupported(MANY_DIGITS))?;
        let prices = Vec::from_iter(costs.iter().map(|cost| cost / unit));
        let own_unit = self.objective.as_ref().and_then(|own| {
            Prices::fit(own)
                .filter(|unit| own.iter().map(|cost| cost / unit).eq(prices.iter().copied()))
        });
        let (improving, _) =
            self.state(if own_unit.is_some() { "soli" } else { "sol" }, solution)?;
        let least: i128 = solution.iter().map(|option| prices[option.index()]).sum();
        let terms = |sign: i128| {
            prices
                .iter()
                .enumerate()
                .map(|(own, price)| (sign * price, Literal::new(own)))
                .collect()
        };
        // The checker knows only the objective of the OPB. Of any other, the bound is derived as a constraint.
        let guard = own_unit.is_none().then(|| self.log.extra(0));
        let (id, converse) = match guard {
            Some(guard) => {
                self.log.define(guard, Constraint { terms: terms(-1), degree: 1 - least }).into()
            }
            None => (
                self.log
                    .sum([(improving, 1, 1)], own_unit.unwrap_or(1) as u128)
                    .unwrap_or(improving),
                0,
            ),
        };
        let by_row =
            self.matrix.origins.iter().map(|option| prices[option.index()] as i64).collect();
        self.refute(
            None,
            Some(Budget { prices: Prices::whole(by_row), cutoff: least as i64, id, guard }),
        )?;
        if guard.is_some() {
            self.log.comment("the claim: no solution is better than the one above");
            self.log.by_contradiction(
                &Constraint { terms: terms(1), degree: least },
                |log, opposite| {
                    log.sum([(opposite, 1, 1), (converse, 1, 1)], 1);
                },
            );
        }
        Ok(self.satisfiable(solution, guard.is_none()))
    }

    /// Returns the constraint that the rule adds, and the literal that each option has.
    fn state(
        &mut self,
        rule: &str,
        solution: &[OptionId],
    ) -> Result<(u64, Vec<Literal>), ProofError> {
        self.query.problem.check(solution)?;
        let mut literals =
            Vec::from_iter((0..self.query.problem.options().len()).map(|own| !Literal::new(own)));
        solution.iter().for_each(|option| literals[option.index()].is_positive = true);
        Ok((self.log.solution(rule, literals.iter().copied()), literals))
    }

    fn value(&self, solution: &[OptionId]) -> Option<i128> {
        self.objective
            .as_ref()
            .map(|costs| solution.iter().map(|option| costs[option.index()]).sum())
    }

    /// With an objective, the checker takes that only as bounds.
    fn satisfiable(&self, best: &[OptionId], is_least: bool) -> String {
        let Some((costs, value)) = self.objective.as_ref().zip(self.value(best)) else {
            return "SAT".into();
        };
        let least = if is_least { value } else { costs.iter().map(|&cost| cost.min(0)).sum() };
        format!("BOUNDS {least} {value}")
    }

    fn refute(
        &mut self,
        excluded: Option<Vec<u32>>,
        budget: Option<Budget>,
    ) -> Result<(), ProofError> {
        let guard = budget.as_ref().and_then(|budget| budget.guard);
        let refutation = Refutation { matrix: Arc::clone(&self.matrix), excluded, budget };
        if !race(refutation, &mut self.log, self.query).map_err(ProofError::Stopped)? {
            return Err(ProofError::False);
        }
        self.log.clause(guard.map(|guard| !guard));
        Ok(())
    }
}

/// The engines that log take turns, and write into one proof. `false` if there is a solution.
fn race(refutation: Refutation, log: &mut Log<'_>, query: &Query) -> Outcome<bool> {
    let Refutation { matrix, excluded, budget } = &refutation;
    let supplies = matrix.supplies();
    // The checker sees these by itself, and the engines do not expect them.
    if (0..matrix.items).any(|item| supplies[item] < u64::from(matrix.bounds(item).0))
        || matrix.rows.is_empty() && excluded.is_some()
    {
        return Ok(true);
    }
    let is_allowed = |name| [Engine::Auto, Engine::Alone(name)].contains(&query.settings.engine);
    let mut provers: Vec<Box<dyn Proves>> = Vec::new();
    if budget.is_none() && is_allowed("arguments") {
        provers.extend(arguments::provers(&refutation, query));
    }
    if (budget.is_none() || excluded.is_some()) && is_allowed("cdcl") {
        provers.extend(cdcl::prover(&refutation, query)?);
    }
    provers.extend(
        is_allowed("branch_and_bound").then(|| branch_and_bound::prover(refutation, query)),
    );
    let mut runners = Vec::from_iter(provers.into_iter().map(|prover| (0.0_f64, prover)));
    while let Some(next) = (0..runners.len()).min_by(|&a, &b| runners[a].0.total_cmp(&runners[b].0))
    {
        query.monitor.allowance()?;
        log.pass_on()?;
        let (clock, prover) = &mut runners[next];
        let before = prover.work();
        let proved = prover.prove(before + Tuning::of(query).proving_turn, log, &query.monitor)?;
        *clock += (prover.work() - before) as f64 / prover.share();
        match proved {
            Proved::Open => {}
            Proved::Silent => drop(runners.remove(next)),
            Proved::Refuted => return Ok(true),
            Proved::Wrong => return Ok(false),
        }
    }
    let name = query.settings.engine.name();
    Err(query
        .monitor
        .decline(format!("the engine `{name}` declines: it writes no proof of this answer")))
}
