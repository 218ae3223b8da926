//! The thresholds of planning.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// Symmetries are looked for in a tree that is larger than this many probes.
    symmetry_probes: f64 = 60.0, 0.0;
    /// Up to this many probes they are looked for before other rules are tried, and none are if they
    /// leave no more than the second number.
    symmetry_first: f64 = 4000.0, 1.0;
    unplanned_probes: f64 = 150.0, 0.5;
    /// Nor are any, where looking rows up beats the first rule and takes no more than so many probes.
    looked_up_probes: f64 = 1500.0, 0.5;
    /// The part of the forecast work that the search for symmetries may take.
    symmetry_share: f64 = 1.0 / 12.0, 1e9;
    /// The parts that they leave must be forecast to take no more than this much of the whole.
    symmetry_leaves: f64 = 0.8, 1e9;
    /// If they do not seem to, a walk of more than this much work probes again.
    second_look: Work = 500 * MS, 0;
    /// Dancing links opens for about what a first probe costs: this, some for each entry, and a
    /// batch for each depth up to `opening_depth`.
    opening: Work = MS / 10, 0;
    opening_depth: f64 = 1000.0, 0.0;
    /// It gets this more for each item past `most_scanned`, since other engines are slow to set up then.
    opening_item: Work = 4000, 0;
    /// After this much of the opening, the methods that need no plan have their look. One is followed
    /// if it expects to need no more than so many openings.
    short_opening: Work = MS, 0;
    unplanned_openings: f64 = 256.0, 0.5;
    /// Rows are looked up by colour with no further plan, if a probe expects no more than so many.
    looked_up_openings: f64 = 6.0, 0.5;
    /// The former have a second look if the first probe expects more work than this, and may then take longer.
    hopeless_walk: f64 = 1e13, 1e4;
    usual_unplanned: f64 = 7e9, 1e6;
    longest_unplanned: f64 = 1e11, 1e7;
    /// A look takes this part of what they usually may. The second takes so many probes if that is more, since
    /// early forecasts are far too high, and a plan would take longer still.
    looking_share: f64 = 1.0 / 512.0, 0.1;
    looking_probes: Work = 4, 0;
    /// If it misses by less than this factor, it is made so many times longer.
    doubted_look: Work = 8, 2;
    /// One that expects more than this gives way to a method that is sure to need so many times less.
    unrivalled_work: f64 = 1e8, 0.0;
    rival_lead: f64 = 8.0, 1.0;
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
    /// Compiling for that costs several probes, however soon they end, so the walk must take this many.
    propagating_walk: f64 = 8.0, 0.0;
    learning_margin: f64 = 1.2, 0.2;
    /// How far each penalty is moved for a probe.
    penalty_step: f64 = 2.2, 2.2;
    /// How closely the penalties follow the probes at first. They do so less with each epoch, so
    /// that the noise evens out.
    penalty_gain: f64 = 2.0, 2.0;
    penalty_slowing: f64 = 0.06, 0.06;
    /// A cube of up to this many probes is walked whole. A probe costs about what a cube does.
    largest_leaf: f64 = 90.0, 0.0;
    /// A walk that looks its rows up is cut into at least about this many, for threads to share.
    looked_up_cubes: f64 = 24.0, 24.0;
    /// Each cube has an order of its own, so the walk takes about this part of its first forecast.
    lookup_margin: f64 = 0.7, 0.7;
    /// That order may take one part in this many of the cube's forecast.
    lookup_planning_share: f64 = 60.0, 0.1;
    /// Such a walk looks for symmetries if it is longer than this many plans. Which piece they pin changes its
    /// tree by a factor, so several are probed. The parts' forecasts are noisy, and may exceed the whole's.
    lookup_symmetry: f64 = 15.0, 0.0;
    lookup_choices: usize = 4, 3;
    lookup_leaves: f64 = 1.25, 1e9;
    /// The first order that is probed is taken to be within this factor of the best.
    lookup_doubt: f64 = 8.0, 2.0;
    /// Children of fewer probes are put together.
    smallest_part: f64 = 16.0, 0.0;
    /// A branch with more children than this is cut into groups of them.
    most_children: usize = 128, 4;
    /// A search that takes this many times its forecast is cut up after all.
    overrun: f64 = 16.0, 0.01;
    /// A cube may take this long in any case.
    long_cube: Work = 300 * MS, MS / 20;
    /// A job describes itself to the ledger this often.
    job_step: Work = 20 * MS, MS / 500;
    /// The walk has the most share while it expects a solution within this much work, and less
    /// with the root of what it expects beyond.
    walk_reach: Work = 1000 * MS, MS;
    walk_share: f64 = 4.0, 0.25;
    /// Whatever it expects, its share does not fall before this much work.
    walk_patience: Work = 4 * MS, 0;
    /// It expects a draft to take this many openings, and a plan this many probes more.
    draft_openings: Work = 6, 1;
    planning_probes: Work = 12, 1;
    /// Listing has an equal share if it expects to end within this much work, and less with the
    /// root of what it expects beyond. Until there is a solution it has at least the second.
    listing_reach: Work = 100 * MS, 100;
    seeking_share: f64 = 0.25, 0.01;
    /// The first core has this many rows for each item, and the next has one more for every so many.
    first_core: usize = 6, 1;
    core_steps: usize = 6, 2;
    /// The share of the cores once there is a solution, while the end of one is expected within this work.
    core_share: f64 = 0.4, 1.0;
    core_reach: Work = 10_000 * MS, 10_000;
    /// Cores are given up once one has had this many solutions.
    most_listed: u64 = 2000, 20;
    /// A list gets threads once it has gone on for this long.
    short_list: Work = 2 * MS, 0;
    /// A job of a list hands over its solutions after this much work. Threads work ahead by up to
    /// this much each, and by about this many options in all.
    listing_step: Work = MS / 2, 2000;
    listing_lead: Work = 60 * MS, MS / 10;
    listing_buffer: usize = 1 << 20, 1000;
    /// A count whose walk is longer than this has its trials before it is split.
    tried_before_split: Work = 1000 * MS, MS;
    /// And its tables run for up to this long, to show whether they fit.
    tables_before_split: Work = 3000 * MS, 100 * MS;
    /// Tasks are cut down to this part of a share, so that the errors of their forecasts even out.
    tasks_per_share: f64 = 6.0, 6.0;
    /// In a long count they are fewer, if they would have less than this many probes of work.
    probes_per_task: f64 = 60.0, 1.0;
    split_tasks: usize = 1 << 20, 32;
    /// Forced moves at the top of a large tree could otherwise make a split take quadratic time.
    split_budget: Work = 2000 * MS, 20 * MS;
    /// For each share of a split, and for weighing the tasks of a resumed count.
    share_budget: Work = 20 * MS, MS / 10;
}
