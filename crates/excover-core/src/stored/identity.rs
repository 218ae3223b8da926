//! Tells whether a stored count belongs to the puzzle at hand.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::family::{Family, Reading, Source};
use crate::input::Input;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    family: String,
    /// The flags that change the answer.
    flags: Vec<String>,
    /// A hash of the text, which holds when a later release encodes the puzzle in another way.
    input: String,
    /// A hash of the encoding, which holds when a comment or the spacing is edited.
    matrices: String,
    /// What `input` was in the releases that took this text for another puzzle.
    #[serde(skip)]
    earlier_inputs: Vec<String>,
}

impl Identity {
    /// The identity of a source whose counts, not yet begun, have the digest `matrices`. `revision`
    /// is the highest of its [puzzles'](puzzle_model::Metadata::revision).
    pub fn of(source: &Source, matrices: String, revision: usize) -> Self {
        let text = source.input.text.trim_end().replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).flat_map(|line| [line.trim_end().as_bytes(), b"\n"]);
        let (mut input, mut earlier_inputs) = (sha256(lines), Vec::new());
        // A text that has changed its meaning changes its hash, so that the two counts never mix.
        for _ in 0..revision.max(source.input.text.contains("\r\r\n").into()) {
            let next = sha256([input.as_bytes()]);
            earlier_inputs.push(std::mem::replace(&mut input, next));
        }
        let (family, flags) = (source.family.name().to_owned(), source.flags());
        Self { family, flags, input, matrices, earlier_inputs }
    }

    /// The place in the input of the first puzzle that is counted.
    pub fn first_place(&self) -> usize {
        Reading::first_place(&self.flags)
    }

    /// Whether it counts only the assemblies that come apart.
    pub fn is_apart(&self) -> bool {
        self.flags.iter().any(|flag| flag == Source::APART)
    }

    /// The source of such a count, from its text.
    pub fn source(&self, name: &str, text: &str) -> Result<Source> {
        let family = Family::try_from(self.family.clone())?;
        Source::new(family, Reading::of_tiling(&self.flags), Input::decode(name, text.as_bytes())?)
    }

    /// Whether it does not say which assemblies it takes, as no count did when it took all.
    pub fn predates_disassembly(&self) -> bool {
        !self.flags.iter().any(|flag| flag == Source::APART || flag == Source::ASSEMBLIES)
    }

    /// Goes on with a `stored` count that does so, so that the same command opens it again.
    pub fn succeed(&mut self, stored: &Self) {
        self.flags.retain(|flag| is_telling(&flag) || !stored.predates_disassembly());
    }

    /// Whether this stored identity is that of the current text as it was once read.
    pub fn is_earlier_reading_of(&self, current: &Self) -> bool {
        self.family == current.family
            && self.flags.iter().filter(is_telling).eq(current.flags.iter().filter(is_telling))
            && current.earlier_inputs.contains(&self.input)
            && self.matrices != current.matrices
    }

    /// How this stored identity differs from the current one, if the answers might.
    pub fn mismatch(&self, current: &Self) -> Option<String> {
        // Where the matrices agree, it is no matter which flags settled the headings of a table.
        let matters = |flag: &&String| {
            is_telling(flag) && (self.matrices != current.matrices || !Reading::is_heading(flag))
        };
        let has_same_flags =
            self.flags.iter().filter(matters).eq(current.flags.iter().filter(matters));
        if self.family != current.family || !has_same_flags {
            let flags: String = self.flags.iter().map(|flag| format!(" {flag}")).collect();
            return Some(format!("it was made by `excover {}{flags}`", self.family));
        }
        (self.input != current.input && self.matrices != current.matrices)
            .then(|| "it was made from a different input".to_owned())
    }
}

/// A count of all assemblies is the same, whether or not it had to be asked for.
fn is_telling(flag: &&String) -> bool {
    *flag != Source::ASSEMBLIES
}

pub fn sha256<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    hexadecimal(pieces.into_iter().fold(Sha256::new(), Digest::chain_update))
}

fn hexadecimal(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A hash of a value as it would be stored.
pub fn digest(value: &impl Serialize) -> String {
    sha256([json(value).get().as_bytes()])
}

/// The [`digest`] of a list that is never in memory as a whole.
#[derive(Default)]
pub struct ListDigest(Option<Sha256>);

impl ListDigest {
    pub fn push(&mut self, value: &impl Serialize) {
        let separator = if self.0.is_some() { "," } else { "[" };
        let hash = self.0.get_or_insert_default();
        hash.update(separator);
        hash.update(json(value).get());
    }

    pub fn finish(self) -> String {
        hexadecimal(self.0.unwrap_or_else(|| Sha256::new_with_prefix("[")).chain_update("]"))
    }
}

pub fn json(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("stored values have only text keys")
}

#[test]
fn a_list_has_the_same_digest_in_pieces() {
    for list in [&[][..], &["a"], &["a", "b", "c"]] {
        let mut pieces = ListDigest::default();
        list.iter().for_each(|value| pieces.push(value));
        assert_eq!(pieces.finish(), digest(&list));
    }
}
