//! Reads pictures, which are patterns drawn as rows of text: plaintext (`.cells`) files, and
//! hand-drawn boards that use other characters.

use life_core::internal::text::quoted;
use life_core::{ErrorKind, PatternBuilder, Point, Rect, Result};

use super::alphabet::{Alphabet, CLASSIC_MARKS, DEAD_MARKS, is_live_mark};
use super::draft::Draft;
use super::frames::Frames;
use super::shape::Shape;
use super::size_line::SizeLine;
use super::text::{Location, Text, to_string, with_digit};
use crate::document::Document;

/// Tracks whether the rows of a pattern drawn as text form a rectangle, and records that rectangle.
#[derive(Default)]
pub(super) struct Outline {
    rows: Option<Rect>,
    has_unequal_rows: bool,
    has_gaps: bool,
}

impl Outline {
    /// Extends the rectangle that the rows cover with row `y`, which has `width` cells. Blank lines
    /// before the first row and after the last row are ignored.
    pub(super) fn add_row(&mut self, y: i64, width: u64) {
        if width == 0 {
            return;
        }
        let Ok(last) = Point::checked(i128::from(width) - 1, y.into()) else {
            self.has_unequal_rows = true;
            return;
        };
        let row = Rect::spanning(Point::new(0, y), last);
        if let Some(above) = self.rows {
            self.has_unequal_rows |= above.width() != width;
            self.has_gaps |= above.last().y + 1 != y;
        }
        self.rows = Some(self.rows.map_or(row, |above| above.union(row)));
    }

    pub(super) fn rectangle(&self) -> Option<Rect> {
        self.rows.filter(|_| !self.has_unequal_rows && !self.has_gaps)
    }
}

/// Reads a pattern that is drawn as rows of text. If the rows are preceded by a `size_line` such as
/// `4 3`, the result is a finite board. Otherwise it is a pattern on the unbounded plane.
pub(super) fn read(
    text: &mut Text<'_>,
    mut draft: Draft<'_>,
    size_line: Option<SizeLine>,
) -> Result<Document> {
    let start = text.location();
    if size_line.is_none() && matches!(text.look_ahead(1 << 10)?.trim_ascii(), b"x" | b"#") {
        let cause = "the file is cut off: it ends after the first character of a header or comment";
        return Err(start.invalid(cause));
    }
    let mut parser = RowParser::for_picture(text)?;
    let mut cells = draft.cells();
    let mut outline = Outline::default();
    let mut frames = Frames::default();
    let mut y = 0;
    while text.peek()?.is_some() {
        let location = text.location();
        if !parser.is_row(text.peek_line()?) {
            let line = text.take_line()?.unwrap_or_default();
            let line = line.trim();
            if parser.alphabet.resembles_row(line) {
                draft.warn(
                    location,
                    format!("{} was taken as a comment, not as cells", quoted(line)),
                );
            }
            draft.comment(line, location)?;
            continue;
        }
        parser.allows_counts = draft.is_plaintext_file();
        let width = parser.read_row(text, &mut cells, Point::new(0, y))?;
        outline.add_row(y, width);
        if width > 0 {
            frames.add_row(location);
        }
        y += 1;
    }
    // Reject input in which blank lines seem to separate two boards. Skip this check for a
    // plaintext (`.cells`) file and for rows of unequal length, because a blank line there is just
    // a row of dead cells.
    if !draft.is_plaintext_file() && !outline.has_unequal_rows {
        frames.check_is_one_board()?;
    }

    let cells = cells.finish().map_err(|error| text.location().locate(error))?;
    // If dead cells are drawn as spaces, dead cells at the edges look the same as stray whitespace.
    // In that case, trust the picture's size only if every cell in it is alive.
    let is_full =
        |area: &Rect| cells.population() == u128::from(area.width()) * u128::from(area.height());
    let picture = outline.rectangle().filter(|area| !parser.blanks_are_cells || is_full(area));
    let Some(size_line) = size_line else { return draft.finish_picture(cells, picture) };
    size_line.check(picture.map(|area| [area.height(), area.width()]))?;
    let size = picture.map(|area| [area.width() as usize, area.height() as usize]);
    let board = draft.finish_shaped(cells, size, Shape::default(), start)?;
    Ok(Document { picture, ..board })
}

