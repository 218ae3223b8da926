//! Between the nodes of a merged depth and a [`Frontier`], which names one path to each.

use std::sync::Arc;

use super::kernel::Kernel;
use super::layer::Layer;
use super::tables::Tables;
use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;
use crate::model::{Frontier, Move};

/// The kernel's moves in terms of options.
pub(super) fn moves(tables: &Tables, matrix: &Matrix) -> Arc<[Move]> {
    let rows = &tables.move_rows[..tables.idle_move() as usize];
    let mut moves: Vec<_> = rows
        .iter()
        .map(|&row| Move { option: matrix.origins[usize::from(row)], excludes_last: false })
        .collect();
    for chain in &tables.chains {
        moves[chain.clone()].iter_mut().skip(1).for_each(|step| step.excludes_last = true);
    }
    moves.into()
}

/// The nodes of a frontier with their weights. `None` if this kernel cannot hold them.
pub(super) fn replay(
    frontier: &Frontier,
    kernel: &Kernel,
    matrix: &Matrix,
    monitor: &Monitor,
) -> Outcome<Option<Layer>> {
    let (tables, words) = (&kernel.tables, kernel.words());
    let rows: Vec<_> = frontier.moves.iter().map(|step| matrix.row_of(step.option)).collect();
    if rows.len() * words > 2 * tables.tuning.kernel_table {
        return Ok(None);
    }
    let (mut effects, mut excluded) = (Vec::new(), vec![0; words]);
    for (place, step) in frontier.moves.iter().enumerate() {
        if !step.excludes_last || place == 0 {
            excluded.fill(0);
        } else if let Some(row) = rows[place - 1] {
            let Some(fact) = tables.layout.own[row] else { return Ok(None) };
            excluded[fact as usize / 64] |= 1 << (fact % 64);
        }
        let own = |word| rows[place].map_or(0, |row| tables.effects(word)[row]);
        effects.extend((0..words).map(|word| own(word) | excluded[word]));
    }
    let tests = tables.tests.by_row();

    // A path that takes a dead row has no solution, and neither has one whose row was pruned.
    let root = kernel.root();
    let (mut nodes, mut is_alive) =
        (Vec::from_iter((0..words).map(|word| root.word(word)[0])), vec![true]);
    for depth in &frontier.depths {
        let (mut children, mut lives) = (Vec::with_capacity(depth.len() * words), Vec::new());
        for (place, &(parent, step)) in depth.iter().enumerate() {
            monitor.step(place)?;
            let facts = &nodes[parent as usize * words..][..words];
            let is_live = |row: usize| {
                tests[row].iter().all(|&fact| facts[fact as usize / 64] >> (fact % 64) & 1 == 0)
            };
            lives.push(is_alive[parent as usize] && rows[step as usize].is_some_and(is_live));
            let pairs = facts.iter().zip(&effects[step as usize * words..]).enumerate();
            children.extend(pairs.map(|(word, (facts, effect))| {
                if word < tables.layout.counter_words {
                    facts.wrapping_add(*effect)
                } else {
                    facts | effect
                }
            }));
        }
        (nodes, is_alive) = (children, lives);
    }
    let mut layer = Layer::new(words + frontier.weights.len());
    layer.set_len(is_alive.len());
    for word in 0..words {
        let facts = nodes
            .chunks(words)
            .zip(&is_alive)
            .map(|(node, &is_alive)| if is_alive { node[word] } else { root.word(word)[0] });
        layer.word_mut(word).iter_mut().zip(facts).for_each(|(to, facts)| *to = facts);
    }
    for (word, digits) in (words..).zip(&frontier.weights) {
        let digits = digits
            .iter()
            .zip(&is_alive)
            .map(|(&digit, &is_alive)| u64::from(digit) * u64::from(is_alive));
        layer.word_mut(word).iter_mut().zip(digits).for_each(|(to, digit)| *to = digit);
    }
    Ok(Some(layer))
}
