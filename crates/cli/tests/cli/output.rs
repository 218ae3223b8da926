//! Output files and pipes.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::scratch::Scratch;

const COUNT: &str = "solve fixtures/solve/queens-8.dlx --count";

#[test]
fn a_run_that_fails_leaves_the_old_file_and_nothing_else() {
    let scratch = Scratch::with_endless_problem();
    scratch.write("output.txt", "old");
    scratch.write("input.txt", scratch.read("fixtures/refused/triangle-digit-line3.in"));
    scratch.write("games", "1 2 1\n0 0\n0 0\n\n1 2 1\n0 0\n0 ?\n");
    let before = scratch.names("");
    scratch.run("triangle").fails(2, &["line 3"]);
    scratch.run("domino games -o output.txt").fails(2, &["line 7"]);
    scratch.run("solve endless.dlx --all --timeout 0.3 -o output.txt").fails(3, &["at least"]);
    assert_eq!((scratch.read("output.txt"), scratch.names("")), ("old".to_owned(), before));
}

#[test]
fn a_long_list_is_the_same_in_a_file_as_in_a_pipe() {
    let scratch = Scratch::new();
    let list = "tiling fixtures/tiling/dominoes-6x6.toml --all";
    assert_eq!(scratch.answer(&format!("{list} -o list")), "");
    assert!(scratch.read("list") == scratch.answer(&format!("{list} -o -")));
}

#[test]
fn links_and_permissions_survive() {
    let scratch = Scratch::new();
    let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
    scratch.write("real", "old");
    fs::set_permissions(scratch.path("real"), Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("fixtures/link", "../real"), ("dangling", "new")] {
        symlink(target, scratch.path(link)).unwrap();
        scratch.sh(&format!("umask 022; excover {COUNT} -o {link}"));
        assert!(scratch.path(link).is_symlink());
    }
    assert_eq!((&*scratch.read("real"), mode("real")), ("92\n", 0o640));
    assert_eq!((&*scratch.read("new"), mode("new")), ("92\n", 0o644));
}

#[test]
fn pipes_and_descriptors_are_written_in_place() {
    let scratch = Scratch::new();
    let through_a_fifo = scratch.sh(&format!("mkfifo f; excover {COUNT} -o f & cat f; test -p f"));
    assert_eq!((through_a_fifo.status, &*through_a_fifo.out), (Some(0), "92\n"));
    scratch.write("log", "earlier\n");
    scratch.answer(&format!("{COUNT} -o /dev/fd/1 >> log"));
    assert_eq!(scratch.read("log"), "earlier\n92\n");
}

#[test]
fn a_place_that_cannot_be_written_is_found_before_the_search() {
    let scratch = Scratch::with_endless_problem();
    symlink("loop", scratch.path("loop")).unwrap();
    for place in ["nowhere/out", "fixtures", "folder/", "loop"] {
        scratch.run(&format!("solve endless.dlx --count -o {place}")).fails(1, &["cannot write"]);
    }
    scratch.run("solve endless.dlx --count --checkpoint nowhere/c").fails(1, &["cannot write"]);
}

#[test]
fn the_output_never_replaces_a_file_that_is_read() {
    let scratch = Scratch::new();
    scratch.write("p", "a\na\n");
    scratch.write("answer", "a\n");
    symlink("p", scratch.path("link")).unwrap();
    for flags in ["-o ./p", "-o link", "--check answer -o answer", "--count --checkpoint c -o c"] {
        scratch.run(&format!("solve p {flags}")).fails(2, &["would destroy"]);
    }
    scratch.run("solve -o p < p").fails(2, &["would destroy p"]);
    assert_eq!(scratch.read("p") + &scratch.read("answer"), "a\na\na\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let scratch = Scratch::with_endless_problem();
    let mut listing = scratch.start("solve endless.dlx --all");
    listing.child().stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
    let ran = listing.wait();
    assert_eq!((ran.status, &*ran.err), (Some(0), ""));
}
