//! Lists of planes that are checked once, and then read without a check for each.
//!
//! Checks and scaling were half of the instructions of the kernel's hottest loops, and made them
//! spill registers. This is the only unsafe code of the engine.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase};

use crate::engines::plane::{Plane, Vector};

/// The places of some planes.
#[derive(Clone)]
pub(super) struct Picks {
    /// In bytes. Each is that of a whole plane before `end`.
    offsets: Vec<u32>,
    end: usize,
}

impl Picks {
    pub(super) fn with_capacity(planes: usize) -> Self {
        Self { offsets: Vec::with_capacity(planes), end: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.offsets.len()
    }

    pub(super) fn places(&self) -> impl Iterator<Item = u32> + Clone {
        self.offsets.iter().map(|offset| offset / size_of::<Plane>() as u32)
    }

    #[inline(always)]
    pub(super) fn of<'a>(&'a self, range: Range<usize>, planes: &'a [Plane]) -> Picked<'a> {
        Picked { offsets: &self.offsets[range], planes: &planes[..self.end] }
    }
}

impl Extend<u32> for Picks {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, places: I) {
        let end = &mut self.end;
        self.offsets.extend(places.into_iter().map(|place| {
            *end = (*end).max(place as usize + 1);
            place.wrapping_mul(size_of::<Plane>() as u32)
        }));
    }
}

/// Some planes. Every offset is that of a whole one among `planes`.
#[derive(Clone, Copy)]
pub(super) struct Picked<'a> {
    offsets: &'a [u32],
    planes: &'a [Plane],
}

impl Picked<'_> {
    /// Each run of `N` planes, and the rest.
    #[inline(always)]
    pub(super) fn runs<const N: usize>(self) -> (impl ExactSizeIterator<Item = Self>, Self) {
        let (runs, rest) = self.offsets.as_chunks::<N>();
        (runs.iter().map(move |offsets| Self { offsets, ..self }), Self { offsets: rest, ..self })
    }

    /// Each run of `length` planes, of which the last may be shorter.
    #[inline(always)]
    pub(super) fn runs_of(self, length: usize) -> impl ExactSizeIterator<Item = Self> {
        self.offsets.chunks(length).map(move |offsets| Self { offsets, ..self })
    }

    /// The OR of the `N` planes from `first` on.
    #[inline(always)]
    pub(super) fn any<S: Simd, const N: usize>(self, simd: S, first: usize) -> Vector<S> {
        let mut any = Vector::splat(simd, 0);
        for &offset in &self.offsets[first..][..N] {
            // SAFETY: the offset is a multiple of a plane's size, and no more than its place times
            // that size. `Picks::of` has checked that `planes` has every place.
            #[allow(unsafe_code)]
            let plane = unsafe { &*self.planes.as_ptr().byte_add(offset as usize) };
            any |= plane.load(simd);
        }
        any
    }
}
