//! Lays events out: as the command's text, JSON and pictures, and as lines for a page.

mod json;
mod page;
mod printout;
mod stl;
mod svg;
mod text;

use exact_cover::{OptionId, Solution};

pub use printout::Format;
pub(crate) use printout::Printout;

use crate::error::{Error, Result};
use crate::event::{Event, Found, Outlet};
use crate::family::Family;
use crate::questions::Question;
use crate::request::Request;
use crate::session::Session;

impl Session {
    /// Hands what the command prints to `output`, as soon as it is known. Notes go to the
    /// [listener](crate::Settings::on_event), each in its place.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run); pictures of what has none; or the error of `output`.
    pub fn print<E: From<Error>>(
        &self,
        request: &Request<'_>,
        format: Format,
        output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Request::Ask { puzzle, question } = request {
            format.require_fit(puzzle.family(), question)?;
        }
        self.print_with(format, output, |outlet| self.serve(request, outlet))
    }

    pub(crate) fn print_with<E: From<Error>>(
        &self,
        format: Format,
        mut output: impl FnMut(&str) -> Result<(), E>,
        answer: impl FnOnce(&mut Outlet<'_, Printout>) -> Result<()>,
    ) -> Result<(), E> {
        let (mut sheet, mut failure) = (svg::Sheet::default(), None);
        let mut deliver = |printout: &mut Printout| {
            printout.move_pictures_to(&mut sheet)?;
            printout.drain(|note| self.tell(Event::Note(note)), &mut output).map_err(|error| {
                failure = Some(error);
                Error::cancelled("the answer could not be written")
            })
        };
        let answered = answer(&mut Outlet { empty: Printout::new(format), deliver: &mut deliver });
        failure.map_or(Ok(()), Err)?;
        if format == Format::Svg && matches!(answered, Ok(()) | Err(Error::CutShort(_))) {
            output(&sheet.document())?;
        }
        Ok(answered?)
    }
}

impl Format {
    pub(crate) fn require_fit(self, family: Family, question: &Question) -> Result<()> {
        if self == Self::Svg && (family.is_matrix() || !question.can_be_drawn()) {
            return Err(Error::refused("only the solutions of a puzzle with a board can be drawn"));
        }
        Ok(())
    }
}

/// The word for no solution, one, or more.
fn uniqueness(solutions: &[Solution]) -> &'static str {
    match solutions.len() {
        0 => "none",
        1 => "unique",
        _ => "ambiguous",
    }
}

/// Each of up to two solutions, with the other.
fn compared(solutions: &[Solution]) -> impl Iterator<Item = (&[OptionId], Option<&[OptionId]>)> {
    let others = [1, 0].map(|other| solutions.get(other).map(|other| &other[..]));
    solutions.iter().map(|solution| &solution[..]).zip(others)
}

/// The lines above a solution in a ranking, and above the closest options.
fn cost_lines(
    Found { cost, bound, shortfall, is_greatest, .. }: Found<'_>,
) -> impl Iterator<Item = String> {
    let line = |figure: String, doubt: Option<String>| {
        figure + &doubt.map(|doubt| format!(", not proved; {doubt}")).unwrap_or_default()
    };
    let short = shortfall.map(|own| {
        line(
            format!("short {}", own.short),
            own.least.map(|least| format!("none is short by less than {least}")),
        )
    });
    let less = if is_greatest { "more" } else { "less" };
    short.into_iter().chain(cost.map(|cost| {
        line(format!("cost {cost}"), bound.map(|bound| format!("none costs {less} than {bound}")))
    }))
}
