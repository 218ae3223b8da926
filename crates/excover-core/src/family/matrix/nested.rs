//! Cuts a nested list into rows and cells, as Python, NumPy, JSON, C# and their like print one.

use std::ops::ControlFlow;

use exact_cover::Problem;
use puzzle_model::{ParseError, line_number, quoted};

use super::cell::{bit, number};

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    /// A number, a truth value, or a name of the language such as `new` or `dtype`.
    Word(&'a str),
    /// What stands between quotes.
    Text(&'a str),
}

/// The tokens of a text with their places, without comments, array types and the calls around values.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// For each bracket that is open, whether it is that of a call, as in `array(` or `int64(`.
    calls: Vec<bool>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0, calls: Vec::new() }
    }

    /// Moves past the next of these characters, or to the end.
    fn skip_past(&mut self, ends: &[char]) {
        self.at = self.text[self.at..].find(ends).map_or(self.text.len(), |end| self.at + end + 1);
    }

    /// `None` for a word that names a call or an array type.
    fn word(&mut self) -> Option<Token<'a>> {
        let rest = &self.text[self.at..];
        let word = &rest[..rest.find(is_break).unwrap_or(rest.len())];
        self.at += word.len();
        if self.text[self.at..].starts_with('(') {
            self.at += 1;
            self.calls.push(true);
        } else if self.text[self.at..].starts_with('[') && !word.ends_with(['!', ':']) {
            while self.text[self.at..].starts_with('[') {
                self.skip_past(&[']']);
            }
        } else {
            // NumPy 2 prints `np.True_` in a list.
            let value = word.strip_prefix("np.").and_then(|rest| rest.strip_suffix('_'));
            return Some(Token::Word(value.unwrap_or(word)));
        }
        None
    }
}

fn is_break(character: char) -> bool {
    character.is_whitespace() || "[](){},;=\"'`#\u{feff}\u{200b}\x1a".contains(character)
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (start, rest) = (self.at, &self.text[self.at..]);
            let first = rest.chars().next()?;
            if first == '#' || rest.starts_with("//") {
                self.skip_past(&['\n', '\r']);
                continue;
            } else if !is_break(first) {
                match self.word() {
                    Some(word) => return Some((start, word)),
                    None => continue,
                }
            }
            self.at += first.len_utf8();
            match first {
                '[' | '(' | '{' => {
                    self.calls.push(false);
                    return Some((start, Token::Open));
                }
                ']' | ')' | '}' if self.calls.pop() == Some(true) => {}
                ']' | ')' | '}' => return Some((start, Token::Close)),
                '"' | '\'' => {
                    self.skip_past(&[first, '\n', '\r']);
                    let inner = self.text[start + 1..self.at].trim_end_matches([first, '\n', '\r']);
                    return Some((start, Token::Text(inner)));
                }
                _ => {}
            }
        }
    }
}

/// Whether a text keeps its zeros and ones in brackets, as no table with labels in brackets does.
pub fn is_nested(sample: &str) -> bool {
    let (mut depth, mut inside, mut before, mut after) = (0_usize, 0, 0, 0);
    let mut tokens = Tokens::new(sample);
    for _ in 0..10_000 {
        match tokens.next() {
            Some((_, Token::Open)) => depth += 1,
            Some((_, Token::Close)) => depth = depth.saturating_sub(1),
            Some((_, Token::Word(word))) if depth > 0 => inside += usize::from(bit(word).is_some()),
            Some((_, Token::Word(word))) if bit(word).is_some() && tokens.calls.is_empty() => {
                *if inside == 0 { &mut before } else { &mut after } += 1;
            }
            _ => {}
        }
    }
    inside > before && before < 2 && after == 0
}

/// Shows `visit` the place and the cells of each innermost list.
///
/// # Errors
///
/// The lists are not the rows of one matrix.
pub fn each_row<'a, B>(
    text: &'a str,
    mut visit: impl FnMut(usize, Vec<&'a str>) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, ParseError> {
    let fault = |at: usize, cause: &str, expected: &str| {
        let span = at..text.ceil_char_boundary(at + 1);
        Err(ParseError::new(line_number(text, at), span, cause, expected))
    };
    let (mut tokens, mut open, mut cells) =
        (Tokens::new(text), Vec::new(), Vec::<(usize, &str)>::new());
    // The depth of the rows, and whether the list around them has ended.
    let (mut row_depth, mut has_ended, mut is_innermost) = (None, false, false);
    let mut flat_lists = Vec::new();
    while let Some((at, token)) = tokens.next() {
        flat_lists.extend(open.first().filter(|_| {
            token == Token::Close && is_innermost && open.len() == 1 && flat_lists.len() < 2
        }));
        match token {
            // Such as `shape=(3, 4)`, within `array(`.
            _ if has_ended && tokens.calls.contains(&true) => {}
            _ if tokens.calls.len() > 8 => {
                return fault(at, "these lists are nested too deeply", "a list of rows");
            }
            Token::Open if has_ended => {
                return fault(at, "a second list starts here", "one matrix");
            }
            Token::Word(word) if word.starts_with("...") || word == "…" => {
                return fault(
                    at,
                    "`...` stands for cells that were left out in printing",
                    "all of them, as `tolist()` gives",
                );
            }
            Token::Word(word) if word.ends_with(':') && !open.is_empty() => {
                return fault(at, "this is a mapping, which may hold columns", "a list of rows");
            }
            Token::Word(cell) | Token::Text(cell) if is_innermost => {
                if cells.len() == Problem::MAX_ITEMS {
                    return fault(
                        at,
                        "this row is too long",
                        &format!("at most {} cells", Problem::MAX_ITEMS),
                    );
                }
                cells.push((at, cell));
            }
            Token::Word(word) if !open.is_empty() && is_value(word) => {
                return fault(at, &format!("{} is in no row", quoted(word)), "a list of rows");
            }
            Token::Word(_) | Token::Text(_) => {}
            Token::Open => {
                if let Some((at, word)) = cells.drain(..).find(|(_, word)| is_value(word)) {
                    return fault(at, &format!("{} is in no row", quoted(word)), "a list of rows");
                }
                open.push(at);
                is_innermost = true;
            }
            Token::Close => {
                let Some(start) = open.pop() else {
                    return fault(at, "this closes no list", "brackets in pairs");
                };
                if !std::mem::take(&mut is_innermost) {
                    has_ended = open.is_empty();
                } else if *row_depth.get_or_insert(open.len()) != open.len() || open.len() > 1 {
                    return fault(start, "these lists are nested too deeply", "a list of rows");
                } else if cells.is_empty() {
                    return fault(start, "this row is empty", "a cell for each column");
                } else if let stop @ ControlFlow::Break(_) =
                    visit(start, cells.drain(..).map(|cell| cell.1).collect())
                {
                    return Ok(stop);
                }
            }
        }
    }
    match open.last() {
        Some(&at) => fault(at, "this list is never closed", "the rest of the matrix"),
        // Its rows could end at semicolons or at line ends, as in MATLAB, or be run together.
        None if let [at] = flat_lists[..] => fault(
            at,
            "this is one list, with no rows in it",
            "a list for each row, as in `[[1, 0], [0, 1]]`",
        ),
        None => Ok(ControlFlow::Continue(())),
    }
}

fn is_value(word: &str) -> bool {
    bit(word).is_some() || number(word).is_some()
}
