//! Tiling files that hold several puzzles, and packed files.

use crate::scratch::{Scratch, json_lines};

const DATES: &str = "board = '2x3'\nlabels = 'Jan Feb - 1 2 3'\nleave = ['Jan Feb', '1 2']\n\
                     set = 'dominoes'\nmoves = 'rotate'\n[[piece]]\nshape = '##'";
const COUNTS: &str = "2\tJan 1\n0\tJan 2\n0\tFeb 1\n1\tFeb 2\n";
const BURRTOOLS: &str = "fixtures/tiling/two-problems.xmpuzzle";

#[test]
fn every_way_to_count_gives_each_total_with_its_labels() {
    let scratch = Scratch::new();
    scratch.write("p", DATES);
    let ran = scratch.run("tiling p --count");
    assert_eq!((&*ran.out, ran.err.matches("warning: ").count()), (COUNTS, 0));
    assert!(ran.err.contains("note: Jan 2: no solution: "), "{ran:?}");
    for _new_and_finished in 0..2 {
        assert_eq!(scratch.answer("tiling p --count --checkpoint c"), COUNTS);
    }
    scratch.answer("tiling p --split 2 --units u");
    assert_eq!(
        scratch.sh("for u in u/*.unit; do excover work $u; done; excover merge u").out,
        COUNTS
    );
    let json = scratch.answer("merge u --format json");
    assert_eq!(json, scratch.answer("tiling p --count --format json"));
    assert_eq!(json.lines().last(), Some(r#"{"puzzle":4,"leave":"Feb 2","count":"1"}"#));
}

#[test]
fn one_puzzle_is_picked_by_its_labels() {
    let scratch = Scratch::new();
    scratch.write("p", DATES);
    assert_eq!(scratch.answer("tiling p --leave 'Feb 2' --count"), "1\tFeb 2\n");
    assert_eq!(scratch.answer("tiling p --leave 'Feb 1'"), "no solution\n");
    let json = json_lines(&scratch.answer("tiling p --leave 'Feb 2' --format json"));
    assert_eq!(json[0]["solution"]["empty"], serde_json::json!([[0, 1], [1, 1]]));
    assert_eq!(
        scratch.sh("excover tiling p --leave 'Jan 1' --export | excover solve --count").out,
        "2\n"
    );
    scratch.run("tiling p --export").fails(2, &["several puzzles"]);
    scratch.run("tiling p --leave 'Mar 1'").fails(2, &["p: --leave", "such as `Jan 1`"]);
    scratch.run("tiling p --puzzle 5").fails(2, &["no puzzle 5"]);
    scratch.run("tiling fixtures/tiling/soma.toml --leave a").fails(2, &["no `leave`"]);
}

#[test]
fn the_answers_to_a_batch_pass_its_check() {
    let scratch = Scratch::new();
    scratch.write("p", DATES);
    for file in ["p", BURRTOOLS] {
        for question in ["", "--all", "--unique", "--sample 2"] {
            scratch.write("answer", scratch.answer(&format!("tiling {file} {question}")));
            assert!(scratch.answer(&format!("tiling {file} --check answer")).starts_with("right"));
        }
    }
}

#[test]
fn a_packed_file_is_read_as_it_is() {
    let scratch = Scratch::new();
    scratch.sh(&format!("gzip < {BURRTOOLS} > packed; head -c 90 packed > cut"));
    let ran = scratch.run("tiling packed --count");
    assert_eq!((&*ran.out, &*ran.err), ("6\n9\n", ""));
    assert_eq!(scratch.answer("tiling packed --count --puzzle 2"), "9\n");
    scratch.run("tiling cut").fails(2, &["cut: cannot unpack"]);
}

#[test]
fn a_file_that_unpacks_past_the_limit_is_refused_in_little_memory() {
    let scratch = Scratch::new();
    scratch
        .sh("head -c 33554432 /dev/zero | gzip > part; for n in $(seq 33); do cat part; done > p");
    scratch.sh("ulimit -d 100000; excover tiling p").fails(2, &["more than 1 GiB"]);
}
