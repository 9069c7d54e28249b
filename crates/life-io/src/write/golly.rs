//! Files that are right, and that Golly will misread all the same.

use life_core::{Edges, Pattern, Rule, Topology};

use super::area::live_area;
use crate::document::Document;
use crate::format::Format;

/// The bytes that Golly keeps for one line, with its end.
const MACROCELL_BUFFER: u64 = 10_000;
const PLAINTEXT_BUFFER: u64 = 20_000;

/// `cells` are in the file's coordinates.
pub(super) fn misreading(document: &Document, cells: &Pattern, format: Format) -> Option<String> {
    let rule = document.rule;
    let has_dead_edges = matches!(document.topology, Topology::Board { edges: Edges::Dead, .. });
    let cause = match format {
        _ if rule.has_b0() && has_dead_edges => {
            "under a rule with B0, it does not keep the cells beyond a board dead".to_owned()
        }
        Format::Plaintext if rule != Rule::LIFE => {
            format!("it takes no rule from {format}; write rle for it")
        }
        Format::Macrocell if rule.has_b0() && !rule.next_of([[true; 3]; 3]) => {
            "it cannot open mc under a rule with B0 and without S8; write rle for it".to_owned()
        }
        Format::Macrocell if is_map_that_knows_up_from_down(rule) => {
            "version 3.3 runs mc under this rule upside down; write rle for it".to_owned()
        }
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
    Some(format!("Golly will misread this file: {cause}"))
}

/// Golly makes up for its upward y in the hexagonal MAP rules, but not in the others.
fn is_map_that_knows_up_from_down(rule: Rule) -> bool {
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
