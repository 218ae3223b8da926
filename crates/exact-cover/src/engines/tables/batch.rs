//! Several steps at once, on a large table.
//!
//! They touch only some fields. The states that agree on all the others form a *block*, which the
//! steps turn into another. Blocks lie in buckets that fit the cache, each for one thread, which deals
//! what it makes into the buckets of the next batch. Most blocks have the same *shape*, or set of values
//! in the touched fields, as many others.

use std::sync::Arc;

use super::dealer::{Dealer, Layout};
use super::key::Key;
use super::lookahead::Lookahead;
use super::places::Places;
use super::program::{Program, Tracer};
use super::shapes::{KnownShapes, Shape, Shapes};
use super::step::Step;
use super::table::{Chunk, Costs, with_limbs};
use crate::control::{Monitor, Outcome, Work};

pub(super) struct Batch<K> {
    pub(super) steps: Vec<Step<K>>,
    pub(super) touched: K,
    pub(super) costs: Costs,
    /// Of the table that it reads.
    pub(super) limbs: usize,
    /// For the one that it makes, with enough limbs for the weights after the last step.
    pub(super) layout: Layout<K>,
    pub(super) lookahead: Option<Lookahead>,
    pub(super) shapes: Shapes<K>,
}

/// What some buckets took, and came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    /// The work on programs that were not known yet, and all other.
    pub(super) tracing: Work,
    pub(super) replaying: Work,
    pub(super) made: usize,
    pub(super) dead: usize,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        (self.tracing, self.made) = (self.tracing + other.tracing, self.made + other.made);
        (self.replaying, self.dead) = (self.replaying + other.replaying, self.dead + other.dead);
    }
}

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Scratch<K> {
    blocks: Vec<Block>,
    /// The fields of each that are not touched.
    rests: Places<K>,
    /// For each state of the bucket, its block.
    memberships: Vec<u32>,
    /// Block by block: the touched fields, and where the weight is.
    members: Vec<(K, u32, u32)>,
    program: Program<K>,
    tracer: Tracer<K>,
    registers: Vec<u64>,
    /// States that are not dealt yet.
    made: Chunk<K>,
    pub(super) shapes: KnownShapes<K>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// Blocks of one shape have the same. Others hardly ever do, and are told apart if so.
    signature: u64,
    size: u32,
    end: u32,
}

/// So many states are dealt at once, while they are in the cache.
const LOT: usize = 1 << 10;

impl<K: Key> Batch<K> {
    /// Deals out what a bucket comes to. `None` if that is more than `most` states.
    pub(super) fn advance(
        &self,
        bucket: &[Arc<Chunk<K>>],
        (scratch, dealer): &mut (Scratch<K>, Dealer<K>),
        most: usize,
        monitor: &Monitor,
    ) -> Outcome<Option<Effort>> {
        if bucket.iter().map(|part| part.keys.len()).sum::<usize>() > most {
            return Ok(None);
        }
        monitor.poll()?;
        scratch.sort(bucket, self.touched);
        let limbs = self.layout.limbs;
        let effort = with_limbs!(limbs, scratch.run::<LIMBS>(self, bucket, dealer, most, monitor))?;
        // Its buffers could be as large as the table.
        if scratch.members.len() > 1 << 18 {
            *scratch = Scratch::default();
        }
        Ok(effort)
    }
}

impl<K: Key> Scratch<K> {
    /// Puts the states of each block together.
    fn sort(&mut self, bucket: &[Arc<Chunk<K>>], touched: K) {
        let Self { blocks, rests, memberships, members, .. } = self;
        let states = bucket.iter().map(|part| part.keys.len()).sum();
        rests.clear(states);
        memberships.resize(states, 0);
        let mut numbers = memberships.iter_mut();
        for part in bucket {
            let note = |_: &K, own| numbers.next().into_iter().for_each(|number| *number = own);
            rests.number(&part.keys, |&key| key & !touched, note);
        }
        blocks.clear();
        blocks.resize(rests.keys().len(), Block::default());
        let (blocks, mut numbers) = (&mut blocks[..], memberships.iter());
        for part in bucket {
            for (&key, &number) in part.keys.iter().zip(&mut numbers) {
                let block = &mut blocks[number as usize];
                block.signature = block.signature.wrapping_add((key & touched).scramble());
                block.size += 1;
            }
        }
        blocks.iter_mut().fold(0, |start, block| {
            block.end = start;
            start + block.size
        });
        members.resize(states, Default::default());
        let (members, mut numbers) = (&mut members[..], memberships.iter());
        for (part, number) in bucket.iter().zip(0..) {
            for ((&key, place), &block) in part.keys.iter().zip(0..).zip(&mut numbers) {
                let end = &mut blocks[block as usize].end;
                members[*end as usize] = (key & touched, number, place);
                *end += 1;
            }
        }
    }

