//! The `dlx` crate's own `Solver`, as a program that behaves like Knuth's.

use anyhow::{Result, ensure};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use dlx::{Int, OptOrder, Solve, Uint, c, m, mc, x};
use exact_cover::{Entry, Problem};

/// Counts the problem on standard input with the leanest variant that can hold it.
pub fn count_with_dlx_crate() -> Result<()> {
    // The portable form has none of the corner cases that the crate gets wrong.
    let problem = Problem::from_dlx(&std::io::read_to_string(std::io::stdin())?)?;
    let problem = Problem::from_dlx(&problem.to_portable_dlx())?;
    ensure!(problem.options().len() > 0, "the dlx crate needs an option");

    let bounds: Vec<_> = (problem.items().filter_map(|item| problem.bounds(item)))
        .map(|bounds| (Int(*bounds.start()), Int(*bounds.end())))
        .collect();
    let (items, primary) = (Uint(problem.items().len()), Uint(bounds.len()));
    let secondary = items - primary;
    let item = |entry: &Entry| Uint(entry.item().index());
    let colour = |entry: &Entry| entry.colour().map_or(0, |colour| Int(colour.index() + 1));
    let plain = || x::ONodes::new(items, primary, &rows(&problem, item), OptOrder::Seq);
    let pairs = rows(&problem, |entry| (item(entry), colour(entry)));
    let coloured = || c::ONodes::new(items, primary, &pairs, OptOrder::Seq);

    let has_colours = pairs.iter().flatten().any(|&(_, colour)| colour != 0);
    let total = match (bounds.iter().any(|&bounds| bounds != (1, 1)), has_colours) {
        (false, false) => count(x::Problem::new(x::INodes::new(primary, secondary), plain())),
        (false, true) => count(c::Problem::new(x::INodes::new(primary, secondary), coloured())),
        (true, false) => count(m::Problem::new(m::INodes::new(bounds, secondary), plain())),
        (true, true) => count(mc::Problem::new(m::INodes::new(bounds, secondary), coloured())),
    };
    eprintln!("Altogether {total} solutions");
    Ok(())
}

fn rows<T>(problem: &Problem, convert: impl Fn(&Entry) -> T) -> Vec<Vec<T>> {
    problem.options().map(|option| problem.entries(option).iter().map(&convert).collect()).collect()
}

fn count(mut problem: impl Solve) -> u64 {
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    let mut total = 0;
    while solver.next_solution(&mut chooser) {
        total += 1;
    }
    total
}
