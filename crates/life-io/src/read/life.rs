//! Life 1.05 (pictures at `#P x y`) and Life 1.06 (a line of `x y` per cell). Real files mix the
//! two, so one reader takes both.

use life_core::internal::text::quoted;
use life_core::{Point, Result};

use super::alphabet::{CLASSIC_MARKS, is_row_of_hashes};
use super::draft::Draft;
use super::lines::{is_comment, is_markup};
use super::plaintext::{Outline, RowParser};
use super::tags::{coordinates, tagged};
use super::text::{Place, Text};
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    let mut cells = draft.cells();
    let mut row = Point::ORIGIN;
    let mut parser = RowParser::LIFE_105;
    let mut outline = Outline::default();
    let mut has_positions = false;
    loop {
        // A blank line is not a row.
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let place = text.place();
        if is_row(text.peek_line()?) {
            let width = parser.read_row(text, &mut cells, row)?;
            outline.add_row(row.y, width);
            row.y += 1;
            continue;
        }
        let Some(line) = text.take_line()? else { break };
        let line = line.trim();
        let is_block = matches!(tagged(line), Some(('P' | 'p', _)));
        has_positions |= is_block || !is_comment(line) && !is_markup(line);
        match tagged(line) {
            Some(('P' | 'p', "")) => row = Point::ORIGIN,
            Some(('P' | 'p', text)) => row = position(text, place)?,
            Some(('N' | 'n', "")) => draft.set_rule("B3/S23", place)?,
            Some(('R' | 'r', rule)) => draft.set_rule(rule, place.right(3))?,
            _ if line.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case("#Life")) => {
                draft.count_as_comment(line, place)?;
            }
            _ if is_comment(line) || is_markup(line) => draft.comment(line, place)?,
            _ => cells.add_word(position(line, place)?, 1).map_err(|error| place.locate(error))?,
        }
    }
    let cells = cells.finish().map_err(|error| text.place().locate(error))?;
    draft.finish_picture(cells, outline.rectangle().filter(|_| !has_positions))
}

/// Whether a line is a row of a picture, which may start with a count, and not coordinates.
fn is_row(line: &[u8]) -> bool {
    let after_count = line.iter().find(|byte| !byte.is_ascii_digit());
    after_count.is_some_and(|&byte| byte == b'.' || CLASSIC_MARKS.contains(&byte.into()))
        || line.starts_with(b"#") && str::from_utf8(line.trim_ascii()).is_ok_and(is_row_of_hashes)
}

fn position(text: &str, place: Place) -> Result<Point> {
    let Some(position) = coordinates(text, place) else {
        let cause = format!("expected two whole numbers, x and y, not {}", quoted(text));
        return Err(place.invalid(cause));
    };
    position
}
