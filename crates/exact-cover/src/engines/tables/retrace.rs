//! Goes back over a finished count, from its last operation to its first.
//!
//! A visitor holds some states of the top table. For each operation, it is shown the ways by which
//! they were reached, and goes on with the states that those came from.

use std::cell::OnceCell;
use std::ops::Range;

use cover_util::Lists;
use foldhash::{HashMap, HashSet};

use super::join::Join;
use super::key::Key;
use super::log::{Entry, Log};
use super::machine::Machine;
use super::program::{Edge, Program, Tracer};
use super::schedule::Action;
use super::setup::Setup;
use super::step::Step;
use super::table::{Table, with_limbs};
use crate::control::{Monitor, Outcome, Work};
use crate::engines::Turn;

pub(super) type States<'a, K> = [(K, &'a [u64])];

pub(super) trait Visitor<K> {
    /// The states that it holds. One may come twice.
    fn held(&self) -> impl ExactSizeIterator<Item = K>;

    fn block(&mut self, block: &Block<'_, K>) -> Outcome<()>;

    /// After the last block of some steps.
    fn end_steps(&mut self);

    /// `pairs` has each state that was made, with the places of the two that made it.
    fn join(
        &mut self,
        lower: &States<'_, K>,
        top: &States<'_, K>,
        pairs: impl Iterator<Item = Outcome<(K, usize, usize)>>,
    ) -> Outcome<()>;

    /// The top table was begun here, so it goes on with the one below.
    fn pop(&mut self);
}

/// The steps on some states that differ only in the fields that the steps touch.
pub(super) struct Block<'a, K> {
    /// They have the first registers.
    pub(super) inputs: &'a States<'a, K>,
    pub(super) shape: &'a Shape<K>,
    /// By register. Where no solution passes, a count may have wrapped round.
    pub(super) weights: &'a [u64],
    /// The states that it leads to and the visitor holds: their registers, and places in `held`.
    pub(super) targets: &'a [(u32, u32)],
}

#[derive(Default)]
pub(super) struct Shape<K> {
    pub(super) program: Program<K>,
    incoming: OnceCell<Lists<Edge>>,
}

impl<K> Shape<K> {
    /// By register.
    pub(super) fn incoming(&self) -> &Lists<Edge> {
        let edges = self.program.edges.iter().map(|&edge| (edge.to as usize, edge));
        self.incoming.get_or_init(|| Lists::grouped(self.program.registers, edges))
    }
}

/// What is kept of a count that has solutions.
pub(super) struct Record<K> {
    pub(super) setup: Setup,
    pub(super) log: Log<K>,
    /// The weight of the last state. All weights are taken to as many limbs.
    pub(super) total: Vec<u64>,
}

impl<K: Key> Record<K> {
    pub(super) fn retrace(&self, visitor: &mut impl Visitor<K>, monitor: &Monitor) -> Outcome<()> {
        let (mut entries, mut end) =
            (self.log.entries.clone(), self.setup.schedule.operations.len());
        // What the entries that are worked out again may take, beside the log itself.
        let (mut room, mut logged) = (self.log.memory, entries.len());
        while let Some(entry) = entries.pop() {
            monitor.poll()?;
            let operation = &self.setup.schedule.operations[entry.first];
            let own = if entries.len() < logged { 0 } else { entry.bytes() };
            (room, logged) = (room.saturating_add(own), logged.min(entries.len()));
            match (&operation.action, &entry.read[..]) {
                _ if entry.has_gap => {
                    let log = self.replay(entry, end, room / 3 * 2, monitor)?;
                    room = room.saturating_sub(log.bytes());
                    entries.extend(log.entries);
                    continue;
                }
                (Action::Join(fields), [lower, top]) => {
                    let join = Join::new(
                        lower,
                        top,
                        fields,
                        &operation.check,
                        &self.setup.costs,
                        self.setup.tuning.short_join,
                    );
                    let [lower, top] = [lower, top].map(|table| Vec::from_iter(table.iter()));
                    let pairs = lower.iter().enumerate().flat_map(|(own, state)| {
                        let mut found = Vec::new();
                        join.partners(state.0, &mut found);
                        found.into_iter().map(move |(key, other)| (key, own, other))
                    });
                    let polled = |(step, pair)| monitor.step(step).map(|()| pair);
                    visitor.join(&lower, &top, pairs.enumerate().map(polled))?;
                    monitor.spend(100 * (lower.len() + top.len() + visitor.held().len()) as Work);
                }
                (_, [table]) => self.steps(table, entry.first..end, visitor, monitor)?,
                _ => visitor.pop(),
            }
            end = entry.first;
        }
        Ok(())
    }

