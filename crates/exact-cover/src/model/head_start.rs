//! What a snapshot knows beyond its tasks, and the numbers that it is stored as.
//!
//! `docs/long-counts.md` describes them. They are a stored format, and may only be added to.

use std::sync::Arc;

use super::{Advice, Count, Frontier, ItemId, Move, OptionId, PartialSum, Rule};

const VERSION: u32 = 1;
/// The flags.
const ADVICE: u32 = 1;
const RESTARTED: u32 = 2;
const PACKED: u32 = 4;
/// The byte of a node that does not follow closely on the one before it.
const JUMP: u8 = u8::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct HeadStart {
    /// What was learned about branching on the whole problem.
    pub(crate) advice: Option<Arc<Advice>>,
    /// Each with the place of its task.
    pub(crate) frontiers: Vec<(usize, Arc<Frontier>)>,
    pub(crate) partial_sum: Option<PartialSum>,
    /// Whether a merge has outgrown its memory and begun again, which it may do only once.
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
        let flags = u32::from(self.advice.is_some()) * ADVICE
            + u32::from(self.has_restarted) * RESTARTED
            + u32::from(!self.frontiers.is_empty()) * PACKED;
        if flags == 0 && self.partial_sum.is_none() {
            return Vec::new();
        }
        let mut to = vec![VERSION, flags];
        self.advice.iter().for_each(|advice| write_advice(advice, &mut to));
        to.push(self.frontiers.len() as u32);
        for (task, frontier) in &self.frontiers {
            let mut frontier = Frontier::clone(frontier);
            frontier.thin_out();
            to.push(*task as u32);
            write_advice(&frontier.advice, &mut to);
            let counted = frontier.counted.digits();
            to.push(counted.len() as u32);
            to.extend(counted);
            write_pairs(
                frontier.moves.iter().map(|step| (step.option.0, step.excludes_last.into())),
                &mut to,
            );
            to.push(frontier.depths.len() as u32);
            frontier.depths.iter().for_each(|depth| write_depth(depth, &mut to));
            to.push(frontier.weights.len() as u32);
            frontier.weights.iter().for_each(|digits| to.extend(digits));
        }
        if let Some(PartialSum { factors, blocks, limbs }) = &self.partial_sum {
            let halves = |wide: u64| (wide as u32, (wide >> 32) as u32);
            to.push(factors.len() as u32);
            factors.iter().for_each(|rows| write_pairs(rows.iter().copied().map(halves), &mut to));
            to.extend(<[u32; 2]>::from(halves(*blocks)));
            to.push(limbs.len() as u32);
            to.extend(
                limbs.iter().flat_map(|limb| [0, 32, 64, 96].map(|shift| (limb >> shift) as u32)),
            );
        }
        to
    }

    pub(super) fn read(numbers: &[u32], tasks: usize) -> Option<Self> {
        if numbers.is_empty() {
            return Some(Self::default());
        }
        let mut from = Numbers(numbers.strip_prefix(&[VERSION])?);
        let flags = from.one().filter(|&flags| flags < 2 * PACKED)?;
        let advice = if flags & ADVICE == 0 { None } else { Some(from.advice()?.into()) };
        let frontiers = (0..from.one()?).map(|_| {
            let task = Some(from.one()? as usize).filter(|&task| task < tasks)?;
            Some((task, from.frontier(flags & PACKED != 0)?.into()))
        });
        let frontiers = frontiers.collect::<Option<_>>()?;
        let partial_sum = if from.0.is_empty() { None } else { Some(from.partial_sum()?) };
        from.0.is_empty().then_some(Self {
            advice,
            frontiers,
            partial_sum,
            has_restarted: flags & RESTARTED != 0,
        })
    }
}

fn write_pairs(pairs: impl ExactSizeIterator<Item = (u32, u32)>, to: &mut Vec<u32>) {
    to.push(pairs.len() as u32);
    to.extend(pairs.flat_map(<[u32; 2]>::from));
}

