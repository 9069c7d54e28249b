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
    // Golly reads this line only if it is the first. Without it, a pattern on a board is centred.
    if origin != Point::ORIGIN || generation > 0 || Board::of(topology).is_some() {
        let generation = if generation > 0 { format!(" Gen={generation}") } else { String::new() };
        sink.line(format_args!("#CXRLE Pos={},{}{generation}", origin.x, origin.y))?;
    }
    notes::write(document, &notes::RLE, sink)?;
    sink.line(format_args!("x = {width}, y = {height}, rule = {}", rule_text(rule, topology)))?;

    let mut runs = Runs { sink, column: 0, left: origin.x, end: origin, waiting: 0 };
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
    runs.put(runs.waiting, b'o')?;
    runs.put(1, b'!')?;
    sink.put(b"\n")
}

/// Writes runs, and breaks lines between them.
struct Runs<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// How many characters the current line of text has.
    column: usize,
    /// Where each row of cells starts.
    left: i64,
    /// `waiting` live cells lie just before `end`. They are written once no more can join them.
    end: Point,
    waiting: u64,
}

impl Runs<'_, '_> {
    /// Adds live cells that come after all the others.
    #[inline(always)]
    fn add(&mut self, start: Point, len: u64) -> Result<()> {
        if start != self.end {
            let gap_start = if start.y == self.end.y { self.end.x } else { self.left };
            self.put(self.waiting, b'o')?;
            self.put(start.y.abs_diff(self.end.y), b'$')?;
            self.put(start.x.abs_diff(gap_start), b'b')?;
            self.waiting = 0;
        }
        self.end = Point::new(start.x.wrapping_add_unsigned(len), start.y);
        self.waiting += len;
        Ok(())
    }

    #[inline]
    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        // Nearly all of a soup's runs are this short, and fit on the line.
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
