//! Grids, gaps, colours, given pieces and labels: reading, writing and judging them.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use proptest::prelude::*;
use puzzle_model::{Batch, Puzzle};
use support::*;
use tiling_model::{Tiling, Tilings};

const HEXAGONS: &str = "grid = 'hexagon'\nboard = '''\n # #\n# + #\n # #\n'''\ngiven = '''\n V .\n. . .\n . .\n'''\n\
    [[piece]]\nname = 'V'\nshape = '''\n# #\n . #\n'''\ncount = 2\n";
const TRIANGLES: &str = "grid = 'triangle'\nboard = '''\n^v^\nv^v\n'''\ncolours = '''\nbwb\nwbw\n'''\n\
    [[piece]]\nshape = '^v^'\ncolours = 'b#b'\n[[piece]]\nshape = 'v^v'\ncolours = 'wbw'\ncount = [1, 2]\n";
const DATES: &str = "board = '2x3'\nlabels = '''\nJan Feb -\n1 2 <3>\n'''\nleave = ['Jan Feb', '1 2 <3>']\n\
    [[piece]]\nshape = '##'\ncount = 2\n";

fn tiling(text: &str) -> Tiling {
    Tiling::parse(text).unwrap()
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    for sample in [HEXAGONS, TRIANGLES, DATES] {
        let last = |text: &str| Tilings::parse(text).and_then(|all| all.tiling(5)).unwrap();
        for text in saved_forms(sample) {
            assert!(last(&text).problem() == last(sample).problem(), "{text}");
        }
    }
}

#[test]
fn the_sets_have_as_many_pieces_as_their_literature_counts() {
    for (grid, cell, sets) in [
        ("square", '#', "monominoes 1 dominoes 1 trominoes 2 heptominoes 108 octominoes 369"),
        ("square", '#', "tricubes 2 tetracubes 8 pentacubes 29 hexacubes 166"),
        (
            "hexagon",
            '#',
            "monohexes 1 dihexes 1 trihexes 3 tetrahexes 7 pentahexes 22 hexahexes 82",
        ),
        ("triangle", '^', "moniamonds 1 diamonds 1 triamonds 1 tetriamonds 3 pentiamonds 4"),
        ("triangle", '^', "hexiamonds 12 heptiamonds 24 octiamonds 66"),
    ] {
        for set in Vec::from_iter(sets.split(' ')).chunks(2) {
            let puzzle = tiling(&format!("grid = '{grid}'\nboard = '{cell}'\nset = '{}'", set[0]));
            assert_eq!((puzzle.problem().items().len() - 1).to_string(), set[1], "{set:?}");
        }
    }
}

#[test]
fn pieces_have_their_customary_letters_and_sets_stay_apart() {
    for (grid, set, shape, name) in [
        ("hexagon", "'tetrahexes'", " # #/# . #", "U"),
        ("hexagon", "'tetrahexes'", "# #/ # #", "O"),
        ("hexagon", "['trihexes', 'tetrahexes']", "# # #", "I3"),
        ("hexagon", "['trihexes', 'tetrahexes']", "# #/ #", "A"),
        ("triangle", "'hexiamonds'", ".^/^v^v^", "P"),
        ("triangle", "'hexiamonds'", "v^v/^v^", "X"),
        ("triangle", "'hexiamonds'", "..^/v^v^v", "E"),
        ("square", "'tetracubes'", "##/#.//#./..", "P"),
    ] {
        let board = shape.replace('/', "\n");
        let puzzle = tiling(&format!("grid = '{grid}'\nset = {set}\nboard = {board:?}"));
        let solution = &solutions(puzzle.problem(), 1)[0];
        assert_eq!(json(&puzzle, solution)["pieces"][0]["name"], name, "{shape}");
    }
}

#[test]
fn hexagons_are_outlined_with_their_gaps() {
    let puzzle = tiling(&HEXAGONS.replace("V .\n. . .", "V .\nV . ."));
    let drawn = [
        "   ╱ ╲ ╱ ╲",
        "  │V1  V1 │",
        " ╱   ╱ ╲ ╱ ╲",
        "│V1 │ + │V2 │",
        " ╲ ╱ ╲ ╱   ╱",
        "  │V2  V2 │",
        "   ╲ ╱ ╲ ╱",
    ];
    let all = solutions(puzzle.problem(), usize::MAX);
    let texts = Vec::from_iter(all.iter().map(|found| text(&puzzle, found, Default::default())));
    assert!(texts.iter().any(|text| text.lines().eq(drawn)), "{}", texts.join("\n"));
    assert_eq!(json(&puzzle, &all[0])["empty"], serde_json::json!([[1, 2]]));
}

#[test]
fn each_combination_of_labels_is_a_puzzle() {
    let dates = Tilings::parse(DATES).unwrap();
    let puzzles = Vec::from_iter((0..dates.puzzles()).map(|place| dates.tiling(place).unwrap()));
    let counted =
        puzzles.iter().map(|p| format!("{} {}", p.metadata().title.unwrap(), count(p.problem())));
    assert!(counted.eq(["Jan 1 2", "Jan 2 0", "Jan <3> 1", "Feb 1 0", "Feb 2 1", "Feb <3> 0"]));
    assert_eq!([dates.find("Feb 1"), dates.find(" 1  feb")], [Ok(3), Ok(3)]);
    assert!(["Feb", "Feb 1 2", "Mar 1"].iter().all(|title| dates.find(title).is_err()));
    assert_fault(Tiling::parse(DATES), 1, "6 puzzles");

    let (puzzle, solution) = (&puzzles[2], &solutions(puzzles[2].problem(), 1)[0]);
    assert_eq!(picture_texts(puzzle, solution), ["Jan", "<3>"]);
    assert!(first_text(puzzle).contains("(Jan)") && check(puzzle, "+aa\nbb+").is_ok());
    assert_fault(check(puzzle, "aa+\nbb+"), 1, "row 1, column 1 is covered");
    assert_fault(check(puzzle, "+++\nbb+"), 1, "row 1, column 2 is empty");
}

