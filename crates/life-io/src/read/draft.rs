//! State that all readers share: comments, the rule and its grid, cell states, and final checks.

use std::fmt::Display;
use std::num::IntErrorKind;

use life_core::internal::Hint;
use life_core::internal::text::quoted;
use life_core::tree::TreeBuilder;
use life_core::{
    Edges, Error, ErrorKind, Pattern, PatternBuilder, Point, Rect, Result, Rule, Topology, check,
};

use super::lines::{is_comment, is_markup, lead_in};
use super::matrix::values::is_empty_row;
use super::shape::Shape;
use super::tags::{Statement, generation_heading, statement, tagged, without_blank};
use super::text::{Place, Text, to_string};
use crate::background::{self, DEAD_EDGES_MARK};
use crate::board::Board;
use crate::document::Note;
use crate::document::{Document, Warning};
use crate::internal::Options;
use crate::universe::{parse_grid, parse_rule, rule_in_comment, split, states_of};

/// The most that all comments together may take, with their bookkeeping.
const MAX_COMMENT_BYTES: usize = 64 << 20;

/// The one state of a History or Super rule that does more than record the past.
pub(super) const WALL: u32 = 6;

/// The distance, in cells, within which a wall is a part of the pattern, however short the run.
const NEAREST_IGNORED_WALL: u64 = 32;

