//! Reads an edge-matching puzzle's TOML.

use puzzle_model::{Document, Field, ParseError, dimensions, is_frame, plural, quoted};
use unicode_width::UnicodeWidthStr;

use super::{Edges, Frame};
use crate::board::{Board, Form, MOST_SLOTS};
use crate::labels::{Label, Labels};
use crate::matching::Rules;

const LONGEST_LABEL: usize = 24;
const BOARDS: &str = "a board such as \"square 3x3\", \"triangle 4\" or \"hexagon 2\"";

pub(super) fn edges(text: &str) -> Result<Edges, ParseError> {
    let document = Document::new(text, &["board", "match", "rim", "moves", "pieces"]);
    let mut warnings = document.warnings().to_vec();
    document.read(|root| {
        let board = board(root.require("board", BOARDS)?)?;
        let rule = root.require("match", "`match = \"opposite\"` or `match = \"same\"`")?;
        let mut labels = Labels::new(rule.choice(&[("opposite", true), ("same", false)])?);
        let pieces_turn = root.get("moves").map_or(Ok(true), |field| turn(field, &board))?;
        let list = root.require("pieces", "a list such as `pieces = [\"aBcD\", \"AbCd\"]`")?;
        let pieces = list.list().into_iter().map(|field| piece(field, board.sides, &mut labels));
        let pieces: Vec<_> = pieces.collect::<Result<_, _>>()?;
        if pieces.len() > board.slots.len() {
            let cause = format!("some of the {} pieces will be left over", pieces.len());
            warnings.push(list.error(cause, format!("{} to fill the board", board.slots.len())));
        }
        let rim =
            root.get("rim").map(|field| rim(field, board.rim.len(), &mut labels)).transpose()?;
        let matching = Rules { board, labels, pieces, rim, pieces_turn }.encode();
        let matching =
            matching.map_err(|cause| list.error(cause, "fewer pieces or a smaller board"))?;
        Ok(Edges { frame: Frame::new(&matching.rules), matching, warnings })
    })
}

fn board(field: Field<'_>) -> Result<Board, ParseError> {
    let text = field.text()?.trim().to_lowercase();
    let (word, size) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let form = match (word.trim(), dimensions(size).as_deref()) {
        ("square", Some(&[rows, columns])) => Form::Square { rows, columns },
        ("square", Some(&[side])) => Form::Square { rows: side, columns: side },
        ("triangle", Some(&[side])) => Form::Triangle(side),
        ("hexagon", Some(&[side])) => Form::Hexagon(side),
        _ => return Err(field.error(format!("{} is not a board", quoted(&text)), BOARDS)),
    };
    Board::new(form).ok_or_else(|| {
        field.error(
            "the board is empty or too large",
            format!("1 to {MOST_SLOTS} places for pieces"),
        )
    })
}

/// Whether pieces turn.
fn turn(field: Field<'_>, board: &Board) -> Result<bool, ParseError> {
    let turn = field.choice(&[("rotate", true), ("fixed", false)])?;
    if !turn && board.sides == 3 {
        let cause = "a triangle must turn to point up in one place and down in the next";
        return Err(field.error(cause, "`moves = \"rotate\"`, or a square board"));
    }
    Ok(turn)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// The words of a text, or the characters of a single word.
fn names(text: &str) -> Vec<&str> {
    match words(text)[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        ref words => words.to_vec(),
    }
}

fn label(field: Field<'_>, name: &str, labels: &mut Labels) -> Result<Label, ParseError> {
    let is_unprintable = |c: char| c.is_control() || is_frame(c);
    if name.width() == 0 || name.contains(is_unprintable) || name.chars().count() > LONGEST_LABEL {
        let expected = format!("1 to {LONGEST_LABEL} visible characters, none of them box drawing");
        return Err(field.error(format!("{} cannot be a label", quoted(name)), expected));
    }
    labels.add(name).ok_or_else(|| {
        let cause = format!("{} has no opposite", quoted(name));
        field
            .error(cause, "letters, capital for a head and small for a tail, or `match = \"same\"`")
    })
}

fn piece(field: Field<'_>, sides: usize, labels: &mut Labels) -> Result<Vec<Label>, ParseError> {
    let texts = field.list().into_iter().map(Field::text).collect::<Result<Vec<_>, _>>()?;
    let parted = texts.iter().find(|text| words(text).len() > 1);
    if let Some(text) = parted.filter(|_| texts.len() == sides) {
        let cause = format!("the label {} is several words", quoted(text));
        return Err(field.error(cause, "no space, comma or semicolon within a label"));
    }
    let names = match texts[..] {
        [text] => names(text),
        _ => texts.into_iter().flat_map(words).collect(),
    };
    if names.len() != sides {
        let cause = format!("this piece has {}", plural(names.len(), "edge"));
        return Err(field.error(cause, format!("{sides} characters, or {sides} words")));
    }
    names.into_iter().map(|name| label(field, name, labels)).collect()
}

fn rim(field: Field<'_>, length: usize, labels: &mut Labels) -> Result<Vec<Label>, ParseError> {
    let has_words = labels.names().iter().any(|name| name.chars().count() > 1);
    let mut rim = Vec::new();
    for element in field.list() {
        let text = element.text()?;
        for name in if has_words { words(text) } else { names(text) } {
            rim.push(label(element, name, labels)?);
        }
    }
    match rim[..] {
        [only] => Ok(vec![only; length]),
        _ if rim.len() == length => Ok(rim),
        _ => {
            let cause = format!("the rim has {}", plural(rim.len(), "label"));
            Err(field.error(cause, format!("one, or {length} clockwise from the top left corner")))
        }
    }
}
