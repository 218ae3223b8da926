//! The 32-bit numbers that a search is stored as. A *list* is its length and then its elements.

/// Those that have not been read yet.
pub(crate) struct Numbers<'a>(pub(crate) &'a [u32]);

impl<'a> Numbers<'a> {
    pub(crate) fn take(&mut self, length: usize) -> Option<&'a [u32]> {
        self.0.split_off(..length)
    }

    pub(crate) fn one(&mut self) -> Option<u32> {
        Some(self.take(1)?[0])
    }

    pub(crate) fn list(&mut self) -> Option<&'a [u32]> {
        let length = self.one()?;
        self.take(length as usize)
    }

    pub(crate) fn pairs(&mut self) -> Option<impl Iterator<Item = (u32, u32)> + use<'a>> {
        let length = (self.one()? as usize).checked_mul(2)?;
        Some(self.take(length)?.as_chunks().0.iter().map(|&[first, second]| (first, second)))
    }

    /// One number of several digits, the lowest first.
    pub(crate) fn wide(&mut self, digits: usize) -> Option<u128> {
        Some(self.take(digits)?.iter().rev().fold(0, |high, &low| high << 32 | u128::from(low)))
    }
}

pub(crate) fn write_pairs(pairs: impl ExactSizeIterator<Item = (u32, u32)>, to: &mut Vec<u32>) {
    to.push(pairs.len() as u32);
    to.extend(pairs.flat_map(<[u32; 2]>::from));
}
