//! Chooses the steps of each batch, and shares its buckets among the threads.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::batch::{Batch, Effort, Scratch};
use super::dealer::{Dealer, Layout};
use super::key::Key;
use super::lookahead::Lookahead;
use super::program::{Program, Tracer};
use super::setup::Setup;
use super::shapes::Shapes;
use super::step::Step;
use super::table::{Table, bit_length, most_states};
use crate::control::{Monitor, Outcome, Work, lock};
use crate::engines::Turn;

/// What one batch leaves to the next.
#[derive(Default)]
pub(super) struct Batching<K> {
    /// Added to the bits of a block. Longer batches move the states less often, but share fewer shapes.
    more_bits: f64,
    /// The states that were made, for each that was read.
    growth: Option<f64>,
    /// Batches until dead states are looked for again.
    unpruned: usize,
    scratches: Vec<Scratch<K>>,
    sample: (Program<K>, Tracer<K>),
}

/// A batch that has begun.
pub(super) struct Run<K> {
    batch: Arc<Batch<K>>,
    table: Arc<Table<K>>,
    /// By the places of their chunks.
    buckets: Vec<Range<usize>>,
    hands: Vec<(Scratch<K>, Dealer<K>)>,
    effort: Effort,
}

impl<K: Key> Batching<K> {
    /// For the operations from `next` on, up to `end`. The table may be dealt afresh. Returns the work too.
    pub(super) fn begin(
        &mut self,
        table: &mut Table<K>,
        Range { start: next, end }: Range<usize>,
        setup: &Setup,
        turn: Turn<'_>,
    ) -> Outcome<(Run<K>, Work)> {
        let (Setup { schedule, costs, tuning, .. }, states) = (setup, table.len());
        let (mut steps, mut touched) = self.steps(next..end, states, setup);
        let (mut work, mut layout) =
            (0, Self::layout(touched[steps.len()], states, table.limbs, setup, turn));
        match table.buckets.as_ref().filter(|dealt| 4 * dealt.number >= layout.buckets) {
            Some(dealt) if (touched[1] & !dealt.touched).is_zero() => {
                steps
                    .truncate(touched.partition_point(|own| (*own & !dealt.touched).is_zero()) - 1);
            }
            _ => {
                *table = layout.deal(table.clone(), turn)?;
                work += (states * (12 + 2 * table.limbs)) as Work;
            }
        }
        let buckets = table.bucket_ranges();
        touched.truncate(steps.len() + 1);
        let taken = self.bounded_steps(table, &buckets, (&steps, &touched), setup, turn.monitor)?;
        steps.truncate(taken);

        let choices: usize = steps.iter().map(|step| bit_length(step.moves.len())).sum();
        let limbs = costs.limbs(table.bits() + bit_length(states) + choices);
        let expected = (states as f64 * self.growth.unwrap_or(1.0).clamp(0.8, 3.0)) as usize;
        let (_, coming) = self.steps(next + taken..end, expected, setup);
        layout = Self::layout(coming[coming.len() - 1], expected, limbs, setup, turn);
        self.unpruned = self.unpruned.saturating_sub(1);
        let prunes = self.unpruned == 0
            && expected >= tuning.pruned_table
            && next + taken < schedule.operations.len();
        let lookahead = prunes.then(|| Lookahead::new(setup, next + taken)).flatten();
        work += lookahead.as_ref().map_or(0, |own| own.making_work)
            + std::mem::take(&mut self.sample.1.work);
        let shapes = Shapes::new(states / 8 + 64, tuning.kept_instructions);
        let (touched, costs) = (touched[taken], costs.clone());
        let batch =
            Batch { steps, touched, costs, limbs: table.limbs, layout, lookahead, shapes }.into();
        let (table, hands, effort) = (Arc::new(table.clone()), Vec::new(), Effort::default());
        Ok((Run { batch, table, buckets, hands, effort }, work))
    }

    /// As many as should leave blocks of the right size, and the fields that none of them touches, the
    /// first, the first two, and so on.
    fn steps(&self, range: Range<usize>, states: usize, setup: &Setup) -> (Vec<Step<K>>, Vec<K>) {
        let (Setup { schedule, tuning, .. }, bits) = (setup, bit_length(states) as f64);
        let width = schedule.widths.get(range.start).map_or(1, |&width| width.max(1));
        // Too few blocks would share no shapes.
        let most = (tuning.block_bits + self.more_bits).min(bits - 4.0) * f64::from(width) / bits;
        let (mut steps, mut masks) = (Vec::new(), vec![K::zero()]);
        for (step, touched) in Step::all(schedule, range).take(64) {
            let wider = masks[steps.len()] | touched;
            if !steps.is_empty() && f64::from(wider.count_ones()) > most {
                break;
            }
            steps.push(step);
            masks.push(wider);
        }
        (steps, masks)
    }

