//! What only a terminal gets: colours, the progress bar and a prompt.

use std::fs::File;
use std::io::{Read, Write};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::scratch::{Running, Scratch, hard_formula};

/// Starts `script` on a new terminal, and gives the user's end of that.
fn on_terminal(scratch: &Scratch, script: &str) -> (Running, File) {
    let user = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
    let name = ptsname(&user, Vec::new()).unwrap().into_string().unwrap();
    let end = || File::options().read(true).write(true).open(&name).unwrap();
    let child = scratch.shell(script).stdin(end()).stdout(end()).stderr(end()).spawn();
    (Running(Some(child.unwrap())), user.into())
}

/// What is shown until `is_enough` holds, or the program ends.
fn read_until(terminal: &mut File, is_enough: impl Fn(&str) -> bool) -> String {
    let (mut shown, mut piece) = (Vec::new(), [0; 4096]);
    while !is_enough(&String::from_utf8_lossy(&shown))
        && let Ok(length @ 1..) = terminal.read(&mut piece)
    {
        shown.extend(&piece[..length]);
    }
    String::from_utf8_lossy(&shown).into_owned()
}

fn shown(scratch: &Scratch, script: &str) -> String {
    let (_running, mut terminal) = on_terminal(scratch, script);
    read_until(&mut terminal, |_| false)
}

#[test]
fn colour_is_for_terminals_without_no_color() {
    let scratch = Scratch::new();
    let tiling = "excover tiling fixtures/tiling/two-alike.toml";
    assert!(shown(&scratch, tiling).contains('\u{1b}'));
    let plain = scratch.sh(tiling).out;
    assert!(!plain.contains('\u{1b}'));
    assert_eq!(shown(&scratch, &format!("NO_COLOR=1 {tiling}")).replace('\r', ""), plain);
}

#[test]
fn names_do_not_command_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("p.dlx", "\u{1b}[2J\n\u{1b}[2J\n");
    assert_eq!(shown(&scratch, "excover solve p.dlx"), "\\u{1b}[2J\r\n\r\n");
    assert_eq!(scratch.answer("solve p.dlx"), "\\u{1b}[2J\n\n");
}

#[test]
fn a_terminal_on_standard_input_is_told_how_to_end() {
    let scratch = Scratch::new();
    let (_running, mut terminal) = on_terminal(&scratch, "exec excover solve --count");
    assert!(read_until(&mut terminal, |shown| shown.contains('\n')).contains("Ctrl-D"));
    terminal.write_all(b"a\na\na\n\x04").unwrap();
    assert!(read_until(&mut terminal, |_| false).ends_with("2\r\n"));
}

#[test]
fn a_long_count_shows_a_bar() {
    let scratch = Scratch::with_endless_problem();
    let (_running, mut terminal) =
        on_terminal(&scratch, "exec excover solve endless.dlx --count -j1 --timeout 60");
    let bar = read_until(&mut terminal, |shown| shown.contains(" left"));
    assert!(bar.contains("0.0%, ") && bar.contains(" solutions, "), "{bar:?}");
}

#[test]
fn a_long_search_shows_what_it_is_doing() {
    let scratch = Scratch::new();
    scratch.write("p", hard_formula());
    let (_running, mut terminal) = on_terminal(&scratch, "exec excover solve p --timeout 60");
    assert!(read_until(&mut terminal, |shown| shown.contains("learned")).contains("learned"));
}
