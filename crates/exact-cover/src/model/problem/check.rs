//! Judges a set of options by the definition alone, without any search.

use foldhash::{HashMap, HashSet};

use super::Problem;
use crate::model::{Colour, ItemId, OptionId};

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
    #[error("item {item} is covered by {times} of the options, and needs {least}")]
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
    pub(crate) fn check_compatible(&self, options: &[OptionId]) -> Result<(), SolutionError> {
        self.usage(options).map(drop)
    }

    /// The first primary item that lies in fewer options than its lower bound.
    ///
    /// Such an item is a reason why there is no solution. `None` proves nothing.
    pub fn uncoverable_item(&self) -> Option<ItemId> {
        let mut holders = vec![0; self.items().len()];
        for entry in &self.0.entries {
            holders[entry.item().index()] += 1;
        }
        self.items().find(|&item| holders[item.index()] < self.least(item))
    }

    fn least(&self, item: ItemId) -> u32 {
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
                used.times += 1;
                let most = self.bounds(item).map_or(1, |bounds| *bounds.end());
                if used.times > most && (colour.is_none() || colour != used.colour) {
                    return Err(match most {
                        1 => SolutionError::Clash { first: used.first, second: option, item },
                        _ => SolutionError::Overcovered { option, item, most },
                    });
                }
            }
        }
        Ok(usage)
    }
}

/// [`Problem::check`] for one solution after another, in time linear in each, and without saying why.
pub(crate) struct Checker {
    problem: Problem,
    /// By item: the last solution that held it, how often, and in which colour.
    usage: Vec<(u64, u32, Option<Colour>)>,
    /// By item: the last solution that held it, whether it must be held, and whether it is primary.
    /// These do for as long as no item is held twice, and are empty after that.
    stamps: Vec<u64>,
    checks: u64,
    required: usize,
}

impl Checker {
    pub(crate) fn new(problem: &Problem) -> Self {
        let required = problem.items().filter(|&item| problem.least(item) > 0).count();
        let stamp = |bounds: &Option<(u32, u32)>| match bounds {
            Some((_, 0)) => u64::MAX,
            Some((0 | 2.., _)) => 1,
            Some(_) => 3,
            None => 0,
        };
        let stamps = problem.0.bounds.iter().map(stamp).collect();
        Self { problem: problem.clone(), usage: Vec::new(), stamps, checks: 0, required }
    }

    /// The options must be in ascending order.
    pub(crate) fn accepts(&mut self, options: &[OptionId]) -> bool {
        self.checks += 1;
        if !self.stamps.is_empty() && self.accepts_disjoint(options) {
            return true;
        }
        self.stamps.clear();
        self.usage.resize(self.problem.items().len(), (0, 0, None));
        let (mut met, mut is_valid) = (0, options.is_sorted_by(|a, b| a < b));
        for &option in options {
            let mut has_primary = false;
            for entry in self.problem.entries(option) {
                let (item, colour) = (entry.item().index(), entry.colour());
                let (bounds, usage) = (self.problem.0.bounds[item], &mut self.usage[item]);
                let (least, most) = bounds.unwrap_or((0, 1));
                let (times, agrees) = match *usage {
                    (check, times, own) if check == self.checks => (times + 1, own == colour),
                    _ => (1, true),
                };
                *usage = (self.checks, times, colour);
                met += usize::from(times == least);
                has_primary |= bounds.is_some();
                is_valid &= times <= most || agrees && colour.is_some();
            }
            is_valid &= has_primary;
        }
        is_valid && met == self.required
    }

    /// Whether the options are a solution in which no two share an item.
    fn accepts_disjoint(&mut self, options: &[OptionId]) -> bool {
        let (mut met, mut latest, mut all_primary, own) = (0, 0, 1, self.checks << 2);
        for &option in options {
            let mut any = 0;
            for entry in self.problem.entries(option) {
                let stamp = &mut self.stamps[entry.item().index()];
                (met, latest, any) = (met + (*stamp & 2), latest.max(*stamp), any | *stamp);
                *stamp = *stamp & 3 | own;
            }
            all_primary &= any;
        }
        latest < own && all_primary == 1 && met == 2 * self.required as u64
    }

    /// No wrong answer leaves the engine: one that fails here is a fault in it, whatever the input.
    pub(crate) fn confirm(&mut self, options: &[OptionId]) {
        assert!(self.accepts(options), "internal error: an engine found a false solution");
    }
}
