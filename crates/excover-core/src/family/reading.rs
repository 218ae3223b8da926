//! The choices that change what an input means.

use serde::Deserialize;
use sudoku_model::Rules;
use tiling_model::Mirrors;

use super::{Family, Restriction};
use crate::error::{Error, Result};

/// How often the primary items of a table are covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Each {
    /// Once.
    #[default]
    Exactly,
    /// Once or more.
    AtLeast,
    /// Once or not at all.
    AtMost,
}

/// The layouts of Beasley's OR-Library, which are bare numbers and so must be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OrLibrary {
    /// Set partitioning, column by column.
    Spp,
    /// Set covering: the costs, and then row by row.
    Scp,
    /// Set covering, column by column.
    Rail,
}

/// What an input is taken to ask. These change the answer, so a stored count records them.
///
/// In JSON, they have the names of the command's flags.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Reading {
    pub(super) all_tiles: bool,
    pub(super) up_to_symmetry: bool,
    mirrors: Option<Mirrors>,
    pub(super) apart: bool,
    pub(super) assemblies: bool,
    #[serde(rename = "puzzle")]
    pub(crate) only: Option<usize>,
    pub(super) leave: Option<String>,
    #[serde(flatten)]
    pub(super) restriction: Restriction,
    diagonal: bool,
    pub(super) secondary: usize,
    pub(super) each: Each,
    pub(super) orlib: Option<OrLibrary>,
    #[serde(rename = "header")]
    pub(super) has_header: Option<bool>,
    #[serde(rename = "row-labels")]
    pub(super) has_labels: Option<bool>,
    #[serde(skip)]
    pub(super) refuses_idle_options: bool,
}

impl Reading {
    /// Whether every tile must be placed.
    pub fn all_tiles(self, all_tiles: bool) -> Self {
        Self { all_tiles, ..self }
    }

