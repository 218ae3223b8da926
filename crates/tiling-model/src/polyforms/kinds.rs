//! Pieces as the user declared them, merged into kinds of equal shape and given labels.

use std::collections::{HashMap, HashSet};

use puzzle_model::kit::is_frame;
use unicode_width::UnicodeWidthChar;

use super::shape::{Motion, Shape};
use crate::cover::NO_CELL;

const LONGEST_LABEL: usize = 8;

/// One `[[piece]]`, or one piece of a set.
#[derive(Debug)]
pub(super) struct PieceInput {
    pub(super) name: Option<String>,
    pub(super) shape: Shape,
    /// `usize::MAX` for any number.
    pub(super) count: usize,
}

/// The pieces that one declaration adds to a kind.
#[derive(Clone, Debug)]
pub(super) struct Declaration {
    name: Option<String>,
    /// The name as it can stand in a cell, unlike every other.
    pub(super) label: String,
    /// Goes between the label and a copy's number, where they would otherwise run together.
    separator: &'static str,
    count: usize,
    /// The pieces of the kind up to and including these.
    end: usize,
}

impl Declaration {
    pub(super) fn is_named(&self) -> bool {
        self.name.is_some()
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.label)
    }
}

/// All pieces of one shape.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// Canonical.
    pub(super) shape: Shape,
    /// Never empty.
    pub(super) declarations: Vec<Declaration>,
}

impl Kind {
    pub(super) fn count(&self) -> usize {
        self.declarations.last().map_or(0, |declaration| declaration.end)
    }

    /// The declaration that a copy comes from: they are handed out in order.
    pub(super) fn declaration(&self, copy: usize) -> (&Declaration, usize) {
        let index = self
            .declarations
            .partition_point(|declaration| declaration.end <= copy)
            .min(self.declarations.len() - 1);
        let before = index.checked_sub(1).map_or(0, |before| self.declarations[before].end);
        (&self.declarations[index], copy - before)
    }

    /// What a copy is marked with, which no other piece of the solution is.
    pub(super) fn label(&self, copy: usize) -> String {
        match self.declaration(copy) {
            (declaration, _) if declaration.count == 1 => declaration.label.clone(),
            (declaration, within) => {
                format!("{}{}{}", declaration.label, declaration.separator, within + 1)
            }
        }
    }
}

/// Whether a character in a cell is something other than a label.
pub(super) fn is_decoration(character: char) -> bool {
    is_frame(character) || matches!(character, NO_CELL | '.' | '*')
}

pub(super) fn merge(pieces: Vec<PieceInput>, motions: &[Motion]) -> Vec<Kind> {
    let labels = labels(&pieces);
    let is_digit = |character: char| character.is_ascii_digit();
    let numbered = labels.iter().filter(|label| label.ends_with(is_digit));
    let stems: HashSet<&str> = numbered.map(|label| label.trim_end_matches(is_digit)).collect();
    let (mut kinds, mut known) = (Vec::new(), HashMap::new());
    for (piece, label) in pieces.into_iter().zip(&labels).filter(|(piece, _)| piece.count > 0) {
        let index = *known.entry(piece.shape.canonical(motions)).or_insert_with_key(|shape| {
            kinds.push(Kind { shape: shape.clone(), declarations: Vec::new() });
            kinds.len() - 1
        });
        let end = kinds[index].count().saturating_add(piece.count);
        let separator = if stems.contains(label.trim_end_matches(is_digit)) { "#" } else { "" };
        let name = piece.name;
        kinds[index].declarations.push(Declaration {
            name,
            label: label.clone(),
            separator,
            count: piece.count,
            end,
        });
    }
    kinds
}

/// Whether each kind has as many pieces as the kind of its mirror image.
pub(super) fn are_own_mirror_image(kinds: &[Kind], motions: &[Motion]) -> bool {
    let counts: HashMap<_, _> = kinds.iter().map(|kind| (&kind.shape, kind.count())).collect();
    let mirrored = |kind: &Kind| counts.get(&kind.shape.mirrored().canonical(motions)).copied();
    kinds.iter().all(|kind| mirrored(kind) == Some(kind.count()))
}

/// Each piece's name, shortened and made safe; spare letters where that is missing or taken.
fn labels(pieces: &[PieceInput]) -> Vec<String> {
    let mut taken = HashSet::new();
    let safe = |character: char| {
        let is_visible =
            character.width().is_some_and(|width| width > 0) && !character.is_whitespace();
        if is_visible && !is_decoration(character) && !"#:|".contains(character) {
            character
        } else {
            '_'
        }
    };
    let own = pieces.iter().map(|piece| {
        let label: String =
            piece.name.as_ref()?.trim().chars().take(LONGEST_LABEL).map(safe).collect();
        (!label.is_empty() && taken.insert(label.clone())).then_some(label)
    });
    let own: Vec<Option<String>> = own.collect();
    let mut spare = (0..).map(letters).filter(|label| !taken.contains(label));
    own.into_iter().filter_map(|label| label.or_else(|| spare.next())).collect()
}

/// `A` to `Z`, `a` to `z`, `AA` and so on.
fn letters(index: usize) -> String {
    let last = ('A'..='Z').chain('a'..='z').nth(index % 52);
    (index / 52).checked_sub(1).map(letters).unwrap_or_default().chars().chain(last).collect()
}
