//! Parses the body of an RLE file: the runs of cells up to the closing `!`.
//!
//! The general path, `Body::read`, handles one byte at a time. Digits form a count, `b` skips that
//! many dead cells, `o` adds that many live cells, and `$` moves down to the start of a row.
//!
//! A random pattern consists almost entirely of short runs, and adding each one to the pattern
//! separately is slow. The fast path, `Body::read_short_runs`, is therefore tried first. It
//! collects as many runs as fit in a 64-bit word, which is then added in one call. The general path
//! handles the byte at which the fast path stops.

use std::hint::select_unpredictable;

use life_core::{ErrorKind, PatternBuilder, Point, Rect, Result};

use crate::read::draft::{Draft, WALL};
use crate::read::lines::is_markup;
use crate::read::text::{Location, Text, format_byte, to_string, with_digit};

/// Value of `Body::width` and `Body::height` when there is no board to clip the cells to, such as
/// on the unbounded plane.
const UNCLIPPED: u64 = u64::MAX;

/// Characters that email quoting, spreadsheets or source code add around RLE data. None of them can
/// be a cell, so they are skipped.
const IGNORED_BYTES: &[u8] = b" \t>\"'`,;\\";

pub(super) struct Body {
    pub(super) cells: PatternBuilder,
    origin: Point,
    /// Column and row of the next cell, relative to `origin`.
    x: u64,
    y: u64,
    /// Cells of the current row that have been parsed, but not yet added to `cells`. Bit `i` is the
    /// cell at column `word_x + i`.
    word: u64,
    word_x: u64,
    /// Size of the clipping rectangle. Live cells outside it are dropped and counted in `lost`.
    width: u64,
    height: u64,
    pub(super) lost: u128,
    /// Bounding box of the *walls*, which are cells that kill their neighbours. A wall is state 6
    /// in multi-state rules whose names end in `History` or `Super`, such as LifeHistory.
    pub(super) walls: Option<Rect>,
}

impl Body {
    pub(super) fn new(origin: Point, draft: &Draft<'_>) -> Result<Self> {
        let (width, height) = match draft.clipping_board() {
            Some(board) => (board.width, board.height),
            None => (UNCLIPPED, UNCLIPPED),
        };
        let cells = draft.cells();
        Ok(Self {
            cells,
            origin,
            x: 0,
            y: 0,
            word: 0,
            word_x: 0,
            width,
            height,
            lost: 0,
            walls: None,
        })
    }

    /// Parses runs up to the closing `!` or the end of the input. `rows` is the height given in the
    /// header, or 0 if there is none, and is used to detect a truncated file.
    pub(super) fn read(
        &mut self,
        text: &mut Text<'_>,
        draft: &mut Draft<'_>,
        rows: u64,
    ) -> Result<()> {
        // The repeat count parsed so far, such as the 12 in `12o`. Its digits may continue across a
        // line break.
        let mut count: Option<u64> = None;
        loop {
            let taken = self.read_short_runs(text.buffered(), &mut count);
            text.skip_within_line(taken);
            let Some(byte) = text.take()? else {
                self.check_not_truncated(rows, count, text.location())?;
                draft.warn(
                    text.location(),
                    "there is no closing '!', so the last row may be cut off",
                );
                break;
            };
            let state = match byte {
                b'b' | b'o' => u32::from(byte == b'o'),
                b'0'..=b'9' => {
                    let longer = with_digit(count.unwrap_or(0), byte);
                    let too_long = || {
                        text.last_location()
                            .error(ErrorKind::OutOfRange, "the run count is too large")
                    };
                    count = Some(longer.ok_or_else(too_long)?);
                    continue;
                }
                b'$' => {
                    self.flush().map_err(|error| text.last_location().locate(error))?;
                    let rows = run_length(count.take(), text)?;
                    self.x = 0;
                    self.y = self.y.saturating_add(rows);
                    continue;
                }
                b'!' => break,
                _ => match parse_uncommon_byte(byte, count, text, draft)? {
                    Some(state) => state,
                    None => continue,
                },
            };
            let len = run_length(count.take(), text)?;
            self.run(state, len).map_err(|error| text.last_location().locate(error))?;
        }
        self.flush().map_err(|error| text.last_location().locate(error))
    }

    /// Checks a body that has no closing `!`. Returns an error if it ends in the middle of a run,
    /// or has fewer than the `rows` rows given in the header.
    fn check_not_truncated(&self, rows: u64, count: Option<u64>, end: Location) -> Result<()> {
        let rows_begun = self.y.saturating_add(u64::from(self.x > 0));
        let what = if rows_begun < rows {
            format!("after {rows_begun} of the header's {rows} rows")
        } else if count.is_some() {
            "in the middle of a run".to_owned()
        } else {
            return Ok(());
        };
        Err(end.invalid(format!("the file is cut off: it ends {what}, with no closing '!'")))
    }

