//! Reads CPLEX's LP format.

use std::cmp::Ordering;

use exact_cover::Cost;
use puzzle_model::{Line, ParseError};

use super::tokens::{Kind, Token, tokens};
use super::{Constraint, INFINITY, ONLY_LINEAR, Program, Steps, bound, is_one_of, number, sum};

const MINIMISE: [&str; 4] = ["min", "minimize", "minimise", "minimum"];
const MAXIMISE: [&str; 4] = ["max", "maximize", "maximise", "maximum"];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Constraints,
    Bounds,
    Binaries,
    Integers,
    /// It may be there, as long as it is empty.
    Other,
    End,
}

const HEADINGS: [(Section, &[&str]); 6] = [
    (Section::Constraints, &["subject to", "such that", "lazy constraints", "st", "s.t.", "st."]),
    (Section::Bounds, &["bounds", "bound"]),
    (Section::Binaries, &["binary", "binaries", "bin"]),
    (
        Section::Other,
        &[
            "general constraints",
            "user cuts",
            "semi - continuous",
            "semis",
            "semi",
            "sos",
            "pwlobj",
        ],
    ),
    (Section::Integers, &["general", "generals", "gen", "integer", "integers"]),
    (Section::End, &["end"]),
];

pub(super) fn is_lp<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let first = lines.next().and_then(|line| tokens(line).next());
    let has_heading = |line| {
        heading(&Vec::from_iter(tokens(line).take(4))).is_some() || line.text().ends_with(';')
    };
    first.is_some_and(|first| is_one_of(first.word, &MINIMISE) || is_one_of(first.word, &MAXIMISE))
        && lines.any(has_heading)
}

/// The section that some tokens open, and how many of them that takes.
fn heading(tokens: &[Token<'_>]) -> Option<(Section, usize)> {
    tokens.first().filter(|first| first.starts_line && first.kind == Kind::Name)?;
    let mut all = HEADINGS
        .iter()
        .flat_map(|&(section, names)| names.iter().map(move |name| (section, name.split(' '))));
    all.find_map(|(section, words)| {
        let length = words.clone().count();
        let is_same =
            words.zip(tokens.get(..length)?).all(|(word, token)| is_one_of(token.word, &[word]));
        (is_same && tokens.get(length).is_none_or(|next| next.kind != Kind::Colon || length > 1))
            .then_some((section, length))
    })
}

struct Reader<'a, 't> {
    program: Program<'a>,
    rest: &'t [Token<'a>],
    last: Line<'a>,
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    start: Line<'a>,
) -> Result<Program<'a>, ParseError> {
    let tokens = Vec::from_iter(lines.flat_map(tokens));
    let mut reader = Reader { program: Program::default(), rest: &tokens, last: start };
    reader.objective()?;
    let mut binaries = Vec::new();
    loop {
        let (section, length) = heading(reader.rest)
            .ok_or_else(|| reader.fault("a section, such as Subject To or End"))?;
        let title = reader.rest[0].word;
        (reader.last, reader.rest) = (title, &reader.rest[length..]);
        reader.take(Kind::Colon);
        while !reader.rest.is_empty() && (section == Section::End || heading(reader.rest).is_none())
        {
            match section {
                Section::Constraints => reader.constraint()?,
                Section::Bounds => reader.bound()?,
                Section::Binaries | Section::Integers => {
                    let variable = reader.variable()?;
                    reader.program.variables[variable].is_integer = true;
                    binaries.extend((section == Section::Binaries).then_some(variable));
                }
                Section::Other => {
                    return Err(title.error(
                        format!("the section {title} is not part of a 0/1 program"),
                        ONLY_LINEAR,
                    ));
                }
                Section::End => return Err(reader.fault("nothing after End")),
            }
        }
        if section == Section::End {
            for variable in binaries {
                let own = &mut reader.program.variables[variable];
                (own.lower, own.upper) = (own.lower.max(0), own.upper.min(Cost::ONE.steps()));
            }
            return Ok(reader.program);
        }
    }
}

