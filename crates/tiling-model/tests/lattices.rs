//! Every grid with every key, against a brute force that moves real points in the plane.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use puzzle_model::{Puzzle, Symmetric};
use support::*;
use tiling_model::Tilings;

/// A row and a column of a picture.
type Place = [usize; 2];
/// The number of a piece, and the colour that it shows on each of its cells.
type Placement = (usize, BTreeMap<Place, char>);
type Solution = BTreeSet<Placement>;

struct Grid {
    name: &'static str,
    /// The turns in a full one.
    turns: usize,
    boards: &'static [&'static str],
    /// No two are congruent.
    shapes: &'static [&'static str],
}

const GRIDS: [Grid; 3] = [
    Grid {
        name: "square",
        turns: 4,
        boards: &["##/##", "###/###", "###/#.#/###", "####/####", "##./###/.##", ".#./###/.#."],
        shapes: &["#", "##", "###", "##/#.", "#.#", "###/#..", "##/##"],
    },
    Grid {
        name: "hexagon",
        turns: 6,
        boards: &[
            " # #/# # #/ # #",
            "  #/ # #/# # #",
            "# # #/ # # #",
            " # #/# . #/ # #",
            " #/# #/ #",
        ],
        shapes: &["#", "# #", "# # #", " #/# #", "# #/ . #", "# # #/ . . #"],
    },
    Grid {
        name: "triangle",
        turns: 6,
        boards: &["^v^/v^v", "..^/.^v^/^v^v^", "^v^v^/v^v^v", "v^v^/.v^v^", "v^v/.v", "v^v^v^"],
        shapes: &["v", "^v", "v^v", "^v^v", ".^/^v^", "^v^/v"],
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    mark: char,
    colour: char,
    is_optional: bool,
    is_given: bool,
}

type Figure = BTreeMap<Place, Cell>;

fn figure(picture: &str, colours: &str, random: &mut Rng) -> Figure {
    let rows = picture.split('/').enumerate();
    let marks = rows.flat_map(|(row, text)| text.char_indices().map(move |(at, c)| ([row, at], c)));
    let cell = |(place, mark)| {
        let colour = random.choice(colours.as_bytes()).map_or('#', |&colour| colour.into());
        (place, Cell { mark, colour, is_optional: false, is_given: false })
    };
    marks.filter(|(_, mark)| !". ".contains(*mark)).map(cell).collect()
}

/// The picture again, with something else on each cell, as a string of TOML.
fn drawn(picture: &str, figure: &Figure, show: impl Fn(&Cell) -> char) -> String {
    let row = |(row, text): (usize, &str)| -> String {
        text.char_indices().map(|(at, c)| figure.get(&[row, at]).map_or(c, &show)).collect()
    };
    format!("{:?}", Vec::from_iter(picture.split('/').enumerate().map(row)).join("\n"))
}

impl Grid {
    /// The centre of a cell after a motion, and which way it points.
    fn moved(&self, [row, column]: Place, mark: char, motion: (usize, bool)) -> ([f64; 2], bool) {
        let below = [('^', 2.0 / 3.0), ('v', 1.0 / 3.0)].iter().find(|(own, _)| *own == mark);
        let pitch = if self.turns == 4 { 1.0 } else { 3_f64.sqrt() };
        let y = (row as f64 + below.map_or(0.0, |(_, below)| *below)) * pitch;
        let x = column as f64 * if motion.1 { -1.0 } else { 1.0 };
        let (sin, cos) = (std::f64::consts::TAU * motion.0 as f64 / self.turns as f64).sin_cos();
        (
            [x * cos - y * sin, x * sin + y * cos],
            below.is_some() && (mark == '^') == motion.0.is_multiple_of(2),
        )
    }

    /// Every way for `shape` to lie within `board`: the image of each of its cells.
    fn fits(&self, shape: &Figure, board: &Figure, moves: &str) -> Vec<BTreeMap<Place, Place>> {
        let turns = 0..if moves == "fixed" { 1 } else { self.turns };
        let motions =
            turns.flat_map(|turn| [(turn, false), (turn, ["flip", "real"].contains(&moves))]);
        let still =
            |(&place, cell): (&Place, &Cell)| (place, self.moved(place, cell.mark, (0, false)));
        let targets: Vec<_> = board.iter().map(still).collect();
        let mut fits = Vec::new();
        for motion in motions {
            let image = |(&at, cell): (&Place, &Cell)| (at, self.moved(at, cell.mark, motion));
            let images: Vec<_> = shape.iter().map(image).collect();
            let (_, (first, _)) = images[0];
            fits.extend(targets.iter().filter_map(|(_, (anchor, _))| {
                let land = |&(from, (centre, is_up)): &(Place, ([f64; 2], bool))| {
                    let miss =
                        |at: [f64; 2], n: usize| (centre[n] - first[n] + anchor[n] - at[n]).abs();
                    let hit = targets
                        .iter()
                        .find(|(_, (at, up))| *up == is_up && miss(*at, 0) + miss(*at, 1) < 1e-6);
                    Some((from, hit?.0))
                };
                images.iter().map(land).collect::<Option<_>>()
            }));
        }
        fits
    }
}

struct Case {
    grid: &'static Grid,
    moves: &'static str,
    /// Without a cell that is left. Only piece 0 is ever given.
    board: Figure,
    pieces: Vec<(Figure, usize, usize)>,
    gaps: Option<usize>,
    text: String,
}

impl Case {
    fn new(random: &mut Rng) -> Self {
        let grid = random.choice(&GRIDS).unwrap();
        let moves = random.choice(["flip", "flip", "real", "rotate", "fixed"]).unwrap();
        let colours = random.choice(["", "", "##b", "#bw"]).unwrap();
        let picture = random.choice(grid.boards).unwrap();
        let mut board = figure(picture, random.choice(["", colours]).unwrap(), random);
        let (marks, gaps) =
            (random.u8(..3) == 0, random.choice([None, None, Some(1), Some(2)]).unwrap());
        let is_any = gaps.is_none() && random.u8(..4) == 0;
        board.values_mut().for_each(|cell| cell.is_optional = marks && random.bool());
        let mut text = format!("grid = '{}'\nmoves = '{moves}'\n", grid.name);
        // Without one plain triangle, the first would point up.
        board.values_mut().take(1).for_each(|first| first.is_optional &= first.mark != 'v');
        let marked = board.values().filter(|cell| cell.is_optional).count();
        let gaps = gaps.filter(|&gaps| marked == 0 || gaps <= marked);
        text += &format!(
            "board = {}\n",
            drawn(picture, &board, |c| if c.is_optional { '+' } else { c.mark })
        );
        text += &format!("colours = {}\n", drawn(picture, &board, |cell| cell.colour));
        text.extend(
            gaps.map(|gaps| format!("empty = {gaps}\n"))
                .or(is_any.then(|| "empty = 'any'\n".into())),
        );
        board
            .values_mut()
            .for_each(|cell| cell.is_optional |= marked == 0 && (gaps.is_some() || is_any));
        let has_gaps = board.values().any(|cell| cell.is_optional);

        let places: Vec<_> = board.keys().copied().collect();
        let (given, left) = (random.usize(..4 * places.len()), random.usize(..4 * places.len()));
        if let Some(cell) = places.get(given).and_then(|place| board.get_mut(place)) {
            (cell.is_given, cell.is_optional) = (true, false);
            text += &format!(
                "given = {}\n",
                drawn(picture, &board, |c| if c.is_given { 'A' } else { '.' })
            );
        }
        if let Some(place) = places.get(left).filter(|_| left != given) {
            let labels: String = (0..places.len()).map(|label| format!(" n{label}")).collect();
            text += &format!("labels = '{labels}'\nleave = ['n{left}']\n");
            board.remove(place);
        }

        let (mut shapes, mut pieces) = (grid.shapes.to_vec(), Vec::new());
        random.shuffle(&mut shapes[1..]);
        for (picture, name) in shapes[random.usize(..2)..].iter().zip('A'..'D') {
            let (shape, most) = (figure(picture, colours, random), random.usize(1..4));
            let (count, least, most) = match random.u8(..4) {
                0 => (most.to_string(), if has_gaps { most } else { 0 }, most),
                1 => ("'any'".to_owned(), 0, 99),
                range => (format!("[{}, {most}]", range - 2), usize::from(range - 2), most),
            };
            let [cells, colours] =
                [|c: &Cell| c.mark, |c: &Cell| c.colour].map(|show| drawn(picture, &shape, show));
            text += &format!(
                "[[piece]]\nname = '{name}'\nshape = {cells}\ncolours = {colours}\ncount = {count}\n"
            );
            pieces.push((shape, least, most));
        }
        Self { grid, moves, board, pieces, gaps, text }
    }

    fn placements(&self) -> BTreeSet<Placement> {
        let mut placements = BTreeSet::new();
        for (piece, (shape, ..)) in self.pieces.iter().enumerate() {
            for fit in self.grid.fits(shape, &self.board, self.moves) {
                let shown: BTreeMap<_, _> =
                    fit.iter().map(|(from, &to)| (to, shape[from].colour)).collect();
                let is_allowed = |(place, &own): (&Place, &char)| {
                    let Cell { colour, is_given, .. } = self.board[place];
                    (own == colour || own == '#' || colour == '#') && (piece == 0 || !is_given)
                };
                placements.extend(shown.iter().all(is_allowed).then_some((piece, shown)));
            }
        }
        placements
    }

    fn solutions(&self) -> BTreeSet<Solution> {
        let (placements, mut found) = (self.placements(), BTreeSet::new());
        let mut open = vec![(Solution::new(), BTreeSet::from_iter(self.board.keys().copied()), 0)];
        while let Some((laid, mut free, gaps)) = open.pop() {
            let uses = |piece: usize| laid.iter().filter(|(own, _)| *own == piece).count();
            let Some(first) = free.first().copied() else {
                let are_enough =
                    self.pieces.iter().enumerate().all(|(n, piece)| uses(n) >= piece.1);
                found.extend(
                    (are_enough && self.gaps.is_none_or(|all| all == gaps)).then_some(laid),
                );
                continue;
            };
            for placement @ (piece, cells) in &placements {
                let fits = cells.contains_key(&first) && cells.keys().all(|at| free.contains(at));
                if fits && uses(*piece) < self.pieces[*piece].2 {
                    let rest = free.iter().copied().filter(|at| !cells.contains_key(at));
                    open.push((&laid | &[placement.clone()].into(), rest.collect(), gaps));
                }
            }
            if free.remove(&first) && self.board[&first].is_optional {
                open.push((laid, free, gaps + 1));
            }
        }
        found
    }

    /// The least image of a solution under the motions that keep all that is said of the board.
    fn class(&self, motions: &[BTreeMap<Place, Place>], solution: &Solution) -> Solution {
        let image = |to: &BTreeMap<Place, Place>| {
            let cells =
                |cells: &BTreeMap<Place, char>| cells.iter().map(|(at, &c)| (to[at], c)).collect();
            solution.iter().map(|(piece, own)| (*piece, cells(own))).collect()
        };
        let keeps = |to: &&BTreeMap<Place, Place>| {
            to.iter().all(|(from, to)| {
                Cell { mark: self.board[to].mark, ..self.board[from] } == self.board[to]
            })
        };
        motions.iter().filter(keeps).map(image).min().unwrap()
    }
}

fn solution_in(json: &serde_json::Value) -> Solution {
    let placement = |piece: &serde_json::Value| {
        let cells: Vec<Place> = serde_json::from_value(piece["cells"].clone()).unwrap();
        let colour = |at: usize| piece["colours"][at].as_str().map_or('#', |c| c.parse().unwrap());
        let name = piece["name"].as_str().unwrap().as_bytes()[0];
        (usize::from(name - b'A'), cells.into_iter().zip((0..).map(colour)).collect())
    };
    json["pieces"].as_array().unwrap().iter().map(placement).collect()
}

#[test]
fn solutions_and_their_classes_are_those_of_brute_force() {
    let (mut random, mut solved, mut folded) = (Rng::with_seed(15), 0, 0);
    for _ in 0..1500 {
        let case = Case::new(&mut random);
        let text = &case.text;
        let puzzle = Tilings::parse(text).and_then(|all| all.tiling(0));
        let puzzle = puzzle.unwrap_or_else(|error| panic!("{error}\n{text}"));
        if count(puzzle.problem()) > 200.into() {
            continue;
        }
        let all = case.solutions();
        let listed = solutions(puzzle.problem(), usize::MAX);
        let decoded = |found: &exact_cover::Solution| solution_in(&json(&puzzle, found));
        assert_eq!(BTreeSet::from_iter(listed.iter().map(decoded)), all, "{text}");
        assert_eq!(
            (listed.len(), sum(&puzzle.terms())),
            (all.len(), (all.len() as u64).into()),
            "{text}"
        );
        assert_sound(&puzzle);

        let motions = case.grid.fits(&case.board, &case.board, case.moves);
        let class = |solution: &Solution| case.class(&motions, solution);
        let mut classes =
            Vec::from_iter(representatives(&puzzle).iter().map(|s| class(&decoded(s))));
        classes.sort();
        assert_eq!(classes, Vec::from_iter(BTreeSet::from_iter(all.iter().map(class))), "{text}");
        solved += usize::from(!all.is_empty());
        folded += usize::from(classes.len() < all.len());
    }
    assert!(solved > 400 && folded > 100, "{solved} {folded}");
}
