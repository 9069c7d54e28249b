//! Storage for one *tile*, a square of 24×24 cells in the `sparse` engine.
//!
//! Stepping a tile needs a 4-cell *margin* from its neighbours. Together, they form a 32×32
//! [window](crate::plane::window), stored as four SIMD vectors of eight 32-bit lanes, with one row
//! per lane. A tile is stored in the same layout, so adding the margin takes only a few blends and
//! shifts.
//!
//! The tile's own rows are in lanes 1 to 6, and their margin columns are zero. Lane 0 of the four
//! vectors holds a copy of the tile's last four rows, which are the top margin of the tile below.
//! Lane 7 holds a copy of its first four rows, which are the bottom margin of the tile above.

use crate::arch::portable::Array;
use crate::vector::{Bits, Narrow};

/// A square of 24×24 cells. With a 4-cell margin from the neighbouring tiles, it fills four 256-bit
/// vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Tile(pub(crate) [[u32; 8]; 4]);

/// Mask of a tile's own 24 cells in a 32-bit row. The 4 bits at each end are the margin, which is
/// for cells of the neighbouring tiles.
pub(crate) const INSIDE: u32 = ((1 << Tile::SIDE) - 1) << Tile::MARGIN;

impl Tile {
    /// Width and height of a tile in cells.
    pub const SIDE: usize = 24;

    /// Width, in cells, of the margin that is copied from the neighbouring tiles to step a tile.
    /// This is also the maximum number of generations per step, because changes propagate by at
    /// most one cell per generation.
    pub const MARGIN: u32 = 4;

    /// A tile of dead cells.
    pub const EMPTY: Self = Self([[0; 8]; 4]);

    /// Creates a tile whose row `y` is the low 24 bits of `row(y)`.
    #[inline]
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut tile = Self::EMPTY;
        for (first, lanes) in tile.0.iter_mut().enumerate() {
            for index in 0..6 {
                lanes[1 + index] = row(first + 4 * index) << Self::MARGIN & INSIDE;
            }
            lanes[0] = lanes[6];
            lanes[7] = lanes[1];
        }
        tile
    }

    /// Returns the 24 cells of row `y`, with the leftmost cell in bit 0.
    ///
    /// # Panics
    /// Panics if `y` is 24 or more.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4][1..7][y / 4] >> Self::MARGIN
    }

    /// Replaces row `y` with the low 24 bits of `cells`.
    ///
    /// # Panics
    /// Panics if `y` is 24 or more.
    #[inline]
    pub fn set_row(&mut self, y: usize, cells: u32) {
        let lanes = &mut self.0[y % 4];
        lanes[1..7][y / 4] = cells << Self::MARGIN & INSIDE;
        lanes[0] = lanes[6];
        lanes[7] = lanes[1];
    }

    /// Returns a mask of the tiles that this tile's live cells can affect in one step. A live cell
    /// can affect any tile within [`MARGIN`](Self::MARGIN) cells of it, including its own. The mask
    /// has one bit for each tile in the 3×3 block centred on this one. Bits are in row-major order,
    /// as in [`TileChange::seen_by`](crate::TileChange::seen_by).
    pub fn seen_by(&self) -> u16 {
        let vectors = self.0.iter().map(Array::<4, false>::load_rows);
        seen_by(vectors.fold(Array::splat(0), Array::or).live_bytes())
    }

    /// Returns the cells that are alive in exactly one of the two tiles (their XOR).
    #[inline]
    pub fn difference(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| {
            std::array::from_fn(|lane| self.0[i][lane] ^ other.0[i][lane])
        }))
    }

    /// Returns a mask in which bit *y* is set if row *y* has a live cell.
    #[inline]
    pub fn live_rows(&self) -> u32 {
        (0..Self::SIDE).fold(0, |live, y| live | u32::from(self.row(y) != 0) << y)
    }

    /// Returns `true` if the tile has no live cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any_row, row| any_row | row) == 0
    }

    /// Returns the number of live cells.
    #[inline]
    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|lanes| &lanes[1..7]).map(|row| row.count_ones()).sum()
    }
}

/// Returns a mask of the tiles that a tile's live cells can affect in one step. A live cell can
/// affect any tile within 4 cells of it, including its own. The mask has one bit for each tile in
/// the surrounding 3×3 block, in row-major order.
///
/// `live_bytes` says roughly where the centre tile has live cells. The caller computes it by ORing
/// the tile's four vectors together and calling [`Narrow::live_bytes`] on the result.
///
/// It consists of eight groups of four bits. Each group describes four adjacent rows, with one bit
/// per 8 columns. Groups 1 to 6 cover the tile's own 24 rows, and groups 0 and 7 are ignored.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn seen_by(live_bytes: u32) -> u16 {
    let own_lanes = live_bytes >> 4;
    let first_rows = own_lanes;
    let last_rows = own_lanes >> 20;
    // The low 24 bits of `own_lanes` are six groups of four bits. OR the groups together in two
    // steps: from six to three, and from three to one.
    let three_lanes = own_lanes | own_lanes >> 12;
    let any_row = three_lanes | three_lanes >> 4 | three_lanes >> 8;

    let sides = |lane: u32| SIDES[lane as usize % 16];
    sides(first_rows) | sides(any_row) << 3 | sides(last_rows) << 6
}

/// Lookup table of the tiles that one row of a tile can affect. The index has one bit for each
/// non-zero byte of the 32-bit row. The value has one bit each for the west neighbour, the tile
/// itself and the east neighbour.
///
/// The row's 24 cells are in bits 4 to 27. So its first byte holds exactly the four cells that are
/// close enough to affect the west neighbour, and its last byte does the same for the east.
const SIDES: [u16; 16] = {
    let mut table = [0; 16];
    let mut live_bytes = 1;
    while live_bytes < 16 {
        let west = live_bytes as u16 & 1;
        let middle = 1;
        let east = live_bytes as u16 >> 3;
        table[live_bytes] = west | middle << 1 | east << 2;
        live_bytes += 1;
    }
    table
};
