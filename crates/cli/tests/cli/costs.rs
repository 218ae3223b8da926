//! `--cheapest`, `--fewest`, and the exports for other solvers.

use serde_json::Value;

use crate::scratch::{EXAMPLES, Scratch, json_lines};

/// Colours, a multiplicity, ties, and negative and decimal costs.
const PRICED: &str = "a 1:2|b c | x\na x:r |3\na b |1 |1.5\nb x:r |-2\nb x:g\nc |4\nc |0.25\n\
                      b c x:g |1\nb |7\n";
const COSTS: [f64; 8] = [3.0, 2.5, -2.0, 0.0, 4.0, 0.25, 1.0, 7.0];
const STOCK: &str = "board = '2x3'\n[[piece]]\nname = 'A'\nshape = '##'\ncount = 'any'\ncost = 5\n\
                     [[piece]]\nname = 'B'\nshape = '##'\ncost = 0.10\n\
                     [[piece]]\nname = 'C'\nshape = '#'\ncount = 2\ncost = 3\n";

fn numbers(line: &Value) -> Vec<usize> {
    serde_json::from_value(line["solution"]["numbers"].clone()).unwrap()
}

fn costs(json: &str) -> Vec<f64> {
    json_lines(json).iter().map(|line| line["cost"].as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn the_cheapest_and_the_fewest_are_the_whole_list_sorted() {
    let scratch = Scratch::new();
    scratch.write("p", PRICED);
    for flags in ["", "--force 5", "--forbid 3,6", "--force 1 --forbid 6"] {
        let ask =
            |question: &str| scratch.answer(&format!("solve p {flags} {question} --format json"));
        let all = Vec::from_iter(json_lines(&ask("--all")).iter().map(numbers));
        for (question, prices) in [("--cheapest", COSTS), ("", COSTS), ("--fewest", [1.0; 8])] {
            let total = |options: &Vec<usize>| options.iter().map(|n| prices[n - 1]).sum::<f64>();
            let mut sorted = Vec::from_iter(all.iter().map(total));
            sorted.sort_by(f64::total_cmp);
            let ranked = ask(&format!("{question} --limit 99"));
            assert_eq!(costs(&ranked), sorted, "{flags} {question}");
            assert!(
                json_lines(&ranked).iter().map(|line| total(&numbers(line))).eq(sorted.clone())
            );
            assert_eq!(costs(&ask(question)), sorted[..1]);
        }
        scratch.write("exported", scratch.answer(&format!("solve p {flags} --export")));
        assert_eq!(costs(&scratch.answer("solve exported --format json")), costs(&ask("")));
    }
    assert_eq!(scratch.answer("solve p"), "cost 0.75\na b |1 |1.5\nb x:r |-2\nc |0.25\n\n");
    assert_eq!(scratch.answer("solve p --forbid 1,2"), "no solution\n");
    assert!(!scratch.answer("solve p --first").contains("cost"));
}

#[test]
fn a_stated_cost_is_checked() {
    let scratch = Scratch::new();
    scratch.write("p", PRICED);
    scratch.write("t", STOCK);
    for (puzzle, least) in [("solve p", "0.75"), ("tiling t", "10.1")] {
        for question in ["--fewest --limit 2", "--limit 3"] {
            scratch.write("answer", scratch.answer(&format!("{puzzle} {question}")));
            assert!(scratch.answer(&format!("{puzzle} --check answer")).starts_with("right"));
        }
        scratch.write("answer", scratch.read("answer").replacen(least, "0.5", 1));
        let ran = scratch.run(&format!("{puzzle} --check answer"));
        assert!(ran.status == Some(1) && ran.out.contains(&format!("expected {least}")), "{ran:?}");
    }
}

#[test]
fn pieces_have_costs_that_no_count_heeds() {
    let scratch = Scratch::new();
    scratch.write("t", STOCK);
    scratch.write("free", STOCK.replace("cost", "#"));
    for flags in ["--count", "--count --up-to-symmetry", "--all"] {
        let [priced, free] =
            ["t", "free"].map(|file| scratch.answer(&format!("tiling {file} {flags}")));
        assert_eq!(priced, free);
    }
    // Three tilings by dominoes, each with three places for the cheap one.
    let ranked = costs(&scratch.answer("tiling t --limit 10 --format json"));
    assert_eq!(ranked, [&[10.1; 9][..], &[11.1]].concat());
    let classes = costs(&scratch.answer("tiling t --limit 5 --up-to-symmetry --format json"));
    assert_eq!(classes, [10.1, 10.1, 10.1, 10.1, 11.1]);
    assert!(scratch.answer("tiling t --format svg").contains(">cost 10.1<"));

    scratch.write("t", STOCK.replace("0.10", "'1,5'"));
    scratch.run("tiling t").fails(2, &["line 10", "no cost"]);
    scratch.write("t", STOCK.replace("0.10", "9e18"));
    scratch.run("tiling t").fails(2, &["line 1", "10^19"]);
}

#[test]
fn a_gap_is_no_piece() {
    let scratch = Scratch::new();
    let piece = |shape| format!("[[piece]]\nshape = '{shape}'\ncount = 'any'\n");
    scratch.write("t", format!("board = '1x6'\nempty = 2\n{}{}", piece("#"), piece("###")));
    for flags in ["", "--up-to-symmetry"] {
        assert!(scratch.answer(&format!("tiling t --fewest {flags}")).starts_with("cost 2\n"));
    }
}

#[test]
fn every_family_has_a_fewest_and_both_exports() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let ranked = costs(&scratch.answer(&format!("{puzzle} --fewest --limit 99 --format json")));
        assert!(ranked.len() == total && ranked.is_sorted() && ranked[0] > 0.0, "{puzzle}");
        assert!(scratch.answer(&format!("{puzzle} --export --format cnf")).contains("p cnf "));
        assert!(scratch.answer(&format!("{puzzle} --export --format lp")).contains("Minimize"));
    }
}

