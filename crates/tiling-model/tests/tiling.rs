//! Polyforms: reading, naming, drawing and judging them.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use proptest::prelude::*;
use puzzle_model::{Explain, Puzzle, Render, Symmetric};
use support::*;
use tiling_model::Tiling;

const RING: &str = "board = \"\"\"\n###\n#.#\n###\n\"\"\"\nmoves = \"rotate\"\n\n\
    [[piece]]\nname = \"L\"\nshape = \"\"\"\n#.\n##\n\"\"\"\ncount = 2\n\n[[piece]]\nshape = \"#\"\ncount = 2\n";
const RING_SOLVED: &str = "\
┌─────────┬────┐
│ L1   L1 │ A1 │
│    ┌────┼────┤
│ L1 │  · │ L2 │
├────┼────┘    │
│ A2 │ L2   L2 │
└────┴─────────┘
";
const CUBE: &str = "board = '3x3x3'\nset = 'soma'";
const SOMA: &str = "board = '3x3x3'\nset = 'soma'\nmoves = 'rotate'";

fn tiling(text: &str) -> Tiling {
    Tiling::parse(text).unwrap()
}

fn with_pieces(board: &str, moves: &str, pieces: &[(&str, &str)]) -> Tiling {
    let piece =
        |(shape, count): &(&str, &str)| format!("[[piece]]\nshape = {shape:?}\ncount = {count}\n");
    tiling(&format!(
        "board = {board:?}\nmoves = {moves:?}\n{}",
        pieces.iter().map(piece).collect::<String>()
    ))
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    for text in saved_forms(RING) {
        assert!(tiling(&text).problem() == tiling(RING).problem(), "{text}");
    }
}

#[test]
fn published_counts_hold() {
    let dominoes = with_pieces("6x6", "flip", &[("##", "'any'")]);
    assert_eq!(dominoes.problem().items().len(), 36);
    let narrow = tiling("board = '3x20'\nset = 'pentominoes'");
    for (puzzle, total, classes) in [
        (dominoes, 6728, 930),
        (narrow, 8, 2),
        (tiling(SOMA), 11520, 480),
        (tiling(CUBE), 11520, 240),
    ] {
        assert_eq!(count(puzzle.problem()), total);
        assert_eq!(sum(&puzzle.terms()), total);
        assert_eq!(counted_classes(&puzzle), classes);
        assert_sound(&puzzle);
    }
}

#[test]
fn a_single_piece_breaks_the_symmetry_in_one_matrix() {
    let puzzle = tiling("board = '6x10'\nset = 'pentominoes'");
    let symmetry = puzzle.symmetry().unwrap();
    assert_eq!((symmetry.terms().len(), symmetry.divisor()), (1, 1));
    assert_eq!(puzzle.problem().options().len() - symmetry.problem().options().len(), 24);
    let [quarter] = &puzzle.terms()[..] else { panic!("expected one term") };
    assert!(quarter.coefficient() == 4 && quarter.problem() == symmetry.problem());
}

#[test]
fn the_sets_have_their_customary_letters() {
    let pentominoes = "F.##/##./.#. I##### L####/#... N##../.### P##/##/#. T###/.#./.#. U#.#/### \
        V#../#../### W#../##./.## X.#./###/.#. Y.#../#### Z##./.#./.##";
    let tetrominoes = "I#### L###/#.. O##/## S.##/##. T###/.#.";
    let soma = "V##/#. L###/#.. T###/.#. Z##./.## P##/#.//#./..";
    for (set, pieces) in
        [("pentominoes", pentominoes), ("tetrominoes", tetrominoes), ("soma", soma)]
    {
        for (letter, shape) in pieces.split(' ').map(|piece| piece.split_at(1)) {
            let puzzle = tiling(&format!("set = '{set}'\nboard = {:?}", shape.replace('/', "\n")));
            let solution = &solutions(puzzle.problem(), 1)[0];
            assert_eq!(json(&puzzle, solution)["pieces"][0]["name"], letter, "{set}");
        }
    }
    assert_eq!(tiling("board = '6x6'\nset = 'hexominoes'").problem().items().len(), 36 + 35);
}

#[test]
fn a_flat_board_forbids_turning_over_however_it_is_written() {
    let hands = [("###\n#..", "1"), ("###\n#..", "1")];
    for board in ["2x4", "2x4x1", "1x2x4", "2x1x4"] {
        assert_eq!(count(with_pieces(board, "rotate", &hands).problem()), 1, "{board}");
        assert_eq!(count(with_pieces(board, "flip", &hands).problem()), 2, "{board}");
    }
}

