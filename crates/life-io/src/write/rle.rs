use life_core::{Pattern, Point, Result};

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
    if origin != Point::ORIGIN || generation > 0 || Board::of(topology)?.is_some() {
        let generation = if generation > 0 { format!(" Gen={generation}") } else { String::new() };
        sink.line(format_args!("#CXRLE Pos={},{}{generation}", origin.x, origin.y))?;
    }
    notes::write(document, &notes::RLE, sink)?;
    sink.line(format_args!("x = {width}, y = {height}, rule = {}", rule_text(rule, topology)?))?;

    let mut runs = Runs { sink, column: 0 };
    // `live` cells end just before `next`, and are written once it is known that no more join them.
    let mut next = origin;
    let mut live = 0;
    for (at, mut bits) in cells.words() {
        while bits != 0 {
            let dead = bits.trailing_zeros();
            let start = Point::new(at.x + i64::from(dead), at.y);
            let len = (bits >> dead).trailing_ones();
            if start != next {
                let gap_start = if start.y == next.y { next.x } else { origin.x };
                runs.put(live, b'o')?;
                runs.put(start.y.abs_diff(next.y), b'$')?;
                runs.put(start.x.abs_diff(gap_start), b'b')?;
                live = 0;
            }
            next = Point::new(start.x + i64::from(len), start.y);
            live += u64::from(len);
            bits &= u64::MAX.checked_shl(dead + len).unwrap_or(0);
        }
    }
    runs.put(live, b'o')?;
    runs.put(1, b'!')?;
    sink.put(b"\n")
}

/// Writes runs, and breaks lines between them.
struct Runs<'a, 'b> {
    sink: &'a mut Sink<'b>,
    column: usize,
}

impl Runs<'_, '_> {
    #[inline]
    fn put(&mut self, count: u64, tag: u8) -> Result<()> {
        if count == 0 {
            return Ok(());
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
