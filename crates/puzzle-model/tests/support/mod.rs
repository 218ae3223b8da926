//! What must hold in every family. The tests of each model crate include this file.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::HashSet;

use exact_cover::{Count, Problem, Solution, Solver};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use puzzle_model::{
    Answer, Convention, ParseError, Puzzle, Style, Symmetric, Term, contact_sheet, lines,
};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2011), failure_persistence: None, ..Config::default() }
}

pub fn count(problem: &Problem) -> Count {
    Solver::new(problem).count().unwrap()
}

pub fn solutions(problem: &Problem, most: usize) -> Vec<Solution> {
    Solver::new(problem).solutions().take(most).map(Result::unwrap).collect()
}

pub fn text(puzzle: &dyn Puzzle, solution: &Solution, style: Style) -> String {
    let mut text = String::new();
    puzzle.write_text(solution, style, &mut text);
    text
}

/// The text of a solution, marked where the `other` differs.
pub fn marked_text(puzzle: &dyn Puzzle, solution: &Solution, other: &Solution) -> String {
    let mut text = String::new();
    puzzle.assembly(solution, Some(other)).write_text(Style::Plain, &mut text);
    text
}

pub fn first_text(puzzle: &dyn Puzzle) -> String {
    text(puzzle, &solutions(puzzle.problem(), 1)[0], Style::Plain)
}

pub fn json(puzzle: &dyn Puzzle, solution: &Solution) -> serde_json::Value {
    serde_json::from_str(puzzle.assembly(solution, None).to_json().get()).unwrap()
}

/// The texts in a solution's picture, which must be well-formed XML.
pub fn picture_texts(puzzle: &dyn Puzzle, solution: &Solution) -> Vec<String> {
    let svg = contact_sheet(&[puzzle.picture(solution, None).unwrap()]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

pub fn check(puzzle: &dyn Puzzle, solution: &str) -> Result<Vec<usize>, ParseError> {
    puzzle.check(&lines(solution).collect::<Vec<_>>())
}

/// What `--check` does.
pub fn judge(puzzles: &[&dyn Puzzle], text: &str) -> Result<(), ParseError> {
    let mut answer = Answer::new(text, puzzles.len());
    for &puzzle in puzzles {
        answer.check(puzzle)?.verify(&count(puzzle.problem()))?;
    }
    answer.finish()
}

/// The first few solutions are right by the rules, differ, and can be written in every form.
pub fn assert_sound(puzzle: &dyn Puzzle) {
    let found = solutions(puzzle.problem(), 6);
    let mut keys = HashSet::new();
    for solution in &found {
        assert_eq!(puzzle.obstacle(), None);
        let plain = text(puzzle, solution, Style::Plain);
        assert!(plain.ends_with('\n') && plain.lines().all(|line| !line.trim().is_empty()));
        let key = check(puzzle, &plain).unwrap_or_else(|error| panic!("{error}\n{plain}"));
        let marked = marked_text(puzzle, solution, &found[0]);
        if puzzle.convention() == Convention::One {
            assert_eq!(check(puzzle, &marked).as_ref(), Ok(&key), "{marked}");
        }
        assert_eq!(marked.matches('*').count() > plain.matches('*').count(), *solution != found[0]);
        assert!(keys.insert(key), "found twice:\n{plain}");
    }
    if let Some(solution) = found.first() {
        let coloured = text(puzzle, solution, Style::Coloured);
        let after_codes =
            coloured.split("\x1b[").skip(1).map(|part| part.split_once('m').unwrap().1);
        let stripped: String = coloured.split("\x1b[").take(1).chain(after_codes).collect();
        assert_eq!(stripped, text(puzzle, solution, Style::Plain));
        assert!(json(puzzle, solution).is_object());
        picture_texts(puzzle, solution);
    }
}

pub fn sum(terms: &[Term]) -> Count {
    terms.iter().map(|term| count(term.problem()) * &term.coefficient().into()).sum()
}

/// The number of symmetry classes, by the terms alone.
pub fn counted_classes(puzzle: &dyn Symmetric) -> Count {
    let symmetry = puzzle.symmetry().unwrap();
    let (classes, remainder) = sum(symmetry.terms()).div_rem(symmetry.divisor()).unwrap();
    assert_eq!(remainder, 0);
    classes
}

/// One solution of each symmetry class, which must be as many as are counted.
pub fn representatives(puzzle: &dyn Symmetric) -> Vec<Solution> {
    let symmetry = puzzle.symmetry().unwrap();
    let found = solutions(symmetry.problem(), usize::MAX);
    let listed: Vec<_> = found.iter().filter_map(|found| symmetry.class_once(found)).collect();
    let classes: HashSet<_> = found.iter().map(|found| symmetry.class_of(found)).collect();
    assert_eq!(classes, listed.iter().cloned().collect());
    assert_eq!(counted_classes(puzzle), listed.len() as u64);
    listed
}

/// The same file as other people and programs save it.
pub fn saved_forms(text: &str) -> Vec<String> {
    vec![
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', "\u{85}"),
        text.replace('\n', "\u{2028}"),
        text.trim_end().to_owned(),
        format!("\n\n{text}\n\n\x1a"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        format!("  {}", text.replace('\n', " \n  ")),
        format!("Sunday's puzzle: no. 7\n\n{text}"),
    ]
}

/// One of the samples with a few slips in it, or bytes at random.
pub fn mutated(samples: &'static [&'static str]) -> impl Strategy<Value = String> {
    const SNIPPETS: &[&str] = &[
        "",
        "",
        "\n",
        "\n\n",
        "\r",
        " ",
        "0",
        "1",
        "9",
        "99999999999999999999",
        "x",
        "X",
        "A",
        "a",
        "#",
        ".",
        "\"",
        "[",
        "]",
        ":",
        ",",
        "=",
        "*",
        "│",
        "é",
        "ß",
        "İ",
        "\u{301}",
        "\u{a0}",
        "\0",
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..3usize, select(SNIPPETS)), 1..4);
    let edited = (select(samples), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, removed, snippet) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), snippet.bytes());
        }
        bytes
    });
    prop_oneof![9 => edited, 1 => prop::collection::vec(any::<u8>(), 0..60)]
        .prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// An error's span must be a part of the text, on the line that the error names.