#[test]
fn a_solid_piece_is_mirrored_only_on_request() {
    let screw = "##\n#.\n\n.#\n..";
    let two_screws = |moves: &str| {
        tiling(&format!("board = '2x2x2'\n{moves}\n[[piece]]\nshape = {screw:?}\ncount = 2"))
    };
    for (puzzle, total) in [
        (two_screws(""), 6),
        (two_screws("moves = 'flip'"), 12),
        (two_screws("moves = 'real'"), 6),
        (tiling(&format!("{CUBE}\nmoves = 'flip'")), 27024),
        (tiling(CUBE), 11520),
        (with_pieces("2x2x2", "flip", &[("##\n#.\n\n#.\n..", "2")]), 4),
        (with_pieces("2x4", "real", &[("###\n#..", "2")]), 2),
    ] {
        assert_eq!(sum(&puzzle.terms()), total);
        assert!(puzzle.metadata().warnings.is_empty());
    }
    let (flipped, real) = (two_screws("moves = 'flip'"), two_screws(""));
    let is_real = |solution| check(&real, &text(&flipped, solution, Default::default())).is_ok();
    assert_eq!(solutions(flipped.problem(), 12).iter().filter(|&found| is_real(found)).count(), 6);
}

#[test]
fn doubled_carriage_returns_make_no_layers() {
    let text = "board = '2x3x2'\n[[piece]]\nshape = \"\"\"\n#.\n##\n\"\"\"\ncount = 'any'\n";
    assert_eq!(count(tiling(&text.replace('\n', "\r\r\n")).problem()), 44);
}

#[test]
fn only_a_likely_slip_gets_a_suggestion() {
    let cause = |set| Tiling::parse(&format!("set = '{set}'")).unwrap_err().cause().to_owned();
    for set in ["decominoes", "heptahexes", "tetrabolos", "s"] {
        assert_eq!(cause(set), format!("unknown value `{set}`"));
    }
    for set in ["hexomino", "Hexominos", "hexomnioes", "hexaminoes"] {
        assert!(cause(set).ends_with("(did you mean `hexominoes`?)"), "{set}");
    }
}

#[test]
fn json_is_compact_and_keeps_its_keys_in_order() {
    let mut written = String::new();
    for (board, shape) in [("1x2", "##"), ("#\n\n#", "##")] {
        let puzzle = with_pieces(board, "flip", &[(shape, "1")]);
        written += puzzle.assembly(&solutions(puzzle.problem(), 1)[0], None).to_json().get();
    }
    assert_eq!(
        written,
        r#"{"pieces":[{"name":"A","cells":[[0,0],[0,1]]}]}{"pieces":[{"name":"A","cells":[[0,0,0],[0,0,1]]}]}"#
    );
}

#[test]
fn faults_are_named_in_place() {
    for (text, line, words) in [
        ("", 1, "empty"),
        ("set = 'soma'\nbaord = '3x3'", 2, "did you mean `board`"),
        ("board = '3x3'\nset = 'pentominos'", 2, "did you mean `pentominoes`"),
        ("board = '3x3'\n[[pieces]]\nshape = '#'", 2, "did you mean `piece`"),
        ("board = '3x3'\n[[piece]]\nshape = '#'\nmoves = 'flip'", 4, "under `[[piece]]`"),
        ("board = '3x3'\n\n[[piece]]\nname = 'A'", 3, "`shape` is missing"),
        ("board = '3x3'\n[[piece]]\nshape = '#'\ncount = -1", 4, "not a count"),
        ("board = '3x3'", 1, "no pieces"),
        ("moves: rotate\nboard = '3x3x3'\nset = 'soma'", 1, "`=`"),
        ("set = 'soma'\nboard = 9", 2, "cannot take this number"),
        ("set = 'soma'\nboard = “3x3”", 2, "curly quotes"),
        ("set = 'soma'\nboard = '3 by 3'", 2, "not a size"),
        ("set = 'soma'\nboard = '0x3'", 2, "no cells"),
        ("set = 'soma'\nboard = '99999x99999x99999999999999999999'", 2, "too large"),
        ("set = 'hexominoes'\nboard = '1000x1000'", 2, "positions"),
        ("set = 'soma'\r\nboard = '''\r\n##\r\n#o\r\n'''", 4, "`o`"),
        ("set = 'soma'\nboard = '''\n##\u{2028}##\n'''", 3, "line separator"),
        ("set = 'soma'\nboard = '''\n ##\n##\n'''", 3, "spaces"),
    ] {
        assert_fault(Tiling::parse(text), line, words);
    }
}

#[test]
fn toml_past_its_limit_is_refused_before_it_is_parsed() {
    assert_fault(Tiling::parse(&format!("{CUBE}\n#{}", "-".repeat(16 << 20))), 3, "at most 16 MiB");
}

