//! The words of `--help` that are not about one flag.

use excover_core::Family;

pub const ABOUT: &str = "Solve, count, check and draw exact-cover problems and puzzles";

pub fn overview() -> &'static str {
    "\
Examples:
  excover studio                              draw a puzzle in the browser
  excover domino < games.in                   a tiling of each board, and how many others
  excover triangle                            every solution of input.txt, into output.txt
  excover solve queens.dlx --count            the number of solutions
  excover dominosa grid.txt --unique          whether there is exactly one
  excover sudoku puzzles.txt                  the solution of each
  excover matrix crews.csv --cheapest         the rows that cover each column once, at least cost
  excover tiling soma.toml --format svg       a picture of one solution
  excover edges turtles.toml --all --up-to-symmetry

`excover FAMILY --help` shows a family's input and flags.

Exit status: 0 answered, 1 wrong answer or file trouble, 2 bad input or usage, 3 stopped early,
129 after SIGHUP, 130 after Ctrl-C, 143 after SIGTERM."
}

pub fn file(family: Family) -> String {
    match family.usual_files() {
        Some((input, _)) => format!("The puzzle; - is standard input [default: {input}]"),
        None => "The input [default: -, standard input]".to_owned(),
    }
}

pub fn generated_families() -> String {
    let families = Family::all().filter(|family| family.usual_size().is_some());
    format!("One of {}", Vec::from_iter(families.map(Family::name)).join(", "))
}
