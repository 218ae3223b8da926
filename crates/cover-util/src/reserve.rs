//! Room for large vectors that the system gets back when they are dropped.

/// Below this, a hole in the heap does no harm.
const SMALL_BYTES: usize = 1 << 20;
/// From this size on, glibc always gives a block a mapping of its own.
const MAPPED_BYTES: usize = 32 << 20;

/// Makes room for `more` values. A large vector gets far more, which costs nothing until it is
/// written: on the heap, it would leave holes that add half again to the memory of the process.
pub fn reserve_apart<T>(values: &mut Vec<T>, more: usize) {
    let bytes = (values.len() + more) * size_of::<T>();
    if bytes > SMALL_BYTES && values.capacity() * size_of::<T>() < MAPPED_BYTES {
        let _ = values.try_reserve(MAPPED_BYTES / size_of::<T>() + 1);
    }
    values.reserve(more);
}
