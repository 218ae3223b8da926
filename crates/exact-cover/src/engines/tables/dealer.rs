//! Deals states into *buckets* by a hash of the fields that the next batch does not touch.

use std::sync::{Arc, Mutex};

use super::key::Key;
use super::lookahead::Lookahead;
use super::table::{Buckets, Chunk, Table, with_limbs};
use crate::control::{Outcome, lock};
use crate::engines::Turn;
use crate::engines::plane::LANES;

/// How a table is to be dealt.
#[derive(Clone, Copy)]
pub(super) struct Layout<K> {
    pub(super) touched: K,
    pub(super) buckets: usize,
    pub(super) limbs: usize,
    /// A bucket is filled in chunks of so many states.
    pub(super) chunk_states: usize,
}

/// What one thread has dealt.
pub(super) struct Dealer<K> {
    layout: Layout<K>,
    /// By bucket.
    open: Vec<Chunk<K>>,
    full: Vec<(usize, Chunk<K>)>,
    bits: usize,
}

impl<K: Key> Dealer<K> {
    pub(super) fn new(layout: Layout<K>) -> Self {
        Self { layout, open: vec![Chunk::default(); layout.buckets], full: Vec::new(), bits: 0 }
    }

    /// The weights have the layout's limbs. Returns how many states were not dead.
    pub(super) fn deal(&mut self, chunk: &Chunk<K>, lookahead: Option<&Lookahead>) -> usize {
        let (limbs, mut dealt) = (self.layout.limbs, 0);
        self.bits = self.bits.max(chunk.bits);
        let mut lanes: [u16; LANES] = std::array::from_fn(|lane| lane as u16);
        for (keys, weights) in chunk.keys.chunks(LANES).zip(chunk.weights.chunks(LANES * limbs)) {
            let mut living = keys.len();
            if let Some(lookahead) = lookahead {
                living = 0;
                let keep = |lane| (lanes[living % LANES], living) = (lane as u16, living + 1);
                lookahead.living(keys).lanes().for_each(keep);
            }
            with_limbs!(limbs, self.deal_lanes::<LIMBS>(keys, weights, &lanes[..living]));
            dealt += living;
        }
        dealt
    }

    fn deal_lanes<const LIMBS: usize>(&mut self, keys: &[K], weights: &[u64], lanes: &[u16]) {
        let Layout { touched, buckets, limbs, chunk_states } = self.layout;
        let limbs = if LIMBS > 0 { LIMBS } else { limbs };
        for lane in lanes.iter().map(|&lane| usize::from(lane)) {
            let bucket = (((keys[lane] & !touched).scramble() >> 48) * buckets as u64) >> 16;
            let chunk = &mut self.open[bucket as usize];
            if chunk.keys.len() == chunk.keys.capacity() {
                let full = std::mem::replace(chunk, Chunk::with_room(chunk_states, limbs));
                self.full.push((bucket as usize, full));
            }
            chunk.keys.push(keys[lane]);
            chunk.weights.extend_from_slice(&weights[lane * limbs..][..limbs]);
        }
    }
}

impl<K: Key> Layout<K> {
    /// The table must have its limbs.
    pub(super) fn deal(self, table: Table<K>, turn: Turn<'_>) -> Outcome<Table<K>> {
        let hands = vec![(); turn.threads().min(table.chunks.len())];
        let waiting = Mutex::new(table.chunks);
        let dealers = turn.map(hands, move |(), monitor| {
            let mut dealer = Dealer::new(self);
            for chunk in std::iter::from_fn(|| lock(&waiting).pop()) {
                monitor.poll()?;
                dealer.deal(&chunk, None);
            }
            Ok(dealer)
        })?;
        Ok(self.gather(dealers.into_iter()))
    }

    /// All that they have dealt.
    pub(super) fn gather(self, dealers: impl Iterator<Item = Dealer<K>>) -> Table<K> {
        let mut chunks = Vec::new();
        for Dealer { open, full, bits, .. } in dealers {
            let own = full.into_iter().chain(open.into_iter().enumerate());
            let own = own.filter(|(_, chunk)| !chunk.keys.is_empty());
            chunks.extend(own.map(|(bucket, chunk)| (bucket, Arc::new(Chunk { bits, ..chunk }))));
        }
        chunks.sort_by_key(|chunk| chunk.0);
        let lengths = chunks.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).collect();
        let (chunks, touched) = (chunks.into_iter().map(|chunk| chunk.1).collect(), self.touched);
        Table {
            limbs: self.limbs,
            chunks,
            buckets: Some(Buckets { touched, number: self.buckets, lengths }),
        }
    }
}
