//! Estimates a tree by following one batch down: at each depth, a random sample of the children.

use cover_util::Random;

use super::kernel::Kernel;
use super::layer::Layer;
use crate::control::{Forecast, Monitor, Outcome};
use crate::engines::plane::LANES;
use crate::matrix::Branch;

/// A forecast for each child of the root. All give the work of the whole probe as `spent`.
pub(crate) fn probe(
    kernel: &mut Kernel,
    branch: &Branch,
    random: &mut Random,
    monitor: &Monitor,
) -> Outcome<Vec<Forecast>> {
    let start = kernel.work;
    let mut forecasts = vec![Forecast::default(); branch.rows.len()];
    // The child of the root that each node lies under.
    let mut tops: Vec<usize> = (0..branch.rows.len()).collect();
    let mut weight = keep_sample(&mut tops, random);
    tops.truncate(LANES);
    let tables = &kernel.tables;
    let column = tables.columns.iter().find(|column| Some(column.item) == branch.item);
    let moves = match column {
        Some(column) if column.counter.is_none() => &branch.rows[..],
        _ => &tables.moves[column.map_or(&tables.optional, |column| &column.entries).clone()],
    };
    let moves: Vec<u32> = tops.iter().map(|&top| moves[top]).collect();
    let mut layer = kernel.after(moves.into_iter());
    let mut next = Layer::new(kernel.words());

    while !tops.is_empty() {
        let before = kernel.work;
        let first = kernel.expand(&mut layer, 1, monitor)?;
        let batch = &tops[first..];
        weight = (weight * tops.len() as f64 / batch.len() as f64).min(Forecast::WIDEST);
        let children = kernel.children.count;
        let scale = keep_sample(&mut kernel.children.found[..children], random);
        kernel.children.count = children.min(LANES);
        next.set_len(0);
        kernel.write_children(&mut next);

        let work = weight * (kernel.work - before) as f64 / LANES as f64;
        for &top in batch {
            forecasts[top].nodes += weight;
            forecasts[top].work += work;
        }
        kernel.verdict.solved.lanes().for_each(|lane| forecasts[batch[lane]].solutions += weight);
        tops = kernel.children().map(|child| batch[child.lane()]).collect();
        weight *= scale;
        next.is_sparse = layer.is_sparse;
        std::mem::swap(&mut layer, &mut next);
        layer.batch = LANES;
    }
    forecasts.iter_mut().for_each(|forecast| forecast.spent = kernel.work - start);
    Ok(forecasts)
}

/// Moves a batch of the values to the front, in random order. Returns how many each stands for.
fn keep_sample<T>(values: &mut [T], random: &mut Random) -> f64 {
    let kept = values.len().min(LANES);
    for place in 0..kept {
        values.swap(place, place + random.index(values.len() - place));
    }
    values.len() as f64 / kept.max(1) as f64
}
