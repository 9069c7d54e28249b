//! Steps a tile of the sparse plane, up to four generations at a time, in registers.

use crate::arch::portable::Array;
use crate::circuit::{Circuit, Scratch, Sum, add};
use crate::vector::{Bits, Narrow, Wide};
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
        let vectors = self.0.iter().map(Array::<4, false>::load_rows);
        seen_by(vectors.fold(Array::splat(0), Array::or).live_bytes())
    }

    /// The number of live cells.
    #[inline]
    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|lanes| &lanes[1..7]).map(|row| row.count_ones()).sum()
    }
}

/// What [`Stepper::step_tiles`] saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileChange {
    /// Bit *i* is set if a cell changed that tile *i* of the 3×3 can see. So bit 4 is set by any
    /// change.
    pub seen_by: u16,
    /// Whether the tile and its margin had no live cells.
    pub was_empty: bool,
}

/// 3×3 tiles in reading order.
type Around<'a> = [&'a Tile; 9];

impl Stepper {
    /// Steps as many tiles as `next` has room for, by `generations`.
    ///
    /// `around(i)` gives tile *i* in the middle of its 3×3, in reading order. Its new cells go to
    /// `next[i]`, and what was seen to `changes[i]`.
    ///
    /// # Panics
    /// If `generations` is more than [`Tile::MARGIN`].
    #[inline]
    pub fn step_tiles<'a>(
        &self,
        around: impl Fn(usize) -> [&'a Tile; 9],
        generations: u32,
        next: &mut [Tile],
        changes: &mut [TileChange],
    ) {
        assert!(generations <= Tile::MARGIN);
        self.run(TileSteps { around, generations, next, changes });
    }
}

pub(crate) struct TileSteps<'a, F> {
    pub(crate) around: F,
    pub(crate) generations: u32,
    pub(crate) next: &'a mut [Tile],
    pub(crate) changes: &'a mut [TileChange],
}

impl<'a, F: Fn(usize) -> Around<'a>> Step for TileSteps<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) {
        let mut scratch = Scratch::new();
        for (i, (next, change)) in self.next.iter_mut().zip(self.changes).enumerate() {
            let around = (self.around)(i);
            let mut window: [N; 4] =
                [gather(&around, 0), gather(&around, 1), gather(&around, 2), gather(&around, 3)];
            change.was_empty =
                window[0].or(window[1]).or(window[2]).or(window[3]).live_bytes() == 0;
            if self.generations == Tile::MARGIN {
                // The usual case, unrolled so that one generation can overlap the next.
                window = step(step(window, circuit, &mut scratch), circuit, &mut scratch);
                window = step(step(window, circuit, &mut scratch), circuit, &mut scratch);
            } else {
                for _ in 0..self.generations {
                    window = step(window, circuit, &mut scratch);
                }
            }

            let (inside, mut changed) = (N::load_rows(&[INSIDE; 8]), N::splat(0));
            for (i, rows) in window.into_iter().enumerate() {
                let rows = rows.and(inside);
                changed = changed.or(rows.xor(N::load_rows(&around[4].0[i])));
                next.0[i] = rows.wrap_ends().rows();
            }
            change.seen_by = seen_by(changed.live_bytes());
        }
    }
}

/// Vector `i` of the window.
#[inline(always)]
fn gather<V: Narrow>(around: &Around<'_>, i: usize) -> V {
    let (west, east) = (column::<V>(around, 0, i), column::<V>(around, 2, i));
    column::<V>(around, 1, i)
        .or(west.shr_rows(Tile::SIDE as i32))
        .or(east.shl_rows(Tile::SIDE as i32))
}

#[inline(always)]
fn column<V: Narrow>(around: &Around<'_>, x: usize, i: usize) -> V {
    let (north, south) = (V::load_rows(&around[x].0[i]), V::load_rows(&around[x + 6].0[i]));
    V::load_rows(&around[x + 3].0[i]).with_ends(north, south)
}

/// One generation of the window. One more cell on each side becomes wrong.
#[inline(always)]
fn step<V: Narrow>(
    [a, b, c, d]: [V; 4],
    circuit: impl Circuit,
    scratch: &mut Scratch<V>,
) -> [V; 4] {
    let (last, first) = (row_sum(d), row_sum(a));
    let above = Sum { ones: last.ones.previous_rows(), twos: last.twos.previous_rows() };
    let below = Sum { ones: first.ones.next_rows(), twos: first.twos.next_rows() };
    let (second, third) = (row_sum(b), row_sum(c));
    let [c, d] = circuit.two_rows(scratch, [second, third, last, below], [c, d]);
    let [a, b] = circuit.two_rows(scratch, [above, first, second, third], [a, b]);
    [a, b, c, d]
}

#[inline(always)]
fn row_sum<V: Narrow>(cells: V) -> Sum<V> {
    add(cells.shl_rows(1), cells.shr_rows(1), cells)
}

/// Takes the [`Narrow::live_bytes`] of the union of the four vectors, in which a lane stands for a
/// band of four rows. A row's first and last byte hold just the cells within the margin.
#[inline(always)]
fn seen_by(live_bytes: u32) -> u16 {
    /// For the bytes of a row: whether it has cells at its west end, anywhere, and at its east end.
    const SIDES: [u16; 16] = [0, 3, 2, 3, 2, 3, 2, 3, 6, 7, 6, 7, 6, 7, 6, 7];
    let bands = live_bytes >> 4;
    let three = bands | bands >> 12;
    let sides = |bytes: u32| SIDES[bytes as usize % 16];
    sides(bands) | sides(three | three >> 4 | three >> 8) << 3 | sides(bands >> 20) << 6
}
