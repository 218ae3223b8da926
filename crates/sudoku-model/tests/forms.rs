//! Pencil marks, the forms of other programs and sites, and the kinds of sudoku that are not read.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use puzzle_model::{Explain, ParseError, Puzzle, Style};
use sudoku_model::{Rules, Sudoku};
use support::*;

const LINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const MARKS: &str = include_str!("../../../fixtures/sudoku/pencil-line.txt");
const MARKS_SOLVED: &str = include_str!("../../../fixtures/sudoku/pencil-line.solved");

fn all(text: &str) -> Result<Vec<Sudoku>, ParseError> {
    Sudoku::parse(text, Rules::Classic).collect()
}

/// The cells of the only solution of the only puzzle.
#[track_caller]
fn solved(input: &str) -> String {
    let puzzles = all(input).unwrap_or_else(|error| panic!("{error}\n{input}"));
    let found = solutions(puzzles[0].problem(), 2);
    assert_eq!((puzzles.len(), found.len()), (1, 1), "{input}");
    text(&puzzles[0], &found[0], Style::Plain).replace(|c: char| !c.is_alphanumeric(), "")
}

fn wrapped(cells: &str, width: usize) -> String {
    cells
        .as_bytes()
        .chunks(width)
        .map(|row| format!("{}\n", str::from_utf8(row).unwrap()))
        .collect()
}

#[test]
fn every_layout_of_pencil_marks_is_the_same_puzzle() {
    let marks = MARKS.trim();
    let cells = Vec::from_iter((0..81).map(|cell| &marks[9 * cell..][..9]));
    let lists = Vec::from_iter(cells.iter().map(|cell| cell.replace('.', "")));
    let squares =
        (0..729).map(|at| &cells[at / 81 * 9 + at % 27 / 3][at / 27 % 3 * 3 + at % 3..][..1]);
    for form in [
        marks.to_owned(),
        format!("{} rated 9.1\r\n", marks.replace('.', "0")),
        wrapped(marks, 81),
        wrapped(&String::from_iter(squares), 27),
        cells.join(" "),
        lists.join(","),
        String::from_iter(cells.chunks(9).map(|row| row.join(" ") + "\n")),
        String::from_iter(
            lists.chunks(9).map(|row| format!(".---.\r\n| {} |\r\n", row.join("\t"))),
        ),
        String::from_iter(lists.chunks(9).map(|row| format!("{{{}}}\n", row.join("};{")))),
    ] {
        assert_eq!(solved(&form), MARKS_SOLVED.trim());
        assert_eq!(all(&format!("{LINE}\n{form}\n{LINE}")).unwrap().len(), 3, "{form}");
    }
    assert_eq!(solved("1 234 34 4\n3 4 12 2\n2 1 4 3\n4 3 2 1\n"), "1234341221434321");
}

#[test]
fn pencil_marks_bind_answers_and_must_be_in_place() {
    let open = |first: &str| all(&format!("{first}{}", "123456789".repeat(80))).unwrap().remove(0);
    assert!(check(&open("....56..."), SOLVED).is_ok());
    assert!(check(&open("12......."), SOLVED).unwrap_err().cause().contains("no pencil mark 5"));
    assert_eq!(open(".........").obstacle().unwrap(), "r1c1 has no pencil mark");
    assert!(all(&format!("2{}", &MARKS[1..])).unwrap_err().cause().contains("out of place"));
    let large = all(&format!("123{}", ".".repeat(726))).unwrap().remove(0);
    assert_eq!(large.problem().options().len(), 27 * 27 * 27);
}

