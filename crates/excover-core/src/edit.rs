//! Reads and changes the TOML of a tiling for an editor, and leaves its comments and layout alone.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml_edit::{Document, DocumentMut, Item, value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::{Error, Result};

const PIECE: &str = "piece";

/// The keys of one table, each with its value or the elements of its list, as text.
pub type Table = BTreeMap<String, Vec<String>>;

/// A change to a tiling. Table 0 is the top one, and the pieces count from 1.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Edit {
    /// Sets keys of a table.
    Set {
        /// Which one.
        table: usize,
        /// New keys are added in this order. A key with no value is removed.
        values: Vec<(String, Option<Value>)>,
    },
    /// Adds a piece after the others.
    Add {
        /// Its keys, in order.
        values: Vec<(String, Option<Value>)>,
    },
    /// Removes a piece.
    Remove {
        /// Which one.
        table: usize,
    },
}

/// What a key can be set to.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// A word or a picture.
    Text(String),
    /// A count.
    Integer(i64),
    /// A cost.
    Float(f64),
    /// Sets of pieces, or a range.
    List(Vec<Value>),
}

impl Value {
    fn to_toml(&self) -> toml_edit::Value {
        match self {
            Self::Text(text) => text.into(),
            Self::Integer(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::List(values) => values.iter().map(Self::to_toml).collect(),
        }
    }
}

/// The top table and then each piece; or nothing if the text is not TOML, or has other tables.
pub fn tables(text: &str) -> Option<Vec<Table>> {
    let word = |value: &toml_edit::Value| {
        value.as_str().or_else(|| text.get(value.span()?)).map(str::to_owned)
    };
    let entry = |(key, item): (&str, &Item)| {
        let words = match item.as_value().filter(|_| key != PIECE)? {
            toml_edit::Value::Array(list) => list.iter().map(word).collect::<Option<_>>()?,
            single => vec![word(single)?],
        };
        Some((key.to_owned(), words))
    };
    let document = Document::parse(text).ok()?;
    let top = document.iter().filter(|(key, item)| !(*key == PIECE && item.is_array_of_tables()));
    let pieces = pieces(&document).map(|piece| piece.iter().map(entry).collect());
    [top.map(entry).collect()].into_iter().chain(pieces).collect()
}

fn pieces(top: &toml_edit::Table) -> impl Iterator<Item = &toml_edit::Table> {
    top.get(PIECE).and_then(Item::as_array_of_tables).into_iter().flatten()
}

impl Edit {
    /// The text with this change.
    pub(crate) fn apply(&self, text: &str) -> Result<String> {
        let with_values = |text: String, table: usize, values: &[(String, Option<Value>)]| {
            values.iter().try_fold(text, |text, (key, value)| match value {
                Some(value) => with_value(&text, table, key, value),
                None => without_key(&text, table, key),
            })
        };
        let edited = tables(text).and_then(|tables| match self {
            Self::Set { table, values } => with_values(text.to_owned(), *table, values),
            Self::Add { values } => {
                with_values(format!("{}\n\n[[{PIECE}]]\n", text.trim_end()), tables.len(), values)
            }
            Self::Remove { table } => without_piece(text, *table),
        });
        edited.ok_or_else(|| Error::refused("this file cannot be changed so; edit it as text"))
    }
}

fn table_of<'a>(document: &'a Document<&str>, table: usize) -> Option<&'a toml_edit::Table> {
    [document.as_table()].into_iter().chain(pieces(document)).nth(table)
}

fn with_value(text: &str, table: usize, key: &str, new: &Value) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let Some((key, old)) = table_of(&document, table)?.get_key_value(key) else {
        return with_key(text, table, key, new);
    };
    let (old, span) = (old.as_value()?, old.span()?);
    let (written, start) = (text.get(span.clone())?, line_start(text, key.span()?.start)?);
    let new = in_same_quotes(written, old, new).unwrap_or_else(|| new.to_toml().to_string());
    Some(
        [&text[..start], &comments(written), &text[start..span.start], &new, &text[span.end..]]
            .concat(),
    )
}

/// The `new` text in place of the `old`, if the quotes that it is `written` in can hold it.
fn in_same_quotes(written: &str, old: &toml_edit::Value, new: &Value) -> Option<String> {
    let (old, Value::Text(new)) = (old.as_str()?, new) else { return None };
    let quotes = if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
    let (inner, close) = written.split_at_checked(written.len().checked_sub(quotes)?)?;
    let same = match inner.strip_suffix(old) {
        Some(open) => [open, new, close].concat(),
        None => ["\"", &new.replace('\n', "\\n"), "\""].concat(),
    };
    (same.parse::<toml_edit::Value>().ok()?.as_str()? == new).then_some(same)
}

fn with_key(text: &str, table: usize, key: &str, new: &Value) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let table = match table.checked_sub(1) {
        None => document.as_table_mut(),
        Some(piece) => document.get_mut(PIECE)?.as_array_of_tables_mut()?.get_mut(piece)?,
    };
    table.insert(key, value(new.to_toml()));
    Some(document.to_string())
}

