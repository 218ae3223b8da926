//! What the page sends: a puzzle, how to read it, and perhaps a question.

use excover_core::{Error, Family, Input, Reading, Source};
use serde::{Deserialize, Deserializer, de};

#[derive(Deserialize)]
pub struct Request {
    name: String,
    #[serde(deserialize_with = "family")]
    pub family: Family,
    text: String,
    #[serde(default)]
    pub flags: Flags,
    #[serde(default)]
    pub question: Question,
}

/// As the command's flags of these names.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Flags {
    puzzle: Option<usize>,
    leave: Option<String>,
    up_to_symmetry: bool,
    all_tiles: bool,
    pub diagonal: bool,
    secondary: usize,
    force: Vec<usize>,
    forbid: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Question {
    #[default]
    Why,
    All {
        limit: u8,
    },
    Count,
    Unique,
    Sample {
        limit: u8,
        seed: u64,
    },
    Cheapest {
        limit: u8,
    },
    Fewest {
        limit: u8,
    },
    Frequencies,
    Estimate,
    Check {
        answer: String,
    },
    Export {
        format: Export,
    },
    Generate {
        seed: u64,
        size: Option<usize>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Export {
    Dlx,
    Cnf,
    Lp,
    Zdd,
}

fn family<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Family, D::Error> {
    Family::named(&String::deserialize(deserializer)?)
        .ok_or_else(|| de::Error::custom("no such family"))
}

impl Request {
    /// The puzzle that the flags pick.
    pub fn source(&self) -> Result<Source, Error> {
        let Flags {
            puzzle,
            ref leave,
            up_to_symmetry,
            all_tiles,
            diagonal,
            secondary,
            ref force,
            ref forbid,
        } = self.flags;
        let reading = Reading::default()
            .puzzle(puzzle)
            .leave(leave.clone())
            .up_to_symmetry(up_to_symmetry)
            .all_tiles(all_tiles)
            .diagonal(diagonal)
            .secondary(secondary)
            .force(force.iter().copied())
            .forbid(forbid.iter().copied());
        self.read_as(reading)
    }

    pub fn read_as(&self, reading: Reading) -> Result<Source, Error> {
        Source::new(self.family, reading, Input::decode(&self.name, self.text.as_bytes())?)
    }
}
