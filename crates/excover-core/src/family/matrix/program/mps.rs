//! Reads MPS, in the free form, or in the fixed one whose names may hold spaces.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use exact_cover::Cost;
use puzzle_model::{Line, ParseError, lines, part_of};

use super::{Constraint, Format, INFINITY, ONLY_LINEAR, Program, Steps, bound, is_one_of, number};

const SECTIONS: [&str; 9] =
    ["NAME", "OBJSENSE", "OBJNAME", "ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "ENDATA"];
const OTHER_SECTIONS: [&str; 12] = [
    "SOS",
    "SETS",
    "QUADOBJ",
    "QMATRIX",
    "QSECTION",
    "QCMATRIX",
    "CSECTION",
    "INDICATORS",
    "GENCONS",
    "PWLOBJ",
    "LAZYCONS",
    "USERCUTS",
];
/// The columns of the fields in the fixed form.
const FIELDS: [Range<usize>; 6] = [1..3, 4..12, 14..22, 24..36, 39..47, 49..61];

pub(super) fn is_mps<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let first = lines.clone().next().and_then(|line| line.words().next());
    first.is_some_and(|word| is_one_of(word, &SECTIONS[..4]))
        && lines.take(8).any(|line| is_one_of(line, &["ROWS"]))
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Objective,
    /// A further row of type N, which means nothing.
    Free,
    /// Its number, and whether its right side is a lower bound and an upper one.
    Constraint(usize, [bool; 2]),
}

#[derive(Default)]
struct Reader<'a> {
    program: Program<'a>,
    rows: HashMap<&'a str, Row>,
    objective: Option<Line<'a>>,
    is_integer: bool,
    /// By constraint.
    sides: Vec<Steps>,
    ranges: Vec<Option<Steps>>,
    /// The name of the one set that each section has.
    sets: HashMap<&'static str, &'a str>,
    /// The pairs of a variable or section and a row that have been given; and the variables with a bound.
    given: HashSet<(Result<usize, &'static str>, &'a str)>,
    bounded: HashSet<usize>,
}

pub(super) fn read(text: &str) -> Result<Program<'_>, ParseError> {
    read_with(text, |line| Ok(line.words().collect())).or_else(|free| {
        let later = |fixed: ParseError| if fixed.line() > free.line() { fixed } else { free };
        read_with(text, |line| fixed_fields(text, line)).map_err(later)
    })
}

/// Those that are not blank.
fn fixed_fields<'a>(text: &'a str, line: Line<'a>) -> Result<Vec<Line<'a>>, ParseError> {
    let start = line.span().start;
    let origin = text[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let mut fields: Vec<(usize, Range<usize>)> = Vec::new();
    for word in line.words() {
        let Range { start: from, end: to } = word.span();
        let field = FIELDS
            .iter()
            .position(|field| field.start <= from - origin && to - origin <= field.end);
        let field = field.ok_or_else(|| {
            word.error(format!("{word} lies across the columns of the fields"), "free or fixed MPS")
        })?;
        match fields.last_mut().filter(|last| last.0 == field) {
            Some(last) => last.1.end = to - start,
            None => fields.push((field, from - start..to - start)),
        }
    }
    Ok(fields.into_iter().map(|(_, bytes)| part_of(line, bytes)).collect())
}

fn read_with<'a>(
    text: &'a str,
    fields: impl Fn(Line<'a>) -> Result<Vec<Line<'a>>, ParseError>,
) -> Result<Program<'a>, ParseError> {
    let (mut reader, mut section, mut last) = (Reader::default(), "", None);
    // PuLP tells the sense only in a comment.
    reader.program.maximises =
        lines(text).take(1).any(|line| is_one_of(line, &["*SENSE:Maximize"]));
    for line in Format::Mps.without_comments(text) {
        let Some(first) = line.words().next() else { continue };
        let (second, is_indented) =
            (line.words().nth(1), text[..line.span().start].ends_with([' ', '\t']));
        let may_have_value =
            is_one_of(first, &SECTIONS[..3]) && (!is_indented || reader.rows.is_empty());
        let named = SECTIONS.into_iter().find(|name| is_one_of(first, &[name]));
        if section == "ENDATA" {
            return Err(line.error(format!("{first} follows ENDATA"), "the end of the file"));
        } else if let Some(name) = named.filter(|_| {
            second.is_none()
                || may_have_value && line.words().nth(2).is_none()
                || section.is_empty()
        }) {
            section = name;
            second.map_or(Ok(()), |value| reader.line(section, line, &[value]))?;
        } else if is_one_of(first, &OTHER_SECTIONS) && line.words().nth(2).is_none() {
            return Err(first
                .error(format!("the section {first} is not part of a 0/1 program"), ONLY_LINEAR));
        } else {
            reader.line(section, line, &fields(line)?)?;
        }
        last = Some(line);
    }
    match last.filter(|_| section != "ENDATA") {
        Some(last) => Err(last.error_after("the file ends here", "ENDATA")),
        None => reader.finish(),
    }
}

