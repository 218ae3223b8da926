//! Tells the family of a file, for a front in which the user names none.

use std::path::Path;

use puzzle_model::lines;

use super::{Costs, Family, Reading, Source};
use crate::error::{Error, Result};
use crate::input::Input;

impl Family {
    /// The family that the name of an input stands for, or else the only one that can read it.
    ///
    /// # Errors
    ///
    /// No family reads it, or several do.
    pub fn of(input: &Input) -> Result<Self> {
        let name = input.name.to_lowercase();
        let extension = Path::new(name.trim_end_matches(".gz")).extension();
        let has_key = |key: &str| {
            let values = lines(&input.text).filter_map(|line| line.text().strip_prefix(key));
            values.map(str::trim_start).any(|value| value.starts_with('='))
        };
        let named = match extension.and_then(|extension| extension.to_str()) {
            Some("dlx") => "solve",
            Some("mtx" | "mps" | "lp") => "matrix",
            _ if has_key("pieces") => "edges",
            Some("toml" | "xmpuzzle") => "tiling",
            _ if has_key("board") => "tiling",
            _ => "",
        };
        if let Some(family) = Self::named(named) {
            return Ok(family);
        }
        let mut readers: Vec<_> =
            Self::all().filter_map(|family| Some((family.doubts(input)?, family))).collect();
        let least = readers.iter().map(|&(doubts, _)| doubts).min();
        readers.retain(|&(doubts, _)| Some(doubts) == least);
        let names = Vec::from_iter(readers.iter().map(|(_, family)| family.name()));
        let cause = match readers[..] {
            [(_, family)] => return Ok(family),
            [] => "no family reads this; name its own, to see the fault".to_owned(),
            _ => format!("this could be {}; name its family", names.join(" or ")),
        };
        Err(Error::refused(format!("{}: {cause}", input.name)))
    }

    /// If it reads the first puzzle: whether that plainly has no solution, and has a warning.
    fn doubts(self, input: &Input) -> Option<(bool, bool)> {
        let source = Source::new(self, Reading::default(), input.clone()).ok()?;
        let first = source.instances(Costs::Heeded, |_| Ok(())).next()?.ok()?;
        Some((first.obstacle().is_some(), !first.puzzle.metadata().warnings.is_empty()))
    }
}

#[test]
fn each_example_is_known_without_its_name() {
    let of = |text: &str| Family::of(&Input::decode("puzzle.txt", text.as_bytes()).unwrap());
    // That of dominosa has only zeros and ones.
    for family in Family::all().filter(|family| family.name() != "dominosa") {
        assert_eq!(of(family.example()).unwrap(), family);
    }
    assert_eq!(of("3:31233020110223301210").unwrap().name(), "dominosa");
    assert!(of("0 0 1\n0 1 1\n").is_ok_and(|family| family.name() == "dominosa"));
    assert!(of("a b\nc d e").unwrap_err().to_string().contains("no family"));
}
