//! Reads the run-length encoded (RLE) format: `#` comment lines, a header, then runs of cells such
//! as `3o2b$`.

mod body;
mod header;

use body::Body;
use header::Header;
use life_core::Result;

use super::draft::Draft;
use super::lines::{is_rle_header, lead_in};
use super::text::{MAX_LINE, Text, to_string};
use crate::board::Board;
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>, start: u64) -> Result<Document> {
    let header = Header::read(text, &mut draft, start)?;
    let origin = header.origin(Board::of(draft.document.topology));
    let mut body = Body::new(origin, &draft)?;
    body.read(text, &mut draft, header.rows())?;
    if body.lost > 0 {
        let topology = draft.document.topology;
        let lost = body.lost;
        draft.warn(
            text.last_location(),
            format!("the pattern is larger than its {topology}: {lost} live cells were dropped"),
        );
    }
    read_closing_comments(text, &mut draft)?;
    let cells = body.cells.finish().map_err(|error| text.location().locate(error))?;
    draft.check_walls(&cells, body.walls)?;
    draft.finish(cells)
}

/// Stores the text after the closing `!` as comments. If that text contains a second pattern, the
/// whole text is discarded and a warning is issued.
fn read_closing_comments(text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let first = text.location();
    let rest = text.look_ahead(MAX_LINE + 1)?;
    let is_too_long = rest.len() > MAX_LINE;
    let mut comments = Vec::new();
    let mut location = first;
    for line in rest[..rest.len().min(MAX_LINE)].split(|&byte| byte == b'\n') {
        if is_rle_header(to_string(&line[lead_in(line).unwrap_or(0)..]).trim_start()) {
            draft.warn(location, "a second pattern after the '!' was ignored");
            return Ok(());
        }
        if line.iter().any(|&byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()) {
            comments.push(to_string(line));
        }
        location = location.next_line();
    }
    if is_too_long && !comments.is_empty() {
        draft.warn(first, "only the first 1 MiB of the text after the '!' was kept");
    }
    for comment in comments {
        draft.keep(comment.trim(), first)?;
    }
    Ok(())
}
