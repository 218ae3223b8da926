//! The list of families. A new one is its model, and an entry here.

use std::iter;
use std::ops::Range;

use puzzle_model::{Convention, Document, ParseError, Puzzle};
use sudoku_model::Sudoku;
use tiling_model::{Domino, Dominosa, Tilings};
use triangle_model::{Edges, Triangle};

use super::dlx::{self, Dlx};
use super::matrix::{self, Matrix};
use super::{Facts, Parsed};

pub(super) static FAMILIES: &[Facts] = &[
    Facts {
        name: "domino",
        about: "Cover boards of digits with given dominoes",
        legend: "rows, columns and tiles; the tiles; the board, with X for a covered cell",
        example: "2 3 2\n0 1 1 1\n0 1 X\n1 1 X\n0 0 0\n",
        commands: "excover domino < games.in           a tiling of each board, and the number of others\n\
                   excover domino games.in --count     the totals alone",
        parse: |text, reading| match reading.all_tiles {
            true => batch(Domino::parse_all_tiles(text)),
            false => batch(Domino::parse(text)),
        },
        has_spare_tiles: true,
        generator: Some((|size, _, seed, cancel| Domino::generate(size, seed, cancel), 6)),
        convention: Convention::OneAndOthers,
        is_batch: true,
        ..USUAL
    },
    Facts {
        name: "dominosa",
        about: "Find the full set of dominoes in a grid of numbers",
        legend: "a grid, or one game ID a line, such as 3:31233020110223301210",
        example: "0 0 1\n0 1 1\n",
        commands: "excover dominosa grid.txt           one solution\n\
                   excover dominosa grid.txt --unique  whether there is exactly one",
        parse: |text, _| batch(Dominosa::parse(text)),
        generator: Some((|size, _, seed, cancel| Dominosa::generate(size, seed, cancel), 6)),
        is_batch: true,
        ..USUAL
    },
    Facts {
        name: "triangle",
        about: "Fill a triangle with pieces whose heads and tails match",
        legend: "the pieces clockwise; the rim left and right of each row; the bottom rim",
        example: "BcA\nFDe\ngEC\nGHa\nab\ndh\nfA\n",
        commands: "excover triangle                    every solution of input.txt, into output.txt\n\
                   excover triangle pieces.txt --first",
        parse: |text, _| single(Triangle::parse(text)),
        generator: Some((|size, _, seed, cancel| Triangle::generate(size, seed, cancel), 4)),
        convention: Convention::All,
        usual_files: Some(("input.txt", "output.txt")),
        ..USUAL
    },
    Facts {
        name: "solve",
        about: "Solve any exact-cover problem, given in Knuth's DLX text",
        legend: "primary items, then | and secondary items; then one option a line",
        example: "a b c | x\na b x:red\nc x:red\nb c x:blue\n",
        commands: "excover solve problem.dlx           one solution\n\
                   excover solve problem.dlx --count --checkpoint problem.checkpoint",
        parse: |text, reading| single(Dlx::parse(text, reading)),
        free_text: dlx::items_and_options,
        is_matrix: true,
        has_costs: true,
        ..USUAL
    },
    Facts {
        name: "tiling",
        about: "Pack polyominoes, polyhexes, polyiamonds or polycubes into a board",
        legend: "TOML; or a .xmpuzzle file of BurrTools",
        example: "board = \"3x20\"\nset = \"pentominoes\"\n",
        commands: "excover tiling puzzle.toml --format svg -o solution.svg\n\
                   excover tiling puzzle.toml --count --up-to-symmetry",
        parse_batch: Some(|text, reading| {
            Ok(Box::new(Tilings::parse_with(text, reading.tiling())?))
        }),
        has_solids: true,
        has_costs: true,
        free_text: toml_strings,
        has_symmetry: true,
        ..USUAL
    },
    Facts {
        name: "edges",
        about: "Lay squares or triangles so that their edges match",
        legend: "TOML; each piece's edges clockwise, and A meets a",
        example: "board = \"square 2x2\"\n\
                  match = \"opposite\"\n\
                  pieces = [\"xABx\", \"xxCa\", \"bDxx\", \"cxxd\"]\n",
        commands: "excover edges puzzle.toml           one solution\n\
                   excover edges puzzle.toml --all --up-to-symmetry",
        parse: |text, _| single(Edges::parse(text)),
        free_text: toml_strings,
        has_symmetry: true,
        ..USUAL
    },
    MATRIX,
    Facts {
        name: "sudoku",
        about: "Solve sudoku of size 4 to 36, one or a million",
        legend: "a grid, or one puzzle a line, with . or 0 for a blank",
        example: "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n",
        commands: "excover sudoku puzzles.txt          the solution of each puzzle\n\
                   excover sudoku puzzles.txt --unique whether there is exactly one",
        parse: |text, reading| batch(Sudoku::parse(text, reading.rules())),
        is_whole_line: Some(Sudoku::is_whole_line),
        generator: Some((
            |size, reading, seed, cancel| Sudoku::generate(size, reading.rules(), seed, cancel),
            9,
        )),
        is_batch: true,
        has_diagonals: true,
        has_tasks: true,
        ..USUAL
    },
];

/// Also the family of a problem that was built without a text.
pub(super) const MATRIX: Facts = Facts {
    name: "matrix",
    about: "Choose rows of a 0/1 table that hold one 1 of each column, or solve a 0/1 program",
    legend: "CSV, TSV, digits, nested lists, Matrix Market, MPS or LP; names, labels and a column `cost` are optional",
    example: "crew,Mon,Tue,Wed\nAnn,1,1,0\nBob,0,1,1\nCy,0,0,1\n",
    commands: "excover matrix table.csv            the rows of one solution\n\
                   excover matrix table.csv --secondary 2 --count\n\
                   excover matrix model.mps --timeout 10",
    parse: |text, reading| single(Matrix::parse(text, reading)),
    free_text: matrix::names_and_labels,
    is_matrix: true,
    is_table: true,
    has_costs: true,
    ..USUAL
};

/// What an entry need not say. Each gives its own words and its parser.
const USUAL: Facts = Facts {
    name: "",
    about: "",
    legend: "",
    example: "",
    commands: "",
    parse: |_, _| Box::new(iter::empty()),
    parse_batch: None,
    is_whole_line: None,
    free_text: |_| Vec::new(),
    generator: None,
    convention: Convention::One,
    usual_files: None,
    is_batch: false,
    has_symmetry: false,
    has_solids: false,
    has_costs: false,
    has_spare_tiles: false,
    has_diagonals: false,
    has_tasks: false,
    is_table: false,
    is_matrix: false,
};

fn batch<'a, P: Puzzle + 'static>(
    puzzles: impl Iterator<Item = Result<P, ParseError>> + Send + 'a,
) -> Parsed<'a> {
    Box::new(puzzles.map(|puzzle| Ok(Box::new(puzzle?) as Box<dyn Puzzle>)))
}

fn single<'a>(puzzle: Result<impl Puzzle + 'static, ParseError>) -> Parsed<'a> {
    batch(iter::once(puzzle))
}

fn toml_strings(text: &str) -> Vec<Range<usize>> {
    Document::new(text, &[]).strings()
}
