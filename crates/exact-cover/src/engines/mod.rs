//! The engines.

pub(crate) mod bits;
pub(crate) mod links;
mod query;

pub(crate) use query::Query;