    /// Whether to take one solution of each symmetry class.
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
    }

    /// Whether mirror images are in one class, in place of what a tiling's `moves` imply.
    pub fn mirrors(self, mirrors: Option<Mirrors>) -> Self {
        Self { mirrors, ..self }
    }

    /// Whether to take only the assemblies that come apart, or all. Otherwise a file of BurrTools
    /// means the first, and TOML the second.
    pub fn apart(self, apart: Option<bool>) -> Self {
        Self { apart: apart == Some(true), assemblies: apart == Some(false), ..self }
    }

    /// The one puzzle of a batch to take, from 1, or else all.
    pub fn puzzle(self, only: Option<usize>) -> Self {
        Self { only, ..self }
    }

    /// Takes only the puzzle that leaves these labels uncovered, such as `Dec 25`.
    pub fn leave(self, labels: Option<String>) -> Self {
        Self { leave: labels, ..self }
    }

    /// Whether both diagonals of a sudoku hold each digit once.
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// How many of the last items of a table are secondary.
    pub fn secondary(self, secondary: usize) -> Self {
        Self { secondary, ..self }
    }

    /// How often the other items of a table are covered.
    pub fn each(self, each: Each) -> Self {
        Self { each, ..self }
    }

    /// The layout of OR-Library that the input has, if any.
    pub fn orlib(self, orlib: Option<OrLibrary>) -> Self {
        Self { orlib, ..self }
    }

    /// Whether the first row of a table names the items, if the table is not to decide that.
    pub fn header(self, has_header: Option<bool>) -> Self {
        Self { has_header, ..self }
    }

    /// Whether the first column of a table labels the rows, if the table is not to decide that.
    pub fn row_labels(self, has_labels: Option<bool>) -> Self {
        Self { has_labels, ..self }
    }

    /// Whether an option with no primary item is an error, for a front where a warning is easily lost.
    pub fn refuse_idle_options(self, refuses_idle_options: bool) -> Self {
        Self { refuses_idle_options, ..self }
    }

    /// Keeps only the solutions that hold all these options, numbered from 1.
    pub fn force(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.restriction.forced.extend(options);
        self
    }

    /// Keeps only the solutions that hold none of these options, numbered from 1.
    pub fn forbid(mut self, options: impl IntoIterator<Item = usize>) -> Self {
        self.restriction.forbidden.extend(options);
        self
    }

    /// Tells before any input is read whether [`Source::new`](super::Source::new) will take this.
    ///
    /// # Errors
    ///
    /// A choice has no meaning for the family.
    pub fn validate(&self, family: Family) -> Result<()> {
        let require = |is_chosen: bool, flag, test: fn(Family) -> bool, why| {
            if !is_chosen || test(family) {
                return Ok(());
            }
            Err(Error::refused(format!("{flag} is for {}, {why}", Family::names(test, "and"))))
        };
        let why = "whose inputs have a list of tiles to spare";
        require(self.all_tiles, "--all-tiles", Family::has_spare_tiles, why)?;
        let why = "whose inputs can hold several puzzles";
        require(self.only.is_some(), "--puzzle", Family::can_hold_several, why)?;
        require(
            self.leave.is_some(),
            "--leave",
            Family::has_titles,
            "whose cells can have labels",
        )?;
        if self.leave.is_some() && self.only.is_some() {
            return Err(Error::refused(
                "--leave and --puzzle each pick a puzzle; give one of them",
            ));
        }
        if let Some((flag, _)) = self.restriction.flags().next() {
            require(true, flag, Family::has_numbered_options, "whose input lists its options")?;
        }
        require(
            self.diagonal,
            "--diagonal",
            Family::has_diagonals,
            "whose diagonals can hold each digit once",
        )?;
        if let Some(flag) = self.table_flag().or(self.orlib.map(|_| "--orlib")) {
            require(true, flag, Family::is_table, "whose input is a table")?;
        }
        if let Some(flag) = self.table_flag().filter(|_| self.orlib.is_some()) {
            return Err(Error::refused(format!(
                "{flag} does not go with --orlib, whose layout settles that"
            )));
        }
        let why = "whose pieces can lock each other in";
        require(self.apart, "--apart", Family::has_solids, why)?;
        require(self.assemblies, "--assemblies", Family::has_solids, why)?;
        if self.apart && self.assemblies {
            return Err(Error::refused("--apart and --assemblies are opposites; give one of them"));
        }
        require(
            self.mirrors.is_some(),
            "--mirrors",
            Family::has_solids,
            "whose pieces have a hand",
        )?;
        if self.mirrors.is_some() && !self.up_to_symmetry {
            return Err(Error::refused(
                "--mirrors says which solutions are one, so it needs --up-to-symmetry",
            ));
        }
        let why = "whose boards can be turned";
        require(self.up_to_symmetry, "--up-to-symmetry", Family::has_symmetry, why)
    }

    /// The same, with the first puzzle picked where there can be several and none is picked.
    pub(crate) fn or_first(self, family: Family) -> Self {
        let is_open = family.can_hold_several() && self.leave.is_none();
        Self { only: self.only.or(is_open.then_some(1)), ..self }
    }

    /// A flag that was given, and that has a meaning only for a table of zeros and ones.
    pub(super) fn table_flag(&self) -> Option<&'static str> {
        let flags = [
            (self.secondary > 0, "--secondary"),
            (self.each != Each::Exactly, "--each"),
            (self.has_header.is_some(), "--header"),
            (self.has_labels.is_some(), "--row-labels"),
        ];
        flags.into_iter().find_map(|(is_chosen, flag)| is_chosen.then_some(flag))
    }

    pub(crate) fn rules(&self) -> Rules {
        if self.diagonal { Rules::Diagonal } else { Rules::Classic }
    }

    pub(super) fn tiling(&self) -> tiling_model::Rules {
        tiling_model::Rules::default()
            .apart((self.apart || self.assemblies).then_some(self.apart))
            .mirrors(self.mirrors)
    }

    /// As they are typed, and stored.
    pub(crate) fn flags(&self) -> Vec<String> {
        let word = |is_so| if is_so { "yes" } else { "no" };
        let flags = [
            self.all_tiles.then(|| "--all-tiles".to_owned()),
            self.only.map(|number| format!("--puzzle={number}")),
            self.up_to_symmetry.then(|| "--up-to-symmetry".to_owned()),
            self.mirrors.map(|own| format!("--mirrors={own:?}").to_lowercase()),
            self.diagonal.then(|| "--diagonal".to_owned()),
            (self.secondary > 0).then(|| format!("--secondary={}", self.secondary)),
            (self.each == Each::AtLeast).then(|| "--each=at-least".to_owned()),
            (self.each == Each::AtMost).then(|| "--each=at-most".to_owned()),
            self.orlib.map(|layout| format!("--orlib={layout:?}").to_lowercase()),
            self.has_header.map(|is_so| format!("--header={}", word(is_so))),
            self.has_labels.map(|is_so| format!("--row-labels={}", word(is_so))),
        ];
        let options = self.restriction.flags().map(|(flag, number)| format!("{flag}={number}"));
        flags.into_iter().flatten().chain(options).collect()
    }

    /// Whether one of these [`Self::flags`] only says where the data of a table starts.
    pub(crate) fn is_heading(flag: &str) -> bool {
        flag.starts_with("--header=") || flag.starts_with("--row-labels=")
    }

    /// That of a tiling whose assemblies must come apart, from its [`Self::flags`].
    pub(crate) fn of_tiling(flags: &[String]) -> Self {
        let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
        let mirrors =
            [("--mirrors=same", Mirrors::Same), ("--mirrors=distinct", Mirrors::Distinct)];
        Self::default()
            .apart(Some(true))
            .up_to_symmetry(has("--up-to-symmetry"))
            .mirrors(mirrors.into_iter().find_map(|(flag, own)| has(flag).then_some(own)))
            .puzzle(Self::picked(flags))
    }

    fn picked(flags: &[String]) -> Option<usize> {
        flags.iter().find_map(|flag| flag.strip_prefix("--puzzle=")?.parse().ok())
    }

    /// The place in the input of the first puzzle that is taken under these [`Self::flags`].
    pub(crate) fn first_place(flags: &[String]) -> usize {
        Self::picked(flags).unwrap_or(1)
    }
}