/// A document that is being read.
pub(super) struct Draft<'a> {
    pub(super) document: Document,
    options: &'a Options,
    /// The rule that the file states, if it is supported. The user's may replace it in `document`.
    own_rule: Option<Rule>,
    /// The first comment that is nothing but a rule: its index among the comments, and its place.
    commented_rule: Option<(usize, Place)>,
    /// Where the file gave its rule.
    rule_place: Place,
    /// How many states the cells may have. The odd ones are alive.
    states: u32,
    first_wall: Option<Place>,
    comment_bytes: usize,
    has_plaintext_comments: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let mut document = Document::new(Pattern::default());
        document.rule = options.rule.unwrap_or_default();
        Self {
            document,
            options,
            own_rule: None,
            commented_rule: None,
            rule_place: Place { line: 1, column: 1 },
            states: 2,
            first_wall: None,
            comment_bytes: 0,
            has_plaintext_comments: false,
        }
    }

    pub(super) fn states(&self) -> u32 {
        self.states
    }

    /// Returns whether a `!` comment has been read, which is how Golly recognises plaintext.
    pub(super) fn is_plaintext_file(&self) -> bool {
        self.has_plaintext_comments
    }

    pub(super) fn cells(&self) -> PatternBuilder {
        PatternBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    pub(super) fn tree(&self) -> TreeBuilder {
        TreeBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    /// For a reader that holds `bytes` of its own.
    pub(super) fn check_memory(&self, bytes: usize, place: Place) -> Result<()> {
        let limit = self.options.memory_limit;
        if bytes as u64 > limit {
            return Err(place.locate(Error::over_memory_limit(limit)));
        }
        Ok(())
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
            let line = take_preamble_line(text)?;
            self.comment_or_title(line.trim(), place)?;
        }
        Ok(())
    }

    pub(super) fn comment_or_title(&mut self, line: &str, place: Place) -> Result<()> {
        if is_comment(line) || is_markup(line) {
            return self.comment(line, place);
        }
        if line.is_empty() || is_empty_row(line) {
            return Ok(());
        }
        if let Some(generation) = generation_heading(line) {
            return self.set_generation(generation, place);
        }
        if rule_in_comment(line).is_none() {
            self.warn(place, format!("{} was taken as a title, not as cells", quoted(line)));
        }
        self.note(Note::Comment, line, place)
    }

    /// Takes a comment line of any format. What it states is used or refused.
    pub(super) fn comment(&mut self, line: &str, place: Place) -> Result<()> {
        self.has_plaintext_comments |= line.starts_with('!');
        match statement(line) {
            Some(Statement::Rule(rule)) => self.set_rule(rule, place),
            Some(Statement::Generation(generation)) => self.set_generation(generation, place),
            Some(Statement::Position) => {
                let cause = "gives a position, which belongs before an RLE header or in Life 1.05";
                Err(place.invalid(format!("{} {cause}", quoted(line))))
            }
            None => self.keep(line, place),
        }
    }

    /// Keeps a line as the name, the author or a comment.
    pub(super) fn keep(&mut self, line: &str, place: Place) -> Result<()> {
        if is_markup(line) {
            return self.count_as_comment(line, place);
        }
        let (note, text) = match (tagged(line), line.split_once(':')) {
            (Some(('N', text)), _) => (Note::Name, text),
            (Some(('O', text)), _) => (Note::Author, text),
            (Some(('C' | 'c' | 'D', text)), _) => (Note::Comment, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Name") => (Note::Name, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Author") => (Note::Author, text),
            _ => {
                let text = line.strip_prefix("//").or(line.strip_prefix(['#', '!']));
                (Note::Comment, without_blank(text.unwrap_or(line)))
            }
        };
        self.note(note, text, place)
    }

    pub(super) fn note(&mut self, note: Note, text: &str, place: Place) -> Result<()> {
        self.count_as_comment(text, place)?;
        if matches!(note, Note::Comment) && rule_in_comment(text).is_some() {
            self.commented_rule.get_or_insert((self.document.comments.len(), place));
        }
        self.document.add_note(note, text);
        Ok(())
    }

    /// Takes the rule from a comment such as `Rule: B36/S23`, unless the file has stated one in its
    /// format's own way.
    pub(super) fn use_commented_rule(&mut self) -> Result<()> {
        let commented = self.commented_rule.take().filter(|_| !self.document.has_stated_rule);
        let Some((index, place)) = commented else { return Ok(()) };
        let comment = self.document.comments.remove(index);
        self.set_rule(rule_in_comment(&comment).unwrap_or(&comment), place)
    }

    /// Refuses a line with no cells that would pass the limit on comments, even if it is not kept.
    pub(super) fn count_as_comment(&mut self, text: &str, place: Place) -> Result<()> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            let cause = "the comments are longer than the limit of 64 MiB";
            return Err(place.error(ErrorKind::OutOfRange, cause));
        }
        Ok(())
    }

    pub(super) fn set_rule(&mut self, text: &str, place: Place) -> Result<()> {
        self.count_as_comment(text, place)?;
        let (rule, grid) = split(text);
        self.rule_place = place;
        self.states = states_of(rule);
        self.document.has_stated_rule = true;
        let own_rule = parse_rule(rule).map(|(rule, _)| rule);
        self.own_rule = own_rule.as_ref().ok().copied();
        if self.options.rule.is_none() {
            self.document.rule = own_rule.map_err(|error| place.locate(error))?;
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
        self.count_as_comment(digits, place)?;
        let digits = digits.trim();
        self.document.generation = digits.replace(',', "").parse::<u64>().map_err(|error| {
            let is_too_large = *error.kind() == IntErrorKind::PosOverflow;
            let kind = if is_too_large { ErrorKind::OutOfRange } else { ErrorKind::InvalidInput };
            let digits = quoted(digits);
            place.error(kind, format!("the generation {digits} is not a number from 0 to 2^64 - 1"))
        })?;
        Ok(())
    }

    pub(super) fn is_rule_given(&self) -> bool {
        self.options.rule.is_some()
    }

    /// The board beyond whose size an RLE body is clipped.
    pub(super) fn clipping_board(&self) -> Option<Board> {
        if self.options.grid_is_optional { None } else { Board::of(self.document.topology) }
    }

    /// Whether a cell in the given state of a multi-state file is alive.
    pub(super) fn is_alive(&mut self, state: u32, place: Place) -> Result<bool> {
        if state >= self.states {
            let states = match self.states {
                2 => "two".to_owned(),
                7 => "seven".to_owned(),
                more => more.to_string(),
            };
            let cause = format!("a cell has state {state}, but the rule has {states} states");
            return Err(place.invalid(cause));
        }
        self.document.had_marks |= state > 1;
        if state == WALL {
            self.first_wall.get_or_insert(place);
        }
        Ok(state % 2 == 1)
    }

    /// Lets walls pass as dead cells if the user gave a rule, or if they are too far from the live
    /// cells to change the run. `walls` is the box around them, if the format tells.
    pub(super) fn check_walls(&mut self, cells: &Pattern, walls: Option<Rect>) -> Result<()> {
        let Some(place) = self.first_wall.take() else { return Ok(()) };
        let gap = cells.bounds().zip(walls).map_or(0, |(live, walls)| distance(live, walls));
        let is_beyond = |generations: u64| gap > generations.max(NEAREST_IGNORED_WALL);
        let is_out_of_reach = self.document.topology == Topology::Plane
            && self.options.generations.is_some_and(is_beyond);
        if !is_out_of_reach && !self.is_rule_given() {
            let cause = "a wall (state 6) kills the cells beside it, which is not supported; \
                         to read walls as dead cells, give the rule with ";
            let error = place.error(ErrorKind::Unsupported, cause);
            return Err(error.with_hint(Hint::SetRule, "Reader::with_rule"));
        }
        self.warn(place, "LifeHistory's walls (state 6) are read as dead cells, and stop nothing");
        Ok(())
    }

    /// As [`finish`](Self::finish), for cells that were drawn in the rectangle `picture`.
    pub(super) fn finish_picture(self, cells: Pattern, picture: Option<Rect>) -> Result<Document> {
        let document = self.finish(cells)?;
        let picture = picture.filter(|_| document.topology == Topology::Plane);
        Ok(Document { picture, ..document })
    }

    /// Completes the document with cells whose (0, 0) is the top left of their board, if any.
    /// The arguments are as for [`Shape::topology`].
    pub(super) fn finish_shaped(
        mut self,
        cells: Pattern,
        drawn: Option<[usize; 2]>,
        stated: Shape,
        start: Place,
    ) -> Result<Document> {
        self.use_commented_rule()?;
        let topology =
            stated.topology(drawn, self.document.topology).map_err(|cause| start.invalid(cause))?;
        self.document.topology = topology;
        self.document.is_cell_list = drawn.is_none();
        check::load(&self.document.config(), &cells).map_err(|error| start.locate(error))?;
        Ok(self.document.with_pattern(cells))
    }

    /// Completes the document with cells in the file's own coordinates.
    pub(super) fn finish(mut self, cells: Pattern) -> Result<Document> {
        self.use_commented_rule()?;
        self.check_walls(&cells, None)?;
        self.place(cells)?;
        if let Some(rule) = self.own_rule.filter(|rule| rule.has_b0()) {
            self.restore_background(rule).map_err(|error| self.rule_place.locate(error))?;
        }
        Ok(self.document)
    }

    /// Turns the cells that differ from the [background](crate::background) into the true ones.
    fn restore_background(&mut self, rule: Rule) -> Result<()> {
        let document = &mut self.document;
        let is_alive = background::is_alive(rule, document.generation);
        let mark = document.comments.iter().position(|comment| comment == DEAD_EDGES_MARK);
        let unsupported = |cause: String| Error::new(ErrorKind::Unsupported, cause);

        let Some(board) = Board::of(document.topology) else {
            document.is_on_live_background = is_alive;
            if self.options.grid_is_optional || self.options.rule.is_some() && !is_alive {
                return Ok(());
            }
            let error = unsupported(format!(
                "{rule} has B0, so all of the empty plane would be born; \
                 run it on a torus that the pattern does not fill, with "
            ));
            let methods = "Reader::with_optional_grid and Document::placed_on";
            return Err(error.with_hint(Hint::SetTorus, methods));
        };
        if let Some(index) = mark {
            document.comments.remove(index);
        } else if board.edges == Edges::Dead && !self.options.edges_are_given {
            let error = unsupported(format!(
                "{rule} has B0, so in Golly the cells beyond this board come alive, which is not \
                 supported; to keep them dead, which gives other cells, use "
            ));
            return Err(error.with_hint(Hint::SetDeadEdges, "Reader::with_optional_grid"));
        }
        if is_alive {
            let limit = self.options.memory_limit;
            document.pattern = background::inverted(&document.pattern, document.topology, limit)?;
            document.is_on_live_background = mark.is_none();
        }
        Ok(())
    }

    /// Puts the cells on the file's grid, or on the plane if they may outgrow it.
    fn place(&mut self, cells: Pattern) -> Result<()> {
        let grid = self.document.topology;
        let corner = Board::of(grid).map_or(Point::ORIGIN, Board::top_left);
        if let Ok(moved) = cells.translate(-corner.x, -corner.y)
            && check::load(&self.document.config(), &moved).is_ok()
        {
            self.document.pattern = moved;
            return Ok(());
        }
        if !self.options.grid_is_optional {
            return Err(self.rule_place.locate(outside(&cells, grid, corner)));
        }
        let what =
            format!("the pattern is larger than its {grid}, whose size and edges were ignored");
        self.warn(self.rule_place, what);
        self.document.topology = Topology::Plane;
        self.document.pattern = cells;
        Ok(())
    }
}

/// How many generations a cell in one box needs to get beside the other, at the speed of light.
fn distance(a: Rect, b: Rect) -> u64 {
    let gap = |from: i64, to: i64| if to > from { to.abs_diff(from) - 1 } else { 0 };
    let across = gap(a.last().x, b.origin().x).max(gap(b.last().x, a.origin().x));
    let down = gap(a.last().y, b.origin().y).max(gap(b.last().y, a.origin().y));
    across.max(down)
}

/// `first` is the board's top left cell in the file's coordinates.
fn outside(cells: &Pattern, topology: Topology, first: Point) -> Error {
    let size = topology.extent().last();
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

/// Takes a line, or only its [`lead_in`] if it has one.
pub(super) fn take_preamble_line(text: &mut Text<'_>) -> Result<String> {
    let line = text.peek_line()?;
    let Some(len) = lead_in(line) else { return Ok(text.take_line()?.unwrap_or_default()) };
    let taken = to_string(&line[..len]);
    text.skip_within_line(len);
    Ok(taken)
}
