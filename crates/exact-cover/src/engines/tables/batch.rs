//! Several steps at once, on a large table.
//!
//! They touch only some fields. The states that agree on all the others form a *block*, which the
//! steps turn into another. Blocks are dealt into buckets that fit the cache, each for one thread.
//! Most blocks have the same *shape*, or set of values in the touched fields, as many others.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::key::Key;
use super::lookahead::Lookahead;
use super::program::{Program, Step, Tracer};
use super::table::{Chunk, Costs, Table, with_limbs};
use crate::control::{Monitor, Outcome, Work, lock};
use crate::engines::Turn;

pub(super) struct Batch<K> {
    pub(super) steps: Vec<Step<K>>,
    pub(super) touched: K,
    /// Enough for the weights after the last step.
    pub(super) limbs: usize,
    pub(super) costs: Costs,
    pub(super) shapes: Mutex<Shapes<K>>,
    /// Those that no thread is using.
    pub(super) scratches: Mutex<Vec<Scratch<K>>>,
}

/// A part from each thread that dealt.
pub(super) type Bucket<K> = Vec<Arc<Chunk<K>>>;

#[derive(Default)]
pub(super) struct Scratch<K> {
    blocks: Vec<Block<K>>,
    block_numbers: HashMap<K, u32>,
    /// For each state of the bucket, its block.
    memberships: Vec<u32>,
    /// Block by block: the touched fields, and where the weight is.
    members: Vec<(K, u32, u32)>,
    program: Program<K>,
    tracer: Tracer<K>,
    registers: Vec<u64>,
    /// The batch's shapes by signature, as far as it has `copied` them. Threads that asked for each
    /// block would wait for each other.
    shapes: HashMap<u64, Arc<Shape<K>>>,
    copied: usize,
}

struct Block<K> {
    /// The fields that are not touched.
    rest: K,
    /// Blocks of one shape have the same. Others hardly ever do, and are told apart if so.
    signature: u64,
    size: usize,
    end: usize,
}

pub(super) struct Shape<K> {
    registers: HashMap<K, u32>,
    program: Program<K>,
}

/// Those that the threads have met so far, with their signatures.
pub(super) struct Shapes<K> {
    known: Vec<(u64, Arc<Shape<K>>)>,
    /// The instructions that further ones may have. Each block that finds its shape earns more.
    room: usize,
    /// The same, however much is earned.
    most: usize,
}

impl<K> Shapes<K> {
    pub(super) fn new(room: usize, most: usize) -> Self {
        Self { known: Vec::new(), room, most }
    }

    /// Takes one thread's part of the room.
    fn take_room(&mut self, threads: usize) -> Self {
        let part = Self::new(self.room / threads, self.most / threads);
        (self.room, self.most) = (self.room - part.room, self.most - part.most);
        part
    }

    fn make_room(&mut self, instructions: usize) -> bool {
        let left = self.room.checked_sub(instructions).zip(self.most.checked_sub(instructions));
        left.map(|left| (self.room, self.most) = left).is_some()
    }

    fn absorb(&mut self, part: Self) {
        self.known.extend(part.known);
        (self.room, self.most) = (self.room + part.room, self.most + part.most);
    }
}

impl<K: Key> Batch<K> {
    /// Deals out a table into so many buckets, with the limbs that the batch needs and no dead states.
    pub(super) fn deal(
        &self,
        table: Table<K>,
        lookahead: Option<Lookahead>,
        buckets: usize,
        turn: Turn<'_>,
    ) -> Outcome<Vec<Bucket<K>>> {
        let (from, to, rest) = (table.limbs, self.limbs, !self.touched);
        let hands = turn.threads().min(table.chunks.len());
        let waiting = Mutex::new(table.chunks);
        let dealt = turn.map(vec![(); hands], move |(), monitor| {
            let chunks = std::iter::from_fn(|| lock(&waiting).pop());
            with_limbs!(
                to,
                deal::<K, LIMBS>(chunks, lookahead.as_ref(), (from, to), rest, buckets, monitor)
            )
        })?;
        let mut all = vec![Vec::new(); buckets];
        for parts in dealt {
            all.iter_mut().zip(parts).for_each(|(bucket, part)| bucket.push(Arc::new(part)));
        }
        Ok(all)
    }

