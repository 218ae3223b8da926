//! [`Problem::check`] for one solution after another, quickly, and without saying why.

use super::Problem;
use crate::{Colour, OptionId};

/// The items of a block, each as a bit.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([u64; 8]);

const BLOCK_ITEMS: usize = 8 * size_of::<Block>();
/// Larger tables would be read from memory, which is no quicker than reading the entries.
const MOST_BLOCKS: usize = 1 << 15;

/// For solvers, which check every solution on its way out.
pub struct Checker {
    problem: Problem,
    /// By item: the last solution that held it, how often, and in which colour.
    usage: Vec<(u64, u32, Option<Colour>)>,
    checks: u64,
    required: usize,
    /// How many options were checked by their entries. Bitsets pay once that is more than there are.
    checked: usize,
    /// They are dropped at the first solution in which two options share an item.
    bitsets: Option<Bitsets>,
}

impl Checker {
    /// It gets faster once it has seen as many options as the problem has.
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            usage: vec![(0, 0, None); problem.items().len()],
            checks: 0,
            required: problem.items().filter(|&item| problem.least(item) > 0).count(),
            checked: 0,
            bitsets: None,
        }
    }

    /// The options must be in ascending order.
    #[inline(always)]
    pub fn accepts(&mut self, options: &[OptionId]) -> bool {
        matches!(&self.bitsets, Some(bitsets) if bitsets.accept(options))
            || self.accepts_by_entries(options)
    }

    fn accepts_by_entries(&mut self, options: &[OptionId]) -> bool {
        let before = self.checked;
        self.checked = before.saturating_add(options.len());
        let is_due = (before..self.checked).contains(&self.problem.options().len());
        self.bitsets = is_due.then(|| Bitsets::new(&self.problem)).flatten();
        self.checks += 1;
        let (mut met, mut is_valid) = (0, options.is_sorted_by(|a, b| a < b));
        for &option in options {
            let mut has_primary = false;
            for entry in self.problem.entries(option) {
                let (item, colour) = (entry.item().index(), entry.colour());
                let (bounds, usage) = (
                    self.problem.bounds(entry.item()).map(|bounds| bounds.into_inner()),
                    &mut self.usage[item],
                );
                let (least, most) = bounds.unwrap_or((0, 1));
                let (before, agrees) = match *usage {
                    (check, times, own) if check == self.checks => (times, own == colour),
                    _ => (0, true),
                };
                let times = before.saturating_add(entry.weight());
                *usage = (self.checks, times, colour);
                met += usize::from(before < least && least <= times);
                has_primary |= bounds.is_some();
                is_valid &= times <= most || agrees && colour.is_some();
            }
            is_valid &= has_primary;
        }
        is_valid && met == self.required
    }

    /// No wrong answer leaves the engine: one that fails here is a fault in it, whatever the input.
    ///
    /// # Panics
    /// They are no solution.
    #[inline(always)]
    pub fn confirm(&mut self, options: &[OptionId]) {
        assert!(self.accepts(options), "internal error: an engine found a false solution");
    }
}

struct Bitsets {
    /// For each block of items, those that must be held, and those of each option.
    blocks: Vec<(Block, Vec<Block>)>,
    /// By option: its items, or more than there are if it is never chosen.
    lengths: Vec<u32>,
}

impl Bitsets {
    /// `None` if they would be too large, or an item cannot be held just once.
    fn new(problem: &Problem) -> Option<Self> {
        let (options, blocks) =
            (problem.options().len(), problem.items().len().div_ceil(BLOCK_ITEMS));
        let fits = |item| problem.bounds(item).is_none_or(|bounds| bounds.contains(&1));
        if blocks == 0
            || problem.has_weights()
            || blocks * options > MOST_BLOCKS.min(problem.entry_count())
            || !problem.items().all(fits)
        {
            return None;
        }
        let mut blocks = vec![(Block::default(), vec![Block::default(); options]); blocks];
        let add =
            |block: &mut Block, item: usize| block.0[item % BLOCK_ITEMS / 64] |= 1 << (item % 64);
        for item in problem.items().filter(|&item| problem.least(item) > 0) {
            add(&mut blocks[item.index() / BLOCK_ITEMS].0, item.index());
        }
        let lengths = problem.options().map(|option| {
            for item in problem.entries(option).iter().map(|entry| entry.item().index()) {
                add(&mut blocks[item / BLOCK_ITEMS].1[option.index()], item);
            }
            if problem.can_choose(option) { problem.entries(option).len() as u32 } else { u32::MAX }
        });
        Some(Self { lengths: lengths.collect(), blocks })
    }

    /// Whether the options are a solution in which no two share an item.
    #[inline(always)]
    fn accept(&self, options: &[OptionId]) -> bool {
        let (mut items, mut entries, mut missing) = (0, 0, 0);
        for (required, by_option) in &self.blocks {
            let mut held = Block::default();
            entries = 0;
            for option in options {
                let Some((own, &length)) =
                    by_option.get(option.index()).zip(self.lengths.get(option.index()))
                else {
                    return false;
                };
                held.0 = std::array::from_fn(|word| held.0[word] | own.0[word]);
                entries += u64::from(length);
            }
            for (held, required) in held.0.iter().zip(required.0) {
                (items, missing) =
                    (items + u64::from(held.count_ones()), missing | required & !held);
            }
        }
        items == entries && missing == 0
    }
}

#[test]
fn bitsets_accept_just_the_solutions_that_share_no_item() {
    let (mut random, mut accepted) = (cover_util::Random::new(0), 0);
    for round in 0..300 {
        let mut builder = Problem::builder();
        // Some have several blocks of items, which an option holds a hundred at a time.
        let items = Vec::from_iter((0..6).map(|_| {
            let kind = random.index(4);
            Vec::from_iter((0..if round % 10 == 0 { 100 } else { 1 }).map(|_| match kind {
                0 => builder.secondary(),
                1 => builder.primary_between(0..=2),
                _ => builder.primary(),
            }))
        }));
        for _ in 0..8 {
            builder
                .option(items.iter().filter(|_| random.index(3) == 0).flatten().copied())
                .unwrap();
        }
        let problem = builder.build().unwrap();
        let Some(bitsets) = Bitsets::new(&problem) else { continue };
        for set in 0..512 {
            let options =
                Vec::from_iter((0..9).filter(|option| set >> option & 1 == 1).map(OptionId::new));
            let mut held =
                Vec::from_iter(options.iter().flat_map(|&option| problem.entries(option)));
            held.sort_unstable();
            let is_right = held.is_sorted_by(|a, b| a < b) && problem.check(&options).is_ok();
            assert_eq!(bitsets.accept(&options), is_right);
            accepted += usize::from(is_right);
        }
    }
    assert!(accepted > 300, "{accepted}");
}
