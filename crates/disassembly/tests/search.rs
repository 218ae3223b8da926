//! Verdicts, levels and moves, against a plain search and a separate checker.

mod support;

use std::collections::BTreeMap;

use disassembly::{
    Disassembler, Disassembly, Grid, Halt, Limits, MOST_PIECES, Membership, Piece, Shapes,
};
use support::{Point, Puzzle, Slide};

const AMPLE: Limits<'_> = Limits { memory: 1 << 26, go_on: &|| true };

fn shapes(puzzle: &Puzzle, groups: impl Fn(usize) -> Vec<Membership>) -> (Shapes, Vec<Piece>) {
    let mut shapes = Shapes::new(if puzzle.is_prisms { Grid::Prisms } else { Grid::Cubes });
    let pieces = puzzle.pieces.iter().enumerate().map(|(n, cells)| {
        let at = [n as i32, -3 * n as i32, 2];
        let points =
            Vec::from_iter(cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] - at[axis])));
        Piece { shape: shapes.add(&points, &groups(n)), at }
    });
    let pieces = pieces.collect();
    (shapes, pieces)
}

fn disassemble(puzzle: &Puzzle, limits: Limits<'_>) -> Result<Option<Disassembly>, Halt> {
    let (shapes, pieces) = shapes(puzzle, |_| Vec::new());
    Disassembler::new(&shapes).disassemble(&pieces, limits)
}

fn slides(found: &Disassembly) -> Vec<Slide> {
    found.moves().iter().map(|own| (own.pieces.clone(), own.by, own.out)).collect()
}

/// The first number of the level, or 0 if it does not come apart. The first two pieces may be a group.
fn judge(puzzle: &Puzzle, has_group: bool) -> usize {
    let group = |kind| {
        Vec::from_iter((has_group && kind < 2).then_some(Membership { group: 1, kind, most: None }))
    };
    let (shapes, pieces) = shapes(puzzle, group);
    let found = Disassembler::new(&shapes).disassemble(&pieces, AMPLE).unwrap();
    let is_leaf = |part: &Vec<usize>| part.len() == 1 || has_group && *part == [0, 1];
    let (stuck, first) = puzzle.search();
    assert_eq!(found.is_some(), stuck.iter().all(is_leaf) && first.is_some(), "{puzzle:?}");
    let Some(found) = found else { return 0 };
    let (parts, moves) =
        puzzle.play(&slides(&found)).unwrap_or_else(|fault| panic!("{fault}: {puzzle:?}"));
    assert!(parts.iter().all(is_leaf) && Some(moves) == first, "{puzzle:?}");
    assert_eq!(found.level().split('.').next(), Some(&*moves.to_string()));
    moves
}

/// Random puzzles are locked or trivial, so these change cell by cell, and keep what is no easier.
#[test]
fn random_puzzles_agree_with_a_plain_search() {
    for (is_prisms, [rows, columns, layers]) in [(false, [3, 3, 3]), (true, [2, 5, 3])] {
        let cells = Vec::from_iter(
            (0..rows * columns * layers)
                .map(|n| [n % rows, n / rows % columns, n / rows / columns]),
        );
        let mut levels = BTreeMap::new();
        for seed in 0..12 {
            let (mut random, pieces) = (fastrand::Rng::with_seed(seed), 2 + seed as usize % 4);
            let (mut owners, mut level) =
                (Vec::from_iter((0..cells.len()).map(|n| n * pieces / cells.len())), 0);
            for _ in 0..250 {
                let mut changed = owners.clone();
                (0..random.usize(1..4))
                    .for_each(|_| changed[random.usize(..cells.len())] = random.usize(..=pieces));
                let of = |piece| {
                    cells
                        .iter()
                        .zip(&changed)
                        .filter(|&(_, &own)| own == piece)
                        .map(|(&at, _)| at)
                        .collect()
                };
                let puzzle = Puzzle { is_prisms, pieces: (0..pieces).map(of).collect() };
                if puzzle.pieces.iter().any(|cells| cells.len() < 3) {
                    continue;
                }
                let found = judge(&puzzle, seed % 3 == 0);
                *levels.entry(found).or_insert(0) += 1;
                if found >= level.max(1) {
                    (owners, level) = (changed, found);
                }
            }
        }
        assert!(
            levels[&0] > 100 && levels.range(3..).map(|own| own.1).sum::<i32>() > 20,
            "{levels:?}"
        );
    }
}

/// A closed slab with this picture in its middle layer: `#` is the slab, and a letter is a piece.
fn slab(rows: &[&str]) -> Puzzle {
    let mut pieces = BTreeMap::<char, Vec<Point>>::new();
    for (line, row) in rows.iter().zip(0..) {
        for (mark, column) in line.chars().zip(0..) {
            pieces.entry('#').or_default().extend([[row, column, 0], [row, column, 2]]);
            pieces.entry(mark).or_default().push([row, column, 1]);
        }
    }
    pieces.remove(&'.');
    Puzzle { is_prisms: false, pieces: pieces.into_values().collect() }
}

