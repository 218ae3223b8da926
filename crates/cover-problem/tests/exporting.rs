//! The CNF and LP texts have the problem's solutions, and no others.

use std::collections::BTreeMap;

use exact_cover::{Colour, Cost, Entry, OptionId, Problem, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn problems() -> impl Strategy<Value = Problem> {
    let items = vec(prop::option::of((0..3u32, 0..3u32)), 0..5);
    (items, vec((vec(0..6u32, 4), -200..200i32), 0..11)).prop_map(|(items, options)| {
        let mut builder = Problem::builder();
        let add = |bounds: &Option<(u32, u32)>| match *bounds {
            Some((least, slack)) => builder.primary_between(least..=least + slack),
            None => builder.secondary(),
        };
        let ids: Vec<_> = items.iter().map(add).collect();
        ids.iter().for_each(|&id| builder.name_item(id, "End\n x1 >= 2"));
        for (choices, cost) in options {
            let entry = |(index, choice): (usize, u32)| match (items.get(index)?, choice) {
                (None, 0 | 1) => Some(ids[index].coloured(Colour::new(choice))),
                (_, 0..=3) => Some(Entry::from(ids[index])),
                _ => None,
            };
            let option = builder.option(choices.into_iter().enumerate().filter_map(entry)).unwrap();
            match builder.set_cost(option, format!("{cost}e-2").parse::<Cost>().unwrap()) {
                Err(exact_cover::BuildError::NegativeCostWithoutPrimary { .. }) => {
                    assert!(cost < 0)
                }
                priced => priced.unwrap(),
            }
        }
        builder.build().unwrap()
    })
}

/// How many models agree with some literals, by unit propagation and splitting.
fn models(clauses: &[Vec<i64>], variables: usize, assumed: &[i64]) -> u64 {
    let mut values = vec![0; variables + 1];
    assumed.iter().for_each(|literal| values[literal.unsigned_abs() as usize] = literal.signum());
    let mut known = assumed.to_vec();
    loop {
        let before = known.len();
        for clause in clauses {
            let truth = |literal: i64| values[literal.unsigned_abs() as usize] * literal.signum();
            match Vec::from_iter(clause.iter().copied().filter(|&literal| truth(literal) >= 0))[..]
            {
                [] => return 0,
                [unit] if truth(unit) == 0 => {
                    values[unit.unsigned_abs() as usize] = unit.signum();
                    known.push(unit);
                }
                _ => {}
            }
        }
        if known.len() == before {
            break;
        }
    }
    let Some(open) = (1..=variables as i64).find(|&v| values[v as usize] == 0) else { return 1 };
    [open, -open]
        .iter()
        .map(|&literal| models(clauses, variables, &[&known[..], &[literal]].concat()))
        .sum()
}

/// The models of the CNF in which exactly these options are true.
fn cnf_models(problem: &Problem) -> impl Fn(&[OptionId]) -> u64 {
    let text = problem.to_cnf();
    let mut numbers = text.split_whitespace().skip(2).map(|word| word.parse::<i64>().unwrap());
    let (variables, count) = (numbers.next().unwrap(), numbers.next().unwrap());
    let numbers: Vec<_> = numbers.collect();
    let clauses: Vec<_> =
        numbers.split_inclusive(|&n| n == 0).map(|c| c[..c.len() - 1].to_vec()).collect();
    assert_eq!(clauses.len() as i64, count);
    move |chosen| {
        let literal =
            |o: OptionId| (o.index() as i64 + 1) * if chosen.contains(&o) { 1 } else { -1 };
        models(&clauses, variables as usize, &Vec::from_iter(problem.options().map(literal)))
    }
}

/// The objective at these options, if every row holds with each colour as low as it may be.
fn lp_value(text: &str, chosen: &[OptionId]) -> Option<Cost> {
    let text = Vec::from_iter(text.lines().filter(|line| !line.starts_with(" \\"))).join("\n");
    let (objective, rest) = text.split_once("Subject To").unwrap();
    let (rows, binary) = rest.split_once("Binary").unwrap();
    let mut values: BTreeMap<_, _> =
        binary.split_whitespace().map(|name| (name.to_owned(), 0)).collect();
    chosen.iter().for_each(|o| *values.get_mut(&format!("x{}", o.index() + 1)).unwrap() = 1);
    let words: Vec<_> = rows.split_whitespace().collect();
    for row in words.split(|word| word.ends_with(':')).skip(1) {
        let [terms @ .., sense, side] = row else { panic!("{row:?}") };
        if let [option, "-", colour] = terms {
            *values.get_mut(*colour).unwrap() |= values[*option];
            continue;
        }
        let order = terms
            .iter()
            .step_by(2)
            .map(|name| values[*name])
            .sum::<u32>()
            .cmp(&side.parse().unwrap());
        if !(order.is_eq() || *sense == "<=" && order.is_lt() || *sense == ">=" && order.is_gt()) {
            return None;
        }
    }
    let terms: Vec<_> = objective.split_whitespace().skip(2).collect();
    let mut paid = terms.chunks(2).filter(|term| values[term[1]] == 1);
    paid.try_fold(Cost::ZERO, |sum, term| sum.checked_add(term[0].parse().unwrap()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_set_of_options_is_judged_as_the_problem_judges_it(problem in problems()) {
        let (models, lp) = (cnf_models(&problem), problem.to_lp());
        for set in 0..1 << problem.options().len() {
            let chosen: Vec<_> = problem.options().filter(|o| set >> o.index() & 1 == 1).collect();
            let is_solution = problem.check(&chosen).is_ok();
            prop_assert_eq!(models(&chosen), u64::from(is_solution));
            prop_assert_eq!(lp_value(&lp, &chosen), is_solution.then(|| problem.total_cost(&chosen)));
        }
    }

    #[test]
    fn dlx_text_keeps_the_costs(problem in problems()) {
        let costs = |problem: &Problem| {
            Vec::from_iter(Solver::new(problem).cheapest(20).unwrap().into_iter().map(|(cost, _)| cost))
        };
        for text in [problem.to_dlx(), problem.to_portable_dlx()] {
            prop_assert_eq!(costs(&Problem::from_dlx(&text).unwrap()), costs(&problem));
        }
    }
}

#[test]
fn large_bounds_are_counted_in_binary() {
    for (least, most, options) in [(33, 40, 64), (0, 32, 33), (63, 64, 64), (2, 50, 70), (1, 1, 40)]
    {
        let problem =
            Problem::from_dlx(&format!("{least}:{most}|a\n{}", "a\n".repeat(options))).unwrap();
        let models = cnf_models(&problem);
        for count in 0..=options {
            let chosen: Vec<_> =
                (0..count).map(|index| OptionId::new(13 * index % options)).collect();
            assert_eq!(
                models(&chosen),
                u64::from((least..=most).contains(&count)),
                "{least}:{most} {count}"
            );
        }
    }
}
