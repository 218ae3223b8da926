//! The figures that the project holds itself to, on bundled problems and with no outside peer.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use puzzle_model::{Judge, lines};
use tiling_model::Domino;

use super::peers::{DLX_CRATE, run_peer};
use super::stopping::library_delay;
use super::table::{Table, digits, megabytes, seconds, times, verdict};
use super::threads::Scaling;
use super::{Bench, own_task};
use crate::case::{self, Case};
use crate::process::Run;

/// What was measured, the target, and whether it is met.
type Figure = Result<[String; 3]>;

pub fn measure(bench: &Bench) -> Result<()> {
    let mut table = Table::start("figure", &["measured", "target", "met"]);
    let mut row = |name: &str, figure: &dyn Fn() -> Figure| {
        if bench.wants(name) {
            table.row(name, figure());
        }
    };
    // Peak memory goes first, while this process is too small to hide it.
    row("a million tiny problems", &|| tiny_problems(bench));
    row("domino/hard answered", &|| hard_dominoes(bench));
    row("1,000 samples of domino/many-solutions", &|| samples(bench));
    let baseline = OnceCell::new();
    row("pentominoes6x10 beside the dlx crate", &|| {
        let case = Case::bundled("fixtures/solve/pentominoes6x10.dlx")?;
        beside_dlx_crate(bench, &baseline, &bench.count(&case, &["-j1"])?, 10.0)
    });
    row("pentominoes-6x10 up to symmetry beside the dlx crate", &|| {
        let mut case = Case::bundled("fixtures/tiling/pentominoes-6x10.toml")?;
        case.counts = case.beside("symmetry.counts")?.context("no count up to symmetry")?;
        beside_dlx_crate(bench, &baseline, &bench.count(&case, &["-j1", "--up-to-symmetry"])?, 50.0)
    });
    row("pentominoes-3x4x5 on two threads", &|| two_threads(bench));
    for (folder, name) in [
        ("fixtures", "sample"),
        ("fixtures", "unsolvable"),
        ("fixtures", "equal-pieces"),
        ("xtask/problems", "all-alike"),
        ("xtask/problems", "one-animal"),
        ("xtask/problems", "two-animals"),
        ("xtask/problems", "three-animals"),
    ] {
        row(&format!("triangle/{name} written out"), &|| {
            let case = Case::bundled(&format!("{folder}/triangle/{name}.in"))?;
            within(answered(bench, &case)?.seconds, 0.2)
        });
    }
    for (name, target) in [("tiling/dominoes-16x16", 1.0), ("edges/macmahon-triangles", 4.0)] {
        row(&format!("{name} counted"), &|| {
            let case = Case::bundled(&format!("xtask/problems/{name}.toml"))?;
            within(bench.count(&case, &["-j1"])?.seconds, target)
        });
    }
    row("a 41 by 42 Dominosa grid counted", &|| {
        let (_, case) = generated(bench, "dominosa", "40", 1)?;
        within(bench.count(&case, &["-j1"])?.seconds, 0.2)
    });
    for (family, size) in [("domino", "9"), ("dominosa", "9"), ("triangle", "4")] {
        row(&format!("generate {family} --size {size}, median of 20"), &|| {
            generate(bench, family, size)
        });
    }
    row("100,000 items with one option each", &|| long_chain(bench));
    row("a million options beside a quarter of a million", &|| million_options(bench));
    row("stopping the library on a million options", &|| {
        let (delay, place) = library_delay(&bench.problem(&easy_problem(bench, 1_000_000)?)?);
        Ok([format!("{} ({place})", seconds(delay)), "0.05 s".into(), verdict(delay <= 0.05)])
    });
    table.finish()
}

fn within(measured: f64, target: f64) -> Figure {
    Ok([seconds(measured), format!("{target} s"), verdict(measured <= target)])
}

fn faster(ours: &Run, other: f64, target: f64) -> Figure {
    let ratio = other / ours.seconds;
    let measured =
        format!("{} against {}: {}", seconds(ours.seconds), seconds(other), times(ratio));
    Ok([measured, format!("{target}x"), verdict(ratio >= target)])
}

/// The best run of the family's usual answer, which must be right.
fn answered(bench: &Bench, case: &Case) -> Result<Run> {
    let run = bench.best(|| bench.excover.ask(case, &["-j1"]))?;
    bench.excover.count(case, &[])?;
    bench.excover.check(case, &run.stdout)?;
    Ok(run)
}

fn tiny_problems(bench: &Bench) -> Figure {
    let solve =
        |problems| bench.best(|| bench.excover.succeed(own_task("tiny-problems")?.arg(problems)));
    let (few, many) = (solve("1000")?, solve("1000000")?);
    let growth = (many.megabytes - few.megabytes).max(0.0);
    Ok([
        format!("{} µs each, {} more than a thousand", digits(many.seconds), megabytes(growth)),
        "5 µs, 1 MB".into(),
        verdict(many.seconds <= 5.0 && growth <= 1.0),
    ])
}

