use super::{Cdcl, Goal, Literal, Request, Search, Turn, Work};
use crate::tests::{counted, listed, problems};
use crate::{Engine, Solution, Solver};

/// The literals that are true in a solution.
fn model(search: &Cdcl, solution: &Solution) -> Vec<Literal> {
    let rows: Vec<_> = solution.iter().filter_map(|&option| search.matrix.row_of(option)).collect();
    let mut values = vec![false; search.state.trail.origins.len()];
    for (variable, &row) in search.meaning.rows.iter().enumerate() {
        values[variable] = rows.contains(&(row as usize));
    }
    for cell in rows.iter().flat_map(|&row| &search.matrix.rows[row]).filter(|c| c.colour != 0) {
        let literal = search.meaning.colours[cell.colour as usize];
        values[literal.variable()] = literal.is_positive();
    }
    values.iter().enumerate().map(|(variable, &value)| Literal::new(variable, value)).collect()
}

#[test]
fn every_learned_clause_holds_in_every_solution() {
    let (mut checked, mut tables) = (0, 0);
    for seed in 0..300 {
        let problem = problems::tangled(seed);
        let query = Solver::new(&problem).seed(seed).shrunk().query();
        let Some(matrix) = query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap()
        else {
            continue;
        };
        let mut search =
            Cdcl::new(&Request::new(matrix.into(), Goal::Count, &query), &query).unwrap();
        let solutions = listed(&Solver::new(&problem).engine(Engine::Links));
        let some = solutions.iter().step_by(solutions.len() / 200 + 1);
        let models: Vec<_> = some.map(|solution| model(&search, solution)).collect();
        tables += usize::from(!search.meaning.table_rows.is_empty() && !models.is_empty());
        while !search.is_over {
            let conflicts = search.conflicts;
            search.step();
            for model in models.iter().filter(|_| search.conflicts > conflicts) {
                let clause = &search.analyser.learned;
                assert!(clause.iter().any(|l| model[l.variable()] == *l), "seed {seed}");
                checked += 1;
            }
        }
        let count = (solutions.len() as u64).into();
        assert_eq!(
            counted(search.run(Turn::alone(Work::MAX, &query))),
            Ok(Some(count)),
            "seed {seed}"
        );
    }
    assert!(checked > 100_000 && tables > 20, "{checked} {tables}");
}

#[test]
fn learned_clauses_keep_to_the_memory() {
    let query = Solver::new(&problems::pigeons(12, 11)).memory(5000).shrunk().query();
    let request = Request::new(query.whole().unwrap(), Goal::Find, &query);
    let mut search = Cdcl::new(&request, &query).unwrap();
    while search.conflicts < 20_000 {
        search.next_reduction = u64::MAX;
        let is_node = search.step();
        assert!(!is_node || search.state.clauses.learned_bytes <= 5000);
    }
    assert!(search.reductions > 100);
}
