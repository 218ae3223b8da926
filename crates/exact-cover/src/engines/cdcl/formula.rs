//! A matrix as clauses and limits, with exactly one model for each solution.
//!
//! Each row is a variable, and so is each colour, which lets one literal of a learned clause speak
//! of many rows. The *members* of an item are its colours and the rows that hold it without one.

use cover_util::Lists;

use super::literal::Literal;
use super::tables::Tables;
use crate::control::{Monitor, Outcome};
use crate::matrix::{Cell, Matrix};

pub(super) struct Formula {
    pub(super) variables: usize,
    pub(super) clauses: Lists<Literal>,
    pub(super) limits: Limits,
    pub(super) meaning: Meaning,
}

/// The true literals of limit `i` weigh at most `most[i]` together. None weighs more alone.
pub(super) struct Limits {
    pub(super) members: Lists<Literal>,
    /// In the order of the members.
    pub(super) weights: Vec<u32>,
    pub(super) most: Vec<u64>,
}

/// What the variables stand for.
pub(super) struct Meaning {
    /// The row of each of the first variables.
    pub(super) rows: Vec<u32>,
    /// The literal of each colour.
    pub(super) colours: Vec<Literal>,
    /// The rows that have no variable. Each is chosen when all its colours are.
    pub(super) table_rows: Vec<u32>,
}

impl Formula {
    pub(super) fn new(matrix: &Matrix, monitor: &Monitor) -> Outcome<Self> {
        let (columns, colour_items) = (matrix.primary_columns(), matrix.colour_items());
        let colours = (1..matrix.colours).map(|c| (colour_items[c] as usize, c as u32));
        let palettes = Lists::grouped(matrix.items, colours);
        let tables = Tables::new(matrix, &columns, &palettes, monitor)?;
        let (table_rows, rows): (Vec<_>, Vec<_>) =
            (0..matrix.rows.len() as u32).partition(|&row| tables.has_row(matrix, row));
        let mut literals = vec![Literal::default(); matrix.rows.len()];
        for (variable, &row) in rows.iter().enumerate() {
            literals[row as usize] = Literal::new(variable, true);
        }
        let cells = rows.iter().flat_map(|&row| {
            let literal = literals[row as usize];
            matrix.rows[row as usize].iter().map(move |&cell| (matrix.vertex(cell), literal))
        });
        let loads = rows
            .iter()
            .filter(|_| matrix.is_weighted())
            .flat_map(|&row| matrix.loads(row as usize));
        let weights = Lists::grouped(matrix.items, loads);
        let holders = Lists::grouped(matrix.items + matrix.colours, cells);
        monitor.poll()?;

        let mut formula = Self {
            variables: rows.len(),
            clauses: Lists::with_capacity(matrix.primaries.len(), matrix.entries()),
            limits: Limits {
                members: Lists::with_capacity(matrix.items, matrix.entries()),
                weights: Vec::with_capacity(matrix.entries()),
                most: Vec::new(),
            },
            meaning: Meaning {
                rows,
                colours: vec![Literal::default(); matrix.colours],
                table_rows,
            },
        };
        let spans = spans(matrix, &columns, &palettes, monitor)?;
        let mut is_taken = tables.is_coloured.clone();
        spans.values().iter().for_each(|&item| is_taken[item as usize] = true);
        let mut members = Vec::new();
        for item in (0..matrix.items).filter(|&item| !tables.has_item(item)) {
            monitor.step(item)?;
            let (least, most) = match matrix.primaries.get(item) {
                Some(primary) => (primary.least, matrix.room(item)),
                None => (u32::from(is_taken[item]), 1),
            };
            let mut plain = &holders[item];
            if tables.is_coloured[item] {
                std::mem::take(&mut plain).iter().for_each(|&row| formula.clauses.push([!row]));
            }
            if let ([], &[first, second], 1) = (plain, &palettes[item], least) {
                let literal = formula.name_colour(first);
                formula.meaning.colours[second as usize] = !literal;
                continue;
            }
            members.clear();
            members.extend_from_slice(plain);
            members.extend(palettes[item].iter().map(|&colour| formula.name_colour(colour)));
            let weight = |place: usize| weights[item].get(place).copied().unwrap_or(1);
            formula.require_between(
                members.iter().copied().zip((0..).map(weight)),
                least.into(),
                most,
            );
        }

        for colour in 1..matrix.colours {
            monitor.step(colour)?;
            let (literal, rows) =
                (formula.meaning.colours[colour], &holders[matrix.items + colour]);
            rows.iter().for_each(|&row| formula.clauses.push([!row, literal]));
            if !is_taken[colour_items[colour] as usize] {
                formula.clauses.push(rows.iter().copied().chain([!literal]));
            }
        }
        for (item, span) in spans.iter().enumerate().filter(|&(item, _)| !tables.has_item(item)) {
            monitor.step(item)?;
            let rows = columns[item].iter().map(|&row| (&matrix.rows[row as usize], row));
            let rows = rows.map(|(cells, row)| (cells, literals[row as usize]));
            formula.require_support(span, rows, &palettes);
        }
        for tuple in tables.forbidden.iter() {
            formula.clauses.push(tuple.iter().map(|&c| !formula.meaning.colours[c as usize]));
        }
        Ok(formula)
    }

