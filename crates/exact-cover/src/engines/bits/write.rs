//! Makes children from their parents and their moves.

use super::children::Child;
use super::layer::Layer;
use super::tables::Tables;
use crate::control::{Work, work};
use crate::engines::plane::Words;

/// Appends the facts of the children to a layer.
pub(super) fn write(
    tables: &Tables,
    parents: &[Words],
    children: &[u64],
    layer: &mut Layer,
) -> Work {
    layer.set_len(layer.len() + children.len());
    let (mut word, counter_words) = (0, tables.layout.counter_words);
    while word < parents.len() {
        let write_words = match counter_words.saturating_sub(word) {
            0 => match parents.len() - word {
                1 => write_words::<1, false>,
                2 => write_words::<2, false>,
                3 | 5 | 6 => write_words::<3, false>,
                _ => write_words::<4, false>,
            },
            1 => write_words::<1, true>,
            2 => write_words::<2, true>,
            _ => write_words::<3, true>,
        };
        word += write_words(tables, parents, children, layer, word);
    }
    work::children(children.len(), parents.len())
}

/// Writes `N` words at once, so that a child is taken apart once for them all, and returns `N`.
fn write_words<const N: usize, const ADDS: bool>(
    tables: &Tables,
    parents: &[Words],
    children: &[u64],
    layer: &mut Layer,
    first: usize,
) -> usize {
    let (parents, moves) = (&parents[first..][..N], tables.move_rows.len());
    let effects: [&[u64]; N] = std::array::from_fn(|word| tables.effects(first + word));
    let to = layer.words_mut::<N>(first, layer.len() - children.len());
    // This lets the compiler drop all checks in the loop but one.
    assert!((0..N).all(|word| effects[word].len() == moves && to[word].len() == children.len()));
    for (place, &child) in children.iter().enumerate() {
        let (lane, step) = (Child(child).lane(), Child(child).step());
        for word in 0..N {
            let (parent, effect) = (parents[word].0[lane], effects[word][..moves][step]);
            to[word][place] = if ADDS { parent + effect } else { parent | effect };
        }
    }
    N
}
