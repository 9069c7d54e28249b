//! Parses the part of an RLE file before the cells: comments, position, size and rule.

use life_core::internal::text::quoted;
use life_core::{Point, Result};

use crate::board::{Board, centred_top_left};
use crate::read::draft::{Draft, take_preamble_line};
use crate::read::lines::is_rle_header;
use crate::read::tags::{coordinates, is_extension, looks_like_rule, tagged};
use crate::read::text::{Location, Text, to_string};

/// A rule string as written in the file, with its location.
struct RuleText {
    text: String,
    location: Location,
}

#[derive(Default)]
pub(super) struct Header {
    size: Option<(u64, u64)>,
    rule: Option<RuleText>,
    /// Position of the pattern's top left corner, from a `#CXRLE Pos=x,y` line.
    position: Option<Point>,
    /// Position of the pattern's top left corner, from a `#P x y` or `#R x y` line. It is ignored
    /// on a finite board, because those lines assume the unbounded plane.
    plane_position: Option<Point>,
}

impl Header {
    /// Parses the leading comments, and then the header line if there is one. `start` is the byte
    /// offset at which the comments end.
    pub(super) fn read(text: &mut Text<'_>, draft: &mut Draft<'_>, start: u64) -> Result<Self> {
        let mut header = Self::default();
        while text.offset() < start {
            let location = text.location();
            header.read_comment(take_preamble_line(text)?.trim(), location, draft)?;
        }
        header.read_size_and_rule(text, draft)?;
        if let Some(rule) = &header.rule {
            draft.set_rule(&rule.text, rule.location)?;
        }
        draft.use_commented_rule()?;
        Ok(header)
    }

    /// Returns the height given in the header, or 0 if there is no header.
    pub(super) fn rows(&self) -> u64 {
        self.size.map_or(0, |(_, height)| height)
    }

    fn read_comment(
        &mut self,
        line: &str,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<()> {
        if is_extension(line) {
            return self.read_extension(&line[6..], location, draft);
        }
        let Some((tag @ ('P' | 'p' | 'R' | 'r'), text)) = tagged(line) else {
            return draft.comment_or_title(line, location);
        };
        match coordinates(text, location) {
            Some(position) => self.plane_position = Some(position?),
            None if matches!(tag, 'P' | 'p') => draft.comment(line, location)?,
            None => self.rule = Some(RuleText { text: text.to_owned(), location }),
        }
        Ok(())
    }

    fn read_extension(
        &mut self,
        text: &str,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<()> {
        let text = text.to_ascii_lowercase();
        let value = |key: &str| {
            let rest = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
            rest.split(char::is_alphabetic).next()
        };
        if text.contains("pos") {
            let Some(position) = value("pos").and_then(|pair| coordinates(pair, location)) else {
                return Err(location.invalid("expected Pos=x,y in the #CXRLE line"));
            };
            self.position = Some(position?);
        }
        if text.contains("gen") {
            draft.set_generation(value("gen").unwrap_or_default(), location)?;
        }
        Ok(())
    }

    /// Parses a header such as `x = 3, y = 3, rule = B3/S23`. Cell data on the same line is left
    /// unread.
    fn read_size_and_rule(&mut self, text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
        text.skip_blanks()?;
        let location = text.location();
        let bytes = text.peek_line()?;
        let line = to_string(&bytes[..bytes.len().min(4096)]);
        if !is_rle_header(line.trim_start()) {
            return Ok(());
        }
        let malformed = || {
            location.invalid(format!(
                "expected a header such as \"x = 3, y = 3, rule = B3/S23\", not {}",
                quoted(&line)
            ))
        };
        let (width, rest) = value_of("x", &line).and_then(number).ok_or_else(malformed)?;
        let (height, mut rest) = value_of("y", rest).and_then(number).ok_or_else(malformed)?;
        self.size = Some((width, height));
        while let Some((key, value)) = key_and_value(rest) {
            let location = location.right(line.len() - value.len());
            let value_text = value[..end_of_value(value)].trim_end_matches(is_separator);
            match key.to_ascii_lowercase().as_str() {
                "rule" | "rules" => {
                    self.rule = Some(RuleText { text: value_text.to_owned(), location });
                }
                "gen" | "generation" => draft.set_generation(value_text, location)?,
                // Unknown keys are ignored, as in the Life program Golly. But if the value looks
                // like a rule, report an error so that the rule is not silently lost.
                _ if looks_like_rule(value_text) => return Err(malformed()),
                _ => {}
            }
            rest = &value[value_text.len()..];
        }
        rest = rest.trim_start_matches(is_separator);
        if start_of_runs(rest) > 0 {
            return Err(malformed());
        }
        let taken = &line[..line.len() - rest.len()];
        let is_latin_1 = !bytes.starts_with(taken.as_bytes());
        text.skip(if is_latin_1 { taken.chars().count() } else { taken.len() })
    }

    /// Returns the position of the pattern's top left corner, as the Life program Golly computes
    /// it. The position is in the coordinates of pattern files, which centre a finite board on the
    /// origin.
    pub(super) fn origin(&self, board: Option<Board>) -> Point {
        if let Some(position) = self.position {
            return position;
        }
        let Some(board) = board else {
            return self.plane_position.unwrap_or_default();
        };
        let Some((width, height)) = self.size else {
            return Point::ORIGIN;
        };
        if width > 0 && height > 0 && board.holds(width, height) {
            centred_top_left(width, height)
        } else {
            board.top_left()
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Splits text of the form `key = ...` into the key and everything after the `=`.
fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let after_key = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let key = &text[..text.len() - after_key.len()];
    let value = after_key.trim_start().strip_prefix('=')?.trim_start();
    if key.is_empty() { None } else { Some((key, value)) }
}

/// Returns the text after `key =`, or `None` if `text` does not start with that key.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (found, value) = key_and_value(text)?;
    found.eq_ignore_ascii_case(key).then_some(value)
}

/// Returns the length of the header value at the start of `text`. A value may contain spaces and
/// commas, so it ends only at the next key or at the cell data.
fn end_of_value(text: &str) -> usize {
    let mut separators = text.match_indices(is_separator).map(|(offset, _)| offset);
    let next_key = separators.find(|&offset| key_and_value(&text[offset..]).is_some());
    start_of_runs(&text[..next_key.unwrap_or(text.len())])
}

/// Parses a width or height, and returns it with the remaining text. The size in an RLE header is
/// only advisory, so a value that overflows becomes `u64::MAX` instead of failing. A negative value
/// counts as 0, as in the Life program Golly.
fn number(text: &str) -> Option<(u64, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &unsigned[..unsigned.len() - rest.len()];
    if digits.is_empty() {
        return None;
    }
    let size = if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) };
    Some((size, rest))
}

/// Returns the offset of the first word that looks like RLE cell data, or the length of `text` if
/// there is none.
fn start_of_runs(text: &str) -> usize {
    text.split_inclusive(char::is_whitespace).take_while(|word| !is_runs(word)).map(str::len).sum()
}

fn is_runs(word: &str) -> bool {
    let has_only_run_bytes =
        word.trim_end().chars().all(|c| c.is_ascii_digit() || "bo".contains(c));
    word.contains(['$', '!']) || (word.contains('o') && has_only_run_bytes)
}
