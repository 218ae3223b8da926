//! Small tools that know nothing of exact cover.

mod lists;
mod random;
mod reserve;

pub(crate) use lists::Lists;
pub(crate) use random::{Random, mix};
pub(crate) use reserve::reserve_apart;
