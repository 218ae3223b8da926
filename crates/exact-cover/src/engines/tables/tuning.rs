//! The thresholds of the tables.

use crate::control::tuning;

tuning! {
    /// Looking for an order may take this part of the walk's work, up to a limit.
    ordering_share: f64 = 1.0 / 192.0, 1e9;
    longest_ordering: f64 = 4e9, 1e6;
    /// Elimination is given up at an item with more neighbours than this.
    most_neighbours: usize = 40, 40;
    /// Orders are compared as if this part of a key's bits were free to vary.
    usual_entropy: f64 = 0.8, 0.8;
    /// One with a wider table than this may outgrow the memory, and is taken to cost so many times more.
    roomy_width: u32 = 21, 21;
    memory_risk: f64 = 4.0, 4.0;
    /// The most tries at a narrow front.
    most_orderings: f64 = 16.0, 3.0;
    /// One in this many starts along a side, and competes unless its front is wider by this factor.
    tries_per_side: usize = 4, 2;
    wider_side: f64 = 1.1, 2.0;
    /// The most tries at an order of least fill.
    most_eliminations: u64 = 64, 2;
    /// Dead states are looked for in a table of this many. If that does not pay, so many batches go without.
    pruned_table: usize = 1 << 13, 0;
    unpruned_batches: usize = 8, 1;
    /// A front of this many fields is noted for that.
    pruned_front: usize = 13, 0;
    /// A dead state would cost about this much work before it ended by itself.
    dead_state: f64 = 400.0, 1e9;
    /// A batch is as long as leaves about 2 to this power of states in a block.
    block_bits: f64 = 10.0, 1.0;
    /// That goes up by as much as this, for as long as new shapes take less than this share of the work.
    more_block_bits: f64 = 4.0, 2.0;
    tracing_share: f64 = 0.18, 0.5;
    /// It ends sooner if a sample block grows by more than this factor.
    batch_growth: usize = 4, 1;
    /// Up to this many states are one block, which goes on until it has more.
    small_table: usize = 256, 2;
    /// In a join, so few states are looked through faster than they are looked up.
    short_join: usize = 16, 0;
    /// A bucket of this many states stays in the cache.
    bucket_states: usize = 1 << 14, 3;
    /// They are up to eight times smaller, to be this many.
    least_buckets: usize = 32, 2;
    /// The programs that are kept for one batch may have this many instructions in all.
    kept_instructions: usize = 1 << 20, 100;
    /// Solutions are traced in rounds, whose number times the operations is at most this.
    traced_operations: usize = 1 << 22, 100;
    /// Outside a count, the first attempt may spend this many compilations on its order, and each
    /// later one so many times more. It runs if it expects to need no more than the third times that.
    first_attempt: f64 = 4.0, 0.1;
    attempt_growth: f64 = 8.0, 8.0;
    attempt_reach: f64 = 64.0, 64.0;
    /// So many attempts may find no order, or one that outgrows the memory.
    failed_attempts: u32 = 3, 3;
    /// The share of a race while it looks for an order, and once it has one.
    ordering_claim: f64 = 1.0 / 24.0, 4.0;
    running_claim: f64 = 0.5, 4.0;
}
