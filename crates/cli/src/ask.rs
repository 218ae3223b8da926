//! `excover FAMILY`: reads the input, has the library answer, and sends the answer out.

use std::path::Path;

use excover_core::{Format, Question, Request, ResumableCount, Session, Source, Start, Subject};

use crate::args::{Invocation, Job};
use crate::checkpoint::{self, CheckpointFile};
use crate::failure::{Failure, Result};
use crate::io::{self, Output, Parts, ProofFile, console, draw_excerpt, replace, stop};
use crate::{cluster, progress};

pub fn answer(run: Invocation) -> Result<()> {
    stop::set_time_limit(run.search.timeout)?;
    let mut parts = open_input(&run)?;
    let mut source = Source::new(run.family, run.reading.clone(), parts.first()?)?;
    if let Some(path) = &run.checkpoint {
        source = checkpoint::as_begun(path, source)?;
    }
    let mut spared = vec![run.input()];
    spared.extend(run.checkpoint.as_deref());
    if let Job::Check { answer } = &run.job {
        spared.push(answer);
    }
    let mut output = Output::open(run.output.as_deref(), &spared)?;
    spared.extend(run.start.as_deref());
    let proof = run.proof.as_deref().map(|path| open_proof(path, &spared, &run)).transpose()?;

    let start = run.start.as_deref().map(io::read).transpose()?.map(Start::Answer);
    let session = Session::new(
        run.search
            .settings()
            .sharp(run.sharp)
            .seed(run.seed)
            .start(start)
            .gap(run.gap)
            .proof(proof),
    );
    let answered = do_job(&session, source, parts, &run, &mut output);
    let answered = answered.map_err(|failure| failure.or_declined(&session));
    // That an answer is wrong is an answer, and is kept, as is the best one of a stopped search.
    let printed = match &answered {
        Ok(()) | Err(Failure::CutShort(..)) => output.finish_with(""),
        Err(Failure::Wrong(fault)) => {
            let place = draw_excerpt(fault, false).filter(|_| run.format != Format::Json);
            output.finish_with(&place.unwrap_or_default())
        }
        Err(_) => {
            drop(output);
            Ok(())
        }
    };
    session.statistics().iter().for_each(|lines| console::say(lines));
    // A proof that was never begun is removed with it.
    drop(session);
    printed.and(answered)?;
    if let Some(output) = run.output.filter(|_| run.file.is_none() && console::is_watched()) {
        console::note(&format!("the answer is in {}", output.display()));
    }
    Ok(())
}

fn open_proof(path: &Path, spared: &[&Path], run: &Invocation) -> Result<ProofFile> {
    let file =
        replace::regular_destination(path).map_err(|error| Failure::writing(path, &error))?;
    io::require_spared(path, &file, spared)?;
    let output = run.output.as_deref().and_then(|path| replace::regular_destination(path).ok());
    if output.is_some_and(|output| replace::are_one_file(&output, &file)) {
        return Err(Failure::refused("the answer and the proof need a file each"));
    }
    // From here on there is a copy to remove if the run is stopped.
    stop::stop_gently();
    ProofFile::create(path).map_err(|error| Failure::File(error.to_string()))
}

fn do_job(
    session: &Session,
    source: Source,
    parts: Parts,
    run: &Invocation,
    output: &mut Output,
) -> Result<()> {
    let question = match &run.job {
        Job::Ask(question) => question,
        Job::Check { answer } => &Question::Check { answer: io::read(answer)? },
        Job::Split { units, folder, program } => {
            return cluster::write_units(session, &source, *units, folder, program.clone());
        }
    };
    if !parts.has_ended() {
        let lines = parts.bytes.zip(parts.line_length()).map(|(all, one)| (all / one) as usize);
        let work = || ask_in_parts(session, source, parts, run, question, output);
        return match lines {
            Some(lines) => progress::show_during(session, |_| lines, work),
            None => work(),
        };
    }
    let mut work = || ask(session, &source, run, question.clone(), output);
    match question.has_progress() {
        true => progress::show_during(session, |go_on| source.len_while(go_on), work),
        false => work(),
    }
}

fn ask(
    session: &Session,
    source: &Source,
    run: &Invocation,
    question: Question,
    output: &mut Output,
) -> Result<()> {
    if let Some(scale) = run.stl {
        if output.is_terminal() {
            return Err(Failure::refused(
                "STL is binary, and would garble the terminal; give -o FILE",
            ));
        }
        let request = Request::Ask { puzzle: Subject::Source(source), question };
        return output.write(session.stl(&request, scale)?);
    }
    let is_coloured = run.format == Format::Text && output.wants_colours();
    let format = if is_coloured { Format::Coloured } else { run.format };
    let write = |lines: &str| output.write(lines);
    let Some(path) = &run.checkpoint else {
        return session.print(
            &Request::Ask { puzzle: Subject::Source(source), question },
            format,
            write,
        );
    };
    let file = CheckpointFile::open(path, ResumableCount::new(session, source, question, format)?)?;
    file.keep_during(run.search.checkpoint_interval(), || file.count.finish(write))?;
    file.save()
}

/// Only one part of the input is in memory at a time.
fn ask_in_parts(
    session: &Session,
    mut source: Source,
    mut parts: Parts,
    run: &Invocation,
    question: &Question,
    output: &mut Output,
) -> Result<()> {
    loop {
        ask(session, &source, run, question.clone(), output)?;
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

fn open_input(run: &Invocation) -> Result<Parts> {
    let path = run.input();
    match Parts::open(path, run.can_stream.then_some(run.family)) {
        Err(Failure::File(_)) if run.file.is_none() && is_missing(path) => {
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