impl<'a> Reader<'a> {
    fn line(
        &mut self,
        section: &'static str,
        line: Line<'a>,
        fields: &[Line<'a>],
    ) -> Result<(), ParseError> {
        let is_comment = |field: &Line<'_>| {
            field.text().starts_with('$') && !self.rows.contains_key(field.text())
        };
        let end = fields.iter().skip(2).position(is_comment).filter(|_| section != "BOUNDS");
        match (section, &fields[..end.map_or(fields.len(), |end| end + 2)]) {
            ("NAME", [_]) if is_one_of(line.words().next().unwrap_or(line), &["NAME"]) => {}
            ("OBJSENSE", &[sense]) if is_one_of(sense, &["MIN", "MINIMIZE", "MAX", "MAXIMIZE"]) => {
                self.program.maximises = is_one_of(sense, &["MAX", "MAXIMIZE"]);
            }
            ("OBJNAME", &[name]) if self.rows.is_empty() => self.objective = Some(name),
            ("ROWS", &[kind, name]) => self.row(kind, name)?,
            ("COLUMNS", &[_, marker, kind]) if is_one_of(marker, &["'MARKER'"]) => {
                if !is_one_of(kind, &["'INTORG'", "'INTEND'"]) {
                    return Err(kind.error(
                        format!("the marker {kind} is not part of a 0/1 program"),
                        ONLY_LINEAR,
                    ));
                }
                self.is_integer = is_one_of(kind, &["'INTORG'"]);
            }
            ("COLUMNS", [name, pairs @ ..]) if matches!(pairs.len(), 2 | 4) => {
                self.column(*name, pairs)?
            }
            ("RHS" | "RANGES", all) if (2..=5).contains(&all.len()) => {
                let (set, pairs) = all.split_at(all.len() % 2);
                self.require_one_set(section, set)?;
                pairs.chunks(2).try_for_each(|pair| self.side(section, pair[0], pair[1]))?;
            }
            ("BOUNDS", [kind, rest @ ..]) if (1..=3).contains(&rest.len()) => {
                self.bound(*kind, rest)?
            }
            _ => {
                let expected = match section {
                    "OBJSENSE" => "MIN or MAX",
                    "ROWS" => "a type and a name",
                    "COLUMNS" => "a variable, and one or two rows with a number each",
                    "RHS" | "RANGES" => "a set's name, and one or two rows with a number each",
                    "BOUNDS" => "a type, a set's name, a variable and a number",
                    _ => "a section, such as ROWS",
                };
                return Err(line.error(format!("{line} is not a line of {section}"), expected));
            }
        }
        Ok(())
    }

    fn row(&mut self, kind: Line<'a>, name: Line<'a>) -> Result<(), ParseError> {
        let row = if is_one_of(kind, &["N"]) {
            if self.objective.get_or_insert(name).text() == name.text() {
                Row::Objective
            } else {
                Row::Free
            }
        } else if is_one_of(kind, &["L", "G", "E"]) {
            let constraints = &mut self.program.constraints;
            constraints.push(Constraint {
                name: name.text().into(),
                place: name,
                terms: Vec::new(),
                least: 0,
                most: 0,
            });
            self.sides.push(0);
            self.ranges.push(None);
            Row::Constraint(
                constraints.len() - 1,
                [!is_one_of(kind, &["L"]), !is_one_of(kind, &["G"])],
            )
        } else {
            return Err(kind.error(format!("{kind} is not a type of row"), "N, L, G or E"));
        };
        match self.rows.insert(name.text(), row) {
            Some(_) => Err(name.error(format!("there is a row {name} already"), "a new name")),
            None => Ok(()),
        }
    }

    /// The row of this name, which `owner` must not have had yet.
    fn new_entry(
        &mut self,
        owner: Result<usize, &'static str>,
        name: Line<'a>,
    ) -> Result<Row, ParseError> {
        let row = self
            .rows
            .get(name.text())
            .ok_or_else(|| name.error(format!("{name} is no row"), "one that ROWS lists"))?;
        match self.given.insert((owner, name.text())) {
            true => Ok(*row),
            false => Err(name.error(format!("this gives a second number for {name}"), "one")),
        }
    }

