//! Puts the page's question to the library, and sends what comes of it.

use std::ops::ControlFlow;

use exact_cover::{Cost, OptionId};
use excover_core::{Error, ExportFormat, Input, Instance, Ranking, Reading};
use puzzle_model::{Picture, Style};
use serde_json::json;

use super::inspect::{data, svg};
use super::request::{Export, Question, Request};
use super::work::Work;

const MOST_LINES: usize = 5000;

pub fn answer(request: &Request, work: &Work) -> Result<(), Error> {
    let session = &work.session;
    if let Question::Generate { seed, size } = request.question {
        let reading = Reading::default().diagonal(request.flags.diagonal);
        work.send(json!({ "text": request.family.generate(size, &reading, seed, &work.token)? }));
        return Ok(());
    }
    let source = request.source()?;
    let instance = match request.question {
        Question::Cheapest { .. }
        | Question::Export { format: Export::Dlx | Export::Cnf | Export::Lp } => {
            session.priced_instances(&source).next()
        }
        _ => session.instances(&source).next(),
    };
    let Some(instance) = &instance.transpose()? else { return Ok(()) };
    let up_to = |limit: u8| {
        let mut left = limit;
        move |solution: &[OptionId]| {
            show(work, instance, solution, None, None);
            left = left.saturating_sub(1);
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    };
    let rank = |ranking: Ranking| {
        for (cost, solution) in ranking.solutions().iter().filter(|_| ranking.bound().is_none()) {
            show(work, instance, solution, None, Some(*cost));
        }
    };
    match request.question {
        Question::Why => match session.why(instance)? {
            Ok(solution) => show(work, instance, &solution, None, None),
            Err(reason) => work.send(
                json!({ "why": { "reason": reason.text(), "svg": svg(reason.picture(instance)) } }),
            ),
        },
        Question::All { limit } => _ = session.list(instance, up_to(limit))?,
        Question::Sample { limit, seed } => {
            _ = session.sample(instance, limit.into(), seed, up_to(limit))?
        }
        Question::Count => work.send(json!({ "count": session.count(instance)?.to_string() })),
        Question::Unique => {
            let found = session.first_two(instance)?;
            for (place, solution) in found.iter().enumerate() {
                show(work, instance, solution, found.get(1 - place).map(|other| &other[..]), None);
            }
        }
        Question::Cheapest { limit } => rank(session.cheapest(instance, limit.into())),
        Question::Fewest { limit } => rank(session.fewest(instance, limit.into())?),
        Question::Frequencies => {
            let (found, puzzle) = (session.frequencies(instance)?, instance.puzzle());
            let options = puzzle.problem().options().zip(found.by_option()).take(MOST_LINES);
            let mut text: String = options
                .map(|(option, count)| format!("{count}\t{}\n", puzzle.option_name(option)))
                .collect();
            text.extend(
                (found.by_option().len() > MOST_LINES).then_some("The command lists the rest.\n"),
            );
            work.send(
                json!({ "frequencies": { "text": text, "svg": svg(found.picture(instance)) } }),
            );
        }
        Question::Estimate => work.send(json!({ "text": session.estimate(instance)?.to_string() })),
        Question::Check { ref answer } => {
            let verdict =
                session.check(&source, || Input::decode("the answer", answer.as_bytes()))?;
            work.send(json!({ "text": verdict.to_string() }));
        }
        Question::Export { format } => {
            let format = match format {
                Export::Dlx => ExportFormat::Dlx,
                Export::Cnf => ExportFormat::Cnf,
                Export::Lp => ExportFormat::Lp,
                Export::Zdd => ExportFormat::Zdd,
            };
            work.send(json!({ "text": session.export_instance(instance, format)? }));
        }
        Question::Generate { .. } => {}
    }
    Ok(())
}

fn show(
    work: &Work,
    instance: &Instance,
    solution: &[OptionId],
    other: Option<&[OptionId]>,
    cost: Option<Cost>,
) {
    let mut text = String::new();
    instance.puzzle().write_text(
        solution,
        other.into_iter().fold(Style::default(), Style::against),
        &mut text,
    );
    let picture = instance.puzzle().picture(solution, other);
    let colours =
        Vec::from_iter(picture.iter().flat_map(Picture::piece_colours).map(ToString::to_string));
    work.send(json!({ "solution": {
        "text": text,
        "svg": svg(picture),
        "colours": colours,
        "data": data(instance, solution),
        "cost": cost.map(|cost| cost.to_string()),
    } }));
}
