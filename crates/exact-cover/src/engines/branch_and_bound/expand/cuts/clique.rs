//! Rows that all clash with each other, of which at most one is chosen. They also bring in the
//! colours that could not be written as plain items.

use cover_util::Lists;

use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::expand::Solved;
use crate::engines::branch_and_bound::model::Model;
use crate::engines::branch_and_bound::node::Cut;
use crate::matrix::{Cell, Matrix};
use crate::relax::Simplex;

/// One bit for each member of a set of rows.
type Members = u128;

/// The search from each row ends after so many steps.
const MOST_STEPS: usize = 60;
/// So many rows for each item, of least reduced cost, may join a clique.
const MOST_LIFTED: usize = 40;
const VIOLATED: f64 = 1.03;

/// A few rows, by the items on which they can clash.
struct Gathering<'a> {
    matrix: &'a Matrix,
    is_exclusive: Vec<bool>,
    /// By vertex: the members with that item in any way, or with that colour.
    holders: Vec<Members>,
    rows: Vec<u32>,
}

impl Gathering<'_> {
    fn vertices(&self, row: u32) -> impl Iterator<Item = usize> {
        let cells = self.matrix.rows[row as usize]
            .iter()
            .filter(|cell| self.is_exclusive[cell.item as usize]);
        cells.flat_map(|&cell| [cell.item as usize, self.matrix.vertex(cell)])
    }

    fn add(&mut self, row: u32) {
        for vertex in Vec::from_iter(self.vertices(row)) {
            self.holders[vertex] |= 1 << self.rows.len();
        }
        self.rows.push(row);
    }

    fn clear(&mut self) {
        for row in std::mem::take(&mut self.rows) {
            for &cell in &self.matrix.rows[row as usize] {
                (self.holders[cell.item as usize], self.holders[self.matrix.vertex(cell)]) = (0, 0);
            }
        }
    }

    #[inline]
    fn clashing(&self, row: u32) -> Members {
        let on = |&cell: &Cell| match cell.colour {
            0 => self.holders[cell.item as usize],
            _ => self.holders[cell.item as usize] & !self.holders[self.matrix.vertex(cell)],
        };
        self.matrix.rows[row as usize].iter().fold(0, |members, cell| members | on(cell))
    }

    fn is_full(&self) -> bool {
        self.rows.len() == Members::BITS as usize
    }

    fn clashes_with_all(&self, row: u32) -> bool {
        self.clashing(row).trailing_ones() as usize == self.rows.len()
    }
}

/// The heaviest clique in a small graph whose vertices come heaviest first, as far as steps allow.
struct Heaviest {
    weights: Vec<f64>,
    neighbours: Vec<Members>,
    best: (f64, Members),
    steps: usize,
}

impl Heaviest {
    fn extend(&mut self, clique: Members, weight: f64, mut open: Members) {
        if weight > self.best.0 {
            self.best = (weight, clique);
        }
        let mut hope = weight + bits(open).map(|vertex| self.weights[vertex]).sum::<f64>();
        while open != 0 && hope > self.best.0 && self.steps < MOST_STEPS {
            let vertex = open.trailing_zeros() as usize;
            (open, hope, self.steps) =
                (open & (open - 1), hope - self.weights[vertex], self.steps + 1);
            self.extend(
                clique | 1 << vertex,
                weight + self.weights[vertex],
                open & self.neighbours[vertex],
            );
        }
    }
}

fn bits(mut members: Members) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (members != 0).then_some(members.trailing_zeros() as usize);
        members &= members.wrapping_sub(1);
        lowest
    })
}

