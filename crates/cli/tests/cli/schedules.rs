//! Weights, `--maximise`, `--closest`, `--start`, `--gap`, `--progress` and `--each`.

use serde_json::json;

use crate::scratch::{Scratch, json_lines};

const VANS: &str = "a b c 0:5|red 0:4|blue\na 3|red |1\na 3|blue |4\nb 3|red |2\nb 3|blue |3\nc 2|red |9\nc 2|blue |1\n";

/// Jobs on machines with little room: easy to improve, and far too hard to prove.
fn jobs() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::from_iter(
        (0..150)
            .map(|job| format!("j{job} "))
            .chain((0..15).map(|machine| format!("0:400|m{machine} "))),
    );
    for (job, machine) in (0..150 * 15).map(|option| (option / 15, option % 15)) {
        let hours = random.u32(1..100);
        text +=
            &format!("\nj{job} {hours}|m{machine} |{}", 10_000 - 100 * hours + random.u32(..900));
    }
    text
}

fn cost(answer: &str) -> f64 {
    answer.split([' ', ',', '\n']).nth(1).unwrap().parse().unwrap()
}

#[test]
fn weights_go_through_every_question_and_every_stored_form() {
    let scratch = Scratch::new();
    scratch.write("p", VANS);
    assert_eq!(scratch.answer("solve p"), "cost 13\na 3|red |1\nb 3|blue |3\nc 2|red |9\n\n");
    assert!(scratch.answer("solve p --maximize").starts_with("cost 15\n"));
    scratch.write("dlx", scratch.answer("solve p --export"));
    scratch.write("lp", scratch.answer("solve p --export --format lp"));
    for command in ["solve p --checkpoint c", "solve p --checkpoint c", "solve dlx", "matrix lp"] {
        assert_eq!(scratch.answer(&format!("{command} --count")), "2\n");
    }
    scratch.answer("solve p --split 2 --units u");
    let counted = scratch.sh(
        "for unit in u/*.unit; do excover work $unit || exit; done >/dev/null; excover merge u",
    );
    assert_eq!(counted.out, "2\n", "{counted:?}");
    scratch.write("other", VANS.replace("c 2|red", "c 1|red"));
    scratch.run("solve other --count --checkpoint c").fails(2, &[]);
}

#[test]
fn the_closest_options_say_what_is_missing() {
    let scratch = Scratch::new();
    scratch.write("p", VANS.replace("0:5|red", "0:4|red"));
    assert_eq!(scratch.answer("solve p --closest"), "short 1\ncost 2\na 3|red |1\nc 2|blue |1\n\n");
    let line = json_lines(&scratch.answer("solve p --closest --force 3 --format json")).remove(0);
    assert_eq!(
        [&line["short"], &line["missing"], &line["cost"]],
        [&json!("1"), &json!({"a": 1}), &json!("3")]
    );
    let why = json_lines(&scratch.answer("solve p --why --format json")).remove(0);
    assert_eq!(why["why"]["limits"].as_object().unwrap().values().collect::<Vec<_>>(), [1]);

    scratch.write("t", "board = '3x3'\n[[piece]]\nshape = '##'\ncount = 'any'\n");
    assert!(scratch.answer("tiling t --closest").starts_with("short 1\n"));
    assert!(scratch.answer("tiling t --closest --format svg").contains("short 1"));
    assert!(scratch.answer("tiling t --closest --format json").contains("\"missing\":{\"r"));
    scratch.run("domino fixtures/domino/sample.in --closest").fails(2, &["--closest is for"]);
}

#[test]
fn a_start_is_kept_however_soon_the_search_ends() {
    let scratch = Scratch::new();
    scratch.write("p", jobs());
    let near = scratch.answer("solve p --gap 15");
    assert!(near.lines().next().unwrap().contains("not proved; none costs less than"), "{near}");
    scratch.write("plan", &near);
    let stopped = scratch.run("solve p --start plan --timeout 0.3");
    assert!(stopped.status == Some(3) && cost(&stopped.out) <= cost(&near), "{stopped:?}");
    assert!(cost(&scratch.answer("solve p --maximise --start plan --gap 999")) >= cost(&near));

    let part = Vec::from_iter(near.lines().skip(1).take(140));
    scratch.write("part", part.join("\n"));
    let completed = scratch.answer("solve p --start part --gap 999");
    assert!(part.iter().all(|line| completed.contains(line)));

    scratch.write(
        "clash",
        format!("{}\n{}", part[0], jobs().lines().skip(1).find(|line| *line != part[0]).unwrap()),
    );
    scratch.run("solve p --start clash").fails(2, &["clash: line 2", "`j0`"]);
    scratch.run("solve p --count --gap 1").fails(2, &["--start and --gap are for"]);
}

#[test]
fn a_start_is_read_with_a_proof_as_without() {
    let scratch = Scratch::new();
    scratch.write("p", "a b\na\nb\na b\n");
    for start in ["a\nb\n", "a b\n"] {
        scratch.write("plan", start);
        let plain = scratch.answer("solve p --start plan");
        assert_eq!(scratch.answer("solve p --start plan --proof proof"), plain);
    }
    scratch.write("clash", "a\na b\n");
    scratch.run("solve p --start clash --proof proof").fails(2, &["clash: line 2"]);
}

#[test]
fn a_tiling_starts_from_its_picture() {
    let scratch = Scratch::new();
    scratch.write("t", "board = '4x5'\nempty = 2\n[[piece]]\nname = 'A'\nshape = '##'\ncount = 'any'\ncost = 5\n[[piece]]\nname = 'B'\nshape = '#'\ncount = 'any'\ncost = 3\n");
    scratch.write("dearest", scratch.answer("tiling t --maximise"));
    assert_eq!(cost(&scratch.answer("tiling t --start dearest --gap 999")), 54.0);
    assert_eq!(cost(&scratch.answer("tiling t --start dearest")), 45.0);
}

#[test]
fn progress_is_logged_as_lines() {
    let scratch = Scratch::new();
    scratch.write("p", jobs());
    let ran = scratch.sh("excover solve p --progress --timeout 100 2>log >/dev/null & until grep -q gap log; do sleep 0.1; done; kill $!; cat log");
    assert!(
        ran.out.lines().any(|line| line.starts_with("progress: ") && line.contains(" s, best ")),
        "{ran:?}"
    );
}

#[test]
fn a_table_can_be_a_covering_or_a_packing() {
    let scratch = Scratch::new();
    scratch.write("t", "crew,Mon,Tue,Wed\nAnn,1,1,0\nBob,0,1,1\nCy,0,0,1\n");
    for (each, total) in [("exactly", "1\n"), ("at-least", "3\n"), ("at-most", "5\n")] {
        assert_eq!(scratch.answer(&format!("matrix t --each {each} --count")), total);
    }
    scratch.answer("matrix t --each at-most --count --checkpoint c");
    scratch.run("matrix t --count --checkpoint c").fails(2, &[]);
}
