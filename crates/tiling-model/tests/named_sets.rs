//! The names of the pentacubes, the keys about whole sets, and balls.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use puzzle_model::Puzzle;
use support::*;
use tiling_model::{Stamp, Tiling};

fn total(text: &str) -> u64 {
    count(Tiling::parse(text).unwrap().problem()).to_u64().unwrap()
}

/// Those of the pentacubes that fill a board by themselves.
fn names(board: &str, moves: &str) -> BTreeSet<String> {
    let text =
        format!("board = \"{}\"\nset = 'pentacubes'\nmoves = '{moves}'", board.replace('/', "\\n"));
    let puzzle = Tiling::parse(&text).unwrap();
    let name = |found| json(&puzzle, &found)["pieces"][0]["name"].as_str().unwrap().to_owned();
    solutions(puzzle.problem(), 9).into_iter().map(name).collect()
}

#[test]
fn pentacubes_have_kadons_names_under_any_moves() {
    for (board, name) in [
        ("#./#./##//#./../..", "L1"),
        (".#/.#/##//.#/../..", "J1"),
        ("#./#./##//../#./..", "L2"),
        ("#./#./##//../../#.", "L3"),
        ("#./#./##//../../.#", "L4"),
        ("###/.#.//.#./...", "T1"),
        ("###/.#.//.../.#.", "T2"),
        ("##/##//#./..", "Q"),
        (".#./###/.#.", "X"),
        (".##/##./.#.", "F"),
    ] {
        for moves in ["real", "rotate"] {
            assert_eq!(names(board, moves), BTreeSet::from([name.to_owned()]), "{moves}");
        }
        assert!(names(board, "fixed").iter().all(|own| own.starts_with(name)));
    }
    let labels = |text: &str| {
        BTreeSet::from_iter(Stamp::all(text).unwrap().into_iter().map(|own| own.label))
    };
    let all = "A F I J1 J2 J4 L L1 L2 L3 L4 N N1 N2 P Q S1 S2 T T1 T2 U V V1 V2 W X Y Z";
    for moves in ["real", "rotate", "flip"] {
        let found = labels(&format!("board = '5x5x5'\nset = 'pentacubes'\nmoves = '{moves}'"));
        assert!(found.iter().eq(all.split(' ')), "{found:?}");
    }
    let both = labels("board = '5x5x5'\nset = ['tetracubes', 'pentacubes']");
    assert!(
        ["L4", "L5", "L45", "A4", "A5", "J4"].iter().all(|&own| both.contains(own)),
        "{both:?}"
    );
}

#[test]
fn a_set_takes_a_count_and_leaves_pieces_out() {
    assert_eq!(total("board = '2x8'\nset = 'dominoes'\ncount = 'any'"), 34);
    assert_eq!(total("board = '2x4'\nset = 'tetrominoes'\ncount = 2"), 4);
    assert_eq!(total("board = '2x4'\nset = 'tetrominoes'\ncount = 2\nwithout = ['L', 'O']"), 1);
    assert_eq!(
        total("board = '2x4'\nset = 'tetrominoes'\ncount = 2\nwithout = 'l'\nmoves = 'rotate'"),
        3
    );
    assert_eq!(
        total("board = '2x4'\nset = 'tetrominoes'\ncount = 2\nwithout = 'L'\nmoves = 'fixed'"),
        2
    );
    assert_fault(
        Tiling::parse("board = '2x4'\nset = 'trominoes'\nwithout = ['I', 'Q']"),
        3,
        "named `Q`; expected one of I V",
    );
    assert_fault(
        Tiling::parse("board = '2x4'\ncount = 2\n[[piece]]\nshape = '##'"),
        2,
        "pieces of a set",
    );
    assert_fault(Tiling::parse("board = '2x4'\nset = 'dominoes'\ncount = -1"), 3, "not a count");
}

#[test]
fn balls_take_every_turn_that_keeps_them_on_the_lattice() {
    let pyramid =
        Tiling::parse(include_str!("../../../fixtures/tiling/balls-three-layers.toml")).unwrap();
    assert_sound(&pyramid);
    assert_eq!((count(pyramid.problem()), representatives(&pyramid).len()), (8.into(), 1));
    // A P of four balls in a plane of triangles lies there in 12 ways, and there are four such planes.
    let board = "#####\\n".repeat(5) + "\\n";
    let text = format!(
        "grid = 'sphere'\nempty = 121\nboard = \"{}\"\n[[piece]]\nshape = \"###\\n\\n#..\"",
        board.repeat(5)
    );
    assert_eq!(Stamp::all(&text).unwrap()[0].forms.len(), 48);
}
