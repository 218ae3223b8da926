//! The threads that this process lends to the core.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

use excover_core::{Job, Pool, Threads};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// So many threads of rayon, or else one for each core.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rayon(pub Option<usize>);

struct Started(ThreadPool);

impl Threads for Rayon {
    fn count(&self) -> usize {
        // Asking reads files, which takes longer than a small puzzle.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.0.unwrap_or_else(|| *CORES)
    }

    fn start(&self) -> Result<Box<dyn Pool>, String> {
        match ThreadPoolBuilder::new().num_threads(self.count()).build() {
            Ok(pool) => Ok(Box::new(Started(pool))),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Pool for Started {
    fn spawn(&self, job: Job<'static>) {
        self.0.spawn(job);
    }

    fn scope<'a>(&self, jobs: Vec<Job<'a>>, meanwhile: Box<dyn FnOnce() + 'a>) {
        self.0.in_place_scope(|scope| {
            jobs.into_iter().for_each(|job| scope.spawn(|_| job()));
            meanwhile();
        });
    }
}
