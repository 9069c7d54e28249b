//! Detects output that is valid but that Golly, the most widely used Life program, reads
//! incorrectly.

use life_core::{Edges, Pattern, Rule, Topology};

use super::area::live_area;
use crate::document::Document;
use crate::format::Format;

/// Size in bytes of the buffer into which the Life program Golly reads each line of a macrocell
/// file. A line must fit together with its terminator.
const MACROCELL_BUFFER: u64 = 10_000;
/// Size in bytes of the buffer into which the Life program Golly reads each line of a plaintext
/// file. A line must fit together with its terminator.
const PLAINTEXT_BUFFER: u64 = 20_000;

/// Returns a warning if the Life program Golly would misread `document` in `format`. `cells` must
/// be the document's cells in the file's coordinate system, which puts the origin at the centre of
/// a finite board.
pub(super) fn misreading(document: &Document, cells: &Pattern, format: Format) -> Option<String> {
    let rule = document.rule;
    let has_dead_edges = matches!(document.topology, Topology::Board { edges: Edges::Dead, .. });
    let cause = match format {
        _ if rule.has_b0() && has_dead_edges => {
            "under a rule with B0, it does not treat cells outside the board as dead".to_owned()
        }
        Format::Plaintext if rule != Rule::LIFE => {
            format!("it ignores the rule in {format} files; use rle instead")
        }
        Format::Macrocell if rule.has_b0() && !rule.next_of([[true; 3]; 3]) => {
            "it cannot open mc files whose rule has B0 without S8; use rle instead".to_owned()
        }
        Format::Macrocell if is_vertically_asymmetric_map_rule(rule) => {
            "version 3.3 applies this rule upside down in mc files; use rle instead".to_owned()
        }
        Format::Rle | Format::Life105 | Format::Life106 if !fits_32_bits(cells) => {
            format!("it limits coordinates in {format} files to ±2^31; use mc instead")
        }
        Format::Plaintext if live_area(cells).width() >= PLAINTEXT_BUFFER => {
            format!("it only reads rows of under {PLAINTEXT_BUFFER} cells; use rle instead")
        }
        Format::Macrocell if longest_note_line(document) >= MACROCELL_BUFFER => {
            format!(
                "it only reads lines of under {MACROCELL_BUFFER} bytes, and a comment is longer"
            )
        }
        _ => return None,
    };
    Some(format!("Golly will misread this file: {cause}"))
}

/// Returns `true` if `rule` is written in `MAP` notation, is not hexagonal, and behaves differently
/// when flipped vertically. `MAP` notation gives a rule as an encoded lookup table.
///
/// The Life program Golly applies such a rule upside down when it loads a macrocell file. The cause
/// is that Golly's y axis points up in that format, and Golly corrects `MAP` rules for this only if
/// they are hexagonal.
fn is_vertically_asymmetric_map_rule(rule: Rule) -> bool {
    const HEXAGONAL_CODE_LEN: usize = 22;

    let text = rule.to_string();
    let is_square_map =
        text.strip_prefix("MAP").is_some_and(|code| code.len() != HEXAGONAL_CODE_LEN);
    let upside_down = Rule::from_fn(|[above, middle, below]| rule.next_of([below, middle, above]));
    is_square_map && upside_down.table() != rule.table()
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
