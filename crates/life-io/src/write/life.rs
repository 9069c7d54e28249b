//! Writes the Life 1.05 and Life 1.06 formats.

use std::collections::BTreeMap;

use life_core::{Pattern, Result, Rule};

use super::notes;
use super::picture::write_cells;
use super::sink::Sink;
use crate::document::Document;

/// Side length of the square blocks of cells in which a Life 1.05 file is written. Each row of a
/// block is one line of text, and the format limits lines to 80 characters.
const BLOCK: u64 = 64;

pub(super) fn write_105(document: &Document, cells: &Pattern, sink: &mut Sink<'_>) -> Result<()> {
    sink.line("#Life 1.05")?;
    notes::write(document, &notes::LIFE_105, sink)?;
    match document.rule {
        Rule::LIFE => sink.line("#N"),
        rule if rule.is_life_like() => {
            let survival: String = rule.survival().map(digit).collect();
            let birth: String = rule.birth().map(digit).collect();
            sink.line(format_args!("#R {survival}/{birth}"))
        }
        rule => sink.line(format_args!("#R {rule}")),
    }?;

    let Some(origin) = cells.bounds().map(|live| live.origin()) else { return Ok(()) };
    let mut cells =
        cells.cells().map(|cell| (cell.x.abs_diff(origin.x), cell.y.abs_diff(origin.y))).peekable();
    while let Some(&(_, top)) = cells.peek() {
        // The pattern is written in blocks of up to 64×64 cells. This map collects the blocks whose
        // first row is `top`, keyed by their left column. Each block is stored as one 64-bit word
        // per row.
        let mut blocks = BTreeMap::<u64, Vec<u64>>::new();
        while let Some((x, y)) = cells.next_if(|&(_, y)| y - top < BLOCK) {
            let rows = blocks.entry(x / BLOCK * BLOCK).or_default();
            rows.resize((y - top + 1) as usize, 0);
            rows[(y - top) as usize] |= 1 << (x % BLOCK);
        }
        for (left, rows) in blocks {
            let x = origin.x.wrapping_add_unsigned(left);
            let y = origin.y.wrapping_add_unsigned(top);
            sink.line(format_args!("#P {x} {y}"))?;
            for row in rows {
                write_cells(row, sink)?;
                sink.put(if row == 0 { b".\n" } else { b"\n" })?;
            }
        }
    }
    Ok(())
}

pub(super) fn write_106(cells: &Pattern, sink: &mut Sink<'_>) -> Result<()> {
    sink.line("#Life 1.06")?;
    for cell in cells.cells() {
        sink.line(format_args!("{} {}", cell.x, cell.y))?;
    }
    Ok(())
}

fn digit(count: u8) -> char {
    char::from(b'0' + count)
}
