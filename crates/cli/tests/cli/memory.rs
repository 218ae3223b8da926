//! Inputs that are large beside the memory.

use crate::scratch::Scratch;

#[test]
fn a_search_that_cannot_fit_is_refused_and_what_needs_none_goes_on() {
    let scratch = Scratch::new();
    let pieces = (0..400).map(|piece| format!("'a{} b{} x y'", piece / 20, piece % 20));
    let pieces = Vec::from_iter(pieces).join(",");
    scratch.write("p.toml", format!("board = 'square 20'\nmatch = 'same'\npieces = [{pieces}]"));
    let within =
        |flags: &str| scratch.sh(&format!("ulimit -v 250000; excover edges p.toml {flags}"));
    for flags in ["", "--count --up-to-symmetry", "--count --checkpoint c", "--split 2 --units u"] {
        within(flags).fails(2, &["p.toml", "640000 options", "can have 244 MiB"]);
    }
    assert_eq!(within("--export | wc -l").out.trim(), "640001");
}

#[test]
fn the_checkpoint_of_a_batch_goes_on_with_the_puzzles_that_it_leaves_out() {
    let (scratch, batch) = (Scratch::new(), "fixtures/stored/format-1/batch");
    let checkpoint = format!("{batch}.checkpoint");
    let count = format!("dominosa {batch}.in --count");
    let (whole, sound) = (scratch.answer(&count), scratch.read(&checkpoint));
    let resume = format!("{count} --checkpoint {checkpoint}");
    assert_eq!(scratch.answer(&resume), whole);

    scratch.write(&checkpoint, &sound);
    scratch.forge(&checkpoint, r#""unbegun":3"#, r#""unbegun":4"#);
    scratch.run(&resume).fails(2, &["another number of puzzles"]);
}

#[test]
fn a_long_batch_with_a_checkpoint_takes_little_memory() {
    let scratch = Scratch::new();
    let grid = scratch.answer("generate dominosa --size 9");
    scratch.write("batch", (grid + "\n").repeat(1000));
    let count = "excover dominosa batch --count -j1 --checkpoint c";
    assert_eq!(scratch.sh(&format!("ulimit -d 24000; {count}")).out, "1\n".repeat(1000));
}
