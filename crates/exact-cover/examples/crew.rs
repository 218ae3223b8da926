//! Crew pairing: the cheapest set of duties that flies every flight once.
//!
//! A duty leaves a base, follows connecting flights and returns there. Each flight is an item, and
//! so is each base, with the number of its crews as its upper bound. Each legal duty is an option.

use std::error::Error;

use exact_cover::{Cost, Labelled, Solver};

/// From, to, and the minutes of the day at which it leaves and lands.
type Flight = (&'static str, &'static str, u32, u32);

const FLIGHTS: [Flight; 12] = [
    ("OSL", "CPH", 390, 460),
    ("CPH", "ARN", 420, 490),
    ("CPH", "OSL", 510, 580),
    ("ARN", "OSL", 540, 600),
    ("OSL", "ARN", 630, 690),
    ("OSL", "CPH", 650, 720),
    ("ARN", "CPH", 750, 820),
    ("CPH", "ARN", 780, 850),
    ("CPH", "OSL", 870, 940),
    ("ARN", "CPH", 900, 970),
    ("OSL", "CPH", 1000, 1070),
    ("CPH", "OSL", 1120, 1190),
];
const CREWS: [(&str, u32); 2] = [("OSL", 2), ("CPH", 2)];
const SHORTEST_CONNECTION: u32 = 30;
const LONGEST_DUTY: u32 = 600;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Flight(usize),
    Base(&'static str),
}

fn minutes(duty: &[usize]) -> u32 {
    FLIGHTS[duty[duty.len() - 1]].3 - FLIGHTS[duty[0]].2
}

/// Every legal duty that begins with these flights.
fn duties(start: Vec<usize>) -> Vec<Vec<usize>> {
    let (base, (_, airport, _, landing)) = (FLIGHTS[start[0]].0, FLIGHTS[start[start.len() - 1]]);
    let connects = |&next: &usize| {
        FLIGHTS[next].0 == airport && FLIGHTS[next].2 >= landing + SHORTEST_CONNECTION
    };
    let longer = (0..FLIGHTS.len()).filter(connects).map(|next| [&start[..], &[next]].concat());
    let mut found: Vec<_> =
        longer.filter(|duty| minutes(duty) <= LONGEST_DUTY).flat_map(duties).collect();
    found.extend((airport == base).then_some(start));
    found
}

/// A crew is paid 200 for the day, and 3 for each minute away.
fn pay(duty: &[usize]) -> Cost {
    Cost::from(200 + 3 * minutes(duty))
}

fn schedule() -> Result<Labelled<Item, Vec<usize>>, Box<dyn Error>> {
    let mut builder = Labelled::builder();
    builder.primary((0..FLIGHTS.len()).map(Item::Flight));
    for (base, crews) in CREWS {
        builder.primary_between([Item::Base(base)], 0..=crews);
        let firsts = (0..FLIGHTS.len()).filter(|&flight| FLIGHTS[flight].0 == base);
        for duty in firsts.flat_map(|flight| duties(vec![flight])) {
            let items = duty.iter().map(|&flight| Item::Flight(flight)).chain([Item::Base(base)]);
            builder.option(duty.clone(), items).cost(pay(&duty));
        }
    }
    Ok(builder.build()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let schedule = schedule()?;
    for (cost, solution) in Solver::new(schedule.problem()).cheapest(2)? {
        println!("cost {cost}");
        for duty in schedule.labels(&solution) {
            let stops: Vec<_> = duty.iter().map(|&flight| FLIGHTS[flight].1).collect();
            let (base, _, start, _) = FLIGHTS[duty[0]];
            println!("  {:02}:{:02} {base} {}", start / 60, start % 60, stops.join(" "));
        }
    }
    Ok(())
}

#[test]
fn no_plan_is_cheaper_than_the_cheapest() {
    let schedule = schedule().unwrap();
    let (problem, solver) = (schedule.problem(), Solver::new(schedule.problem()));
    let costs: Vec<_> = solver.solutions().map(|plan| problem.total_cost(&plan.unwrap())).collect();
    assert!(costs.iter().min() < costs.iter().max());
    assert_eq!(Some(&solver.cheapest(1).unwrap()[0].0), costs.iter().min());
}
