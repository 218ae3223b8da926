//! Pieces as the user declared them, merged into kinds of equal shape and given labels.

use std::collections::{HashMap, HashSet};

use disassembly::Membership;
use exact_cover::Cost;
use puzzle_model::is_frame;
use unicode_width::UnicodeWidthChar;

use super::shape::{Motion, Shape};
use crate::cover::NO_CELL;

const LONGEST_LABEL: usize = 8;
const MOST_PIECES: usize = 10_000;
const MOST_PIECE_CELLS: usize = 100_000;

/// One `[[piece]]`, or one piece of a set.
#[derive(Debug)]
pub(super) struct PieceInput {
    pub(super) name: Option<String>,
    /// The name as it can stand in a cell, unlike every other. It comes from [`give_labels`].
    pub(super) label: String,
    pub(super) shape: Shape,
    /// `None` is all of them where cells may stay empty, and otherwise none.
    least: Option<usize>,
    /// `usize::MAX` for any number.
    pub(super) most: usize,
    /// Whether an equal piece in its place would make another solution.
    pub(super) is_distinct: bool,
    pub(super) cost: Option<Cost>,
}

impl PieceInput {
    pub(super) fn new(
        name: Option<String>,
        shape: Shape,
        least: Option<usize>,
        most: usize,
    ) -> Self {
        Self { name, label: String::new(), shape, least, most, is_distinct: false, cost: None }
    }
}

/// Fails with a cause and the limit if so many pieces, of so many cells in all, are past it.
pub(super) fn require_few(pieces: usize, cells: usize) -> Result<(), (&'static str, String)> {
    if pieces <= MOST_PIECES && cells <= MOST_PIECE_CELLS {
        return Ok(());
    }
    let limit = format!("at most {MOST_PIECES} shapes, of {MOST_PIECE_CELLS} cells in all");
    Err(("the pieces are too many or too large", limit))
}

/// The pieces that one declaration adds to a kind.
#[derive(Clone, Debug)]
pub(super) struct Declaration {
    name: Option<String>,
    pub(super) label: String,
    /// Goes between the label and a copy's number, where they would otherwise run together.
    separator: &'static str,
    least: usize,
    pub(super) most: usize,
    /// The pieces of the kind up to and including these: those that must be used, and the others.
    ends: [usize; 2],
}

impl Declaration {
    pub(super) fn is_named(&self) -> bool {
        self.name.is_some()
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.label)
    }
}

/// All pieces that can take each other's places.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// Canonical.
    pub(super) shape: Shape,
    /// Never empty.
    pub(super) declarations: Vec<Declaration>,
    pub(super) cost: Option<Cost>,
    /// Those in which its pieces need not come apart.
    pub(super) groups: Vec<Membership>,
    pub(super) is_distinct: bool,
}

impl Kind {
    fn ends(&self) -> [usize; 2] {
        self.declarations.last().map_or([0; 2], |declaration| declaration.ends)
    }

    pub(super) fn least(&self) -> usize {
        self.ends()[0]
    }

    pub(super) fn most(&self) -> usize {
        self.least().saturating_add(self.ends()[1])
    }

    pub(super) fn name(&self) -> &str {
        self.declarations[0].name()
    }

    /// The declaration that a copy comes from, and its place there. They are handed out in order,
    /// first those that must be used.
    pub(super) fn declaration(&self, copy: usize) -> (&Declaration, usize) {
        let (round, copy) = copy.checked_sub(self.least()).map_or((0, copy), |spare| (1, spare));
        let index = self
            .declarations
            .partition_point(|declaration| declaration.ends[round] <= copy)
            .min(self.declarations.len() - 1);
        let before = index.checked_sub(1).map_or(0, |before| self.declarations[before].ends[round]);
        let declaration = &self.declarations[index];
        (declaration, copy - before + round * declaration.least)
    }

    /// What a copy is marked with, which no other piece of the solution is.
    pub(super) fn label(&self, copy: usize) -> String {
        match self.declaration(copy) {
            (declaration, _) if declaration.most == 1 => declaration.label.clone(),
            (declaration, within) => {
                format!("{}{}{}", declaration.label, declaration.separator, within + 1)
            }
        }
    }

