//! Restates a problem within the narrower rules of Knuth's own programs.
//!
//! They take names of at most eight bytes and colours of one, refuse an upper bound of 0, and
//! differ over items that no option holds.

use foldhash::{HashMap, HashSet};

use super::lex::{is_name, opens_comment};
use super::names::distinct_names;
use crate::{BuildError, Colour, Entry, ItemId, OptionId, Problem, ProblemBuilder};

const LONGEST_NAME: usize = 8;
/// Every printable ASCII character but `:` and `|`.
const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    !\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

impl Problem {
    /// DLX text with the same number of solutions, which Knuth's own programs read too.
    ///
    /// Names are kept where they fit: up to eight ASCII characters for an item, and one for a
    /// colour. An item with more colours than there are characters becomes several, one for each
    /// digit of the colour's number. Options that can never be chosen are left out, and so are
    /// items that then have no effect. Bounds other than `1..=1` need his DLX3 or SSMCC.
    /// Costs are kept, and need his DLX5, which takes no sign or point in them. Weights are kept
    /// too, though none of his programs reads them.
    ///
    /// ```
    /// use exact_cover::Problem;
    ///
    /// let problem = Problem::from_dlx("left right_hand_side | x\nleft x:red\nright_hand_side x:rose")?;
    /// assert_eq!(problem.to_portable_dlx(), "left i1 | x\nleft x:a\ni1 x:b\n");
    /// # Ok::<(), exact_cover::ParseError>(())
    /// ```
    pub fn to_portable_dlx(&self) -> String {
        // Only the size limits can fail, and a problem near them is far past those of his programs.
        self.portable().as_ref().unwrap_or(self).to_dlx()
    }

    fn portable(&self) -> Result<Problem, BuildError> {
        let is_barred = |entry: &Entry| self.bounds(entry.item()) == Some(0..=0);
        let options: Vec<_> = (self.options())
            .filter(|&option| {
                self.can_choose(option) && !self.entries(option).iter().any(is_barred)
            })
            .collect();
        let mut recodings = self.recodings(&options);

        let mut builder = Problem::builder();
        let mut wanted = Vec::new();
        for (item, recoding) in self.items().zip(&mut recodings) {
            recoding.add_items(self, item, &mut builder);
            wanted.extend(recoding.items.iter().map(|_| self.item_name(item)));
        }
        if wanted.is_empty() {
            // One item and its one option stand for the problem whose only solution is empty.
            let item = builder.primary();
            builder.option([item])?;
            wanted.push(None);
        }
        let fits = |_, name: &str| {
            let is_plain = name.bytes().all(|byte| byte.is_ascii_graphic());
            name.len() <= LONGEST_NAME && is_plain && is_name(name) && !opens_comment(name)
        };
        for (index, name) in distinct_names(&wanted, 'i', fits).into_iter().enumerate() {
            builder.name_item(ItemId::new(index), name);
        }
        for (index, &character) in COLOURS.iter().enumerate() {
            builder.name_colour(Colour::new(index as u32), char::from(character));
        }
        for option in options {
            let entries = self.entries(option).iter();
            let added =
                builder.option(entries.flat_map(|e| recodings[e.item().index()].entries(*e)))?;
            if self.has_costs() {
                builder.set_cost(added, self.cost(option))?;
            }
        }
        builder.build()
    }

    fn recodings(&self, options: &[OptionId]) -> Vec<Recoding> {
        let mut recodings: Vec<_> = self.items().map(|_| Recoding::default()).collect();
        for entry in options.iter().flat_map(|&option| self.entries(option)) {
            let recoding = &mut recodings[entry.item().index()];
            recoding.holders += u64::from(entry.weight());
            if let Some(colour) = entry.colour() {
                let next = recoding.codes.len();
                recoding.codes.entry(colour).or_insert(next);
            }
        }
        recodings.iter_mut().for_each(|recoding| recoding.keep_colour_names(self));
        recodings
    }
}

/// What becomes of one item.
#[derive(Default)]
struct Recoding {
    /// How often all options together cover it.
    holders: u64,
    /// A number for each of its colours, whose digits index `COLOURS`.
    codes: HashMap<Colour, usize>,
    /// The items that take its place, one a digit.
    items: Vec<ItemId>,
}

impl Recoding {
    /// Codes the colours by their own names, if all are different single characters.
    fn keep_colour_names(&mut self, problem: &Problem) {
        let mut seen = HashSet::default();
        let own_code = |&colour: &Colour| {
            let name = problem.colour_name(colour)?.as_bytes();
            let code = COLOURS.iter().position(|&character| name == [character])?;
            seen.insert(code).then_some((colour, code))
        };
        if let Some(codes) = self.codes.keys().map(own_code).collect() {
            self.codes = codes;
        }
    }

    fn add_items(&mut self, problem: &Problem, item: ItemId, builder: &mut ProblemBuilder) {
        match problem.bounds(item).map(|bounds| bounds.into_inner()) {
            None | Some((0, _)) if self.holders == 0 => {}
            None => {
                let digits = 1 + self.codes.len().saturating_sub(1).max(1).ilog(COLOURS.len());
                self.items.extend((0..digits).map(|_| builder.secondary()));
            }
            Some((least, most)) => {
                // Bounds beyond reach all mean the same, and large ones overflow his integers.
                let holders = self.holders.try_into().unwrap_or(Problem::UNBOUNDED);
                let least = least.min(holders.saturating_add(1));
                self.items.push(builder.primary_between(least..=most.min(holders).max(least)));
            }
        }
    }

    fn entries(&self, entry: Entry) -> impl Iterator<Item = Entry> {
        let code = entry.colour().map(|colour| self.codes[&colour]);
        self.items.iter().zip(0..).map(move |(&item, place)| match code {
            Some(code) => {
                item.coloured(Colour::new((code / COLOURS.len().pow(place) % COLOURS.len()) as u32))
            }
            None => entry.with_item(item),
        })
    }
}
