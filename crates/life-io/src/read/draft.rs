//! What the readers share: comments, the rule and its grid, cell states, and the last checks.

use std::fmt::Display;
use std::num::IntErrorKind;

use life_core::tree::TreeBuilder;
use life_core::{
    Config, Error, ErrorKind, Pattern, PatternBuilder, Point, Result, Topology, check,
};

use super::detect::is_comment;
use super::text::{Place, Text};
use super::{Reader, quoted};
use crate::document::Note;
use crate::universe::{is_history, parse_grid, parse_rule, split, top_left};
use crate::{Document, Warning};

/// The most that all comments together may take, with their bookkeeping.
const MAX_COMMENT_BYTES: usize = 64 << 20;

/// A document that is being read.
pub(super) struct Draft<'a> {
    pub(super) document: Document,
    options: &'a Reader,
    /// Where the file gave its rule.
    rule_place: Place,
    has_history: bool,
    has_walls: bool,
    comment_bytes: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(options: &'a Reader) -> Self {
        let mut document = Document::new(Pattern::default());
        document.rule = options.rule.unwrap_or_default();
        let rule_place = Place { line: 1, column: 1 };
        Self {
            document,
            options,
            rule_place,
            has_history: false,
            has_walls: false,
            comment_bytes: 0,
        }
    }

    pub(super) fn cells(&self) -> PatternBuilder {
        PatternBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    pub(super) fn tree(&self) -> TreeBuilder {
        TreeBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    /// For a reader that holds `bytes` of its own.
    pub(super) fn check_memory(&self, bytes: usize, place: Place) -> Result<()> {
        let limit = Config::plane().with_memory_limit(self.options.memory_limit);
        check::memory(&limit, bytes as u128).map_err(|error| place.locate(error))
    }

    pub(super) fn warn(&mut self, place: Place, what: impl Display) {
        self.document.warnings.push(Warning(format!("{place}: {what}")));
    }

    /// Takes the comments and titles that come before the offset `end`.
    pub(super) fn read_preamble(&mut self, text: &mut Text<'_>, end: u64) -> Result<()> {
        // Blank lines after the last comment are left, since in a picture they are rows.
        while let Some(skipped) = blank_lines(text, end)? {
            text.skip(skipped)?;
            let place = text.place();
            let line = text.take_line()?.unwrap_or_default();
            self.comment_or_title(line.trim(), place)?;
        }
        Ok(())
    }

    pub(super) fn comment_or_title(&mut self, line: &str, place: Place) -> Result<()> {
        if is_comment(line) {
            return self.comment(line, place);
        }
        if line.contains(char::is_alphanumeric) {
            self.warn(place, format!("{} was taken as a title, not as cells", quoted(line)));
            self.note(Note::Comment, line, place)?;
        }
        Ok(())
    }

    /// Keeps a comment line of any format as the name, the author or a comment.
    pub(super) fn comment(&mut self, line: &str, place: Place) -> Result<()> {
        let (note, text) = match tagged(line) {
            _ if line.starts_with("```") => return Ok(()),
            Some(('N', text)) => (Note::Name, text),
            Some(('O', text)) => (Note::Author, text),
            Some(('C' | 'c' | 'D', text)) => (Note::Comment, text),
            _ => match line.split_once(':') {
                Some((key, text)) if key.eq_ignore_ascii_case("!Name") => (Note::Name, text),
                Some((key, text)) if key.eq_ignore_ascii_case("!Author") => (Note::Author, text),
                _ => (
                    Note::Comment,
                    without_blank(line.strip_prefix("//").unwrap_or_else(|| &line[1..])),
                ),
            },
        };
        self.note(note, text, place)
    }

    fn note(&mut self, note: Note, text: &str, place: Place) -> Result<()> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(place
                .error(ErrorKind::OutOfRange, "the comments are longer than the limit of 64 MiB"));
        }
        self.document.add_note(note, text);
        Ok(())
    }

    pub(super) fn set_rule(&mut self, text: &str, place: Place) -> Result<()> {
        let (rule, grid) = split(text);
        (self.rule_place, self.has_history) = (place, is_history(rule));
        if self.options.rule.is_none() {
            self.document.rule = parse_rule(rule).map_err(|error| place.locate(error))?.0;
        }
        self.document.topology = match grid.map(parse_grid) {
            Some(Ok(topology)) => topology,
            Some(Err(error)) if !self.options.grid_is_optional => return Err(place.locate(error)),
            Some(Err(error)) => {
                self.warn(place, format_args!("{error}, so it was ignored"));
                Topology::Plane
            }
            None => Topology::Plane,
        };
        Ok(())
    }

    pub(super) fn set_generation(&mut self, digits: &str, place: Place) -> Result<()> {
        let digits = digits.trim();
        self.document.generation = digits.replace(',', "").parse::<u64>().map_err(|error| {
            let is_too_large = *error.kind() == IntErrorKind::PosOverflow;
            let kind = if is_too_large { ErrorKind::OutOfRange } else { ErrorKind::InvalidInput };
            let digits = quoted(digits);
            place.error(kind, format!("the generation {digits} is not a number from 0 to 2^64 - 1"))
        })?;
        Ok(())
    }

    /// The size beyond which an RLE body is clipped.
    pub(super) fn clip_size(&self) -> Option<(u64, u64)> {
        let extent = self.document.topology.extent();
        let clips = self.document.topology != Topology::Plane && !self.options.grid_is_optional;
        clips.then(|| (extent.width(), extent.height()))
    }

    /// Whether a cell in the given state of a multi-state file is alive.
    pub(super) fn is_alive(&mut self, state: u32, place: Place) -> Result<bool> {
        if state > if self.has_history { 6 } else { 1 } {
            let states = if self.has_history { "seven" } else { "two" };
            return Err(place
                .invalid(format!("a cell has state {state}, but the rule has {states} states")));
        }
        if state == 6 && !std::mem::replace(&mut self.has_walls, true) {
            self.warn(
                place,
                "LifeHistory's walls (state 6) are read as dead cells, and stop nothing",
            );
        }
        Ok(state % 2 == 1)
    }

    /// Completes the document with cells in the file's own coordinates.
    pub(super) fn finish(mut self, cells: Pattern) -> Result<Document> {
        let corner = top_left(self.document.topology);
        let on_board = cells.translate(-corner.x, -corner.y).ok();
        match on_board.filter(|moved| check::load(&self.document.config(), moved).is_ok()) {
            Some(moved) => Ok(self.document.with_pattern(moved)),
            None if self.options.grid_is_optional => {
                let grid = self.document.topology;
                self.warn(
                    self.rule_place,
                    format_args!(
                        "the pattern is larger than its {grid}, whose size and edges were ignored"
                    ),
                );
                Ok(Document { topology: Topology::Plane, pattern: cells, ..self.document })
            }
            None => Err(self.rule_place.locate(outside(&cells, self.document.topology))),
        }
    }
}