    /// Parses runs of dead (`b`) and live (`o`) cells, such as `3o2b`, for as long as they fit in
    /// the bit buffer `self.word`. Returns the number of bytes consumed. The loop avoids branching
    /// on the type of byte, because that is unpredictable in a random pattern.
    #[inline]
    fn read_short_runs(&mut self, bytes: &[u8], count: &mut Option<u64>) -> usize {
        if count.is_some() || self.y >= self.height {
            return 0;
        }
        let capacity = self.width.saturating_sub(self.word_x).min(63);
        let mut word = self.word;
        let mut used = self.x - self.word_x;
        // The repeat count parsed so far, such as the 3 in `3o`, or 0 between runs.
        let mut digits = 0;
        let mut taken = 0;
        for &byte in bytes {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let is_digit = digit < 10;
            let len = select_unpredictable(is_digit, 0, digits.max(1));
            let next_digits = select_unpredictable(is_digit, 10 * digits + digit, 0);
            let count_or_tag = select_unpredictable(
                is_digit,
                next_digits,
                u64::from((byte == b'b') | (byte == b'o')),
            );
            // `count_or_tag` is 1 for `b` and `o`, the count so far for a digit, and 0 for any
            // other byte or a leading zero. Subtracting 1 wraps 0 around to `u64::MAX`, so one
            // comparison rejects both 0 and a count above 63, which is too long for the buffer.
            if count_or_tag.wrapping_sub(1) >= 63 || used + len > capacity {
                break;
            }
            let alive = u64::from(byte == b'o');
            // Set `len` bits for an `o`, and no bits for a `b` or a digit.
            word |= ((alive << len) - alive) << used;
            used += len;
            digits = next_digits;
            taken += 1;
        }
        self.word = word;
        self.x = self.word_x + used;
        *count = (digits > 0).then_some(digits);
        taken
    }

    /// Adds a run of `len` cells of the given `state`. The cells buffered in `self.word` are added
    /// first, and the buffer restarts at the column after the run.
    fn run(&mut self, state: u32, len: u64) -> Result<()> {
        let start = self.x;
        let end = start.saturating_add(len);
        self.x = end;
        self.flush()?;
        self.word_x = end;
        if state == WALL {
            let wall = Rect::spanning(self.point(start)?, self.point(end - 1)?);
            self.walls = Some(self.walls.map_or(wall, |walls| walls.union(wall)));
        }
        if state.is_multiple_of(2) {
            return Ok(());
        }
        let at = self.point(start);
        let kept = match self.width {
            UNCLIPPED => len,
            width if self.y < self.height => end.min(width).saturating_sub(start),
            _ => 0,
        };
        self.lost += u128::from(len - kept);
        if kept == 0 { Ok(()) } else { self.cells.add_run(at?, kept) }
    }

    /// Adds the buffered cells in `word` to the pattern, and resets the buffer to column 0.
    fn flush(&mut self) -> Result<()> {
        let word = std::mem::take(&mut self.word);
        let x = std::mem::take(&mut self.word_x);
        if word == 0 { Ok(()) } else { self.cells.add_word(self.point(x)?, word) }
    }

    fn point(&self, x: u64) -> Result<Point> {
        Point::checked(
            i128::from(self.origin.x) + i128::from(x),
            i128::from(self.origin.y) + i128::from(self.y),
        )
    }
}

#[inline]
fn run_length(count: Option<u64>, text: &Text<'_>) -> Result<u64> {
    match count.unwrap_or(1) {
        0 => Err(text.last_location().invalid("a run has a count of 0")),
        len => Ok(len),
    }
}

/// Handles a byte of RLE data other than a digit, `b`, `o`, `$` or `!`. If `byte` starts a symbol
/// for a cell, such as `A` or `pA` in a multi-state file, returns the state number of that cell.
/// Returns `None` if the byte was skipped, as whitespace and comments are.
#[inline(never)]
fn parse_uncommon_byte(
    byte: u8,
    count: Option<u64>,
    text: &mut Text<'_>,
    draft: &mut Draft<'_>,
) -> Result<Option<u32>> {
    let location = text.last_location();
    let state = match byte {
        b'\n' => return Ok(None),
        _ if IGNORED_BYTES.contains(&byte) => {
            text.skip_while(|byte| IGNORED_BYTES.contains(&byte))?;
            if count.is_some()
                && location.column > 1
                && text.peek()?.is_some_and(|next| next.is_ascii_digit())
            {
                return Err(location.invalid("two run counts have no cell between them"));
            }
            return Ok(None);
        }
        b'[' if is_markup(format!("[{}", to_string(text.peek_line()?)).trim_end()) => {
            let line = text.take_line()?.unwrap_or_default();
            return draft.count_as_comment(&line, location).map(|()| None);
        }
        b'#' => {
            let line = format!("#{}", text.take_line()?.unwrap_or_default());
            return draft.comment(line.trim_end(), location).map(|()| None);
        }
        b'x' if text.look_ahead(16)?.trim_ascii_start().starts_with(b"=") => {
            return Err(location.invalid("a second header comes before the closing '!'"));
        }
        b'.' => 0,
        b'A'..=b'X' => u32::from(byte - b'A') + 1,
        b'p'..=b'y' => prefixed_state(byte, text, draft)?,
        b'z' => 1,
        _ => {
            let expected = "expected a count, b (dead cell), o (live cell) or $ (end of row)";
            return Err(location.invalid(format!("unexpected {}; {expected}", format_byte(byte))));
        }
    };
    draft.is_alive(state, location).map(|_| Some(state)).map_err(|error| match byte {
        b'B' | b'O' => life_core::Error::new(
            error.kind(),
            format!("{error} (dead and live cells are b and o, in lower case)"),
        ),
        _ => error,
    })
}

/// Parses a cell state whose first letter, `prefix`, is between `p` and `y`. Multi-state RLE writes
/// states 1 to 24 as `A` to `X`, and higher states as two letters, starting with `pA` for 25. If no
/// capital letter follows, `prefix` alone stands for an ordinary live cell (state 1).
fn prefixed_state(prefix: u8, text: &mut Text<'_>, draft: &Draft<'_>) -> Result<u32> {
    if draft.states() > 25 {
        // A line may have been broken between the two letters.
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let Some(capital @ b'A'..=b'X') = text.peek()? else { return Ok(1) };
    text.take()?;
    Ok(24 * (u32::from(prefix - b'p') + 1) + u32::from(capital - b'A') + 1)
}
