//! Storage for one tile of the `sparse` engine.
//!
//! A tile is stored in the same layout as a [window](crate::plane::window), so assembling a window
//! takes only a few blends and shifts. The margin columns are zero. The margin lanes hold the rows
//! that the tiles below and above need in those lanes: lane 0 is a copy of this tile's last four
//! rows, and lane 7 is a copy of its first four.

use crate::arch::portable::Array;
use crate::vector::{Bits, Narrow};

/// A square of 24×24 cells. With a 4-cell margin from the neighbouring tiles, it fills four 256-bit
/// vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Tile(pub(crate) [[u32; 8]; 4]);

/// Mask of the columns of a 32-cell window row that belong to the tile rather than to its margin.
pub(crate) const INSIDE: u32 = ((1 << Tile::SIDE) - 1) << Tile::MARGIN;

impl Tile {
    /// Width and height of a tile in cells.
    pub const SIDE: usize = 24;

    /// Width of the margin in cells. This is also the maximum number of generations per step,
    /// because changes propagate by at most one cell per generation.
    pub const MARGIN: u32 = 4;

    /// A tile of dead cells.
    pub const EMPTY: Self = Self([[0; 8]; 4]);

    /// Creates a tile from the low 24 bits that `row` returns for each y.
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

    /// Returns a mask of the tiles in the surrounding 3×3 block that have a live cell of this tile
    /// in their area or margin. Bits are in row-major order, as in
    /// [`TileChange::seen_by`](crate::TileChange::seen_by).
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

/// Returns a row-major mask of the tiles in the 3×3 block that have a live cell of the centre tile
/// in their area or margin.
///
/// `live_bytes` is the [`Narrow::live_bytes`] of the OR of the tile's four vectors. It has four
/// bits per 32-bit lane, and lanes 1 to 6 hold the tile's own rows.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn seen_by(live_bytes: u32) -> u16 {
    let own_lanes = live_bytes >> 4;
    let first_rows = own_lanes;
    let last_rows = own_lanes >> 20;
    // OR the six lanes together in two steps: from six to three, and from three to one.
    let three_lanes = own_lanes | own_lanes >> 12;
    let any_row = three_lanes | three_lanes >> 4 | three_lanes >> 8;

    let sides = |lane: u32| SIDES[lane as usize % 16];
    sides(first_rows) | sides(any_row) << 3 | sides(last_rows) << 6
}

/// Lookup table from a 4-bit mask of a row's non-zero bytes to a 3-bit mask of the tiles (west,
/// centre, east) that those cells can affect. The margin columns are zero, so a row's first byte
/// holds only the four cells in the west tile's margin, and its last byte only the four cells in
/// the east tile's margin.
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
