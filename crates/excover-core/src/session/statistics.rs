//! What the searches of a session came to.

use exact_cover::Stats;
use web_time::Instant;

pub struct Statistics {
    start: Instant,
    nodes: u64,
    memo_hits: u64,
    /// The nodes and the strategy of the largest search.
    largest: Option<(u64, String)>,
}

impl Statistics {
    pub fn new() -> Self {
        Self { start: Instant::now(), nodes: 0, memo_hits: 0, largest: None }
    }

    pub fn add(&mut self, stats: &Stats) {
        self.nodes += stats.nodes();
        self.memo_hits += stats.memo_hits();
        if self.largest.as_ref().is_none_or(|(nodes, _)| *nodes < stats.nodes()) {
            self.largest = Some((stats.nodes(), stats.strategy().to_owned()));
        }
    }

    pub fn describe(&self, threads: usize) -> String {
        let Self { start, nodes, memo_hits, largest } = self;
        let engine = match largest {
            None => "none, as no search was needed",
            Some((_, strategy)) if strategy.is_empty() => {
                "none, as the search ended before one was chosen"
            }
            Some((_, strategy)) => strategy,
        };
        let seconds = start.elapsed().as_secs_f64();
        format!(
            "engine: {engine}\nnodes: {nodes}\nmemo hits: {memo_hits}\n\
             threads: {threads}\ntime: {seconds:.3} s"
        )
    }
}
