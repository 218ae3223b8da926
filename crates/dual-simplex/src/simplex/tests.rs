use cover_util::{Lists, Random};

use super::*;

struct Never;

impl Interrupt for Never {
    type Reason = ();

    fn poll(&self) -> Result<(), ()> {
        Ok(())
    }
}

/// A constraint whose coefficients are all 1 is given as such.
fn program(columns: &[Vec<(u32, i64)>], sides: &[(i64, i64)], costs: &[i64]) -> Program {
    let is_weighted =
        |row| columns.iter().flatten().any(|&(other, value)| other == row && value != 1);
    let (mut ones, mut others) = (Lists::with_capacity(0, 0), Lists::with_capacity(0, 0));
    for column in columns {
        ones.push(column.iter().map(|term| term.0).filter(|&row| !is_weighted(row)));
        others.push(column.iter().copied().filter(|term| is_weighted(term.0)));
    }
    Program::new(ones, &others, sides.to_vec(), costs.to_vec(), 1.0)
}

fn ones(rows: [u32; 2]) -> Vec<(u32, i64)> {
    rows.map(|row| (row, 1)).into()
}

/// The status, the objective, the values that are above 0, and what the duals prove.
fn solved(
    program: &Program,
    basis: &[(u32, f32)],
    limit: f64,
) -> (Status, f64, Vec<(u32, f64)>, i64) {
    let (interrupt, mut space) = (Never, Workspace::default());
    let costs = program.costs.iter().map(|&cost| cost as f64).collect();
    let mut simplex =
        Simplex::new(program, &mut space, costs, program.variables(), basis, &interrupt).unwrap();
    let status = simplex.solve(limit, Work::MAX, &interrupt).unwrap();
    (status, simplex.objective(), simplex.support(), simplex.proof(status).bound())
}

fn triangle() -> Program {
    program(&[[0, 1], [1, 2], [0, 2]].map(ones), &[(1, 1); 3], &[3, 5, 7])
}

#[test]
fn an_odd_cycle_is_covered_by_halves() {
    let (status, objective, support, bound) = solved(&triangle(), &[], f64::MAX);
    assert_eq!((status, objective, bound), (Status::Optimal, 7.5, 8));
    assert_eq!(support, [(0, 0.5), (1, 0.5), (2, 0.5)]);
}

#[test]
fn it_ends_once_the_limit_is_passed() {
    let (status, objective, _, bound) = solved(&triangle(), &[], 1.0);
    assert!(status == Status::Exceeded && objective > 1.0 && (2..=8).contains(&bound));
}

#[test]
fn a_shortage_is_proved_by_a_ray() {
    let pigeons = program(&[[0, 2], [1, 2]].map(ones), &[(1, 1), (1, 1), (0, 1)], &[0, 0]);
    let (status, _, _, bound) = solved(&pigeons, &[], f64::MAX);
    assert_eq!((status, bound), (Status::Infeasible, i64::MAX));
}

/// A feasible point and duals with the same value show each other to be optimal.
#[test]
fn from_any_basis_the_point_is_feasible_and_meets_the_proved_bound() {
    let (mut optimal, mut infeasible) = (0, 0);
    for mut random in (0..600).map(Random::new) {
        let (size, variables) = (2 + random.index(8), 2 + random.index(24));
        let heaviest = Vec::from_iter((0..size).map(|_| [1, 1, 9, 1 << 30][random.index(4)]));
        let mut term = |row: usize| {
            let sign = if heaviest[row] > 1 && random.index(5) == 0 { -1 } else { 1 };
            (random.index(3) == 0)
                .then(|| (row as u32, sign * (1 + random.index(heaviest[row]) as i64)))
        };
        let columns =
            Vec::from_iter((0..variables).map(|_| Vec::from_iter((0..size).filter_map(&mut term))));
        let sides = Vec::from_iter(heaviest.iter().map(|&unit| {
            [(1, 1), (0, 1), (1, 3), (2, 2)].map(|(least, most)| {
                (least * unit.div_ceil(2) as i64, most * unit.div_ceil(2) as i64)
            })[random.index(4)]
        }));
        let costs = Vec::from_iter((0..variables).map(|_| 1000 * (random.index(30) as i64 - 8)));
        let basis = Vec::from_iter(
            (0..(variables + size) as u32)
                .filter(|_| random.index(4) == 0)
                .map(|variable| (variable, 1.0)),
        );
        let (status, objective, support, bound) =
            solved(&program(&columns, &sides, &costs), &basis, f64::MAX);
        if status == Status::Infeasible {
            assert_eq!(bound, i64::MAX);
            infeasible += 1;
            continue;
        }
        for (row, &(least, most)) in sides.iter().enumerate() {
            let terms = support.iter().flat_map(|&(variable, value)| {
                columns[variable as usize].iter().map(move |term| (term, value))
            });
            let sum: f64 = terms
                .filter(|(term, _)| term.0 as usize == row)
                .map(|(term, value)| term.1 as f64 * value)
                .sum();
            let slack = 1e-5 * heaviest[row] as f64;
            assert!((least as f64 - slack..most as f64 + slack).contains(&sum));
        }
        let cost: f64 =
            support.iter().map(|&(variable, value)| costs[variable as usize] as f64 * value).sum();
        assert!(status == Status::Optimal && support.iter().all(|pair| pair.1 < 1.0 + 1e-6));
        assert!(
            (cost - objective).abs() < 1e-3 && (-1e-3..1.0).contains(&(bound as f64 - cost)),
            "{cost} {bound}"
        );
        optimal += 1;
    }
    assert!(optimal > 200 && infeasible > 50, "{optimal} {infeasible}");
}
