//! Writes the macrocell format: a quadtree with one node per line.

use life_core::internal::MACROCELL_CENTRE;
use life_core::tree::Square;
use life_core::{Pattern, Result};

use super::notes;
use super::picture::write_cells;
use super::sink::Sink;
use crate::document::Document;
use crate::universe::rule_text;

pub(super) fn write(document: &Document, cells: &Pattern, sink: &mut Sink<'_>) -> Result<()> {
    sink.line("[M2] (life-engines)")?;
    sink.line(format_args!("#R {}", rule_text(document.rule, document.topology)))?;
    if document.generation > 0 {
        sink.line(format_args!("#G {}", document.generation))?;
    }
    notes::write(document, &notes::RLE, sink)?;

    let mut lines = 0u64;
    let write_node = |square: Square<u64>| -> Result<u64> {
        match square {
            Square::Leaf(bits) => {
                let last_live_row = bits.ilog2() as usize / 8;
                for &row in &bits.to_le_bytes()[..=last_live_row] {
                    write_cells(row.into(), sink)?;
                    sink.put(b"$")?;
                }
                sink.put(b"\n")
            }
            Square::Branch { level, children } => {
                let [nw, ne, sw, se] = children.map(|child| child.unwrap_or(0));
                sink.line(format_args!("{level} {nw} {ne} {sw} {se}"))
            }
        }?;
        lines += 1;
        Ok(lines)
    };
    cells.fold(MACROCELL_CENTRE, write_node).map(drop)
}
