//! `--frequencies` and the ZDD, beside the list of all solutions.

use std::collections::{BTreeSet, HashMap};

use crate::scratch::{EXAMPLES, Scratch, json_lines, queens};

type Family = BTreeSet<BTreeSet<u64>>;

/// The sets of options that the last node of a ZDD stands for.
fn sets(zdd: &str) -> Family {
    let mut nodes = HashMap::from([("0", Family::new()), ("1", Family::from([BTreeSet::new()]))]);
    let mut last = Family::new();
    for line in zdd.lines() {
        let words = Vec::from_iter(
            line.split([':', ' ', '(', '~', '?', ')']).filter(|word| !word.is_empty()),
        );
        let option = Some(words[1].parse().unwrap()).filter(|&option| option > 0);
        let with = nodes[words[3]].iter().map(|set| set.iter().copied().chain(option).collect());
        last = with.chain(nodes[words[2]].clone()).collect();
        nodes.insert(words[0], last.clone());
    }
    last
}

#[test]
fn both_agree_with_the_list() {
    let scratch = Scratch::new();
    scratch.write("queens", queens(7));
    scratch.write("mixed", "a 1:2|b c | x\na x:r |3\na b\nb x:r\nb x:g\nc\nc\nb c x:g\nx\nb\n");
    for puzzle in ["queens", "mixed", "mixed --force 5 --forbid 3", "mixed --force 1,2"] {
        let ask = |flags: &str| scratch.answer(&format!("solve {puzzle} {flags}"));
        let numbers = |line: &serde_json::Value| {
            serde_json::from_value(line["solution"]["numbers"].clone()).ok()
        };
        let all: Family =
            json_lines(&ask("--all --format json")).iter().filter_map(numbers).collect();
        assert_eq!(sets(&ask("--export --format zdd")), all, "{puzzle}");

        let text = scratch.read(puzzle.split(' ').next().unwrap());
        let held = |number| all.iter().filter(|set| set.contains(&number)).count();
        let lines = text
            .lines()
            .skip(1)
            .zip(1..)
            .map(|(option, number)| format!("{}\t{option}\n", held(number)));
        assert_eq!(ask("--frequencies"), String::from_iter(lines), "{puzzle}");
        let second = &json_lines(&ask("--frequencies --format json"))[1];
        assert_eq!((&second["number"], &second["count"]), (&2.into(), &held(2).to_string().into()));
    }
}

#[test]
fn in_every_family_the_frequencies_are_those_of_the_zdd() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let all = sets(&scratch.answer(&format!("{puzzle} --export --format zdd")));
        assert_eq!(all.len(), total, "{puzzle}");
        for (line, number) in scratch.answer(&format!("{puzzle} --frequencies")).lines().zip(1..) {
            let (count, name) = line.split_once('\t').unwrap();
            let held = all.iter().filter(|set| set.contains(&number)).count();
            assert!(count == held.to_string() && !name.is_empty(), "{puzzle}: {line}");
        }
    }
}

#[test]
fn a_heat_map_shows_each_cells_likeliest_option() {
    let scratch = Scratch::new();
    scratch.write("p", "board = '2x3'\n[[piece]]\nshape = '##'\ncount = 'any'");
    assert!(scratch.answer("tiling p --frequencies").contains("2\tr1c1 r2c1 A\n"));
    let map = scratch.answer("tiling p --frequencies --format svg");
    assert_eq!([">67%<", ">33%<"].map(|label| map.matches(label).count()), [4, 2]);
    scratch.run("tiling p --frequencies --up-to-symmetry").fails(2, &["not classes"]);
}
