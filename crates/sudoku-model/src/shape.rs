//! The empty grid: its cells, the *houses* that hold each digit once, and its matrix.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use exact_cover::{ItemId, OptionId, Problem};
use puzzle_model::Thing;

use crate::Rules;
use crate::symbols::Symbols;

pub(crate) const SIZES: RangeInclusive<usize> = 4..=36;
const MOST_HOUSES: usize = 3 * *SIZES.end() + 2;
const KINDS: [&str; 4] = ["row", "column", "box", "diagonal"];

#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) size: usize,
    pub(crate) box_width: usize,
    pub(crate) rules: Rules,
    /// Those of each cell. They are numbered in the order of [`KINDS`], `size` to a kind.
    houses: Vec<Vec<u8>>,
    /// The first option of each cell.
    pub(crate) first_options: Vec<u32>,
    empty_problem: OnceLock<Problem>,
}

/// Two cells with the same digit in one house.
#[derive(Clone, Copy)]
pub(crate) struct Clash {
    pub(crate) cells: [usize; 2],
    pub(crate) house: usize,
}

/// Boxes are as square as they can be, and no higher than wide.
pub(crate) fn usual_box_width(size: usize) -> usize {
    (1..=size).find(|&width| size.is_multiple_of(width) && width * width >= size).unwrap_or(size)
}

/// A bit for each of up to 64 cells that has a digit. Eight are tested at once, since a branch on
/// each would mostly be mispredicted.
fn filled_bits(digits: &[u8]) -> u64 {
    let (eights, rest) = digits.as_chunks::<8>();
    let last = rest.iter().rev().fold(0, |later, &digit| later << 1 | u64::from(digit > 0));
    eights.iter().rev().fold(last, |later, &eight| {
        // A digit is below 128, so the sum sets the top bit of its byte, and the product gathers those.
        let tops = (u64::from_le_bytes(eight) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
        later << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

impl Shape {
    pub(crate) fn new(size: usize, box_width: usize, rules: Rules) -> Self {
        let box_height = size / box_width;
        let houses = (0..size * size).map(|cell| {
            let (row, column) = (cell / size, cell % size);
            let own_box = row / box_height * box_height + column / box_width;
            let mut houses = vec![row, size + column, 2 * size + own_box];
            if rules == Rules::Diagonal {
                houses.extend((row == column).then_some(3 * size));
                houses.extend((row + column + 1 == size).then_some(3 * size + 1));
            }
            houses.into_iter().map(|house| house as u8).collect()
        });
        Self {
            size,
            box_width,
            rules,
            houses: houses.collect(),
            first_options: (0..size * size).map(|cell| (cell * size) as u32).collect(),
            empty_problem: OnceLock::new(),
        }
    }

    pub(crate) fn box_height(&self) -> usize {
        self.size / self.box_width
    }

    pub(crate) fn cells(&self) -> usize {
        self.houses.len()
    }

    pub(crate) fn houses(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.houses[cell].iter().map(|&house| usize::from(house))
    }

    pub(crate) fn option(&self, cell: usize, digit: u8) -> OptionId {
        OptionId::new(cell * self.size + usize::from(digit) - 1)
    }

    /// Those that write these digits.
    pub(crate) fn options(&self, digits: &[u8]) -> Vec<OptionId> {
        let mut options = Vec::new();
        self.push_options(digits, &mut options);
        options
    }

    /// Appends those that write these digits.
    pub(crate) fn push_options(&self, digits: &[u8], options: &mut Vec<OptionId>) {
        for (run, digits) in digits.chunks(64).enumerate() {
            let mut left = filled_bits(digits);
            while left != 0 {
                let place = left.trailing_zeros() as usize;
                options.push(self.option(64 * run + place, digits[place]));
                left &= left - 1;
            }
        }
    }

    /// The cell and the digit of an option.
    pub(crate) fn placement(&self, option: OptionId) -> Option<(usize, u8)> {
        let (cell, digit) = (option.index() / self.size, option.index() % self.size);
        (cell < self.cells()).then_some((cell, digit as u8 + 1))
    }

    pub(crate) fn empty_problem(&self) -> &Problem {
        self.empty_problem.get_or_init(|| self.problem(&vec![0; self.cells()], &[]))
    }

    /// An option that a clue or the pencil marks rule out keeps its number, and has no items.
    pub(crate) fn problem(&self, clues: &[u8], marks: &[u64]) -> Problem {
        let (size, mut builder) = (self.size, Problem::builder());
        let houses = 3 * size + if self.rules == Rules::Diagonal { 2 } else { 0 };
        let cells = (0..self.cells()).map(|cell| self.cell_name(cell));
        let digits = (0..houses * size).map(|place| {
            let (house, digit) = (place / size, place % size + 1);
            format!("{}{}#{digit}", &KINDS[house / size][..1], house % size + 1)
        });
        for name in cells.chain(digits) {
            let item = builder.primary();
            builder.name_item(item, name);
        }
        let mut taken = [0_u64; MOST_HOUSES];
        for (cell, &clue) in clues.iter().enumerate() {
            self.houses(cell).for_each(|house| taken[house] |= 1 << clue);
        }
        for (cell, &clue) in clues.iter().enumerate() {
            let seen = self.houses(cell).fold(0, |seen, house| seen | taken[house]);
            let allowed: u64 =
                if clue > 0 { 1 << clue } else { !seen & marks.get(cell).unwrap_or(&u64::MAX) };
            for digit in 1..=size {
                let places = self.houses(cell).map(|house| self.cells() + house * size + digit - 1);
                let items = [cell].into_iter().chain(places).filter(|_| allowed >> digit & 1 == 1);
                builder.option(items.map(ItemId::new)).expect("a cell's houses are distinct");
            }
        }
        builder.build().expect("the largest grid is within the limits")
    }

    /// The first one in reading order.
    pub(crate) fn clash(&self, digits: &[u8]) -> Option<Clash> {
        let mut taken = [0_u64; MOST_HOUSES];
        for (cell, digit) in digits.iter().copied().enumerate().filter(|&(_, digit)| digit > 0) {
            for house in self.houses(cell) {
                if taken[house] >> digit & 1 == 1 {
                    let is_twin = |&other: &usize| {
                        digits[other] == digit && self.houses(other).any(|own| own == house)
                    };
                    return Some(Clash { cells: [(0..cell).find(is_twin)?, cell], house });
                }
                taken[house] |= 1 << digit;
            }
        }
        None
    }

    pub(crate) fn cell_name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.size + 1, cell % self.size + 1)
    }

    pub(crate) fn house_name(&self, house: usize) -> String {
        match house.checked_sub(3 * self.size) {
            None => format!("{} {}", KINDS[house / self.size], house % self.size + 1),
            Some(0) => "the falling diagonal".to_owned(),
            Some(_) => "the rising diagonal".to_owned(),
        }
    }

    pub(crate) fn thing(&self, item: ItemId, symbols: Symbols) -> Thing {
        match item.index().checked_sub(self.cells()) {
            None => Thing { verb: "fill", noun: "cell", name: self.cell_name(item.index()) },
            Some(place) => {
                let digit = symbols.name((place % self.size) as u8 + 1);
                let name = format!("{digit} in {}", self.house_name(place / self.size));
                Thing { verb: "place", noun: "digit", name }
            }
        }
    }
}
