//! `excover FAMILY`: reads the input, has the library answer, and sends the answer out.

use std::path::Path;

use excover_core::{Format, Question, ResumableCount, Session, Source, Verdict};

use crate::args::{Job, Request};
use crate::checkpoint::CheckpointFile;
use crate::failure::{Failure, Result};
use crate::io::{self, Output, Parts, console, draw_excerpt, stop};
use crate::{cluster, progress};

pub fn answer(request: Request) -> Result<()> {
    stop::set_time_limit(request.search.timeout)?;
    let mut parts = open_input(&request)?;
    let source = Source::new(request.family, request.reading.clone(), parts.first()?)?;
    let mut spared = vec![request.input()];
    spared.extend(request.checkpoint.as_deref());
    if let Job::Check { answer } = &request.job {
        spared.push(answer);
    }
    let mut output = Output::open(request.output.as_deref(), &spared)?;

    let session = Session::new(request.search.settings().sharp(request.sharp).seed(request.seed));
    let answered = match request.job {
        Job::Ask(question) if !parts.has_ended() => {
            let lines = parts.bytes.zip(parts.line_length()).map(|(all, one)| (all / one) as usize);
            let work = || ask_in_parts(&session, source, parts, &request, question, &mut output);
            match lines {
                Some(lines) => progress::show_during(&session, |_| lines, work),
                None => work(),
            }
        }
        Job::Ask(Question::Estimate) | Job::Split { .. } => {
            run(&session, &source, &request, &mut output)
        }
        _ => {
            let work = || run(&session, &source, &request, &mut output);
            progress::show_during(&session, |go_on| source.len_while(go_on), work)
        }
    };
    let answered = answered.map_err(|failure| failure.or_declined(&session));
    // That an answer is wrong is an answer, and is kept, as is the best one of a stopped search.
    let printed = match answered {
        Ok(()) | Err(Failure::Wrong | Failure::CutShort(..)) => output.finish_with(""),
        Err(_) => {
            drop(output);
            Ok(())
        }
    };
    session.statistics().iter().for_each(|lines| console::say(lines));
    printed.and(answered)?;
    if let Some(output) = request.output.filter(|_| request.file.is_none() && console::is_watched())
    {
        console::note(&format!("the answer is in {}", output.display()));
    }
    Ok(())
}

fn run(session: &Session, source: &Source, request: &Request, output: &mut Output) -> Result<()> {
    match &request.job {
        Job::Ask(question) => ask(session, source, request, *question, output),
        Job::Check { answer } => {
            let verdict = session.check(source, || io::read(answer))?;
            output.write(&describe(&verdict, request.format))?;
            verdict.fault().map_or(Ok(()), |_| Err(Failure::Wrong))
        }
        Job::Export(format) => session.export(source, *format, |text| output.write(text)),
        Job::Split { units, folder, program } => {
            cluster::write_units(session, source, *units, folder, program.clone())
        }
    }
}

fn ask(
    session: &Session,
    source: &Source,
    request: &Request,
    question: Question,
    output: &mut Output,
) -> Result<()> {
    let is_coloured = request.format == Format::Text && output.wants_colours();
    let format = if is_coloured { Format::Coloured } else { request.format };
    let write = |lines: &str| output.write(lines);
    let Some(path) = &request.checkpoint else {
        return session.answer(source, question, format, write);
    };
    let file = CheckpointFile::open(path, ResumableCount::new(session, source, question, format)?)?;
    file.keep_during(request.search.checkpoint_interval(), || file.count.finish(write))?;
    file.save()
}

/// Only one part of the input is in memory at a time.
fn ask_in_parts(
    session: &Session,
    mut source: Source,
    mut parts: Parts,
    request: &Request,
    question: Question,
    output: &mut Output,
) -> Result<()> {
    loop {
        ask(session, &source, request, question, output)?;
        if stop::token().is_cancelled() && !parts.has_ended() {
            return Err(stop::failure("the answer is incomplete"));
        }
        let part = if parts.bytes.is_some() {
            parts.next_part()
        } else {
            stop::read_or_quit(|| parts.next_part())
        };
        let Some(part) = part? else { return Ok(()) };
        source = source.continued(&part)?;
    }
}

fn describe(verdict: &Verdict, format: Format) -> String {
    if format == Format::Json {
        return verdict.to_json() + "\n";
    }
    let place = verdict.fault().and_then(|fault| draw_excerpt(fault, false));
    console::describe(&verdict.to_string()) + &place.unwrap_or_default()
}

fn open_input(request: &Request) -> Result<Parts> {
    let path = request.input();
    match Parts::open(path, request.can_stream.then_some(request.family)) {
        Err(Failure::File(_)) if request.file.is_none() && is_missing(path) => {
            let place = std::path::absolute(path).unwrap_or(path.to_owned());
            Err(Failure::File(format!(
                "there is no {}; put the puzzle there, name another file, or give - to read \
                 standard input",
                place.display()
            )))
        }
        read => read,
    }
}

fn is_missing(path: &Path) -> bool {
    !io::is_standard(path) && !path.exists()
}
