//! One function over a few values, on threads that end with it.

use std::sync::Mutex;

use super::lock;

/// What `convert` makes of each value, in their order. Each thread has one of `scratches`, on whose
/// contents no result may depend.
pub(crate) fn in_parallel<T: Send, S: Default + Send, R: Send>(
    threads: usize,
    values: Vec<T>,
    scratches: &mut Vec<S>,
    convert: impl Fn(T, &mut S) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(values.len()).max(1);
    scratches.resize_with(scratches.len().max(threads), S::default);
    let (waiting, results) = (Mutex::new(values.into_iter().enumerate()), Mutex::new(Vec::new()));
    let work = &|scratch: &mut S| {
        let next = || lock(&waiting).next();
        while let Some((place, value)) = next() {
            let result = convert(value, scratch);
            lock(&results).push((place, result));
        }
    };
    let (own, others) = scratches[..threads].split_at_mut(1);
    std::thread::scope(|scope| {
        // If the system has no thread to give, the work is done here.
        for scratch in others {
            drop(std::thread::Builder::new().spawn_scoped(scope, move || work(scratch)));
        }
        work(&mut own[0]);
    });
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
