//! Small tools that know nothing of exact cover.

mod lists;
mod random;

pub(crate) use lists::Lists;
pub(crate) use random::{Random, mix};
