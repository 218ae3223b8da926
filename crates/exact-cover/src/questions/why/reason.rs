//! A reason why there is no solution, and its wording.

use std::fmt;

use super::limits::Limits;
use crate::matrix::Matrix;
use crate::model::{ItemId, Problem};
use crate::relax::Certificate;

/// A sentence names no more items than this.
pub(super) const MOST_NAMED: usize = 40;

/// Primary items that cannot all be satisfied, even if every other one may stay uncovered.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let jobs = "cook clean shop | Ann Bob\ncook Ann\nclean Ann\nshop Ann\nshop Bob";
/// let why = Solver::new(&Problem::from_dlx(jobs)?).why()?.ok_or("it has a solution")?;
/// assert!(why.items().len() == 2 && why.is_minimal());
/// assert!(why.to_string().starts_with("these 2 items (cook, clean) need 2 options"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Why {
    problem: Problem,
    items: Vec<ItemId>,
    is_minimal: bool,
    ground: Ground,
    limits: Limits,
}

/// How it is known.
#[derive(Clone, Debug)]
pub(super) enum Ground {
    Search,
    TooFewOptions,
    /// An option holds at least as many scarce items as it does of the reason's own.
    Shortage {
        scarce: Vec<ItemId>,
        need: i128,
        room: i128,
        is_one_each: bool,
    },
    /// The same with other weights.
    Weighted {
        scarce: Vec<ItemId>,
    },
    Remainder {
        modulus: i64,
        need: Option<i128>,
    },
}

impl Ground {
    pub(super) fn shortage(proof: &Certificate, scarce: Vec<ItemId>, matrix: &Matrix) -> Self {
        let is_plain =
            proof.weights().iter().all(|weight| weight.abs() <= 1) && !matrix.is_weighted();
        if scarce.is_empty() || !is_plain || proof.row_weights(matrix).any(|weight| weight > 0) {
            return Self::Weighted { scarce };
        }
        let own = Certificate::Shortage(proof.weights().iter().map(|&w| w.max(0)).collect());
        let (need, is_one_each) = (own.demand(matrix), own.row_weights(matrix).all(|w| w <= 1));
        Self::Shortage { scarce, need, room: need - proof.demand(matrix), is_one_each }
    }

    pub(super) fn remainder(proof: &Certificate, modulus: i64, matrix: &Matrix) -> Self {
        let is_plain = proof.weights().iter().all(|&weight| weight <= 1) && !matrix.is_weighted();
        Self::Remainder { modulus, need: is_plain.then(|| proof.demand(matrix)) }
    }
}

impl Why {
    pub(super) fn new(
        problem: &Problem,
        items: Vec<ItemId>,
        is_minimal: bool,
        ground: Ground,
        limits: Limits,
    ) -> Self {
        Self { problem: problem.clone(), items, is_minimal, ground, limits }
    }

    /// The items, in ascending order. There are none if an option is both forced and forbidden.
    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    /// Whether it was shown that without any one of the items, the others can be satisfied.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Where the reason is a shortage: the other items, of which there are too few to go round.
    pub fn scarce_items(&self) -> &[ItemId] {
        match &self.ground {
            Ground::Shortage { scarce, .. } | Ground::Weighted { scarce } => scarce,
            _ => &[],
        }
    }

    /// Upper bounds that stand in the way: with each higher by so much, there is a solution. The raise
    /// is the least in all that a short search found. Items that are covered exactly once are left as they are.
    pub fn limits(&self) -> &[(ItemId, u32)] {
        &self.limits.raises
    }

    /// The reason in one sentence, with each item as `name` calls it. The wording may change.
    pub fn describe(&self, mut name: impl FnMut(ItemId) -> String) -> String {
        [self.cause(&mut name), self.remedy(&mut name)].concat()
    }

    fn remedy(&self, name: &mut impl FnMut(ItemId) -> String) -> String {
        let Limits { raises, least } = &self.limits;
        let found: u64 = raises.iter().map(|raise| u64::from(raise.1)).sum();
        let phrase = |&(item, more): &(ItemId, u32)| {
            let most = self.problem.bounds(item).map_or(0, |bounds| *bounds.end());
            format!("{} from {most} to {}", name(item), most + more)
        };
        let mut phrases = Vec::from_iter(raises.iter().take(MOST_NAMED).map(phrase));
        phrases.extend(
            (raises.len() > MOST_NAMED).then(|| format!("{} more", raises.len() - MOST_NAMED)),
        );
        let (bounds, fall) =
            if raises.len() == 1 { ("bound", "falls") } else { ("bounds", "fall") };
        let short = if found == *least { found.to_string() } else { format!("{least} to {found}") };
        match found {
            0 => String::new(),
            _ => format!(
                "; the upper {bounds} {fall} short by {short}: raising {} gives a solution",
                phrases.join(", ")
            ),
        }
    }

    fn cause(&self, name: &mut impl FnMut(ItemId) -> String) -> String {
        let mut list = |items: &[ItemId], count: &str| {
            let names: Vec<_> = items.iter().take(MOST_NAMED).map(|&item| name(item)).collect();
            match (items.len(), names.join(", ")) {
                (1, name) => name,
                (all @ ..=MOST_NAMED, names) => format!("{count} {all} items ({names})"),
                (all, names) => {
                    format!("{count} {all} items ({names} and {} more)", all - MOST_NAMED)
                }
            }
        };
        let own = list(&self.items, "these");
        let (need, all) = if self.items.len() == 1 { ("needs", "") } else { ("need", "all ") };
        let have = if self.scarce_items().len() == 1 { "has" } else { "have" };
        let scarce = list(self.scarce_items(), "one of");
        match self.ground {
            _ if self.items.is_empty() => "an option is both forced and forbidden".to_owned(),
            Ground::TooFewOptions if self.items.len() == 1 => {
                format!("{own} is in too few of the options that can be chosen")
            }
            Ground::Shortage { need: count, room, is_one_each: true, .. } => format!(
                "{own} {need} {count} options, but each such option also takes {scarce}, \
                 which {have} room for only {room}"
            ),
            Ground::Shortage { need: count, room, .. } => format!(
                "{own} must be covered {count} times, but for each time an option also takes \
                 {scarce}, which {have} room for only {room}"
            ),
            Ground::Weighted { .. } if !self.scarce_items().is_empty() => format!(
                "{own} cannot {all}be covered within the room of {}, not even by fractions of options",
                list(self.scarce_items(), "these")
            ),
            Ground::Weighted { .. } => {
                format!("{own} cannot {all}be covered, not even by fractions of options")
            }
            Ground::Remainder { modulus, need: Some(count) } => format!(
                "{own} must be covered {count} times in all, but every option covers a multiple \
                 of {modulus} of them"
            ),
            Ground::Remainder { modulus, need: None } => format!(
                "{own} cannot {all}be covered: they can be given weights so that every option \
                 weighs a multiple of {modulus}, and their total does not"
            ),
            Ground::Search | Ground::TooFewOptions => {
                format!("{own} cannot {all}be covered: every way to do it ends in a clash")
            }
        }
    }
}

/// Calls items by their names, or else by their numbers.
impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |item| self.problem.item_name(item).map(str::to_owned);
        f.write_str(&self.describe(|item| name(item).unwrap_or_else(|| format!("item {item}"))))
    }
}
