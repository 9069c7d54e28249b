//! Names ash that is all small objects of period 1 or 2, as nearly all is, without listing a cell.
//!
//! Both phases of the ash are drawn as bits. The first live cell is the top of some object, which
//! then lies in a *window* of 8 rows of 16 cells: one `u128`. Spreading from that cell through
//! those that touch gives the object, and its two phases in the window are the key to its name.
//!
//! ```text
//!   . . . . . . . O # . . . . . . .      O is the first cell, at column 7 of row 0
//!   . . . . . . # . . # . . . . . .
//!   . . . . . . . # # . . . . . . .
//! ```

use std::sync::Arc;

use hashbrown::HashMap;
use life_core::internal::ones;
use life_core::{Point, Poll, Result};
use life_kernel::Tile;

use crate::objects::catalogue::Catalogue;
use crate::search::fast_path::arena::{Arena, CELLS, Place};

const COLUMNS: usize = 16;
const ROWS: usize = 8;
const FIRST_COLUMN: usize = 7;

/// The first cell of each row of a window.
const LEFT_EDGE: u128 = u128::MAX / u16::MAX as u128;

/// An object that reaches these cells may go on outside the window.
const BORDER: u128 =
    LEFT_EDGE | LEFT_EDGE << (COLUMNS - 1) | (u16::MAX as u128) << (COLUMNS * (ROWS - 1));

const BYTES_PER_TILE: usize = Tile::SIDE / 8;

/// A row is read four bytes at a time, so there are some to spare.
const BYTES_PER_ROW: usize = CELLS as usize / 8 + 4;

/// A bit for each cell of the arena.
struct Plane {
    bytes: Vec<u8>,
}

impl Plane {
    fn new() -> Self {
        Self { bytes: vec![0; BYTES_PER_ROW * CELLS as usize] }
    }

    fn draw(&mut self, place: Place, tile: &Tile) {
        let corner = place.corner();
        let first = corner.y as usize * BYTES_PER_ROW + corner.x as usize / 8;
        let rows = &mut self.bytes[first..][..Tile::SIDE * BYTES_PER_ROW];
        for y in 0..Tile::SIDE {
            let cells = tile.row(y).to_le_bytes();
            rows[y * BYTES_PER_ROW..][..BYTES_PER_TILE].copy_from_slice(&cells[..BYTES_PER_TILE]);
        }
    }

    /// At least 24 cells from (`x`, `y`) on.
    #[inline(always)]
    fn cells(&self, x: usize, y: usize) -> u32 {
        let bytes = &self.bytes[y * BYTES_PER_ROW + x / 8..][..4];
        u32::from_le_bytes(bytes.try_into().expect("there are four")) >> (x % 8)
    }

    #[inline(always)]
    fn window(&self, left: usize, top: usize) -> u128 {
        let row = |y: usize| u128::from(self.cells(left, top + y) as u16) << (COLUMNS * y);
        (0..ROWS).map(row).sum()
    }

    #[inline(always)]
    fn erase(&mut self, left: usize, top: usize, window: u128) {
        for y in 0..ROWS {
            let kept = !(u32::from((window >> (COLUMNS * y)) as u16) << (left % 8));
            let bytes = &mut self.bytes[(top + y) * BYTES_PER_ROW + left / 8..][..4];
            let old = u32::from_le_bytes((&*bytes).try_into().expect("there are four"));
            bytes.copy_from_slice(&(old & kept).to_le_bytes());
        }
    }
}

pub(super) struct SmallObjects {
    /// The cells that live in this generation, and in the next. Both are empty between calls.
    phases: [Plane; 2],
    /// `None` for cells that are not one object with those two phases when they are alone.
    codes: HashMap<[u128; 2], Option<Arc<str>>>,
    /// The top left of each row of a tile that has live cells.
    live_rows: Vec<Point>,
}

impl SmallObjects {
    pub(super) fn new() -> Self {
        Self { phases: [Plane::new(), Plane::new()], codes: HashMap::new(), live_rows: Vec::new() }
    }

    /// Adds a code for each object of an arena that has period 2, and returns whether all were small.
    pub(super) fn name(
        &mut self,
        arena: &mut Arena,
        catalogue: &mut Catalogue,
        codes: &mut Vec<Arc<str>>,
        poll: Poll<'_>,
    ) -> Result<bool> {
        self.live_rows.clear();
        for (place, now, next) in arena.with_next_generation() {
            let live_rows = now.live_rows() | next.live_rows();
            if live_rows == 0 {
                continue;
            }
            self.phases[0].draw(place, now);
            self.phases[1].draw(place, next);
            let corner = place.corner();
            let start_of = |y: usize| Point::new(corner.x, corner.y + y as i64);
            self.live_rows.extend(ones(live_rows.into()).map(start_of));
        }
        self.live_rows.sort_unstable();

        // Whatever is found, every cell is taken, so that the planes end empty.
        let mut all_are_named = Ok(true);
        for index in 0..self.live_rows.len() {
            while let Some(object) = self.take_first_object(self.live_rows[index]) {
                match self.code_of(object, catalogue, poll) {
                    Ok(Some(code)) => codes.push(code),
                    Ok(None) => all_are_named = all_are_named.and(Ok(false)),
                    Err(error) => all_are_named = Err(error),
                }
            }
        }
        all_are_named
    }

    /// Erases the first object that starts in this row of a tile, and returns its phases.
    #[inline(always)]
    fn take_first_object(&mut self, row: Point) -> Option<[u128; 2]> {
        let x = row.x as usize;
        let top = row.y as usize;
        let live = self.phases[0].cells(x, top) | self.phases[1].cells(x, top);
        let left = x + ones((live % (1 << Tile::SIDE)).into()).next()? - FIRST_COLUMN;
        let windows = [self.phases[0].window(left, top), self.phases[1].window(left, top)];
        let object = touching(1 << FIRST_COLUMN, windows[0] | windows[1]);
        self.phases[0].erase(left, top, object);
        self.phases[1].erase(left, top, object);
        Some([windows[0] & object, windows[1] & object])
    }

    fn code_of(
        &mut self,
        phases: [u128; 2],
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Arc<str>>> {
        if let Some(code) = self.codes.get(&phases) {
            return Ok(code.clone());
        }
        if (phases[0] | phases[1]) & BORDER != 0 || phases[0] == 0 {
            return Ok(None);
        }
        let known = catalogue.identify(&cells_of(phases[0]), 2, poll)?;
        let code = known.and_then(|known| {
            let is_as_in_the_ash =
                !known.orbit.moves() && known.orbit.cells_at(1).eq(cells_of(phases[1]));
            (is_as_in_the_ash && known.codes.len() == 1).then(|| Arc::clone(&known.codes[0]))
        });
        self.codes.insert(phases, code.clone());
        Ok(code)
    }
}

/// The `live` cells that can be reached from `found` through cells that touch.
#[inline(always)]
fn touching(mut found: u128, live: u128) -> u128 {
    loop {
        // A cell that slips into another row is on the border, where nothing is trusted anyway.
        let wide = found | found << 1 | found >> 1;
        let more = (wide | wide << COLUMNS | wide >> COLUMNS) & live;
        if more == found {
            return found;
        }
        found = more;
    }
}

fn cells_of(window: u128) -> Vec<Point> {
    let live = (0..COLUMNS * ROWS).filter(|bit| window >> bit & 1 == 1);
    live.map(|bit| Point::new((bit % COLUMNS) as i64, (bit / COLUMNS) as i64)).collect()
}
