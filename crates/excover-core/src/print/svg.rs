//! Answers as pictures, and the one document that holds them all.

use exact_cover::OptionId;
use puzzle_model::{Picture, contact_sheet};

use super::{compared, cost_lines, uniqueness};
use crate::error::{Error, Result};
use crate::event::{Answer, Found};
use crate::family::Instance;

/// A contact sheet is one document, so its pictures wait in memory until the last is known.
const MOST_PICTURES: usize = 10_000;
/// Bounds that memory on large boards, though one or two pictures may be of any size.
const MOST_PIECES: usize = 250_000;

/// Each with its number of pieces.
pub fn pictures(instance: &Instance, answer: Answer<'_>) -> Vec<(Picture, usize)> {
    let captioned = |picture: Picture, caption: &str| picture.captioned(&instance.remark(caption));
    let draw = |solution: &[OptionId], other: Option<&[OptionId]>, caption: Option<&str>| {
        let picture = instance.puzzle.picture(solution, other)?;
        // The steps of a disassembly draw each piece many times.
        let pieces =
            instance.puzzle.interlock().map_or(0, |_| picture.bytes() >> 10).max(solution.len());
        Some((caption.into_iter().fold(picture, captioned), pieces))
    };
    let picture = match answer {
        Answer::Solution(Found { options: None, .. }) | Answer::Uniqueness([]) => {
            draw(&[], None, Some("no solution"))
        }
        Answer::Solution(found @ Found { options: Some(options), total, .. }) => {
            let among = total.map(|total| match *total == 1 {
                true => "the only solution".to_owned(),
                false => format!("one of {total} solutions"),
            });
            draw(
                options,
                None,
                among
                    .or(cost_lines(found).reduce(|short, cost| format!("{short}; {cost}")))
                    .as_deref(),
            )
        }
        Answer::Uniqueness(solutions) => {
            let word = Some(uniqueness(solutions));
            return compared(solutions).filter_map(|(own, other)| draw(own, other, word)).collect();
        }
        Answer::Reason(reason) => {
            reason.picture(instance).map(|marked| (captioned(marked, "no solution"), 0))
        }
        Answer::Frequencies(found) => found.picture(instance).map(|map| (map, found.counts.len())),
        _ => None,
    };
    Vec::from_iter(picture)
}

#[derive(Default)]
pub struct Sheet {
    pictures: Vec<Picture>,
    pieces: usize,
}

impl Sheet {
    pub fn add(&mut self, picture: Picture, pieces: usize) -> Result<()> {
        self.pictures.push(picture);
        self.pieces += pieces;
        if is_too_much(self.pictures.len(), self.pieces) {
            return Err(Error::refused(format!(
                "one SVG file holds at most {MOST_PICTURES} pictures and {MOST_PIECES} pieces; \
                 ask for fewer with --limit or --sample"
            )));
        }
        Ok(())
    }

    pub fn document(&self) -> String {
        contact_sheet(&self.pictures)
    }
}

fn is_too_much(pictures: usize, pieces: usize) -> bool {
    pictures > MOST_PICTURES || pictures > 2 && pieces > MOST_PIECES
}

#[test]
fn only_a_list_of_large_boards_is_too_much() {
    assert!(!is_too_much(2, 1_000_000) && !is_too_much(10_000, 160_000));
    assert!(is_too_much(51, 255_000));
}
