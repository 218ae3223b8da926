//! Draws up the rota of a clinic with two sites, which opens at one of them each day.
//!
//! Multiplicities give each day two nurses, and each nurse two or three days. A colour makes the
//! nurses of a day agree on the site. Days off are forbidden options.

use std::error::Error;

use exact_cover::{Count, Labelled, Solver};

const DAYS: [&str; 5] = ["Mon", "Tue", "Wed", "Thu", "Fri"];
/// Each nurse, with the sites that they can reach.
const NURSES: [(&str, &[&str]); 4] = [
    ("Ann", &["north"]),
    ("Bob", &["north", "south"]),
    ("Cat", &["north", "south"]),
    ("Dan", &["south"]),
];

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Day(&'static str),
    Nurse(&'static str),
    SiteOn(&'static str),
}

/// The number of rotas, and the shifts of one of them.
fn plan(days_off: &[(&str, &str)]) -> Result<(Count, Vec<String>), Box<dyn Error>> {
    use Item::{Day, Nurse, SiteOn};
    let mut builder = Labelled::coloured_builder();
    builder.primary_between(DAYS.map(Day), 2..=2).secondary(DAYS.map(SiteOn));
    builder.primary_between(NURSES.map(|(nurse, _)| Nurse(nurse)), 2..=3);
    for day in DAYS {
        for (nurse, sites) in NURSES {
            for &site in sites {
                let shift = (day, nurse, site);
                builder.coloured_option(shift, [Day(day), Nurse(nurse)], [(SiteOn(day), site)]);
            }
        }
    }
    let rota = builder.build()?;

    let absences = rota.options_where(|&(day, nurse, _)| days_off.contains(&(nurse, day)));
    let solver = Solver::new(rota.problem()).forbid(absences)?;
    let solution = solver.first()?.ok_or("no rota")?;
    let shifts = rota.labels(&solution).map(|(day, nurse, site)| format!("{day} {site} {nurse}"));
    Ok((solver.count()?, shifts.collect()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (rotas, shifts) = plan(&[("Ann", "Mon"), ("Bob", "Fri")])?;
    println!("One of {rotas} rotas:\n{}", shifts.join("\n"));
    Ok(())
}

#[test]
fn days_off_are_kept() {
    assert_eq!(plan(&[]).unwrap().0, 760);
    let (rotas, shifts) = plan(&[("Ann", "Mon"), ("Bob", "Mon")]).unwrap();
    assert_eq!((rotas, shifts.len()), (Count::from(172_u64), 10));
    assert_eq!(shifts[..2], ["Mon south Cat", "Mon south Dan"]);
    // Ann and Dan have no site in common.
    assert_eq!(plan(&[("Bob", "Mon"), ("Cat", "Mon")]).unwrap_err().to_string(), "no rota");
}
