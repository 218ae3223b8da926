//! What a snapshot knows beyond its tasks, and the numbers that it is stored as.
//!
//! `docs/long-counts.md` describes them. They are a stored format, and may only be added to. An
//! engine's state is opaque here: the format only says in which section it lies.

use std::sync::Arc;

use crate::engines::{Method, State, bits, sieve, tables};
use crate::model::{Advice, Numbers};

const VERSION: u32 = 1;
/// The flags.
const ADVICE: u32 = 1;
const RESTARTED: u32 = 2;
const PACKED: u32 = 4;
const TABLES: u32 = 8;

#[derive(Clone, Default)]
pub(crate) struct HeadStart {
    /// What was learned about branching on the whole problem.
    pub(crate) advice: Option<Arc<Advice>>,
    /// Each with the place of its task.
    pub(crate) states: Vec<(usize, Arc<dyn State>)>,
    /// Whether an engine has outgrown its memory and the count began again, which it may do only once.
    pub(crate) has_restarted: bool,
}

/// The numbers were not those of [`Snapshot::head_start`](crate::Snapshot::head_start) for these tasks.
///
/// ```
/// let error = exact_cover::Snapshot::default().with_head_start(&[1, 2]).unwrap_err();
/// assert_eq!(error.to_string(), "the head start of the count is damaged, or from a later release");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the head start of the count is damaged, or from a later release")]
#[non_exhaustive]
pub struct HeadStartError;

impl HeadStart {
    pub(super) fn numbers(&self) -> Vec<u32> {
        let of = |method: Method| {
            Vec::from_iter(self.states.iter().filter(|(_, state)| *state.method() == method))
        };
        let [frontiers, tables, sums] = [bits::MERGING, tables::METHOD, sieve::METHOD].map(of);
        let flags = u32::from(self.advice.is_some()) * ADVICE
            + u32::from(self.has_restarted) * RESTARTED
            + u32::from(!frontiers.is_empty()) * PACKED
            + u32::from(!tables.is_empty()) * TABLES;
        if flags == 0 && sums.is_empty() {
            return Vec::new();
        }
        let mut to = vec![VERSION, flags];
        self.advice.iter().for_each(|advice| advice.write(&mut to));
        to.push(frontiers.len() as u32);
        for (task, state) in frontiers {
            to.push(*task as u32);
            state.write(&mut to);
        }
        to.extend((!tables.is_empty()).then_some(tables.len() as u32));
        for (task, state) in tables {
            to.extend([*task as u32, 0]);
            let start = to.len();
            state.write(&mut to);
            // One that is too long for the format is left empty.
            to[start - 1] = u32::try_from(to.len() - start).unwrap_or(0);
            to.truncate(start + to[start - 1] as usize);
        }
        // The format has room for one. The jobs that are under way come last.
        sums.last().iter().for_each(|(_, state)| state.write(&mut to));
        to
    }

    pub(super) fn read(numbers: &[u32], tasks: usize) -> Option<Self> {
        if numbers.is_empty() {
            return Some(Self::default());
        }
        let mut from = Numbers(numbers.strip_prefix(&[VERSION])?);
        let flags = from.one().filter(|&flags| flags < 2 * TABLES)?;
        let advice = if flags & ADVICE == 0 { None } else { Some(Advice::read(&mut from)?.into()) };
        let frontiers = (0..from.one()?).map(|_| {
            let task = Some(from.one()? as usize).filter(|&task| task < tasks)?;
            Some((task, bits::read_state(&mut from, flags & PACKED != 0)?))
        });
        let mut states: Vec<_> = frontiers.collect::<Option<_>>()?;
        for _ in 0..if flags & TABLES == 0 { 0 } else { from.one()? } {
            let task = Some(from.one()? as usize).filter(|&task| task < tasks)?;
            states.push((task, tables::read_state(from.list()?.to_vec())));
        }
        if !from.0.is_empty() {
            // It names no task, so each that has no state of its own is offered it.
            let (sum, mut is_free) = (sieve::read_state(&mut from)?, vec![true; tasks]);
            states.iter().for_each(|&(task, _)| is_free[task] = false);
            states.extend(
                (0..tasks).filter(|&task| is_free[task]).map(|task| (task, Arc::clone(&sum))),
            );
        }
        from.0.is_empty().then_some(Self { advice, states, has_restarted: flags & RESTARTED != 0 })
    }
}
