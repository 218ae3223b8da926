//! Edge matching: reading, drawing and judging it.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use proptest::prelude::*;
use puzzle_model::{Explain, Puzzle, Style, Symmetric};
use support::*;
use triangle_model::Edges;

const PAIR: &str = "board = \"square 1x2\"\nmatch = \"opposite\"\nrim = [\"A\", \"B\", \"C\", \"D\", \"E\", \"F\"]\n\
    pieces = [\n  \"cdXb\",\n  \"axef\",\n]\n";
const PAIR_SOLVED: &str = "\
┌─────────┬─────────┐
│    a    │    b    │
│ f #2  x │ X #1  c │
│    e    │    d    │
└─────────┴─────────┘
";
const COLOURS: &str = "board = 'triangle 2'\nmatch = 'same'\nrim = 'red'\n\
    pieces = ['red red <&>', 'red red 青', 'red red \"', '<&> 青 \"']";

fn edges(text: &str) -> Edges {
    Edges::parse(text).unwrap()
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let list = PAIR.lines().nth(2).unwrap();
    let typed = ["rim = 'ABCDEF'", "rim = 'A B C D E F'"].map(|rim| PAIR.replace(list, rim));
    let fenced = format!("```toml\n{PAIR}\n```\n");
    for text in saved_forms(PAIR).into_iter().chain(typed).chain([fenced]) {
        assert_eq!(first_text(&edges(&text)), PAIR_SOLVED, "{text}");
    }
}

#[test]
fn commas_part_labels_and_are_no_part_of_them() {
    for piece in ["'red, red, <&>'", "'red,red;<&>,'", "['red', 'red', '<&>']"] {
        let typed = COLOURS.replace("'red red <&>'", piece);
        assert_eq!(edges(&typed).problem(), edges(COLOURS).problem(), "{piece}");
    }
}

#[test]
fn a_space_within_a_listed_label_is_named() {
    let typed = COLOURS.replace("'red red <&>'", "['light blue', 'red', 'red']");
    assert_eq!(
        Edges::parse(&typed).unwrap_err().cause(),
        "the label `light blue` is several words"
    );
}

#[test]
fn long_labels_stay_text() {
    let puzzle = edges(COLOURS);
    assert_eq!(count(puzzle.problem()), 3);
    assert_sound(&puzzle);
    let solution = &solutions(puzzle.problem(), 1)[0];
    assert!(picture_texts(&puzzle, solution).contains(&"<&>".to_owned()));
    assert!(
        json(&puzzle, solution)["pieces"][2]["edges"].as_array().unwrap().contains(&"\"".into())
    );
}

#[test]
fn a_label_that_names_a_colour_has_it_on_a_terminal() {
    let puzzle = edges("board = 'triangle 1'\nmatch = 'same'\npieces = ['white x y']");
    let coloured = text(&puzzle, &solutions(puzzle.problem(), 1)[0], Style::Coloured);
    assert!(coloured.contains("48;5;231mwhite"), "{coloured:?}");
}

#[test]
fn any_capital_makes_a_word_a_head() {
    let pieces = "pieces = ['cat x y z', 'Cat x y z', 'CAT x y z']";
    let puzzle = edges(&format!("board = 'square 1x2'\nmatch = 'opposite'\n{pieces}"));
    assert_eq!(count(puzzle.problem()), 2);
    assert!(puzzle.metadata().warnings[0].cause().contains("left over"));
}

#[test]
fn faults_are_named_in_place() {
    for (right, wrong, line, words) in [
        ("match", "macth", 2, "did you mean `match`"),
        ("opposite", "oposite", 2, "did you mean `opposite`"),
        ("match = \"opposite\"", "", 1, "`match` is missing"),
        ("square 1x2", "circle 2", 1, "not a board"),
        ("square 1x2", "hexagon 99999999999", 1, "too large"),
        ("axef", "axe", 6, "3 edges"),
        ("axef", "axe1", 6, "no opposite"),
        ("axef", "axe\\u001b", 6, "cannot be a label"),
        (", \"F\"", "", 3, "5 labels; expected one, or 6"),
    ] {
        assert_fault(Edges::parse(&PAIR.replace(right, wrong)), line, words);
    }
}

#[test]
fn fixed_pieces_do_not_turn() {
    let with = |moves: &str, board: &str, pieces: &str| {
        Edges::parse(&format!(
            "board = '{board}'\nmatch = 'same'\nmoves = '{moves}'\npieces = [{pieces}]"
        ))
    };
    // The second piece is the first one turned, so only fixed ones differ.
    let pair = |moves| with(moves, "square 1x2", "'1234', '3412'").unwrap();
    let (fixed, turning) = (pair("fixed"), pair("rotate"));
    assert_eq!((count(fixed.problem()), count(turning.problem())), (2.into(), 4.into()));
    assert_eq!((representatives(&fixed).len(), sum(&fixed.terms())), (2, 2.into()));
    assert_sound(&fixed);
    assert!(check(&turning, "4123\n2341").is_ok());
    assert_fault(check(&fixed, "4123\n2341"), 1, "as it is listed");
    assert_fault(with("fixed", "triangle 1", "'123'"), 3, "must turn");
    assert_fault(with("flip", "square 1", "'1234'"), 3, "`rotate`, `fixed`");
}

#[test]
fn obstacles_are_named() {
    for (text, words) in [
        (PAIR.replace("\"cdXb\",", ""), "too few pieces: 1 for 2"),
        (PAIR.replace("cdXb", "cdxb"), "show 2 `x` and 0 `X`"),
        (COLOURS.replace("red red 青", "red 青 青"), "in pairs"),
        ("board = 'square 1x2'\nmatch = 'opposite'\npieces = ['aaaa', 'bbbb']".into(), "8 have no"),
    ] {
        let obstacle = edges(&text).obstacle().unwrap();
        assert!(obstacle.contains(words), "{obstacle}");
    }
}

#[test]
fn answers_are_frames_or_lists() {
    let puzzle = edges(PAIR);
    assert_eq!(check(&puzzle, "axef\nb c d X").unwrap(), check(&puzzle, PAIR_SOLVED).unwrap());
    assert_fault(check(&puzzle, "bcdX\naxef"), 1, "top edge in row 1, place 1");
    assert_fault(check(&puzzle, &PAIR_SOLVED.replace("#1", "#2")), 3, "is not `#2`");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[PAIR, COLOURS])) {
        assert_handled(Edges::parse(&text), &text);
    }

    #[test]
    fn a_spoiled_answer_is_refused_or_is_the_solution(answer in mutated(&[PAIR_SOLVED])) {
        let puzzle = edges(PAIR);
        let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
        match check(&puzzle, &answer) {
            Ok(_) => prop_assert_eq!(letters(&answer), letters(PAIR_SOLVED)),
            Err(error) => assert_placed(&error, &answer),
        }
    }
}
