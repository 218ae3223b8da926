//! What can be said of a text without a search: its family, its faults, and its bare board.

use exact_cover::OptionId;
use excover_core::{Diagnostic, Error, Family, Input, Instance, Reading};
use puzzle_model::{Picture, contact_sheet};
use serde_json::{Value, json};

use super::request::Request;
use super::work::Work;

/// A browser's text box is slow long before this.
pub const MOST_TEXT_BYTES: usize = 4 << 20;
/// The same for a picture.
const MOST_PICTURE_BYTES: usize = 2 << 20;

/// A file for the page. Where no family fits, the user picks one and then sees the fault.
pub fn opened(name: &str, input: &Input) -> Result<Value, String> {
    if input.text().len() > MOST_TEXT_BYTES {
        return Err(format!(
            "{name}: larger than {} MiB, the limit of the page; the command takes 1 GiB",
            MOST_TEXT_BYTES >> 20
        ));
    }
    Ok(
        json!({ "name": name, "text": input.text(), "family": Family::of(input).ok().map(Family::name) }),
    )
}

/// With its place in UTF-16 units, which is how a page counts.
pub fn located(diagnostic: &Diagnostic) -> Value {
    let Some((fault, text)) = diagnostic.place() else {
        return json!({ "message": diagnostic.to_string() });
    };
    let units = |end: usize| text[..text.floor_char_boundary(end)].encode_utf16().count();
    json!({ "message": fault.to_string(), "from": units(fault.span().start), "to": units(fault.span().end) })
}

pub fn svg(picture: Option<Picture>) -> Option<String> {
    picture.map(|picture| contact_sheet(&[picture])).filter(|svg| svg.len() <= MOST_PICTURE_BYTES)
}

/// As the command's JSON has it.
pub fn data(instance: &Instance, solution: &[OptionId]) -> Value {
    let mut json = String::new();
    instance.puzzle().write_json(solution, &mut json);
    serde_json::from_str(&json).unwrap_or_default()
}

pub fn read(request: &Request, work: &Work) -> Result<(), Error> {
    let whole = request.read_as(Reading::default())?;
    work.send(json!({ "puzzles": whole.len_while(|| !work.token.is_cancelled()) }));
    let source = request.source()?;
    if let Some(instance) = work.session.priced_instances(&source).next().transpose()? {
        let puzzle = instance.puzzle();
        work.send(json!({ "board": {
            "svg": svg(puzzle.picture(&[], None)),
            "data": data(&instance, &[]),
            "title": puzzle.title(),
            "hasCosts": puzzle.problem().has_costs(),
        } }));
    }
    Ok(())
}
