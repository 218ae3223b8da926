//! Every question, in every family.

use std::collections::BTreeSet;

use crate::scratch::{EXAMPLES, Scratch, json_lines, queens};

fn blocks(text: &str) -> Vec<&str> {
    text.split_terminator("\n\n").collect()
}

#[test]
fn the_questions_agree_with_each_other() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let ask = |flags: &str| scratch.answer(&format!("{puzzle} {flags}"));
        assert_eq!(ask("--count"), format!("{total}\n"));
        let all = ask("--all");
        let distinct = BTreeSet::from_iter(blocks(&all));
        assert_eq!((blocks(&all).len(), distinct.len()), (total, total), "{puzzle}");
        assert_eq!(blocks(&ask("--all --limit 2")), blocks(&all)[..2]);
        assert!(matches!(blocks(&ask("--first"))[..], [one] if distinct.contains(one)));
        assert!(ask("--unique").starts_with("ambiguous\n"));

        let samples = ask("--sample 900 --seed 7");
        assert_eq!(blocks(&samples).len(), 900);
        assert_eq!(BTreeSet::from_iter(blocks(&samples)), distinct, "{puzzle}");
        assert_eq!(ask("--sample 900 --seed 7 -j1"), samples);
        assert_ne!(ask("--sample 900 --seed 8"), samples);

        scratch.write("matrix.dlx", ask("--export"));
        assert_eq!(scratch.answer("solve matrix.dlx --count"), format!("{total}\n"));
    }
}

#[test]
fn json_is_one_object_a_line_with_counts_as_strings() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let ask = |flags| json_lines(&scratch.answer(&format!("{puzzle} {flags} --format json")));
        assert_eq!(ask("--count")[0]["count"], total.to_string());
        let all = ask("--all");
        assert_eq!(all.len(), total);
        assert!(all.iter().all(|line| line["solution"].is_object()));
        let unique = &ask("--unique")[0];
        assert_eq!(unique["verdict"], "ambiguous");
        assert_ne!(unique["solutions"][0], unique["solutions"][1]);
        assert_eq!(ask("--estimate")[0]["solutions"]["value"], total as f64);
    }
    let games = json_lines(&scratch.answer("domino fixtures/domino/sample.in --format json"));
    assert_eq!(games[1], serde_json::json!({ "puzzle": 2, "count": "0", "solution": null }));
}

#[test]
fn a_contact_sheet_is_one_document_that_grows_with_its_solutions() {
    let scratch = Scratch::new();
    for (puzzle, _) in EXAMPLES
        .into_iter()
        .filter(|(puzzle, _)| !puzzle.starts_with("solve") && !puzzle.starts_with("matrix"))
    {
        let ask = |flags| scratch.answer(&format!("{puzzle} {flags} --format svg"));
        let (one, three) = (ask("--first"), ask("--all --limit 3"));
        assert!(three.len() > 2 * one.len(), "{puzzle}");
        assert_eq!(three.matches("xmlns=").count(), 1);
        assert!(three.ends_with("</svg>\n") && ask("--unique").contains("ambiguous"));
    }
    let none = scratch.answer("triangle fixtures/triangle/unsolvable.in --format svg");
    assert!(none.contains("no solution"));
}

#[test]
fn up_to_symmetry_goes_with_every_question_about_solutions() {
    let scratch = Scratch::new();
    let ask = |puzzle, flags| scratch.answer(&format!("{puzzle} --up-to-symmetry {flags}"));
    let dominoes = "tiling fixtures/tiling/dominoes-6x6.toml";
    assert_eq!(ask(dominoes, "--count"), "930\n");
    assert_eq!(blocks(&ask(dominoes, "--all")).len(), 930);
    assert!(ask(dominoes, "--estimate").starts_with("solutions: 930 exactly\n"));
    let hexagon = "edges fixtures/edges/hexagon.toml";
    let (all, samples) = (ask(hexagon, "--all"), ask(hexagon, "--sample 40"));
    assert_eq!(BTreeSet::from_iter(blocks(&samples)), BTreeSet::from_iter(blocks(&all)));
    assert!(all.contains(&ask(hexagon, "--first")));
    assert!(ask(hexagon, "--unique").starts_with("ambiguous\n"));
    assert!(ask("tiling fixtures/tiling/two-alike.toml", "--unique").starts_with("unique\n"));
}

