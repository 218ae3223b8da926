//! The time limit and signals.

use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::scratch::{Running, Scratch, hard_formula, wait_until};

#[test]
fn a_stopped_run_gives_no_answer() {
    let scratch = Scratch::with_endless_problem();
    scratch.run("solve endless.dlx --count --timeout 0.2").fails(3, &["out of time; at least "]);
    for flags in ["--sample 1", "--estimate", "--split 4 --units u"] {
        scratch.run(&format!("solve endless.dlx --timeout 0 {flags}")).fails(3, &["out of time"]);
    }
    let hard = "domino fixtures/domino/many-solutions.in --memo off --timeout 0.2";
    scratch.run(hard).fails(3, &["puzzle 1: at least "]);
}

#[test]
fn a_stopped_list_holds_the_whole_solutions_that_it_claims() {
    let scratch = Scratch::with_endless_problem();
    let ran = scratch.run("solve endless.dlx --all --timeout 0.3");
    let shown = ran.out.matches("\n\n").count();
    assert_eq!((ran.status, ran.out.lines().count()), (Some(3), shown * 29));
    assert!(ran.err.contains(&format!("at least {shown} solution")), "{}", ran.err);
}

#[test]
fn signals_say_what_is_known_and_write_the_checkpoint() {
    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let scratch = Scratch::with_endless_problem();
        let mut count = scratch.start_in_foreground("solve endless.dlx --count --checkpoint c");
        wait_until(|| scratch.path("c").exists());
        let first = std::fs::File::open(scratch.path("c")).unwrap();
        // `timeout` and Slurm both send a signal twice.
        count.signal(signal);
        count.signal(signal);
        count.wait().fails(status, &["at least ", "goes on from c"]);
        let links = std::os::unix::fs::MetadataExt::nlink(&first.metadata().unwrap());
        assert_eq!(links, 0, "the first checkpoint was not replaced");
    }
}

#[test]
fn a_reader_that_never_reads_does_not_hold_up_a_stop() {
    let scratch = Scratch::new();
    let list = "domino fixtures/domino/many-solutions.in --all";
    let mut timed = scratch.start(&format!("{list} --timeout 0.3"));
    let mut interrupted = scratch.start_in_foreground(list);
    interrupted.child().stdout.as_mut().unwrap().read_exact(&mut [0; 100_000]).unwrap();
    wait_until(|| timed.has_ended());
    interrupted.signal(Signal::INT);
    wait_until(|| interrupted.has_ended());
    assert_eq!((timed.wait().status, interrupted.wait().status), (Some(3), Some(130)));
}

#[test]
fn a_writer_that_never_writes_does_not_hold_up_the_time_limit() {
    let scratch = Scratch::new();
    let mut command = scratch.shell("exec excover solve --timeout 0.05");
    let mut reading = Running(Some(command.stdin(Stdio::piped()).spawn().unwrap()));
    wait_until(|| reading.has_ended());
    reading.wait().fails(3, &[]);
}

#[test]
fn a_hang_up_stops_a_count_unless_it_runs_under_nohup() {
    for (launcher, status) in [("env --default-signal=HUP", 129), ("nohup", 3)] {
        let scratch = Scratch::with_endless_problem();
        let limit = if status == 3 { "--timeout 1" } else { "" };
        let count = "excover solve endless.dlx --count --checkpoint c --checkpoint-every 0.01";
        let mut command = scratch.shell(&format!("exec {launcher} {count} {limit}"));
        let mut running = Running(Some(command.spawn().unwrap()));
        wait_until(|| scratch.path("c").exists());
        running.signal(Signal::HUP);
        running.wait().fails(status, &["goes on from c"]);
    }
}

#[test]
fn ctrl_c_stops_the_shell_loop_around_a_count() {
    let scratch = Scratch::with_endless_problem();
    let count = "excover solve endless.dlx --count --checkpoint c$round --timeout 20";
    scratch.write("loop", format!("for round in 1 2; do {count}; done"));
    let mut shell = scratch.shell("exec env --default-signal bash loop");
    let mut running = Running(Some(shell.process_group(0).spawn().unwrap()));
    wait_until(|| scratch.path("c1").exists());
    kill_process_group(Pid::from_child(running.child()), Signal::INT).unwrap();
    running.wait().fails(130, &["interrupted", "goes on from c1"]);
    assert!(!scratch.path("c2").exists());
}

#[test]
fn ctrl_c_ends_a_run_by_the_signal_while_it_reads_too() {
    let scratch = Scratch::new();
    scratch.sh("mkfifo input");
    let mut reading = scratch.start_in_foreground("solve input");
    // This returns once the other end is open.
    let _writer = std::fs::File::create(scratch.path("input")).unwrap();
    reading.signal(Signal::INT);
    assert_eq!(reading.child().wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[test]
#[cfg(target_os = "linux")]
fn signals_that_the_parent_ignores_stay_ignored() {
    let scratch = Scratch::new();
    scratch.sh("mkfifo input");
    let mut reading = scratch.spawn("trap '' INT TERM HUP; exec excover solve input --count");
    let mut writer = std::fs::File::create(scratch.path("input")).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        reading.signal(signal);
    }
    std::io::Write::write_all(&mut writer, b"a\na\n").unwrap();
    drop(writer);
    let ran = reading.wait();
    assert_eq!((ran.status, &*ran.out), (Some(0), "1\n"));
}

#[test]
fn statistics_of_a_run_that_is_stopped_at_once_still_speak_of_the_engine() {
    let ran = Scratch::new().run("solve fixtures/solve/queens-8.dlx --count --stats --timeout 0");
    ran.fails(3, &["out of time"]);
    assert!(ran.err.starts_with("engine: ") && !ran.err.starts_with("engine: \n"), "{ran:?}");
}

#[test]
fn a_stopped_search_does_not_say_that_there_is_no_solution() {
    let scratch = Scratch::new();
    scratch.write("p", hard_formula());
    for question in ["--first -j1", "--first -j3", "--why"] {
        let ran = scratch.run(&format!("solve p {question} --timeout 0.3"));
        ran.fails(3, &["out of time; no solution was found yet"]);
    }
}
