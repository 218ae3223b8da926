//! Feeds damaged copies of the fixtures to the readers of puzzles, of answers and of stored counts.

mod mutate;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use excover_core::{
    Error, Family, Format, Input, Question, Reading, Record, RecordKind, Request, Session,
    Settings, Source, Subject,
};
use fastrand::Rng;
use sha2::{Digest, Sha256};

use self::mutate::mutated;
use crate::case;

/// Larger samples, and larger matrices, only make each try slower.
const MOST_BYTES: usize = 3000;
const MOST_OPTIONS: usize = 3000;

#[derive(clap::Args)]
pub struct Args {
    /// How many inputs to try
    #[arg(long, default_value_t = 200_000)]
    inputs: u64,
    /// The same seed gives the same inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

enum Reader {
    Puzzle(Family),
    /// Of a solution to the first puzzle of this source.
    Answer(Box<Source>),
    Checkpoint,
}

struct Sample {
    name: String,
    reader: Reader,
    bytes: Vec<u8>,
}

pub fn run(args: &Args) -> Result<()> {
    let session = Session::new(Settings::default());
    let samples = samples(&crate::cargo::root().join("fixtures"), &session)?;
    let (mut random, mut accepted) = (Rng::with_seed(args.seed), 0);
    for _ in 0..args.inputs {
        let [sample, other] = [(); 2].map(|()| &samples[random.usize(..samples.len())]);
        let bytes = mutated(&sample.bytes, &other.bytes, &mut random);
        let fault = match catch_unwind(AssertUnwindSafe(|| sample.reader.read(&bytes, &session))) {
            Ok(Ok(is_accepted)) => {
                accepted += u64::from(is_accepted);
                continue;
            }
            Ok(Err(fault)) => fault.to_string(),
            Err(_) => "a panic".to_owned(),
        };
        let (_, kept) = tempfile::NamedTempFile::with_prefix("fuzzed-")?.keep()?;
        std::fs::write(&kept, bytes)?;
        bail!("{fault}, on a damaged {}, which is kept as {}", sample.name, kept.display());
    }
    println!(
        "{} inputs from {} samples: {accepted} were read, and the others refused in their place",
        args.inputs,
        samples.len()
    );
    Ok(())
}

fn samples(fixtures: &Path, session: &Session) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (family, path) in case::inputs(fixtures)? {
        let (family, name) = (
            Family::named(family).context("no such family")?,
            format!("{family}/{}", case::stem(&path)),
        );
        let input = Input::decode(&name, &std::fs::read(&path)?)?;
        let bytes = Vec::from(input.text());
        if bytes.len() > MOST_BYTES {
            continue;
        }
        let source = Source::new(
            family,
            Reading::default().puzzle(family.can_hold_several().then_some(1)),
            input,
        )?;
        let mut answer = Vec::new();
        let request = Request::Ask { puzzle: Subject::Source(&source), question: Question::First };
        session.print(&request, Format::Text, |lines| {
            answer.extend(lines.bytes());
            Ok::<(), Error>(())
        })?;
        samples.push(Sample {
            name: format!("answer to {name}"),
            reader: Reader::Answer(source.into()),
            bytes: answer,
        });
        samples.push(Sample { name, reader: Reader::Puzzle(family), bytes });
    }
    for path in case::files(&fixtures.join("stored/format-1"), &["checkpoint"])? {
        let text = case::read(&path)?;
        let body = text[..text.rfind("sha256 ").context("no checksum")?].into();
        samples.push(Sample {
            name: format!("{}.checkpoint", case::stem(&path)),
            reader: Reader::Checkpoint,
            bytes: body,
        });
    }
    Ok(samples)
}

impl Reader {
    /// Whether the bytes are accepted. An error is a fault of the reader.
    fn read(&self, bytes: &[u8], session: &Session) -> Result<bool> {
        let read = match self {
            Self::Puzzle(family) => Input::decode("input", bytes)
                .and_then(|input| Source::new(*family, Reading::default(), input))
                .and_then(|source| {
                    for instance in session.priced_instances(&source).take(2) {
                        let instance = instance?;
                        let is_small = instance.puzzle().problem().options().len() <= MOST_OPTIONS;
                        is_small.then(|| instance.puzzle().picture(&[], None));
                    }
                    Ok(())
                }),
            Self::Answer(source) => {
                let (text, instance) = (
                    String::from_utf8_lossy(bytes),
                    session.instances(source).next().context("no puzzle")??,
                );
                let lines = Vec::from_iter(puzzle_model::lines(&text));
                let fault =
                    (!lines.is_empty()).then(|| instance.puzzle().check(&lines).err()).flatten();
                return fault
                    .map_or(Ok(true), |fault| require_placed(&fault, &text).map(|()| false));
            }
            // With the checksum that lets the damage reach the reader.
            Self::Checkpoint => {
                let sum = String::from_iter(
                    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")),
                );
                Record::decode(
                    "input",
                    RecordKind::Checkpoint,
                    &[bytes, format!("sha256 {sum}\n").as_bytes()].concat(),
                )
                .map(drop)
            }
        };
        if let Err(Error::Refused(refusal)) = &read
            && let Some((fault, text)) = refusal.place()
        {
            require_placed(fault, text)?;
        }
        Ok(read.is_ok())
    }
}

fn require_placed(fault: &puzzle_model::ParseError, text: &str) -> Result<()> {
    ensure!(
        fault.line() > 0 && text.get(fault.span()).is_some(),
        "`{fault}` has no place in the text"
    );
    Ok(())
}
