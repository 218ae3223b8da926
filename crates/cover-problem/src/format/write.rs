//! Writes a problem as DLX text that reads back with the same options under the same numbers.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::lex::{is_colour, is_name, opens_comment};
use super::names::distinct_names;
use crate::{Colour, Problem};

impl Problem {
    /// The problem as DLX text, which [`Self::from_dlx`] reads back with the same solutions.
    ///
    /// Options keep their numbers and costs, and primary items move before secondary ones. A name that is
    /// missing, repeated or not legal in the text is replaced. As no line can be empty or start
    /// with `|`, an unused item is added if there is no primary one, and a secondary one to stand
    /// in empty options.
    ///
    /// ```
    /// use exact_cover::Problem;
    ///
    /// let text = "1:2|shift | nurse\nshift nurse:early\nshift nurse:late\n";
    /// assert_eq!(Problem::from_dlx(text)?.to_dlx(), text);
    /// # Ok::<(), exact_cover::ParseError>(())
    /// ```
    pub fn to_dlx(&self) -> String {
        let (mut names, colours) = (self.written_item_names(), self.written_colour_names());
        let spares = names.split_off(self.items().len());
        let (unused, filler) = (&spares[0], &*spares[1]);

        let mut primary = Vec::new();
        let mut secondary = Vec::new();
        for (item, name) in self.items().zip(&names) {
            match self.bounds(item).map(|bounds| bounds.into_inner()) {
                None => secondary.push(&**name),
                Some((1, 1)) => primary.push(name.to_string()),
                Some((least, Self::UNBOUNDED)) => primary.push(format!("{least}:|{name}")),
                Some((least, most)) if least == most => primary.push(format!("{most}|{name}")),
                Some((least, most)) => primary.push(format!("{least}:{most}|{name}")),
            }
        }
        if primary.is_empty() {
            primary.push(format!("0|{unused}"));
        }
        if self.options().any(|option| self.entries(option).is_empty()) {
            secondary.push(filler);
        }
        let mut text = primary.join(" ");
        if !secondary.is_empty() {
            text.extend([" | ", &secondary.join(" ")]);
        }
        text.push('\n');

        for option in self.options() {
            let entries = self.entries(option);
            for (index, entry) in entries.iter().enumerate() {
                text.push_str(if index == 0 { "" } else { " " });
                text.extend((entry.weight() > 1).then(|| format!("{}|", entry.weight())));
                text.push_str(&names[entry.item().index()]);
                if let Some(colour) = entry.colour() {
                    text.extend([":", &colours[&colour]]);
                }
            }
            text.push_str(if entries.is_empty() { filler } else { "" });
            text.extend(self.has_costs().then(|| format!(" |{}", self.cost(option))));
            text.push('\n');
        }
        text
    }

    /// A name for each item, and two to spare.
    fn written_item_names(&self) -> Vec<Cow<'_, str>> {
        let mut wanted: Vec<_> = self.items().map(|item| self.item_name(item)).collect();
        wanted.extend([Some("unused"), Some("empty")]);
        let mut opens_line = vec![false; wanted.len()];
        let first_item = self.items().find(|&item| self.bounds(item).is_some());
        let first_entries = self.options().filter_map(|option| self.entries(option).first());
        for item in (first_item.filter(|&item| self.bounds(item) == Some(1..=1)).into_iter())
            .chain(first_entries.map(|entry| entry.item()))
        {
            opens_line[item.index()] = true;
        }
        let mut is_used = vec![false; wanted.len()];
        for entry in self.options().flat_map(|option| self.entries(option)) {
            is_used[entry.item().index()] = true;
        }
        distinct_names(&wanted, 'i', |index, name| {
            let is_comment =
                opens_line[index] && opens_comment(name) || name == "//" && !is_used[index];
            is_name(name) && !is_comment
        })
    }

    fn written_colour_names(&self) -> BTreeMap<Colour, Cow<'_, str>> {
        let mut colours = BTreeSet::new();
        for option in self.options() {
            colours.extend(self.entries(option).iter().filter_map(|entry| entry.colour()));
        }
        let wanted: Vec<_> = colours.iter().map(|&colour| self.colour_name(colour)).collect();
        colours.into_iter().zip(distinct_names(&wanted, 'c', |_, name| is_colour(name))).collect()
    }
}
