//! The threads that a front lends to the core.

/// Work for another thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Threads that are not started yet.
pub trait Threads: Send + Sync {
    /// How many may work at once. A search for solutions starts up to so many of its own.
    fn count(&self) -> usize;

    /// Starts that many. A session asks once, when a count or a batch has proved worth them.
    ///
    /// # Errors
    ///
    /// Why they cannot be had. The session then goes on with the caller's thread.
    fn start(&self) -> Result<Box<dyn Pool>, String>;
}

/// Threads that wait for jobs.
pub trait Pool: Send + Sync {
    /// Runs a job that nobody waits for.
    fn spawn(&self, job: Job<'static>);

    /// Runs the jobs, and `meanwhile` on the calling thread. It returns when all have ended.
    fn scope<'a>(&self, jobs: Vec<Job<'a>>, meanwhile: Box<dyn FnOnce() + 'a>);
}