#[test]
fn a_puzzle_is_found_among_what_sites_and_programs_save_with_it() {
    let (zeros, grid) = (LINE.replace('.', "0"), wrapped(LINE, 9));
    let rows = Vec::from_iter(
        wrapped(&zeros, 9).lines().map(|row| row.replace("", ",")[1..18].to_owned()),
    );
    for form in
        [
            format!("https://example.org/play?lang=en&bd={zeros}&t=1#top"),
            format!("https://example.org/{LINE}"),
            format!("{LINE}:1:{SOLVED}"),
            format!(":0000:x:{LINE}:::"),
            format!("{SOLVED}|{LINE}"),
            format!("# a list\n49151\n{LINE}"),
            format!("1000\n{grid}"),
            format!("Level: killer\n{grid}"),
            format!("Sudoku 9x9, or 9 x 9\n{grid}"),
            format!("0,1,2,3,4,5,6,7,8\n{}", rows.join("\n")),
            format!(
                ",0,1,2,3,4,5,6,7,8\n{}",
                String::from_iter((0..9).map(|at| format!("{at},{}\n", rows[at])))
            ),
            format!("array([[{}]])", rows.join("],\n  [")),
            format!("{grid},,,,,,,,\n"),
            format!("```csv\n{grid}```"),
            String::from_iter(grid.lines().map(|row| row.replace("", ",")[1..].to_owned() + "\n")),
            String::from_iter(
                grid.lines().map(|row| format!(",,,,,,,,\n{}\n", &row.replace("", ",")[1..18])),
            ),
            format!(
                "[Properties]\nLevel=3\n[Puzzle]\n{grid}[State]\n{}[PencilMarks]\n12,3\n",
                wrapped(SOLVED, 9)
            ),
            String::from_iter(grid.lines().map(|row| {
                Vec::from_iter(row.matches(|_| true)).join(",").replace('.', "__") + "\n"
            })),
        ]
    {
        assert_eq!(solved(&form), SOLVED);
    }
    let letters = |cells: &str| {
        String::from_iter(
            cells.bytes().map(|cell| if cell == b'.' { '-' } else { char::from(cell + 16) }),
        )
    };
    for form in [letters(LINE), wrapped(&letters(LINE), 9), letters(LINE).to_lowercase()] {
        assert_eq!(solved(&form), letters(SOLVED));
    }
}

#[test]
fn other_kinds_are_refused_by_name_and_get_no_answer() {
    let is_gap = |along, across| (9..12).contains(&along) && !(6..15).contains(&across);
    let samurai = |gap: &str| {
        let cell = |at: usize| match (at / 21, at % 21) {
            (row, column) if is_gap(row, column) || is_gap(column, row) => gap,
            _ => &LINE[at % 81..][..1],
        };
        String::from_iter(
            (0..21).map(|row| String::from_iter((0..21).map(|at| cell(21 * row + at))) + "\n"),
        )
    };
    let (grid, empty) = (wrapped(LINE, 9), wrapped(&".".repeat(81), 9));
    let cages = String::from_iter((0..81_u8).map(|cell| char::from(b'a' + cell / 3 % 26)));
    let jigsaw =
        "111111122113444422133455442334455222366657777366559997366659977386858997888888997";
    for (text, kind) in [
        (samurai(" "), "samurai"),
        (samurai("."), "samurai"),
        (samurai("#"), "samurai"),
        (samurai("").replace('\n', ""), "samurai"),
        (format!("Samurai 1\n{grid}"), "samurai"),
        (format!("{LINE} {jigsaw}"), "jigsaw"),
        (format!("{LINE}\n{jigsaw}"), "jigsaw"),
        (format!("{LINE}\n{}", jigsaw.replace('9', "0")), "jigsaw"),
        (format!("{grid}\n{}", wrapped(jigsaw, 9)), "jigsaw"),
        (format!("[Puzzle]\n{grid}[Regions]\n{}", wrapped(jigsaw, 9)), "jigsaw"),
        (format!("https://example.org/jigsaw?shape=3&bd={LINE}"), "jigsaw"),
        (format!("{}a = 12\nb = 7\n", wrapped(&cages, 9)), "killer"),
        (format!("{empty}12 r1c1 r1c2\n"), "killer"),
        (format!("{empty}cage 12: 1,1 1,2\n"), "killer"),
        (format!("https://example.org/SudokuX.aspx?bd={LINE}"), "diagonals"),
        (format!("Sudoku X\n{grid}"), "diagonals"),
        (format!("Anti-knight sudoku\n{grid}"), "further rules"),
        (format!("[\"{LINE}\", \"{LINE}\"]"), "a second puzzle"),
        (format!("{LINE},{LINE}"), "a second puzzle"),
        (LINE.replace('.', "o"), "`o` is no digit"),
        ("3x3::k:3841:3841:5890:".to_owned(), "killer"),
    ] {
        let first = Sudoku::parse(&text, Rules::Classic).next().unwrap();
        assert!(
            first.as_ref().is_err_and(|error| error.cause().contains(kind)),
            "{text}\n{:?}",
            first.err()
        );
    }
    assert_eq!(solved(&format!("# a killer\n{LINE} a real killer")), SOLVED);
    assert!(Sudoku::parse(&format!("Sudoku X\n{grid}"), Rules::Diagonal).all(|read| read.is_ok()));
}