#[test]
fn an_answer_is_held_to_gaps_counts_colours_and_given_pieces() {
    let row =
        |keys: &str, piece: &str| tiling(&format!("board = '1x4'\n{keys}\n[[piece]]\n{piece}"));
    let gaps = row("empty = 2", "shape = '#'\ncount = 'any'");
    assert!(check(&gaps, "a+b+").is_ok());
    assert_fault(check(&gaps, "a+++"), 1, "found 3 gaps; expected 2");
    assert_fault(check(&gaps, "a+bc"), 1, "found 1 gap; expected 2");
    assert_fault(check(&row("empty = 'any'", "shape = '#'\ncount = 2"), "a+++"), 1, "used 1 time");

    let free = "\n[[piece]]\nshape = '#'\ncount = 2";
    let given = row("given = '.D..'", &format!("name = 'D'\nshape = '##'{free}"));
    assert!(check(&given, "aabc").is_ok());
    assert_fault(check(&given, "abcc"), 1, "no piece can be the shape marked `b`");
    let coloured = row("colours = 'bwwb'", &format!("shape = '##'\ncolours = 'bw'{free}"));
    assert!(check(&coloured, "abcc").is_ok());
    assert_fault(check(&coloured, "abbc"), 1, "no piece can be the shape marked `b`");
}

#[test]
fn colours_are_written_where_only_they_tell_solutions_apart() {
    let puzzle = tiling("board = '1x2'\n[[piece]]\nshape = '##'\ncolours = 'b#'");
    assert_eq!(count(puzzle.problem()), 2);
    assert!(first_text(&puzzle).contains("A:b"));
    assert_ne!(check(&puzzle, "A:b A").unwrap(), check(&puzzle, "A A:b").unwrap());
    assert_fault(check(&puzzle, "A:b A:b"), 1, "no piece can be");
    assert!(!first_text(&tiling(TRIANGLES)).contains(':'));
}

#[test]
fn equal_pieces_that_must_be_used_are_named_first() {
    let piece = |name, count| format!("[[piece]]\nname = '{name}'\nshape = '#'\ncount = {count}\n");
    let puzzle =
        tiling(&format!("board = '1x2'\n{}{}", piece('A', "[0, 2]"), piece('B', "[1, 1]")));
    assert_eq!(first_text(&puzzle).lines().nth(1), Some("│  B │ A1 │"));
}

#[test]
fn faults_are_named_in_place() {
    for (keys, line, words) in [
        ("grid = 'hexagon'\nboard = '''\n# #\n# #\n'''", 4, "off the grid of the hexagons"),
        ("grid = 'hexagon'\nboard = '###'", 2, "off the grid"),
        ("grid = 'hexagon'\nboard = '3x3'", 2, "only a square grid has sizes"),
        (
            "grid = 'hexagon'\nboard = '''\n# #\n\n# #\n'''",
            5,
            "only squares and spheres have layers",
        ),
        ("grid = 'triangle'\nboard = '''\n^v^\n^v^\n'''", 4, "off the grid of the triangles"),
        ("grid = 'triangle'\nboard = '^#^'", 2, "`#` has no meaning"),
        ("board = '^v^'", 1, "`grid = \"triangle\"`"),
        ("board = '3x3'\nset = ['trominoes', 'trihexes']", 2, "`grid = \"hexagon\"`"),
        ("board = '#+'\nempty = 2", 2, "only 1 cell can stay empty"),
        ("board = '#+'\nempty = 'some'", 2, "not a number of cells"),
        ("board = '2x2'\ngiven = '''\n..\n.Q\n'''", 4, "no piece `Q`"),
        ("board = '2x2'\ngiven = '..A'", 2, "no cell where this `A` stands"),
        ("board = '2x2'\ncolours = 'bw'", 2, "a cell in row 2 has no colour"),
        ("board = '1x2'\ncolours = 'b?'", 2, "not a colour"),
        ("board = '2x2'\nlabels = 'a b c'", 2, "found 3 labels; expected 4"),
        ("board = '1x2'\nlabels = 'a b'\nleave = [\n'a',\n'b c']", 5, "no cell has the label `c`"),
        ("board = '1x2'\nlabels = 'a b'\nleave = ['a a']", 3, "twice"),
        ("board = '1x2'\nleave = ['a']", 2, "a word of `labels`"),
        ("board = '1x2'\n[[piece]]\nshape = '#+'", 3, "`+` has no meaning"),
        ("board = '1x2'\n[[piece]]\nshape = '#'\ncount = [3, 2]", 4, "above the most"),
        ("board = '1x2'\n[[piece]]\nshape = '#'\ncount = [1, 2, 3]", 4, "not a count"),
    ] {
        let cell = if keys.contains("'triangle'") { '^' } else { '#' };
        assert_fault(Tilings::parse(&format!("{keys}\n[[piece]]\nshape = '{cell}'")), line, words);
    }
    let many = format!(
        "board = '1x2'\nlabels = 'a b'\nleave = [{}]\nset = 'dominoes'",
        "'a b',".repeat(20)
    );
    assert_fault(Tilings::parse(&many), 3, "at most 1000000 combinations");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[HEXAGONS, TRIANGLES, DATES])) {
        assert_handled(Tilings::parse(&text).and_then(|all| all.tiling(2)), &text);
    }
}