    fn column(&mut self, name: Line<'a>, pairs: &[Line<'a>]) -> Result<(), ParseError> {
        let variable = self.program.variable(name);
        if self.is_integer {
            // Between markers, a variable that is given no bound is 0 or 1.
            let own = &mut self.program.variables[variable];
            (own.is_integer, own.upper) = (true, Cost::ONE.steps());
        }
        for pair in pairs.chunks(2) {
            match (self.new_entry(Ok(variable), pair[0])?, number(pair[1])?) {
                (Row::Objective, cost) => self.program.variables[variable].cost = cost,
                (Row::Constraint(own, _), size) => {
                    self.program.constraints[own].terms.push((variable, size))
                }
                (Row::Free, _) => {}
            }
        }
        Ok(())
    }

    /// Solvers differ on which of several sets they take.
    fn require_one_set(
        &mut self,
        section: &'static str,
        set: &[Line<'a>],
    ) -> Result<(), ParseError> {
        match set
            .first()
            .filter(|name| *self.sets.entry(section).or_insert(name.text()) != name.text())
        {
            Some(name) => {
                Err(name.error(format!("{name} is a second set in {section}"), "only one"))
            }
            None => Ok(()),
        }
    }

    fn side(
        &mut self,
        section: &'static str,
        row: Line<'a>,
        value: Line<'a>,
    ) -> Result<(), ParseError> {
        match (self.new_entry(Err(section), row)?, section) {
            (Row::Constraint(own, _), "RHS") => self.sides[own] = bound(value)?,
            (Row::Constraint(own, _), _) => self.ranges[own] = Some(bound(value)?),
            // The constant stands on the other side, and so has the other sign.
            (Row::Objective, "RHS") => self.program.constant = -number(value)?,
            _ => {}
        }
        Ok(())
    }

    fn bound(&mut self, kind: Line<'a>, fields: &[Line<'a>]) -> Result<(), ParseError> {
        let needs_value = !is_one_of(kind, &["FR", "MI", "PL", "BV"]);
        let is_variable = |field: &Line<'_>| self.program.numbers.contains_key(field.text());
        let has_set = fields.len() == 3 || !needs_value && fields.get(1).is_some_and(is_variable);
        let (set, fields) = fields.split_at(has_set.into());
        self.require_one_set("BOUNDS", set)?;
        let name = fields[0];
        let &number = self.program.numbers.get(name.text()).ok_or_else(|| {
            name.error(format!("{name} is no variable"), "one that COLUMNS lists")
        })?;
        let value = || {
            bound(*fields.get(1).ok_or_else(|| name.error_after("the line ends here", "a number"))?)
        };
        let own = &mut self.program.variables[number];
        if self.bounded.insert(number) {
            own.upper = INFINITY;
        }
        own.is_integer |= is_one_of(kind, &["BV", "LI", "UI"]);
        (own.lower, own.upper) = match kind.text().to_ascii_uppercase().as_str() {
            "UP" | "UI" => (own.lower, value()?),
            "LO" | "LI" => (value()?, own.upper),
            "FX" => (value()?, value()?),
            "FR" => (-INFINITY, INFINITY),
            "MI" => (-INFINITY, own.upper),
            "PL" => (own.lower, INFINITY),
            "BV" => (0, Cost::ONE.steps()),
            "SC" | "SI" => {
                return Err(name.error(format!("{name} is semi-continuous"), ONLY_LINEAR));
            }
            _ => {
                return Err(kind.error(
                    format!("{kind} is not a type of bound"),
                    "UP, LO, FX, BV, LI, UI, FR, MI or PL",
                ));
            }
        };
        Ok(())
    }

    fn finish(mut self) -> Result<Program<'a>, ParseError> {
        if let Some(name) =
            self.objective.filter(|name| self.rows.get(name.text()) != Some(&Row::Objective))
        {
            return Err(
                name.error(format!("{name} is no row of type N"), "the name of the objective")
            );
        }
        for &row in self.rows.values() {
            let Row::Constraint(own, is_bound) = row else { continue };
            let (side, range) = (self.sides[own], self.ranges[own]);
            let width = range.map_or(INFINITY, Steps::abs);
            let [below, above] = [-1, 1]
                .map(|sign| if width < INFINITY { side + sign * width } else { sign * INFINITY });
            let constraint = &mut self.program.constraints[own];
            (constraint.least, constraint.most) = match (is_bound, range) {
                ([true, true], None) => (side, side),
                ([true, true], Some(..0)) | ([false, _], _) => (below, side),
                _ => (side, above),
            };
        }
        Ok(self.program)
    }
}