#[test]
fn a_stopped_search_hands_over_its_best_even_to_a_file() {
    // The smallest vertex cover of a random graph: any is easy to find, and the bound is weak.
    let (vertices, edges, mut random) = (400, 2400, fastrand::Rng::with_seed(1));
    let mut text: String = (0..vertices).map(|vertex| format!("v{vertex} ")).collect();
    text += "|";
    let mut options = Vec::from_iter((0..vertices).map(|v| format!("\nv{v} |1\nv{v}")));
    for edge in 0..edges {
        let first = random.usize(1..vertices);
        text += &format!(" e{edge}");
        [first, random.usize(..first)].iter().for_each(|&end| options[end] += &format!(" e{edge}"));
    }
    let scratch = Scratch::new();
    scratch.write("p", text + &options.concat());
    // The time only has to be enough for a first solution.
    let seconds = (0..7).map(|step| 1 << step);
    let mut runs =
        seconds.map(|seconds| scratch.run(&format!("solve p --timeout {seconds} -o best")));
    let ran = runs.find(|ran| !ran.err.contains("no solution was found yet")).unwrap();
    ran.fails(3, &["out of time", "the best so far costs"]);
    let best = scratch.read("best");
    let (cost, bound) = best.lines().next().unwrap()["cost ".len()..]
        .split_once(", not proved; none costs less than ")
        .unwrap();
    assert!(bound.parse::<f64>().unwrap() < cost.parse().unwrap());
    assert!(scratch.answer("solve p --check best").starts_with("right"));
}

#[test]
fn a_stopped_list_doubts_only_what_is_not_proved_and_names_no_inner_search() {
    let scratch = Scratch::new();
    // More solutions of 60 options than can be listed.
    let items = String::from_iter((0..60).map(|item| format!("i{item} ")));
    let options = String::from_iter((0..60).map(|item| format!("i{item}\ni{item}\n")));
    scratch.write("p", format!("{items}\n{options}"));
    let ask = |seconds| {
        scratch.run(&format!("solve p --fewest --limit 1000000000 --stats --timeout {seconds}"))
    };
    let ran = (0..7).map(|step| ask(1 << step)).find(|ran| !ran.out.is_empty()).unwrap();
    assert_eq!(ran.status, Some(3));
    assert!(ran.out.starts_with("cost 60\n") && !ran.out.contains("not proved"));
    assert!(ran.out.len() < 17 << 20);
    assert!(
        ran.err.contains("the least cost is 60") && ran.err.contains("engine: none won"),
        "{}",
        ran.err
    );
}
