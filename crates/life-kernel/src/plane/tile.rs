//! The cells of a tile of the sparse plane.
//!
//! A tile is stored as its own [window](crate::plane::window), so that copying is a few blends and shifts.
//! The margin's columns are zeros. The margin's lanes hold what the neighbours want there: lane 0
//! repeats the tile's last four rows, and lane 7 its first four.

use crate::arch::portable::Array;
use crate::vector::{Bits, Narrow};

/// 24×24 cells, which with a margin of 4 from the tiles around fill four 256-bit vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Tile(pub(crate) [[u32; 8]; 4]);

/// The columns of the window that are the tile's own.
pub(crate) const INSIDE: u32 = ((1 << Tile::SIDE) - 1) << Tile::MARGIN;

impl Tile {
    /// The number of cells on a side.
    pub const SIDE: usize = 24;

    /// The most generations in one step, since news travels one cell per generation.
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

    /// The 24 cells of row `y`, with bit 0 leftmost.
    ///
    /// # Panics
    /// If `y` is 24 or more.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4][1..7][y / 4] >> Self::MARGIN
    }

    /// Replaces row `y` with the low 24 bits of `cells`.
    ///
    /// # Panics
    /// If `y` is 24 or more.
    #[inline]
    pub fn set_row(&mut self, y: usize, cells: u32) {
        let lanes = &mut self.0[y % 4];
        lanes[1..7][y / 4] = cells << Self::MARGIN & INSIDE;
        lanes[0] = lanes[6];
        lanes[7] = lanes[1];
    }

    /// The tiles of the 3×3 that can see a live cell of this one, as in a [`TileChange`](crate::TileChange).
    pub fn seen_by(&self) -> u16 {
        let vectors = self.0.iter().map(Array::<4, false>::load_rows);
        seen_by(vectors.fold(Array::splat(0), Array::or).live_bytes())
    }

    /// The cells that are alive in just one of the two tiles.
    #[inline]
    pub fn difference(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|i| {
            std::array::from_fn(|lane| self.0[i][lane] ^ other.0[i][lane])
        }))
    }

    /// Bit *y* is set if row *y* has a live cell.
    #[inline]
    pub fn live_rows(&self) -> u32 {
        (0..Self::SIDE).fold(0, |live, y| live | u32::from(self.row(y) != 0) << y)
    }

    /// Whether no cell is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |any_row, row| any_row | row) == 0
    }

    /// The number of live cells.
    #[inline]
    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|lanes| &lanes[1..7]).map(|row| row.count_ones()).sum()
    }
}

/// Which tiles of the 3×3 can see a live cell, from the [`Narrow::live_bytes`] of the union of the
/// four vectors. That has four bits for each lane, of which lanes 1 to 6 are the tile's own rows.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn seen_by(live_bytes: u32) -> u16 {
    let own_lanes = live_bytes >> 4;
    let first_rows = own_lanes;
    let last_rows = own_lanes >> 20;
    // The six lanes are folded into three, and those into one.
    let three_lanes = own_lanes | own_lanes >> 12;
    let any_row = three_lanes | three_lanes >> 4 | three_lanes >> 8;

    let sides = |lane: u32| SIDES[lane as usize % 16];
    sides(first_rows) | sides(any_row) << 3 | sides(last_rows) << 6
}

/// For each set of a row's four bytes that have live cells: which of the tiles to the west, in the
/// middle and to the east can see them. With the margin's zeros, the first byte holds just the four
/// cells that the west can see, and the last byte those that the east can.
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
