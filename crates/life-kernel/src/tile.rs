//! Steps a tile of the sparse plane, up to four generations at a time, in registers.

use crate::circuit::{Circuit, Scratch, Sum, add};
use crate::vector::{Narrow, Wide};
use crate::{Step, Stepper};

/// 24×24 cells, which with a margin of 4 from the tiles around fill four 256-bit vectors.
// Row y of the 32×32 window is lane y / 4 of vector y % 4, so most vertical neighbours are whole
// vectors. The margin's columns are stored as zeros. The margin's lanes hold what the neighbours
// want there: lane 0 repeats the last four rows, and lane 7 the first four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Tile([[u32; 8]; 4]);

const INSIDE: u32 = 0x0fff_fff0;

impl Tile {
    /// The number of cells on a side.
    pub const SIDE: usize = 24;

    /// The most generations in one step, since news travels one cell per generation.
    pub const MARGIN: u32 = 4;

    /// A tile of dead cells.
    pub const EMPTY: Self = Self([[0; 8]; 4]);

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
        (lanes[0], lanes[7]) = (lanes[6], lanes[1]);
    }

    /// The tiles of the 3×3 that can see a live cell of this one, as in [`TileChange::seen_by`].
    pub fn seen_by(&self) -> u16 {
        seen_by(std::array::from_fn(|lane| self.0.iter().fold(0, |any, lanes| any | lanes[lane])))
    }

    /// The number of live cells.
    #[inline]
    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|lanes| &lanes[1..7]).map(|row| row.count_ones()).sum()
    }
}

/// What [`Stepper::step_tile`] saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileChange {
    /// Bit *i* is set if a cell changed that tile *i* of the 3×3 can see. So bit 4 is set by any
    /// change.
    pub seen_by: u16,
    /// Whether the tile and its margin had no live cells.
    pub was_empty: bool,
}

impl Stepper {
    /// Writes to `next` the middle one of 3×3 tiles, in reading order, `generations` later.
    ///
    /// # Panics
    /// If `generations` is more than [`Tile::MARGIN`].
    #[inline]
    pub fn step_tile(&self, around: [&Tile; 9], generations: u32, next: &mut Tile) -> TileChange {
        assert!(generations <= Tile::MARGIN);
        self.run(TileStep { around: &around, generations, next })
    }
}

pub(crate) struct TileStep<'a> {
    pub(crate) around: &'a [&'a Tile; 9],
    pub(crate) generations: u32,
    pub(crate) next: &'a mut Tile,
}

impl Step for TileStep<'_> {
    type Output = TileChange;

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) -> TileChange {
        let mut window: [N; 4] = [self.gather(0), self.gather(1), self.gather(2), self.gather(3)];
        let was_empty = window[0].or(window[1]).or(window[2]).or(window[3]).is_zero();

        let mut scratch = Scratch::new();
        for _ in 0..self.generations {
            let [a, b, c, d] = window;
            let sums = [row_sum(a), row_sum(b), row_sum(c), row_sum(d)];
            let above =
                Sum { ones: sums[3].ones.previous_rows(), twos: sums[3].twos.previous_rows() };
            let below = Sum { ones: sums[0].ones.next_rows(), twos: sums[0].twos.next_rows() };
            let [a, b] = circuit.two_rows(&mut scratch, [above, sums[0], sums[1], sums[2]], [a, b]);
            let [c, d] = circuit.two_rows(&mut scratch, [sums[1], sums[2], sums[3], below], [c, d]);
            window = [a, b, c, d];
        }

        let inside = N::load_rows(&[INSIDE; 8]);
        let mut changed = N::splat(0);
        for (i, rows) in window.into_iter().enumerate() {
            let rows = rows.and(inside);
            changed = changed.or(rows.xor(N::load_rows(&self.around[4].0[i])));
            self.next.0[i] = rows.wrap_ends().rows();
        }
        TileChange { seen_by: seen_by(changed.rows()), was_empty }
    }
}

impl TileStep<'_> {
    #[inline(always)]
    fn gather<V: Narrow>(&self, i: usize) -> V {
        let (west, middle, east) =
            (self.column::<V>(0, i), self.column::<V>(1, i), self.column::<V>(2, i));
        middle.or(west.shr_rows(Tile::SIDE as i32)).or(east.shl_rows(Tile::SIDE as i32))
    }

    #[inline(always)]
    fn column<V: Narrow>(&self, x: usize, i: usize) -> V {
        let (north, south) =
            (V::load_rows(&self.around[x].0[i]), V::load_rows(&self.around[x + 6].0[i]));
        V::load_rows(&self.around[x + 3].0[i]).with_ends(north, south)
    }
}

#[inline(always)]
fn row_sum<V: Narrow>(cells: V) -> Sum<V> {
    add(cells.shl_rows(1), cells.shr_rows(1), cells)
}

/// `lanes` is the union of the four vectors, so each lane stands for a band of four rows.
#[inline(always)]
fn seen_by(lanes: [u32; 8]) -> u16 {
    let anywhere = lanes[1] | lanes[2] | lanes[3] | lanes[4] | lanes[5] | lanes[6];
    sides(lanes[1]) | sides(anywhere) << 3 | sides(lanes[6]) << 6
}

/// Three bits: whether `row` has cells near its west end, anywhere, and near its east end.
#[inline(always)]
fn sides(row: u32) -> u16 {
    u16::from(row & 0xf0 != 0) | u16::from(row != 0) << 1 | u16::from(row & 0x0f00_0000 != 0) << 2
}
