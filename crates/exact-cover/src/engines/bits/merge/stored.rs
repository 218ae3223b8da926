//! A frontier as the numbers of a head start, which `docs/long-counts.md` describes.

use super::frontier::{Frontier, Move};
use crate::model::{Advice, Count, Numbers, OptionId, write_pairs};

/// The byte of a node that does not follow closely on the one before it.
const JUMP: u8 = u8::MAX;

pub(super) fn write(frontier: &Frontier, to: &mut Vec<u32>) {
    let mut frontier = frontier.clone();
    frontier.thin_out();
    frontier.advice.write(to);
    let counted = frontier.counted.digits();
    to.push(counted.len() as u32);
    to.extend(counted);
    let pair = |step: &Move| (step.option.index() as u32, step.excludes_last.into());
    write_pairs(frontier.moves.iter().map(pair), to);
    to.push(frontier.depths.len() as u32);
    frontier.depths.iter().for_each(|depth| write_depth(depth, to));
    to.push(frontier.weights.len() as u32);
    frontier.weights.iter().for_each(|digits| to.extend(digits));
}

/// Most nodes have the move of the one before, and a parent soon after its parent.
fn write_depth(depth: &[(u32, u32)], to: &mut Vec<u32>) {
    let (mut jumps, mut last) = (Vec::new(), (0, 0));
    let mut bytes = Vec::from_iter(depth.iter().map(|&node| {
        let (parent, step) = std::mem::replace(&mut last, node);
        let gap = node.0.checked_sub(parent).filter(|&gap| gap < u32::from(JUMP) && node.1 == step);
        jumps.extend(gap.is_none().then_some(node));
        gap.map_or(JUMP, |gap| gap as u8)
    }));
    write_pairs(jumps.into_iter(), to);
    to.push(depth.len() as u32);
    bytes.resize(depth.len().next_multiple_of(4), 0);
    to.extend(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
}

pub(super) fn read(from: &mut Numbers<'_>, is_packed: bool) -> Option<Frontier> {
    let (advice, digits) = (Advice::read(from)?, from.one()?);
    let counted = Count::from_digits(from.take(digits as usize)?);
    let moves = from.pairs()?.map(|(option, last)| Move {
        option: OptionId::new(option as usize),
        excludes_last: last != 0,
    });
    let mut frontier = Frontier { counted, ..Frontier::root(advice, moves.collect()) };
    for _ in 0..from.one()? {
        let depth = read_depth(from, is_packed)?;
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
    for _ in 0..Some(from.one()?).filter(|&digits| digits > 0)? {
        frontier.weights.push(from.take(frontier.nodes())?.to_vec());
    }
    Some(frontier)
}

fn read_depth(from: &mut Numbers<'_>, is_packed: bool) -> Option<Vec<(u32, u32)>> {
    let mut jumps = from.pairs()?;
    if !is_packed {
        return Some(jumps.collect());
    }
    let length = from.one()? as usize;
    let bytes = from.take(length.div_ceil(4))?.iter().flat_map(|number| number.to_le_bytes());
    let (mut depth, mut node) = (Vec::with_capacity(length), (0_u32, 0));
    for byte in bytes.take(length) {
        node =
            if byte == JUMP { jumps.next()? } else { (node.0.checked_add(byte.into())?, node.1) };
        depth.push(node);
    }
    jumps.next().is_none().then_some(depth)
}
