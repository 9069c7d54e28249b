//! What comes before the runs: comments, a position, a size and a rule.

use life_core::internal::text::quoted;
use life_core::{Point, Result};

use crate::board::{Board, centred_top_left};
use crate::read::draft::{Draft, take_preamble_line};
use crate::read::lines::is_rle_header;
use crate::read::tags::{coordinates, is_extension, is_meant_as_a_rule, tagged};
use crate::read::text::{Place, Text, to_string};

/// A rule as the file spells it, and where.
struct RuleText {
    text: String,
    place: Place,
}

#[derive(Default)]
pub(super) struct Header {
    size: Option<(u64, u64)>,
    rule: Option<RuleText>,
    /// From `#CXRLE Pos=x,y`.
    position: Option<Point>,
    /// From `#P` or `#R`, which know nothing of grids.
    plane_position: Option<Point>,
}

impl Header {
    /// Takes the comments before the offset `start`, and the header line if there is one.
    pub(super) fn read(text: &mut Text<'_>, draft: &mut Draft<'_>, start: u64) -> Result<Self> {
        let mut header = Self::default();
        while text.offset() < start {
            let place = text.place();
            header.read_comment(take_preamble_line(text)?.trim(), place, draft)?;
        }
        header.read_size_and_rule(text, draft)?;
        if let Some(rule) = &header.rule {
            draft.set_rule(&rule.text, rule.place)?;
        }
        draft.use_commented_rule()?;
        Ok(header)
    }

    /// The height that the header gives, or 0.
    pub(super) fn rows(&self) -> u64 {
        self.size.map_or(0, |(_, height)| height)
    }

    fn read_comment(&mut self, line: &str, place: Place, draft: &mut Draft<'_>) -> Result<()> {
        if is_extension(line) {
            return self.read_extension(&line[6..], place, draft);
        }
        let Some((tag @ ('P' | 'p' | 'R' | 'r'), text)) = tagged(line) else {
            return draft.comment_or_title(line, place);
        };
        match coordinates(text, place) {
            Some(position) => self.plane_position = Some(position?),
            None if matches!(tag, 'P' | 'p') => draft.comment(line, place)?,
            None => self.rule = Some(RuleText { text: text.to_owned(), place }),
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
            let Some(position) = value("pos").and_then(|pair| coordinates(pair, place)) else {
                return Err(place.invalid("expected Pos=x,y in the #CXRLE line"));
            };
            self.position = Some(position?);
        }
        if text.contains("gen") {
            draft.set_generation(value("gen").unwrap_or_default(), place)?;
        }
        Ok(())
    }

    /// Takes `x = 3, y = 3, rule = B3/S23`, and leaves any runs that share its line.
    fn read_size_and_rule(&mut self, text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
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
        while let Some((key, value)) = key_and_value(rest) {
            let place = place.right(line.len() - value.len());
            let value_text = value[..end_of_value(value)].trim_end_matches(is_separator);
            match key.to_ascii_lowercase().as_str() {
                "rule" | "rules" => {
                    self.rule = Some(RuleText { text: value_text.to_owned(), place });
                }
                "gen" | "generation" => draft.set_generation(value_text, place)?,
                // Golly skips other keys. But a rule under one of them must not be lost.
                _ if is_meant_as_a_rule(value_text) => return Err(malformed()),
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

    /// Where the top left of the runs goes, by Golly's rules.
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

/// The word before the next `=`, and all that follows that sign.
fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let after_key = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let key = &text[..text.len() - after_key.len()];
    let value = after_key.trim_start().strip_prefix('=')?.trim_start();
    if key.is_empty() { None } else { Some((key, value)) }
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (found, value) = key_and_value(text)?;
    found.eq_ignore_ascii_case(key).then_some(value)
}

/// A value may hold blanks and commas. It ends at the next key, or at the runs.
fn end_of_value(text: &str) -> usize {
    let mut separators = text.match_indices(is_separator).map(|(offset, _)| offset);
    let next_key = separators.find(|&offset| key_and_value(&text[offset..]).is_some());
    start_of_runs(&text[..next_key.unwrap_or(text.len())])
}

/// A size means nothing unless it fits a grid. So one that is too large is no error, and a negative
/// one counts as 0, as in Golly.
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

/// The offset of the first word that looks like runs, or the length of the text.
fn start_of_runs(text: &str) -> usize {
    text.split_inclusive(char::is_whitespace).take_while(|word| !is_runs(word)).map(str::len).sum()
}

fn is_runs(word: &str) -> bool {
    let has_only_run_bytes =
        word.trim_end().chars().all(|c| c.is_ascii_digit() || "bo".contains(c));
    word.contains(['$', '!']) || (word.contains('o') && has_only_run_bytes)
}
