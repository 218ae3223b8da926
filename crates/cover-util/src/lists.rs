//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// A list of lists, which can only grow at its end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// List `i` is `values[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// With room for so many lists, and so many values in all.
    pub fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    /// Sorts values into `lists` lists, keeping their order. `pairs` is walked twice.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0_u32; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut values = vec![T::default(); starts[lists + 1] as usize];
        pairs.for_each(|(list, value)| {
            values[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, values }
    }

    /// Adds to the list that `close` will end.
    #[inline]
    pub fn add(&mut self, value: T) {
        self.values.push(value);
    }

    /// Ends a list.
    #[inline]
    pub fn close(&mut self) {
        self.starts.push(self.values.len() as u32);
    }

    /// Adds a whole list.
    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.close();
    }

    /// How many lists there are.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no list.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Those of all lists, one after another.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// The same, borrowed.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The lists in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }
}

impl<T> Lists<T> {
    /// Where a list lies among the values of all.
    #[inline]
    pub fn places(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }
}

impl Lists<u32> {
    /// For each value below `values`, the lists that hold it.
    pub fn transposed(&self, values: usize) -> Self {
        let pairs = self
            .iter()
            .zip(0..)
            .flat_map(|(list, index)| list.iter().map(move |&value| (value as usize, index)));
        Self::grouped(values, pairs)
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.places(list)]
    }
}
