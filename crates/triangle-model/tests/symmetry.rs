//! Edge matching and its symmetry classes, against a brute force in plane geometry.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::sample::select;
use puzzle_model::{Puzzle, Symmetric};
use support::*;
use triangle_model::Edges;

/// A point in polar form about the board's middle: the angle runs clockwise from straight up.
type Point = [f64; 2];
/// The labels on each slot.
type Filling = Vec<Vec<char>>;

/// The slots of each row: `#` is a square, `^` and `v` are triangles, and a space is half a side.
const BOARDS: &[(&str, &str)] = &[
    ("square 1x1", "#"),
    ("square 1x3", "###"),
    ("square 2x2", "##/##"),
    ("square 2x3", "###/###"),
    ("square 3x3", "###/###/###"),
    ("triangle 1", "^"),
    ("triangle 2", " ^/^v^"),
    ("triangle 3", "  ^/ ^v^/^v^v^"),
    ("hexagon 1", "^v^/v^v"),
];

/// For each slot, a point just inside the middle of each edge, and one just outside.
fn probes(picture: &str) -> Vec<Vec<[Point; 2]>> {
    let height = 3f64.sqrt() / 2.0;
    let mut slots = Vec::new();
    for (y, row) in (0..).map(f64::from).zip(picture.split('/')) {
        for (x, slot) in (0..).map(f64::from).zip(row.chars()) {
            slots.push(match slot {
                '#' => ([x, y], 0.5, vec![0.0, 3.0, 6.0, 9.0]),
                '^' => ([x / 2.0, (y + 2.0 / 3.0) * height], height / 3.0, vec![10.0, 2.0, 6.0]),
                'v' => ([x / 2.0, (y + 1.0 / 3.0) * height], height / 3.0, vec![8.0, 0.0, 4.0]),
                _ => continue,
            });
        }
    }
    let middle =
        [0, 1].map(|axis| slots.iter().map(|slot| slot.0[axis]).sum::<f64>() / slots.len() as f64);
    let probes = slots.iter().map(|([x, y], radius, hours)| {
        let probe = |hour: f64, reach: f64| {
            let (sin, cos) = (hour / 12.0 * TAU).sin_cos();
            let (right, up) = (x - middle[0] + reach * sin, middle[1] - y + reach * cos);
            [right.hypot(up), right.atan2(up)]
        };
        hours
            .iter()
            .map(|&hour| [radius - 0.01, radius + 0.01].map(|reach| probe(hour, reach)))
            .collect()
    });
    probes.collect()
}

struct Board {
    probes: Vec<Vec<[Point; 2]>>,
    opposite: bool,
    /// By slot and side; empty if the rim is free.
    rim: BTreeMap<(usize, usize), char>,
}

