//! Finds the game IDs of Simon Tatham's collection in a line, among captions and web addresses.

use std::ops::Range;

use puzzle_model::{Line, ParseError, part_of, plural};

use super::numbers::{HIGHEST, Number, at_most, characters, is_separator, packed};

/// With fewer digits after a colon, it is more likely a time of day.
const FEWEST_CELLS: usize = 6;

/// What stands around a colon.
#[derive(Clone, Copy)]
pub(super) struct GameId<'a> {
    line: Line<'a>,
    highest: Option<usize>,
    grid: Line<'a>,
}

/// The last colon of a line is taken for a game ID's, and any before it that looks like one.
pub(super) fn game_ids(line: Line<'_>) -> impl Iterator<Item = GameId<'_>> {
    let text = line.text();
    let mut colons = marks(text, ':', "%3A").peekable();
    let mut start = 0;
    let all = std::iter::from_fn(move || {
        let colon = colons.next()?;
        let highest = text[size(text, start..colon.start)].parse().ok();
        start = colon.end;
        let end = colons.peek().map(|next| size(text, start..next.start).start);
        let id = GameId { line, highest, grid: part_of(line, start..end.unwrap_or(text.len())) };
        Some(if end.is_some() { id.before_a_caption() } else { Some(id) })
    });
    all.flatten()
}

/// The refusal of an ID such as `6#1234`, which takes the game's own generator to make a grid of.
pub(super) fn random_seed(line: Line<'_>) -> Option<ParseError> {
    let text = line.text();
    let last = marks(text, '#', "%23").last()?;
    let (size, seed) = (size(text, 0..last.start), &text[last.end..]);
    let seed = seed.trim_end_matches(is_separator);
    let is_seed = !seed.is_empty() && seed.chars().all(char::is_alphanumeric);
    (is_seed && !size.is_empty() && !text[..last.start].ends_with(' ')).then(|| {
        part_of(line, size.start..last.end + seed.len()).error(
            "this is a random seed, from which only the game itself can make the grid",
            "the descriptive ID, such as `2:002101122101`: in the game, copy it from \
             Game > Specific, or from the link \"by game ID\"",
        )
    })
}

/// Each place of a character, as it is or as a web address escapes it.
fn marks(text: &str, mark: char, escaped: &'static str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices([mark, '%']).filter_map(move |(at, found)| match found {
        "%" => Some(at..at + escaped.len()).filter(|place| {
            text.get(place.clone()).is_some_and(|e| e.eq_ignore_ascii_case(escaped))
        }),
        _ => Some(at..at + 1),
    })
}

/// The place of the number at the end of `head`, which is empty if there is none.
fn size(text: &str, head: Range<usize>) -> Range<usize> {
    // Letters after the size name a difficulty, which does not change the grid.
    let sized = text[head.clone()].trim_end().trim_end_matches(|c: char| c.is_ascii_lowercase());
    let caption = sized.trim_end_matches(|c: char| c.is_ascii_digit());
    // The digits of an escaped `#` or space are no part of it.
    let escape = if caption.ends_with('%') { 2 } else { 0 };
    head.start + sized.len().min(caption.len() + escape)..head.start + sized.len()
}

impl<'a> GameId<'a> {
    /// Whether it is one, right or mistyped, rather than a title with a time in it.
    pub(super) fn is_likely(self) -> bool {
        let digits = characters(self.grid).take_while(|(c, _)| matches!(c, '0'..='9' | '[' | ']'));
        self.highest.is_some() && digits.take(FEWEST_CELLS).count() == FEWEST_CELLS
    }

    /// Without the caption of the next ID; `None` if it is all a part of that caption.
    fn before_a_caption(self) -> Option<Self> {
        let wanted = cells(self.highest?.min(HIGHEST));
        let up_to = |word: Line<'_>| Self {
            grid: part_of(self.grid, 0..word.span().end - self.grid.span().start),
            ..self
        };
        let mut words = self.grid.split(is_separator);
        let (first, mut found) = (words.clone().next()?, 0);
        let last = words.find(|&word| {
            found += packed(word).count();
            found >= wanted
        });
        let whole =
            last.map(up_to).filter(|id| found == wanted && packed(id.grid).all(|n| n.is_ok()));
        Some(whole.unwrap_or(up_to(first))).filter(|id| id.is_likely())
    }

    /// The highest number, and the grid in reading order.
    pub(super) fn read(self) -> Result<(usize, Vec<Number<'a>>), ParseError> {
        let highest = self.highest.filter(|&size| size <= HIGHEST).ok_or_else(|| {
            let expected = format!("the highest number, at most {HIGHEST}, before the colon");
            self.line.error("this is not a game ID", expected)
        })?;
        let cells = cells(highest);
        let (numbers, count) = at_most(cells + 1, packed(self.grid))?;
        if count != cells {
            let cause = format!("the game ID has {}", plural(count, "number"));
            let expected = format!("{cells}, for {} rows of {}", highest + 1, highest + 2);
            return Err(match numbers.get(cells) {
                Some((_, extra)) => extra.error(cause, expected),
                None => self.grid.error_after(cause, expected),
            });
        }
        Ok((highest, numbers))
    }
}

fn cells(highest: usize) -> usize {
    (highest + 1) * (highest + 2)
}
