//! A problem as bytes, for `pickle`. Every item and option keeps its number, name and cost.

use std::collections::BTreeMap;
use std::error::Error;

use exact_cover::{Colour, Cost, ItemId, OptionId, Problem};
use serde::{Deserialize, Serialize};

use crate::items::{Bounds, add_item};

#[derive(Serialize, Deserialize)]
struct Packed {
    /// Each with its bounds, if it is primary.
    items: Vec<(String, Bounds)>,
    colours: BTreeMap<u32, String>,
    /// The length of each option, and then its items.
    options: Vec<u32>,
    /// The colours that entries have, by their places in `options`.
    coloured: Vec<(usize, u32)>,
    /// The same for weights above 1.
    #[serde(default)]
    weighted: Vec<(usize, u32)>,
    costs: Vec<String>,
}

pub fn pack(problem: &Problem) -> Vec<u8> {
    let item = |id| {
        (
            problem.item_name(id).unwrap_or_default().to_owned(),
            problem.bounds(id).map(|bounds| bounds.into_inner()),
        )
    };
    let costs =
        problem.options().filter(|_| problem.has_costs()).map(|id| problem.cost(id).to_string());
    let (colours, options, coloured, weighted) = Default::default();
    let mut packed = Packed {
        items: problem.items().map(item).collect(),
        colours,
        options,
        coloured,
        weighted,
        costs: costs.collect(),
    };
    for entries in problem.options().map(|option| problem.entries(option)) {
        packed.options.push(entries.len() as u32);
        for entry in entries {
            if let Some(colour) = entry.colour() {
                let number = colour.number();
                packed.coloured.push((packed.options.len(), number));
                packed
                    .colours
                    .entry(number)
                    .or_insert_with(|| problem.colour_name(colour).unwrap_or_default().to_owned());
            }
            packed
                .weighted
                .extend((entry.weight() > 1).then(|| (packed.options.len(), entry.weight())));
            packed.options.push(entry.item().index() as u32);
        }
    }
    serde_json::to_vec(&packed).expect("numbers and texts can be written")
}

pub fn unpack(bytes: &[u8]) -> Result<Problem, Box<dyn Error>> {
    let (packed, mut builder): (Packed, _) = (serde_json::from_slice(bytes)?, Problem::builder());
    for (name, bounds) in packed.items {
        add_item(&mut builder, name, bounds);
    }
    let mut weighted = packed.weighted.into_iter().peekable();
    packed
        .colours
        .into_iter()
        .for_each(|(number, name)| builder.name_colour(Colour::new(number), name));
    let (mut words, mut coloured) =
        (packed.options.into_iter().enumerate(), packed.coloured.into_iter().peekable());
    while let Some((_, length)) = words.next() {
        builder.option(words.by_ref().take(length as usize).map(|(place, item)| {
            let (item, colour) =
                (ItemId::new(item as usize), coloured.next_if(|&(at, _)| at == place));
            let weight = weighted.next_if(|&(at, _)| at == place).map_or(1, |own| own.1);
            colour.map_or(item.weighted(weight), |(_, colour)| item.coloured(Colour::new(colour)))
        }))?;
    }
    for (option, cost) in packed.costs.iter().enumerate() {
        builder.set_cost(OptionId::new(option), cost.parse::<Cost>()?)?;
    }
    Ok(builder.build()?)
}
