//! Problems to test with.

use cover_util::Random;

use crate::{Colour, Cost, Entry, ItemId, Problem, ProblemBuilder};

/// A small problem; the seed also decides whether it has colours, multiplicities and weights.
pub fn random(seed: u64) -> Problem {
    if seed % 5 == 4 { weighted(seed) } else { unweighted(seed) }
}

/// Bounds of every kind around what some of the options weigh. The seed decides how large weights are.
pub fn weighted(seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let (items, options) = (1 + random.index(4), random.index(13));
    loaded(items, options, 2, &mut random)
}

/// `options` options that each have an item at odds of 1 in `odds`, and one of two colours now and then.
pub fn loaded(items: usize, options: usize, odds: usize, random: &mut Random) -> Problem {
    let mut builder = Problem::builder();
    let mut columns = Vec::new();
    let is_planted = Vec::from_iter((0..options).map(|_| random.index(3) == 0));
    for _ in 0..items {
        let (heaviest, unit) =
            [(1, 1), (3, 1), (9, 1), (40, 1), (4, 3), (400_000_000, 1)][random.index(6)];
        let weight = |_| {
            if random.index(odds) == 0 { unit * (1 + random.index(heaviest) as u32) } else { 0 }
        };
        let weights = Vec::from_iter((0..options).map(weight));
        let planted = weights.iter().zip(&is_planted).filter(|own| *own.1).map(|own| *own.0);
        let load = planted.fold(0, u32::saturating_add).clamp(1, 1 << 31);
        let slack = random.index(heaviest + 1) as u32;
        let item = match random.index(6) {
            0 => builder.primary_between(load..=load),
            1 | 2 => builder.primary_between(0..=load + slack),
            3 | 4 => builder.primary_at_least(load.saturating_sub(slack)),
            _ => builder.primary_between(load.saturating_sub(slack)..=load + slack / 2),
        };
        columns.push((item, weights));
    }
    let shared = builder.secondary();
    for option in 0..options {
        let own = columns.iter().filter(|column| column.1[option] > 0);
        let colour =
            (random.index(8) == 0).then(|| shared.coloured(Colour::new(random.index(2) as u32)));
        builder
            .option(own.map(|(item, weights)| item.weighted(weights[option])).chain(colour))
            .unwrap();
    }
    builder.build().unwrap()
}

/// The same as `random`, for the engines that take no weights.
pub fn unweighted(seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let mut builder = Problem::builder();
    let (has_bounds, colours) = (seed % 2 == 1, seed / 2 % 4);
    let primaries: Vec<_> = (0..1 + random.index(6))
        .map(|_| match has_bounds && random.index(3) > 0 {
            true => {
                let least = random.index(3) as u32;
                builder.primary_between(least..=(least + random.index(3) as u32).max(1))
            }
            false => builder.primary(),
        })
        .collect();
    let secondaries: Vec<_> = (0..random.index(5)).map(|_| builder.secondary()).collect();
    for _ in 0..random.index(if has_bounds { 13 } else { 26 }) {
        let mut entries: Vec<Entry> = Vec::new();
        entries.extend(primaries.iter().filter(|_| random.index(3) == 0).map(|&i| Entry::from(i)));
        for &item in &secondaries {
            match random.index(2 * colours as usize + 4).checked_sub(colours as usize + 3) {
                Some(0) => entries.push(item.into()),
                Some(colour) => entries.push(item.coloured(Colour::new(colour as u32))),
                None => {}
            }
        }
        builder.option(entries).unwrap();
    }
    builder.build().unwrap()
}

/// Adds a copy of a problem. With `joint`, every third option holds that item too.
pub fn append(builder: &mut ProblemBuilder, problem: &Problem, joint: Option<ItemId>) {
    let items: Vec<_> = (problem.items().map(|item| problem.bounds(item)))
        .map(|bounds| match bounds {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        })
        .collect();
    for option in problem.options().filter(|&option| problem.can_choose(option)) {
        let entries = problem
            .entries(option)
            .iter()
            .map(|entry| entry.with_item(items[entry.item().index()]));
        builder
            .option(entries.chain(joint.filter(|_| option.index() % 3 == 0).map(Entry::from)))
            .unwrap();
    }
}

/// The same problem several times over, in independent parts unless they are `joined`.
pub fn repeated(problem: &Problem, copies: usize, joined: bool) -> Problem {
    let mut builder = Problem::builder();
    let joint = joined.then(|| builder.primary_between(0..=copies as u32));
    (0..copies).for_each(|_| append(&mut builder, problem, joint));
    builder.build().unwrap()
}

pub fn queens(size: usize) -> Problem {
    let mut builder = Problem::builder();
    let lines: Vec<_> = (0..2 * size).map(|_| builder.primary()).collect();
    let diagonals: Vec<_> = (0..4 * size).map(|_| builder.secondary()).collect();
    for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
        let slants = [diagonals[row + column], diagonals[3 * size + row - column]];
        builder.option([lines[row], lines[size + column], slants[0], slants[1]]).unwrap();
    }
    builder.build().unwrap()
}

pub fn dominoes(rows: usize, columns: usize) -> Problem {
    let mut builder = Problem::builder();
    let cells: Vec<ItemId> = (0..rows * columns).map(|_| builder.primary()).collect();
    for cell in 0..cells.len() {
        let right = (cell % columns + 1 < columns).then_some(cell + 1);
        for other in right.into_iter().chain(Some(cell + columns).filter(|&c| c < cells.len())) {
            builder.option([cells[cell], cells[other]]).unwrap();
        }
    }
    builder.build().unwrap()
}

