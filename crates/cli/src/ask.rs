//! `excover FAMILY`: reads the input, has the library answer, and sends the answer out.

use std::path::Path;

use excover_core::{Format, Input, Question, ResumableCount, Session, Source, Verdict};

use crate::args::{Job, Request};
use crate::checkpoint::CheckpointFile;
use crate::failure::{Failure, Result};
use crate::io::{self, Output, console, draw_excerpt, stop};
use crate::{cluster, progress};

pub fn answer(request: Request) -> Result<()> {
    stop::set_time_limit(request.search.timeout)?;
    let source = Source::new(request.family, request.reading.clone(), read_input(&request)?)?;
    let mut spared = vec![request.input()];
    spared.extend(request.checkpoint.as_deref());
    if let Job::Check { answer } = &request.job {
        spared.push(answer);
    }
    let mut output = Output::open(request.output.as_deref(), &spared)?;

    let session = Session::new(request.search.settings().sharp(request.sharp).seed(request.seed));
    let mut work = || run(&session, &source, &request, &mut output);
    let answered = match request.job {
        Job::Ask(Question::Estimate) | Job::Export(_) | Job::Split { .. } => work(),
        _ => progress::show_during(&session, |go_on| source.len_while(go_on), work),
    };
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
        Job::Export(format) => output.write(&session.export(source, *format)?),
        Job::Split { units, folder } => cluster::write_units(session, source, *units, folder),
    }
}

fn ask(
    session: &Session,
    source: &Source,
    request: &Request,
    question: Question,
    output: &mut Output,
) -> Result<()> {
    // Only boards are coloured. The rest may repeat the input, whose escapes must not pass.
    let shows_boards = request.format == Format::Text && !request.family.is_matrix();
    let is_coloured = shows_boards && output.allow_colours();
    let format = if is_coloured { Format::Coloured } else { request.format };
    let write = |lines: &str| output.write(lines);
    let Some(path) = &request.checkpoint else {
        return session.answer(source, question, format, write);
    };
    let file = CheckpointFile::open(path, ResumableCount::new(session, source, question, format)?)?;
    file.keep_during(request.search.checkpoint_interval(), || file.count.finish(write))?;
    file.save()
}

fn describe(verdict: &Verdict, format: Format) -> String {
    if format == Format::Json {
        return verdict.to_json() + "\n";
    }
    let place = verdict.fault().and_then(|fault| draw_excerpt(fault, false));
    console::describe(&verdict.to_string()) + &place.unwrap_or_default()
}

fn read_input(request: &Request) -> Result<Input> {
    let path = request.input();
    match io::read(path) {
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
