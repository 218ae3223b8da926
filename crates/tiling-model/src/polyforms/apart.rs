//! The pieces as solids, where they must come apart.

use std::sync::Arc;

use disassembly::{Grid, Shapes};

use super::design::Design;
use crate::lattice::Lattice;

const UNDEFINED: &str = "these are assemblies: coming apart is defined only for cubes and prisms";

pub(super) fn grid(lattice: Lattice) -> Option<Grid> {
    match lattice {
        Lattice::Square => Some(Grid::Cubes),
        Lattice::Triangle => Some(Grid::Prisms),
        _ => None,
    }
}

impl Design {
    /// Gives each pattern its shape, or else notes that the grid has no slides.
    pub(super) fn interlock(&mut self) {
        let Some(grid) = grid(self.board.lattice()) else {
            self.note = Some(UNDEFINED);
            return;
        };
        let mut shapes = Shapes::new(grid);
        for pattern in &self.patterns.all {
            shapes.add(&pattern.points, &self.kinds[pattern.kind].groups);
        }
        self.shapes = Some(Arc::new(shapes));
    }
}
