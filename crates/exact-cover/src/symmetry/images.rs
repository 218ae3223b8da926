//! The solutions that one solution of a weighted task stands for.

use std::sync::Arc;

use cover_util::Random;
use foldhash::HashMap;

use crate::model::{Count, OptionId};

/// The symmetries that carry a task to each of those it stands for, itself first.
#[derive(Debug)]
pub(crate) struct Images {
    /// The image of each option. Those past the end stay as they are.
    pub(super) generators: Arc<Vec<Vec<OptionId>>>,
    /// For each image, the generators that lead to it.
    pub(super) words: Vec<Vec<u32>>,
}

impl Images {
    fn carry(&self, image: usize, option: OptionId) -> OptionId {
        let generators =
            self.words[image].iter().map(|&generator| &self.generators[generator as usize]);
        generators
            .fold(option, |option, images| images.get(option.index()).copied().unwrap_or(option))
    }
}

/// The images of a task within a task, and so on. The outermost come first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Orbit(Vec<Arc<Images>>);

impl Orbit {
    pub(crate) fn with(&self, inner: Images) -> Self {
        let inner = (inner.words.len() > 1).then(|| Arc::new(inner));
        Self(self.0.iter().cloned().chain(inner).collect())
    }

    /// Which image of each level is meant. It begins with the task itself.
    pub(crate) fn first_choice(&self) -> Vec<usize> {
        vec![0; self.0.len()]
    }

    /// Turns like an odometer. Returns false once it is back at the first.
    pub(crate) fn advance(&self, choice: &mut [usize]) -> bool {
        self.0.iter().zip(choice).any(|(images, image)| {
            *image = (*image + 1) % images.words.len();
            *image > 0
        })
    }

    pub(crate) fn random_choice(&self, random: &mut Random) -> Vec<usize> {
        self.0.iter().map(|images| random.below(images.words.len() as u64) as usize).collect()
    }

    pub(crate) fn carry(&self, choice: &[usize], solution: &mut [OptionId]) {
        for (images, &image) in self.0.iter().zip(choice).rev().filter(|pair| *pair.1 > 0) {
            solution.iter_mut().for_each(|option| *option = images.carry(image, *option));
        }
    }

    /// From how many solutions of the task hold each option, to how many of all its images do.
    pub(crate) fn spread(&self, mut tally: Vec<(OptionId, Count)>) -> Vec<(OptionId, Count)> {
        for images in self.0.iter().rev() {
            let mut sums = HashMap::<OptionId, Count>::default();
            for (option, count) in &tally {
                for image in 0..images.words.len() {
                    *sums.entry(images.carry(image, *option)).or_default() += count;
                }
            }
            tally = sums.into_iter().collect();
        }
        tally
    }
}
