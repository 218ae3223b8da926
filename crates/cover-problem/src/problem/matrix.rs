//! Builds a problem from a matrix of zeros and ones.

use super::{BuildError, Problem};
use crate::{ItemId, OptionId};

impl Problem {
    /// The problem whose options are the rows and whose primary items are the columns.
    ///
    /// Row `n` is option `n`. A row of zeros keeps its number, and is never chosen.
    /// A matrix without rows has no columns either, and so has one solution, the empty one.
    ///
    /// ```
    /// use exact_cover::{Problem, Solver};
    ///
    /// let problem = Problem::from_matrix([[true, false], [false, true], [true, true]])?;
    /// assert_eq!(Solver::new(&problem).count()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Rows of different lengths, or a problem past the limits.
    pub fn from_matrix(
        rows: impl IntoIterator<Item = impl AsRef<[bool]>>,
    ) -> Result<Self, BuildError> {
        Self::from_matrix_with_secondary(rows, 0)
    }

    /// As [`Self::from_matrix`], but the last `secondary` columns are secondary items.
    ///
    /// # Errors
    ///
    /// Rows of different lengths or shorter than `secondary`, or a problem past the limits.
    pub fn from_matrix_with_secondary(
        rows: impl IntoIterator<Item = impl AsRef<[bool]>>,
        secondary: usize,
    ) -> Result<Self, BuildError> {
        let mut rows = rows.into_iter().peekable();
        let columns = rows.peek().map_or(0, |row| row.as_ref().len()).max(secondary);
        if columns > Self::MAX_ITEMS {
            return Err(BuildError::TooLarge { what: "items", limit: Self::MAX_ITEMS });
        }
        let mut builder = Self::builder();
        for column in 0..columns {
            if column < columns - secondary {
                builder.primary()
            } else {
                builder.secondary()
            };
        }
        for (index, row) in rows.enumerate() {
            let (option, row) = (OptionId::new(index), row.as_ref());
            if row.len() != columns {
                return Err(BuildError::RowLength { option, length: row.len(), columns });
            }
            builder.option((0..columns).filter(|&column| row[column]).map(ItemId::new))?;
        }
        builder.build()
    }
}