    fn run<const LIMBS: usize>(
        &mut self,
        batch: &Batch<K>,
        bucket: &[Arc<Chunk<K>>],
        dealer: &mut Dealer<K>,
        most: usize,
        monitor: &Monitor,
    ) -> Outcome<Option<Effort>> {
        let Self {
            blocks, rests, members, program: fresh, tracer, registers, made, shapes, ..
        } = self;
        let (limbs, mut effort) =
            (if LIMBS > 0 { LIMBS } else { batch.layout.limbs }, Effort::default());
        let weights = Vec::from_iter(bucket.iter().map(|part| &part.weights[..]));
        let read = (&weights[..], batch.limbs, limbs);
        for ((block, &rest), left) in blocks.iter().zip(rests.keys()).zip((0..blocks.len()).rev()) {
            let members = &members[(block.end - block.size) as usize..block.end as usize];
            let shape = shapes.get(block.signature, members.len(), &batch.shapes);
            let shape = shape.filter(|shape| {
                shape.registers.keys().len() == members.len()
                    && load::<K, LIMBS>(
                        members,
                        read,
                        |_, key| shape.registers.find(key),
                        registers,
                    )
            });
            if shape.is_none() {
                fresh.begin(members.iter().map(|member| member.0), batch.costs.are_given());
                for step in &batch.steps {
                    if !tracer.extend(fresh, step, most.saturating_sub(effort.made), monitor)? {
                        return Ok(None);
                    }
                }
                load::<K, LIMBS>(members, read, |own, _| Some(own), registers);
            }
            let (is_new, program) = (shape.is_none(), shape.map_or(&*fresh, |own| &own.program));
            registers.resize(registers.len().max(program.registers * limbs), 0);
            program.run::<LIMBS>(registers, limbs, &batch.costs);
            made.keys.extend(program.outputs.iter().map(|&(key, _)| key | rest));
            for &(_, register) in &program.outputs {
                made.weights.extend_from_slice(&registers[register as usize * limbs..][..limbs]);
            }
            let size = members.len() + program.outputs.len() + program.instructions();
            effort.replaying += (100 + 40 * members.len() + (3 + 2 * limbs) * size) as Work;
            if made.keys.len() >= LOT || left == 0 {
                made.measure(limbs);
                let (all, living) = (made.keys.len(), dealer.deal(made, batch.lookahead.as_ref()));
                let looking = batch.lookahead.as_ref().map_or(0, |own| own.work * all as Work);
                effort += Effort {
                    tracing: 0,
                    replaying: looking + (living * (8 + 2 * limbs)) as Work,
                    made: living,
                    dead: all - living,
                };
                made.keys.clear();
                made.weights.clear();
            }
            if effort.made + made.keys.len() > most {
                return Ok(None);
            } else if is_new && shapes.make_room(size + 32, &batch.shapes) {
                let registers = Places::of(members, |member| member.0);
                batch.shapes.publish(block.signature, Shape { registers, program: fresh.clone() });
            }
        }
        Ok(Some(Effort { tracing: std::mem::take(&mut tracer.work), ..effort }))
    }
}

/// Copies the weights of a block's states into their registers, from so many limbs to so many. Returns
/// false if one has no register.
#[inline]
fn load<K: Key, const LIMBS: usize>(
    members: &[(K, u32, u32)],
    (weights, from, to): (&[&[u64]], usize, usize),
    register: impl Fn(usize, K) -> Option<usize>,
    registers: &mut Vec<u64>,
) -> bool {
    let to = if LIMBS > 0 { LIMBS } else { to };
    registers.resize(registers.len().max(members.len() * to), 0);
    let registers = &mut registers[..];
    for (own, &(key, part, place)) in members.iter().enumerate() {
        let Some(register) = register(own, key) else { return false };
        let weight = &weights[part as usize][place as usize * from..][..from];
        for (limb, own) in registers[register * to..][..to].iter_mut().enumerate() {
            *own = weight.get(limb).copied().unwrap_or(0);
        }
    }
    true
}
