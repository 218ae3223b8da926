//! Faults in a labelled problem, told in the caller's labels.

use crate::BuildError;

/// Why a [`Labelled`](crate::Labelled) problem could not be built.
///
/// ```
/// use exact_cover::Labelled;
///
/// let mut builder = Labelled::builder();
/// builder.primary(["monday"]).option("Ann", ["mondey"]);
/// let error = builder.build().unwrap_err();
/// assert_eq!(error.to_string(), r#"option "Ann" holds item "mondey", which was never added"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError<I, O> {
    /// Two items have the same label.
    #[error("item {item:?} is added twice")]
    #[non_exhaustive]
    AddedTwice {
        /// The item.
        item: I,
    },
    /// An item's lower bound is above its upper bound.
    #[error("the lower bound of item {item:?} is above its upper bound")]
    #[non_exhaustive]
    ReversedBounds {
        /// The item.
        item: I,
    },
    /// An option holds an item that was not added before it.
    #[error("option {option:?} holds item {item:?}, which was never added")]
    #[non_exhaustive]
    UnknownItem {
        /// The option.
        option: O,
        /// The item.
        item: I,
    },
    /// An option holds an item twice.
    #[error("option {option:?} holds item {item:?} twice")]
    #[non_exhaustive]
    RepeatedItem {
        /// The option.
        option: O,
        /// The item.
        item: I,
    },
    /// An option gives a colour to a primary item.
    #[error(
        "option {option:?} colours the primary item {item:?}; only secondary items take colours"
    )]
    #[non_exhaustive]
    ColouredPrimary {
        /// The option.
        option: O,
        /// The item.
        item: I,
    },
    /// An option gives a weight of 0, or a weight to a secondary item.
    #[error(
        "option {option:?} gives item {item:?} a weight; only primary items take one, from 1 up"
    )]
    #[non_exhaustive]
    BadWeight {
        /// The option.
        option: O,
        /// The item.
        item: I,
    },
    /// A fault that no label is to blame for: the problem or its costs are too large, or a cost
    /// comes before any option.
    #[error(transparent)]
    Build(#[from] BuildError),
}