    fn name_colour(&mut self, colour: u32) -> Literal {
        self.meaning.colours[colour as usize] = Literal::new(self.variables, true);
        self.variables += 1;
        self.meaning.colours[colour as usize]
    }

    fn require_between(
        &mut self,
        members: impl Iterator<Item = (Literal, u32)> + Clone,
        least: u64,
        most: u64,
    ) {
        let total: u64 = members.clone().map(|(_, weight)| u64::from(weight)).sum();
        if most < total {
            self.limit(members.clone(), most);
        }
        if least == 1 && total > 1 {
            self.clauses.push(members.map(|(member, _)| member));
        } else if least > 0 {
            self.limit(members.map(|(member, weight)| (!member, weight)), total - least);
        }
    }

    fn limit(&mut self, members: impl Iterator<Item = (Literal, u32)>, most: u64) {
        for (member, weight) in members {
            if u64::from(weight) > most {
                self.clauses.push([!member]);
            } else {
                self.limits.members.add(member);
                self.limits.weights.push(weight);
            }
        }
        self.limits.members.close();
        self.limits.most.push(most);
    }

    /// One of `rows` is chosen and all hold the items of `span`, so a colour there needs one of them.
    fn require_support<'a>(
        &mut self,
        span: &[u32],
        rows: impl Iterator<Item = (&'a [Cell], Literal)>,
        palettes: &Lists<u32>,
    ) {
        if span.is_empty() {
            return;
        }
        let mut supports: Vec<_> =
            rows.flat_map(|(cells, row)| cells.iter().map(move |c| (c.colour, row))).collect();
        supports.sort_unstable();
        for &colour in span.iter().flat_map(|&item| &palettes[item as usize]) {
            let from = supports.partition_point(|support| support.0 < colour);
            let rows = supports[from..].iter().take_while(|support| support.0 == colour);
            let absent = !self.meaning.colours[colour as usize];
            self.clauses.push(rows.map(|support| support.1).chain([absent]));
        }
    }
}

/// For each primary item that must be covered, the items with colours that all its rows hold.
fn spans(
    matrix: &Matrix,
    columns: &Lists<u32>,
    palettes: &Lists<u32>,
    monitor: &Monitor,
) -> Outcome<Lists<u32>> {
    let mut spans = Lists::with_capacity(columns.len(), 0);
    let (mut uses, mut is_spanned) = (vec![0; matrix.items], vec![false; matrix.items]);
    // Long rows would make the clauses of support outgrow the matrix.
    let mut room = 4 * matrix.entries();
    for (item, (rows, primary)) in columns.iter().zip(&matrix.primaries).enumerate() {
        monitor.step(item)?;
        let cells = rows.iter().flat_map(|&row| &matrix.rows[row as usize]);
        let length: usize = rows.iter().map(|&row| matrix.rows[row as usize].len()).sum();
        if matrix.colours > 1 && primary.least > 0 && length <= room {
            room -= length;
            cells.clone().for_each(|cell| uses[cell.item as usize] += 1);
            for other in cells.map(|cell| cell.item as usize) {
                let colours = palettes[other].len();
                let is_worth_it = !is_spanned[other] || colours <= 2 * rows.len();
                if std::mem::take(&mut uses[other]) == rows.len() && colours > 0 && is_worth_it {
                    is_spanned[other] = true;
                    spans.add(other as u32);
                }
            }
        }
        spans.close();
    }
    Ok(spans)
}
