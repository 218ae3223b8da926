//! The same problem in another order, to show what a speed owes to luck.

use anyhow::Result;
use exact_cover::{Entry, ItemId, Problem};

/// Shuffles the items, the options, and the entries of each option. Names and costs stay.
pub fn shuffled(problem: &Problem, seed: u64) -> Result<Problem> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut items, mut options): (Vec<_>, Vec<_>) =
        (problem.items().collect(), problem.options().collect());
    random.shuffle(&mut items);
    random.shuffle(&mut options);

    let mut builder = Problem::builder();
    let mut moved = vec![ItemId::new(0); items.len()];
    for item in items {
        let new = match problem.bounds(item) {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
        builder.name_item(new, problem.item_name(item).unwrap_or_default());
        moved[item.index()] = new;
    }
    for option in options {
        let mut entries = problem.entries(option).to_vec();
        random.shuffle(&mut entries);
        for colour in entries.iter().filter_map(|entry| entry.colour()) {
            builder.name_colour(colour, problem.colour_name(colour).unwrap_or_default());
        }
        let new = builder.option(entries.iter().map(|entry| {
            let item = moved[entry.item().index()];
            entry.colour().map_or(Entry::from(item), |colour| item.coloured(colour))
        }))?;
        if problem.has_costs() {
            builder.set_cost(new, problem.cost(option))?;
        }
    }
    Ok(builder.build()?)
}

#[test]
fn only_the_order_changes() {
    let sorted = |text: &str| {
        let mut lines: Vec<Vec<_>> =
            text.lines().map(|l| l.split(' ').map(String::from).collect()).collect();
        lines.iter_mut().for_each(|words| words.sort());
        lines[1..].sort();
        lines
    };
    let text = "a 2|b 0:1|c d | x y\na b x:red |3\nb c y |5\nc d x:blue |7\nb d |2\na |1\n";
    let shuffled = shuffled(&Problem::from_dlx(text).unwrap(), 1).unwrap().to_dlx();
    assert_ne!(shuffled, text);
    assert_eq!(sorted(&shuffled), sorted(text));
}
