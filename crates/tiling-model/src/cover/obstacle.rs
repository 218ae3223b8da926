//! Reasons for having no solution that take no search.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use puzzle_model::{Look, Marks, Obstacle, plural, quoted};

use super::{Cover, uses};
use crate::board::Need;
use crate::lattice::Lattice;

/// A part of the board that no placement leads out of.
#[derive(Clone, Default)]
struct Region {
    cells: Vec<usize>,
    /// Of black cells over white ones.
    excess: i64,
    /// What every piece's size is a multiple of.
    unit: u64,
    has_uneven_piece: bool,
}

impl Cover {
    /// `noun` is the family's word for a piece.
    pub(crate) fn obstacle(&self, noun: &str) -> Option<Obstacle> {
        if self.board.has_gaps() {
            return self.wrong_area(noun).or_else(|| self.uncoverable_cell(noun));
        }
        let uses = uses(self.cells(), self.cells(), &self.stocks, &self.kinds);
        let regions = LazyCell::new(|| self.regions());
        self.wrong_area(noun)
            .or_else(|| self.uncoverable_cell(noun))
            .or_else(|| self.unplaceable_piece(noun, &uses))
            .or_else(|| self.uneven_region(noun, &regions))
            .or_else(|| self.unreachable_area(noun, &uses, &regions))
            .or_else(|| self.uneven_colours(noun, &uses))
    }

    /// Those that are not to be left.
    fn cells(&self) -> usize {
        self.board.points().len() - self.board.number_of(Need::Left)
    }

    fn required(&self) -> impl Iterator<Item = usize> {
        (0..self.board.points().len()).filter(|&cell| self.board.need(cell) == Need::Covered)
    }

    fn placements(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = usize> + Clone)> {
        self.problem.options().filter_map(|option| self.placement(option))
    }

    /// The cells that so many pieces of each kind cover.
    fn area(&self, pieces: impl Iterator<Item = usize>) -> usize {
        let areas =
            pieces.zip(&self.stocks).map(|(pieces, stock)| pieces.saturating_mul(stock.size));
        areas.fold(0, usize::saturating_add)
    }

    fn wrong_area(&self, noun: &str) -> Option<Obstacle> {
        let (fewest_gaps, most_gaps) = self.board.gaps();
        let needed = self.cells() - most_gaps.min(self.board.number_of(Need::Optional));
        let room = self.cells().saturating_sub(fewest_gaps);
        let pieces = &self.stocks[..self.gap.unwrap_or(self.stocks.len())];
        let most = self.area(pieces.iter().map(|stock| stock.most));
        let least = self.area(pieces.iter().map(|stock| stock.least));
        let (fault, area, cells) =
            if most < needed { ("few", most, needed) } else { ("many", least, room) };
        (most < needed || least > room).then(|| {
            let area = plural(area, "cell");
            format!("too {fault} {noun}s: they cover {area}, and the board has {cells} to cover")
                .into()
        })
    }

    fn uncoverable_cell(&self, noun: &str) -> Option<Obstacle> {
        let cell = self.problem.uncoverable_item()?.index();
        let is_cell = cell < self.board.points().len();
        is_cell.then(|| {
            let text = format!("no {noun} can cover the cell at {}", self.board.describe(cell));
            Obstacle::at(text, "the cell that cannot be covered", [cell])
        })
    }

    fn unplaceable_piece(&self, noun: &str, uses: &[(usize, usize)]) -> Option<Obstacle> {
        let usable = self.area(uses.iter().map(|&(_, most)| most));
        let is_short = usable < self.cells();
        let (stock, _) = (self.stocks.iter().zip(uses))
            .find(|&(stock, &(_, most))| most == 0 && (is_short || stock.least > 0))?;
        Some(format!("the {noun} {} is needed, but fits nowhere", quoted(&stock.name)).into())
    }

    /// 1 for a black cell of a chessboard, -1 for a white one.
    fn shade(&self, cell: usize) -> i64 {
        1 - 2 * i64::from(self.board.points()[cell].iter().sum::<i32>() % 2)
    }

    /// Each region stands at the number of its first cell; the others are empty.
    fn regions(&self) -> Vec<Region> {
        let count = self.board.points().len();
        let mut leaders: Vec<usize> = (0..count).collect();
        for (_, cells) in self.placements() {
            cells.reduce(|a, b| {
                let (a, b) = (leader(&mut leaders, a), leader(&mut leaders, b));
                leaders[a.max(b)] = a.min(b);
                a.min(b)
            });
        }
        let mut regions = vec![Region::default(); count];
        for cell in self.required() {
            let region = &mut regions[leader(&mut leaders, cell)];
            region.cells.push(cell);
            region.excess += self.shade(cell);
        }
        for (kind, cells) in self.placements() {
            let region = &mut regions[leader(&mut leaders, cells.clone().next().unwrap_or(0))];
            region.unit = gcd(region.unit, self.stocks[kind].size as u64);
            region.has_uneven_piece |= cells.map(|cell| self.shade(cell)).sum::<i64>() != 0;
        }
        regions
    }

    fn describe_region(&self, first: usize, cells: usize) -> String {
        match cells == self.cells() {
            true => "the board".to_owned(),
            false => format!("the part of the board around {}", self.board.describe(first)),
        }
    }

    /// The whole board needs no rings.
    fn in_region(&self, text: String, cells: &[usize]) -> Obstacle {
        match cells.len() == self.cells() {
            true => text.into(),
            false => Obstacle::at(text, "that part of the board", cells.iter().copied()),
        }
    }

