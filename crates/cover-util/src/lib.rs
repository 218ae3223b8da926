//! Small tools that know nothing of exact cover.

mod lists;
mod random;
mod reserve;

pub use lists::Lists;
pub use random::{Random, mix};
pub use reserve::reserve_apart;