impl Board {
    fn sides(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.probes.len())
            .flat_map(|slot| (0..self.probes[0].len()).map(move |side| (slot, side)))
    }

    fn side_at(&self, [radius, angle]: Point) -> Option<(usize, usize)> {
        self.sides().find(|&(slot, side)| {
            let [r, a] = self.probes[slot][side][0];
            (r - radius).abs() < 1e-6 && (a - angle).cos() > 1.0 - 1e-9
        })
    }

    fn facing(&self, (slot, side): (usize, usize)) -> Option<(usize, usize)> {
        self.side_at(self.probes[slot][side][1])
    }

    fn mate(&self, label: char) -> char {
        char::from(label as u8 ^ if self.opposite { b'a' ^ b'A' } else { 0 })
    }

    fn fill(&self, placed: &mut Filling, stock: &[Vec<char>], found: &mut BTreeSet<Filling>) {
        let slot = placed.len();
        if slot == self.probes.len() {
            found.insert(placed.clone());
            return;
        }
        let wanted = (0..self.probes[0].len()).map(|side| match self.facing((slot, side)) {
            Some((other, its)) => placed.get(other).map(|piece| self.mate(piece[its])),
            None => self.rim.get(&(slot, side)).map(|&label| self.mate(label)),
        });
        let wanted: Vec<_> = wanted.collect();
        let mut tried = BTreeSet::new();
        for (index, piece) in stock.iter().enumerate() {
            for turn in (0..piece.len()).map(|by| [&piece[by..], &piece[..by]].concat()) {
                if turn.iter().zip(&wanted).all(|(&a, b)| b.is_none_or(|b| a == b))
                    && tried.insert(turn.clone())
                {
                    placed.push(turn);
                    self.fill(placed, &[&stock[..index], &stock[index + 1..]].concat(), found);
                    placed.pop();
                }
            }
        }
    }

    /// The image of every side, for each twelfth of a turn that keeps the board and its rim.
    fn rotations(&self) -> Vec<Vec<(usize, usize)>> {
        let rotation = |hour: i32| {
            let image = |(slot, side): (usize, usize)| {
                let [radius, angle] = self.probes[slot][side][0];
                let image = self.side_at([radius, angle + f64::from(hour) / 12.0 * TAU])?;
                (self.rim.get(&image) == self.rim.get(&(slot, side))).then_some(image)
            };
            self.sides().map(image).collect()
        };
        (0..12).filter_map(rotation).collect()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn classes_are_those_of_brute_force(
        (name, picture) in select(BOARDS),
        opposite: bool,
        inner in prop_oneof!["[ab]{40}", "[aA]{40}", "[aaab]{40}", "[abcAB]{40}"],
        outer in prop_oneof!["a", "[ab]{2}", "[abA]{3}", "[ab]{12}"],
        has_rim in proptest::bool::weighted(0.7),
        spare in proptest::bool::weighted(0.2),
    ) {
        // Cut the pieces from a filled board, so that there is a solution.
        let mut board = Board { probes: probes(picture), opposite, rim: BTreeMap::new() };
        let mut edge: Vec<_> = board.sides().filter(|&side| board.facing(side).is_none()).collect();
        let angle = |&(slot, side): &(usize, usize)| board.probes[slot][side][0][1];
        let corner = if picture.contains('#') { angle(&(0, 0)) } else { 0.0 } - 0.01;
        edge.sort_by(|a, b| (angle(a) - corner).rem_euclid(TAU).total_cmp(&(angle(b) - corner).rem_euclid(TAU)));
        let rim: String = outer.chars().cycle().take(edge.len()).collect();
        board.rim = edge.into_iter().zip(rim.chars()).collect();
        let mut pieces: Filling = vec![Vec::new(); board.probes.len()];
        for (side, fresh) in board.sides().zip(inner.chars()) {
            let facing = board.facing(side).map(|(slot, its)| pieces[slot].get(its).copied());
            let label = facing.unwrap_or_else(|| Some(board.rim[&side])).map_or(fresh, |label| board.mate(label));
            pieces[side.0].push(label);
        }
        if spare {
            pieces.push(inner.chars().take(pieces[0].len()).collect());
        }
        let list: Vec<String> = pieces.iter().map(String::from_iter).collect();
        let rule = if opposite { "opposite" } else { "same" };
        let mut text = format!("board = '{name}'\nmatch = '{rule}'\npieces = {list:?}\n");
        if has_rim { text += &format!("rim = '{rim}'") } else { board.rim.clear() }
        let puzzle = Edges::parse(&text).unwrap();
        prop_assume!(count(puzzle.problem()) <= 150.into());

        let mut all = BTreeSet::new();
        board.fill(&mut Vec::new(), &pieces, &mut all);
        prop_assert!(!all.is_empty());
        prop_assert_eq!(count(puzzle.problem()), all.len() as u64);
        prop_assert_eq!(sum(&puzzle.terms()), all.len() as u64);
        assert_sound(&puzzle);

        let rotations = board.rotations();
        let class = |filling: &Filling| -> String {
            rotations.iter().map(|sides| sides.iter().map(|&(slot, side)| filling[slot][side]).collect()).min().unwrap()
        };
        let filling = |json: serde_json::Value| -> Filling {
            let label = |edge: &serde_json::Value| edge.as_str().unwrap().parse::<char>().unwrap();
            let pieces = json["pieces"].as_array().unwrap().iter();
            pieces.map(|piece| piece["edges"].as_array().unwrap().iter().map(label).collect()).collect()
        };
        let mut listed: Vec<_> = representatives(&puzzle).iter().map(|s| class(&filling(json(&puzzle, s)))).collect();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(all.iter().map(class).collect::<BTreeSet<_>>()));
    }
}