    /// What a bucket comes to, and the work that this took. `None` if it is more than `most` states.
    pub(super) fn advance(
        &self,
        bucket: &Bucket<K>,
        most: usize,
        threads: usize,
        monitor: &Monitor,
    ) -> Outcome<Option<(Chunk<K>, Work)>> {
        if bucket.iter().map(|part| part.keys.len()).sum::<usize>() > most {
            return Ok(None);
        }
        let mut scratch = lock(&self.scratches).pop().unwrap_or_default();
        monitor.poll()?;
        scratch.sort(bucket, self.touched);
        let mut shapes = lock(&self.shapes);
        let (fresh, mut own) = (shapes.known[scratch.copied..].to_vec(), shapes.take_room(threads));
        drop(shapes);
        scratch.copied += fresh.len();
        scratch.shapes.extend(fresh);
        let chunk =
            with_limbs!(self.limbs, scratch.run::<LIMBS>(self, bucket, &mut own, most, monitor))?;
        lock(&self.shapes).absorb(own);
        let work = std::mem::take(&mut scratch.tracer.work);
        // Its buffers could be as large as the table.
        if scratch.members.len() < 1 << 18 {
            lock(&self.scratches).push(scratch);
        }
        Ok(chunk.map(|chunk| (chunk, work)))
    }
}

fn deal<K: Key, const LIMBS: usize>(
    waiting: impl Iterator<Item = Arc<Chunk<K>>>,
    lookahead: Option<&Lookahead>,
    (from, to): (usize, usize),
    rest: K,
    buckets: usize,
    monitor: &Monitor,
) -> Outcome<Vec<Chunk<K>>> {
    let to = if LIMBS > 0 { LIMBS } else { to };
    let bucket = |key: K| ((((key & rest).scramble() >> 32) * buckets as u64) >> 32) as usize;
    // For each state, its bucket. The dead go past the last.
    let (mut places, mut sizes, mut bits) = (Vec::new(), vec![0; buckets + 1], 0);
    let mut chunks = Vec::new();
    for chunk in waiting {
        monitor.poll()?;
        let dead = lookahead.map(|lookahead| lookahead.dead(&chunk.keys)).unwrap_or_default();
        places.extend(chunk.keys.iter().enumerate().map(|(state, &key)| {
            let is_dead = dead.get(state / 64).is_some_and(|dead| dead >> (state % 64) & 1 == 1);
            let place = if is_dead { buckets } else { bucket(key) };
            sizes[place] += 1;
            place as u32
        }));
        bits = chunk.bits.max(bits);
        chunks.push(chunk);
    }
    let part = |&size: &usize| Chunk {
        keys: Vec::with_capacity(size),
        weights: Vec::with_capacity(size * to),
        bits,
    };
    let mut parts = Vec::from_iter(sizes[..buckets].iter().map(part));
    let mut places = places.into_iter();
    for chunk in chunks {
        monitor.poll()?;
        for ((&key, weight), place) in
            chunk.keys.iter().zip(chunk.weights.chunks_exact(from)).zip(&mut places)
        {
            let Some(part) = parts.get_mut(place as usize) else { continue };
            part.keys.push(key);
            part.weights.extend((0..to).map(|limb| weight.get(limb).copied().unwrap_or(0)));
        }
    }
    Ok(parts)
}

impl<K: Key> Scratch<K> {
    /// For another batch.
    pub(super) fn forget_shapes(&mut self) {
        self.shapes.clear();
        self.copied = 0;
    }