pub(super) fn separate(
    model: &Model,
    solved: &Solved<'_>,
    simplex: &Simplex<'_>,
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Vec<Cut>> {
    let (matrix, relaxation) = (&*model.matrix, solved.relaxation);
    let is_exclusive = solved.residual.slots.iter().map(|slot| slot.room == 1).collect();
    let holders = vec![0; matrix.items + matrix.colours];
    let mut gathering = Gathering { matrix, is_exclusive, holders, rows: Vec::new() };
    let row = |variable: u32| relaxation.rows[variable as usize];
    let mut support = solved.support.clone();
    support.retain(|&(v, value)| {
        (v as usize) < relaxation.free && (value < 0.999 || matrix.colours > 1)
    });
    support.sort_by(|a, b| b.1.total_cmp(&a.1));
    let by_item = |variables: &[u32]| {
        let uses = variables.iter().zip(0..).flat_map(|(&variable, place)| {
            let cells = matrix.rows[row(variable) as usize].iter();
            cells.map(move |cell| (cell.item as usize, place))
        });
        Lists::<u32>::grouped(
            matrix.items,
            uses.filter(|&(item, _)| solved.residual.slots[item].room == 1),
        )
    };
    let near = |columns: &Lists<u32>, variable: u32| -> Vec<u32> {
        matrix.rows[row(variable) as usize]
            .iter()
            .flat_map(|cell| &columns[cell.item as usize])
            .copied()
            .collect()
    };

    let columns = by_item(&Vec::from_iter(support.iter().map(|&(variable, _)| variable)));
    let (mut cliques, mut is_covered) = (Vec::new(), vec![false; support.len()]);
    for (start, &(variable, value)) in support.iter().enumerate() {
        if is_covered[start] {
            continue;
        }
        let mut places = near(&columns, variable);
        *work += 200 + 20 * places.len() as Work;
        places.sort_unstable();
        places.dedup();
        gathering.add(row(variable));
        places.retain(|&place| {
            place as usize != start && gathering.clashes_with_all(row(support[place as usize].0))
        });
        places.truncate(Members::BITS as usize);
        gathering.clear();
        let (variables, weights): (Vec<_>, Vec<_>) =
            places.iter().map(|&place| support[place as usize]).unzip();
        variables.iter().for_each(|&variable| gathering.add(row(variable)));
        let neighbours =
            variables.iter().map(|&variable| gathering.clashing(row(variable))).collect();
        gathering.clear();
        let mut search = Heaviest { weights, neighbours, best: (VIOLATED, 0), steps: 0 };
        search.extend(
            0,
            value,
            Members::MAX.checked_shr(Members::BITS - places.len() as u32).unwrap_or(0),
        );
        *work += (250 * places.len() + 60 * search.steps) as Work;
        if search.best.1 != 0 {
            bits(search.best.1).for_each(|member| is_covered[places[member] as usize] = true);
            cliques.push(Vec::from_iter(
                bits(search.best.1).map(|member| variables[member]).chain([variable]),
            ));
        }
        monitor.step(start * 64 + 63)?;
    }
    if cliques.is_empty() {
        return Ok(Vec::new());
    }

    // Rows at 0 join too, likeliest first, or the next optimum would just move to them.
    let cost = |variable: &u32| simplex.reduced_cost(*variable as usize);
    let by_cost = |a: &u32, b: &u32| cost(a).total_cmp(&cost(b)).then(a.cmp(b));
    let (mut likely, most) =
        (Vec::from_iter(0..relaxation.free as u32), MOST_LIFTED * relaxation.items.len());
    if most < likely.len() {
        likely.select_nth_unstable_by(most, by_cost);
        likely.truncate(most);
    }
    let columns = by_item(&likely);
    *work += (30 * relaxation.free + 10 * columns.values().len()) as Work;
    let lift = |mut clique: Vec<u32>| {
        monitor.poll()?;
        clique.truncate(Members::BITS as usize);
        clique.iter().for_each(|&variable| gathering.add(row(variable)));
        let shortest =
            clique.iter().min_by_key(|&&variable| matrix.rows[row(variable) as usize].len());
        let mut others = shortest.map_or_else(Vec::new, |&variable| near(&columns, variable));
        others.iter_mut().for_each(|other| *other = likely[*other as usize]);
        *work += 500 + 30 * others.len() as Work;
        others.retain(|&other| gathering.clashes_with_all(row(other)) && !clique.contains(&other));
        others.sort_unstable_by(by_cost);
        others.dedup();
        for other in others {
            if !gathering.is_full() && gathering.clashes_with_all(row(other)) {
                gathering.add(row(other));
                clique.push(other);
            }
        }
        gathering.clear();
        clique.sort_unstable();
        Ok(Cut {
            terms: clique.iter().map(|&variable| (variable, 1)).collect(),
            most: 1,
            is_plain: true,
            halved: Vec::new(),
        })
    };
    cliques.into_iter().map(lift).collect()
}
