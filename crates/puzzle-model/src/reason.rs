//! Why there is no solution, told in a puzzle's cells and pieces instead of a matrix's items.

use exact_cover::{ItemId, Why};

use crate::{Look, Marks};

/// A sentence names no more things of one kind than this.
const MOST_NAMED: usize = 16;

/// Says why a puzzle has no solution, in its own words.
pub trait Explain {
    /// A reason that is cheap to see, if there is one. Ask before searching: a search can take
    /// very long to find out what a count of black and white cells shows at once.
    fn marked_obstacle(&self) -> Option<Obstacle>;

    /// The same as a sentence.
    fn obstacle(&self) -> Option<String> {
        self.marked_obstacle().map(|obstacle| obstacle.text)
    }

    /// A solver's reason, as one sentence.
    fn explain(&self, why: &Why) -> String {
        why.to_string()
    }
}

/// A reason that takes no search, with the cells that it speaks of.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// One sentence.
    pub text: String,
    /// There are none where it is about no cell in particular.
    pub marks: Vec<Marks>,
}

impl Obstacle {
    /// One that is about these cells.
    pub fn at(text: String, legend: &str, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { text, marks: vec![Marks::new(Look::Ring, legend, cells)] }
    }
}

impl From<String> for Obstacle {
    fn from(text: String) -> Self {
        Self { text, marks: Vec::new() }
    }
}

/// What an item stands for.
#[derive(Clone, Debug)]
pub struct Thing {
    /// What a solution does to it, such as `cover`.
    pub verb: &'static str,
    /// What it is, such as `cell`.
    pub noun: &'static str,
    /// What tells it from the others after the noun, such as `at row 1, column 2`.
    pub name: String,
}

/// The reason in one sentence. Things of one kind must be neighbours among the items.
pub fn reason(why: &Why, thing: impl Fn(ItemId) -> Thing) -> String {
    let phrases = |items: &[ItemId], phrase: fn(&[Thing]) -> String| {
        let things: Vec<_> = items.iter().map(|&item| thing(item)).collect();
        Vec::from_iter(things.chunk_by(|a, b| a.noun == b.noun).map(phrase)).join(" and ")
    };
    let wanted = phrases(why.items(), |things| format!("to {} {}", things[0].verb, listed(things)));
    match phrases(why.scarce_items(), listed) {
        scarce if scarce.is_empty() => format!("there is no way {wanted}"),
        scarce => format!("there is no way {wanted}, as they compete for {scarce}"),
    }
}

fn listed(things: &[Thing]) -> String {
    let noun = things[0].noun;
    let names: Vec<_> = things.iter().take(MOST_NAMED).map(|thing| thing.name.as_str()).collect();
    let names = names.join(if names[0].contains(", ") { "; " } else { ", " });
    match things.len() {
        1 => format!("the {noun} {names}"),
        all @ ..=MOST_NAMED => format!("these {all} {noun}s ({names})"),
        all => format!("these {all} {noun}s ({names} and {} more)", all - MOST_NAMED),
    }
}