#[test]
fn the_contest_gets_its_own_format() {
    let scratch = Scratch::new();
    let answer = scratch.answer("domino < fixtures/domino/sample.in");
    assert!(answer.ends_with("\n3\n\nimpossible\n\nnnn\nuuu\n0\n\n"), "{answer}");
    assert_eq!(
        scratch.answer("domino fixtures/domino/spare-tiles.in --all-tiles"),
        "impossible\n\n"
    );
}

#[test]
fn only_the_bare_exercise_writes_output_txt() {
    let scratch = Scratch::new();
    let expected = scratch.read("fixtures/triangle/sample.out");
    scratch.write("input.txt", scratch.read("fixtures/triangle/sample.in"));
    assert_eq!(scratch.answer("triangle --count"), "1\n");
    assert_eq!(scratch.answer("triangle input.txt"), expected);
    assert!(!scratch.path("output.txt").exists());
    assert_eq!(scratch.answer("triangle"), "");
    assert_eq!(scratch.read("output.txt"), expected);
    assert_eq!(scratch.answer("triangle - < fixtures/triangle/unsolvable.in"), "Unsolvable\n");
}

#[test]
fn options_print_as_written_with_differences_marked() {
    let scratch = Scratch::new();
    scratch.write("two.dlx", "a b c\nc\n b  a \na\nb\n");
    let answer = scratch.answer("solve two.dlx --unique");
    let shown = BTreeSet::from_iter(blocks(answer.strip_prefix("ambiguous\n").unwrap()));
    assert_eq!(shown, ["c\nb  a  | differs", "c\na  | differs\nb  | differs"].into());
}

#[test]
fn the_reason_for_no_solution_stays_out_of_the_answer() {
    let scratch = Scratch::new();
    scratch.write("short.dlx", "a lonely\na\n");
    let answers =
        [("", "no solution\n"), ("--all", "no solution\n"), ("--sample 2", "no solution\n")];
    for (flags, answer) in answers.into_iter().chain([("--count", "0\n"), ("--unique", "none\n")]) {
        let ran = scratch.run(&format!("solve short.dlx {flags}"));
        assert_eq!((ran.status, &*ran.out), (Some(0), answer));
        assert_eq!(ran.err, "note: no solution: no option covers the item `lonely`\n");
    }
}

#[test]
fn a_long_batch_comes_out_in_order_at_any_thread_count() {
    let scratch = Scratch::new();
    let games = scratch.read("fixtures/domino/sample.in").replace("\n0 0 0", "");
    scratch.write("batch.in", games.repeat(200));
    let once = scratch.answer("domino fixtures/domino/sample.in");
    for threads in [1, 2, 7] {
        assert_eq!(scratch.answer(&format!("domino batch.in -j{threads}")), once.repeat(200));
    }
    scratch.write("batch.in", games.repeat(200) + "2 2 1\n0 0\n0 ?\n");
    let ran = scratch.run("domino batch.in -j3");
    assert_eq!((ran.status, ran.out), (Some(2), once.repeat(200)));
}

#[test]
fn no_setting_changes_a_count() {
    let scratch = Scratch::new();
    scratch.write("queens.dlx", queens(9).replace("r4", "#r4"));
    let settings = "-j1,-j3,--engine links,--engine bits,--memo on,--memo off,--simd avx2,\
                    --simd portable,--memo on --memory 1K,--sharp prefer,--sharp avoid";
    for setting in settings.split(',') {
        assert_eq!(scratch.answer(&format!("solve queens.dlx --count {setting}")), "352\n");
    }
}

#[test]
fn statistics_show_that_a_small_input_starts_no_threads() {
    let ran = Scratch::new().run("solve fixtures/solve/knuth.dlx --count --stats -j4");
    let figure = |name| ran.err.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert!(figure("nodes: ").parse::<u64>().unwrap() > 0);
    assert_eq!((&*ran.out, figure("threads: ")), ("1\n", "1"));
}

#[test]
fn generated_puzzles_follow_their_seed_and_have_one_solution() {
    let scratch = Scratch::new();
    for family in ["domino", "dominosa", "triangle"] {
        let generate = |seed| scratch.answer(&format!("generate {family} --size 3 --seed {seed}"));
        assert_eq!(generate(1), generate(1));
        assert_ne!(generate(1), generate(2));
        scratch.write("new", generate(1));
        assert_eq!(scratch.answer(&format!("{family} new --count")), "1\n");
    }
}
