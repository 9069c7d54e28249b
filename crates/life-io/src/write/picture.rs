//! Writes the formats that list every cell of a rectangle: plaintext, JSON and CSV.

use life_core::{Point, Rect, Result, Rule};

use super::area::{live_area, matrix_area};
use super::notes;
use super::sink::Sink;
use crate::board::Board;
use crate::document::Document;
use crate::universe::rule_in_comment;

/// The strings with which a format writes cells, separators and the end of the output.
struct Style {
    /// Text for a dead cell (index 0) and for a live cell (index 1).
    cells: [&'static [u8]; 2],
    between_cells: &'static [u8],
    between_rows: &'static [u8],
    end: &'static [u8],
}

pub(super) fn write_plaintext(document: &Document, sink: &mut Sink<'_>) -> Result<()> {
    if document.name.is_none() {
        // Write an empty name, because the Life program Golly recognises the plaintext format by a
        // first line that starts with '!'.
        sink.line("!Name:")?;
    }
    notes::write_name_and_author(document, &notes::PLAINTEXT, sink)?;
    // The reader takes the rule from the first comment that states one, so write the actual rule
    // before the document's own comments.
    let names_a_rule = document.comments.iter().any(|comment| rule_in_comment(comment).is_some());
    if document.rule != Rule::LIFE || names_a_rule {
        sink.line(format_args!("!Rule: {}", document.rule))?;
    }
    notes::write_comments(document, &notes::PLAINTEXT, sink)?;
    let style = Style { cells: [b".", b"O"], between_cells: b"", between_rows: b"\n", end: b"\n" };
    write_area(document, live_area(&document.pattern), &style, sink)
}

pub(super) fn write_json(
    document: &Document,
    board: Option<Board>,
    sink: &mut Sink<'_>,
) -> Result<()> {
    sink.put(b"[[")?;
    let style =
        Style { cells: [b"0", b"1"], between_cells: b",", between_rows: b"],[", end: b"]]\n" };
    write_area(document, matrix_area(&document.pattern, board), &style, sink)
}

pub(super) fn write_csv(
    document: &Document,
    board: Option<Board>,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let style = Style { cells: [b"0", b"1"], between_cells: b",", between_rows: b"\n", end: b"\n" };
    write_area(document, matrix_area(&document.pattern, board), &style, sink)
}

fn write_area(document: &Document, area: Rect, style: &Style, sink: &mut Sink<'_>) -> Result<()> {
    let (first, last) = (area.origin(), area.last());
    let mut live = document.pattern.cells().peekable();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let alive = live.next_if_eq(&Point::new(x, y)).is_some();
            sink.put(style.cells[usize::from(alive)])?;
            if x < last.x {
                sink.put(style.between_cells)?;
            }
        }
        sink.put(if y < last.y { style.between_rows } else { style.end })?;
    }
    Ok(())
}

/// Writes the bits of a word as `.` (dead) and `*` (alive), lowest bit first, omitting trailing
/// dead cells.
pub(super) fn write_cells(bits: u64, sink: &mut Sink<'_>) -> Result<()> {
    let len = u64::BITS - bits.leading_zeros();
    for x in 0..len {
        sink.put(&[b".*"[(bits >> x & 1) as usize]])?;
    }
    Ok(())
}
