//! Reading, solving, judging and making sudoku.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use exact_cover::{CancelToken, Solver};
use proptest::prelude::*;
use puzzle_model::{Explain, ParseError, Puzzle, Subproblem};
use sudoku_model::{Rules, Sudoku};
use support::*;

const LINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SMALL: &str = "Grid 1\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . .\n";

fn all(text: &str) -> Result<Vec<Sudoku>, ParseError> {
    Sudoku::parse(text, Rules::Classic).collect()
}

#[track_caller]
fn one(text: &str) -> Sudoku {
    let mut all = all(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

fn clues(puzzle: &Sudoku) -> Vec<exact_cover::OptionId> {
    let mut options = Vec::new();
    puzzle.forced(&mut options);
    options
}

/// The cells as a grid, with texts for a blank, between cells, between boxes and between bands.
fn drawn(cells: &str, [blank, between, bar, rule]: [&str; 4], [left, right]: [&str; 2]) -> String {
    let cells = Vec::from_iter(cells.chars().map(|cell| cell.to_string().replace('.', blank)));
    let row = |row: &[String]| {
        let boxes = Vec::from_iter(row.chunks(3).map(|cells| cells.join(between)));
        format!("{left}{}{right}\n", boxes.join(bar))
    };
    Vec::from_iter(cells.chunks(27).map(|band| String::from_iter(band.chunks(9).map(row))))
        .join(rule)
}

#[test]
fn every_way_to_print_a_puzzle_is_the_same_puzzle() {
    let with_blank_row = format!("{}{}", ".".repeat(9), &LINE[9..]);
    for cells in [LINE, &with_blank_row] {
        let forms = [
            format!("# made up\n{cells} easy, by no one\n"),
            format!("id,solution,puzzle\n7,{SOLVED},\"{}\"\n", cells.replace('.', "0")),
            format!("00015097c6c3 {cells}  7.2\n"),
            drawn(cells, ["0", ",", ",", ""], ["", ","])
                .replace('\n', "")
                .trim_end_matches(',')
                .to_owned()
                + "\n",
            format!("Grid 01\n{}", drawn(cells, ["0", "", "", ""], ["", ""])),
            drawn(cells, [".", " ", " | ", "------+-------+------\n"], ["", ""]),
            drawn(cells, [".", "", "|", "---|---|---\n"], ["", ""]),
            drawn(cells, ["_", " ", "  ", "\n"], ["", ""]),
            drawn(cells, ["-", " ", " | ", "---------------------\n"], ["| ", " |"]),
            drawn(cells, ["x", "", " ", ""], ["", ""]),
            drawn(cells, ["", ",", ",", ""], ["", ""]),
            drawn(cells, ["", ";", ";", ""], ["", ""]),
            drawn(cells, [" ", " │ ", " ║ ", "╠═══╪═══╬═══╣\n"], ["║ ", " ║"]),
            format!("[\n{}]\n", drawn(cells, ["0", ", ", ", ", ""], ["[", "],"])),
        ];
        for text in
            forms.iter().flat_map(|form| saved_forms(form).into_iter().chain([form.clone()]))
        {
            assert_eq!(clues(&one(&text)), clues(&one(cells)), "{text}");
        }
    }
    assert_eq!(clues(&one(&drawn(LINE, ["", "\t", "\t", ""], ["", ""]))), clues(&one(LINE)));
}

#[test]
fn a_line_is_answered_by_a_line_and_a_grid_by_a_grid() {
    assert_eq!(first_text(&one(LINE)), format!("{SOLVED}\n"));
    let grid = one(&drawn(LINE, ["0", "", "", ""], ["", ""]));
    assert_eq!(
        first_text(&grid),
        drawn(SOLVED, ["", " ", " | ", "------+-------+------\n"], ["", ""])
    );
    assert_eq!(json(&grid, &solutions(grid.problem(), 1)[0])["grid"][1][0], 6);
    [LINE, SMALL, "1..............."].iter().for_each(|text| assert_sound(&one(text)));
}

#[test]
fn the_empty_grids_have_their_published_counts() {
    let total = |size: usize, rules| {
        count(Sudoku::parse(&".".repeat(size * size), rules).next().unwrap().unwrap().problem())
    };
    assert_eq!([total(4, Rules::Classic), total(4, Rules::Diagonal)], [288, 48]);
    assert_eq!([total(5, Rules::Classic), total(6, Rules::Diagonal)], [161_280, 8_640]);
}

#[test]
fn large_puzzles_keep_their_own_symbols() {
    let digit = |cell: usize| (cell / 16 * 4 + cell / 64 + cell % 16) % 16;
    let numbers = Vec::from_iter((1..=16).map(|number| format!("{number} ")));
    let alphabets = ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"];
    for symbols in alphabets
        .map(|all| Vec::from_iter(all.chars().map(String::from)))
        .into_iter()
        .chain([numbers])
    {
        let blank = if symbols[0].len() > 1 { ". " } else { "." };
        let cells = Vec::from_iter(
            (0..256).map(|cell| if cell % 7 == 3 { blank } else { &symbols[digit(cell)] }),
        );
        let solved = String::from_iter((0..256).map(|cell| symbols[digit(cell)].trim()));
        for text in [cells.concat(), Vec::from_iter(cells.chunks(16).map(<[_]>::concat)).join("\n")]
        {
            assert_eq!(first_text(&one(&text)).replace([' ', '|', '-', '+', '\n'], ""), solved);
            assert_sound(&one(&text));
        }
    }
    assert_eq!(all(&"1...........2...\n".repeat(16)).unwrap().len(), 16);
}

#[test]
fn bars_say_which_way_the_boxes_lie() {
    let grid =
        |bar| format!("1 . {bar} . . {bar} . .\n. . {bar} 1 . {bar} . .\n{}", "......\n".repeat(4));
    assert_eq!((one(&grid("|")).obstacle(), one(&grid("")).obstacle().is_some()), (None, true));
}

#[test]
fn clashes_and_faults_are_named_by_cell() {
    let clash = one(&LINE.replacen("53.", "536", 1)).obstacle().unwrap();
    assert_eq!(clash, "the clue 6 stands twice in box 1, at r1c3 and r2c1");
    let puzzle = one(LINE);
    assert_fault(check(&puzzle, &SOLVED.replacen("53", "35", 1)), 1, "r1c1 has lost its clue");
    assert_fault(check(&puzzle, &SOLVED.replacen("46", "64", 1)), 1, "6 stands twice in box 1");
    assert_fault(check(&puzzle, LINE), 1, "r1c3 is blank");
    assert_fault(check(&puzzle, &SOLVED[1..]), 1, "found 80 cells");
    for (text, line, words) in [
        (format!("{LINE}\n{} a comment", &LINE[1..]), 2, "found 80 cells"),
        (LINE.replace('9', "o"), 1, "`o` is no digit"),
        (SMALL.replace('3', "5"), 5, "expected 1 to 4"),
        (SMALL.replace('3', ""), 5, "found 3 cells; expected 4, as in the row on line 2"),
        (SMALL.replace(". 3 | . .\n", ""), 5, "ends after 3 rows"),
        ("\npuzzle,solution".to_owned(), 2, "no puzzle"),
    ] {
        assert_fault(all(&text), line, words);
    }
}

#[test]
fn a_new_puzzle_has_one_solution_and_no_clue_to_spare() {
    for (size, rules) in
        [(4, Rules::Classic), (6, Rules::Diagonal), (9, Rules::Classic), (10, Rules::Classic)]
    {
        let made = |seed| Sudoku::generate(size, rules, seed, &CancelToken::new()).unwrap();
        let text = made(1);
        assert!(text == made(1) && text != made(2));
        let total = |text: &str| {
            solutions(Sudoku::parse(text, rules).next().unwrap().unwrap().problem(), 2).len()
        };
        assert_eq!(total(&text), 1, "{text}");
        for (at, _) in text.match_indices(char::is_numeric).filter(|_| size <= 9) {
            assert_eq!(total(&format!("{}.{}", &text[..at], &text[at + 1..])), 2);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_puzzle_and_its_task_agree_with_the_rules(cells in "[1-4.]{3}\\.{5}[1-4.]{2}\\.{6}") {
        let (puzzle, empty) = (one(&cells), one(&".".repeat(16)));
        let grids = solutions(empty.problem(), 288).into_iter().map(|grid| text(&empty, &grid, Default::default()));
        let right = grids.filter(|grid| check(&puzzle, grid).is_ok()).count() as u64;
        let shared = puzzle.as_subproblem().unwrap().shared_problem();
        let task = Solver::new(shared).force(clues(&puzzle));
        prop_assert_eq!(task.is_err(), puzzle.obstacle().is_some());
        prop_assert_eq!(task.map_or(0.into(), |task| task.count().unwrap()), right);
        prop_assert_eq!(count(puzzle.problem()), right);
    }

}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[LINE, SMALL, "1,,,\n,,2,\n,3,,\n,,,\n", "|1| | | |\n|-|2|-|-|\n----\n||||4|\n"])) {
        Sudoku::parse(&text, Rules::Classic).for_each(|puzzle| assert_handled(puzzle, &text));
    }
}