#[test]
fn obstacles_are_named() {
    let mutilated = format!(".#######\n{}#######.", "########\n".repeat(6));
    for (puzzle, words) in [
        (tiling("board = '8x8'\nset = 'pentominoes'"), "too few pieces"),
        (tiling("board = '4x15x1'\nset = 'pentominoes'\n[[piece]]\nshape = '#'\ncount = 0"), ""),
        (tiling("board = '2x30'\nset = 'pentominoes'"), "fits nowhere"),
        (tiling("board = '7x7'\nset = 'pentominoes'"), "multiples of 5"),
        (
            tiling("board = '14x15'\nset = 'hexominoes'"),
            "105 black and 105 white cells, a difference of 0, but 11 pieces must cover more of one colour than of the other, which can only make a difference of 2, 6, 10, ... or 22",
        ),
        (tiling("board = '4x5'\nset = 'tetrominoes'"), "can only make a difference of 2"),
        (tiling("board = '8x8x1'\nset = 'pentominoes'"), "cover 60 cells, and the board has 64"),
        (
            with_pieces("1x7", "flip", &[("###", "'any'"), ("#####", "'any'")]),
            "have 3 or 5 cells each: they add up to 6 or 8",
        ),
        (with_pieces("3x3", "flip", &[("2x2", "2"), ("###", "1")]), "add up to 8 or 11"),
        (
            with_pieces("#######.###", "flip", &[("###", "'any'"), ("#####", "'any'")]),
            "around row 1, column 1 has 7 cells",
        ),
        (
            with_pieces(
                &mutilated.replacen("####\n#", "##.#\n#", 1),
                "flip",
                &[("##", "'any'"), ("#", "1")],
            ),
            "a difference of 3, but the pieces can make up a difference of at most 1",
        ),
        (with_pieces(&mutilated, "flip", &[("##", "'any'")]), "30 black and 32 white"),
    ] {
        let obstacle = puzzle.obstacle().unwrap_or_default();
        assert!(obstacle.contains(words) && obstacle.is_empty() == words.is_empty(), "{obstacle}");
    }
}

#[test]
fn answers_are_outlines_or_plain_letters() {
    let puzzle = tiling(RING);
    let all = solutions(puzzle.problem(), usize::MAX);
    assert!(all.iter().any(|solution| text(&puzzle, solution, Default::default()) == RING_SOLVED));
    assert_eq!(check(&puzzle, "aab\na.c\nbcc").unwrap(), check(&puzzle, RING_SOLVED).unwrap());
    assert_fault(check(&puzzle, "aaa\nb.c\ndcc"), 1, "of 3 cells, is not a piece");
    assert_fault(check(&puzzle, "aab\na.c\nbde"), 3, "one piece `A` too many");
    assert_fault(check(&puzzle, "aab\na.c"), 2, "found 2 rows");
}

#[test]
fn names_stay_text_and_labels_stay_apart() {
    let names = ["<a&\"b>", "L", "L1", "L", "x y\u{1b}│", "漢字", "*", ""];
    let quoted = |name: &&str| serde_json::Value::from(*name);
    let piece = |name| format!("[[piece]]\nname = {name}\nshape = '#'\ncount = 1\n");
    let pieces: String = names.iter().map(quoted).map(piece).collect();
    let puzzle = tiling(&format!(
        "board = '1x10'\n{}",
        pieces.replacen("L\"\nshape = '#'\ncount = 1", "L\"\nshape = '#'\ncount = 3", 1)
    ));
    assert_sound(&puzzle);
    let solution = &solutions(puzzle.problem(), 1)[0];
    assert_eq!(json(&puzzle, solution)["pieces"][0]["name"], names[0]);
    assert_eq!(picture_texts(&puzzle, solution)[0], names[0]);
    let labels = "│ <a&\"b> │    L#1 │    L#2 │    L#3 │     L1 │      A │  x_y__ │   漢字 │      _ │      B │";
    assert_eq!(first_text(&puzzle).lines().nth(1), Some(labels));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[RING, RING, "board = '2x3x2'\nset = 'soma'"])) {
        assert_handled(Tiling::parse(&text), &text);
    }

    #[test]
    fn a_spoiled_answer_is_refused_or_is_a_solution(answer in mutated(&[RING_SOLVED])) {
        let puzzle = tiling(RING);
        match check(&puzzle, &answer) {
            Ok(key) => prop_assert_eq!(Ok(key), check(&puzzle, RING_SOLVED)),
            Err(error) => assert_placed(&error, &answer),
        }
    }
}
