//! Long files of sudoku, beside a program that is written for them.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::Bench;
use super::table::{Table, seconds, times, verdict};
use crate::case;

/// About as many as there are with 17 clues, and ten times that.
const LENGTHS: [usize; 2] = [49_160, 491_600];
const TARGET: f64 = 1.3;

/// `peer FILE --unique` must print what we do.
pub fn measure(bench: &Bench, folder: &Path, peer: &Path) -> Result<()> {
    let mut table = Table::start("puzzles", &["the peer", "ours", "times as fast", "at least 1.3"]);
    let (file, flags) =
        (bench.scratch.path().join("puzzles"), bench.on_one_thread(vec!["--unique"]));
    for path in case::files(folder, &["txt"])?.iter().filter(|path| bench.wants(&case::stem(path)))
    {
        let text = case::read(path)?;
        let puzzles =
            Vec::from_iter(text.lines().filter_map(|line| line.as_bytes().first_chunk::<81>()));
        ensure!(!puzzles.is_empty(), "{} has no puzzle on a line", path.display());
        for length in LENGTHS {
            let (mut random, lines) = (Rng::with_seed(1), puzzles.iter().cycle().take(length));
            std::fs::write(
                &file,
                Vec::from_iter(lines.flat_map(|puzzle| shuffled(puzzle, &mut random))),
            )?;
            let run = |is_ours| match is_ours {
                true => bench.excover.succeed(&mut bench.excover.command("sudoku", &file, &flags)),
                false => bench.excover.succeed(Command::new(peer).arg(&file).arg("--unique")),
            };
            let cells = bench.best_of_each([false, true], run).and_then(|[theirs, ours]| {
                ensure!(theirs.stdout == ours.stdout, "the answers differ");
                let ratio = theirs.seconds / ours.seconds;
                Ok([
                    seconds(theirs.seconds),
                    seconds(ours.seconds),
                    times(ratio),
                    verdict(ratio >= TARGET),
                ])
            });
            table.row(&format!("{length} of {}", case::stem(path)), cells);
        }
    }
    table.finish()
}

/// The line of the same puzzle with its rows, columns and digits in another order.
fn shuffled(puzzle: &[u8; 81], random: &mut Rng) -> [u8; 82] {
    let [rows, columns] = [(); 2].map(|()| {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.iter_mut().for_each(|band| random.shuffle(band));
        random.shuffle(&mut bands);
        bands.concat()
    });
    let mut digits = *b"123456789";
    random.shuffle(&mut digits);
    std::array::from_fn(|cell| {
        match rows.get(cell / 9).map(|row| puzzle[9 * row + columns[cell % 9]]) {
            None => b'\n',
            Some(clue @ b'1'..=b'9') => digits[usize::from(clue - b'1')],
            Some(_) => b'.',
        }
    })
}
