//! State and logic shared by all format readers: comments, the rule and topology, multi-state
//! cells, and final validation.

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
use super::tags::{Statement, generation_heading, statement, strip_one_space, tagged};
use super::text::{Location, Text, to_string};
use crate::background::{self, DEAD_EDGES_COMMENT};
use crate::board::Board;
use crate::document::Note;
use crate::document::{Document, Warning};
use crate::internal::Options;
use crate::universe::{parse_grid, parse_rule, rule_in_comment, split, states_of};

/// Maximum number of bytes of memory for all comments together, including per-string overhead.
const MAX_COMMENT_BYTES: usize = 64 << 20;

/// The cell state that acts as a wall, killing the cells next to it. It exists in Golly's History
/// and Super rules, such as LifeHistory, which add states beyond dead and alive. The other added
/// states only annotate cells, and do not affect the evolution.
pub(super) const WALL: u32 = 6;

/// Walls within this many cells of the live cells are never ignored, however short the run is.
///
/// In multi-state rules such as LifeHistory, a *wall* is a cell in state 6, which kills its
/// neighbours. Walls are not supported, but they can be ignored if they are too far away to affect
/// the run.
const NEAREST_IGNORED_WALL: u64 = 32;

/// A partly read document, with the state needed to validate and finish it.
pub(super) struct Draft<'a> {
    pub(super) document: Document,
    options: &'a Options,
    /// The rule given in the file, if it is supported. `document.rule` may hold the caller's
    /// override instead.
    file_rule: Option<Rule>,
    /// The first comment that contains nothing but a rule, such as `Rule: B36/S23`. Holds its index
    /// in `document.comments` and its location in the file.
    commented_rule: Option<(usize, Location)>,
    /// Location of the rule in the file, for error messages.
    rule_location: Location,
    /// Number of cell states that the rule allows. This is usually 2, but some rules add states to
    /// annotate cells. LifeHistory, for example, has 7. Odd-numbered states are alive.
    states: u32,
    first_wall: Option<Location>,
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
            file_rule: None,
            commented_rule: None,
            rule_location: Location { line: 1, column: 1 },
            states: 2,
            first_wall: None,
            comment_bytes: 0,
            has_plaintext_comments: false,
        }
    }

    pub(super) fn states(&self) -> u32 {
        self.states
    }

    /// Returns `true` if the input is known to be in the plaintext (`.cells`) format, because a
    /// comment line started with `!`. The Life program Golly recognises the format in the same way.
    pub(super) fn is_plaintext_file(&self) -> bool {
        self.has_plaintext_comments
    }

    pub(super) fn cells(&self) -> PatternBuilder {
        PatternBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    pub(super) fn tree(&self) -> TreeBuilder {
        TreeBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    /// Returns an error if `bytes` exceeds the memory limit. A format's reader calls this with the
    /// size of the buffers that it allocates itself.
    pub(super) fn check_memory(&self, bytes: usize, location: Location) -> Result<()> {
        let limit = self.options.memory_limit;
        if bytes as u64 > limit {
            return Err(location.locate(Error::over_memory_limit(limit)));
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, location: Location, what: impl Display) {
        self.document.warnings.push(Warning(format!("{location}: {what}")));
    }

    /// Consumes the lines before the byte offset `end`, and records them as comments. This includes
    /// lines of free text that have no comment marker, such as a title.
    pub(super) fn read_preamble(&mut self, text: &mut Text<'_>, end: u64) -> Result<()> {
        // Leave the blank lines after the last comment unread. If the pattern is drawn as rows of
        // characters, those lines are its empty top rows.
        while let Some(skipped) = blank_lines(text, end)? {
            text.skip(skipped)?;
            let location = text.location();
            let line = take_preamble_line(text)?;
            self.comment_or_title(line.trim(), location)?;
        }
        Ok(())
    }

    pub(super) fn comment_or_title(&mut self, line: &str, location: Location) -> Result<()> {
        if is_comment(line) || is_markup(line) {
            return self.comment(line, location);
        }
        if line.is_empty() || is_empty_row(line) {
            return Ok(());
        }
        if let Some(generation) = generation_heading(line) {
            return self.set_generation(generation, location);
        }
        if rule_in_comment(line).is_none() {
            self.warn(location, format!("{} was taken as a title, not as cells", quoted(line)));
        }
        self.note(Note::Comment, line, location)
    }

    /// Handles a comment line in any format. A line that gives the rule (`#R B36/S23`) or the
    /// generation (`#G 100`) sets that value, and an ordinary comment is stored as text.
    ///
    /// A position (`#P 3 4`) is an error here. Only the RLE and Life 1.05 readers support such
    /// lines, and they handle them separately.
    pub(super) fn comment(&mut self, line: &str, location: Location) -> Result<()> {
        self.has_plaintext_comments |= line.starts_with('!');
        match statement(line) {
            Some(Statement::Rule(rule)) => self.set_rule(rule, location),
            Some(Statement::Generation(generation)) => self.set_generation(generation, location),
            Some(Statement::Position) => {
                let cause =
                    "gives a position, which is allowed only before an RLE header or in Life 1.05";
                Err(location.invalid(format!("{} {cause}", quoted(line))))
            }
            None => self.keep(line, location),
        }
    }

    /// Stores a comment line as the name (`#N` or `!Name:`), the author (`#O` or `!Author:`) or a
    /// plain comment.
    pub(super) fn keep(&mut self, line: &str, location: Location) -> Result<()> {
        if is_markup(line) {
            return self.count_as_comment(line, location);
        }
        let (note, text) = match (tagged(line), line.split_once(':')) {
            (Some(('N', text)), _) => (Note::Name, text),
            (Some(('O', text)), _) => (Note::Author, text),
            (Some(('C' | 'c' | 'D', text)), _) => (Note::Comment, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Name") => (Note::Name, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Author") => (Note::Author, text),
            _ => {
                let text = line.strip_prefix("//").or(line.strip_prefix(['#', '!']));
                (Note::Comment, strip_one_space(text.unwrap_or(line)))
            }
        };
        self.note(note, text, location)
    }

    pub(super) fn note(&mut self, note: Note, text: &str, location: Location) -> Result<()> {
        self.count_as_comment(text, location)?;
        if matches!(note, Note::Comment) && rule_in_comment(text).is_some() {
            self.commented_rule.get_or_insert((self.document.comments.len(), location));
        }
        self.document.add_note(note, text);
        Ok(())
    }

    /// Applies the rule from a comment such as `Rule: B36/S23`, unless the file has specified a
    /// rule in its format's standard syntax.
    pub(super) fn use_commented_rule(&mut self) -> Result<()> {
        let commented = self.commented_rule.take().filter(|_| !self.document.has_stated_rule);
        let Some((index, location)) = commented else { return Ok(()) };
        let comment = self.document.comments.remove(index);
        self.set_rule(rule_in_comment(&comment).unwrap_or(&comment), location)
    }

    /// Counts `text` towards `MAX_COMMENT_BYTES`, and returns an error once that limit is exceeded.
    /// Discarded lines are counted too, so that endless input without cells is rejected.
    pub(super) fn count_as_comment(&mut self, text: &str, location: Location) -> Result<()> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            let cause = "the comments are longer than the limit of 64 MiB";
            return Err(location.error(ErrorKind::OutOfRange, cause));
        }
        Ok(())
    }

    pub(super) fn set_rule(&mut self, text: &str, location: Location) -> Result<()> {
        self.count_as_comment(text, location)?;
        let (rule, grid) = split(text);
        self.rule_location = location;
        self.states = states_of(rule);
        self.document.has_stated_rule = true;
        let file_rule = parse_rule(rule).map(|(rule, _)| rule);
        self.file_rule = file_rule.as_ref().ok().copied();
        if self.options.rule.is_none() {
            self.document.rule = file_rule.map_err(|error| location.locate(error))?;
        }
        self.document.topology = match grid.map(parse_grid) {
            Some(Ok(topology)) => topology,
            Some(Err(error)) if !self.options.grid_is_optional => {
                return Err(location.locate(error));
            }
            Some(Err(error)) => {
                self.warn(location, format_args!("{error}, so it was ignored"));
                Topology::Plane
            }
            None => Topology::Plane,
        };
        Ok(())
    }

    pub(super) fn set_generation(&mut self, digits: &str, location: Location) -> Result<()> {
        self.count_as_comment(digits, location)?;
        let digits = digits.trim();
        self.document.generation = digits.replace(',', "").parse::<u64>().map_err(|error| {
            let is_too_large = *error.kind() == IntErrorKind::PosOverflow;
            let kind = if is_too_large { ErrorKind::OutOfRange } else { ErrorKind::InvalidInput };
            let digits = quoted(digits);
            location
                .error(kind, format!("the generation {digits} is not a number from 0 to 2^64 - 1"))
        })?;
        Ok(())
    }

    pub(super) fn is_rule_given(&self) -> bool {
        self.options.rule.is_some()
    }

    /// Returns the board that the file declares, so that the RLE reader can drop cells outside it.
    /// Returns `None` if the file has no board, or if the caller will replace it.
    pub(super) fn clipping_board(&self) -> Option<Board> {
        if self.options.grid_is_optional { None } else { Board::of(self.document.topology) }
    }

    /// Returns `true` if `state` counts as alive, or an error if the rule has no such state.
    ///
    /// Rules such as LifeHistory have more than two states, of which the odd-numbered ones are
    /// alive. This method also records whether the file uses any state above 1, and where its first
    /// [`WALL`] cell is.
    pub(super) fn is_alive(&mut self, state: u32, location: Location) -> Result<bool> {
        if state >= self.states {
            let states = match self.states {
                2 => "two".to_owned(),
                7 => "seven".to_owned(),
                more => more.to_string(),
            };
            let cause = format!("a cell has state {state}, but the rule has {states} states");
            return Err(location.invalid(cause));
        }
        self.document.had_extra_states |= state > 1;
        if state == WALL {
            self.first_wall.get_or_insert(location);
        }
        Ok(state % 2 == 1)
    }

    /// Returns an error if the file has walls, which are not supported. A wall is a cell in state 6
    /// of a rule such as LifeHistory, and it kills its neighbours. `walls` is the bounding box of
    /// these cells, if the reader tracks it.
    ///
    /// Walls are accepted if the caller overrode the rule, or if they are too far from the live
    /// cells to affect the run. They are then read as dead cells, with a warning.
    pub(super) fn check_walls(&mut self, cells: &Pattern, walls: Option<Rect>) -> Result<()> {
        let Some(location) = self.first_wall.take() else { return Ok(()) };
        let gap = cells.bounds().zip(walls).map_or(0, |(live, walls)| distance(live, walls));
        let is_beyond = |generations: u64| gap > generations.max(NEAREST_IGNORED_WALL);
        let is_out_of_reach = self.document.topology == Topology::Plane
            && self.options.generations.is_some_and(is_beyond);
        if !is_out_of_reach && !self.is_rule_given() {
            let cause = "a wall (state 6) kills the cells beside it, which is not supported; \
                         to read walls as dead cells, give the rule with ";
            let error = location.error(ErrorKind::Unsupported, cause);
            return Err(error.with_hint(Hint::SetRule, "Reader::with_rule"));
        }
        self.warn(
            location,
            "LifeHistory's walls (state 6) are read as dead cells, and have no effect",
        );
        Ok(())
    }

    /// Completes the document like [`finish`](Self::finish), for a pattern that is drawn as rows of
    /// characters. `picture` is the rectangle that those rows cover. It is recorded only if the
    /// document is on the unbounded plane.
    pub(super) fn finish_picture(self, cells: Pattern, picture: Option<Rect>) -> Result<Document> {
        let document = self.finish(cells)?;
        let picture = picture.filter(|_| document.topology == Topology::Plane);
        Ok(Document { picture, ..document })
    }

    /// Completes the document with `cells`, which are positioned relative to the top left corner of
    /// the board, if there is one.
    ///
    /// `drawn` is the width and height of the matrix in the file, or `None` if the file lists
    /// coordinates instead. `stated` holds any size and edges that the file gives explicitly.
    /// [`Shape::topology`] combines the two to determine the board.
    pub(super) fn finish_shaped(
        mut self,
        cells: Pattern,
        drawn: Option<[usize; 2]>,
        stated: Shape,
        start: Location,
    ) -> Result<Document> {
        self.use_commented_rule()?;
        let topology =
            stated.topology(drawn, self.document.topology).map_err(|cause| start.invalid(cause))?;
        self.document.topology = topology;
        self.document.is_cell_list = drawn.is_none();
        check::load(&self.document.config(), &cells).map_err(|error| start.locate(error))?;
        Ok(self.document.with_pattern(cells))
    }

    /// Completes the document with `cells`. They must be in the file's coordinate system, which
    /// puts the origin at the centre of a finite board.
    pub(super) fn finish(mut self, cells: Pattern) -> Result<Document> {
        self.use_commented_rule()?;
        self.check_walls(&cells, None)?;
        self.move_onto_board(cells)?;
        if let Some(rule) = self.file_rule.filter(|rule| rule.has_b0()) {
            self.restore_background(rule).map_err(|error| self.rule_location.locate(error))?;
        }
        Ok(self.document)
    }

    /// Converts the cells listed in the file to actual cell states, for a B0 rule.
    ///
    /// Under such a rule, a cell with no live neighbours is born, so empty space can be alive. The
    /// file therefore lists the cells that differ from this [background](crate::background),
    /// instead of the live cells.
    fn restore_background(&mut self, rule: Rule) -> Result<()> {
        let document = &mut self.document;
        let is_alive = background::is_alive(rule, document.generation);
        let mark = document.comments.iter().position(|comment| comment == DEAD_EDGES_COMMENT);
        let unsupported = |cause: String| Error::new(ErrorKind::Unsupported, cause);

        let Some(board) = Board::of(document.topology) else {
            document.is_on_live_background = is_alive;
            if self.options.grid_is_optional || self.options.rule.is_some() && !is_alive {
                return Ok(());
            }
            let error = unsupported(format!(
                "{rule} has B0, so every empty cell of the plane would come alive; \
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
                 supported; to keep them dead, which gives different results, use "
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

    /// Translates `cells` so that the top left corner of the file's board is (0, 0), and stores
    /// them.
    ///
    /// Cells that do not fit on the board are normally an error. If `options.grid_is_optional` is
    /// set, they instead cause a warning, and the board is replaced by the unbounded plane.
    fn move_onto_board(&mut self, cells: Pattern) -> Result<()> {
        let grid = self.document.topology;
        let corner = Board::of(grid).map_or(Point::ORIGIN, Board::top_left);
        if let Ok(moved) = cells.translate(-corner.x, -corner.y)
            && check::load(&self.document.config(), &moved).is_ok()
        {
            self.document.pattern = moved;
            return Ok(());
        }
        if !self.options.grid_is_optional {
            return Err(self.rule_location.locate(outside_board_error(&cells, grid, corner)));
        }
        let what = format!("the pattern is larger than its {grid}, so that board was ignored");
        self.warn(self.rule_location, what);
        self.document.topology = Topology::Plane;
        self.document.pattern = cells;
        Ok(())
    }
}

/// Returns the number of cells between the rectangles `a` and `b`, along the axis with the larger
/// gap. A change spreads by at most one cell per generation, so a pattern in `a` needs at least
/// this many generations to reach a cell next to `b`.
fn distance(a: Rect, b: Rect) -> u64 {
    let gap = |from: i64, to: i64| if to > from { to.abs_diff(from) - 1 } else { 0 };
    let across = gap(a.last().x, b.origin().x).max(gap(b.last().x, a.origin().x));
    let down = gap(a.last().y, b.origin().y).max(gap(b.last().y, a.origin().y));
    across.max(down)
}

/// Creates the error for live cells outside the board. `first` is the board's top left cell in file
/// coordinates.
fn outside_board_error(cells: &Pattern, topology: Topology, first: Point) -> Error {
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

/// Returns the number of bytes before the next non-whitespace byte, or `None` if there is only
/// whitespace up to the byte offset `end`.
fn blank_lines(text: &mut Text<'_>, end: u64) -> Result<Option<usize>> {
    let left = end.saturating_sub(text.offset()) as usize;
    Ok(text.look_ahead(left)?.iter().take(left).position(|byte| !byte.is_ascii_whitespace()))
}

/// Consumes and returns one line of the text before the pattern. If the pattern starts partway
/// through the line, as in `[code]x = 3, y = 3`, consumes only the text before it (see
/// [`lead_in`]).
pub(super) fn take_preamble_line(text: &mut Text<'_>) -> Result<String> {
    let line = text.peek_line()?;
    let Some(len) = lead_in(line) else { return Ok(text.take_line()?.unwrap_or_default()) };
    let taken = to_string(&line[..len]);
    text.skip_within_line(len);
    Ok(taken)
}
