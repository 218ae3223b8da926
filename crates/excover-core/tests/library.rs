//! The library as another front would use it: with no files, and no flags to check its arguments.

use std::path::Path;
use std::sync::{Arc, Mutex};

use exact_cover::{CancelToken, OptionId};
use excover_core::{
    Error, Event, ExportFormat, Family, Format, Input, Merge, Pool, Question, Reading, Record,
    RecordKind, Request, ResumableCount, Session, Settings, Sink, Source, Subject, Threads,
};
use serde_json::{Value, json};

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
    let request = Request::Ask { puzzle: Subject::Source(source), question };
    written(|output| session().print(&request, format, output))
}

#[derive(Clone)]
struct Plain(Vec<Value>);

impl Sink for Plain {
    fn push(&mut self, event: Event<'_>) {
        self.0.push(serde_json::to_value(event).unwrap());
    }
}

/// The events of an answer, in their serde form.
fn events(puzzle: Subject<'_>, question: Value) -> Vec<Value> {
    let request = Request::Ask { puzzle, question: serde_json::from_value(question).unwrap() };
    let mut all = Vec::new();
    let deliver = |sink: &mut Plain| {
        all.append(&mut sink.0);
        Ok(())
    };
    session().run(&request, Plain(Vec::new()), deliver).unwrap();
    all
}

fn response(request: Value) -> Vec<Value> {
    let mut lines = Vec::new();
    let keep = |line: String| lines.push(serde_json::from_str(&line).unwrap());
    session().respond(&serde_json::from_value(request).unwrap(), keep);
    lines
}

#[test]
fn every_family_agrees_with_its_entry_and_solves_its_example() {
    for family in Family::all() {
        let (session, source) =
            (session(), source(family.name(), Reading::default(), family.example()));
        let instance = session.instances(&source).next().unwrap().unwrap();
        let (puzzle, ask) =
            (instance.puzzle(), |question| events(Subject::Instance(&instance), question));
        assert_eq!(puzzle.convention(), family.convention(), "{family:?}");
        assert_eq!(puzzle.as_symmetric().is_some(), family.has_symmetry(), "{family:?}");
        assert_eq!(puzzle.picture(&[], None).is_none(), family.is_matrix(), "{family:?}");

        let listed = ask(json!({ "kind": "all" })).len() - 1;
        let count = json!({ "puzzle": 1, "count": listed.to_string() });
        assert_eq!(ask(json!({ "kind": "count" })), [count], "{family:?}");
        let samples = ask(json!({ "kind": "sample", "size": 3, "seed": 0 }));
        assert_eq!(samples.len(), 4, "{family:?}");
        for sample in &samples[1..] {
            let options: Vec<usize> =
                serde_json::from_value(sample["solution"]["options"].clone()).unwrap();
            puzzle
                .problem()
                .check(&Vec::from_iter(options.into_iter().map(OptionId::new)))
                .unwrap();
        }
    }
}

#[test]
fn events_are_plain_data_with_exact_numbers() {
    let ask = |text: &str, question| {
        events(Subject::Source(&source("solve", Reading::default(), text)), question)
    };
    let items = Vec::from_iter((0..70).map(|item| format!("i{item}")));
    let doubled =
        format!("{}\n{}", items.join(" "), [items.join("\n"), items.join("\n")].join("\n"));
    assert_eq!(ask(&doubled, json!({ "kind": "count" }))[0]["count"], (1_u128 << 70).to_string());

    let priced = "a b\na |0.1\nb |0.2\na b |1";
    let found = json!({ "options": [0, 1], "cost": "0.3", "bound": null, "total": null });
    assert_eq!(ask(priced, json!({ "kind": "cheapest", "limit": 1 }))[0]["solution"], found);
    let frequencies = json!({ "total": "2", "counts": ["1", "1", "1"] });
    assert_eq!(ask(priced, json!({ "kind": "frequencies" }))[0]["frequencies"], frequencies);
    assert_eq!(ask("a b\na b", json!({ "kind": "unique" }))[0]["uniqueness"], json!([[0]]));
    assert_eq!(ask("a b\na", json!({ "kind": "why" }))[0]["reason"]["items"], json!([1]));
}

