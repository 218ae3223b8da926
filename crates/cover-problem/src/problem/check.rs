//! Judges a set of options by the definition alone, without any search.

use foldhash::{HashMap, HashSet};

use super::Problem;
use crate::{Colour, ItemId, OptionId};

/// Why some options are not a solution, or cannot be part of one.
///
/// ```
/// use exact_cover::{OptionId, Problem, SolutionError};
///
/// let problem = Problem::from_dlx("a b\na\na b")?;
/// let fault = problem.check(&[OptionId::new(0), OptionId::new(1)]).unwrap_err();
/// assert!(matches!(fault, SolutionError::Clash { .. }));
/// assert_eq!(fault.to_string(), "options 0 and 1 clash on item 0");
/// # Ok::<(), exact_cover::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolutionError {
    /// The problem has no such option.
    #[error("there is no option {option}")]
    #[non_exhaustive]
    UnknownOption {
        /// The option.
        option: OptionId,
    },
    /// An option is given twice.
    #[error("option {option} is given twice")]
    #[non_exhaustive]
    RepeatedOption {
        /// The option.
        option: OptionId,
    },
    /// An option has no primary item, so it is in no solution.
    #[error("option {option} has no primary item, so it is never chosen")]
    #[non_exhaustive]
    NoPrimaryItem {
        /// The option.
        option: OptionId,
    },
    /// Two options hold an item that they cannot share.
    #[error("options {first} and {second} clash on item {item}")]
    #[non_exhaustive]
    Clash {
        /// The option that was given first.
        first: OptionId,
        /// The option that was given later.
        second: OptionId,
        /// The item.
        item: ItemId,
    },
    /// An option takes an item past its upper bound. Where that is 1, the fault is a `Clash`.
    #[error("option {option} takes item {item} past its upper bound of {most}")]
    #[non_exhaustive]
    Overcovered {
        /// The first option too many.
        option: OptionId,
        /// The item.
        item: ItemId,
        /// Its upper bound.
        most: u32,
    },
    /// An item stays below its lower bound.
    #[error("item {item} has {times} of the {least} covers that it needs")]
    #[non_exhaustive]
    Undercovered {
        /// The item.
        item: ItemId,
        /// How often it is covered.
        times: u32,
        /// Its lower bound.
        least: u32,
    },
    /// The options are those of a snapshot that was taken of another problem.
    #[error("the snapshot was taken of another problem")]
    ForeignSnapshot,
}

/// What the options so far have done to an item.
struct Usage {
    first: OptionId,
    colour: Option<Colour>,
    times: u32,
}

impl Problem {
    /// Checks that the options, in any order, are a solution.
    ///
    /// # Errors
    ///
    /// The first option that cannot join those before it, or else the first item left short.
    pub fn check(&self, options: &[OptionId]) -> Result<(), SolutionError> {
        let usage = self.usage(options)?;
        self.items().try_for_each(|item| {
            let times = usage.get(&item).map_or(0, |usage| usage.times);
            match self.least(item) {
                least if times < least => Err(SolutionError::Undercovered { item, times, least }),
                _ => Ok(()),
            }
        })
    }

    /// As [`Self::check`] without the lower bounds, in time linear in the options given.
    pub fn check_compatible(&self, options: &[OptionId]) -> Result<(), SolutionError> {
        self.usage(options).map(drop)
    }

    /// The primary items that some options leave below their lower bounds, each with what it lacks.
    ///
    /// # Errors
    ///
    /// As for [`Self::check_compatible`].
    pub fn missing(&self, options: &[OptionId]) -> Result<Vec<(ItemId, u32)>, SolutionError> {
        let usage = self.usage(options)?;
        let times = |item| usage.get(&item).map_or(0, |usage| usage.times);
        let lacks = self.items().map(|item| (item, self.least(item).saturating_sub(times(item))));
        Ok(lacks.filter(|&(_, lack)| lack > 0).collect())
    }

    /// The first primary item that all options together leave below its lower bound.
    ///
    /// Such an item is a reason why there is no solution. `None` proves nothing.
    pub fn uncoverable_item(&self) -> Option<ItemId> {
        let supplies = self.supplies();
        self.items().find(|&item| supplies[item.index()] < self.least(item).into())
    }

    /// By item, how often all options together cover it.
    pub fn supplies(&self) -> Vec<u64> {
        let mut supplies = vec![0; self.items().len()];
        for entry in &self.0.entries {
            supplies[entry.item().index()] += u64::from(entry.weight());
        }
        supplies
    }

    pub(super) fn least(&self, item: ItemId) -> u32 {
        self.bounds(item).map_or(0, |bounds| *bounds.start())
    }

    fn usage(&self, options: &[OptionId]) -> Result<HashMap<ItemId, Usage>, SolutionError> {
        let mut seen = HashSet::default();
        let mut usage = HashMap::default();
        for &option in options {
            if option.index() >= self.options().len() {
                return Err(SolutionError::UnknownOption { option });
            }
            if !seen.insert(option) {
                return Err(SolutionError::RepeatedOption { option });
            }
            if !self.can_choose(option) {
                return Err(SolutionError::NoPrimaryItem { option });
            }
            for entry in self.entries(option) {
                let (item, colour) = (entry.item(), entry.colour());
                let used = usage.entry(item).or_insert(Usage { first: option, colour, times: 0 });
                // No sum passes an upper bound that stands for none.
                used.times = used.times.saturating_add(entry.weight());
                let most = self.bounds(item).map_or(1, |bounds| *bounds.end());
                if used.times > most && (colour.is_none() || colour != used.colour) {
                    return Err(match most {
                        1 if entry.weight() == 1 => {
                            SolutionError::Clash { first: used.first, second: option, item }
                        }
                        _ => SolutionError::Overcovered { option, item, most },
                    });
                }
            }
        }
        Ok(usage)
    }
}
