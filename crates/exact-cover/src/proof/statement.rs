//! What the rows, colours and items of a whole problem's matrix are called in its OPB.

use super::{Id, Literal};
use crate::matrix::Matrix;
use crate::model::{Opb, Problem};

pub(crate) struct Statement {
    pub(crate) variables: usize,
    pub(super) constraints: Id,
    /// The variable of each row, and of each colour from 1 on.
    rows: Vec<usize>,
    colours: Vec<usize>,
    /// By item: its lower and its upper bound.
    sides: Vec<[Option<Id>; 2]>,
}

impl Statement {
    pub(crate) fn new(problem: &Problem, opb: &Opb, matrix: &Matrix) -> Self {
        let is_primary = |item: &_| problem.bounds(*item).is_some();
        let items = problem
            .items()
            .filter(is_primary)
            .chain(problem.items().filter(|item| !is_primary(item)));
        let mut colours = vec![0; matrix.colours];
        for (variable, (item, holders)) in (problem.options().len()..).zip(&opb.colours) {
            // A row has its cells in the order of the option's entries.
            if let Some(row) = holders.iter().find_map(|&option| matrix.row_of(option)) {
                let mut cells = problem.entries(matrix.origins[row]).iter().zip(&matrix.rows[row]);
                let own = cells.find(|(entry, _)| entry.item() == *item);
                own.into_iter().for_each(|(_, cell)| colours[cell.colour as usize] = variable);
            }
        }
        Self {
            variables: opb.variables,
            constraints: opb.constraints,
            rows: matrix.origins.iter().map(|option| option.index()).collect(),
            colours,
            sides: items.map(|item| opb.sides[item.index()]).collect(),
        }
    }

    pub(crate) fn row(&self, row: u32) -> Literal {
        Literal::new(self.rows[row as usize])
    }

    pub(crate) fn colour(&self, colour: usize) -> Literal {
        Literal::new(self.colours[colour])
    }

    /// `None` where an item has no such bound.
    pub(crate) fn side(&self, item: usize, is_upper: bool) -> Option<Id> {
        self.sides[item][usize::from(is_upper)]
    }
}
