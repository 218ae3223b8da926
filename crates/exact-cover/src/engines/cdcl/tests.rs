use cover_util::Random;

use super::{Cdcl, Goal, Literal, Request, Search, Turn, Work};
use crate::tests::{counted, listed, problems};
use crate::{Engine, Problem, Solution, Solver};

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
            search.step(&mut ());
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
        let is_node = search.step(&mut ());
        assert!(!is_node || search.state.clauses.learned_bytes <= 5000);
    }
    assert!(search.reductions > 100);
}

/// A random graph's vertices, each with one of so many colours.
fn colouring(vertices: usize, edges: usize, colours: usize, seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let mut options = Vec::new();
    for vertex in Vec::from_iter((0..vertices).map(|_| builder.primary())) {
        options.extend((0..colours).map(|_| vec![vertex]));
    }
    for _ in 0..edges {
        let (from, step) = (random.index(vertices), 1 + random.index(vertices - 1));
        for colour in 0..colours {
            let item = builder.secondary();
            options[from * colours + colour].push(item);
            options[(from + step) % vertices * colours + colour].push(item);
        }
    }
    options.into_iter().for_each(|items| _ = builder.option(items).unwrap());
    builder.build().unwrap()
}

#[test]
fn breaking_symmetries_never_loses_the_last_solution() {
    let colourings = (0..300).map(|seed| colouring(9, 10 + seed % 25, 2 + seed % 3, seed as u64));
    let twins =
        (0..300).map(|seed| problems::repeated(&problems::unweighted(seed), 2, seed % 2 == 0));
    let others = (2..9).flat_map(|size| {
        [problems::queens(size), problems::langford(size), problems::steiner(size + 1)]
    });
    let mut verdicts = [0, 0];
    for problem in colourings.chain(twins).chain(others) {
        let expected = Solver::new(&problem).engine(Engine::Links).first().unwrap().is_some();
        let found = Solver::new(&problem).engine(Engine::Alone("cdcl")).shrunk().first().unwrap();
        assert_eq!(found.is_some(), expected);
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_colouring_is_refuted_for_one_order_of_its_colours() {
    let problem = colouring(70, 560, 5, 1);
    let conflicts = [Goal::Find, Goal::List].map(|goal| {
        let query = Solver::new(&problem).query();
        let matrix = query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap().unwrap();
        let mut search = Cdcl::new(&Request::new(matrix.into(), goal, &query), &query).unwrap();
        assert_eq!(counted(search.run(Turn::alone(Work::MAX, &query))), Ok(Some(0_u64.into())));
        search.conflicts
    });
    assert!(2 * conflicts[0] < conflicts[1], "{conflicts:?}");
}
