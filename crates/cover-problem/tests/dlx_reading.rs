//! DLX text as people write it, well and badly.

use cover_problem::{DlxSource, Problem};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CLEAN: &str = "a 2|b 0:3|c | x y\na x:red\nb c y\nb x:rose\n";

#[test]
fn however_it_was_saved_it_reads_the_same() {
    let line_ends = [
        "\r\n",
        "\r\r\n",
        "\r",
        "\u{85}",
        "\u{2028}",
        " \n\n\t",
        "\n| a\n // b\n",
        "\u{85}| a\u{85}",
        "\n| a\u{2028}a\u{85}c\u{2029}b\n",
    ];
    let spaces = ["\t", "\u{a0}", "\u{3000}", "  \u{200b}"];
    let others =
        [format!("\u{feff}{CLEAN}\u{1a}"), CLEAN.trim().into(), CLEAN.replace("| x", "|x")];
    let ended = line_ends.map(|end| CLEAN.replace('\n', end));
    let spaced = spaces.map(|space| CLEAN.replace(' ', space));
    for text in ended.iter().chain(&spaced).chain(&others) {
        assert_eq!(Problem::from_dlx(text).unwrap().to_dlx(), CLEAN, "{text:?}");
    }
}

#[test]
fn each_fault_has_its_line_its_place_and_its_cause() {
    for (text, line, place, cause) in [
        ("", 1, "", "no problem here"),
        ("| only\n\n// comments", 1, "", "no problem here"),
        ("a b a\na", 1, "a", "named twice"),
        ("a | x | y", 1, "|", "a second `|`"),
        ("a | 2|x", 1, "2|x", "bounds only on primary items"),
        ("a b|x", 1, "b|x", "no number as its bound"),
        ("+1|a", 1, "+1|a", "no number as its bound"),
        ("3:1|a\na\na", 1, "3:1", "reversed"),
        ("1:4294967296|a", 1, "4294967296", "too large"),
        ("2| a", 1, "2|", "not an item"),
        ("1:2a", 1, "1:2a", "not an item"),
        ("a b // items\na b", 1, "//", "line of its own"),
        ("a b\r\n\r\na\rb c:red", 4, "c", "unknown item `c`"),
        ("a b\r\r\n| \u{2028}\r\r\nc", 3, "c", "unknown item `c`"),
        ("a //b\n//b c", 2, "c", "unknown item `c`"),
        ("a | x\na y:|", 2, "y", "unknown item `y`"),
        ("a | x\na x:::", 2, "x:::", "not an entry"),
        ("a b\na c\na", 2, "c", "unknown item `c`"),
        ("a\n\u{1b}[2J", 2, "\u{1b}[2J", "unknown item `\\u{1b}[2J`"),
        ("\u{1b}[1ma b\u{1b}[0m\na b\na", 1, "\u{1b}[1ma", "colour code"),
        ("a | x\nx:r a x:s", 2, "x:s", "`x` is in this option twice"),
        ("a | x\na:red x", 2, "a:red", "`a` is primary"),
        ("a | x\na x:", 2, "x:", "not an entry"),
        ("a | x\na x:r:s", 2, "x:r:s", "not an entry"),
        ("a\na|5", 2, "a|5", "a space before"),
        ("a\na | 5", 2, "|", "a cost to be one word"),
        ("a\na |12,50", 2, "|12,50", "not a number"),
        ("a\na |\u{2212}3", 2, "|\u{2212}3", "not a number"),
        ("a\na |1e-19", 2, "|1e-19", "more than 18 decimals"),
        ("a\na |1e19", 2, "|1e19", "10^19 or more"),
        ("a\na |6e18 |5e18", 2, "|5e18", "could overflow"),
        ("a\na |6e18\na |-5e18", 3, "|-5e18", "could overflow"),
        ("a b\na |1 b |2 b:x", 2, "b:x", "twice"),
        ("a\na | why", 2, "|", "line of its own"),
        ("a\na // why", 2, "//", "line of its own"),
        ("\nMy problem \na b\na\nb", 2, "My problem", "like a title"),
        ("Title: a test\nby me\n\na b c | x\na b c", 1, "Title: a test", "on line 4"),
    ] {
        let error = Problem::from_dlx(text).expect_err(text);
        assert_eq!((error.line(), &text[error.span()]), (line, place), "{text:?}: {error}");
        assert!(error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_line_that_starts_with_an_item_is_an_option() {
    for (text, options) in [
        ("a //b\na\n//b\n//b a\n//bb a\n// b", &["a", "//b", "//b a"][..]),
        ("a | //x\n//x:red a", &["//x:red a"]),
        ("a //\n// a\n// a comment\n//", &["// a", "//"]),
    ] {
        let source = DlxSource::parse(text).unwrap();
        let read = source.problem().options().map(|option| &text[source.span(option).unwrap()]);
        assert_eq!(read.collect::<Vec<_>>(), options);
    }
}

#[test]
fn a_colon_and_a_bar_are_colours() {
    let text = "a b | x\na x::\nb x:|\nb x::\n";
    let problem = Problem::from_dlx(text).unwrap();
    assert_eq!(problem.to_dlx(), text);
    assert_eq!(exact_cover::Solver::new(&problem).count().unwrap(), 1);
}

/// Text is either refused at a real place, or read so that writing it loses nothing.
fn read_or_refuse(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match DlxSource::parse(&text) {
        Ok(source) => {
            let problem = source.problem();
            let written = problem.to_dlx();
            let read = Problem::from_dlx(&written).unwrap();
            // The writer replaces a name that could be taken for a comment.
            assert!(read == *problem || text.contains("//") && read.to_dlx() == written);
            assert!(Problem::from_dlx(&problem.to_portable_dlx()).is_ok());
            assert!(problem.options().all(|o| text.get(source.span(o).unwrap()).is_some()));
        }
        Err(error) => {
            assert!(text.get(error.span()).is_some());
            assert!((1..=text.len() + 1).contains(&error.line()));
            assert!(!error.to_string().contains(char::is_control));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_bytes(bytes: Vec<u8>) {
        read_or_refuse(&bytes);
    }

    #[test]
    fn random_words(text in "(a|b|é|//|0|7|:|\\|| | |\n|\r|\u{a0}|\u{feff}|\u{2028}){0,16}") {
        read_or_refuse(text.as_bytes());
    }

    #[test]
    fn mutated_text(
        edits in prop::collection::vec(
            (0..CLEAN.len(), 0..3usize, prop::option::of(prop_oneof![
                any::<u8>(),
                prop::sample::select(CLEAN.as_bytes()),
            ])),
            1..4,
        )
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (start, length, byte) in edits {
            bytes.splice(start.min(bytes.len())..(start + length).min(bytes.len()), byte);
        }
        read_or_refuse(&bytes);
    }
}