fn without_key(text: &str, table: usize, key: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let Some((key, item)) = table_of(&document, table)?.get_key_value(key) else {
        return Some(text.to_owned());
    };
    let (before, kept, after) = without_lines(text, key.span()?.start..item.span()?.end)?;
    Some([before, &kept, after].concat())
}

fn without_piece(text: &str, table: usize) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let piece = pieces(&document).nth(table.checked_sub(1)?)?;
    let header = piece.span()?;
    let end = piece.iter().filter_map(|(_, item)| Some(item.span()?.end)).max();
    let (before, kept, after) = without_lines(text, header.start..end.unwrap_or(header.end))?;
    let before = before.strip_suffix('\n').filter(|rest| rest.ends_with('\n')).unwrap_or(before);
    Some([before, &kept, after].concat())
}

/// The text before the lines of a span, their comments, and the text after them. To remove an entry
/// from the document instead would also remove the comments above it.
fn without_lines(text: &str, span: Range<usize>) -> Option<(&str, String, &str)> {
    let start = line_start(text, span.start)?;
    let end = text.get(span.end..)?.find('\n').map_or(text.len(), |rest| span.end + rest + 1);
    Some((&text[..start], comments(&text[start..end]), &text[end..]))
}

fn line_start(text: &str, at: usize) -> Option<usize> {
    Some(text.get(..at)?.rfind('\n').map_or(0, |end| end + 1))
}

/// Those in a part of the text that goes, each on a line of its own.
fn comments(part: &str) -> String {
    let comments = Source::new(part).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.flat_map(|token| [&part[token.span().start()..token.span().end()], "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\
# é😀
board  =  '1x2' # mine
# how they move
moves = 'fixed' # why
set = [
  'dominoes', # two
  \"trominoes\",
]

# the first
[[piece]]
shape = '##' # long
cost = 1.50

[[piece]]
shape = '#'
# the end
";

    fn edited(edit: &str) -> Result<String> {
        serde_json::from_str::<Edit>(edit).unwrap().apply(FILE)
    }

    #[test]
    fn values_are_read_as_they_were_written() {
        let found = tables(FILE).unwrap();
        assert_eq!(found[0]["set"], ["dominoes", "trominoes"]);
        assert_eq!((found.len(), &found[1]["cost"][..]), (3, &["1.50".to_owned()][..]));
        for other in ["board = ", "[other]", "a.b = 1", "piece = [{ shape = '#' }]"] {
            assert_eq!(tables(other), None, "{other}");
        }
    }

    #[test]
    fn an_edit_changes_only_its_own_lines() {
        for (edit, old, new) in [
            (
                r###"{"kind":"set","table":0,"values":[["board","##\n#.\n"]]}"###,
                "'1x2'",
                "\"\"\"\n##\n#.\n\"\"\"",
            ),
            (
                r#"{"kind":"set","table":0,"values":[["moves",null],["empty",null]]}"#,
                "moves = 'fixed' # why\n",
                "# why\n",
            ),
            (r#"{"kind":"set","table":0,"values":[["board","2x2"]]}"#, "'1x2'", "'2x2'"),
            (
                r#"{"kind":"set","table":0,"values":[["set","soma"]]}"#,
                "set = [\n  'dominoes', # two\n  \"trominoes\",\n]",
                "# two\nset = \"soma\"",
            ),
            (r#"{"kind":"set","table":0,"values":[["empty",2]]}"#, ",\n]\n", ",\n]\nempty = 2\n"),
            (
                r#"{"kind":"set","table":1,"values":[["cost",0.25],["count",[1,"any"]]]}"#,
                "1.50\n",
                "0.25\ncount = [1, \"any\"]\n",
            ),
            (
                r#"{"kind":"add","values":[["name","A"]]}"#,
                "end\n",
                "end\n\n[[piece]]\nname = \"A\"\n",
            ),
            (
                r#"{"kind":"remove","table":1}"#,
                "[[piece]]\nshape = '##' # long\ncost = 1.50\n",
                "# long\n",
            ),
            (r#"{"kind":"remove","table":2}"#, "\n[[piece]]\nshape = '#'\n", ""),
        ] {
            assert_eq!(edited(edit).unwrap(), FILE.replace(old, new), "{edit}");
        }
    }

    #[test]
    fn any_name_stays_text() {
        let name = "\"'\\\n]] # \u{1b}";
        let values = vec![("name".to_owned(), Some(Value::Text(name.to_owned())))];
        let text = Edit::Set { table: 2, values }.apply(FILE).unwrap();
        assert_eq!(tables(&text).unwrap()[2]["name"], [name]);
    }

    #[test]
    fn a_table_that_is_not_there_is_refused() {
        for edit in [
            r#"{"kind":"remove","table":0}"#,
            r#"{"kind":"remove","table":3}"#,
            r#"{"kind":"set","table":3,"values":[["cost",1]]}"#,
            r#"{"kind":"set","table":0,"values":[["piece",1]]}"#,
        ] {
            assert!(matches!(edited(edit), Err(Error::Refused(_))), "{edit}");
        }
    }
}