fn outside(cells: &Pattern, topology: Topology) -> Error {
    let (first, size) = (top_left(topology), topology.extent().last());
    let last = Point::new(first.x + size.x, first.y + size.y);
    let live = cells
        .bounds()
        .map_or(String::new(), |live| format!("{} to {}", live.origin(), live.last()));
    let message = format!(
        "the live cells span {live}, outside the {topology}, which spans {first} to {last}"
    );
    Error::new(ErrorKind::OutOfRange, message)
}

/// The number of blank bytes before the next line with text, if that starts before `end`.
fn blank_lines(text: &mut Text<'_>, end: u64) -> Result<Option<usize>> {
    let left = end.saturating_sub(text.offset()) as usize;
    Ok(text.look_ahead(left)?.iter().take(left).position(|byte| !byte.is_ascii_whitespace()))
}

/// The letter and the text of a line such as `#C text`.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut chars = line.strip_prefix('#')?.chars();
    let (tag, text) = (chars.next().filter(char::is_ascii_alphabetic)?, chars.as_str());
    (text.is_empty() || text.starts_with(char::is_whitespace)).then(|| (tag, without_blank(text)))
}

fn without_blank(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text)
}

/// Two numbers with blanks or a comma between them, or `None` if the text is anything else.
pub(super) fn coordinates(text: &str, place: Place) -> Option<Result<Point>> {
    let mut numbers =
        text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|n| !n.is_empty());
    let mut next = || {
        let number = numbers.next()?;
        let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
        let is_number = !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
        is_number.then(|| number.parse().unwrap_or(i128::MAX))
    };
    let (x, y) = (next()?, next()?);
    let too_far = |_| {
        place.error(
            ErrorKind::OutOfRange,
            format!("{} is past the coordinate limit of ±2^62", quoted(text.trim())),
        )
    };
    numbers.next().is_none().then(|| Point::checked(x, y).map_err(too_far))
}
