//! The head and tail puzzle: reading, solving, judging and generating it.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::HashSet;

use exact_cover::CancelToken;
use proptest::prelude::*;
use puzzle_model::{Explain, GenerateError, Puzzle, Style};
use support::*;
use triangle_model::Triangle;

const SAMPLE: &str = "OzL\ncoe\nooc\nElz\nlgZ\noEc\ngZO\ngez\nzEL\nZGC\noCc\nZog\nOlG\nGCe\nzEE\neZL\n\
    Gz\nOZ\nLO\nOZ\nClze\n";
const ANSWER: &str =
    "gZO\noCc\ncoE\nezg\nlgZ\nGCZ\nzEl\neGC\ncoo\noec\nEzE\neZL\nzLO\nogZ\nGOl\nLzE\n";
/// Any of the three corners can hold the odd piece.
const THREE_WAYS: &str = "aaa\naaa\naaA\nAAa\nAA\nAA\nAA\n";

fn triangle(text: &str) -> Triangle {
    Triangle::parse(text).unwrap()
}

#[test]
fn the_sample_is_solved_however_it_was_saved() {
    let typed = [SAMPLE.replace('\n', "\n\n"), SAMPLE.replace('z', " z ")];
    for text in saved_forms(SAMPLE).into_iter().chain(typed) {
        assert_eq!(count(triangle(&text).problem()), 1, "{text}");
        assert_eq!(first_text(&triangle(&text)), ANSWER);
    }
}

#[test]
fn equal_pieces_and_equal_turns_count_once() {
    let puzzle = triangle(THREE_WAYS);
    assert_eq!(count(puzzle.problem()), 3);
    assert_eq!(puzzle.problem().items().len(), 4 + 3 + 3);
    assert_sound(&puzzle);
}

#[test]
fn faults_are_named_in_place() {
    for (right, wrong, line, words) in [
        (SAMPLE, "\n", 1, "empty"),
        ("OzL", "OzLz", 1, "has 4 letters; expected 3 letters for piece 1"),
        ("ooc", "o0c", 3, "`0` is neither"),
        ("ooc\n", "", 16, "piece 16 (a board of side 4 takes 21 lines, and there are 20)"),
        ("ooc\n", "ooc\nooc\n", 17, "rim to the left and right of row 1"),
        ("Clze", "Clz", 21, "4 letters for the bottom rim"),
        ("Clze", "", 20, "ends too soon"),
        ("Clze", "Clze\nend", 22, "follows the bottom rim"),
        ("OzL\n", "Fun\nOzL\n", 17, "there are 22"),
    ] {
        assert_fault(Triangle::parse(&SAMPLE.replace(right, wrong)), line, words);
    }
    assert_fault(Triangle::parse(&"aaa\n".repeat(20_000)), 1, "at most 100");
}

#[test]
fn obstacles_are_named() {
    let obstacle = |text: &str| triangle(text).obstacle().unwrap();
    assert!(obstacle(&SAMPLE.replace("ooc", "oOc")).contains("heads and tails do not balance"));
    assert_eq!(obstacle("acb\nAB\nC"), "no piece fits in row 1, place 1");
}

#[test]
fn an_answer_lists_every_solution_once_in_any_order() {
    let puzzle = triangle(THREE_WAYS);
    let found = solutions(puzzle.problem(), 3);
    let answer = |order: &[usize]| {
        let all = order.iter().map(|&at| text(&puzzle, &found[at], Style::Plain) + "\n");
        judge(&[&puzzle], &all.collect::<String>())
    };
    assert_eq!(answer(&[2, 0, 1]), Ok(()));
    assert_fault(answer(&[2, 0]), 9, "lists 2 solutions; expected 3");
    assert_fault(answer(&[2, 0, 2]), 11, "repeats the one on line 1");
    assert_fault(judge(&[&puzzle], "Unsolvable\n"), 1, "has one");
    assert_eq!(judge(&[&triangle("acb\nAB\nC")], "Unsolvable"), Ok(()));
}

#[test]
fn wrong_pieces_are_named_in_place() {
    for (right, wrong, line, words) in [
        ("gZO", "gOZ", 1, "not in the puzzle"),
        ("gZO", "ZOg", 1, "left edge in row 1, place 1 meets `G` on the rim; expected `g`"),
        ("coE", "oEc", 3, "on its neighbour"),
        ("oCc", "gZO", 2, "once too often"),
        ("oCc", "oCq", 2, "no piece shows `q`"),
        ("oCc", "oC", 2, "found 2 edges"),
        ("LzE\n", "", 15, "found 15 pieces"),
    ] {
        assert_fault(check(&triangle(SAMPLE), &ANSWER.replace(right, wrong)), line, words);
    }
}

#[test]
fn generated_puzzles_differ_and_have_one_solution() {
    let cancel = CancelToken::new();
    let texts: HashSet<_> =
        (0..20).map(|seed| Triangle::generate(4, seed, &cancel).unwrap()).collect();
    assert_eq!(texts.len(), 20);
    let other_sizes = (1..=9).map(|size| Triangle::generate(size, 1, &cancel).unwrap());
    for text in other_sizes.chain(texts) {
        assert_eq!(count(triangle(&text).problem()), 1, "{text}");
        assert_sound(&triangle(&text));
    }
    let refused = Triangle::generate(0, 0, &cancel);
    assert!(matches!(refused, Err(GenerateError::Size { least: 1, most: 10, .. })));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[SAMPLE, THREE_WAYS])) {
        assert_handled(Triangle::parse(&text), &text);
    }

    #[test]
    fn a_spoiled_answer_is_refused_unless_only_its_spacing_changed(answer in mutated(&[ANSWER])) {
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        match judge(&[&triangle(SAMPLE)], &answer) {
            Ok(()) => prop_assert_eq!(bare(&answer), bare(ANSWER)),
            Err(error) => assert_placed(&error, &answer),
        }
    }
}
