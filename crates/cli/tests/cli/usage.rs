//! Help, completions, and flags that are refused.

use crate::scratch::Scratch;

#[test]
fn what_has_no_meaning_is_refused_with_a_reason() {
    let scratch = Scratch::new();
    for (arguments, reason) in [
        ("solve --count --all", "cannot be used with"),
        ("solve --all-tiles", "is for domino"),
        ("domino --sharp prefer", "is for solve"),
        ("domino --up-to-symmetry", "is for tiling and edges"),
        ("edges --puzzle 2", "is for domino, dominosa, tiling and sudoku"),
        ("edges --leave a", "is for tiling"),
        ("tiling --leave a --puzzle 1", "give one of them"),
        ("tiling --up-to-symmetry --export", "no one matrix"),
        ("edges --up-to-symmetry --check a", "does not go with --check"),
        ("solve --count --limit 3", "needs --all"),
        ("solve --count --seed 3", "needs --first"),
        ("domino --seed 3", "needs --first"),
        ("solve --why --checkpoint c", "needs --count"),
        ("tiling --force 1", "--force is for solve"),
        ("domino --forbid 1", "--forbid is for solve"),
        ("solve --force 0", "0 is not in"),
        ("solve fixtures/solve/knuth.dlx --forbid 7", "--forbid 7: the problem has 6 options"),
        ("solve fixtures/solve/knuth.dlx --force 4294967295 --export", "has 6 options"),
        ("solve --split 3", "needs --units"),
        ("solve --units u", "needs --split"),
        ("solve --split 0 --units u", "0 is not in"),
        ("solve --split 2 --units u -o x", "only to its --units folder"),
        ("solve --all --checkpoint c", "only a count can be resumed"),
        ("triangle --checkpoint c", "only a count can be resumed"),
        ("solve --count --checkpoint -", "needs a file"),
        ("solve --count --checkpoint-every 1", "needs --checkpoint"),
        ("solve --count --checkpoint c --checkpoint-every 0", "more than 0"),
        ("solve --format svg", "no board to draw"),
        ("tiling --count --format svg", "shows none"),
        ("merge u --format svg", "shows none"),
        ("solve --export --format json", "DLX text"),
        ("solve --format cnf", "needs --export"),
        ("merge u --format lp", "text or JSON"),
        ("solve fixtures/solve/knuth.dlx --limit 3", "needs --all"),
        ("solve --secondary 1", "is for matrix"),
        ("tiling --diagonal", "is for sudoku"),
        ("generate domino --diagonal", "is for sudoku"),
        ("solve --check -", "cannot both"),
        ("solve -j0", "0 is not in"),
        ("solve --timeout -1", "number of seconds"),
        ("solve --timeout nan", "number of seconds"),
        ("solve --memory lots", "such as 512K"),
        ("solve --memory 1,5G", "such as 512K"),
        ("domino fixtures/domino/sample.in --export", "--puzzle N"),
        ("domino fixtures/domino/sample.in --puzzle 4", "no puzzle 4"),
        ("tiling fixtures/tiling/two-alike.toml --sample 10001 --format svg", "at most 10000"),
        ("generate tiling", "expected domino, dominosa, triangle or sudoku"),
        ("generate domino --size 10", "--size"),
        ("-- solve", "solve"),
    ] {
        scratch.run(arguments).fails(2, &[reason]);
    }
    assert_eq!(scratch.names(""), ["fixtures"]);
}

#[test]
fn the_example_in_each_familys_help_has_a_solution() {
    let scratch = Scratch::new();
    for family in ["domino", "triangle", "solve", "dominosa", "tiling", "edges", "matrix", "sudoku"]
    {
        let help = scratch.answer(&format!("{family} --help"));
        let example = help.split_once("Example input").unwrap().1.lines();
        let input: Vec<_> = example.filter_map(|line| line.strip_prefix("    ")).collect();
        scratch.write("example", input.join("\n"));
        assert_ne!(scratch.answer(&format!("{family} example --count")), "0\n", "{family}");
        assert!(scratch.answer("--help").contains(&format!("  excover {family} ")));
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = scratch.answer(&format!("completions {shell}"));
        assert!(["dominosa", "merge", "up-to-symmetry"].iter().all(|word| script.contains(word)));
    }
}
