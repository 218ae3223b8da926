use cover_util::Random;

use super::{assert_solutions, brute_force, problems};
use crate::{Colour, Count, Entry, Problem, Solver};

/// A few random options and their images under a rotation, which also turns the colours.
/// With `spoil`, the last image is left out, so that the rows only look alike.
fn rotating(seed: u64, spoil: bool) -> Problem {
    let mut random = Random::new(seed);
    let mut builder = Problem::builder();
    let order = 2 + random.index(3);
    let mut rings = Vec::new();
    for ring in 0..3 + random.index(2) {
        let length = [1, order, order][random.index(3)];
        let least = if seed.is_multiple_of(3) { random.index(3) as u32 } else { 1 };
        let most = (least + u32::from(seed.is_multiple_of(3) && random.index(2) == 0)).max(1);
        let mut item = || match ring {
            0 => builder.secondary(),
            _ => builder.primary_between(least..=most),
        };
        rings.push(Vec::from_iter((0..length).map(|_| item())));
    }
    let mut options = Vec::new();
    for _ in 0..16 / order {
        let places = Vec::from_iter(rings.iter().map(|_| random.index(2 * order)));
        let colour = random.index(order + 1);
        options.extend((0..order).map(|turn| {
            let held = rings.iter().zip(&places).enumerate().filter(|(_, (_, at))| **at < order);
            Vec::from_iter(held.map(|(number, (ring, place))| {
                let item = ring[(place + turn) % ring.len()];
                match number == 0 && colour < order {
                    true => item.coloured(Colour::new(((colour + turn) % order) as u32)),
                    false => Entry::from(item),
                }
            }))
        }));
    }
    options.truncate(options.len() - usize::from(spoil));
    options.into_iter().for_each(|option| _ = builder.option(option).unwrap());
    builder.build().unwrap()
}

#[test]
fn symmetric_and_nearly_symmetric_problems_count_right() {
    let mut weighted = 0;
    for seed in 0..1500 {
        let problem = rotating(seed, seed % 4 == 3);
        let expected = brute_force(&problem);
        let solver = Solver::new(&problem).shrunk();
        assert_solutions(&solver, &expected);

        let units = solver.units(3).unwrap();
        let mut tasks = units.iter().flat_map(|unit| unit.tasks());
        weighted += usize::from(!expected.is_empty() && tasks.any(|task| *task.weight() != 1));
        let counts = units.into_iter().map(|unit| solver.resume(unit).unwrap().result().unwrap());
        assert_eq!(counts.sum::<Count>(), expected.len() as u64, "seed {seed}");
    }
    assert!(weighted > 200, "only {weighted} problems were found symmetric");
}

#[test]
fn symmetry_shrinks_the_tree() {
    let nodes = |solver: Solver| {
        assert_eq!(solver.count().unwrap(), 365_596);
        solver.stats().nodes()
    };
    let problem = problems::queens(14);
    let plain = nodes(Solver::new(&problem).engine(crate::Engine::Bits));
    assert!(3 * nodes(Solver::new(&problem)) < plain);
}
