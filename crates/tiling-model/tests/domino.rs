//! The contest's games: reading, solving, judging and generating them.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::HashSet;

use exact_cover::CancelToken;
use proptest::prelude::*;
use puzzle_model::{Explain, GenerateError, ParseError, Puzzle};
use support::*;
use tiling_model::Domino;

const SAMPLE: &str = "4 5 9\n0 0  0 1  1 1  3 3  0 2  1 2  0 3  2 2  2 3\n1 2 2 0 X\n2 1 0 0 X\n\
    2 1 3 3 3\n2 3 0 1 0\n\n2 3 3\n1 1  2 2  3 3\n1 2 3\n1 3 2\n\n\
    2 3 3\n1 1  2 2  3 3\n1 2 3\n1 2 3\n\n0 0 0\n";
const ANSWER: &str = "[][]X\nnn[]X\nuun[]\n[]u[]\n3\n\nimpossible\n\nnnn\nuuu\n0\n\n";

fn games(text: &str) -> Result<Vec<Domino>, ParseError> {
    Domino::parse(text).collect()
}

fn game(text: &str, all_tiles: bool) -> Domino {
    let first =
        if all_tiles { Domino::parse_all_tiles(text).next() } else { Domino::parse(text).next() };
    first.unwrap().unwrap()
}

fn judge_sample(answer: &str) -> Result<(), ParseError> {
    let games = games(SAMPLE).unwrap();
    judge(&games.iter().map(|game| game as &dyn Puzzle).collect::<Vec<_>>(), answer)
}

#[test]
fn the_sample_is_read_however_it_was_saved() {
    let typed =
        [SAMPLE.replace(' ', "\n\n"), SAMPLE.replace("0 0 0", "000"), SAMPLE.replace("0 0 0", "")];
    for text in saved_forms(SAMPLE).into_iter().chain(typed).chain([SAMPLE.replace(" X", "x")]) {
        let counts: Vec<_> =
            games(&text).unwrap().iter().map(|game| count(game.problem())).collect();
        assert_eq!(counts, [4, 0, 1], "{text}");
    }
}

#[test]
fn faults_are_named_in_place() {
    for (text, line, words) in [
        (" \n", 1, "empty"),
        ("2 3", 1, "ends before the header"),
        ("2 -3 1", 1, "`-3` is not a whole number"),
        ("1 2 1 7 7\n7 7", 1, "more than three"),
        ("0 2 1", 1, "no cells"),
        ("99999999999 99999999999 1\n1 1", 1, "too large"),
        ("2 2 56", 1, "at most 55"),
        ("2 2 2\n1 2  2 1\n1 2\n2 1", 2, "listed twice"),
        ("1 2 1\n1-2\n1 2", 2, "`-` is not a digit"),
        ("2 2 1\n1 1\n1 2 3\n1", 3, "row 1 is too long"),
        ("2 2 1\n1 1\n1\n1 2", 4, "begun on line 3"),
        ("2 2 1\n1 1\n1 1\n1 ?", 4, "`?` is not a cell"),
        ("2 2 1\n1 1\n1 1\n", 3, "before row 2"),
        ("0 0 0\n1 2 1", 2, "after the closing"),
    ] {
        assert_fault(games(text), line, words);
    }
}

#[test]
fn games_before_a_bad_one_are_kept() {
    let text = SAMPLE.replace("1 3 2", "1 ? 2");
    let outcomes: Vec<_> = Domino::parse(&text).map(|game| game.is_ok()).collect();
    assert_eq!(outcomes, [true, false]);
}

#[test]
fn skipped_text_earns_a_warning() {
    let game = game("Game one\n1 2 1\n7 7\n7 7\n0 0 0\n1 2 1", false);
    assert_eq!(game.metadata().warnings.iter().map(ParseError::line).collect::<Vec<_>>(), [1, 6]);
}

#[test]
fn tiles_are_primary_only_when_none_is_spare() {
    let primaries = |game: Domino| {
        game.problem().items().filter(|&item| game.problem().bounds(item).is_some()).count()
    };
    assert_eq!(primaries(game("2 2 2\n1 2  1 3\n1 2\n3 1", false)), 6);
    assert_eq!(primaries(game("2 2 4\n1 2  3 4  1 3  2 4\n1 2\n3 4", false)), 4);
}

#[test]
fn obstacles_are_named() {
    for (text, all_tiles, words) in [
        ("2 2 1\n0 1\n0 1\n0 1", false, "too few tiles"),
        ("1 2 2\n0 1  2 3\n0 1", true, "too many tiles"),
        ("2 2 2\n0 1  2 3\n0 1\n2 4", false, "cell at row 2, column 1"),
        ("2 2 2\n0 0  0 1\n0 0\n0 0", false, "tile `0-1` is needed"),
        ("1 3 2\n0 1  1 2\n0 1 2", false, "has 3 cells"),
        ("2 3 3\n0 1  1 2  1 3\n0 1 2\nX 3 X", false, "3 black and 1 white"),
    ] {
        let obstacle = game(text, all_tiles).obstacle().unwrap();
        assert!(obstacle.contains(words), "{obstacle}");
    }
}

