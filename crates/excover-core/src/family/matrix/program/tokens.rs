//! The words of CPLEX's LP format, which need no spaces between them.

use std::cmp::Ordering;

use puzzle_model::{Line, part_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Name,
    Number,
    /// 1 or -1.
    Sign(i8),
    /// How the left side stands to the right. The strict ones are written for the others.
    Relation(Ordering),
    Colon,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) word: Line<'a>,
    pub(super) starts_line: bool,
}

pub(super) fn tokens(line: Line<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    let pieces = line.words().flat_map(|word| {
        let mut start = 0;
        std::iter::from_fn(move || {
            let (kind, length) = first(&word.text()[start..])?;
            start += length;
            Some((kind, part_of(word, start - length..start)))
        })
    });
    pieces.enumerate().map(|(place, (kind, word))| Token { kind, word, starts_line: place == 0 })
}

/// The kind and the bytes of the token with which a text starts.
fn first(text: &str) -> Option<(Kind, usize)> {
    let digits_from = |start: usize| {
        start
            + text[start..]
                .bytes()
                .take_while(|byte| byte.is_ascii_digit() || *byte == b'.')
                .count()
    };
    Some(match text.as_bytes() {
        [] => return None,
        [b'+', ..] => (Kind::Sign(1), 1),
        [b'-', ..] => (Kind::Sign(-1), 1),
        [b':', ..] => (Kind::Colon, 1),
        [b'<', b'=', ..] | [b'=', b'<', ..] => (Kind::Relation(Ordering::Less), 2),
        [b'>', b'=', ..] | [b'=', b'>', ..] => (Kind::Relation(Ordering::Greater), 2),
        [b'=', b'=', ..] => (Kind::Relation(Ordering::Equal), 2),
        [byte @ (b'<' | b'=' | b'>'), ..] => (Kind::Relation(byte.cmp(&b'=')), 1),
        [b'[' | b']' | b'*' | b'^', ..] => (Kind::Other, 1),
        [b'0'..=b'9' | b'.', ..] => {
            let end = digits_from(0);
            match text.as_bytes()[end..] {
                [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
                    (Kind::Number, digits_from(end + 2))
                }
                _ => (Kind::Number, end),
            }
        }
        _ => {
            (Kind::Name, text.find(['+', '-', ':', '<', '=', '>', '*', '^']).unwrap_or(text.len()))
        }
    })
}
