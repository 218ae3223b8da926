//! The flags of every command that searches.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use exact_cover::{Engine, Memo, Simd};
use excover_core::{Event, Settings};

use crate::io::{console, memory, stop};
use crate::threads::Rayon;

const MOST_THREADS: u64 = 4096;
const DEFAULT_CHECKPOINT_EVERY: Duration = Duration::from_secs(30);

#[derive(Args, Clone)]
#[command(next_help_heading = "How to search")]
pub struct SearchFlags {
    /// Threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = from_one_to(MOST_THREADS))]
    threads: Option<usize>,
    /// Stop after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Cap on memo tables and learned clauses, such as 64M; past it the search slows down and stays right
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<usize>,
    /// Longest time between checkpoints [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = interval, allow_negative_numbers = true)]
    pub checkpoint_every: Option<Duration>,
    /// The engine, for tests and benchmarks. All but links and bits decline some questions
    #[arg(long, default_value = "auto", value_parser = engine_names())]
    engine: Engine,
    /// Whether to memoise, for tests and benchmarks
    #[arg(long, default_value = "auto")]
    memo: MemoFlag,
    /// The vector instructions, for tests and benchmarks
    #[arg(long, default_value = "auto")]
    simd: SimdFlag,
    /// Write a line a second on standard error, for logs
    #[arg(long)]
    progress: bool,
    /// Report the engine chosen and why, nodes, memo hits and time
    #[arg(long)]
    stats: bool,
    /// Tell what the planner tries and chooses, and why
    #[arg(long)]
    trace: bool,
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    let named = |name: String| Engine::all().into_iter().find(|engine| engine.name() == name);
    PossibleValuesParser::new(Engine::all().into_iter().map(Engine::name))
        .map(move |name| named(name).unwrap_or_default())
}

#[derive(Clone, Copy, ValueEnum)]
enum MemoFlag {
    Auto,
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdFlag {
    Auto,
    Avx2,
    Portable,
}

impl SearchFlags {
    pub fn checkpoint_interval(&self) -> Duration {
        self.checkpoint_every.unwrap_or(DEFAULT_CHECKPOINT_EVERY)
    }

    /// These flags, for a session that this process's signals stop and its terminal follows.
    pub fn settings(&self) -> Settings {
        let simd = match self.simd {
            SimdFlag::Auto => Simd::Auto,
            SimdFlag::Avx2 => Simd::Avx2,
            SimdFlag::Portable => Simd::Portable,
        };
        if self.trace {
            console::tell(Event::Trace(&format!("the vectors are {}", simd.instructions())));
        }
        console::log_progress(self.progress);
        Settings::default()
            .cancel_token(&stop::token())
            .on_event(|event| match event {
                Event::Searching => stop::stop_gently(),
                event => console::tell(event),
            })
            .memory_limit(memory::limit)
            .progress(self.progress || console::is_watched())
            .statistics(self.stats)
            .trace(self.trace)
            .threads(Rayon(self.threads))
            .memory(self.memory.unwrap_or_else(memory::usual_cap))
            .engine(self.engine)
            .memo(match self.memo {
                MemoFlag::Auto => Memo::Auto,
                MemoFlag::On => Memo::On,
                MemoFlag::Off => Memo::Off,
            })
            .simd(simd)
    }
}

pub fn from_one_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0 seconds")
}

fn size(text: &str) -> Result<usize, &'static str> {
    // The parser skips commas, which would turn 1,5G into 15G.
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let bytes = bytes.filter(|_| !text.contains(',')).and_then(|bytes| bytes.try_into().ok());
    bytes.ok_or("expected a size, such as 512K, 64M or 1.5G")
}
