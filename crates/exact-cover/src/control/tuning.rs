//! Every threshold by which the search decides, in one table. None of them changes an answer.

use super::work::{MILLISECOND as MS, Work};

/// Each line is `name: type = value, shrunk value`. Shrunk values lead the small problems of the
/// tests down the paths that are meant for large ones.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr, $shrunk:expr;)*) => {
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(crate) $name: $type,)*
        }

        impl Tuning {
            pub(crate) const DEFAULT: Self = Self { $($name: $value,)* };

            /// `shrinks` is asked about each threshold in turn.
            #[cfg(test)]
            pub(crate) fn shrunk(mut shrinks: impl FnMut() -> bool) -> Self {
                Self { $($name: if shrinks() { $shrunk } else { $value },)* }
            }
        }

        /// Shows only what differs from the default.
        impl std::fmt::Debug for Tuning {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut fields = f.debug_struct("Tuning");
                $(if self.$name != Self::DEFAULT.$name {
                    fields.field(stringify!($name), &self.$name);
                })*
                fields.finish_non_exhaustive()
            }
        }
    };
}

tuning! {
    /// Colours are numbered in hash tables of about this many entries, so that a stop is heeded.
    entries_per_table: usize = 1 << 16, 4;

    // Dancing links

    /// Work between two polls of the limits.
    poll_every: Work = MS / 4, 2000;
    /// Past this many primary items, scanning them all at each node makes easy problems quadratic.
    most_scanned: usize = 4096, 4;
    /// How many open items are scanned then, beside those that the last moves touched.
    scan_window: usize = 64, 3;
    /// Up to this many rows, memoising costs more to set up than it can save at first.
    memo_rows: usize = 32, 4;
    /// It starts all the same after this many nodes.
    memo_nodes: u64 = 128, 4;
    /// After this many look-ups, and each time they double, the memo must show that it pays.
    memo_review: u64 = 1 << 14, 16;
    /// It pays if hits have saved one part in this many of the work.
    memo_saving: u64 = 8, 8;
    /// Looking for independent parts may take one part in this many of the work.
    parts_share: u64 = 8, 1;
    /// A find pays for this many more looks of its size.
    parts_reward: u64 = 16, 16;
    /// A diagram is given up at this size, plus some for each entry. Listing should stream.
    diagram_bytes: usize = 16 << 20, 0;
    /// Tasks repeat the path above them. Past this many options, a path is described as not begun.
    frontier_options: usize = 1 << 20, 64;
    /// The parts of a search with failure weights must gather them again, so it is not split sooner.
    weighting_time: Work = 100 * MS, 0;
    /// With this many solutions, those found are a fair measure of progress.
    many_solutions: f64 = 1000.0, 2.0;
    /// The trials that dancing links gets while it reuses much or is ahead.
    links_trials: f64 = 8.0, 2.0;

    // The kernel

    kernel_primaries: usize = 4096, 4096;
    kernel_entries: usize = 1 << 21, 256;
    /// Every depth takes at least one batch, which reads every entry.
    kernel_depth_times_entries: f64 = 3e8, 3e8;
    /// In words, for all moves together.
    kernel_table: usize = 1 << 22, 1 << 22;
    /// A fact costs a batch about as much as this many entries.
    entries_per_fact: usize = 24, 1;
    /// Up to this mean length, live rows seldom outnumber what five digits can count.
    short_columns: usize = 96, 4;
    /// The same for three digits, where nodes have few children.
    tiny_columns: usize = 32, 3;
    /// Where nodes have at most this many children on average, a column of at least this length is
    /// counted in blocks.
    sparse_children: usize = 2, 100;
    blocked_column: usize = 40, 4;
    /// Scanning an entry for children costs about as much as testing this many facts.
    scan_cost: usize = 3, 30;
    /// A batch is judged again in place while more than this part of its nodes had forced rows.
    forced_part: f64 = 0.4, 0.6;
    /// The children of one batch may take about this many words.
    batch_child_words: usize = 1 << 18, 256;
    /// Children that take more words than this are written a batch at a time, to spare the cache.
    cached_words: usize = 1 << 13, 0;
    /// The merge table is enlarged in one go, which must not hold up a stop for long.
    merged_nodes: usize = 1 << 21, 12;
    /// A depth that threads merge together has a shard for each, unless that would have fewer nodes.
    smallest_shard: usize = 1 << 11, 1;
    /// A stored merge may lack this part of its work, which spares describing every depth.
    unstored_share: f64 = 1.0 / 24.0, 0.0;
    /// The paths to merged nodes are thinned out after about this many depths.
    unthinned_depths: usize = 4, 0;
    /// A node that is merged costs about this many that are only walked.
    merging_cost: f64 = 4.0, 1.0;
    /// Up to this much gain near the root may come from a symmetry, and says nothing of later depths.
    early_gain: f64 = 8.0, 1.0;
    /// The further trials that merging earns for each node that its nodes stand for beyond one.
    trials_per_growth: f64 = 6.0, 6.0;
    merging_trials: f64 = 25.0, 4.0;
    /// Many tasks are searched by their live options up to this many entries, padding included.
    lanes_entries: usize = 1 << 14, 40;
    /// More passes in a round waste time on nodes that are settled, and fewer on transposing.
    lanes_passes: usize = 5, 2;
    /// The most pairs of items with several options in common that a round looks at.
    overlaps_per_item: usize = 3, 1;

    // The sieve

    /// It is set up if it seems to have at most this many more signs than the walk's work has bits.
    sieve_reach: u32 = 6, 64;
    /// Past this many signs it takes days on one machine, and unlike a walk it cannot be split.
    sieve_signs: u32 = 46, 16;
    sieve_rows: usize = 1 << 15, 1 << 15;
    /// The search for its factors is given up after this many steps.
    sieve_steps: usize = 256, 256;
    /// A thread takes this much of its work at a time.
    sieve_run: Work = MS / 8, 1;
    /// It is chosen up to this many times the forecast of the walk.
    sieve_favour: f64 = 1.0, 1e9;

    // Clause learning

    /// Places in the arena of clauses have 32 bits.
    cdcl_entries: usize = 1 << 26, 1 << 26;
    /// The length of the first mode of restarts.
    first_mode: Work = 2 * MS, MS / 1000;
    /// The fewest conflicts between two restarts of the focused mode, and of the others.
    focused_conflicts: u64 = 16, 1;
    guided_conflicts: u64 = 100, 2;
    stable_conflicts: u64 = 128, 2;
    /// A dive by beliefs reads every open row for each decision, which is too slow past this many.
    belief_rows: usize = 30_000, 30_000;
    /// Learned clauses get this much whatever the cap on memory.
    least_clause_bytes: usize = 1 << 20, 4000;
    cdcl_trials: f64 = 4.0, 1.0;
    /// The conflicts before clauses are first forgotten. The gaps grow as a square root.
    reduction_conflicts: u64 = 300, 2;

    // Local search and arguments

    /// The work before local search first changes its mode.
    first_local_mode: Work = MS, 0;
    /// A move weighs at most this many rows of an item.
    rows_weighed: usize = 1024, 3;
    /// Their shares begin to fall after about this much work.
    local_patience: Work = 30 * MS, MS / 100;
    argument_patience: Work = 8 * MS, MS / 100;
    /// The table for parity has a byte for each pair of items.
    parity_bytes: usize = 16 << 20, 64;

    // Symmetry

    /// Symmetries are looked for in a tree that is larger than this many probes.
    symmetry_probes: f64 = 60.0, 0.0;
    /// Up to this many probes they are looked for before other rules are tried, and none are if they
    /// leave no more than the second number.
    symmetry_first: f64 = 4000.0, 1.0;
    unplanned_probes: f64 = 150.0, 0.5;
    /// The part of the forecast work that the search for them may take.
    symmetry_share: f64 = 1.0 / 12.0, 1e9;
    /// The parts that they leave must be forecast to take no more than this much of the whole.
    symmetry_leaves: f64 = 0.8, 1e9;
    /// If they do not seem to, a walk of more than this much work probes again.
    second_look: Work = 500 * MS, 0;
    /// Symmetries that are left in the parts are expected to gain up to this much more.
    deeper_symmetry: f64 = 32.0, 1.0;
    /// An item is worth branching on if its rows have this many images on average.
    orbit_gain: f64 = 1.4, 1.4;
    /// Larger orbits have too many subsets, unless all their rows share a plain item.
    free_orbit: u32 = 24, 6;
    orbit_subsets: usize = 2048, 64;
    orbit_tasks: usize = 1024, 32;
    /// Past this many rows that only looked alike, the rest are taken to be unlike too.
    false_likenesses: usize = 4, 2;
    /// How many images of a row are tried at each level below the first.
    images_tried: usize = 4, 2;
    refinement_levels: usize = 64, 8;

    // The planner

    /// Dancing links opens for about what a first probe costs: this, some for each entry, and a
    /// batch for each depth up to `opening_depth`.
    opening: Work = MS / 10, 0;
    opening_depth: f64 = 1000.0, 0.0;
    /// It gets this more for each item past `most_scanned`, since other engines are slow to set up then.
    opening_item: Work = 4000, 0;
    /// Pruning may take one part in this many of the work that is forecast.
    pruning_share: f64 = 16.0, 0.25;
    /// Comparing branching rules may take one part in this many of it.
    probing_share: f64 = 100.0, 0.1;
    /// What a probe may take where the matrix is too large for the kernel.
    links_probe: Work = MS, 0;
    most_probes: u64 = 6, 2;
    /// A forecast of more work than this is off by more than a few further probes could mend.
    wild_forecast: f64 = 1e20, 1e9;
    /// One probe can be off by about this many times its forecast.
    probe_noise: f64 = 2.0, 2.0;
    /// A rule must look this much better than those before it.
    rule_margin: f64 = 1.1, 0.9;
    /// Learning how to branch may take this part of a walk, and the second part of a better one.
    learning_share: f64 = 0.02, 30.0;
    winning_share: f64 = 0.04, 0.05;
    /// It needs this many probes for penalties, and this many to try propagating.
    learning_probes: f64 = 6.0, 1.0;
    propagating_probes: f64 = 2.0, 0.0;
    learning_margin: f64 = 1.2, 0.2;
    /// How far each penalty is moved for a probe.
    penalty_step: f64 = 2.2, 2.2;
    /// How closely the penalties follow the probes at first. They do so less with each epoch, so
    /// that the noise evens out.
    penalty_gain: f64 = 2.0, 2.0;
    penalty_slowing: f64 = 0.06, 0.06;
    /// A cube of up to this many probes is walked whole. A probe costs about what a cube does.
    largest_leaf: f64 = 90.0, 0.0;
    /// Children of fewer probes are put together.
    smallest_part: f64 = 16.0, 0.0;
    /// A branch with more children than this is cut into groups of them.
    most_children: usize = 128, 4;
    /// A search that takes this many times its forecast is cut up after all.
    overrun: f64 = 16.0, 0.01;
    /// A cube may take this long in any case.
    long_cube: Work = 300 * MS, MS / 20;
    /// Threads that share a cube deal out its nodes again after this much work each.
    shared_walk: Work = 2 * MS, 500;
    /// A job describes itself to the ledger this often.
    job_step: Work = 20 * MS, MS / 500;
    /// A count that is over sooner than this would gain nothing from threads.
    short_count: Work = MS, 0;

    // The scheduler

    /// A trial takes one part in this many of the walk's work.
    trial_share: f64 = 160.0, 4.0;
    /// Above this the share falls with the square root: ideas that remove a tree mostly do so early.
    short_walk: Work = 100 * MS, 100 * MS;
    /// The most that one engine may spend to show that it is the best.
    longest_trial: Work = 500 * MS, 5 * MS;
    /// A trial must be longer than this for each entry of the matrix, to pay for setting up.
    trial_per_entry: f64 = 30.0, 0.0;
    /// The entrant with the best forecast gets this many turns for one of each other.
    leader_turns: f64 = 4.0, 4.0;
    /// Behind a lead merge, another engine gets this part of its work, and at least so much in all.
    trailing_share: f64 = 0.1, 0.5;
    unpaced_trial: Work = 2 * MS, 1000;
    /// It is let loose while it comes to its forecasts this many times as fast.
    winning_pace: f64 = 1.3, 1.3;
    /// A merge that is behind sets the pace while it has this many times less work in sight.
    narrower_order: f64 = 4.0, 1.0;
    /// A merge that has come this far is unlikely to get much wider.
    widest_fraction: f64 = 0.45, 0.2;
    shortest_turn: Work = MS / 8, 500;
    longest_turn: Work = 10 * MS, MS / 100;
    /// An order is tried for merging if its tree is at most this many times the smallest.
    worst_order: f64 = 3.0, 3.0;
    /// Or if its front is narrower by this factor. This part of the walk's work goes on up to so many
    /// tries at such an order.
    narrower_front: f64 = 1.05, 0.9;
    ordering_share: f64 = 0.002, 1e6;
    most_orderings: f64 = 32.0, 3.0;
    /// Under a wild forecast, an order that is wider by this factor waits for a second trial.
    wider_front: f64 = 1.3, 1.0;
    /// A merge that lags by at most this factor may have all the memory, if the walk would take so
    /// many times its trial.
    outsider_lag: f64 = 2.0, 8.0;
    outsider_walk: f64 = 100.0, 0.0;
    /// In a race for solutions, no share fades below this.
    least_share: f64 = 1.0 / 32.0, 0.25;
    /// The walk has the most share while it expects a solution within this much work, and less
    /// with the root of what it expects beyond.
    walk_reach: Work = 1000 * MS, MS;
    walk_share: f64 = 4.0, 0.25;
    /// Whatever it expects, its share does not fall before this much work.
    walk_patience: Work = 4 * MS, 0;
    /// It expects a draft to take this many openings, and a plan this many probes more.
    draft_openings: Work = 6, 1;
    planning_probes: Work = 12, 1;
    /// A race gets threads once it has gone on for this long.
    short_race: Work = 2 * MS, 0;
    /// An engine that may refute a count, whose probes saw no solution, gets this many longest trials.
    refuting_trials: Work = 20, 2;
    /// Beside a walk that lists, the share of dancing links begins to fall after this much work.
    fading: Work = 8 * MS, MS / 100;

    // Costs

    /// A relaxation pauses after this much work, and this many times what it took to start.
    simplex_turn: Work = 20 * MS, 2000;
    simplex_starts: Work = 20, 2;
    /// A round has one dive for this many open nodes, up to a limit. Each pauses after this work.
    nodes_per_dive: usize = 4, 1;
    most_dives: usize = 64, 3;
    dive_turn: Work = MS, 10_000;
    /// A dive ends when its estimate has crossed this part of the gap.
    dive_reach: f64 = 0.5, 0.5;
    /// How many splits are probed at a deep node, in the main tree and in a short search. A node
    /// near the root has up to `root_probing` times more.
    probes: usize = 5, 1;
    side_probes: usize = 2, 1;
    root_probing: f64 = 4.0, 1.0;
    probe_pivots: usize = 30, 2;
    /// A split is no longer probed once both its answers have been seen this often.
    reliable_observations: f64 = 2.0, 1.0;
    /// The most rounds of cuts at the root, in the main tree and in a short search.
    cut_rounds: u32 = 50, 2;
    side_cut_rounds: u32 = 3, 1;
    /// Cutting ends after this many rounds in a row that close less than this part of the gap.
    stalled_rounds: u32 = 3, 1;
    least_closure: f64 = 0.01, 0.01;
    /// A relaxation is built again when its reduced costs leave less than this part of its rows.
    rebuild_below: f64 = 0.7, 0.95;
    /// The first core has this many rows for each item, and the first neighbourhood frees this
    /// part of the best solution.
    core_rows: f64 = 3.0, 1.0;
    freed_part: f64 = 0.3, 0.3;
    /// A short search is given up after this many dives, and was easy if it ended in a third.
    side_dives: u64 = 30, 3;
    /// Each that finds nothing lowers the share of the next by this factor, down to a limit.
    side_decay: f64 = 0.8, 0.8;
    least_side_share: f64 = 0.05, 0.05;
    /// The first pass of a sweep keeps this many partial solutions. A sweep has this share, which
    /// halves with each pass that finds nothing better.
    first_beam: usize = 16, 1;
    sweep_share: f64 = 0.5, 0.5;
    /// Ordering the items takes quadratic time, so more than this are swept as they come.
    most_ordered: usize = 8192, 4;
    /// Listing has an equal share if it expects to end within this much work, and less with the
    /// root of what it expects beyond. Until there is a solution it has at least the second.
    listing_reach: Work = 100 * MS, 100;
    seeking_share: f64 = 0.25, 0.01;

    // The questions

    /// Several engines list side by side until the solutions so far have this many options, and
    /// until the second number if the walk is not the one that finds most.
    most_remembered_options: usize = 1 << 23, 64;
    remembered_options: usize = 1 << 14, 16;
    /// Making a reason minimal may take this long, and this many times the proof that came first.
    why_budget: Work = 2000 * MS, 2000 * MS;
    why_proofs: Work = 8, 8;
    /// No one test of a smaller reason takes more than one part in this many of that.
    why_tests: Work = 16, 16;
    /// A job of a list hands over its solutions after this much work. Threads work ahead by up to
    /// this much each, and by about this many options in all.
    listing_step: Work = MS / 2, 2000;
    listing_lead: Work = 60 * MS, MS / 10;
    listing_buffer: usize = 1 << 20, 1000;
    /// The most options in one round of samples, and in the solutions that are sorted into a ZDD.
    sampled_options: usize = 1 << 22, 1 << 16;
    sorted_options: usize = 1 << 23, 40;
    /// A count whose walk is longer than this has its trials before it is split. It is not split if
    /// merging is this many times ahead.
    tried_before_split: Work = 1000 * MS, MS;
    merging_lead: f64 = 16.0, 16.0;
    /// Tasks are cut down to this part of a share, so that the errors of their forecasts even out.
    tasks_per_share: f64 = 6.0, 6.0;
    /// In a long count they are fewer, if they would have less than this many probes of work.
    probes_per_task: f64 = 60.0, 1.0;
    split_tasks: usize = 1 << 20, 32;
    /// Forced moves at the top of a large tree could otherwise make a split take quadratic time.
    split_budget: Work = 2000 * MS, 20 * MS;
    /// For each share of a split, and for weighing the tasks of a resumed count.
    share_budget: Work = 20 * MS, MS / 10;
    /// An estimate spends a fifth of this on the real count, and the rest on random paths.
    estimate_budget: Work = 180 * MS, 3 * MS;
    estimate_paths: usize = 4, 2;
}
