//! The runs, up to the closing `!`.
//!
//! The plain way takes a byte at a time. Digits make a count, `b` moves right by that many cells,
//! `o` adds that many live ones, and `$` moves down to the start of a row. `Body::read` does so.
//!
//! A soup is nearly all short runs, and adding each to the pattern is slow. So before each byte,
//! `Body::read_short_runs` gathers as many runs as fit into one word, which is added whole.

use std::hint::select_unpredictable;

use life_core::{ErrorKind, PatternBuilder, Point, Rect, Result};

use crate::read::draft::{Draft, WALL};
use crate::read::lines::is_markup;
use crate::read::text::{Place, Text, shown, to_string, with_digit};

/// The width and the height where there is no board to clip to.
const UNCLIPPED: u64 = u64::MAX;

/// What mail, a spreadsheet or source code puts around runs. None of it could be a cell.
const WRAPPING: &[u8] = b" \t>\"'`,;\\";

pub(super) struct Body {
    pub(super) cells: PatternBuilder,
    origin: Point,
    /// The next cell, counted from `origin`.
    x: u64,
    y: u64,
    /// Cells from column `word_x` on that are not yet in `cells`.
    word: u64,
    word_x: u64,
    /// Cells beyond these are dropped, and counted in `lost`.
    width: u64,
    height: u64,
    pub(super) lost: u128,
    /// The box around the walls of a History rule.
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

    /// `rows` is the height that the header gives, or 0.
    pub(super) fn read(
        &mut self,
        text: &mut Text<'_>,
        draft: &mut Draft<'_>,
        rows: u64,
    ) -> Result<()> {
        // The digits so far, which may go on across a line end.
        let mut count: Option<u64> = None;
        loop {
            let taken = self.read_short_runs(text.buffered(), &mut count);
            text.skip_within_line(taken);
            let Some(byte) = text.take()? else {
                self.check_is_whole(rows, count, text.place())?;
                draft.warn(text.place(), "there is no closing '!', so the last row may be cut off");
                break;
            };
            let state = match byte {
                b'b' | b'o' => u32::from(byte == b'o'),
                b'0'..=b'9' => {
                    let longer = with_digit(count.unwrap_or(0), byte);
                    let too_long = || {
                        text.last_place().error(ErrorKind::OutOfRange, "the run count is too large")
                    };
                    count = Some(longer.ok_or_else(too_long)?);
                    continue;
                }
                b'$' => {
                    self.flush().map_err(|error| text.last_place().locate(error))?;
                    let rows = run_length(count.take(), text)?;
                    self.x = 0;
                    self.y = self.y.saturating_add(rows);
                    continue;
                }
                b'!' => break,
                _ => match rare_byte(byte, count, text, draft)? {
                    Some(state) => state,
                    None => continue,
                },
            };
            let len = run_length(count.take(), text)?;
            self.run(state, len).map_err(|error| text.last_place().locate(error))?;
        }
        self.flush().map_err(|error| text.last_place().locate(error))
    }

    /// Refuses runs with no closing `!` that end within a run, or before the last of their `rows`.
    fn check_is_whole(&self, rows: u64, count: Option<u64>, end: Place) -> Result<()> {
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

    /// Takes digits, `b` and `o` for as long as the runs fit in the current word, and returns how
    /// many bytes that was. A soup's tags are random, so no branch here depends on which comes.
    #[inline]
    fn read_short_runs(&mut self, bytes: &[u8], count: &mut Option<u64>) -> usize {
        if count.is_some() || self.y >= self.height {
            return 0;
        }
        let room = self.width.saturating_sub(self.word_x).min(63);
        let mut word = self.word;
        let mut used = self.x - self.word_x;
        // The count so far, or 0 between runs.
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
            // That is 1 for `b` and `o`, the count for a digit, and 0 for another tag or a leading
            // 0. One comparison stops at both 0 and a count that is too long for a word.
            if count_or_tag.wrapping_sub(1) >= 63 || used + len > room {
                break;
            }
            let alive = u64::from(byte == b'o');
            // `len` ones for an `o`, and none for a `b` or a digit.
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

    /// Any run. The current word starts again after it.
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

    /// Empties the current word, and moves it to the start of the row.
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
        0 => Err(text.last_place().invalid("a run has a count of 0")),
        len => Ok(len),
    }
}

/// Handles all but the common tags. Returns the state of the cell, if `byte` starts one.
#[inline(never)]
fn rare_byte(
    byte: u8,
    count: Option<u64>,
    text: &mut Text<'_>,
    draft: &mut Draft<'_>,
) -> Result<Option<u32>> {
    let place = text.last_place();
    let state = match byte {
        b'\n' => return Ok(None),
        _ if WRAPPING.contains(&byte) => {
            text.skip_while(|byte| WRAPPING.contains(&byte))?;
            if count.is_some()
                && place.column > 1
                && text.peek()?.is_some_and(|next| next.is_ascii_digit())
            {
                return Err(place.invalid("two run counts follow each other"));
            }
            return Ok(None);
        }
        b'[' if is_markup(format!("[{}", to_string(text.peek_line()?)).trim_end()) => {
            let line = text.take_line()?.unwrap_or_default();
            return draft.count_as_comment(&line, place).map(|()| None);
        }
        b'#' => {
            let line = format!("#{}", text.take_line()?.unwrap_or_default());
            return draft.comment(line.trim_end(), place).map(|()| None);
        }
        b'x' if text.look_ahead(16)?.trim_ascii_start().starts_with(b"=") => {
            return Err(place.invalid("a second header comes before the closing '!'"));
        }
        b'.' => 0,
        b'A'..=b'X' => u32::from(byte - b'A') + 1,
        b'p'..=b'y' => prefixed_state(byte, text, draft)?,
        b'z' => 1,
        _ => {
            let expected = "the runs have counts, b for dead cells, o for live ones, and $";
            return Err(place.invalid(format!("unexpected {}; {expected}", shown(byte))));
        }
    };
    draft.is_alive(state, place).map(|_| Some(state)).map_err(|error| match byte {
        b'B' | b'O' => life_core::Error::new(
            error.kind(),
            format!("{error} (dead and live cells are b and o, in lower case)"),
        ),
        _ => error,
    })
}

/// States past the 24 capitals are two letters, as `pA` is state 25. Alone, the `prefix` is a live
/// cell.
fn prefixed_state(prefix: u8, text: &mut Text<'_>, draft: &Draft<'_>) -> Result<u32> {
    if draft.states() > 25 {
        // A line may have been broken between the two letters.
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let Some(capital @ b'A'..=b'X') = text.peek()? else { return Ok(1) };
    text.take()?;
    Ok(24 * (u32::from(prefix - b'p') + 1) + u32::from(capital - b'A') + 1)
}
