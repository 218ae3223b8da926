//! Divides the counts of one or more puzzles into shares of about equal work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use exact_cover::{Snapshot, Stopped};

use crate::event::Event;
use crate::session::Session;
use crate::stored::{Part, Sum};

/// Some of the work of one puzzle.
struct Piece<'a> {
    puzzle: usize,
    part: &'a Part,
    left: Snapshot,
    nodes: f64,
}

/// Between one and `units` shares. Each has a sum for every puzzle, and they add up to `sums`.
pub fn divide(session: &Session, sums: &[Sum], units: usize) -> Result<Vec<Vec<Sum>>, Stopped> {
    let nothing: Vec<Sum> =
        sums.iter().map(|sum| Sum { title: sum.title.clone(), ..Sum::zero(sum.divisor) }).collect();
    let mut first_share = nothing.clone();
    let is_alone = sums.iter().map(|sum| sum.parts.len()).sum::<usize>() == 1;
    let mut open = Vec::new();
    for (puzzle, sum) in sums.iter().enumerate() {
        for part in &sum.parts {
            if is_alone {
                open.push((puzzle, part, 1.0));
                continue;
            }
            let estimate = session.search(part.problem(), |solver| solver.estimate())?;
            match estimate.exact() {
                Some(count) => first_share[puzzle].add(part.coefficient, count),
                None => open.push((puzzle, part, estimate.nodes().value().clamp(1.0, 1e200))),
            }
        }
    }

    let all_nodes: f64 = open.iter().map(|(_, _, nodes)| nodes).sum();
    let (mut pieces, mut is_indivisible) = (Vec::new(), false);
    for (puzzle, part, nodes) in open {
        let wanted = (nodes / all_nodes * units as f64).ceil().max(1.0) as usize;
        let snapshots = session.search(part.problem(), |solver| solver.units(wanted))?;
        is_indivisible |=
            wanted > 1 && matches!(&snapshots[..], [only] if !only.tasks().is_empty());
        let nodes = nodes / snapshots.len() as f64;
        pieces.extend(snapshots.into_iter().map(|left| Piece { puzzle, part, left, nodes }));
    }

    if is_indivisible {
        session.tell(Event::Note("a split cannot help: this count is made by a method that its parts would gain far less \
                          from, so its bulk is one unit; --checkpoint resumes it just as well"));
    }
    let mut shares = vec![first_share];
    shares.resize(pieces.len().clamp(1, units), nothing);
    deal(pieces, &mut shares);
    Ok(shares)
}

/// Gives each piece, largest first, to the share with the least work so far.
fn deal(mut pieces: Vec<Piece<'_>>, shares: &mut [Vec<Sum>]) {
    pieces.sort_by(|a, b| b.nodes.total_cmp(&a.nodes));
    // The bits of floats that are not negative are ordered as the floats are.
    let mut loads: BinaryHeap<_> = (0..shares.len()).map(|share| Reverse((0, share))).collect();
    for Piece { puzzle, part, left, nodes } in pieces {
        let Some(mut lightest) = loads.peek_mut() else { return };
        let Reverse((load, share)) = &mut *lightest;
        *load = (f64::from_bits(*load) + nodes).to_bits();
        let sum = &mut shares[*share][puzzle];
        sum.add(part.coefficient, left.counted());
        sum.parts.extend(part.left_in(&left));
    }
}
