//! Tilings and their symmetry classes, against a brute force that shares nothing with the model.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use puzzle_model::{Puzzle, Symmetric};
use support::*;
use tiling_model::Tiling;

type Point = [i32; 3];
type Cells = BTreeSet<Point>;
type Partition = BTreeSet<Cells>;
/// The images of the three axes.
type Matrix = [Point; 3];

/// Stands for `count = "any"`.
const ANY: usize = 99;
const BOARDS: &[&str] = &[
    "####",
    "##/##",
    "###/###",
    "###/###/###",
    "####/####",
    "####/####/####",
    "###/#.#/###",
    ".##./####/####/.##.",
    "####/#..#/#..#/####",
    "##./###/.##",
    "###./.###",
    "###/###/##.",
    ".#../.###/###./..#.",
    "##/##//##/##",
    "###/###//###/###",
    "##/#.//#./..",
    "##/#.//.#/##",
];
const SHAPES: &[&str] = &[
    "#",
    "#",
    "##",
    "##",
    "#/#",
    "###",
    "##/#.",
    "#.#",
    "##/##",
    "###/#..",
    "###/..#",
    "##./.##",
    ".##/##.",
    "###/.#.",
    "##/#.//.#/..",
    "##/#.//../#.",
    "#//#",
];

fn cells(picture: &str) -> Cells {
    let mut cells = Cells::new();
    for (layer, rows) in (0..).zip(picture.split("//")) {
        for (row, text) in (0..).zip(rows.split('/')) {
            cells.extend(
                (0..).zip(text.chars()).filter(|&(_, c)| c == '#').map(|(at, _)| [row, at, layer]),
            );
        }
    }
    cells
}

fn times(matrix: &Matrix, point: Point) -> Point {
    [0, 1, 2].map(|axis| (0..3).map(|from| matrix[from][axis] * point[from]).sum())
}

