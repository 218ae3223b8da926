//! Remembers the answers of subproblems by their whole keys, within a cap on memory.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::tuning::Tuning;
use crate::control::Memo;
use crate::diagram::Answer;

/// Growing a vector or a table can briefly take this many times the size of its contents.
const OVERHEAD: usize = 3;

struct Record {
    start: usize,
    length: u32,
    work: u32,
    answer: Answer,
}

pub(super) struct MemoTable {
    pub(super) setting: Memo,
    tuning: Tuning,
    records: HashTable<Record>,
    keys: Vec<u64>,
    /// The keys of the nodes that are being searched.
    pub(super) open_keys: Vec<u64>,
    bytes: usize,
    most_bytes: usize,
    review: Review,
}

#[derive(Default)]
struct Review {
    lookups: u64,
    hits: u64,
    saved: u64,
    /// The look-ups at which it is due. `None` once the table has failed it.
    due: Option<u64>,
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
    pub(super) fn new(setting: Memo, memory: usize, tuning: Tuning) -> Self {
        let due = Some(if setting == Memo::Auto { tuning.memo_review } else { u64::MAX });
        let (records, keys, open_keys, bytes) = Default::default();
        let (most_bytes, review) = (memory / OVERHEAD, Review { due, ..Review::default() });
        Self { setting, tuning, records, keys, open_keys, bytes, most_bytes, review }
    }

    pub(super) fn set_memory(&mut self, memory: usize) {
        self.most_bytes = memory / OVERHEAD;
    }

    /// Looks up the last open key, which begins at `start`. A hit closes it.
    pub(super) fn get(&mut self, start: usize) -> Option<Answer> {
        self.review.lookups += 1;
        let key = &self.open_keys[start..];
        let record = self.records.find(hash(key), |record| record.key(&self.keys) == key)?;
        self.review.saved = self.review.saved.saturating_add(record.work.into());
        self.review.hits += 1;
        self.open_keys.truncate(start);
        Some(record.answer.clone())
    }

    /// Stores the answer under the open key that begins at `start`, if there is one.
    pub(super) fn close(&mut self, start: usize, answer: &Answer, work: u64) {
        let key = &self.open_keys[start..];
        let bytes = size_of::<Record>() + size_of_val(key) + answer.count.heap_bytes();
        if !key.is_empty() && bytes <= self.most_bytes / 2 && self.review.due.is_some() {
            if self.bytes + bytes > self.most_bytes {
                // Depth-first search mostly meets recent subproblems again, so these soon come back.
                self.records.clear();
                self.keys.clear();
                self.bytes = 0;
            }
            self.bytes += bytes;
            let (work, answer) = (work.try_into().unwrap_or(u32::MAX), answer.clone());
            let record = Record { start: self.keys.len(), length: key.len() as u32, work, answer };
            self.keys.extend_from_slice(key);
            self.records.insert_unique(hash(key), record, |record| hash(record.key(&self.keys)));
        }
        self.open_keys.truncate(start);
    }

    /// The work that hits have saved.
    pub(super) fn saved(&self) -> u64 {
        self.review.saved
    }

    pub(super) fn take_hits(&mut self) -> u64 {
        std::mem::take(&mut self.review.hits)
    }

    /// Whether the table still pays, after `work` in all.
    pub(super) fn is_kept(&mut self, work: u64) -> bool {
        let Review { lookups, saved, due, .. } = &mut self.review;
        if due.is_some_and(|due| *lookups >= due) {
            *due = (*saved >= work / self.tuning.memo_saving).then_some(2 * *lookups);
            if due.is_none() {
                (self.records, self.keys, *saved) = Default::default();
            }
        }
        due.is_some()
    }
}
