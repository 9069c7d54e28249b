//! Identifies small objects of period 1 or 2 with bitwise operations, without building cell lists.
//! Nearly all soups (random starting patterns) settle into only such objects.
//!
//! The current and the next generation are copied into bitmaps. The first live cell in row-major
//! order is in the top row of some object. If that object is small, it fits in a *window* of 8 rows
//! of 16 cells, stored as one `u128`. A flood fill from the first cell extracts the object. Its
//! cells in the two generations then form the key into a cache of *apgcodes*, which are standard
//! object identifiers such as `xs4_33`.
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

/// Mask of the leftmost column in a bitmap of 8 rows of 16 cells. The division gives
/// `0x0001_0001_…_0001`, which sets bit 0 of every row.
const LEFT_EDGE: u128 = u128::MAX / u16::MAX as u128;

/// Mask of the left, right and bottom edges in a bitmap of 8 rows of 16 cells. An object that
/// touches these edges may extend outside the bitmap. The top edge is left out, because the bitmap
/// always starts at the object's top row.
const BORDER: u128 =
    LEFT_EDGE | LEFT_EDGE << (COLUMNS - 1) | (u16::MAX as u128) << (COLUMNS * (ROWS - 1));

const BYTES_PER_TILE: usize = Tile::SIDE / 8;

/// Length of a bitmap row in bytes, including padding because rows are read four bytes at a time.
const BYTES_PER_ROW: usize = CELLS as usize / 8 + 4;

/// A bitmap with one bit for each cell of the [`Arena`], the fixed-size grid on which the pattern
/// runs.
struct Bitmap {
    bytes: Vec<u8>,
}

impl Bitmap {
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

    /// Returns at least 24 consecutive cells of row `y` as bits, with column `x` in bit 0.
    #[inline(always)]
    fn cells(&self, x: usize, y: usize) -> u32 {
        let bytes = &self.bytes[y * BYTES_PER_ROW + x / 8..][..4];
        u32::from_le_bytes(bytes.try_into().expect("the slice has four bytes")) >> (x % 8)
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
            let old = u32::from_le_bytes((&*bytes).try_into().expect("the slice has four bytes"));
            bytes.copy_from_slice(&(old & kept).to_le_bytes());
        }
    }
}

pub(super) struct SmallObjects {
    /// Bitmaps of the current and the next generation. Both are empty between calls.
    phases: [Bitmap; 2],
    /// Cache of object identifiers, such as `xs4_33` for the block. The key is an object's cells in
    /// two consecutive generations, each as a 16×8 bitmap. The value is `None` if the cells turn
    /// out not to be a single object, or if they evolve differently when run on their own.
    codes: HashMap<[u128; 2], Option<Arc<str>>>,
    /// The places to search for objects. The grid is divided into tiles of 24×24 cells. Each point
    /// here is the left end of a non-empty row of 24 cells within one tile.
    live_rows: Vec<Point>,
}

impl SmallObjects {
    pub(super) fn new() -> Self {
        Self {
            phases: [Bitmap::new(), Bitmap::new()],
            codes: HashMap::new(),
            live_rows: Vec::new(),
        }
    }

    /// Identifies each object in `arena`, and appends its identifier, such as `xs4_33`, to `codes`.
    /// The pattern must have period 1 or 2. Returns `false` if any object was left out because it
    /// was too large or could not be identified.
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

        // Remove every object even after a failure, so that the bitmaps end up empty.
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

    /// Finds the first live cell in a row of 24 cells, and erases the object that it belongs to.
    /// `row` is the position of the row's left end. Returns the object's cells in the current and
    /// the next generation, each as a 16×8 bitmap. Returns `None` if all 24 cells are dead.
    #[inline(always)]
    fn take_first_object(&mut self, row: Point) -> Option<[u128; 2]> {
        let x = row.x as usize;
        let top = row.y as usize;
        let live = self.phases[0].cells(x, top) | self.phases[1].cells(x, top);
        let left = x + ones((live % (1 << Tile::SIDE)).into()).next()? - FIRST_COLUMN;
        let windows = [self.phases[0].window(left, top), self.phases[1].window(left, top)];
        let object = flood_fill(1 << FIRST_COLUMN, windows[0] | windows[1]);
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

/// Returns the cells of `live` that are connected to `found` through adjacent live cells. The
/// arguments and the result are bitmaps of 8 rows of 16 cells.
#[inline(always)]
fn flood_fill(mut found: u128, live: u128) -> u128 {
    loop {
        // A horizontal shift can wrap a bit from the first or last column into the adjacent row.
        // That is harmless, because objects that touch those columns are rejected later.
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