/// Pigeons that must each have a hole of their own.
pub fn pigeons(pigeons: usize, holes: usize) -> Problem {
    let mut builder = Problem::builder();
    let holes: Vec<_> = (0..holes).map(|_| builder.secondary()).collect();
    for _ in 0..pigeons {
        let pigeon = builder.primary();
        holes.iter().for_each(|&hole| _ = builder.option([pigeon, hole]).unwrap());
    }
    builder.build().unwrap()
}

/// The cells of a square grid in three colours, with neighbours in different ones.
pub fn colourings(size: usize) -> Problem {
    let mut builder = Problem::builder();
    let cells: Vec<_> = (0..size * size).map(|_| builder.primary()).collect();
    let sides: Vec<_> = (0..6 * size * size).map(|_| builder.secondary()).collect();
    for (place, &cell) in cells.iter().enumerate() {
        let (row, column) = (place / size, place % size);
        let right = (column + 1 < size).then_some(2 * place);
        let below = (row + 1 < size).then_some(2 * place + 1);
        let left = (column > 0).then(|| 2 * (place - 1));
        let above = (row > 0).then(|| 2 * (place - size) + 1);
        for colour in 0..3 {
            let own = [right, below, left, above].into_iter().flatten();
            builder.option(own.map(|side| sides[3 * side + colour]).chain([cell])).unwrap();
        }
    }
    builder.build().unwrap()
}

/// Independent items, each with its bounds and so many options.
pub fn choices(items: &[(std::ops::RangeInclusive<u32>, usize)]) -> Problem {
    let mut builder = Problem::builder();
    for (bounds, options) in items {
        let item = builder.primary_between(bounds.clone());
        (0..*options).for_each(|_| _ = builder.option([item]).unwrap());
    }
    builder.build().unwrap()
}

/// Too large for brute force, and hard enough for conflicts. The seed decides whether it has
/// multiplicities, colours, and items that are tables of colours.
pub fn tangled(seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let mut builder = Problem::builder();
    let bounds = [1..=1, 1..=1, 1..=1, 2..=2, 1..=2, 0..=2, 2..=3];
    let kinds = if seed % 2 == 1 { bounds.len() } else { 1 };
    let primaries: Vec<_> =
        (0..15).map(|_| builder.primary_between(bounds[random.index(kinds)].clone())).collect();
    let secondaries: Vec<_> = (0..8).map(|_| builder.secondary()).collect();
    let colours = [0, 2, 3][seed as usize / 2 % 3];
    let pick = |items: &[ItemId], count: usize, random: &mut Random| {
        let mut items = items.to_vec();
        (0..count).map(|_| items.swap_remove(random.index(items.len()))).collect::<Vec<_>>()
    };
    for _ in 0..if seed % 2 == 1 { 34 } else { 60 } {
        let own = pick(&primaries, 2 + random.index(2), &mut random);
        let shared = pick(&secondaries, random.index(2), &mut random);
        let shared = shared.into_iter().map(|item| match random.index(3 * colours + 1) {
            0 => item.into(),
            colour => item.coloured(Colour::new((colour % colours) as u32)),
        });
        builder.option(own.into_iter().map(Entry::from).chain(shared)).unwrap();
    }
    for _ in 0..if colours > 0 { random.index(9) } else { 0 } {
        let (table, scope) = (builder.primary(), pick(&secondaries, 2, &mut random));
        let odds = 2 + random.index(4);
        for tuple in (0..colours * colours).filter(|_| random.index(odds) > 0) {
            let values = [tuple / colours, tuple % colours].map(|value| Colour::new(value as u32));
            let cells = [table.into(), scope[0].coloured(values[0]), scope[1].coloured(values[1])];
            builder.option(cells).unwrap();
        }
    }
    builder.build().unwrap()
}

/// Solvable only where `pairs` is 0 or 3 modulo 4.
pub fn langford(pairs: usize) -> Problem {
    let mut builder = Problem::builder();
    let items: Vec<_> = (0..3 * pairs).map(|_| builder.primary()).collect();
    for gap in 2..pairs + 2 {
        for first in pairs..3 * pairs - gap {
            builder.option([items[gap - 2], items[first], items[first + gap]]).unwrap();
        }
    }
    builder.build().unwrap()
}

/// Each pair of points in one triple. Solvable only where `points` is 1 or 3 modulo 6.
pub fn steiner(points: usize) -> Problem {
    let mut builder = Problem::builder();
    let pairs: Vec<Vec<_>> =
        (0..points).map(|high| (0..high).map(|_| builder.primary()).collect()).collect();
    for (a, b) in (0..points).flat_map(|a| (0..a).map(move |b| (a, b))) {
        (0..b).for_each(|c| _ = builder.option([pairs[a][b], pairs[a][c], pairs[b][c]]).unwrap());
    }
    builder.build().unwrap()
}

/// The same problem, with a cost for each option in turn.
pub fn priced(problem: &Problem, mut cost: impl FnMut() -> Cost) -> Problem {
    let lines = problem.to_dlx();
    let (items, options) = lines.split_once('\n').unwrap();
    let options = options.lines().zip(problem.options()).map(|(line, option)| {
        let (cost, is_idle) = (cost(), !problem.can_choose(option));
        format!("{line} |{}\n", if is_idle { cost.max(Cost::ZERO) } else { cost })
    });
    Problem::from_dlx(&format!("{items}\n{}", String::from_iter(options))).unwrap()
}
