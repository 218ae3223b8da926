//! The weights of merged nodes. They follow a node's facts, as digits of 32 bits in words of 64, so
//! that a whole depth can be added up before anything is carried.

use super::layer::Layer;
use crate::model::Count;

const DIGIT: u64 = u32::MAX as u64;

/// Makes each word from `first` on a digit again.
pub(super) fn carry(layer: &mut Layer, first: usize) {
    let mut word = first;
    while word < layer.width() {
        if layer.word(word).iter().fold(0, |all, value| all | value) > DIGIT {
            if word + 1 == layer.width() {
                layer.set_width(word + 2);
                layer.word_mut(word + 1).fill(0);
            }
            let [low, high] = layer.words_mut(word, 0);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low & DIGIT, *high + (*low >> 32));
            }
        }
        word += 1;
    }
}

/// The mean weight of some of the nodes.
pub(super) fn mean(layer: &Layer, first: usize) -> f64 {
    let sample = (0..layer.len()).step_by(layer.len() / 256 + 1);
    let sums = (first..layer.width())
        .map(|word| sample.clone().map(|node| layer.word(word)[node]).sum::<u64>());
    sums.rev().fold(0.0, |high, low| high * (DIGIT + 1) as f64 + low as f64)
        / sample.len().max(1) as f64
}

/// The sum of the weights of some nodes, of which there are no more than in a batch.
pub(super) fn sum(
    layer: &Layer,
    first: usize,
    nodes: impl Iterator<Item = usize> + Clone,
) -> Count {
    let sums = (first..layer.width())
        .map(|word| nodes.clone().map(|node| layer.word(word)[node]).sum::<u64>());
    sums.rev().fold(Count::ZERO, |high, low| high * &Count::from(DIGIT + 1) + &Count::from(low))
}
