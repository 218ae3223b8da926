//! The elements of an XML text that matter, each with its place.

use std::ops::Range;

use puzzle_model::{ParseError, line_number, quoted};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const MOST_ELEMENTS: usize = 1_000_000;

#[derive(Debug)]
pub(super) struct Element {
    /// The names of the elements around it and its own, such as `/puzzle/shapes/voxel`.
    pub(super) path: &'static str,
    pub(super) text: String,
    attributes: Vec<(String, String)>,
    line: usize,
    /// That of its opening tag.
    span: Range<usize>,
}

impl Element {
    pub(super) fn error(&self, cause: impl AsRef<str>, expected: impl AsRef<str>) -> ParseError {
        ParseError::new(self.line, self.span.clone(), cause, expected)
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, value)| key == name && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<usize>, ParseError> {
        let read = |text: &str| {
            let fault = |_| self.error(format!("`{name}` is {}", quoted(text)), "a whole number");
            text.trim().parse::<u32>().map(|number| number as usize).map_err(fault)
        };
        self.attribute(name).map(read).transpose()
    }

    pub(super) fn require(&self, name: &str) -> Result<usize, ParseError> {
        let missing = || self.error(format!("the attribute `{name}` is missing"), "a whole number");
        self.number(name)?.ok_or_else(missing)
    }
}

/// The elements at these paths, in order. All others, such as saved solutions, are passed over.
pub(super) fn elements(text: &str, paths: &[&'static str]) -> Result<Vec<Element>, ParseError> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut reader = Reader::from_str(&text[start..]);
    reader.config_mut().expand_empty_elements = true;
    let (mut counted, mut line) = (0, 1);
    // Places only ever move on, so the lines are counted once.
    let mut place = |span: Range<u64>| {
        let [from, to] = [span.start, span.end].map(|at| start + at as usize);
        let from = text.floor_char_boundary(from).max(counted);
        // A text of one line would have Unicode's line ends counted too.
        if text[counted..from].contains(['\n', '\r']) {
            line += line_number(&format!(".{}.", &text[counted..from]), from - counted + 1) - 1;
        }
        counted = from;
        (line, from..text.ceil_char_boundary(to).max(from))
    };
    let broken = |(line, span), cause: String| {
        ParseError::new(
            line,
            span,
            format!("the XML is broken: {cause}"),
            "a file as BurrTools saves it",
        )
    };
    let (mut found, mut path) = (Vec::<Element>::new(), String::new());
    loop {
        let before = reader.buffer_position();
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(error) => {
                let at = reader.error_position();
                return Err(broken(place(at..at), error.to_string()));
            }
        };
        let span = before..reader.buffer_position();
        match event {
            Event::Start(tag) => {
                path.push('/');
                path += &tag.name().as_ref().replace('/', "");
                let Some(&path) = paths.iter().find(|&&known| known == path) else { continue };
                let (line, span) = place(span);
                let attributes =
                    attributes(&tag).map_err(|cause| broken((line, span.clone()), cause))?;
                found.push(Element { path, text: String::new(), attributes, line, span });
                if let Some(extra) = found.get(MOST_ELEMENTS) {
                    let expected = format!("at most {MOST_ELEMENTS} shapes, pieces and problems");
                    return Err(extra.error("the file holds too much", expected));
                }
            }
            Event::End(_) => path.truncate(path.rfind('/').unwrap_or(0)),
            Event::Text(part) => {
                let open = found.last_mut().filter(|element| element.path == path);
                open.into_iter().for_each(|element| element.text += &part);
            }
            Event::Eof if path.is_empty() => return Ok(found),
            Event::Eof => return Err(broken(place(span), "it ends too soon".to_owned())),
            _ => {}
        }
    }
}

fn attributes(tag: &BytesStart<'_>) -> Result<Vec<(String, String)>, String> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value =
            attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|e| e.to_string())?;
        attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
    }
    Ok(attributes)
}
