//! Times the peers through a driver, which prints an answer and then the seconds of the solver alone.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Answer, Entry, SHORTEST};
use crate::bench::Bench;
use crate::bench::table::seconds;
use crate::process;

/// Not every peer heeds its limit, so the driver is killed in the end. It first gets this many
/// times as long to load the problem as it took for the slowest peer before.
const LOADING_MARGIN: f64 = 10.0;
/// The seconds to load, where no peer has shown them yet.
const USUAL_LOADING: f64 = 3.0;

/// A cell for each peer, and the best time. The listed peer goes first, and each other one is
/// stopped once it is slower than one before it.
pub fn race(
    bench: &Bench,
    driver: &Path,
    peers: &[String],
    entry: &Entry,
    (problem, has_costs): (&Path, bool),
    known: &mut Option<Answer>,
) -> Result<(Vec<String>, Option<f64>)> {
    let mut order: Vec<_> = peers.iter().enumerate().collect();
    // A SAT solver is not told the costs, and so answers another question.
    order.retain(|&(_, peer)| !(has_costs && peer == "cadical"));
    order.sort_by_key(|&(_, peer)| entry.best_peer.as_ref().is_none_or(|best| best.0 != *peer));
    let (mut cells, mut best, mut loading) = (vec!["-".to_owned(); peers.len()], None, None);
    for (place, peer) in order {
        let limit = best.unwrap_or(bench.excover.limit.as_secs_f64());
        if best.is_some() && limit <= SHORTEST {
            break;
        }
        let patience = limit + LOADING_MARGIN * loading.unwrap_or(USUAL_LOADING);
        let mut command = Command::new(driver);
        command.arg(peer).arg(problem).arg(limit.to_string());
        let run = bench.best(|| {
            let run = process::run(&mut command, Duration::from_secs_f64(patience))?;
            if run.timed_out() {
                return Ok(run);
            }
            let mut run = run.succeeded()?;
            let (answer, solving) = report(&run.stdout)?;
            loading = Some(f64::max(loading.unwrap_or(0.0), run.seconds - solving));
            match answer {
                Some(answer) => answer.agree(known)?,
                None => run.status = None,
            }
            run.seconds = solving;
            Ok(run)
        });
        let run = run.with_context(|| peer.clone())?;
        if run.timed_out() {
            cells[place] = format!("over {}", seconds(limit));
        } else {
            cells[place] = seconds(run.seconds);
            best = Some(best.map_or(run.seconds, |best: f64| best.min(run.seconds)));
        }
    }
    Ok((cells, best))
}

fn report(output: &str) -> Result<(Option<Answer>, f64)> {
    let mut words = output.lines().next_back().unwrap_or("").split_whitespace().rev();
    let read = |(seconds, answer): (&str, &str)| match answer {
        "unknown" => Some((None, seconds.parse().ok()?)),
        _ => Some((Some(Answer::parse(answer)?), seconds.parse().ok()?)),
    };
    let report = words.next().zip(words.next()).and_then(read);
    report.with_context(|| format!("expected an answer and seconds, not {:?}", output.trim()))
}

#[test]
fn a_report_is_an_answer_and_seconds() {
    assert_eq!(report("a banner\nnone 0.250\n").unwrap(), (Some(Answer::None), 0.25));
    assert_eq!(report("cheapest -7 1").unwrap(), (Some(Answer::Cheapest((-7).into())), 1.0));
    assert_eq!(report("unknown 2").unwrap(), (None, 2.0));
    assert!(report("found").is_err() && report("lost 1.0").is_err());
}
