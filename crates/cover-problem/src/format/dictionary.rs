//! Looks names up while reading, which is most of the reader's work.
//!
//! Most names fit in a machine word. Those are their own keys, so a look-up compares two integers
//! and never goes back to the text, which for a large problem is out of the cache.

use foldhash::HashMap;

pub(super) struct Dictionary<'a, T> {
    short: HashMap<u64, T>,
    long: HashMap<&'a str, T>,
}

impl<T> Default for Dictionary<'_, T> {
    fn default() -> Self {
        Self { short: HashMap::default(), long: HashMap::default() }
    }
}

impl<'a, T: Copy> Dictionary<'a, T> {
    pub(super) fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<T> {
        packed(name).map_or_else(|| self.long.get(name), |key| self.short.get(&key)).copied()
    }

    /// Returns what the name stood for before.
    pub(super) fn insert(&mut self, name: &'a str, value: T) -> Option<T> {
        match packed(name) {
            Some(key) => self.short.insert(key, value),
            None => self.long.insert(name, value),
        }
    }
}

/// A short name, padded with the byte 0xff, which UTF-8 never holds.
#[inline]
fn packed(name: &str) -> Option<u64> {
    (name.len() <= 8).then(|| name.bytes().fold(u64::MAX, |key, byte| key << 8 | u64::from(byte)))
}

#[test]
fn names_that_differ_only_in_length_or_at_one_end_stay_apart() {
    let names = ["", "\0", "a", "\0a", "a\0", "12345678", "02345678", "012345678", "112345678"];
    let mut dictionary = Dictionary::default();
    assert!(names.iter().all(|name| dictionary.insert(name, name).is_none()));
    assert!(names.iter().all(|name| dictionary.get(name) == Some(name)));
    assert_eq!(dictionary.len(), names.len());
}
