//! Between the nodes of a merged depth and a [`Frontier`], which names one path to each.

use std::sync::Arc;

use super::shape::Shape;
use super::shard::Nodes;
use crate::control::{Monitor, Outcome};
use crate::engines::bits::kernel::Kernel;
use crate::engines::bits::tables::Tables;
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
) -> Outcome<Option<(Nodes, Shape)>> {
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
    for (node, _) in nodes.chunks_mut(words).zip(&is_alive).filter(|(_, is_alive)| !**is_alive) {
        node.iter_mut().enumerate().for_each(|(word, facts)| *facts = root.word(word)[0]);
    }
    let digit = |node: usize, digit: usize| {
        frontier.weights.get(digit).filter(|_| is_alive[node]).map_or(0, |digits| digits[node])
    };
    Ok(Some(packed(&nodes, tables, frontier.weights.len(), digit)))
}

/// The depth of the root.
pub(super) fn root(kernel: &Kernel) -> (Nodes, Shape) {
    let root = kernel.root();
    let facts = Vec::from_iter((0..root.width()).map(|word| root.word(word)[0]));
    packed(&facts, &kernel.tables, 1, |_, digit| u32::from(digit == 0))
}

/// Nodes from all their words of facts, and from the digits of their weights.
fn packed(
    facts: &[u64],
    tables: &Tables,
    digits: usize,
    digit: impl Fn(usize, usize) -> u32,
) -> (Nodes, Shape) {
    let nodes = facts.chunks_exact(tables.layout.words);
    let fixed = |word: usize| {
        let is_common = |value: &u64| nodes.clone().all(|node| node[word] == *value);
        [0, u64::MAX].into_iter().filter(|_| word >= tables.layout.counter_words).find(is_common)
    };
    let shape =
        Shape { fixed: (0..tables.layout.words).map(fixed).collect(), limbs: digits / 2 + 1 };
    let (stored, mut words) = (Vec::from_iter(shape.stored()), Vec::new());
    words.reserve_exact(nodes.len() * shape.width());
    for (node, facts) in nodes.clone().enumerate() {
        let limb =
            |limb| u64::from(digit(node, 2 * limb)) | u64::from(digit(node, 2 * limb + 1)) << 32;
        words.extend(stored.iter().map(|&word| facts[word]).chain((0..shape.limbs).map(limb)));
    }
    (Nodes { words, births: vec![(0, 0); nodes.len()] }, shape)
}
