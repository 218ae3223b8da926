//! A set holds every piece that `moves` tells apart.

use std::collections::BTreeSet;

use exact_cover::Solver;
use puzzle_model::{Puzzle, Render, Style};
use tiling_model::Tiling;

/// The names of the pieces that fit on a board.
fn names(top: &str, moves: &str) -> BTreeSet<String> {
    let tiling = Tiling::parse(&format!("{top}\nmoves = '{moves}'")).unwrap();
    assert!(tiling.metadata().warnings.is_empty());
    let name = |option| tiling.option_name(option).rsplit(' ').next().unwrap().to_owned();
    tiling.problem().options().map(name).collect()
}

#[test]
fn sets_have_the_published_numbers_of_free_one_sided_and_fixed_pieces() {
    let plane = |rows: [&str; 2]| {
        format!("board = '''\n{}'''", rows.map(|row| row.repeat(9) + "\n").concat().repeat(5))
    };
    let hexagons = format!("grid = 'hexagon'\n{}", plane(["# ", " #"]));
    let triangles = format!("grid = 'triangle'\n{}", plane(["^v", "v^"]));
    for (board, set, sizes) in [
        ("board = '6x6'", "dominoes", [1, 1, 2]),
        ("board = '6x6'", "tetrominoes", [5, 7, 19]),
        ("board = '6x1x6'", "tetrominoes", [5, 7, 19]),
        ("board = '6x6'", "pentominoes", [12, 18, 63]),
        ("board = '6x6'", "hexominoes", [35, 60, 216]),
        (&hexagons, "tetrahexes", [7, 10, 44]),
        (&triangles, "hexiamonds", [12, 19, 94]),
        ("board = '4x4x4'", "tetrominoes", [5, 5, 54]),
        ("board = '4x4x4'", "tetracubes", [8, 8, 86]),
    ] {
        let found = ["real", "rotate", "fixed"]
            .map(|moves| names(&format!("{board}\nset = '{set}'"), moves).len());
        assert_eq!(found, sizes, "{set} on {board}");
    }
}

#[test]
fn a_capital_names_the_hand_that_looks_like_it() {
    for (set, board, name) in [
        ("tetrominoes", "#.\n#.\n##", 'L'),
        ("tetrominoes", ".#\n.#\n##", 'l'),
        ("tetrominoes", ".##\n##.", 'S'),
        ("pentominoes", ".##\n##.\n.#.", 'F'),
        ("pentominoes", "#.\n#.\n#.\n##", 'L'),
        ("pentominoes", ".#\n.#\n##\n#.", 'N'),
        ("pentominoes", "##\n##\n#.", 'P'),
        ("pentominoes", ".#\n##\n.#\n.#", 'Y'),
        ("pentominoes", "##.\n.#.\n.##", 'Z'),
        ("pentominoes", ".##\n.#.\n##.", 'z'),
    ] {
        let tiling =
            Tiling::parse(&format!("board = {board:?}\nset = '{set}'\nmoves = 'rotate'")).unwrap();
        let (solution, mut text) =
            (Solver::new(tiling.problem()).first().unwrap().unwrap(), String::new());
        tiling.write_text(&solution, Style::Plain, &mut text);
        assert!(text.contains(name), "{name}\n{text}");
    }
}

#[test]
fn sets_that_share_a_letter_are_told_apart_in_every_form() {
    let both = "board = '5x5'\nset = ['trominoes', 'tetrominoes']";
    assert!(names(both, "rotate").iter().eq(["I3", "I4", "L", "O", "S", "T", "V", "l", "s"]));
    assert!(names(both, "fixed").iter().take(5).eq(["I3a", "I3b", "I4a", "I4b", "La"]));
}