/// Parses the rows of a pattern that is drawn as text.
pub(super) struct RowParser {
    alphabet: Alphabet,
    /// Whether spaces are dead cells, as they are in a picture without `.`, `-` or `_`. Otherwise
    /// spaces are separators.
    blanks_are_cells: bool,
    has_read_a_blank_cell: bool,
    /// Whether a number is a repeat count for the cell after it, so that `3.O` means `...O`. Golly
    /// allows this in plaintext and Life 1.05 files.
    allows_counts: bool,
}

impl RowParser {
    pub(super) const LIFE_105: Self = Self {
        alphabet: Alphabet { live: Some('*') },
        blanks_are_cells: false,
        has_read_a_blank_cell: false,
        allows_counts: true,
    };

    fn for_picture(text: &mut Text<'_>) -> Result<Self> {
        let mut lines = text.peek_lines()?;
        let alphabet = Alphabet::of(lines.clone());
        let has_dead_marks =
            lines.any(|line| alphabet.is_row(&line.text) && line.text.contains(DEAD_MARKS));
        Ok(Self {
            alphabet,
            blanks_are_cells: !has_dead_marks,
            has_read_a_blank_cell: false,
            allows_counts: false,
        })
    }

    fn is_row(&self, line: &[u8]) -> bool {
        let line = line.trim_ascii();
        let could_be_comment = line.first().is_some_and(|first| b"#!/`[".contains(first));
        !could_be_comment || self.alphabet.is_row(&to_string(line))
    }

    /// Consumes one row, whose first cell is at `start`, and returns its number of cells.
    pub(super) fn read_row(
        &mut self,
        text: &mut Text<'_>,
        cells: &mut PatternBuilder,
        start: Point,
    ) -> Result<u64> {
        let mut x = i128::from(start.x);
        let mut count: Option<u32> = None;
        loop {
            let location = text.location();
            let mark = match text.take()? {
                None | Some(b'\n') if count.is_none() => {
                    return Ok(u64::try_from(x - i128::from(start.x)).unwrap_or(u64::MAX));
                }
                None | Some(b'\n') => return Err(location.invalid("a count has no cell to repeat")),
                Some(byte) if byte.is_ascii() => char::from(byte),
                Some(byte) => text.take_rest_of_char(byte)?,
            };
            let alive = match mark {
                _ if Some(mark) == self.alphabet.live => true,
                '.' | '-' | '_' if !self.has_read_a_blank_cell => {
                    self.blanks_are_cells = false;
                    false
                }
                ' ' | '\u{a0}' if self.blanks_are_cells => {
                    self.has_read_a_blank_cell = true;
                    false
                }
                ' ' | '\u{a0}' => continue,
                '\t' if !self.blanks_are_cells || text.peek_line()?.trim_ascii().is_empty() => {
                    continue;
                }
                '0'..='9' if self.allows_counts && (mark != '0' || count.is_some()) => {
                    let longer = with_digit(count.unwrap_or(0).into(), mark as u8);
                    let longer = longer.and_then(|count| u32::try_from(count).ok());
                    let too_large =
                        || location.error(ErrorKind::OutOfRange, "the count is too large");
                    count = Some(longer.ok_or_else(too_large)?);
                    continue;
                }
                _ => self.check_live_mark(mark, location).map(|()| true)?,
            };
            let len = count.take().unwrap_or(1);
            if alive {
                let added =
                    Point::checked(x, start.y.into()).and_then(|at| cells.add_run(at, len.into()));
                added.map_err(|error| location.locate(error))?;
            }
            x += i128::from(len);
        }
    }

    /// Checks that the character `mark` can stand for a live cell in this pattern. If no character
    /// for live cells is known yet, records `mark` as that character.
    fn check_live_mark(&mut self, mark: char, location: Location) -> Result<()> {
        if !is_live_mark(mark) {
            let context = if self.blanks_are_cells { ", whose dead cells are blanks" } else { "" };
            return Err(location.invalid(format!("unexpected {mark:?} in the picture{context}")));
        }
        let live = *self.alphabet.live.get_or_insert(mark);
        let are_both_classic = self.alphabet.has_classic_marks() && CLASSIC_MARKS.contains(&mark);
        if live == mark || are_both_classic && !self.blanks_are_cells {
            return Ok(());
        }
        Err(location.invalid(if self.blanks_are_cells {
            format!(
                "the picture is ambiguous: either {live:?} or {mark:?} could be the live cells; \
                 draw the dead cells as '.'"
            )
        } else {
            format!("expected '.' for a dead cell or {live:?} for a live one, not {mark:?}")
        }))
    }
}
