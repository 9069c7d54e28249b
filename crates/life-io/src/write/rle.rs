//! Writes the run-length encoded (RLE) format.

use life_core::{Pattern, Point, Result};

use super::long_runs::LongRuns;
use super::notes;
use super::sink::Sink;
use crate::board::Board;
use crate::document::Document;
use crate::universe::rule_text;

const LINE_WIDTH: usize = 70;

pub(super) fn write(document: &Document, cells: &Pattern, sink: &mut Sink<'_>) -> Result<()> {
    let Document { rule, topology, generation, .. } = *document;
    let origin = cells.bounds().map_or(Point::ORIGIN, |live| live.origin());
    let (width, height) = cells.bounds().map_or((0, 0), |live| (live.width(), live.height()));
    // The `#CXRLE` line records the position and generation. The Life program Golly reads it only
    // if it comes first. A finite board always needs this line, because readers would otherwise
    // centre the pattern on the board.
    if origin != Point::ORIGIN || generation > 0 || Board::of(topology).is_some() {
        let generation = if generation > 0 { format!(" Gen={generation}") } else { String::new() };
        sink.line(format_args!("#CXRLE Pos={},{}{generation}", origin.x, origin.y))?;
    }
    notes::write(document, &notes::RLE, sink)?;
    sink.line(format_args!("x = {width}, y = {height}, rule = {}", rule_text(rule, topology)))?;

    let mut runs = Runs { sink, column: 0, left: origin.x, end: origin, pending: 0 };
    if let Some(long_runs) = LongRuns::of(cells)? {
        long_runs.visit(&mut |start, len| runs.add(start, len))?;
    } else {
        for (at, mut bits) in cells.words() {
            while bits != 0 {
                let dead = bits.trailing_zeros();
                let len = (bits >> dead).trailing_ones();
                runs.add(Point::new(at.x + i64::from(dead), at.y), len.into())?;
                bits &= u64::MAX.checked_shl(dead + len).unwrap_or(0);
            }
        }
    }
    runs.put(runs.pending, b'o')?;
    runs.put(1, b'!')?;
    sink.put(b"\n")
}

/// An RLE encoder that merges adjacent runs, and wraps lines only between runs.
struct Runs<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// Number of characters on the current output line.
    column: usize,
    /// The x coordinate at which every row of cells starts.
    left: i64,
    /// Position just after the most recently added live cell.
    end: Point,
    /// Length of the run of live cells that ends at `end`. The run is written once it can no longer
    /// be extended.
    pending: u64,
}

impl Runs<'_, '_> {
    /// Appends `len` live cells at `start`, which must follow all previous cells in row-major
    /// order.
    #[inline(always)]
    fn add(&mut self, start: Point, len: u64) -> Result<()> {
        if start != self.end {
            let gap_start = if start.y == self.end.y { self.end.x } else { self.left };
            self.put(self.pending, b'o')?;
            self.put(start.y.abs_diff(self.end.y), b'$')?;
            self.put(start.x.abs_diff(gap_start), b'b')?;
            self.pending = 0;
        }
        self.end = Point::new(start.x.wrapping_add_unsigned(len), start.y);
        self.pending += len;
        Ok(())
    }

    #[inline]
    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        // Fast path: nearly all runs in a random pattern have a single-digit count and fit on the
        // line.
        if count < 10 && self.column + 2 <= LINE_WIDTH {
            let run = [b'0' + count as u8, tag];
            self.column += 1 + usize::from(count > 1);
            return if count == 1 { self.sink.put(&[tag]) } else { self.sink.put(&run) };
        }
        let mut buffer = itoa::Buffer::new();
        let digits = if count == 1 { "" } else { buffer.format(count) };
        let len = digits.len() + 1;
        if self.column + len > LINE_WIDTH {
            self.column = 0;
            self.sink.put(b"\n")?;
        }
        self.column += len;
        if count > 1 {
            self.sink.put(digits.as_bytes())?;
        }
        self.sink.put(&[tag])
    }
}
