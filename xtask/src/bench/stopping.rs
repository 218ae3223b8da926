//! How long a search runs on after it should have stopped.

use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use exact_cover::{CancelToken, Engine, Problem, Solver};

use super::table::{seconds, verdict};
use super::{Bench, tabulate};
use crate::case::Case;
use crate::excover::same_counts;
use crate::process;

/// Spread out, so that they fall in the setting up, the probing and the search.
const MOMENTS: [f64; 4] = [0.002, 0.015, 0.07, 0.25];

pub fn measure(bench: &Bench, cases: &[Case]) -> Result<()> {
    tabulate(cases, ["library", "where", "within 50 ms", "excover", "within 0.2 s"], |case| {
        let (library, place) = library_delay(&bench.problem(case)?);
        let program = program_delay(bench, case)?;
        Ok([
            seconds(library),
            place,
            verdict(library <= 0.05),
            seconds(program),
            verdict(program <= 0.2),
        ])
    })
}

/// The longest delay of any question, engine and kind of limit, and which it was.
pub fn library_delay(problem: &Problem) -> (f64, String) {
    type Question = fn(Solver);
    let questions: [(&str, Question); 7] = [
        ("count", |solver| drop(solver.count())),
        ("first", |solver| drop(solver.first())),
        ("why", |solver| drop(solver.why())),
        ("solutions", |solver| solver.solutions().for_each(drop)),
        ("samples", |solver| drop(solver.samples(1).next())),
        ("estimate", |solver| drop(solver.estimate())),
        ("units", |solver| drop(solver.units(64))),
    ];
    let mut worst = (0.0, "-".to_owned());
    for (first_turn, engine) in [Engine::Auto, Engine::Links, Engine::Bits].into_iter().enumerate()
    {
        for (name, question) in questions {
            for (turn, moment) in (first_turn..).zip(MOMENTS) {
                // Each moment meets both kinds of limit, in one engine or the next.
                let by_token = turn % 2 == 1;
                let solver = Solver::new(problem).engine(engine);
                let delay = delay(solver, question, Duration::from_secs_f64(moment), by_token);
                if delay > worst.0 {
                    worst = (delay, format!("{name}, {engine:?}, at {moment} s"));
                }
            }
        }
    }
    worst
}

fn delay(solver: Solver, question: fn(Solver), moment: Duration, by_token: bool) -> f64 {
    let start = Instant::now();
    if !by_token {
        question(solver.time_limit(moment));
        return start.elapsed().saturating_sub(moment).as_secs_f64();
    }
    let token = CancelToken::new();
    let solver = solver.cancel_token(&token);
    let (running, ended) = mpsc::channel::<()>();
    let canceller = std::thread::spawn(move || {
        // Either way the wait is over: the moment has come, or the search has ended.
        let _ = ended.recv_timeout(moment);
        token.cancel();
        Instant::now()
    });
    question(solver);
    let end = Instant::now();
    drop(running);
    end.duration_since(canceller.join().expect("cancelling does not panic")).as_secs_f64()
}

/// The longest delay of a count with a checkpoint, after `--timeout`, Ctrl-C and SIGTERM.
fn program_delay(bench: &Bench, case: &Case) -> Result<f64> {
    let mut worst = 0.0;
    for (signal, status) in [(None, 3), (Some("INT"), 130), (Some("TERM"), 143)] {
        for moment in &MOMENTS[2..] {
            let (folder, text) = (tempfile::tempdir()?, moment.to_string());
            let mut count = bench.excover.checkpointed_count(case, folder.path(), &[]);
            let mut sender = Command::new("timeout");
            let command = match signal {
                None => count.args(["--timeout", &text]),
                Some(signal) => (sender.args(["--preserve-status", "--signal", signal, &text]))
                    .arg(count.get_program())
                    .args(count.get_args()),
            };
            let run = process::run(command, bench.excover.limit)?;
            worst = f64::max(worst, run.seconds - moment);
            if run.exit_code() == Some(status) {
                ensure!(run.stdout.is_empty(), "a stopped count printed {}", run.stdout);
            } else {
                same_counts(&run.succeeded()?.stdout, &case.counts)?;
            }
        }
    }
    Ok(worst)
}