fn hard_dominoes(bench: &Bench) -> Figure {
    let run = answered(bench, &Case::bundled("xtask/problems/domino/hard.in")?)?;
    Ok([
        format!("{}, {}", seconds(run.seconds), megabytes(run.megabytes)),
        "0.3 s, 64 MB".into(),
        verdict(run.seconds <= 0.3 && run.megabytes <= 64.0),
    ])
}

fn samples(bench: &Bench) -> Figure {
    let case = Case::bundled("fixtures/domino/many-solutions.in")?;
    let run =
        bench.best(|| bench.excover.ask(&case, &["--sample", "1000", "--seed", "1", "-j1"]))?;
    let distinct: BTreeSet<_> = run.stdout.split_terminator("\n\n").collect();
    ensure!(distinct.len() == 1000, "{} different samples", distinct.len());
    // `--check` would want each with its number of others, and count the board for each.
    let game = Domino::parse(&case::read(&case.path)?).next().context("no game")??;
    for sample in distinct {
        game.check(&lines(sample).collect::<Vec<_>>())?;
    }
    within(run.seconds, 1.0)
}

fn beside_dlx_crate(bench: &Bench, baseline: &OnceCell<f64>, ours: &Run, target: f64) -> Figure {
    if let Some(&seconds) = baseline.get() {
        return faster(ours, seconds, target);
    }
    let case = Case::bundled("fixtures/solve/pentominoes6x10.dlx")?;
    let run = run_peer(bench, &case, DLX_CRATE.as_ref(), bench.excover.limit)?
        .context("the dlx crate failed")?
        .succeeded()?;
    faster(ours, *baseline.get_or_init(|| run.seconds), target)
}

fn two_threads(bench: &Bench) -> Figure {
    let case = bench.matrix(&Case::bundled("xtask/problems/tiling/pentominoes-3x4x5.toml")?)?;
    let scaling = Scaling::measure(bench, &case)?;
    let [measured, target, met] = faster(&scaling.two, scaling.one.seconds, 1.8)?;
    Ok([format!("{measured}, where two processes get {}", times(scaling.ceiling)), target, met])
}

/// A run of the generator, and its puzzle as a case with one solution.
fn generated(bench: &Bench, family: &'static str, size: &str, seed: u64) -> Result<(Run, Case)> {
    let mut command = bench.excover.bare();
    command.args(["generate", family, "--size", size, "--seed", &seed.to_string()]);
    let run = bench.excover.succeed(&mut command)?;
    let case = Case::create(family, bench.scratch.path().join("generated.in"), &run.stdout, "1")?;
    Ok((run, case))
}

fn generate(bench: &Bench, family: &'static str, size: &str) -> Figure {
    let (mut durations, mut puzzles) = (Vec::new(), BTreeSet::new());
    for seed in 1..=20 {
        let (run, case) = generated(bench, family, size, seed)?;
        bench.excover.count(&case, &["--engine", "links", "--memo", "off"])?;
        ensure!(puzzles.insert(run.stdout), "seed {seed} repeats an earlier puzzle");
        durations.push(run.seconds);
    }
    durations.sort_by(f64::total_cmp);
    within(durations[9].midpoint(durations[10]), 1.0)
}

fn long_chain(bench: &Bench) -> Figure {
    let names: Vec<_> = (0..100_000).map(|item| format!("i{item}")).collect();
    let text = format!("{}\n{}\n", names.join(" "), names.join("\n"));
    let case = Case::create("solve", bench.scratch.path().join("chain.dlx"), &text, "1")?;
    within(answered(bench, &case)?.seconds, 1.0)
}

/// Ten options to an item, each with a neighbour and a colour, so that a first solution is easy.
fn easy_problem(bench: &Bench, options: usize) -> Result<Case> {
    let items = options / 10;
    let mut text: String = (0..items).map(|item| format!("p{item} ")).collect();
    text.push('|');
    text.extend((0..items).map(|item| format!(" s{item}")));
    for (item, colour) in (0..options).map(|option| (option % items, option / items)) {
        text += &format!("\np{item} s{item}:{colour} s{}:{colour}", (item + 1) % items);
    }
    // All items must agree on one of the ten colours.
    Case::create("solve", bench.scratch.path().join(format!("easy{options}.dlx")), &text, "10")
}

fn million_options(bench: &Bench) -> Figure {
    let solve = |options| answered(bench, &easy_problem(bench, options)?);
    let (small, large) = (solve(250_000)?.seconds, solve(1_000_000)?.seconds);
    let measured =
        format!("{} against {}: {}", seconds(large), seconds(small), times(large / small));
    Ok([measured, "at most 6x".into(), verdict(large <= 6.0 * small)])
}
