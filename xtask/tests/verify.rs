//! `verify` passes what is right, and fails on each kind of wrong.

use std::path::Path;
use std::process::Command;

const GAME: &str = "2 2 2\n1 1  2 2\n1 2\n1 2\n\n0 0 0\n";
const RIGHT: [(&str, &str); 7] = [
    ("domino/game.in", GAME),
    ("domino/game.counts", "1\n"),
    ("domino/game.out", "nn\nuu\n0\n\n"),
    ("tiling/pair.toml", "board = '2x2'\n[[piece]]\nshape = '##'\ncount = 2\n"),
    ("tiling/pair.counts", "2\n"),
    ("tiling/pair.symmetry.counts", "1\n"),
    ("refused/solve-unknown-item-line2.dlx", "a\na b\n"),
];

fn write(folder: &Path, (name, text): (&str, &str)) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), text).unwrap();
}

/// The lines of failure when these files join or replace the right ones.
fn failures(changes: &[(&str, &str)], arguments: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    RIGHT.iter().chain(changes).for_each(|&file| write(folder.path(), file));
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.env("EXCOVER", Path::new(env!("CARGO_BIN_EXE_xtask")).with_file_name("excover"));
    let output = command.arg("verify").arg(folder.path()).args(arguments).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let failures: Vec<_> =
        report.lines().filter(|l| l.starts_with("FAIL")).map(Into::into).collect();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), failures.is_empty(), "{report}{complaint}");
    failures
}

#[test]
fn right_cases_pass_and_each_fault_fails_alone() {
    assert_eq!(failures(&[], &["--", "-j1", "--engine", "links"]), [""; 0]);
    for (change, reason) in [
        (("domino/game.counts", "2\n"), "has the count 1; expected 2"),
        (("domino/game.counts", "1\n1\n"), "1 counts; expected 2"),
        (("domino/game.out", "[]\n[]\n0\n\n"), "the .out file is wrong"),
        (("domino/other.in", GAME), "other.counts"),
        (("tiling/pair.symmetry.counts", "2\n"), "--up-to-symmetry"),
        (("refused/solve-unknown-item-line2.dlx", "a\n\na b\n"), "expected line 2"),
        (("refused/solve-unknown-item-line2.dlx", "a\na\n"), "expected exit 2"),
    ] {
        let failures = failures(&[change], &[]);
        assert!(
            matches!(&failures[..], [only] if only.contains(reason)),
            "{change:?}: {failures:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_binary_that_draws_a_wrong_picture_fails() {
    // This builds the real binary.
    assert_eq!(failures(&[], &["--only", "domino"]), [""; 0]);
    // The same, but for turning the tiles of its picture on their sides.
    let spoiler = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/draws-wrongly");
    let failures = failures(&[], &["--only", "domino", "--binary", spoiler]);
    assert!(failures[0].contains("the answer is wrong: exit status: 1"), "{failures:?}");
}