    fn layout(touched: K, states: usize, limbs: usize, setup: &Setup, turn: Turn<'_>) -> Layout<K> {
        let (each, least) = (setup.tuning.bucket_states, setup.tuning.least_buckets);
        // Even a small table has enough for threads to end together.
        let buckets = states.div_ceil(each).max((8 * states / each).min(least)).max(1);
        let chunk_states = (states / buckets / (4 * turn.threads())).max(each / 256 + 1);
        Layout { touched, buckets, limbs, chunk_states }
    }

    /// A bucket cannot pause, so its blocks must not grow without bounds. A sample tells how many steps that allows.
    fn bounded_steps(
        &mut self,
        table: &Table<K>,
        buckets: &[Range<usize>],
        (steps, touched): (&[Step<K>], &[K]),
        setup: &Setup,
        monitor: &Monitor,
    ) -> Outcome<usize> {
        let (touched, (program, tracer)) = (touched[steps.len()], &mut self.sample);
        let Some(bucket) = buckets.last().filter(|_| steps.len() > 1) else {
            return Ok(steps.len());
        };
        let keys = table.chunks[bucket.clone()].iter().flat_map(|chunk| &chunk.keys);
        let Some(&sample) = keys.clone().nth(keys.clone().count() / 2) else { return Ok(1) };
        let block = keys.filter(|&&key| ((key ^ sample) & !touched).is_zero());
        program.begin(block.map(|&key| key & touched).take(1 << 12), false);
        let most = setup.tuning.batch_growth * (program.outputs.len() + 8);
        for taken in 1..steps.len() {
            let fits = tracer.extend(program, &steps[taken - 1], 8 * most, monitor)?;
            if !fits || program.outputs.len() > most || program.outputs.is_empty() {
                return Ok(taken);
            }
        }
        Ok(steps.len())
    }

    /// Takes some buckets, within `room` bytes, and returns the work. `None` if that is too little.
    pub(super) fn advance(
        &mut self,
        run: &mut Run<K>,
        room: usize,
        turn: Turn<'_>,
    ) -> Outcome<Option<Work>> {
        let round = if turn.threads() > 1 { 64 * turn.threads() } else { 1 };
        let round = run.buckets.split_off(run.buckets.len().saturating_sub(round));
        let (batch, table) = (Arc::clone(&run.batch), Arc::clone(&run.table));
        let at_once = turn.threads().min(round.len());
        while run.hands.len() < at_once {
            run.hands.push((self.scratches.pop().unwrap_or_default(), Dealer::new(batch.layout)));
        }
        // Some room is left in the chunks.
        let (room, limbs) = ((room / 9 * 8).saturating_sub(table.bytes()), batch.layout.limbs);
        let (waiting, made) = (Mutex::new(round), AtomicUsize::new(run.effort.made));
        let advance = move |mut hand, monitor: &Monitor| {
            let mut all = Effort::default();
            for bucket in std::iter::from_fn(|| lock(&waiting).pop()) {
                let left = room.saturating_sub(made.load(Relaxed) * (size_of::<K>() + 8 * limbs));
                let most = most_states::<K>(left / at_once, limbs);
                let Some(own) = batch.advance(&table.chunks[bucket], &mut hand, most, monitor)?
                else {
                    return Ok(None);
                };
                made.fetch_add(own.made, Relaxed);
                all += own;
            }
            Ok(Some((hand, all)))
        };
        let mut work = 0;
        for result in turn.map(run.hands.split_off(run.hands.len() - at_once), advance)? {
            let Some((hand, own)) = result else { return Ok(None) };
            run.hands.push(hand);
            run.effort += own;
            work += own.tracing + own.replaying;
        }
        Ok(Some(work))
    }

    /// The table that a run has made, and its number of steps.
    pub(super) fn end(&mut self, run: Run<K>, setup: &Setup) -> (Table<K>, usize) {
        let (Run { batch, table, hands, effort, .. }, tuning) = (run, &setup.tuning);
        let share = effort.tracing as f64 / (effort.tracing + effort.replaying + 1) as f64;
        let more_bits = self.more_bits + 2.0 * (tuning.tracing_share - share);
        self.more_bits = more_bits.clamp(-1.0, tuning.more_block_bits);
        self.growth = Some(effort.made as f64 / table.len() as f64);
        if let Some(Lookahead { work, making_work, .. }) = batch.lookahead {
            let work = work * (effort.made + effort.dead) as Work + making_work;
            self.unpruned = if effort.dead as f64 * tuning.dead_state > work as f64 {
                0
            } else {
                tuning.unpruned_batches
            };
        }
        let (scratches, dealers): (Vec<_>, Vec<_>) = hands.into_iter().unzip();
        self.scratches.extend(scratches);
        self.scratches.iter_mut().for_each(|scratch| scratch.shapes.forget());
        (batch.layout.gather(dealers.into_iter()), batch.steps.len())
    }
}

impl<K> Run<K> {
    pub(super) fn is_done(&self) -> bool {
        self.buckets.is_empty()
    }
}