pub fn assert_placed(error: &ParseError, text: &str) {
    assert!(text.get(error.span()).is_some(), "{error:?}");
    let (before, rest) = text.split_at(error.span().start);
    let within_line_end = rest.trim_start_matches('\r').starts_with('\n');
    let before = if within_line_end { before.trim_end_matches('\r') } else { before };
    let (ended, last) = before.rsplit_once('\n').unwrap_or(("", before));
    let returns = ended.split('\n').map(|line| line.trim_end_matches('\r')).chain([last]);
    let line = 1 + before.matches('\n').count() + returns.flat_map(|l| l.matches('\r')).count();
    assert_eq!(error.line(), line, "{error:?}");
}

/// Whatever a reader made of a text is an error in its place, or a puzzle that can be drawn.
pub fn assert_handled<P: Puzzle>(outcome: Result<P, ParseError>, text: &str) {
    match outcome {
        Err(error) => assert_placed(&error, text),
        Ok(puzzle) => {
            puzzle.metadata().warnings.iter().for_each(|warning| assert_placed(warning, text));
            let first = Solver::new(puzzle.problem()).node_limit(2_000).first();
            if let Ok(Some(solution)) = first {
                assert_eq!(puzzle.obstacle(), None);
                let written = self::text(&puzzle, &solution, Style::Plain);
                assert!(check(&puzzle, &written).is_ok(), "{written}");
            }
        }
    }
}

/// Asserts the line of an error, and some words of its message.
#[track_caller]
pub fn assert_fault<T>(outcome: Result<T, ParseError>, line: usize, words: &str) {
    let Err(error) = outcome else { panic!("no fault; expected {words:?}") };
    assert!(error.line() == line && error.to_string().contains(words), "{error}");
}
