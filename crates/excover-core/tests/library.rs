//! The library as another front would use it: with no files, and no flags to check its arguments.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex};

use exact_cover::CancelToken;
use excover_core::{
    Error, Event, ExportFormat, Family, Format, Input, Merge, Question, Reading, Record,
    RecordKind, ResumableCount, Session, Settings, Source,
};

const GRIDS: &str = "1:001011\n1:000111\n1:010011\n";
const DOMINOES: &str = "board = '4x4'\n[[piece]]\nshape = '##'\ncount = 'any'";

fn source(family: &str, reading: Reading, text: &str) -> Source {
    let input = Input::decode("input", text.as_bytes()).unwrap();
    Source::new(Family::named(family).unwrap(), reading, input).unwrap()
}

fn session() -> Session {
    Session::new(Settings::default())
}

/// All that `write` hands to its output.
fn written(
    write: impl FnOnce(&mut dyn FnMut(&str) -> Result<(), Error>) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut text = String::new();
    write(&mut |lines| {
        text += lines;
        Ok(())
    })?;
    Ok(text)
}

fn answer(source: &Source, question: Question, format: Format) -> Result<String, Error> {
    written(|output| session().answer(source, question, format, output))
}

#[test]
fn every_family_agrees_with_its_entry_and_solves_its_example() {
    for family in Family::all() {
        let (session, source) =
            (session(), source(family.name(), Reading::default(), family.example()));
        let instance = session.instances(&source).next().unwrap().unwrap();
        let (puzzle, solution) = (instance.puzzle(), session.first(&instance).unwrap().unwrap());
        assert_eq!(puzzle.convention(), family.convention(), "{family:?}");
        assert_eq!(puzzle.symmetry().is_some(), family.has_symmetry(), "{family:?}");
        assert_eq!(puzzle.picture(&solution, None).is_none(), family.is_matrix(), "{family:?}");

        let listed = session.list(&instance, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(session.count(&instance).unwrap(), listed, "{family:?}");
        let is_solution = |drawn: &[_]| match puzzle.problem().check(drawn) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        assert_eq!(session.sample(&instance, 3, 0, is_solution).unwrap(), 3, "{family:?}");
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    let is_refused = |error: Option<Error>| matches!(error, Some(Error::Refused(_)));
    let (session, classes) = (session(), Reading::default().up_to_symmetry(true));
    assert!(is_refused(classes.validate(Family::named("solve").unwrap()).err()));

    let matrix = source("solve", Reading::default(), "a\na");
    assert!(is_refused(answer(&matrix, Question::First, Format::Svg).err()));
    assert!(is_refused(
        ResumableCount::new(&session, &matrix, Question::First, Format::Text).err()
    ));
    let whole = session.record(&matrix).unwrap();
    assert!(is_refused(session.split(&session.split(&whole, 0).unwrap()[0], 2).err()));
    assert!(is_refused(ResumableCount::of_unit(&session, whole).err()));

    let board = source("tiling", classes, DOMINOES);
    assert!(is_refused(answer(&board, Question::Count, Format::Svg).err()));
    assert!(is_refused(exported(&session, &board, ExportFormat::Dlx).err()));
    assert!(is_refused(session.check(&board, || Input::decode("", b"")).err()));
}

#[test]
fn faults_and_warnings_come_with_their_places() {
    let places = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&places);
    let session = Session::new(Settings::default().on_event(move |event| {
        if let Event::Warning(warning) = event {
            let place = warning.place().map(|(fault, text)| text[fault.span()].to_owned());
            heard.lock().unwrap().extend(place);
        }
    }));
    exported(&session, &source("solve", Reading::default(), "a | x\na\nx"), ExportFormat::Dlx)
        .unwrap();
    assert_eq!(*places.lock().unwrap(), ["x"]);

    let bad = exported(&session, &source("solve", Reading::default(), "a\na b"), ExportFormat::Dlx);
    let Err(Error::Refused(diagnostic)) = bad else { panic!("{bad:?}") };
    let (fault, text) = diagnostic.place().unwrap();
    assert_eq!((fault.line(), &text[fault.span()]), (2, "b"));
}

#[test]
fn the_units_of_a_split_add_up() {
    let (session, source) = (session(), source("tiling", Reading::default(), DOMINOES));
    let mut merge = Merge::new(Path::new("units"));
    for unit in session.split(&session.record(&source).unwrap(), 3).unwrap() {
        merge.add(Ok(unit.clone()));
        let count = ResumableCount::of_unit(&session, unit).unwrap();
        let result = written(|output| count.finish(output)).unwrap();
        merge.add(Record::decode("result", RecordKind::Result, result.as_bytes()));
    }
    assert_eq!(merge.finish(Format::Text).unwrap(), "36\n");
}

#[test]
fn a_checkpoint_holds_no_matrix_of_a_puzzle_that_is_not_begun() {
    let (source, token) = (source("dominosa", Reading::default(), GRIDS), CancelToken::new());
    let stopped = Session::new(Settings::default().threads(Some(1)).cancel_token(&token));
    let count = ResumableCount::new(&stopped, &source, Question::Count, Format::Text).unwrap();
    let ended = count.finish(|_| {
        token.cancel();
        Ok::<(), Error>(())
    });
    assert!(matches!(ended, Err(Error::Cancelled(_))));
    let stored = count.checkpoint().encode();
    assert!(stored.contains("\"unbegun\":1") && stored.matches("\"matrix\"").count() <= 1);

    let session = session();
    let mut count = ResumableCount::new(&session, &source, Question::Count, Format::Text).unwrap();
    count.resume(Record::decode("", RecordKind::Checkpoint, stored.as_bytes()).unwrap()).unwrap();
    let whole = answer(&source, Question::Count, Format::Text).unwrap();
    assert_eq!(written(|output| count.finish(output)).unwrap(), whole);
    assert_eq!(whole.lines().count(), 3);
}

fn exported(session: &Session, source: &Source, format: ExportFormat) -> Result<String, Error> {
    let mut text = String::new();
    let keep = |piece: &str| {
        text += piece;
        Ok::<(), Error>(())
    };
    session.export(source, format, keep).map(|()| text)
}
