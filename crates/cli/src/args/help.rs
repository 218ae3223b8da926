//! The words of `--help` that are not about one flag.

use crate::family::Family;

pub const ABOUT: &str = "Solve, count, check and draw exact-cover problems and puzzles";

pub fn overview() -> &'static str {
    "\
Examples:
  excover domino < games.in                   a tiling of each board, and how many others
  excover triangle                            every solution of input.txt, into output.txt
  excover solve queens.dlx --count            the number of solutions
  excover dominosa grid.txt --unique          whether there is exactly one
  excover tiling soma.toml --format svg       a picture of one solution
  excover edges turtles.toml --all --up-to-symmetry

`excover FAMILY --help` shows a family's input and flags.

Exit status: 0 answered, 1 wrong answer or file trouble, 2 bad input or usage, 3 stopped early,
129 after SIGHUP, 130 after Ctrl-C, 143 after SIGTERM."
}

pub fn about(family: Family) -> &'static str {
    match family {
        Family::Domino => "Cover boards of digits with given dominoes",
        Family::Triangle => "Fill a triangle with pieces whose heads and tails match",
        Family::Solve => "Solve any exact-cover problem, given in Knuth's DLX text",
        Family::Dominosa => "Find the full set of dominoes in a grid of numbers",
        Family::Tiling => "Pack polyominoes or polycubes into a board",
        Family::Edges => "Lay squares or triangles so that their edges match",
    }
}

pub fn file(family: Family) -> &'static str {
    match family {
        Family::Triangle => "The puzzle; - is standard input [default: input.txt]",
        _ => "The input [default: -, standard input]",
    }
}

/// A whole input, indented by four spaces, and commands to try on it.
pub fn examples(family: Family) -> &'static str {
    match family {
        Family::Domino => {
            "\
Example input (rows, columns and tiles; the tiles; the board, with X for a covered cell):
    2 3 2
    0 1 1 1
    0 1 X
    1 1 X
    0 0 0

  excover domino < games.in           a tiling of each board, and the number of others
  excover domino games.in --count     the totals alone"
        }
        Family::Triangle => {
            "\
Example input (the pieces clockwise; the rim left and right of each row; the bottom rim):
    BcA
    FDe
    gEC
    GHa
    ab
    dh
    fA

  excover triangle                    every solution of input.txt, into output.txt
  excover triangle pieces.txt --first"
        }
        Family::Solve => {
            "\
Example input (primary items, then | and secondary items; then one option a line):
    a b c | x
    a b x:red
    c x:red
    b c x:blue

  excover solve problem.dlx           one solution
  excover solve problem.dlx --count --checkpoint problem.checkpoint"
        }
        Family::Dominosa => {
            "\
Example input (a grid, or one game ID a line, such as 3:31233020110223301210):
    0 0 1
    0 1 1

  excover dominosa grid.txt           one solution
  excover dominosa grid.txt --unique  whether there is exactly one"
        }
        Family::Tiling => {
            "\
Example input (TOML):
    board = \"3x20\"
    set = \"pentominoes\"

  excover tiling puzzle.toml --format svg -o solution.svg
  excover tiling puzzle.toml --count --up-to-symmetry"
        }
        Family::Edges => {
            "\
Example input (TOML; each piece's edges clockwise, and A meets a):
    board = \"square 2x2\"
    match = \"opposite\"
    pieces = [\"xABx\", \"xxCa\", \"bDxx\", \"cxxd\"]

  excover edges puzzle.toml           one solution
  excover edges puzzle.toml --all --up-to-symmetry"
        }
    }
}
