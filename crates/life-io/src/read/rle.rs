//! RLE: `#` lines, a header, then runs such as `3o2b$`.

use std::hint::select_unpredictable;

use life_core::{ErrorKind, PatternBuilder, Point, Result, Topology};

use super::detect::is_rle_header;
use super::draft::{Draft, coordinates, tagged};
use super::quoted;
use super::text::{Place, Text, shown, to_string};
use crate::Document;
use crate::universe::top_left;

/// What comes before the runs.
#[derive(Default)]
struct Header {
    size: Option<(u64, u64)>,
    rule: Option<(String, Place)>,
    /// From `#CXRLE Pos=x,y`.
    position: Option<Point>,
    /// From `#P` or `#R`, which know nothing of grids.
    plane_position: Option<Point>,
}

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>, start: u64) -> Result<Document> {
    let mut header = Header::default();
    while text.offset() < start {
        let place = text.place();
        header.read_comment(text.take_line()?.unwrap_or_default().trim(), place, &mut draft)?;
    }
    header.read_size_and_rule(text)?;
    if let Some((rule, place)) = &header.rule {
        draft.set_rule(rule, *place)?;
    }

    let (width, height) = draft.clip_size().unwrap_or((u64::MAX, u64::MAX));
    let origin = header.origin(draft.document.topology);
    let mut body = Body {
        cells: draft.cells(),
        origin,
        x: 0,
        y: 0,
        word: 0,
        word_x: 0,
        width,
        height,
        lost: 0,
    };
    body.read(text, &mut draft)?;
    if body.lost > 0 {
        let (topology, lost) = (draft.document.topology, body.lost);
        draft.warn(
            text.last_place(),
            format!("the pattern is larger than its {topology}: {lost} live cells were dropped"),
        );
    }
    warn_of_a_second_pattern(text, &mut draft)?;
    let cells = body.cells.finish().map_err(|error| text.place().locate(error))?;
    draft.finish(cells)
}

impl Header {
    fn read_comment(&mut self, line: &str, place: Place, draft: &mut Draft<'_>) -> Result<()> {
        if line.get(..6).is_some_and(|tag| tag.eq_ignore_ascii_case("#CXRLE")) {
            return self.read_extension(&line[6..], place, draft);
        }
        let Some((tag @ ('P' | 'R' | 'r'), text)) = tagged(line) else {
            return draft.comment_or_title(line, place);
        };
        match coordinates(text, place) {
            Some(position) => self.plane_position = Some(position?),
            None if tag == 'P' => draft.comment(line, place)?,
            None => self.rule = Some((text.to_owned(), place)),
        }
        Ok(())
    }

    fn read_extension(&mut self, text: &str, place: Place, draft: &mut Draft<'_>) -> Result<()> {
        let text = text.to_ascii_lowercase();
        let value = |key: &str| {
            let rest = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
            rest.split(char::is_alphabetic).next()
        };
        if text.contains("pos") {
            let malformed = || place.invalid("expected Pos=x,y in the #CXRLE line");
            self.position = Some(
                value("pos").and_then(|pair| coordinates(pair, place)).ok_or_else(malformed)??,
            );
        }
        if text.contains("gen") {
            draft.set_generation(value("gen").unwrap_or_default(), place)?;
        }
        Ok(())
    }

    /// Takes `x = 3, y = 3, rule = B3/S23`, and leaves any runs that share its line.
    fn read_size_and_rule(&mut self, text: &mut Text<'_>) -> Result<()> {
        text.skip_blanks()?;
        let place = text.place();
        let bytes = text.peek_line()?;
        let line = to_string(&bytes[..bytes.len().min(4096)]);
        if !is_rle_header(line.trim_start()) {
            return Ok(());
        }
        let malformed = || {
            place.invalid(format!(
                "expected a header such as \"x = 3, y = 3, rule = B3/S23\", not {}",
                quoted(&line)
            ))
        };
        let (width, rest) = value_of("x", &line).and_then(number).ok_or_else(malformed)?;
        let (height, mut rest) = value_of("y", rest).and_then(number).ok_or_else(malformed)?;
        self.size = Some((width, height));
        if let Some(value) = value_of("rule", rest) {
            let rule = value[..start_of_runs(value)].trim_end_matches(is_separator);
            self.rule = Some((rule.to_owned(), place.right(line.len() - value.len())));
            rest = &value[rule.len()..];
        }
        rest = rest.trim_start_matches(is_separator);
        if start_of_runs(rest) > 0 {
            return Err(malformed());
        }
        let taken = &line[..line.len() - rest.len()];
        let is_latin_1 = !bytes.starts_with(taken.as_bytes());
        text.skip(if is_latin_1 { taken.chars().count() } else { taken.len() })
    }

    /// Where the top left of the runs goes, by Golly's rules.
    fn origin(&self, topology: Topology) -> Point {
        let grid = topology.extent();
        match (self.position, self.size) {
            (Some(position), _) => position,
            _ if topology == Topology::Plane => self.plane_position.unwrap_or_default(),
            (None, Some((width, height)))
                if (1..=grid.width()).contains(&width) && (1..=grid.height()).contains(&height) =>
            {
                Point::new(-((width / 2) as i64), -((height / 2) as i64))
            }
            (None, Some(_)) => top_left(topology),
            (None, None) => Point::ORIGIN,
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.trim_start_matches(is_separator).split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then_some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// A size means nothing unless it fits a grid, so one that is too large is no error.
fn number(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u64::MAX), rest))
}

