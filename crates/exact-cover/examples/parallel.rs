//! Counts the solutions of a file of DLX text on all of rayon's threads, showing its progress.
//!
//! The library starts no threads. Any that call `work` on one `Counter` share the count among them.

use std::error::Error;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use exact_cover::{Count, Problem, Solver, Stopped};

fn count(problem: &Problem) -> Result<Count, Stopped> {
    let counter = &Solver::new(problem).counter();
    // A small problem is finished here, and never pays for the thread pool.
    if counter.prepare() {
        rayon::in_place_scope(|scope| {
            // The channel closes when the last worker ends.
            let (working, ended) = mpsc::channel::<()>();
            for working in std::iter::repeat_n(working, rayon::current_num_threads()) {
                scope.spawn(move |_| {
                    counter.work();
                    drop(working);
                });
            }
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                eprintln!("{:.0}%", 100.0 * counter.progress().fraction());
            }
        });
    }
    counter.result()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("expected the path of a file of DLX text")?;
    println!("{}", count(&Problem::from_dlx(&std::fs::read_to_string(path)?)?)?);
    Ok(())
}

#[test]
fn a_count_that_is_worth_threads_is_exact() {
    // Twelve queens, whose diagonals are secondary items.
    let names = |letter, n| (0..n).map(|index| format!("{letter}{index} ")).collect::<String>();
    let mut text = names('r', 12) + &names('f', 12) + "| " + &names('a', 23) + &names('b', 23);
    for (rank, file) in (0..144).map(|square| (square / 12, square % 12)) {
        text += &format!("\nr{rank} f{file} a{} b{}", rank + file, 11 + rank - file);
    }
    let problem = Problem::from_dlx(&text).unwrap();
    assert!(Solver::new(&problem).counter().prepare());
    assert_eq!(count(&problem).unwrap(), 14_200);
}
