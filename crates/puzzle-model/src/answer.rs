//! Judges a file of answers: the frame around the solutions, which each puzzle judges itself.

use std::collections::HashMap;

use exact_cover::{Cost, Count, OptionId};

use crate::paragraphs::Paragraphs;
use crate::{Convention, Line, ParseError, Puzzle, plural};

/// Someone's answers to the puzzles of one input, in order.
///
/// Empty lines part the solutions. An answer follows its puzzle's [`Convention`]. Where that asks
/// for just one solution, it may open with a verdict: `none`, `unique` or `ambiguous`.
/// A solution may then also follow a line `cost N`.
///
/// ```
/// use puzzle_model::Answer;
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let mut answer = Answer::new("[]\n0", 1);
/// answer.check(&game)?;
/// answer.finish()?;
/// assert!(Answer::new("nn\n0", 1).check(&game).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Answer<'a> {
    /// Those not yet judged.
    blocks: Paragraphs<'a>,
    puzzles_left: usize,
}

/// What is left of an answer once its solutions are found right: a total that takes a search.
///
/// ```
/// use puzzle_model::{Answer, Puzzle};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let total = exact_cover::Solver::new(game.problem()).count()?;
/// assert!(Answer::new("[]\n0", 1).check(&game)?.verify(&total).is_ok());
/// assert!(Answer::new("[]\n5", 1).check(&game)?.verify(&total).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Claim {
    solutions: usize,
    total: Option<Total>,
}

#[derive(Clone, Debug)]
struct Total {
    count: Count,
    /// Where and how it was stated.
    statement: ParseError,
    /// Whether it was stated as the number of other solutions.
    less_one: bool,
}

impl<'a> Answer<'a> {
    /// The answers in `text` to that many puzzles.
    pub fn new(text: &'a str, puzzles: usize) -> Self {
        Self { blocks: Paragraphs::new(text), puzzles_left: puzzles }
    }

    /// Judges the answer to the next puzzle by its rules.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn check(&mut self, puzzle: &dyn Puzzle) -> Result<Claim, ParseError> {
        self.puzzles_left = self.puzzles_left.saturating_sub(1);
        self.blocks.by_line = puzzle.is_one_line();
        let convention = puzzle.convention();
        let start = self.blocks.clone();
        let block = self.block(&format!("a solution or `{}`", convention.no_solution()))?;
        let first = block[0];
        let says = |words: &str| {
            first.words().map(Line::text).eq(words.split(' ')) && puzzle.check(&block).is_err()
        };
        // The other conventions are formats that a judge holds people to.
        let is_verdict = |word: &str| convention == Convention::One && says(word);
        if says(convention.no_solution()) || is_verdict("none") {
            if let Some(extra) = block.get(1) {
                return Err(extra.error(format!("{extra} follows {first}"), "an empty line"));
            }
            return Ok(Claim::of(0, Count::ZERO, first, format!("the answer is {first}")));
        }
        let verdict =
            [("unique", 1), ("ambiguous", 2)].into_iter().find(|(word, _)| is_verdict(word));
        if let Some((_, shown)) = verdict {
            self.blocks = start;
            self.blocks.skip_line();
            return self.verdict(puzzle, first, shown);
        }
        match convention {
            Convention::One => self.some(puzzle, &block),
            Convention::OneAndOthers => one_and_others(puzzle, &block),
            Convention::All => {
                drop(block);
                self.blocks = start;
                let listed = self.blocks.len();
                self.distinct(puzzle, listed)?;
                let cause = format!("the answer lists {}", plural(listed, "solution"));
                Ok(Claim::of(
                    listed,
                    Count::from(listed as u64),
                    self.blocks.last_line().unwrap_or(first),
                    cause,
                ))
            }
        }
    }

    /// Judges it as one solution or more, with no claim to be all, and says how many they are.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn solutions(mut self, puzzle: &dyn Puzzle) -> Result<usize, ParseError> {
        let listed = self.blocks.len().max(1);
        self.distinct(puzzle, listed).map(|()| listed)
    }

    /// The [options](crate::Judge::options) of the first solution, past the lines `short N` and `cost N`.
    pub fn first_options(
        mut self,
        puzzle: &dyn Puzzle,
    ) -> Option<Result<Vec<OptionId>, ParseError>> {
        let block = match self.blocks.len() {
            0 => Vec::new(),
            _ => match self.blocks.read() {
                Ok(block) => block,
                Err(fault) => return Some(Err(fault)),
            },
        };
        let is_figure = |line: &&Line<'_>| {
            let mut words = line.split(|character| character == ',').map(Line::text);
            matches!(words.next(), Some("short" | "cost"))
                && words.next().is_some_and(|word| word.parse::<Cost>().is_ok())
        };
        let figures = block.iter().take(2).take_while(is_figure).count();
        // An option may be written as such a line is.
        puzzle
            .options(&block)
            .filter(|whole| whole.is_ok() || figures == 0)
            .or_else(|| puzzle.options(&block[figures..]))
    }

    /// Ends the judging.
    ///
    /// # Errors
    ///
    /// Text is left after the answer to the last puzzle.
    pub fn finish(self) -> Result<(), ParseError> {
        self.blocks.first_line().map_or(Ok(()), |line| {
            Err(line.error("there are more answers than puzzles", "the end of the file"))
        })
    }

    fn block(&mut self, expected: &str) -> Result<Vec<Line<'a>>, ParseError> {
        match (self.blocks.len(), self.blocks.last_line()) {
            (0, Some(last)) => Err(last.error_after("the answer ends too soon", expected)),
            (0, None) => Err(ParseError::new(1, 0..0, "the answer is empty", expected)),
            _ => self.blocks.read(),
        }
    }

    fn verdict(
        &mut self,
        puzzle: &dyn Puzzle,
        word: Line<'_>,
        shown: usize,
    ) -> Result<Claim, ParseError> {
        // The solution without options has no lines.
        let has_empty = self.blocks.len() < shown && empty_cost(puzzle).is_some();
        self.distinct(puzzle, shown - usize::from(has_empty))?;
        Ok(match shown {
            1 => Claim::of(1, Count::ONE, word, format!("the answer is {word}")),
            _ => Claim { solutions: shown, total: None },
        })
    }

    fn distinct(&mut self, puzzle: &dyn Puzzle, solutions: usize) -> Result<(), ParseError> {
        let mut seen = HashMap::new();
        for _ in 0..solutions {
            let block = self.block("a solution")?;
            if let Some(line) = seen.insert(puzzle.check(&block)?, block[0].number()) {
                let cause = format!("this solution repeats the one on line {line}");
                return Err(block[0].error(cause, "each solution once"));
            }
        }
        Ok(())
    }

    /// One solution, and any more that cannot be meant for a later puzzle.
    fn some(&mut self, puzzle: &dyn Puzzle, first: &[Line<'_>]) -> Result<Claim, ParseError> {
        check_priced(puzzle, first)?;
        let mut solutions = 1;
        while self.blocks.len() > self.puzzles_left {
            let mut rest = self.blocks.clone();
            match check_priced(puzzle, &rest.read()?) {
                Ok(()) => solutions += 1,
                Err(error) if self.puzzles_left == 0 => return Err(error),
                Err(_) => break,
            }
            self.blocks = rest;
        }
        Ok(Claim { solutions, total: None })
    }
}