    /// Whether that is the [`label`](Self::label) of some copy.
    pub(super) fn has_label(&self, text: &str) -> bool {
        self.declarations.iter().any(|Declaration { label, separator, most, .. }| {
            let number = text.strip_prefix(label).and_then(|rest| rest.strip_prefix(separator));
            text == label || *most > 1 && number.is_some_and(|n| n.parse::<usize>().is_ok())
        })
    }
}

/// Whether a character in a cell is something other than a label.
pub(super) fn is_decoration(character: char) -> bool {
    is_frame(character) || matches!(character, NO_CELL | '.' | '*')
}

/// What stands in a cell that stays empty.
pub(super) fn gap_label(label: Option<&String>) -> String {
    label.map_or("+".to_owned(), |label| format!("({})", safe(label)))
}

pub(super) fn is_gap(word: &str) -> bool {
    word.starts_with(['+', '('])
}

/// The kinds, and the kind of each piece that there is any of.
pub(super) fn merge(
    pieces: Vec<PieceInput>,
    motions: &[Motion],
    has_gaps: bool,
) -> (Vec<Kind>, Vec<Option<u32>>) {
    let is_digit = |character: char| character.is_ascii_digit();
    let numbered = pieces.iter().map(|piece| &piece.label).filter(|l| l.ends_with(is_digit));
    let stems: HashSet<_> = numbered.map(|l| l.trim_end_matches(is_digit).to_owned()).collect();
    let (mut kinds, mut known, mut kind_of) =
        (Vec::new(), HashMap::new(), vec![None; pieces.len()]);
    for (number, piece) in pieces.into_iter().enumerate().filter(|(_, piece)| piece.most > 0) {
        let PieceInput { name, label, shape, least, most, is_distinct, cost } = piece;
        let key =
            (shape.canonical(motions), is_distinct.then_some(number), cost.unwrap_or_default());
        let index = *known.entry(key).or_insert_with_key(|(shape, ..)| {
            let (shape, declarations, groups) = (shape.clone(), Vec::new(), Vec::new());
            kinds.push(Kind { shape, declarations, cost, groups, is_distinct });
            kinds.len() - 1
        });
        kind_of[number] = Some(index as u32);
        kinds[index].cost = kinds[index].cost.or(cost);
        let least = least.unwrap_or(if has_gaps { most } else { 0 });
        let [needed, spare] = kinds[index].ends();
        let ends = [needed.saturating_add(least), spare.saturating_add(most - least)];
        let separator = if stems.contains(label.trim_end_matches(is_digit)) { "#" } else { "" };
        kinds[index].declarations.push(Declaration { name, label, separator, least, most, ends });
    }
    (kinds, kind_of)
}

/// Each piece's name, shortened and made safe; spare letters where that is missing or taken.
pub(super) fn give_labels(pieces: &mut [PieceInput], has_gaps: bool) {
    let mut taken = HashSet::new();
    for piece in pieces.iter_mut() {
        let label = safe(piece.name.as_deref().unwrap_or_default().trim());
        if !(label.is_empty() || has_gaps && is_gap(&label)) && taken.insert(label.clone()) {
            piece.label = label;
        }
    }
    let spare = (0..).map(letters).filter(|label| !taken.contains(label));
    let unlabelled = pieces.iter_mut().filter(|piece| piece.label.is_empty());
    unlabelled.zip(spare).for_each(|(piece, label)| piece.label = label);
}

/// The start of a text, as one word that can stand in a cell.
fn safe(text: &str) -> String {
    let is_safe = |c: char| {
        let is_visible = c.width().is_some_and(|width| width > 0) && !c.is_whitespace();
        is_visible && !is_decoration(c) && !"#:|".contains(c)
    };
    text.chars().take(LONGEST_LABEL).map(|c| if is_safe(c) { c } else { '_' }).collect()
}

/// `A` to `Z`, `a` to `z`, `AA` and so on.
fn letters(index: usize) -> String {
    let last = ('A'..='Z').chain('a'..='z').nth(index % 52);
    (index / 52).checked_sub(1).map(letters).unwrap_or_default().chars().chain(last).collect()
}