#[test]
fn a_response_is_about_one_puzzle_and_always_ends() {
    let done = json!({ "done": null });
    let draft = |flags| json!({ "name": "p", "family": "dominosa", "text": GRIDS, "flags": flags });
    let ask = |flags, question| {
        response(json!({ "ask": { "puzzle": draft(flags), "question": question } }))
    };
    let counts = events(
        Subject::Source(&source("dominosa", Reading::default(), GRIDS)),
        json!({ "kind": "count" }),
    );
    for (flags, place) in [(json!({}), 0), (json!({ "puzzle": 3 }), 2)] {
        let count = counts.iter().filter(|event| event["count"].is_string()).nth(place).unwrap();
        assert!(ask(flags, json!({ "kind": "count" })).ends_with(&[count.clone(), done.clone()]));
    }

    let [puzzles, board, end] = &response(json!({ "read": draft(json!({})) }))[..] else {
        panic!()
    };
    assert_eq!((&puzzles["puzzles"], end), (&json!(3), &done));
    assert!(board["views"][0]["svg"].as_str().unwrap().starts_with("<svg"));

    let [wrong, end] = &ask(json!({}), json!({ "kind": "check", "answer": "?" }))[..] else {
        panic!()
    };
    assert_eq!((&wrong["verdict"]["right"], end), (&json!(false), &done));
    let [fault, end] = &ask(json!({ "force": [1] }), json!({ "kind": "count" }))[..] else {
        panic!()
    };
    assert!(
        fault["fault"]["message"].as_str().unwrap().starts_with("--force is for") && *end == done
    );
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
    let check = Question::Check { answer: Input::decode("", b"").unwrap() };
    assert!(is_refused(answer(&board, check, Format::Text).err()));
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
fn threads_that_cannot_start_leave_the_work_to_the_caller() {
    struct Refused;
    impl Threads for Refused {
        fn count(&self) -> usize {
            4
        }

        fn start(&self) -> Result<Box<dyn Pool>, String> {
            Err("no room".to_owned())
        }
    }
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&warnings);
    let session = Session::new(Settings::default().threads(Refused).on_event(move |event| {
        if let Event::Warning(warning) = event {
            heard.lock().unwrap().push(warning.to_string());
        }
    }));
    let source = source("tiling", Reading::default(), "board = '4x15'\nset = 'pentominoes'");
    let request = Request::Ask { puzzle: Subject::Source(&source), question: Question::Count };
    assert_eq!(written(|output| session.print(&request, Format::Text, output)).unwrap(), "1472\n");
    assert_eq!(*warnings.lock().unwrap(), ["using one thread, as 4 failed: no room"]);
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
    let stopped = Session::new(Settings::default().cancel_token(&token));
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
    let request =
        Request::Ask { puzzle: Subject::Source(source), question: Question::Export { format } };
    written(|output| session.print(&request, Format::Text, output))
}

#[test]
fn a_page_gets_moves_choices_and_files() {
    let respond = |question: Value| {
        let puzzle = json!({
            "name": "p", "family": "tiling", "flags": {"apart": true},
            "text": "board = '1x3'\nset = ['monominoes', 'dominoes']",
        });
        let request = json!({"ask": {"puzzle": puzzle, "question": question}});
        let mut lines = Vec::<Value>::new();
        let request = serde_json::from_value(request).unwrap();
        Session::new(Settings::default())
            .respond(&request, |line| lines.push(line.parse().unwrap()));
        lines.swap_remove(0)
    };
    let first = respond(json!({"kind": "first"}));
    assert_eq!(first["views"][0]["data"]["moves"][0]["out"], true);
    let by = respond(json!({"kind": "count-by", "by": "pieces"}));
    assert_eq!(by["choices"]["choices"], json!([{"count": "2", "names": ["O", "I"]}]));
    let stl = |options| respond(json!({"kind": "stl", "options": options, "cell": 8}));
    // The Base64 of `excover`.
    assert!(
        stl(first["solution"]["options"].clone())["stl"].as_str().unwrap().starts_with("ZXhjb3Zl")
    );
    assert!(stl([0].into())["fault"].is_object() && stl([usize::MAX].into())["fault"].is_object());
    let file = respond(json!({"kind": "export", "format": "xmpuzzle"}));
    assert!(file["text"].as_str().unwrap().starts_with("<?xml"));
}