/// What the solution without lines costs, if the puzzle has it.
fn empty_cost(puzzle: &dyn Puzzle) -> Option<Cost> {
    let (problem, hidden) = (puzzle.problem(), puzzle.hidden_options(&[]));
    problem.check(&hidden).is_ok().then(|| problem.total_cost(&hidden))
}

/// Judges a solution that may follow its cost, or its number of pieces as a cost.
fn check_priced(puzzle: &dyn Puzzle, block: &[Line<'_>]) -> Result<(), ParseError> {
    let Err(fault) = puzzle.check(block) else { return Ok(()) };
    let Some((first, solution)) = block.split_first() else { return Err(fault) };
    let mut words = first.split(|character| character == ',');
    let word = words.next().filter(|word| word.text() == "cost").and(words.next());
    let Some((word, stated)) = word.and_then(|w| Some((w, w.text().parse::<Cost>().ok()?))) else {
        return Err(fault);
    };
    let price = match solution {
        [] => empty_cost(puzzle).map(|cost| (cost, 0)),
        _ => puzzle.check(solution).map(|_| puzzle.price(solution))?,
    };
    match price.ok_or(fault)? {
        (cost, pieces) if stated == cost || stated == Cost::from(pieces as i64) => Ok(()),
        (cost, _) => {
            Err(word.error(format!("the solution does not cost {word}"), cost.to_string()))
        }
    }
}

fn one_and_others(puzzle: &dyn Puzzle, block: &[Line<'_>]) -> Result<Claim, ParseError> {
    const EXPECTED: &str = "the number of other solutions";
    let is_number = |line: &Line<'_>| line.text().contains(|c: char| c.is_ascii_digit());
    let end = block.iter().position(is_number).unwrap_or(block.len());
    if end == 0 {
        return Err(block[0].error(format!("{} is not a solution", block[0]), "a solution first"));
    }
    puzzle.check(&block[..end])?;
    let Some(&line) = block.get(end) else {
        return Err(block[end - 1].error_after("no number follows the solution", EXPECTED));
    };
    let others = line.text().parse::<Count>().ok().filter(|n| n.to_string() == line.text());
    let others = others.ok_or_else(|| line.error(format!("{line} is not a count"), EXPECTED))?;
    if let Some(extra) = block.get(end + 1) {
        return Err(extra.error(format!("{extra} follows the number"), "an empty line"));
    }
    let statement = line.error(format!("the number of other solutions is not {line}"), "");
    let total = Total { count: others + &Count::ONE, statement, less_one: true };
    Ok(Claim { solutions: 1, total: Some(total) })
}

impl Claim {
    fn of(solutions: usize, count: Count, place: Line<'_>, cause: String) -> Self {
        let total = Total { count, statement: place.error(cause, ""), less_one: false };
        Self { solutions, total: Some(total) }
    }

    /// How many solutions the answer shows, all of them right.
    pub fn solutions(&self) -> usize {
        self.solutions
    }

    /// How many solutions the answer says there are, if it does.
    pub fn total(&self) -> Option<&Count> {
        self.total.as_ref().map(|total| &total.count)
    }

    /// Compares the stated total with the real one. Against a stated total of zero, it only
    /// matters whether `real` is zero.
    ///
    /// # Errors
    ///
    /// They differ.
    pub fn verify(&self, real: &Count) -> Result<(), ParseError> {
        let Some(total) = self.total.as_ref().filter(|total| total.count != *real) else {
            return Ok(());
        };
        let expected = match real.checked_sub(&Count::ONE) {
            _ if total.count.is_zero() => "a solution, since the puzzle has one".to_owned(),
            Some(others) if total.less_one => others.to_string(),
            _ => format!("{real} in all"),
        };
        let place = &total.statement;
        Err(ParseError::new(place.line(), place.span(), place.cause(), expected))
    }
}
