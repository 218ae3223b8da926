//! Output files and pipes.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::{Duration, SystemTime};

use rustix::process::Signal;

use crate::scratch::{Scratch, wait_until};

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

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_fails_every_command_that_prints() {
    let scratch = Scratch::new();
    let help = ["--help", "-h", "--version", "help merge", "solve --help", "completions bash"];
    for arguments in help.into_iter().chain([COUNT, "generate domino --size 2"]) {
        let ran = scratch.run(&format!("{arguments} > /dev/full"));
        ran.fails(1, &["cannot write standard output"]);
    }
}

#[test]
#[ignore = "only root can make a file of one user and run as another; .ci/run does"]
#[cfg(target_os = "linux")]
fn a_file_that_a_sticky_folder_protects_is_found_before_the_search() {
    use std::os::unix::process::CommandExt;

    assert!(rustix::process::geteuid().is_root());
    let scratch = Scratch::with_endless_problem();
    let copy = r#"cp "$(command -v excover)" . && echo old > theirs && mkdir u"#;
    let split = "excover solve endless.dlx --split 1 --units u && echo damaged > u/0001.result";
    let share = "excover solve endless.dlx --count --checkpoint c --timeout 0.2; chmod -R a+rwX .";
    assert_eq!(scratch.sh(&format!("{copy} && {split} && {share}; chmod +t . u")).status, Some(0));
    let as_nobody = |arguments: &str| -> crate::scratch::Ran {
        let mut shell = scratch.shell(&format!("./excover {arguments} --timeout 60"));
        shell.uid(65534).gid(65534).output().unwrap().into()
    };
    for arguments in [
        "solve endless.dlx --count -o theirs",
        "solve endless.dlx --count --checkpoint c",
        "solve endless.dlx --split 1 --units u",
        "work u/0001.unit",
    ] {
        as_nobody(arguments).fails(1, &["does not let this user replace it"]);
    }
    assert_eq!(scratch.read("theirs"), "old\n");
    for _ in ["new", "replaced"] {
        assert_eq!(as_nobody(&format!("{COUNT} -o mine")).status, Some(0));
    }
}

#[test]
fn an_answer_that_cannot_replace_its_file_is_kept_beside_it() {
    let scratch = Scratch::with_endless_problem();
    scratch.write("list.new", "someone's");
    let mut listing = scratch.start("solve endless.dlx --all --limit 3000 --engine links -o list");
    let has_text = |name: &String| scratch.path(name).metadata().is_ok_and(|file| file.len() > 0);
    wait_until(|| temporary_files(&scratch).iter().any(has_text));
    listing.signal(Signal::STOP);
    fs::create_dir(scratch.path("list")).unwrap();
    listing.signal(Signal::CONT);
    listing.wait().fails(1, &["the answer is in", "list.new-2"]);
    assert_eq!(scratch.read("list.new-2").matches("\n\n").count(), 3000);
    assert_eq!(scratch.read("list.new"), "someone's");
}

fn temporary_files(scratch: &Scratch) -> Vec<String> {
    scratch.names("").into_iter().filter(|name| name.starts_with(".excover-")).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn the_next_run_clears_what_a_killed_one_left_but_not_what_a_live_one_writes() {
    let scratch = Scratch::with_endless_problem();
    let has_text = |name: &String| scratch.path(name).metadata().is_ok_and(|file| file.len() > 0);
    for next in ["-o other", "--checkpoint other.checkpoint"] {
        let mut listing = scratch.start("solve endless.dlx --all -o list");
        wait_until(|| temporary_files(&scratch).iter().any(has_text));
        listing.signal(Signal::STOP);
        scratch.answer(&format!("{COUNT} {next}"));
        listing.signal(Signal::KILL);
        listing.wait();
        assert_eq!(temporary_files(&scratch).len(), 1);
        scratch.answer(&format!("{COUNT} {next}"));
        assert_eq!(temporary_files(&scratch), [""; 0]);
    }
}

#[test]
fn files_from_other_machines_are_cleared_only_when_old_and_strangers_never() {
    let scratch = Scratch::new();
    let [old, recent] = [30, 1].map(|hours| SystemTime::now() - Duration::from_secs(hours * 3600));
    let cleared = [(".excover-aB3dEf@elsewhere", old)];
    let kept = [
        (".excover-Zb3dEf@elsewhere", recent),
        (".excover-backup", old),
        (".excover-notes.txt", old),
    ];
    for (name, time) in cleared.iter().chain(&kept) {
        fs::File::create(scratch.path(name)).unwrap().set_modified(*time).unwrap();
    }
    scratch.answer(&format!("{COUNT} -o count"));
    assert_eq!(temporary_files(&scratch), kept.map(|(name, _)| name));
}
