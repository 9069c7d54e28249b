//! Files that are right, and that Golly will misread all the same.

use life_core::Pattern;

use super::area::live_area;
use crate::document::{Document, Warning};
use crate::format::Format;

/// The bytes that Golly keeps for one line, with its end.
const MACROCELL_BUFFER: u64 = 10_000;
const PLAINTEXT_BUFFER: u64 = 20_000;

/// `cells` are in the file's coordinates.
pub(super) fn misreading(document: &Document, cells: &Pattern, format: Format) -> Option<Warning> {
    let cause = match format {
        Format::Rle | Format::Life105 | Format::Life106 if !fits_32_bits(cells) => {
            format!("it reads {format} with coordinates up to ±2^31; write mc for it")
        }
        Format::Plaintext if live_area(cells).width() >= PLAINTEXT_BUFFER => {
            format!("it reads rows of under {PLAINTEXT_BUFFER} cells; write rle for it")
        }
        Format::Macrocell if longest_note_line(document) >= MACROCELL_BUFFER => {
            format!("it reads lines of under {MACROCELL_BUFFER} bytes, and a comment is longer")
        }
        _ => return None,
    };
    Some(Warning(format!("Golly will misread this file: {cause}")))
}

fn fits_32_bits(cells: &Pattern) -> bool {
    let area = live_area(cells);
    let corners = [area.origin().x, area.origin().y, area.last().x, area.last().y];
    let longest_run = area.width().max(area.height());
    corners.into_iter().all(|at| i32::try_from(at).is_ok()) && i32::try_from(longest_run).is_ok()
}

fn longest_note_line(document: &Document) -> u64 {
    let notes = document.name.iter().chain(&document.author).chain(&document.comments);
    notes.map(|note| "#C \n".len() + note.len()).max().unwrap_or(0) as u64
}