/// Closes quarter turns and a mirror under products.
fn group(moves: &str, flat: bool) -> BTreeSet<Matrix> {
    let all = [
        [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
        [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
        [[-1, 0, 0], [0, 1, 0], [0, 0, 1]],
    ];
    let generators = &all[..match moves {
        "fixed" => 0,
        "rotate" => 2 - usize::from(flat),
        "real" => 2,
        _ => 3,
    }];
    let mut group = BTreeSet::new();
    let mut open = vec![[[1, 0, 0], [0, 1, 0], [0, 0, 1]]];
    while let Some(matrix) = open.pop() {
        if group.insert(matrix) {
            open.extend(generators.iter().map(|next| matrix.map(|axis| times(next, axis))));
        }
    }
    group
}

/// The image of `part` under the motion that takes the first cell of `whole`'s image to `to`.
fn moved(part: &Cells, whole: &Cells, matrix: &Matrix, to: Point) -> Cells {
    let first = whole.iter().map(|&point| times(matrix, point)).min().unwrap();
    let image = part.iter().map(|&point| times(matrix, point));
    image.map(|point| [0, 1, 2].map(|axis| point[axis] - first[axis] + to[axis])).collect()
}

/// Tries each piece as its own, so a partition may be found many times.
fn partitions(
    free: &Cells,
    pieces: &mut [(Cells, usize)],
    group: &BTreeSet<Matrix>,
) -> BTreeSet<Partition> {
    let Some(&first) = free.first() else { return [Partition::new()].into() };
    let mut found = BTreeSet::new();
    for index in 0..pieces.len() {
        let (shape, count) = pieces[index].clone();
        let images: BTreeSet<Cells> =
            group.iter().map(|matrix| moved(&shape, &shape, matrix, first)).collect();
        for image in images.into_iter().filter(|image| count > 0 && image.is_subset(free)) {
            pieces[index].1 = count - 1;
            for mut rest in partitions(&(free - &image), pieces, group) {
                rest.insert(image.clone());
                found.insert(rest);
            }
            pieces[index].1 = count;
        }
    }
    found
}

fn partition_in(json: &serde_json::Value) -> Partition {
    let point =
        |cell: &serde_json::Value| [0, 1, 2].map(|axis| cell[axis].as_i64().unwrap_or(0) as i32);
    let pieces = json["pieces"].as_array().unwrap().iter();
    pieces.map(|piece| piece["cells"].as_array().unwrap().iter().map(point).collect()).collect()
}

/// Whether a mirror shows the same pieces, as many of each.
fn are_own_mirror_image(pieces: &[(Cells, usize)]) -> bool {
    let (turns, mirror) = (group("real", false), [[-1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    let supply = |shape: &Cells| {
        let images: BTreeSet<_> =
            turns.iter().map(|turn| moved(shape, shape, turn, [0; 3])).collect();
        let is_equal =
            |other: &Cells| images.contains(&moved(other, other, turns.first().unwrap(), [0; 3]));
        pieces
            .iter()
            .filter(|(other, _)| is_equal(other))
            .map(|(_, count)| count)
            .sum::<usize>()
            .min(ANY)
    };
    pieces.iter().all(|(shape, _)| supply(shape) == supply(&moved(shape, shape, &mirror, [0; 3])))
}

/// Compares the solutions and their classes, unless they are too many to find by brute force. Such
/// a case is rejected, so that another is drawn in its place.
fn compare(
    board: &str,
    moves: &str,
    pieces: &[(&str, usize)],
    most: u64,
) -> Result<(), TestCaseError> {
    let picture = |picture: &str| format!("{:?}", picture.replace('/', "\n"));
    let mut text = format!("board = {}\nmoves = '{moves}'\n", picture(board));
    for &(shape, count) in pieces {
        let count = if count == ANY { "'any'".to_owned() } else { count.to_string() };
        text += &format!("[[piece]]\nshape = {}\ncount = {count}\n", picture(shape));
    }
    let puzzle = Tiling::parse(&text).unwrap();
    prop_assume!(count(puzzle.problem()) <= most.into());
    let (flat, board) = (!board.contains("//"), cells(board));
    let mut supply: Vec<_> = pieces.iter().map(|&(shape, count)| (cells(shape), count)).collect();
    let all = partitions(&board, &mut supply, &group(moves, flat));
    assert_eq!(count(puzzle.problem()), all.len() as u64);
    assert_eq!(sum(&puzzle.terms()), all.len() as u64);
    assert_sound(&puzzle);

    let reflects = moves == "real" && are_own_mirror_image(&supply);
    let group = group(if reflects { "flip" } else { moves }, flat);
    let image =
        |part: &Cells, matrix: &Matrix| moved(part, &board, matrix, *board.first().unwrap());
    let keeping: Vec<_> = group.iter().filter(|matrix| image(&board, matrix) == board).collect();
    let class = |partition: &Partition| -> Partition {
        keeping
            .iter()
            .map(|matrix| partition.iter().map(|part| image(part, matrix)).collect())
            .min()
            .unwrap()
    };
    let mut listed: Vec<_> =
        representatives(&puzzle).iter().map(|s| class(&partition_in(&json(&puzzle, s)))).collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(all.iter().map(class).collect::<BTreeSet<_>>()));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn classes_are_those_of_brute_force(
        board in select(BOARDS),
        moves in select(&["flip", "flip", "real", "rotate", "rotate", "fixed"][..]),
        pieces in prop::collection::btree_map(0..SHAPES.len(), select(&[1, 1, 2, 3, 4, 5, ANY][..]), 2..5),
    ) {
        let pieces: Vec<_> = pieces.into_iter().map(|(shape, count)| (SHAPES[shape], count)).collect();
        compare(board, moves, &pieces, 150)?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn real_pieces_of_both_hands_have_the_classes_of_brute_force(
        board in select(&["##/##//##/##", "###/###//###/###", "###/##.//##./###", "###/###//##./##.", "###/###/.#.//.#./.#./..."][..]),
        (left, right) in select(&[(1, 1), (1, 1), (2, 2), (ANY, ANY), (1, 0), (0, 2), (2, 1), (1, ANY)][..]),
        other in (select(&["#", "##", "##/##", "###/#..", "##/#.//#./.."][..]), 1..3usize),
    ) {
        compare(board, "real", &[("##/#.//.#/..", left), ("##/#.//../#.", right), other], 300)?;
    }
}
