//! The serde forms of the engine's values.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use exact_cover::{ItemId, OptionId, Solution};
use serde::{Serialize, Serializer};

use crate::family::Instance;

/// A count or a cost, as a string.
pub struct Decimal<T>(pub T);

impl<T: Display> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

struct Indices<'a>(&'a [OptionId]);

impl Serialize for Indices<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|option| option.index()))
    }
}

pub fn decimal<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    Decimal(value).serialize(to)
}

pub fn optional_decimal<S: Serializer>(
    value: &Option<impl Display>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Decimal).serialize(to)
}

pub fn decimals<S: Serializer>(values: &[impl Display], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(values.iter().map(Decimal))
}

pub fn options<S: Serializer>(options: &Option<&[OptionId]>, to: S) -> Result<S::Ok, S::Error> {
    options.map(Indices).serialize(to)
}

pub fn solutions<S: Serializer>(solutions: &[Solution], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(solutions.iter().map(|solution| Indices(solution)))
}

pub fn items<S: Serializer>(items: &[ItemId], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(items.iter().map(|item| item.index()))
}

pub fn place<S: Serializer>(instance: &Instance, to: S) -> Result<S::Ok, S::Error> {
    instance.place.serialize(to)
}

pub fn amounts<S: Serializer>(amounts: &[(ItemId, u32)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(amounts.iter().map(|(item, amount)| (item.index(), amount)))
}

pub fn base64<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&BASE64_STANDARD.encode(bytes))
}
