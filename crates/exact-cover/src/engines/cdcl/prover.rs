//! Clause learning with a proof. Each clause, of the formula or learned, follows by unit propagation.

use std::sync::Arc;

use cover_util::Lists;
use foldhash::HashMap;

use super::Cdcl;
use super::clauses::BINARY;
use super::formula::Formula;
use super::literal::Literal;
use super::tracer::Tracer;
use super::trail::Reason;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::{Goal, Proved, Proves, Query, Refutation, Request, Search};
use crate::proof::{self, Id, Log};

struct Prover {
    search: Cdcl,
    /// The clauses that the checker has not been shown yet.
    unstated: Option<Lists<Literal>>,
    names: Names,
}

#[derive(Default)]
struct Names {
    /// By variable: what the proof calls it.
    variables: Vec<proof::Literal>,
    /// By place, the learned clauses.
    ids: HashMap<u32, Id>,
    /// How many literals of the root have been stated.
    units: usize,
}

/// `None` if the problem is too large.
pub(crate) fn prover(refutation: &Refutation, query: &Query) -> Outcome<Option<Box<dyn Proves>>> {
    let matrix = &refutation.matrix;
    if matrix.entries() > super::Tuning::of(query).cdcl_entries {
        return Ok(None);
    }
    let mut formula = Formula::new(matrix, &query.monitor)?;
    if let Some(rows) = &refutation.excluded {
        let mut values = vec![false; formula.variables];
        for (value, row) in values.iter_mut().zip(&formula.meaning.rows) {
            *value = rows.binary_search(row).is_ok();
        }
        for cell in
            rows.iter().flat_map(|&row| &matrix.rows[row as usize]).filter(|own| own.colour != 0)
        {
            let literal = formula.meaning.colours[cell.colour as usize];
            values[literal.variable()] = literal.is_positive();
        }
        formula.clauses.push(
            values.into_iter().enumerate().map(|(variable, value)| Literal::new(variable, !value)),
        );
    }
    let (unstated, request) =
        (Some(formula.clauses.clone()), Request::new(Arc::clone(matrix), Goal::List, query));
    Ok(Some(Box::new(Prover {
        search: Cdcl::of(formula, &request, query)?,
        unstated,
        names: Names::default(),
    })))
}

impl Prover {
    fn state(&mut self, clauses: &Lists<Literal>, log: &mut Log<'_>) -> Outcome<()> {
        let (meaning, statement) = (&self.search.meaning, log.statement);
        let variables = &mut self.names.variables;
        variables.extend(meaning.rows.iter().map(|&row| statement.row(row)));
        variables.resize(self.search.state.trail.origins.len(), proof::Literal::new(0));
        let colours = meaning.colours.iter().enumerate().skip(1);
        for (colour, literal) in colours.clone().filter(|own| own.1.is_positive()) {
            variables[literal.variable()] = statement.colour(colour);
        }
        // An item that must have one of two colours has one variable for both.
        for (colour, literal) in colours.filter(|own| !own.1.is_positive()) {
            log.clause([statement.colour(colour), variables[literal.variable()]]);
        }
        for clause in clauses.iter() {
            self.names.clause(clause, log);
            log.pass_on()?;
        }
        Ok(())
    }
}

impl Names {
    fn clause(&self, literals: &[Literal], log: &mut Log<'_>) -> Id {
        log.clause(literals.iter().map(|own| proof::Literal {
            is_positive: own.is_positive(),
            ..self.variables[own.variable()]
        }))
    }
}

impl Tracer for (&mut Names, &mut Log<'_>) {
    fn learned(&mut self, clause: &[Literal], reason: Reason) {
        let (names, log) = self;
        let id = names.clause(clause, log);
        if let Reason::Clause(place) = reason {
            names.ids.insert(place, id);
        }
    }

    fn reduced(&mut self, root: &[Literal], moves: &[(u32, u32)]) {
        let (names, log) = self;
        root[names.units..].iter().for_each(|&unit| _ = names.clause(&[unit], log));
        names.units = root.len();
        let mut old = std::mem::take(&mut names.ids);
        let kept = moves.iter().filter_map(|&(from, to)| Some((to, old.remove(&from)?)));
        names.ids.extend(kept.filter(|own| own.0 != BINARY));
        let mut gone = Vec::from_iter(old.into_values());
        gone.sort_unstable();
        log.delete(&gone);
    }
}

impl Proves for Prover {
    fn prove(&mut self, until: Work, log: &mut Log<'_>, monitor: &Monitor) -> Outcome<Proved> {
        if let Some(clauses) = self.unstated.take() {
            self.state(&clauses, log)?;
        }
        let (search, mut nodes) = (&mut self.search, 0);
        while search.work() < until && search.solutions == 0 && !search.is_over {
            nodes += u64::from(search.step(&mut (&mut self.names, &mut *log)));
        }
        monitor.record(nodes, 0);
        Ok(match (search.solutions, search.is_over) {
            (0, false) => Proved::Open,
            (0, true) => Proved::Refuted,
            _ => Proved::Wrong,
        })
    }

    fn work(&self) -> Work {
        self.search.work()
    }

    fn share(&self) -> f64 {
        1.0
    }
}