#[test]
fn wrong_answers_are_named_in_place() {
    assert_eq!(judge_sample(ANSWER), Ok(()));
    for (right, wrong, line, words) in [
        ("3\n", "4\n", 5, "expected 3"),
        ("3\n", "", 4, "no number"),
        ("3\n", "03\n", 5, "not a count"),
        ("3\n\n", "3\n", 6, "follows the number"),
        ("[][]X", "[][]n", 1, "covered already"),
        ("[][]X", "[][]", 1, "found 4 cells"),
        ("[][]X", "[[]]X", 1, "half a tile at row 1, column 1"),
        ("nn[]X\nuu", "[][]X\n[]", 2, "1-2 at row 2, column 1 is also at row 1, column 1"),
        ("nnn\nuuu", "[]n\n[]u", 9, "1-2 at row 1, column 1 is not in the list"),
        ("nnn\nuuu\n0", "impossible", 9, "the puzzle has one"),
        ("nnn\nuuu\n0", "", 7, "ends too soon"),
        ("uuu\n0\n", "uuu\n0\n\nimpossible", 13, "more answers than puzzles"),
    ] {
        assert_fault(judge_sample(&ANSWER.replace(right, wrong)), line, words);
    }
    let spare = "1 2 2\n0 1  2 3\n0 1";
    assert!(check(&game(spare, false), "[]").is_ok());
    assert_fault(check(&game(spare, true), "[]"), 1, "2-3 is not used");
}

#[test]
fn generated_games_differ_and_have_one_solution() {
    let cancel = CancelToken::new();
    let texts: HashSet<_> =
        (0..10).map(|seed| Domino::generate(9, seed, &cancel).unwrap()).collect();
    assert_eq!(texts.len(), 10);
    assert!(texts.contains(&Domino::generate(9, 3, &cancel).unwrap()));
    let small = (1..9).map(|size| Domino::generate(size, 1, &cancel).unwrap());
    for text in small.chain(texts) {
        assert_eq!(count(game(&text, true).problem()), 1, "{text}");
    }
    let refused = Domino::generate(10, 0, &cancel);
    assert!(matches!(refused, Err(GenerateError::Size { least: 1, most: 9, .. })));
    cancel.cancel();
    assert_eq!(Domino::generate(9, 0, &cancel), Err(GenerateError::Cancelled));
}

/// Every picture of whole tiles, whatever their numbers.
fn pictures(grid: &mut Vec<Vec<u8>>, found: &mut Vec<Vec<Vec<u8>>>) {
    let open = grid
        .iter()
        .enumerate()
        .find_map(|(r, row)| Some((r, row.iter().position(|&c| c == b'?')?)));
    let Some((row, column)) = open else { return found.push(grid.clone()) };
    for (below, right, halves) in [(row, column + 1, b"[]"), (row + 1, column, b"nu")] {
        if grid.get(below).and_then(|row| row.get(right)) == Some(&b'?') {
            [grid[row][column], grid[below][right]] = *halves;
            pictures(grid, found);
            [grid[row][column], grid[below][right]] = *b"??";
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_matrix_and_the_checker_accept_the_same_pictures(
        rows in 1..4usize,
        columns in 2..5usize,
        cells in "[0-3X]{12}",
        tiles in proptest::sample::subsequence(&["00", "01", "02", "03", "11", "12", "13", "22", "23", "33"][..], 3..=10),
        all_tiles in proptest::bool::weighted(0.2),
    ) {
        let board: Vec<&str> = (0..rows).map(|row| &cells[row * columns..][..columns]).collect();
        let game = game(&format!("{rows} {columns} {}\n{}\n{}", tiles.len(), tiles.join(" "), board.join("\n")), all_tiles);
        let blank = |cell: u8| if cell == b'X' { cell } else { b'?' };
        let mut found = Vec::new();
        pictures(&mut board.iter().map(|row| row.bytes().map(blank).collect()).collect(), &mut found);
        let right = found.iter().filter(|grid| check(&game, str::from_utf8(&grid.join(&b'\n')).unwrap()).is_ok());
        prop_assert_eq!(count(game.problem()), right.count() as u64);
        assert_sound(&game);
    }

    #[test]
    fn mutated_input_is_handled(text in mutated(&[SAMPLE])) {
        Domino::parse(&text).for_each(|game| assert_handled(game, &text));
    }

    #[test]
    fn a_spoiled_answer_is_refused_unless_only_its_spacing_changed(answer in mutated(&[ANSWER])) {
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        match judge_sample(&answer) {
            Ok(()) => prop_assert_eq!(bare(&answer), bare(ANSWER)),
            Err(error) => assert_placed(&error, &answer),
        }
    }
}
