//! `--checkpoint`.

use std::fs;

use rustix::process::Signal;

use crate::scratch::{EXAMPLES, Scratch, json_lines, queens, wait_until};

const ROTA: &str = "fixtures/stored/format-1/rota";

fn resume_rota() -> String {
    format!("solve {ROTA}.dlx --count --checkpoint {ROTA}.checkpoint")
}

#[test]
fn a_count_of_an_input_that_now_reads_differently_is_kept_and_starts_afresh_once() {
    let scratch = Scratch::new();
    let run = |input: &str, checkpoint: &str| {
        let count = format!("excover {input} --count --checkpoint {checkpoint}.checkpoint");
        let ran = scratch.sh(&format!("cd fixtures/stored/misread && {count}"));
        (ran.out, ran.err.contains("counting afresh"))
    };
    for (input, checkpoint, total) in [
        ("tiling soma.toml", "soma-done", "11520\n"),
        ("tiling soma.toml", "soma-begun", "11520\n"),
        ("solve slashes.dlx", "slashes", "2\n"),
        ("dominosa two-ids.in", "two-ids", "7\n3\n"),
        ("tiling screws.toml", "screws", "6\n"),
        ("tiling hands.toml", "hands", "8\n"),
        ("sudoku pencil.txt", "pencil", "1\n"),
    ] {
        let file = format!("fixtures/stored/misread/{checkpoint}.checkpoint");
        let stored = scratch.read(&file);
        assert_eq!(run(input, checkpoint), (total.to_owned(), true));
        assert_eq!(run(input, checkpoint), (total.to_owned(), false));
        assert_eq!(scratch.read(&format!("{file}.earlier")), stored);
    }
}

