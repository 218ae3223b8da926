//! Pieces for a 3D printer.

use serde::Deserialize;

/// The size at which pieces are printed, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Scale {
    /// The edge of a cube or a prism, and the width of a hexagon or a ball.
    pub cell: f64,
    /// The gap between two pieces that touch in the puzzle. Each gives up half of it. Unless it is
    /// given, it is a 50th of the cell.
    pub clearance: Option<f64>,
}

impl Default for Scale {
    fn default() -> Self {
        Self { cell: 10.0, clearance: None }
    }
}

impl Scale {
    /// The clearance that holds.
    pub fn gap(self) -> f64 {
        self.clearance.unwrap_or(self.cell / 50.0)
    }

    /// Tells whether pieces can be made so.
    ///
    /// # Errors
    ///
    /// What is wrong.
    pub fn validate(self) -> Result<(), String> {
        let (cell, clearance) = (self.cell, self.gap());
        if !(0.1..=1000.0).contains(&cell) {
            Err(format!("the cell is {cell} mm; expected 0.1 to 1000"))
        } else if !(0.0..=cell / 5.0).contains(&clearance) {
            Err(format!(
                "the clearance is {clearance} mm; expected 0 to {}, a fifth of the cell",
                cell / 5.0
            ))
        } else {
            Ok(())
        }
    }
}

/// The pieces of a solution, side by side.
#[derive(Clone, Debug)]
pub struct Plate {
    /// Binary STL, in millimetres.
    pub stl: Vec<u8>,
    /// The labels of the pieces that are in several parts, since not all their cells share faces.
    pub loose: Vec<String>,
}

impl Plate {
    /// What whoever prints it should know.
    pub fn warning(&self) -> Option<String> {
        let names = self.loose.join(", ");
        (!self.loose.is_empty()).then(|| format!("these pieces are not in one part: {names}"))
    }
}