    fn replay(
        &self,
        entry: Entry<K>,
        end: usize,
        memory: usize,
        monitor: &Monitor,
    ) -> Outcome<Log<K>> {
        let mut machine = Machine::new(self.setup.clone(), entry.first, entry.read);
        (machine.end, machine.log) = (end, Some(Log::new(memory)));
        let turn = Turn { until: Work::MAX, monitor, helpers: None };
        while !machine.is_done() {
            // These tables have fitted once.
            monitor.spend(machine.advance(usize::MAX, turn)?.unwrap_or(0));
        }
        Ok(machine.log.unwrap_or_else(|| Log::new(memory)))
    }

    fn steps(
        &self,
        table: &Table<K>,
        range: Range<usize>,
        visitor: &mut impl Visitor<K>,
        monitor: &Monitor,
    ) -> Outcome<()> {
        let (steps, masks): (Vec<_>, Vec<K>) = Step::all(&self.setup.schedule, range).unzip();
        let touched = masks.into_iter().fold(K::zero(), |all, own| all | own);
        let (mut held, mut states) = (Vec::from_iter(visitor.held().zip(0..)), Vec::new());
        if 8 * held.len() < table.len() {
            let rests = HashSet::from_iter(held.iter().map(|own| own.0 & !touched));
            states.extend(table.iter().filter(|state| rests.contains(&(state.0 & !touched))));
        } else {
            states.reserve_exact(table.len());
            states.extend(table.iter());
        }
        sort_into_blocks(&mut held, touched, monitor)?;
        sort_into_blocks(&mut states, touched, monitor)?;
        let (mut shapes, mut kept) = (HashMap::<Vec<K>, Shape<K>>::default(), 0);
        let (mut tracer, mut keys, mut weights, mut targets) = Default::default();
        let (limbs, mut held, mut work) = (self.total.len(), &held[..], 10 * table.len());
        for inputs in states.chunk_by(|a, b| ((a.0 ^ b.0) & !touched).is_zero()) {
            let rest = inputs[0].0 & !touched;
            held = &held[held.iter().take_while(|own| own.0 & !touched < rest).count()..];
            let own = &held[..held.iter().take_while(|own| own.0 & !touched == rest).count()];
            if own.is_empty() {
                continue;
            }
            Vec::clear(&mut keys);
            keys.extend(inputs.iter().map(|state| state.0 & touched));
            if !shapes.contains_key(&keys) {
                if kept > self.setup.tuning.kept_instructions {
                    (shapes, kept) = Default::default();
                }
                let shape = shape(&keys, &steps, &mut tracer, monitor)?;
                kept += shape.program.instructions() + 64;
                shapes.insert(keys.clone(), shape);
            }
            let shape = &shapes[&keys];
            Vec::resize(&mut weights, shape.program.registers * limbs, 0);
            for (register, (_, weight)) in weights.chunks_exact_mut(limbs).zip(inputs) {
                let weight = weight.iter().chain(std::iter::repeat(&0));
                register.iter_mut().zip(weight).for_each(|(own, limb)| *own = *limb);
            }
            with_limbs!(limbs, shape.program.run::<LIMBS>(&mut weights, limbs, &self.setup.costs));
            let mut outputs = shape.program.outputs.iter().peekable();
            Vec::clear(&mut targets);
            for &(key, place) in own {
                while outputs.next_if(|output| output.0 < key & touched).is_some() {}
                let output = outputs.peek().filter(|output| output.0 == key & touched);
                targets.extend(output.map(|output| (output.1, place)));
            }
            visitor.block(&Block { inputs, shape, weights: &weights, targets: &targets })?;
            work += shape.program.instructions() * (6 + 4 * limbs) + 30 * own.len() * steps.len();
            if work > 1 << 18 {
                monitor.spend(std::mem::take(&mut work) as Work);
                monitor.poll()?;
            }
        }
        monitor.spend(work as Work + tracer.work);
        visitor.end_steps();
        Ok(())
    }
}

fn shape<K: Key>(
    keys: &[K],
    steps: &[Step<K>],
    tracer: &mut Tracer<K>,
    monitor: &Monitor,
) -> Outcome<Shape<K>> {
    let mut shape = Shape::default();
    shape.program.begin(keys.iter().copied(), true);
    for step in steps {
        tracer.extend(&mut shape.program, step, usize::MAX, monitor)?;
    }
    shape.program.outputs.sort_unstable();
    Ok(shape)
}

/// By the fields that are not touched, and then by the others. A long list is first halved, so that a
/// stop is heeded.
fn sort_into_blocks<K: Key, T>(
    states: &mut [(K, T)],
    touched: K,
    monitor: &Monitor,
) -> Outcome<()> {
    let (order, mut parts) = (|state: &(K, T)| (state.0 & !touched, state.0), vec![states]);
    while let Some(part) = parts.pop() {
        if part.len() < 1 << 18 {
            part.sort_unstable_by_key(order);
        } else {
            let (low, _, high) = part.select_nth_unstable_by_key(part.len() / 2, order);
            parts.extend([low, high]);
            monitor.poll()?;
        }
    }
    Ok(())
}