    /// Puts the states of each block together.
    fn sort(&mut self, bucket: &Bucket<K>, touched: K) {
        let Self { blocks, block_numbers, memberships, members, .. } = self;
        blocks.clear();
        block_numbers.clear();
        memberships.clear();
        for part in bucket {
            memberships.extend(part.keys.iter().map(|&key| {
                let rest = key & !touched;
                let number = *block_numbers.entry(rest).or_insert_with(|| {
                    blocks.push(Block { rest, signature: 0, size: 0, end: 0 });
                    blocks.len() as u32 - 1
                });
                let block = &mut blocks[number as usize];
                block.signature = block.signature.wrapping_add((key & touched).scramble());
                block.size += 1;
                number
            }));
        }
        blocks.iter_mut().fold(0, |start, block| {
            block.end = start;
            start + block.size
        });
        members.resize(memberships.len(), Default::default());
        let mut memberships = memberships.iter();
        for (part, number) in bucket.iter().zip(0..) {
            for ((&key, place), &block) in part.keys.iter().zip(0..).zip(&mut memberships) {
                let end = &mut blocks[block as usize].end;
                members[*end] = (key & touched, number, place);
                *end += 1;
            }
        }
    }

    fn run<const LIMBS: usize>(
        &mut self,
        batch: &Batch<K>,
        bucket: &Bucket<K>,
        met: &mut Shapes<K>,
        most: usize,
        monitor: &Monitor,
    ) -> Outcome<Option<Chunk<K>>> {
        let Self { blocks, members, program: fresh, tracer, registers, shapes, .. } = self;
        let limbs = if LIMBS > 0 { LIMBS } else { batch.limbs };
        let room = members.len() + members.len() / 8;
        let (mut keys, mut weights) = (Vec::with_capacity(room), Vec::with_capacity(room * limbs));
        for block in blocks.iter() {
            let members = &members[block.end - block.size..block.end];
            let shape = shapes.get(&block.signature);
            met.room += if shape.is_some() { 8 * block.size } else { 0 };
            let shape = shape.filter(|shape| {
                let register =
                    |_, key| shape.registers.get(&key).map(|&register| register as usize);
                shape.registers.len() == members.len()
                    && load::<K, LIMBS>(members, bucket, limbs, register, registers)
            });
            if shape.is_none() {
                fresh.begin(members.iter().map(|member| member.0), batch.costs.are_given());
                for step in &batch.steps {
                    if !tracer.extend(fresh, step, most.saturating_sub(keys.len()), monitor)? {
                        return Ok(None);
                    }
                }
                load::<K, LIMBS>(members, bucket, limbs, |own, _| Some(own), registers);
            }
            let program = shape.as_ref().map_or(&*fresh, |shape| &shape.program);
            registers.resize(registers.len().max(program.registers * limbs), 0);
            program.run::<LIMBS>(registers, limbs, &batch.costs);
            keys.extend(program.outputs.iter().map(|&(key, _)| key | block.rest));
            for &(_, register) in &program.outputs {
                weights.extend_from_slice(&registers[register as usize * limbs..][..limbs]);
            }
            let size = members.len() + program.outputs.len() + program.instructions();
            tracer.work += (100 + 40 * members.len() + (3 + 2 * limbs) * size) as Work;
            if keys.len() > most {
                return Ok(None);
            } else if shape.is_none() && met.make_room(size + 32) {
                let registers = members.iter().map(|member| member.0).zip(0..).collect();
                let shape = Arc::new(Shape { registers, program: fresh.clone() });
                shapes.insert(block.signature, Arc::clone(&shape));
                met.known.push((block.signature, shape));
            }
        }
        Ok(Some(Chunk::measured(keys, weights, limbs)))
    }
}

/// Copies the weights of a block's states into their registers. Returns false if one has none.
#[inline]
fn load<K: Key, const LIMBS: usize>(
    members: &[(K, u32, u32)],
    bucket: &Bucket<K>,
    limbs: usize,
    register: impl Fn(usize, K) -> Option<usize>,
    registers: &mut Vec<u64>,
) -> bool {
    let limbs = if LIMBS > 0 { LIMBS } else { limbs };
    registers.resize(registers.len().max(members.len() * limbs), 0);
    for (own, &(key, part, place)) in members.iter().enumerate() {
        let Some(register) = register(own, key) else { return false };
        let weight = &bucket[part as usize].weights[place as usize * limbs..][..limbs];
        registers[register * limbs..][..limbs].copy_from_slice(weight);
    }
    true
}