    fn on_chessboard(&self, text: String, cells: impl Iterator<Item = usize>) -> Obstacle {
        let (black, white): (Vec<_>, Vec<_>) = cells.partition(|&cell| self.shade(cell) > 0);
        let marks = [(Look::Black, "black cell", black), (Look::White, "white cell", white)]
            .map(|(look, noun, cells)| Marks::new(look, plural(cells.len(), noun), cells));
        Obstacle { text, marks: marks.into() }
    }

    /// A region whose cells are no sum of the sizes of pieces.
    fn unreachable_area(
        &self,
        noun: &str,
        uses: &[(usize, usize)],
        regions: &[Region],
    ) -> Option<Obstacle> {
        let mut counts = BTreeMap::new();
        for (stock, &(_, most)) in self.stocks.iter().zip(uses).filter(|(_, (_, most))| *most > 0) {
            *counts.entry(stock.size).or_insert(0) += most;
        }
        let (&largest, _) = counts.last_key_value()?;
        let is_sum = subset_sums(&counts, self.board.points().len() + largest);
        let first = regions.iter().position(|region| !is_sum[region.cells.len()])?;
        let cells = regions[first].cells.len();
        let below = is_sum[..cells].iter().rposition(|&is_sum| is_sum)?;
        let nearest = match (cells..is_sum.len()).find(|&sum| is_sum[sum]) {
            Some(above) => format!("they add up to {below} or {above}, and to nothing in between"),
            None => format!("those that fit add up to only {below}"),
        };
        let (part, sizes) = (self.describe_region(first, cells), listed(counts.into_keys()));
        let text = format!(
            "{part} has {cells} cells to cover, but the {noun}s have {sizes} cells each: {nearest}"
        );
        Some(self.in_region(text, &regions[first].cells))
    }

    fn uneven_region(&self, noun: &str, regions: &[Region]) -> Option<Obstacle> {
        regions.iter().enumerate().find_map(|(first, region)| {
            let &Region { excess, unit, has_uneven_piece, .. } = region;
            let cells = region.cells.len();
            let part = || self.describe_region(first, cells);
            if !(cells as u64).is_multiple_of(unit.max(1)) {
                let part = part();
                let text = format!(
                    "{part} has {cells} cells to cover, and the {noun}s cover multiples of {unit}"
                );
                return Some(self.in_region(text, &region.cells));
            }
            (excess != 0 && !has_uneven_piece).then(|| {
                let black = (cells as i64 + excess) / 2;
                let (part, white) = (part(), black - excess);
                let text = format!(
                    "coloured like a chessboard, {part} has {black} black and {white} white \
                     cells, but every {noun} covers as many of one as of the other"
                );
                self.on_chessboard(text, region.cells.iter().copied())
            })
        })
    }

    /// Wherever a piece lies, it covers the same excess of one colour or of the other.
    fn uneven_colours(&self, noun: &str, uses: &[(usize, usize)]) -> Option<Obstacle> {
        // No other grid can be coloured so.
        matches!(self.board.lattice(), Lattice::Square | Lattice::Triangle).then_some(())?;
        let mut excesses = vec![0; self.stocks.len()];
        for (kind, cells) in self.placements() {
            excesses[kind] = cells.map(|cell| self.shade(cell)).sum::<i64>().unsigned_abs();
        }
        let cells = self.cells();
        let black = self.required().filter(|&cell| self.shade(cell) > 0).count();
        let wanted = black.abs_diff(cells - black) as u64;
        let uneven = || excesses.iter().zip(uses).filter(|&(&excess, _)| excess > 0);
        let reach: u64 = uneven().map(|(excess, &(_, most))| excess * most as u64).sum();
        // Turning one piece's excess to the other colour changes the sum by twice that excess.
        let step = 2 * uneven().fold(0, |unit, (&excess, _)| gcd(unit, excess));
        let all_are_used = uneven().all(|(_, (least, most))| least == most);
        let reason = if reach < wanted {
            format!("the {noun}s can make up a difference of at most {reach}")
        } else if all_are_used && !(reach - wanted).is_multiple_of(step) {
            let pieces = plural(uneven().map(|(_, &(_, most))| most).sum(), noun);
            let possible =
                listed((reach % step..=reach).step_by(step as usize).map(|n| n as usize));
            format!(
                "{pieces} must cover more of one colour than of the other, \
                 which can only make a difference of {possible}"
            )
        } else {
            return None;
        };
        let white = cells - black;
        let text = format!(
            "coloured like a chessboard, the board has {black} black and {white} white cells, \
             a difference of {wanted}, but {reason}"
        );
        Some(self.on_chessboard(text, self.required()))
    }
}

/// For each number up to `most`, whether it is a sum of sizes, none taken more often than its count.
fn subset_sums(counts: &BTreeMap<usize, usize>, most: usize) -> Vec<bool> {
    let mut is_sum = vec![false; most + 1];
    is_sum[0] = true;
    for (&size, &count) in counts {
        let mut taken = vec![0; most + 1];
        for sum in size..=most {
            if !is_sum[sum] && is_sum[sum - size] && taken[sum - size] < count {
                (is_sum[sum], taken[sum]) = (true, taken[sum - size] + 1);
            }
        }
    }
    is_sum
}

/// `2`, `2 or 6`, `2, 6 or 10`, or `2, 6, 10, ... or 22`.
fn listed(numbers: impl Iterator<Item = usize>) -> String {
    let mut words: Vec<_> = numbers.map(|number| number.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.len() > 4 {
        words.splice(3.., ["...".to_owned()]);
    }
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

fn leader(leaders: &mut [usize], mut cell: usize) -> usize {
    while leaders[cell] != cell {
        leaders[cell] = leaders[leaders[cell]];
        cell = leaders[cell];
    }
    cell
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
