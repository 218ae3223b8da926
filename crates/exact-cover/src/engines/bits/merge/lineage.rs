//! Between the nodes of a merged depth and a [`Frontier`], which names one path to each.

use std::sync::Arc;

use super::frontier::{Frontier, Move};
use super::shape::Shape;
use super::shard::Nodes;
use crate::control::{Monitor, Outcome};
use crate::engines::bits::kernel::Kernel;
use crate::engines::bits::tables::Tables;
use crate::matrix::Matrix;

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

/// One word of the facts of all nodes in a depth.
enum Word {
    Fixed(u64),
    Stored(Vec<u64>),
}

impl Word {
    fn new(facts: Vec<u64>, counts: bool) -> Self {
        let is_common = |value: &u64| !counts && facts.iter().all(|own| own == value);
        [0, u64::MAX].into_iter().find(is_common).map_or(Self::Stored(facts), Self::Fixed)
    }
}

/// What a move of a frontier does to one word, and the facts there that rule it out.
#[derive(Clone, Copy, Default)]
struct Action {
    effect: u64,
    barred_by: u64,
}

/// For each word, the action of each move. `None` if the kernel lacks a fact that they need.
fn actions(
    frontier: &Frontier,
    rows: &[Option<usize>],
    tables: &Tables,
) -> Option<Vec<Vec<Action>>> {
    let (words, tests) = (tables.layout.words, tables.tests.by_row());
    let (mut actions, mut excluded) =
        (vec![vec![Action::default(); rows.len()]; words], vec![0; words]);
    for (place, step) in frontier.moves.iter().enumerate() {
        if !step.excludes_last || place == 0 {
            excluded.fill(0);
        } else if let Some(row) = rows[place - 1] {
            let fact = tables.layout.own[row]?;
            excluded[fact as usize / 64] |= 1 << (fact % 64);
        }
        let Some(row) = rows[place] else { continue };
        for (word, actions) in actions.iter_mut().enumerate() {
            actions[place].effect = tables.effects(word)[row] | excluded[word];
        }
        for &fact in &tests[row] {
            actions[fact as usize / 64][place].barred_by |= 1 << (fact % 64);
        }
    }
    Some(actions)
}

/// The nodes of a frontier with their weights. `None` if this kernel cannot hold them.
///
/// It goes word by word, since nodes with all their words could take many times the memory.
pub(super) fn replay(
    frontier: &Frontier,
    kernel: &Kernel,
    matrix: &Matrix,
    monitor: &Monitor,
) -> Outcome<Option<(Nodes, Shape)>> {
    let (tables, root) = (&kernel.tables, kernel.root());
    let rows: Vec<_> = frontier.moves.iter().map(|step| matrix.row_of(step.option)).collect();
    let fits = rows.len().saturating_mul(kernel.words()) <= 2 * tables.tuning.kernel_table;
    let Some(actions) = fits.then(|| actions(frontier, &rows, tables)).flatten() else {
        return Ok(None);
    };
    // A path that takes a dead row has no solution, and neither has one whose row was pruned.
    let (mut words, mut is_alive) = (Vec::new(), vec![true; frontier.nodes()]);
    for (word, actions) in actions.iter().enumerate() {
        let counts = word < tables.layout.counter_words;
        let (mut nodes, mut children) = (vec![(root.word(word)[0], true)], Vec::new());
        for depth in &frontier.depths {
            monitor.poll()?;
            children.clear();
            children.extend(depth.iter().map(|&(parent, step)| {
                let (facts, lives): (u64, _) = nodes[parent as usize];
                let Action { effect, barred_by } = actions[step as usize];
                let lives = lives && rows[step as usize].is_some() && facts & barred_by == 0;
                (if counts { facts.wrapping_add(effect) } else { facts | effect }, lives)
            }));
            std::mem::swap(&mut nodes, &mut children);
        }
        is_alive.iter_mut().zip(&nodes).for_each(|(all, &(_, lives))| *all &= lives);
        words.push(Word::new(nodes.iter().map(|&(facts, _)| facts).collect(), counts));
    }
    // A dead node keeps its place, as a weightless copy of one that lives.
    let Some(living) = is_alive.iter().position(|&lives| lives) else { return Ok(None) };
    let shape = shape(&words, frontier.weights.len() / 2 + 1);
    let (stored, mut packed) = (Vec::from_iter(stored(&words)), Vec::new());
    packed.reserve_exact(is_alive.len() * shape.width());
    for (node, &lives) in is_alive.iter().enumerate() {
        monitor.step(node)?;
        let digit = |digit: usize| {
            u64::from(frontier.weights.get(digit).filter(|_| lives).map_or(0, |all| all[node]))
        };
        packed.extend(stored.iter().map(|facts| facts[if lives { node } else { living }]));
        packed.extend((0..shape.limbs).map(|limb| digit(2 * limb) | digit(2 * limb + 1) << 32));
    }
    Ok(Some((Nodes { words: packed, births: vec![(0, 0); is_alive.len()] }, shape)))
}

/// The depth of the root.
pub(super) fn root(kernel: &Kernel) -> (Nodes, Shape) {
    let (layout, root) = (&kernel.tables.layout, kernel.root());
    let word = |word| Word::new(root.word(word).to_vec(), word < layout.counter_words);
    let words = Vec::from_iter((0..layout.words).map(word));
    let packed = stored(&words).map(|facts| facts[0]).chain([1]).collect();
    (Nodes { words: packed, births: vec![(0, 0)] }, shape(&words, 1))
}

fn shape(words: &[Word], limbs: usize) -> Shape {
    let fixed =
        words.iter().map(|word| if let Word::Fixed(value) = word { Some(*value) } else { None });
    Shape { fixed: fixed.collect(), limbs }
}

fn stored(words: &[Word]) -> impl Iterator<Item = &[u64]> {
    words
        .iter()
        .filter_map(|word| if let Word::Stored(facts) = word { Some(&facts[..]) } else { None })
}