const MAZE: [&str; 7] =
    ["#######", "#a..#b#", "###.#.#", "#...#.#", "#.###.#", "#.....#", "###.###"];

#[test]
fn a_level_counts_slides_of_any_length() {
    let found = disassemble(&slab(&MAZE), AMPLE).unwrap().unwrap();
    assert_eq!(found.level(), "3.6");
    assert_eq!(
        slides(&found)[..3],
        [(vec![2], [4, 0, 0], false), (vec![2], [0, -2, 0], false), (vec![2], [1, 0, 0], true)]
    );
    assert_eq!(disassemble(&slab(&["#a.", "#b.", "#c."]), AMPLE).unwrap().unwrap().level(), "1");
}

#[test]
fn little_memory_gives_the_same_moves_or_says_so() {
    let puzzle = slab(&[
        "#########",
        "#a..#...#",
        "###.#.#.#",
        "#b..#.#.#",
        "#.###.#.#",
        "#.....#.#",
        "#######.#",
    ]);
    let ample = disassemble(&puzzle, AMPLE).unwrap().unwrap();
    let outcomes = (0..80).map(|step| disassemble(&puzzle, Limits { memory: 250 * step, ..AMPLE }));
    let (fitting, failed): (Vec<_>, Vec<_>) = outcomes.partition(Result::is_ok);
    assert!(fitting.iter().all(|found| *found == Ok(Some(ample.clone()))));
    assert!(failed.iter().all(|found| *found == Err(Halt::Memory)));
    // All of its several hundred states would take more than the most that was given.
    assert!(!fitting.is_empty() && !failed.is_empty());
}

#[test]
fn a_long_search_stops() {
    let puzzle =
        slab(&["##########", "#abcdefg.#", "#........#", "#........#", "#........#", "##########"]);
    assert_eq!(disassemble(&puzzle, Limits { go_on: &|| false, ..AMPLE }), Err(Halt::Stopped));
}

#[test]
fn a_piece_that_cannot_get_out_by_itself_spares_the_states_of_the_others() {
    let puzzle =
        slab(&["##########", "#abcdefgg#", "#.......g#", "#........#", "#........#", "##########"]);
    assert_eq!(disassemble(&puzzle, Limits { memory: 1 << 20, ..AMPLE }), Ok(None));
}

#[test]
fn a_group_admits_only_so_many_of_a_kind() {
    let closed = slab(&["###", "#a#", "###"]).pieces;
    let beside = closed.iter().map(|cells| cells.iter().map(|&[r, c, l]| [r, c + 3, l]).collect());
    let puzzle =
        Puzzle { is_prisms: false, pieces: closed.iter().cloned().chain(beside).collect() };
    let with = |groups: &[(usize, usize)]| {
        let of = |n: usize| {
            groups
                .iter()
                .map(|&(group, most)| Membership { group, kind: n % 2, most: Some(most) })
                .collect()
        };
        let (shapes, pieces) = shapes(&puzzle, of);
        Disassembler::new(&shapes).comes_apart(&pieces, AMPLE).unwrap()
    };
    assert_eq!(
        [with(&[]), with(&[(1, 1)]), with(&[(1, 2)]), with(&[(1, 1), (2, 1)])],
        [false, false, true, true]
    );
}

#[test]
fn one_disassembler_takes_assemblies_of_any_size_in_turn() {
    let (mut shapes, pieces) = shapes(&slab(&["###", "#a#", "###"]), |_| Vec::new());
    let cube = shapes.add(&[[0; 3]], &[]);
    let row = |cubes: usize| {
        Vec::from_iter((0..cubes as i32).map(|n| Piece { shape: cube, at: [9, n, 0] }))
    };
    let mut disassembler = Disassembler::new(&shapes);
    for cubes in [2, 62, 63, 64, 65, 200, 2] {
        assert_eq!(
            disassembler.disassemble(&row(cubes), AMPLE).unwrap().unwrap().moves().len(),
            cubes - 1
        );
        assert_eq!(
            disassembler.comes_apart(&[row(cubes - 2), pieces.clone()].concat(), AMPLE),
            Ok(false)
        );
    }
    assert_eq!(disassembler.comes_apart(&row(1), AMPLE), Ok(false));
    assert_eq!(disassembler.comes_apart(&row(MOST_PIECES + 1), AMPLE), Err(Halt::Pieces));
}

#[test]
fn the_checker_refuses_wrong_moves() {
    let puzzle = slab(&MAZE);
    for (by, out) in
        [([5, 0, 0], false), ([1, 0, 0], true), ([0, -2, 0], false), ([1, 1, 0], false)]
    {
        assert!(
            puzzle
                .play(&[(vec![2], by, out), (vec![1], [1, 0, 0], true)])
                .is_err_and(|own| !own.contains('1'))
        );
    }
}
