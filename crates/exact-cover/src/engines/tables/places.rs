//! Numbers distinct keys as they first come.

use super::key::Key;

const EMPTY: u32 = u32::MAX;

/// Whether a key is new is a toss-up, so no branch depends on it: each is first written as if it were.
#[derive(Clone, Default)]
pub(super) struct Places<K> {
    /// With room for one more.
    keys: Vec<K>,
    len: usize,
    /// A hash table of places in `keys`.
    slots: Vec<u32>,
}

impl<K: Key> Places<K> {
    /// Of keys that are distinct.
    pub(super) fn of<T>(values: &[T], key: impl Fn(&T) -> K) -> Self {
        let mut places = Self::default();
        places.clear(values.len());
        places.number(values, key, |_, _| {});
        places
    }

    /// Makes room for up to so many distinct keys.
    pub(super) fn clear(&mut self, most: usize) {
        self.slots.clear();
        self.slots.resize((2 * most + 4).next_power_of_two(), EMPTY);
        self.keys.resize(self.keys.len().max(most + 1), K::zero());
        self.len = 0;
    }

    pub(super) fn keys(&self) -> &[K] {
        &self.keys[..self.len]
    }

    /// Tells `take` the place of each value's key in turn.
    #[inline(always)]
    pub(super) fn number<T>(
        &mut self,
        values: &[T],
        key: impl Fn(&T) -> K,
        mut take: impl FnMut(&T, u32),
    ) {
        let (known, slots, mut len) = (&mut self.keys[..], &mut self.slots[..], self.len as u32);
        let last = slots.len() - 1;
        for value in values {
            let key = key(value);
            known[len as usize] = key;
            let mut slot = (key.scramble() >> 32) as usize & last;
            let mut place = slots[slot].min(len);
            while known[place as usize] != key {
                slot = (slot + 1) & last;
                place = slots[slot].min(len);
            }
            slots[slot] = place;
            len += u32::from(place == len);
            take(value, place);
        }
        self.len = len as usize;
    }

    #[inline(always)]
    pub(super) fn find(&self, key: K) -> Option<usize> {
        let (last, mut slot) = (self.slots.len() - 1, (key.scramble() >> 32) as usize);
        loop {
            let place = self.slots[slot & last] as usize;
            if *self.keys.get(place)? == key {
                return Some(place);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

#[test]
fn keys_are_numbered_as_they_first_come() {
    let mut random = cover_util::Random::new(1);
    let keys = Vec::from_iter((0..3000).map(|_| u128::from(random.below(700)) << 60));
    let (mut places, mut seen) = (Places::default(), Vec::new());
    places.clear(700);
    for keys in keys.chunks(999) {
        places.number(
            keys,
            |&key| key,
            |&key, place| {
                seen.extend(Some(key).filter(|key| !seen.contains(key)));
                assert_eq!(seen[place as usize], key);
            },
        );
    }
    assert_eq!(places.keys(), seen);
    assert!(seen.iter().enumerate().all(|(place, &key)| places.find(key) == Some(place)));
    assert_eq!(places.find(1), None);
}
