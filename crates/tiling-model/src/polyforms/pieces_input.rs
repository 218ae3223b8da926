//! Reads the pieces of a tiling's TOML: its sets, and each `[[piece]]`.

use puzzle_model::{Field, ParseError};

use super::kinds::{PieceInput, require_few};
use super::picture::{Figure, forms};
use super::sets::Set;
use super::shape::{Moves, Shape};
use crate::lattice::Lattice;

/// What the top of the file says of all pieces.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) lattice: Lattice,
    pub(super) moves: Moves,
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

/// All pieces, each with the value to blame for it.
pub(super) fn pieces<'a>(
    root: Field<'a>,
    sets: &[Set],
    terms: Terms,
) -> Result<Vec<(PieceInput, Field<'a>)>, ParseError> {
    let (mut pieces, mut cells) = (Vec::new(), 0);
    let mut add = |pieces: &mut Vec<_>, piece: PieceInput, blamed, whole: Field<'_>| {
        cells += piece.shape.points().len();
        pieces.push((piece, blamed));
        require_few(pieces.len(), cells).map_err(|(cause, limit)| whole.error(cause, limit))
    };
    for (set, field) in sets.iter().zip(root.get("set").map(Field::list).unwrap_or_default()) {
        for (letter, shape) in set.pieces() {
            let piece = PieceInput::new(letter.map(String::from), shape, None, 1);
            add(&mut pieces, piece, field, field)?;
        }
    }
    tell_sets_apart(&mut pieces);
    for field in root.get("piece").map(Field::list).unwrap_or_default() {
        field.allow(&["name", "shape", "count", "colours", "cost"])?;
        let (least, most) = field.get("count").map_or(Ok((None, 1)), count)?;
        let name = field.get("name").map(Field::text).transpose()?.map(str::to_owned);
        let drawn = field.require("shape", forms(terms.lattice))?;
        let figure = Figure::read(drawn, terms.lattice, false, terms.moves != Moves::Fixed)?;
        let shape = Shape::new(terms.lattice, figure.points(), &figure.colours(field)?);
        let mut piece = PieceInput::new(name, shape, least, most);
        piece.cost = field.get("cost").map(Field::cost).transpose()?.filter(|_| terms.heeds_costs);
        add(&mut pieces, piece, drawn, field)?;
    }
    Ok(pieces)
}

/// A letter that several sets use gets each piece's size after it, as in `I4` and `I5`.
fn tell_sets_apart(pieces: &mut [(PieceInput, Field<'_>)]) {
    let sizes: Vec<_> = (pieces.iter())
        .filter_map(|(piece, _)| Some((piece.name.clone()?, piece.shape.points().len())))
        .collect();
    for (piece, _) in pieces {
        let size = piece.shape.points().len();
        if let Some(name) = &mut piece.name
            && sizes.iter().any(|(other, other_size)| other == name && *other_size != size)
        {
            *name += &size.to_string();
        }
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
