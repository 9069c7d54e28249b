//! Plaintext: `!` comments, then a picture of `.` and `O`.

use life_core::{ErrorKind, PatternBuilder, Point, Result};

use super::draft::Draft;
use super::lines::is_comment;
use super::text::{Text, shown, to_string, with_digit};
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    // Where dots are the dead cells, blanks are only spacing.
    let rows = text.look_ahead(1 << 16)?.split(|&byte| byte == b'\n');
    let blanks_are_cells = !rows.filter(|row| !starts_comment(row)).any(|row| row.contains(&b'.'));
    let mut cells = draft.cells();
    let mut y = 0;
    while text.peek()?.is_some() {
        if starts_comment(text.look_ahead(64)?) {
            let place = text.place();
            draft.comment(text.take_line()?.unwrap_or_default().trim(), place)?;
        } else {
            read_row(text, &mut cells, Point::new(0, y), blanks_are_cells)?;
            y += 1;
        }
    }
    let cells = cells.finish().map_err(|error| text.place().locate(error))?;
    draft.finish(cells)
}

fn starts_comment(coming: &[u8]) -> bool {
    let indent = coming.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    let start = &coming[indent..coming.len().min(indent + 7)];
    start.eq_ignore_ascii_case(b"[/code]") || is_comment(&to_string(start))
}

/// Takes one line of a picture, whose first cell is at `start`. A count may precede a cell.
pub(super) fn read_row(
    text: &mut Text<'_>,
    cells: &mut PatternBuilder,
    start: Point,
    blanks_are_cells: bool,
) -> Result<()> {
    let mut x = i128::from(start.x);
    let mut count: Option<u32> = None;
    loop {
        let place = text.place();
        let alive = match text.take()? {
            None | Some(b'\n') if count.is_none() => return Ok(()),
            Some(b'O' | b'*' | b'o' | b'X' | b'x') => true,
            Some(b'.') => false,
            Some(b' ') if blanks_are_cells => false,
            Some(b' ' | b'\t')
                if !blanks_are_cells || text.peek_line()?.trim_ascii().is_empty() =>
            {
                text.skip_while(|byte| byte == b'\t' || byte == b' ')?;
                continue;
            }
            Some(digit @ b'0'..=b'9') if digit != b'0' || count.is_some() => {
                let too_large = || place.error(ErrorKind::OutOfRange, "the count is too large");
                let longer = with_digit(count.unwrap_or(0).into(), digit).ok_or_else(too_large)?;
                count = Some(u32::try_from(longer).map_err(|_| too_large())?);
                continue;
            }
            None | Some(b'\n') => return Err(place.invalid("a count has no cell after it")),
            Some(other) => {
                return Err(place.invalid(format!(
                    "expected '.' for a dead cell, or 'O' or '*' for a live one, not {}",
                    shown(other)
                )));
            }
        };
        let len = count.take().unwrap_or(1);
        if alive {
            let added =
                Point::checked(x, start.y.into()).and_then(|at| cells.add_run(at, len.into()));
            added.map_err(|error| place.locate(error))?;
        }
        x += i128::from(len);
    }
}
