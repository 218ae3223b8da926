//! Holds the text to the size limits before any of it is stored.

use super::error::ParseError;
use super::lex::Lexer;

/// Refuses too many items, options or entries, without allocating.
pub(super) fn check_size(mut lexer: Lexer<'_>, limits: [usize; 3]) -> Result<(), ParseError> {
    let [most_items, most_options, most_entries] = limits;
    // A word and its separator take two bytes, so most texts are too short to need counting.
    if limits.iter().all(|limit| lexer.here().1.len() / 2 < *limit) {
        return Ok(());
    }
    let refuse = |word, what, limit| {
        Err(ParseError::at(word, format!("too many {what}"), format!("at most {limit}")))
    };
    if let Some(word) = lexer.by_ref().filter(|word| word.text != "|").nth(most_items) {
        return refuse(word, "items", most_items);
    }
    let (mut options, mut entries) = (0, 0);
    while lexer.next_line() {
        options += 1;
        for word in lexer.by_ref().filter(|word| !word.is_cost()) {
            entries += 1;
            if options > most_options {
                return refuse(word, "options", most_options);
            } else if entries > most_entries {
                return refuse(word, "entries", most_entries);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_allowed_and_one_more_is_refused_at_its_line() {
        let refusal = |limits| {
            let mut lexer = Lexer::new("a b | x\na x |5\n| no option\nb\n");
            lexer.next_line();
            check_size(lexer, limits).err().map(|error| error.to_string())
        };
        assert_eq!(refusal([3, 2, 3]), None);
        assert_eq!(refusal([2, 2, 3]).unwrap(), "line 1: too many items; expected at most 2");
        assert_eq!(refusal([3, 1, 3]).unwrap(), "line 4: too many options; expected at most 1");
        assert_eq!(refusal([3, 2, 1]).unwrap(), "line 2: too many entries; expected at most 1");
    }
}
