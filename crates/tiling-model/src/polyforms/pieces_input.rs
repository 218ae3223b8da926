//! Reads the pieces of a tiling's TOML: its sets, and each `[[piece]]`.

use puzzle_model::{Field, ParseError, quoted};

use super::kinds::{PieceInput, require_few};
use super::picture::{Figure, forms};
use super::sets::{Set, forms_of};
use super::shape::{Moves, Shape};
use crate::lattice::Lattice;

const MOST_LISTED: usize = 40;

/// What the top of the file says of all pieces.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) lattice: Lattice,
    pub(super) moves: Moves,
    /// The sides of the box around the board.
    pub(super) board: [usize; 3],
    pub(super) heeds_costs: bool,
}

pub(super) fn sets(field: Option<Field<'_>>, lattice: Lattice) -> Result<Vec<Set>, ParseError> {
    let set = |field: Field<'_>| {
        let set = field.choice(Set::NAMES)?;
        if set.lattice() == lattice {
            return Ok(set);
        }
        let cause = format!("these pieces are not made of {}s", lattice.name());
        Err(field.error(cause, format!("`grid = \"{}\"`", set.lattice().name())))
    };
    field.map(Field::list).unwrap_or_default().into_iter().map(set).collect()
}

/// Those of the sets, and then those that are drawn.
pub(super) fn pieces(
    root: Field<'_>,
    sets: &[Set],
    terms: Terms,
) -> Result<Vec<PieceInput>, ParseError> {
    let (mut pieces, mut cells) = (Vec::new(), 0);
    let mut add = |piece: PieceInput, blamed: Field<'_>| {
        cells += piece.shape.points().len();
        pieces.push(piece);
        require_few(pieces.len(), cells).map_err(|(cause, limit)| blamed.error(cause, limit))
    };
    let (least, most) = root.get("count").map_or(Ok((None, 1)), count)?;
    let without = root.get("without").map(Field::list).unwrap_or_default();
    let without = without.into_iter().map(|field| Ok((field.text()?, field)));
    let without = without.collect::<Result<Vec<_>, ParseError>>()?;
    let mut names = Vec::new();
    for (set, field) in sets.iter().zip(root.get("set").map(Field::list).unwrap_or_default()) {
        for (letter, shape) in set.pieces() {
            let forms = forms_of(&shape, terms.lattice, terms.moves, terms.board);
            let size = shape.points().len();
            let is_shared = |name: &str| {
                name.starts_with(|first| {
                    sets.iter().any(|set| set.has_letter_elsewhere(first, size))
                })
            };
            for (nth, form) in forms.iter().enumerate() {
                let name = |form| {
                    letter.map(|own| name(own, is_shared(own).then_some(size), form, terms.moves))
                };
                // The name of a piece stands for all its fixed orientations.
                let own = [
                    name((forms.len() > 1).then_some(nth)),
                    name(None).filter(|_| terms.moves == Moves::Fixed),
                ];
                if without.iter().all(|&(word, _)| !own.iter().flatten().any(|own| own == word)) {
                    add(PieceInput::new(own[0].clone(), form.clone(), least, most), field)?;
                }
                names.extend(own.into_iter().flatten());
            }
        }
    }
    if let Some(field) = root.get("count").or(root.get("without")).filter(|_| sets.is_empty()) {
        return Err(field.error(
            "this is about the pieces of a set, and there is none",
            "a `set`, or the key in a `[[piece]]`",
        ));
    }
    if let Some((word, field)) =
        without.iter().find(|(word, _)| !names.iter().any(|own| own == word))
    {
        names.sort_unstable();
        names.dedup();
        let expected = match names.len() {
            0 => "a set whose pieces have names".to_owned(),
            1..=MOST_LISTED => format!("one of {}", names.join(" ")),
            _ => format!("a name such as {}", names[0]),
        };
        return Err(
            field.error(format!("no piece of the sets is named {}", quoted(word)), expected)
        );
    }
    for field in root.get("piece").map(Field::list).unwrap_or_default() {
        field.allow(&["name", "shape", "count", "colours", "cost"])?;
        let (least, most) = field.get("count").map_or(Ok((None, 1)), count)?;
        let name = field.get("name").map(Field::text).transpose()?.map(str::to_owned);
        let drawn = field.require("shape", forms(terms.lattice))?;
        let figure = Figure::read(drawn, terms.lattice, false, terms.moves != Moves::Fixed)?;
        let shape = Shape::new(terms.lattice, figure.points(), &figure.colours(field)?);
        let mut piece = PieceInput::new(name, shape, least, most);
        piece.cost = field.get("cost").map(Field::cost).transpose()?.filter(|_| terms.heeds_costs);
        add(piece, field)?;
    }
    Ok(pieces)
}

/// The name of a piece of a set: `L`, or `L4` where sets share the letter. Its other hand is `l`,
/// and its fixed orientations are `La`, `Lb` and so on. A small `letter` stands for a shape that is
/// grown as the mirror image of its letter.
fn name(letter: &str, size: Option<usize>, form: Option<usize>, moves: Moves) -> String {
    let (capital, size) = (letter.to_ascii_uppercase(), size.map(|size| size.to_string()));
    let size = size.unwrap_or_default();
    match form {
        Some(nth) if moves == Moves::Fixed => {
            format!("{capital}{size}{}", char::from(b'a' + nth as u8))
        }
        Some(nth) if (nth == 0) != (letter == capital) => {
            format!("{}{size}", capital.to_ascii_lowercase())
        }
        _ => format!("{capital}{size}"),
    }
}

/// The least uses, unless the board decides that, and the most.
fn count(field: Field<'_>) -> Result<(Option<usize>, usize), ParseError> {
    let fault =
        || field.error("this is not a count", "a whole number from 0, \"any\", or `[least, most]`");
    let number = |field: Field<'_>| field.number().or(field.choice(&[("any", usize::MAX)]).ok());
    match (number(field), &field.list()[..]) {
        (Some(most), _) => Ok(((most == usize::MAX).then_some(0), most)),
        (None, &[least, most]) => match least.number().zip(number(most)).ok_or_else(fault)? {
            (least, most) if least <= most => Ok((Some(least), most)),
            _ => Err(field.error("the least count is above the most", "`[least, most]`")),
        },
        _ => Err(fault()),
    }
}
