//! One round on a batch of nodes: it draws conclusions in all lanes at once, and picks branches.

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::batch::{CHOSEN, LANES, LIVE, LaneSet, Planes, Vector};
use super::tables::{Place, Tables};

pub(super) struct Verdict {
    pub(super) dead: LaneSet,
    /// Open, and the last pass still ruled out an option.
    pub(super) changed: LaneSet,
    /// An item has several options.
    pub(super) open: LaneSet,
    /// The item to branch on, in the lanes that are open and neither dead nor changed.
    pub(super) branches: [u16; LANES],
}

impl<S: Simd> Planes<'_, S> {
    /// Draws conclusions in the `busy` lanes, and says what has become of them.
    #[inline(always)]
    pub(super) fn propagate(&mut self, tables: &Tables, busy: LaneSet) -> Verdict {
        let dead = !Vector::load_array(self.simd, busy.0);
        // Lists of a known length are unrolled, and a column then stays in registers.
        match (tables.columns.length, tables.overlaps.length) {
            (6, 6) => self.conclude::<6, 6>(tables, dead),
            (9, 6) => self.conclude::<9, 6>(tables, dead),
            _ => self.conclude::<0, 0>(tables, dead),
        }
    }

    /// `N` and `M` are the lengths of columns and of overlaps, or 0 for any.
    #[inline(always)]
    fn conclude<const N: usize, const M: usize>(
        &mut self,
        tables: &Tables,
        mut dead: Vector<S>,
    ) -> Verdict {
        for pass in 1..tables.passes {
            self.pass::<N, false>(tables, &mut dead);
            if pass == tables.passes / 2 {
                self.confine::<M>(tables);
            }
        }
        let changed = self.pass::<N, true>(tables, &mut dead);
        self.judge::<N>(tables, dead, changed)
    }

    /// The lanes in which at least one of the options is live, at least two, and so on.
    #[inline(always)]
    fn at_least<const MOST: usize>(&self, places: &[Place]) -> [Vector<S>; MOST] {
        let mut at_least = [Vector::splat(self.simd, 0); MOST];
        for &place in places {
            let plane = self.load(LIVE, place);
            for more in (1..MOST).rev() {
                at_least[more] |= at_least[more - 1] & plane;
            }
            at_least[0] |= plane;
        }
        at_least
    }

    /// Item by item, a chosen option rules out its rivals, and an option with none is chosen. If it
    /// `WATCHES`, it returns the lanes in which an option was ruled out.
    #[inline(always)]
    fn pass<const N: usize, const WATCHES: bool>(
        &mut self,
        tables: &Tables,
        dead: &mut Vector<S>,
    ) -> Vector<S> {
        let zero = Vector::splat(self.simd, 0);
        let mut changed = zero;
        for column in tables.columns.iter::<N>() {
            let (mut taken, mut one, mut two, mut kept) = (zero, zero, zero, [zero; N]);
            for &place in column {
                taken |= self.load(CHOSEN, place);
            }
            for (nth, &place) in column.iter().enumerate() {
                let before = self.load(LIVE, place);
                let live = before & (self.load(CHOSEN, place) | !taken);
                if WATCHES {
                    changed |= before ^ live;
                }
                (one, two) = (one | live, two | one & live);
                if N == 0 { self.store(LIVE, place, live) } else { kept[nth] = live }
            }
            for (nth, &place) in column.iter().enumerate() {
                let live = if N == 0 { self.load(LIVE, place) } else { kept[nth] };
                self.store(LIVE, place, live);
                self.store(CHOSEN, place, live & !two);
            }
            *dead |= !one | two & taken;
        }
        changed
    }

    /// Where all live options of one item hold another, the rest of that one's are ruled out.
    #[inline(always)]
    fn confine<const M: usize>(&mut self, tables: &Tables) {
        let mut lists = tables.overlaps.iter::<M>();
        while let (Some(first), Some(second)) = (lists.next(), lists.next()) {
            let ([own], [other]) = (self.at_least(first), self.at_least(second));
            for (&first, &second) in first.iter().zip(second) {
                self.store(LIVE, first, self.load(LIVE, first) & other);
                self.store(LIVE, second, self.load(LIVE, second) & own);
            }
        }
    }

    /// A lane that has come to rest branches on its first item with two options, or else three, or any.
    #[inline(always)]
    fn judge<const N: usize>(
        &self,
        tables: &Tables,
        mut dead: Vector<S>,
        changed: Vector<S>,
    ) -> Verdict {
        let (mut open, mut waiting, mut branches) =
            (Vector::splat(self.simd, 0), !(changed | dead), [0; LANES]);
        for (column, item) in tables.columns.iter::<N>().zip(0..) {
            let [one, two, three] = self.at_least(column);
            (dead, open) = (dead | !one, open | two);
            assign(item, two & !three, &mut waiting, &mut branches);
        }
        waiting &= open & !dead;
        for is_any in [false, true] {
            for (column, item) in tables.columns.iter::<N>().zip(0..) {
                if waiting.simd_eq(0).all_true() {
                    break;
                }
                let [_, two, _, four] = self.at_least(column);
                assign(item, if is_any { two } else { two & !four }, &mut waiting, &mut branches);
            }
        }
        let [dead, changed, open] =
            [dead, changed & open & !dead, open].map(|lanes| LaneSet(lanes.to_array()));
        Verdict { dead, changed, open, branches }
    }
}

/// Makes the item the branch of those of `lanes` that are waiting for one.
#[inline(always)]
fn assign<S: Simd>(
    item: u16,
    lanes: Vector<S>,
    waiting: &mut Vector<S>,
    branches: &mut [u16; LANES],
) {
    let found = *waiting & lanes;
    if !found.simd_eq(0).all_true() {
        *waiting &= !found;
        LaneSet(found.to_array()).lanes().for_each(|lane| branches[lane] = item);
    }
}