impl<'a> Reader<'a, '_> {
    fn fault(&self, expected: &str) -> ParseError {
        match self.rest.first() {
            Some(&Token { kind: Kind::Other, word, .. }) => {
                word.error(format!("{word} is not part of a linear sum"), ONLY_LINEAR)
            }
            Some(&Token { word, .. }) => word.error(format!("{word} is out of place"), expected),
            None => self.last.error_after("the file ends here", expected),
        }
    }

    fn take_if<T>(&mut self, test: impl Fn(Token<'a>) -> Option<T>) -> Option<T> {
        let (&first, rest) = self.rest.split_first()?;
        test(first).inspect(|_| (self.last, self.rest) = (first.word, rest))
    }

    fn take(&mut self, kind: Kind) -> Option<Line<'a>> {
        self.take_if(|token| (token.kind == kind).then_some(token.word))
    }

    fn relation(&mut self) -> Option<Ordering> {
        self.take_if(
            |token| if let Kind::Relation(relation) = token.kind { Some(relation) } else { None },
        )
    }

    /// The product of any signs.
    fn sign(&mut self) -> Option<Steps> {
        let sign = |token: Token<'_>| {
            if let Kind::Sign(sign) = token.kind { Some(Steps::from(sign)) } else { None }
        };
        std::iter::from_fn(|| self.take_if(sign)).reduce(|a, b| a * b)
    }

    fn variable(&mut self) -> Result<usize, ParseError> {
        let name = self.take(Kind::Name).ok_or_else(|| self.fault("a variable"))?;
        Ok(self.program.variable(name))
    }

    fn label(&mut self) -> Option<Line<'a>> {
        let [name, Token { kind: Kind::Colon, word, .. }, rest @ ..] = self.rest else {
            return None;
        };
        (self.last, self.rest) = (*word, rest);
        Some(name.word)
    }

    /// A number or infinity, with its sign.
    fn side(&mut self) -> Result<Steps, ParseError> {
        let sign = self.sign().unwrap_or(1);
        let word = self.take_if(|token| is_side(token).then_some(token.word));
        Ok(sign * bound(word.ok_or_else(|| self.fault("a number"))?)?)
    }

    /// A number and a relation, if the line opens with those. The relation is turned round.
    fn left_side(&mut self) -> Result<Option<(Ordering, Steps)>, ParseError> {
        let signs =
            self.rest.iter().take_while(|token| matches!(token.kind, Kind::Sign(_))).count();
        if !matches!(self.rest[signs..], [side, Token { kind: Kind::Relation(_), .. }, ..] if is_side(side))
        {
            return Ok(None);
        }
        let side = self.side()?;
        Ok(self.relation().map(|relation| (relation.reverse(), side)))
    }

    /// The relations of a sum or a variable: the one on its left, and any on its right.
    fn sides(&mut self, left: Option<(Ordering, Steps)>) -> Result<[Option<Steps>; 2], ParseError> {
        let right = self.relation().map(|relation| Ok((relation, self.side()?))).transpose()?;
        let mut sides = [None; 2];
        for (relation, side) in left.into_iter().chain(right) {
            for (own, is_set) in sides.iter_mut().zip([relation.is_ge(), relation.is_le()]) {
                if is_set && own.replace(side).is_some() {
                    return Err(self
                        .last
                        .error("the two relations point different ways", "both <=, or both >="));
                }
            }
        }
        if sides == [None; 2] { Err(self.fault("+, -, <=, >= or =")) } else { Ok(sides) }
    }

    /// The terms by variable, and the constant.
    fn linear_sum(&mut self) -> Result<(Vec<(usize, Steps)>, Steps), ParseError> {
        let (mut terms, mut constant, mut is_first) = (Vec::<(usize, Steps)>::new(), 0, true);
        loop {
            let opens = |first: &Token<'_>| {
                matches!(first.kind, Kind::Name | Kind::Number) && heading(self.rest).is_none()
            };
            let is_unsigned = std::mem::take(&mut is_first) && self.rest.first().is_some_and(opens);
            let Some(sign) = self.sign().or(is_unsigned.then_some(1)) else { break };
            let size = self.take(Kind::Number).map(number).transpose()?;
            let has_name = self.rest.first().is_some_and(|next| next.kind == Kind::Name)
                && heading(self.rest).is_none();
            match size {
                Some(size) if !has_name => constant = sum(constant, sign * size, self.last)?,
                _ => terms.push((self.variable()?, sign * size.unwrap_or(Cost::ONE.steps()))),
            }
        }
        terms.sort_unstable();
        let merged = |same: &[(usize, Steps)]| {
            Ok((same[0].0, same.iter().try_fold(0, |all, term| sum(all, term.1, self.last))?))
        };
        Ok((terms.chunk_by(|a, b| a.0 == b.0).map(merged).collect::<Result<_, _>>()?, constant))
    }

    fn objective(&mut self) -> Result<(), ParseError> {
        let sense = self.take(Kind::Name).ok_or_else(|| self.fault("Minimize or Maximize"))?;
        if self.take(Kind::Colon).is_some()
            && self.rest.iter().any(|token| token.word.text().ends_with(';'))
        {
            return Err(sense.error(
                "this is the LP format of lp_solve",
                "that of CPLEX, or MPS, which lp_solve writes with -wfmps",
            ));
        }
        self.program.maximises = is_one_of(sense, &MAXIMISE);
        self.label();
        let (terms, constant) = self.linear_sum()?;
        terms.into_iter().for_each(|(variable, cost)| self.program.variables[variable].cost = cost);
        self.program.constant = constant;
        Ok(())
    }

    fn constraint(&mut self) -> Result<(), ParseError> {
        let (place, label) = (self.rest[0].word, self.label());
        let left = self.left_side()?;
        let (terms, constant) = self.linear_sum()?;
        let [least, most] = self.sides(left)?;
        // Variables on the right would otherwise pass for the start of the next constraint.
        if self.rest.first().is_some_and(|next| !next.starts_line)
            && self.rest.get(1).is_none_or(|next| next.kind != Kind::Colon)
        {
            return Err(self.fault("only a number on the right, and then a new line"));
        }
        let moved = |side: Steps| if side.abs() < INFINITY { side - constant } else { side };
        let name = label.map_or_else(
            || format!("the constraint on line {}", place.number()),
            |name| name.text().into(),
        );
        let (least, most) = (least.map_or(-INFINITY, moved), most.map_or(INFINITY, moved));
        self.program.constraints.push(Constraint { name, place, terms, least, most });
        Ok(())
    }

    fn bound(&mut self) -> Result<(), ParseError> {
        let (left, variable) = (self.left_side()?, self.variable()?);
        let is_free = self
            .take_if(|token| (left.is_none() && is_one_of(token.word, &["free"])).then_some(()));
        let [lower, upper] =
            if is_free.is_some() { [Some(-INFINITY), Some(INFINITY)] } else { self.sides(left)? };
        let own = &mut self.program.variables[variable];
        (own.lower, own.upper) = (lower.unwrap_or(own.lower), upper.unwrap_or(own.upper));
        Ok(())
    }
}

fn is_side(token: Token<'_>) -> bool {
    token.kind == Kind::Number || is_one_of(token.word, &["inf", "infinity"])
}
