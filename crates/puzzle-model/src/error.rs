//! What can go wrong in making a puzzle.

/// Why no puzzle was generated.
///
/// ```
/// let never = exact_cover::CancelToken::new();
/// let error = tiling_model::Domino::generate(10, 0, &never).unwrap_err();
/// assert_eq!(error.to_string(), "the size must be from 1 to 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The family has no puzzles of that size.
    #[error("the size must be from {least} to {most}")]
    #[non_exhaustive]
    Size {
        /// The smallest size.
        least: usize,
        /// The largest size.
        most: usize,
    },
    /// The budget of work ran out.
    #[error("found no puzzle with exactly one solution within the budget; try another seed")]
    Exhausted,
    /// The cancel token was set.
    #[error("stopped before a puzzle with exactly one solution was found")]
    Cancelled,
}
