//! The variables in a heap, by their part in recent conflicts (VSIDS).

use crate::control::Work;

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.97;
const RESCALE_AT: f64 = 1e100;

pub(super) struct Activity {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    increment: f64,
    /// Moves within the heap.
    pub(super) steps: Work,
}

impl Activity {
    pub(super) fn new(scores: Vec<f64>) -> Self {
        let (heap, places) = (Vec::with_capacity(scores.len()), vec![ABSENT; scores.len()]);
        let mut activity = Self { scores, heap, places, increment: 1.0, steps: 0 };
        (0..activity.scores.len()).for_each(|variable| activity.insert(variable));
        activity
    }

    #[inline]
    pub(super) fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1, variable as u32);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()? as usize, self.heap.pop()?);
        if !self.heap.is_empty() {
            self.sift_down(last);
        }
        self.places[top] = ABSENT;
        Some(top)
    }

    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize, variable as u32);
        }
    }

    pub(super) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_AT {
            self.scores.iter_mut().for_each(|score| *score /= RESCALE_AT);
            self.increment /= RESCALE_AT;
        }
    }

    fn sift_up(&mut self, mut place: usize, variable: u32) {
        let score = self.scores[variable as usize];
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sift_down(&mut self, variable: u32) {
        let (score, mut place) = (self.scores[variable as usize], 0);
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = *self.heap.get(2 * place + 2).unwrap_or(&left);
            let is_right = self.scores[right as usize] > self.scores[left as usize];
            let child = if is_right { right } else { left };
            if self.scores[child as usize] <= score {
                break;
            }
            self.put(place, child);
            place = 2 * place + 1 + usize::from(is_right);
        }
        self.put(place, variable);
    }

    #[inline]
    fn put(&mut self, place: usize, variable: u32) {
        self.steps += 1;
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