/// Most nodes have the move of the one before, and a parent soon after its parent.
fn write_depth(depth: &[(u32, u32)], to: &mut Vec<u32>) {
    let (mut jumps, mut last) = (Vec::new(), (0, 0));
    let mut bytes = Vec::from_iter(depth.iter().map(|&node| {
        let (parent, step) = std::mem::replace(&mut last, node);
        let gap = node.0.checked_sub(parent).filter(|&gap| gap < JUMP.into() && node.1 == step);
        jumps.extend(gap.is_none().then_some(node));
        gap.map_or(JUMP, |gap| gap as u8)
    }));
    write_pairs(jumps.into_iter(), to);
    to.push(depth.len() as u32);
    bytes.resize(depth.len().next_multiple_of(4), 0);
    to.extend(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
}

fn write_advice(Advice { rule, items }: &Advice, to: &mut Vec<u32>) {
    to.extend([rule.in_order, rule.counted_items, rule.propagates].map(u32::from));
    write_pairs(items.iter().map(|&(item, penalty)| (item.0, penalty.into())), to);
}

/// Those that have not been read yet.
struct Numbers<'a>(&'a [u32]);

impl<'a> Numbers<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u32]> {
        self.0.split_off(..length)
    }

    fn one(&mut self) -> Option<u32> {
        Some(self.take(1)?[0])
    }

    fn pairs(&mut self) -> Option<impl Iterator<Item = (u32, u32)> + use<'a>> {
        let length = (self.one()? as usize).checked_mul(2)?;
        Some(self.take(length)?.as_chunks().0.iter().map(|&[first, second]| (first, second)))
    }

    fn advice(&mut self) -> Option<Advice> {
        let rule = Rule {
            in_order: self.one()? != 0,
            counted_items: self.one()? != 0,
            propagates: self.one()? != 0,
        };
        let items =
            self.pairs()?.map(|(item, penalty)| Some((ItemId(item), penalty.try_into().ok()?)));
        Some(Advice { rule, items: items.collect::<Option<_>>()? })
    }

    /// One number of several digits, the lowest first.
    fn wide(&mut self, digits: usize) -> Option<u128> {
        Some(self.take(digits)?.iter().rev().fold(0, |high, &low| high << 32 | u128::from(low)))
    }

    fn partial_sum(&mut self) -> Option<PartialSum> {
        let factors = (0..self.one()?)
            .map(|_| (0..self.one()?).map(|_| Some(self.wide(2)? as u64)).collect())
            .collect::<Option<_>>()?;
        let blocks = self.wide(2)? as u64;
        let limbs = (0..self.one()?).map(|_| Some(self.wide(4)? as i128)).collect::<Option<_>>()?;
        Some(PartialSum { factors, blocks, limbs })
    }

    fn depth(&mut self, is_packed: bool) -> Option<Vec<(u32, u32)>> {
        let mut jumps = self.pairs()?;
        if !is_packed {
            return Some(jumps.collect());
        }
        let length = self.one()? as usize;
        let bytes = self.take(length.div_ceil(4))?.iter().flat_map(|number| number.to_le_bytes());
        let (mut depth, mut node) = (Vec::with_capacity(length), (0_u32, 0));
        for byte in bytes.take(length) {
            node = if byte == JUMP {
                jumps.next()?
            } else {
                (node.0.checked_add(byte.into())?, node.1)
            };
            depth.push(node);
        }
        jumps.next().is_none().then_some(depth)
    }

    fn frontier(&mut self, is_packed: bool) -> Option<Frontier> {
        let (advice, digits) = (self.advice()?, self.one()?);
        let counted = Count::from_digits(self.take(digits as usize)?);
        let moves = self
            .pairs()?
            .map(|(option, last)| Move { option: OptionId(option), excludes_last: last != 0 });
        let mut frontier = Frontier { counted, ..Frontier::root(advice, moves.collect()) };
        for _ in 0..self.one()? {
            let depth = self.depth(is_packed)?;
            let (parents, moves) = (frontier.nodes(), frontier.moves.len());
            if depth.is_empty()
                || depth
                    .iter()
                    .any(|&(parent, step)| parent as usize >= parents || step as usize >= moves)
            {
                return None;
            }
            frontier.depths.push(depth.into());
        }
        for _ in 0..Some(self.one()?).filter(|&digits| digits > 0)? {
            frontier.weights.push(self.take(frontier.nodes())?.to_vec());
        }
        Some(frontier)
    }
}
