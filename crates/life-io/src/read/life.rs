//! Reads Life 1.05 (blocks of `.` and `*`, each positioned by `#P x y`) and Life 1.06 (one `x y`
//! line per live cell). Real files mix the two syntaxes, so one reader accepts both.

use life_core::internal::text::quoted;
use life_core::{Point, Result};

use super::alphabet::{CLASSIC_MARKS, is_row_of_hashes};
use super::draft::Draft;
use super::lines::{is_comment, is_markup};
use super::plaintext::{Outline, RowParser};
use super::tags::{coordinates, tagged};
use super::text::{Location, Text};
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    let mut cells = draft.cells();
    let mut row = Point::ORIGIN;
    let mut parser = RowParser::LIFE_105;
    let mut outline = Outline::default();
    let mut has_positions = false;
    loop {
        // In Life 1.05 and 1.06, a blank line is skipped, not counted as an empty row.
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let location = text.location();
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
            Some(('P' | 'p', text)) => row = position(text, location)?,
            Some(('N' | 'n', "")) => draft.set_rule("B3/S23", location)?,
            Some(('R' | 'r', rule)) => draft.set_rule(rule, location.right(3))?,
            _ if line.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case("#Life")) => {
                draft.count_as_comment(line, location)?;
            }
            _ if is_comment(line) || is_markup(line) => draft.comment(line, location)?,
            _ => cells
                .add_word(position(line, location)?, 1)
                .map_err(|error| location.locate(error))?,
        }
    }
    let cells = cells.finish().map_err(|error| text.location().locate(error))?;
    draft.finish_picture(cells, outline.rectangle().filter(|_| !has_positions))
}

/// Returns `true` if a line is a row of cells, possibly starting with a repeat count, rather than a
/// pair of coordinates.
fn is_row(line: &[u8]) -> bool {
    let after_count = line.iter().find(|byte| !byte.is_ascii_digit());
    after_count.is_some_and(|&byte| byte == b'.' || CLASSIC_MARKS.contains(&byte.into()))
        || line.starts_with(b"#") && str::from_utf8(line.trim_ascii()).is_ok_and(is_row_of_hashes)
}

fn position(text: &str, location: Location) -> Result<Point> {
    let Some(position) = coordinates(text, location) else {
        let cause = format!("expected two whole numbers, x and y, not {}", quoted(text));
        return Err(location.invalid(cause));
    };
    position
}
