//! RLE: `#` lines, a header, then runs such as `3o2b$`.

mod body;
mod header;

use body::Body;
use header::Header;
use life_core::Result;

use super::detect::is_rle_header;
use super::draft::Draft;
use super::text::{Place, Text, to_string};
use crate::board::Board;
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>, start: u64) -> Result<Document> {
    let header = Header::read(text, &mut draft, start)?;
    let origin = header.origin(Board::of(draft.document.topology)?);
    let mut body = Body::new(origin, &draft)?;
    body.read(text, &mut draft)?;
    if body.lost > 0 {
        let topology = draft.document.topology;
        let lost = body.lost;
        draft.warn(
            text.last_place(),
            format!("the pattern is larger than its {topology}: {lost} live cells were dropped"),
        );
    }
    warn_of_a_second_pattern(text, &mut draft)?;
    let cells = body.cells.finish().map_err(|error| text.place().locate(error))?;
    draft.finish(cells)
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
