//! Remembers the answers of subproblems by their whole keys, within a cap on memory.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::diagram::Answer;

/// After this many look-ups, and each time they double, an adaptive table must show that it pays.
const FIRST_REVIEW: u64 = 1 << 14;
/// It pays if hits have saved one part in this many of the work.
const LEAST_SAVING: u64 = 8;
/// Growing a vector or a table can briefly take this many times the size of its contents.
const OVERHEAD: usize = 3;

struct Record {
    start: usize,
    length: u32,
    work: u32,
    answer: Answer,
}

pub(super) struct MemoTable {
    records: HashTable<Record>,
    keys: Vec<u64>,
    bytes: usize,
    most_bytes: usize,
    lookups: u64,
    next_review: u64,
    saved: u64,
}

fn hash(key: &[u64]) -> u64 {
    FixedState::default().hash_one(key)
}

impl Record {
    fn key<'a>(&self, keys: &'a [u64]) -> &'a [u64] {
        &keys[self.start..][..self.length as usize]
    }
}

impl MemoTable {
    pub(super) fn new(memory: usize, adaptive: bool) -> Self {
        Self {
            records: HashTable::new(),
            keys: Vec::new(),
            bytes: 0,
            most_bytes: memory / OVERHEAD,
            lookups: 0,
            next_review: if adaptive { FIRST_REVIEW } else { u64::MAX },
            saved: 0,
        }
    }

    pub(super) fn set_memory(&mut self, memory: usize) {
        self.most_bytes = memory / OVERHEAD;
    }

    pub(super) fn get(&mut self, key: &[u64]) -> Option<Answer> {
        self.lookups += 1;
        let record = self.records.find(hash(key), |record| record.key(&self.keys) == key)?;
        self.saved = self.saved.saturating_add(record.work.into());
        Some(record.answer.clone())
    }

    pub(super) fn insert(&mut self, key: &[u64], answer: Answer, work: u64) {
        let bytes = size_of::<Record>() + size_of_val(key) + answer.count.heap_bytes();
        if bytes > self.most_bytes / 2 {
            return;
        }
        if self.bytes + bytes > self.most_bytes {
            // Depth-first search mostly meets recent subproblems again, so these soon come back.
            self.records.clear();
            self.keys.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        let work = work.try_into().unwrap_or(u32::MAX);
        let record = Record { start: self.keys.len(), length: key.len() as u32, work, answer };
        self.keys.extend_from_slice(key);
        self.records.insert_unique(hash(key), record, |record| hash(record.key(&self.keys)));
    }

    /// The work that hits have saved.
    pub(super) fn saved(&self) -> u64 {
        self.saved
    }

    /// Whether the table should be kept, after `work` in all.
    pub(super) fn passes_review(&mut self, work: u64) -> bool {
        if self.lookups < self.next_review {
            return true;
        }
        self.next_review *= 2;
        self.saved >= work / LEAST_SAVING
    }
}
