//! A problem as it is stored: by numbers, with its items and options in their order.

use std::error::Error;
use std::sync::{Arc, OnceLock};

use exact_cover::{Colour, Entry, ItemId, Problem};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::identity::json;
use crate::family::Sharp;

/// A problem that is turned into JSON only once, however many checkpoints and units hold it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Numbers")]
pub struct Matrix {
    problem: Problem,
    json: Arc<OnceLock<Box<RawValue>>>,
}

impl Matrix {
    pub fn new(problem: Problem) -> Self {
        Self { problem, json: Arc::default() }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }
}

impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.get_or_init(|| json(&Numbers::of(&self.problem))).serialize(serializer)
    }
}

impl TryFrom<Numbers> for Matrix {
    type Error = Box<dyn Error>;

    fn try_from(numbers: Numbers) -> Result<Self, Self::Error> {
        numbers.build().map(Self::new)
    }
}

#[derive(Serialize, Deserialize)]
struct Numbers {
    /// The bounds of each primary item; nothing for a secondary one.
    items: Vec<Option<(u32, u32)>>,
    /// The items that `--sharp` is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sharp: Vec<usize>,
    /// Each as words `item`, `item:colour` or `weight|item`.
    options: Vec<String>,
}

impl Numbers {
    fn of(problem: &Problem) -> Self {
        let bounds = |item| problem.bounds(item).map(|bounds| bounds.into_inner());
        Self {
            items: problem.items().map(bounds).collect(),
            sharp: Sharp::items(problem).map(ItemId::index).collect(),
            options: problem.options().map(|option| words(problem.entries(option))).collect(),
        }
    }

    fn build(&self) -> Result<Problem, Box<dyn Error>> {
        let mut builder = Problem::builder();
        for bounds in &self.items {
            match *bounds {
                Some((least, most)) => builder.primary_between(least..=most),
                None => builder.secondary(),
            };
        }
        for &item in &self.sharp {
            builder.name_item(ItemId::new(item), format!("#{item}"));
        }
        for option in &self.options {
            let entries = option.split_whitespace().map(entry).collect::<Result<Vec<_>, _>>()?;
            builder.option(entries)?;
        }
        Ok(builder.build()?)
    }
}

fn words(entries: &[Entry]) -> String {
    let (mut text, mut digits) = (String::with_capacity(8 * entries.len()), itoa::Buffer::new());
    for entry in entries {
        if entry.weight() > 1 {
            text += digits.format(entry.weight());
            text.push('|');
        }
        text += digits.format(entry.item().index());
        if let Some(colour) = entry.colour() {
            text.push(':');
            text += digits.format(colour.index());
        }
        text.push(' ');
    }
    text.pop();
    text
}

fn entry(word: &str) -> Result<Entry, Box<dyn Error>> {
    if let Some((weight, item)) = word.split_once('|') {
        return Ok(ItemId::new(item.parse()?).weighted(weight.parse()?));
    }
    Ok(match word.split_once(':') {
        Some((item, colour)) => ItemId::new(item.parse()?).coloured(Colour::new(colour.parse()?)),
        None => ItemId::new(word.parse()?).into(),
    })
}