#[test]
fn a_count_of_a_table_whose_header_was_guessed_goes_on_under_that_reading_only() {
    let (scratch, table) = (Scratch::new(), "fixtures/stored/misread/numbered");
    scratch.forge(&format!("{table}.checkpoint"), r#""counted":"0""#, r#""counted":"1000""#);
    let count = format!("matrix {table}.csv --count --checkpoint {table}.checkpoint");
    scratch.run(&format!("{count} --header yes")).fails(2, &["another problem"]);
    assert_eq!(scratch.answer(&format!("{count} --header no")), "1003\n");
}

#[test]
fn a_count_of_mirrored_pieces_goes_on_when_they_are_asked_for() {
    let scratch = Scratch::new();
    scratch.write("flip.toml", "board = '3x3x3'\nset = 'soma'\nmoves = 'flip'");
    let checkpoint = "fixtures/stored/misread/soma-begun.checkpoint";
    let ran = scratch.run(&format!("tiling flip.toml --count --checkpoint {checkpoint}"));
    assert!(ran.out == "27024\n" && !ran.err.contains("afresh"), "{ran:?}");
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_exact() {
    let scratch = Scratch::new();
    scratch.write("queens.dlx", queens(13));
    let count = "solve queens.dlx --count --checkpoint c --checkpoint-every 0.002";
    let counted = || -> Option<u64> {
        let text = fs::read_to_string(scratch.path("c")).ok()?;
        json_lines(text.lines().nth(1)?)[0]["puzzles"][0]["counted"].as_str()?.parse().ok()
    };
    let mut stages = vec![0];
    for round in 0..9 {
        let engine = ["links", "links", "auto"][round % 3];
        let mut run = scratch.start(&format!("{count} -j{} --engine {engine}", 1 + round % 4));
        wait_until(|| counted() > stages.last().copied() || run.has_ended());
        if !run.has_ended() {
            run.signal(Signal::KILL);
        }
        run.wait();
        stages.extend(counted());
    }
    assert!(stages.is_sorted() && (1..73_712).contains(&stages[1]), "{stages:?}");
    assert_eq!(scratch.answer(count), "73712\n");
}

#[test]
fn every_family_resumes_and_keeps_its_finished_count() {
    let scratch = Scratch::new();
    let others = [
        "domino fixtures/domino/sample.in",
        "tiling fixtures/tiling/dominoes-6x6.toml --up-to-symmetry --count",
    ];
    let counts = EXAMPLES.map(|(puzzle, _)| format!("{puzzle} --count"));
    for (number, command) in counts.iter().map(String::as_str).chain(others).enumerate() {
        let kept = format!("{command} --checkpoint {number}");
        scratch.run(&format!("{kept} --timeout 0"));
        assert_eq!(scratch.answer(&kept), scratch.answer(command));
        assert!(!scratch.read(&number.to_string()).contains("tasks"));
        assert_eq!(scratch.answer(&kept), scratch.answer(command));
    }
}

#[test]
fn a_checkpoint_of_format_1_opens_under_any_engine() {
    for flags in ["", "-j3 --engine links --memo on", "--engine bits --sharp avoid"] {
        assert_eq!(Scratch::new().answer(&format!("{} {flags}", resume_rota())), "150\n");
    }
    // A total that only the stored figures can give shows that they are used.
    let scratch = Scratch::new();
    scratch.forge(
        &format!("{ROTA}.checkpoint"),
        r#""weight":"8""#,
        r#""weight":"100000000000000000008""#,
    );
    assert_eq!(scratch.answer(&resume_rota()), "200000000000000000150\n");
}

#[test]
fn a_head_start_is_kept_and_saves_work_but_can_be_done_without() {
    saves_work("merging.checkpoint.gz");
}

#[test]
fn so_is_one_with_packed_depths() {
    saves_work("merging.packed.checkpoint.gz");
}

fn saves_work(checkpoint: &str) {
    let (scratch, folder) = (Scratch::new(), "fixtures/stored/format-1");
    let count =
        format!("tiling {folder}/merging.toml --count -j1 --engine bits --stats --checkpoint");
    scratch.sh(&format!("gunzip < {folder}/{checkpoint} | tee with > without"));
    scratch.forge("without", "head_start", "unknown_key");
    assert_eq!(scratch.run(&format!("{count} with --timeout 0")).status, Some(3));
    let [with, without] = ["with", "without"].map(|checkpoint| {
        let ran = scratch.run(&format!("{count} {checkpoint}"));
        assert_eq!(ran.out, "2444888770250892795802079170816\n");
        ran.err.lines().find_map(|line| line.strip_prefix("nodes: ")?.parse::<u64>().ok()).unwrap()
    });
    assert!(with < without / 10 * 9, "{with} {without}");
}

#[test]
fn a_partial_sum_is_kept_and_saves_work() {
    let name = "fixtures/stored/format-1/sieve";
    let [with, without] =
        nodes(&Scratch::new(), "solve", name, "dlx", "148362637348470135821287825\n");
    assert!(with + 10_000 < without, "{with} {without}");
}

#[test]
fn so_are_tables() {
    let (scratch, name) = (Scratch::new(), "fixtures/stored/release-3/tables");
    let total = scratch.read(&format!("{name}.counts"));
    let [with, without] = nodes(&scratch, "tiling", name, "toml", &total);
    assert!(with < without / 2, "{with} {without}");
}

/// Those of a count from its stored checkpoint, and from none.
fn nodes(scratch: &Scratch, family: &str, name: &str, extension: &str, total: &str) -> [u64; 2] {
    scratch.sh(&format!("cp {name}.checkpoint with"));
    let count = format!("{family} {name}.{extension} --count -j1 --stats --checkpoint");
    ["with", "without"].map(|checkpoint| {
        let ran = scratch.run(&format!("{count} {checkpoint}"));
        assert_eq!(ran.out, total);
        ran.err.lines().find_map(|line| line.strip_prefix("nodes: ")?.parse().ok()).unwrap()
    })
}

#[test]
fn new_line_ends_and_comments_do_not_make_another_problem() {
    let scratch = Scratch::new();
    for file in [format!("{ROTA}.dlx"), format!("{ROTA}.checkpoint")] {
        scratch.write(&file, scratch.read(&file).replace('\n', "\r\n"));
    }
    assert_eq!(scratch.answer(&resume_rota()), "150\n");
    scratch.write(&format!("{ROTA}.dlx"), scratch.read(&format!("{ROTA}.dlx")) + "| a remark");
    assert_eq!(scratch.answer(&resume_rota()), "150\n");
}

#[track_caller]
fn assert_refused_untouched(scratch: &Scratch, command: &str, file: &str, reason: &str) {
    let before = fs::read(scratch.path(file)).unwrap();
    scratch.run(command).fails(2, &[file, reason]);
    assert_eq!(fs::read(scratch.path(file)).unwrap(), before);
}

#[test]
fn damaged_and_newer_checkpoints_are_refused_and_left_alone() {
    let scratch = Scratch::new();
    let file = format!("{ROTA}.checkpoint");
    let sound = scratch.read(&file);
    let refused = |reason| assert_refused_untouched(&scratch, &resume_rota(), &file, reason);
    for place in (0..sound.len() - 1).step_by(37) {
        let mut flipped = sound.clone().into_bytes();
        flipped[place] ^= 1;
        for bytes in [&flipped[..], &sound.as_bytes()[..place]] {
            scratch.write(&file, bytes);
            refused("damaged");
        }
    }
    for (from, to, reason) in [
        ("checkpoint 1", "checkpoint 2", "newer"),
        ("checkpoint 1", "unit 1", "not a checkpoint"),
        (r#""divisor":1"#, r#""divisor":0"#, "damaged"),
        ("[6,19]", "[6,20]", "no option 20"),
        ("2 7 8:7", "2 7 9:7", "damaged"),
    ] {
        scratch.write(&file, &sound);
        scratch.forge(&file, from, to);
        refused(reason);
    }
}

#[test]
fn a_checkpoint_of_another_problem_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    let (tiling, domino) = ("tiling fixtures/tiling/two-alike.toml", EXAMPLES[0].0);
    for (number, (made, asked)) in [
        (EXAMPLES[2].0, "solve fixtures/solve/knuth.dlx"),
        (tiling, &format!("{tiling} --up-to-symmetry")),
        (domino, &format!("{domino} --all-tiles")),
        (domino, tiling),
    ]
    .into_iter()
    .enumerate()
    {
        let (flags, file) = (format!("--count --checkpoint c{number}"), format!("c{number}"));
        scratch.answer(&format!("{made} {flags}"));
        assert_refused_untouched(&scratch, &format!("{asked} {flags}"), &file, "another problem");
    }
}