/// The offset of the first word that looks like runs, or the length of the text.
fn start_of_runs(text: &str) -> usize {
    let is_runs = |word: &str| {
        word.contains(['$', '!'])
            || word.contains('o')
                && word.trim_end().chars().all(|c| c.is_ascii_digit() || "bo".contains(c))
    };
    text.split_inclusive(char::is_whitespace).take_while(|word| !is_runs(word)).map(str::len).sum()
}

fn warn_of_a_second_pattern(text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let line = text.place().line;
    let mut lines = text.look_ahead(1 << 16)?.split(|&byte| byte == b'\n');
    if let Some(later) = lines.position(|line| is_rle_header(to_string(line).trim_start())) {
        draft.warn(
            Place { line: line + later as u64, column: 1 },
            "a second pattern after the '!' was ignored",
        );
    }
    Ok(())
}

struct Body {
    cells: PatternBuilder,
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
    lost: u128,
}

impl Body {
    fn read(&mut self, text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
        // The digits so far, which may go on across a line end.
        let mut count: Option<u64> = None;
        let mut has_warned = false;
        loop {
            let taken = self.read_short_runs(text.buffered(), &mut count);
            text.skip_within_line(taken);
            let Some(byte) = text.take()? else {
                draft.warn(text.place(), "there is no closing '!', so the pattern may be cut off");
                break;
            };
            let alive = match byte {
                b'b' | b'o' => byte == b'o',
                b'0'..=b'9' => {
                    let longer = count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|n| n.checked_add((byte - b'0').into()));
                    let too_long = || {
                        text.last_place().error(ErrorKind::OutOfRange, "the run count is too large")
                    };
                    count = Some(longer.ok_or_else(too_long)?);
                    continue;
                }
                b'$' => {
                    self.flush().map_err(|error| text.last_place().locate(error))?;
                    (self.x, self.y) = (0, self.y.saturating_add(run_length(count.take(), text)?));
                    continue;
                }
                b'!' => break,
                _ => match rare_byte(byte, count.is_some(), text, draft, &mut has_warned)? {
                    Some(alive) => alive,
                    None => continue,
                },
            };
            let len = run_length(count.take(), text)?;
            self.run(alive, len).map_err(|error| text.last_place().locate(error))?;
        }
        self.flush().map_err(|error| text.last_place().locate(error))
    }

    /// Takes digits, `b` and `o` for as long as the runs fit in the word at hand, and returns how
    /// many bytes that was. A soup's tags are random, so no branch here depends on which comes.
    #[inline]
    fn read_short_runs(&mut self, bytes: &[u8], count: &mut Option<u64>) -> usize {
        if count.is_some() || self.y >= self.height {
            return 0;
        }
        let room = self.width.saturating_sub(self.word_x).min(63);
        let (mut word, mut used, mut digits, mut taken) = (self.word, self.x - self.word_x, 0, 0);
        for &byte in bytes {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let is_digit = digit < 10;
            let len = select_unpredictable(is_digit, 0, digits.max(1));
            let next_digits = select_unpredictable(is_digit, 10 * digits + digit, 0);
            let is_plain = select_unpredictable(
                is_digit,
                next_digits,
                u64::from((byte == b'b') | (byte == b'o')),
            );
            // That is 0 for another tag, and for a count that starts with 0.
            if is_plain.wrapping_sub(1) >= 63 || used + len > room {
                break;
            }
            let alive = u64::from(byte == b'o');
            word |= ((alive << len) - alive) << used;
            (used, digits, taken) = (used + len, next_digits, taken + 1);
        }
        (self.word, self.x, *count) = (word, self.word_x + used, (digits > 0).then_some(digits));
        taken
    }

    /// Any run. The word at hand starts again after it.
    fn run(&mut self, alive: bool, len: u64) -> Result<()> {
        let (start, end) = (self.x, self.x.saturating_add(len));
        self.x = end;
        self.flush()?;
        self.word_x = end;
        if !alive {
            return Ok(());
        }
        let at = self.point(start);
        let kept = match self.width {
            u64::MAX => len,
            width if self.y < self.height => end.min(width).saturating_sub(start),
            _ => 0,
        };
        self.lost += u128::from(len - kept);
        if kept == 0 { Ok(()) } else { self.cells.add_run(at?, kept) }
    }

    /// Empties the word at hand, and moves it to the start of the row.
    fn flush(&mut self) -> Result<()> {
        let (word, x) = (std::mem::take(&mut self.word), std::mem::take(&mut self.word_x));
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
    in_count: bool,
    text: &mut Text<'_>,
    draft: &mut Draft<'_>,
    has_warned: &mut bool,
) -> Result<Option<bool>> {
    let place = text.last_place();
    let state = match byte {
        b'\n' => return Ok(None),
        b' ' | b'\t' => {
            text.skip_blanks()?;
            if in_count
                && place.column > 1
                && text.peek()?.is_some_and(|next| next.is_ascii_digit())
            {
                return Err(place.invalid("two run counts follow each other"));
            }
            return Ok(None);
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
        b'p'..=b'y' => match text.peek()? {
            Some(letter @ b'A'..=b'X') => {
                24 * (u32::from(byte - b'p') + 1) + u32::from(letter - b'A') + 1
            }
            _ => 1,
        },
        _ if byte.is_ascii_control() => {
            return Err(place.invalid(format!("unexpected {} among the runs", shown(byte))));
        }
        _ => {
            if !std::mem::replace(has_warned, true) {
                draft.warn(
                    place,
                    format!("{} and any other unknown characters were skipped", shown(byte)),
                );
            }
            return Ok(None);
        }
    };
    draft.is_alive(state, place).map(Some).map_err(|error| match byte {
        b'B' | b'O' => life_core::Error::new(
            error.kind(),
            format!("{error} (dead and live cells are b and o, in lower case)"),
        ),
        _ => error,
    })
}
