//! Life 1.05 (pictures at `#P x y`) and Life 1.06 (a line of `x y` per cell). Real files mix the
//! two, so one reader takes both.

use life_core::text::quoted;
use life_core::{Point, Result};

use super::detect::is_comment;
use super::draft::{Draft, coordinates, tagged};
use super::plaintext::read_row;
use super::text::Text;
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    let (mut cells, mut row) = (draft.cells(), Point::ORIGIN);
    loop {
        // A blank line is not a row.
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let place = text.place();
        let is_row = text
            .peek_line()?
            .iter()
            .find(|byte| !byte.is_ascii_digit())
            .is_some_and(|byte| b".*OoXx".contains(byte));
        if is_row {
            read_row(text, &mut cells, row, false)?;
            row.y += 1;
            continue;
        }
        let Some(line) = text.take_line()? else { break };
        let line = line.trim();
        let position = |text: &str| {
            coordinates(text, place).unwrap_or_else(|| {
                Err(place
                    .invalid(format!("expected two whole numbers, x and y, not {}", quoted(text))))
            })
        };
        match tagged(line) {
            Some(('P' | 'p', "")) => row = Point::ORIGIN,
            Some(('P' | 'p', text)) => row = position(text)?,
            Some(('N' | 'n', "")) => draft.set_rule("B3/S23", place)?,
            Some(('R' | 'r', rule)) => draft.set_rule(rule, place.right(3))?,
            _ if line.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case("#Life")) => {}
            _ if is_comment(line) => draft.comment(line, place)?,
            _ => cells.add_word(position(line)?, 1).map_err(|error| place.locate(error))?,
        }
    }
    let cells = cells.finish().map_err(|error| text.place().locate(error))?;
    draft.finish(cells)
}
