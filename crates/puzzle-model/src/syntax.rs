//! The faults of a TOML parser, told to someone who has never heard of TOML.

const SETTING: &str = "a line such as `board = \"6x10\"`";
const IN_QUOTES: &str = "a number, or text in quotes such as \"6x10\"";
const LIST: &str = "a list such as `[\"a\", \"b\"]`";

/// A part of the parser's message, with the cause and the expectation. The first that fits is taken.
const FAULTS: &[(&str, &str, &str)] = &[
    ("duplicate key", "this is set twice", "it once; each further piece starts with `[[piece]]`"),
    ("multi-line", "a picture is not closed", "three quotes before it, and three after it"),
    ("escape", "a backslash has no meaning here", "text without one"),
    ("unicode", "a backslash has no meaning here", "text without one"),
    ("must be quoted", "this has no quotes around it", IN_QUOTES),
    ("opening quote", "this has no opening quote", IN_QUOTES),
    (
        "string",
        "these quotes are not closed",
        "a closing quote; a picture of several lines takes three",
    ),
    ("table", "this heading cannot be read", "`[[piece]]`, on a line of its own"),
    ("comma", "a comma is missing, or is one too many", LIST),
    ("array", "this list is not closed, or cannot be read", LIST),
    ("missing value", "nothing follows the `=`", IN_QUOTES),
    ("key with no value", "this line has no `=`", SETTING),
    ("comment", "this remark has a character that is not text", "plain text after the `#`"),
    ("unexpected key or value", "there is more on this line than one value", IN_QUOTES),
    ("key", "this line cannot be read", SETTING),
];

/// The cause and the expectation for the parser's `message` about this line.
pub(crate) fn plain_words(message: &str, line: &str) -> (&'static str, &'static str) {
    if line.contains(['“', '”', '‘', '’']) {
        return ("curly quotes are not read", "straight ones: \"");
    }
    let cause = message.split(", expected ").next().unwrap_or_default();
    let known = FAULTS.iter().find(|(part, ..)| cause.contains(part));
    known
        .map_or(("this value cannot be read", IN_QUOTES), |&(_, cause, expected)| (cause, expected))
}

#[test]
fn each_slip_is_told_in_plain_words() {
    for (text, cause) in [
        ("board = 6x10", "no quotes"),
        ("board = pent", "no quotes"),
        ("board = \"6x10", "not closed"),
        ("board = \"\"\"\n##\n", "picture is not closed"),
        ("board = ''\nboard = ''", "set twice"),
        ("board = ''\nset", "no `=`"),
        ("board = ['a' 'b']", "comma"),
        ("board = ['a'", "list is not closed"),
        ("board = ''\n[[piece", "heading"),
        ("board = “a”", "curly"),
        ("board = \"\\q\"", "backslash"),
    ] {
        let fault = crate::Document::new(text, &["board"]).read(|_| Ok(())).unwrap_err();
        assert!(fault.cause().contains(cause), "{text}: {fault}");
    }
}
