//! The one solution of an answer, for a 3D printer.

use puzzle_model::{Plate, Scale};

use crate::error::{Error, Result};
use crate::event::{Answer, Event, Found, Sink};
use crate::request::Request;
use crate::session::Session;

#[derive(Clone)]
struct Plates {
    scale: Scale,
    plates: Vec<Result<Plate>>,
    notes: Vec<String>,
}

impl Sink for Plates {
    fn push(&mut self, event: Event<'_>) {
        match event {
            Event::Answer {
                puzzle,
                answer: Answer::Solution(Found { options: Some(own), .. }),
            } => {
                self.plates.push(puzzle.plate(own, self.scale));
            }
            Event::Note(note) => self.notes.push(note.to_owned()),
            _ => {}
        }
    }
}

impl Session {
    /// Binary STL of the pieces of the solution that answers a request.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run) and [`Instance::plate`](crate::Instance::plate); or the answer has
    /// no solution, or several.
    pub fn stl(&self, request: &Request<'_>, scale: Scale) -> Result<Vec<u8>> {
        scale.validate().map_err(Error::refused)?;
        let mut only = None;
        self.run(request, Plates { scale, plates: Vec::new(), notes: Vec::new() }, |sink| {
            sink.notes.drain(..).for_each(|note| self.tell(Event::Note(&note)));
            sink.plates.drain(..).try_for_each(|plate| match only.replace(plate?) {
                None => Ok(()),
                Some(_) => Err(Error::refused(
                    "an STL file holds one solution, and this answer has several; choose one with --puzzle N or --limit 1",
                )),
            })
        })?;
        let plate =
            only.ok_or_else(|| Error::refused("there is no solution, and so no pieces to print"))?;
        plate.warning().inspect(|text| self.warn(text));
        Ok(plate.stl)
    }
}
