//! Steps a tile of the sparse plane, up to four generations at a time, in registers.
//!
//! Plainly: copy the 24×24 tile, with a margin of 4 cells from the eight tiles around it, into a
//! *window* of 32×32. Step the window as a small board. Its outer cells go wrong, one more in each
//! generation, so after four the middle is still right, and is the new tile.
//!
//! ```text
//!      ┌───┬──────────────┬───┐
//!      │   │  4 rows      │   │      A row of the window is 32 bits, and a vector holds eight.
//!      ├───┼──────────────┼───┤      Row y is lane y / 4 of vector y % 4. So the row below is
//!      │ 4 │   24 × 24    │ 4 │      the same lane of the next vector, and only the last vector
//!      ├───┼──────────────┼───┤      needs its lanes moved. The top margin is lane 0 of all four
//!      │   │  4 rows      │   │      vectors, and the bottom margin lane 7.
//!      └───┴──────────────┴───┘
//! ```
//!
//! A tile is stored as its own window, so that copying is a few blends and shifts. The margin's
//! columns are zeros. The margin's lanes hold what the neighbours want there: lane 0 repeats the
//! tile's last four rows, and lane 7 its first four.

use crate::arch::portable::Array;
use crate::circuit::{Circuit, Coefficients, Sum, add};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Bits, Narrow, Wide};

/// 24×24 cells, which with a margin of 4 from the tiles around fill four 256-bit vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Tile([[u32; 8]; 4]);

/// The columns of the window that are the tile's own.
const INSIDE: u32 = ((1 << Tile::SIDE) - 1) << Tile::MARGIN;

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
        lanes[0] = lanes[6];
        lanes[7] = lanes[1];
    }

    /// The tiles of the 3×3 that can see a live cell of this one, as in [`TileChange::seen_by`].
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
    /// Advances tiles by `generations`: as many as the shorter of `next` and `changes` has room for.
    /// The rest of the longer slice is left as it is.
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
        let count = next.len().min(changes.len());
        self.visit_tiles(
            count,
            generations,
            around,
            #[inline(always)]
            |i, tile, change| {
                next[i] = tile;
                changes[i] = change;
            },
        );
    }

    /// [`step_tiles`](Self::step_tiles) for `count` tiles, whose results go to `done` one by one.
    ///
    /// # Panics
    /// If `generations` is more than [`Tile::MARGIN`].
    #[inline]
    pub fn visit_tiles<'a>(
        &self,
        count: usize,
        generations: u32,
        around: impl Fn(usize) -> [&'a Tile; 9],
        done: impl FnMut(usize, Tile, TileChange),
    ) {
        assert!(generations <= Tile::MARGIN);
        self.run(TileSteps { count, generations, around, done });
    }

    /// Advances a tile at the edge of a board. `window` is the tile with its margin, as 32 rows of
    /// 32 cells, in which only the cells of `alive_at_most` can live.
    ///
    /// # Panics
    /// If `generations` is more than [`Tile::MARGIN`].
    pub fn step_window(
        &self,
        window: &[u32; 32],
        alive_at_most: &[u32; 32],
        generations: u32,
    ) -> Tile {
        assert!(generations <= Tile::MARGIN);
        self.run(WindowStep { window, alive_at_most, generations })
    }
}

pub(crate) struct TileSteps<F, G> {
    pub(crate) count: usize,
    pub(crate) generations: u32,
    pub(crate) around: F,
    pub(crate) done: G,
}

impl<'a, F, G> RuleJob for TileSteps<F, G>
where
    F: Fn(usize) -> Around<'a>,
    G: FnMut(usize, Tile, TileChange),
{
    type Output = ();

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(mut self, circuit: impl Circuit) {
        let mut index = 0;
        if W::LANES == 2 * N::LANES {
            // A wide vector holds two windows. What leaks from one into the other only reaches the
            // outermost cells, which go wrong anyway.
            let mut coefficients = Coefficients::<W>::new();
            while index + 1 < self.count {
                let first = Visit::<N>::begin((self.around)(index));
                let second = Visit::<N>::begin((self.around)(index + 1));
                let both = join_windows(first.window, second.window);
                let [low, high] =
                    split_windows(advance(both, self.generations, circuit, &mut coefficients));
                first.end(low, index, &mut self.done);
                second.end(high, index + 1, &mut self.done);
                index += 2;
            }
        }
        let mut coefficients = Coefficients::new();
        for index in index..self.count {
            let visit = Visit::<N>::begin((self.around)(index));
            let window = advance(visit.window, self.generations, circuit, &mut coefficients);
            visit.end(window, index, &mut self.done);
        }
    }
}

struct Visit<'a, V> {
    tile: &'a Tile,
    window: [V; 4],
    was_empty: bool,
}

impl<'a, V: Narrow> Visit<'a, V> {
    #[inline(always)]
    fn begin(around: Around<'a>) -> Self {
        let window: [V; 4] =
            [gather(&around, 0), gather(&around, 1), gather(&around, 2), gather(&around, 3)];
        let was_empty = window[0].or(window[1]).or(window[2]).or(window[3]).live_bytes() == 0;
        Self { tile: around[4], window, was_empty }
    }

    /// Cuts the new tile out of the `later` window, and hands it over.
    #[inline(always)]
    fn end(self, later: [V; 4], index: usize, done: &mut impl FnMut(usize, Tile, TileChange)) {
        let inside = V::load_rows(&[INSIDE; 8]);
        let mut next = Tile::EMPTY;
        let mut changed = V::splat(0);
        for (i, rows) in later.into_iter().enumerate() {
            let rows = rows.and(inside);
            changed = changed.or(rows.xor(V::load_rows(&self.tile.0[i])));
            next.0[i] = rows.wrap_ends().rows();
        }
        done(
            index,
            next,
            TileChange { seen_by: seen_by(changed.live_bytes()), was_empty: self.was_empty },
        );
    }
}

#[inline(always)]
fn join_windows<W: Wide, N: Narrow>(low: [N; 4], high: [N; 4]) -> [W; 4] {
    let mut both = [W::splat(0); 4];
    for i in 0..4 {
        both[i] = W::from_halves([low[i].words(), high[i].words()]);
    }
    both
}

#[inline(always)]
fn split_windows<W: Wide, N: Narrow>(both: [W; 4]) -> [[N; 4]; 2] {
    let mut windows = [[N::splat(0); 4]; 2];
    for (i, vector) in both.into_iter().enumerate() {
        let [low, high] = vector.halves();
        windows[0][i] = N::load(&low);
        windows[1][i] = N::load(&high);
    }
    windows
}

#[inline(always)]
fn advance<V: Wide>(
    mut window: [V; 4],
    generations: u32,
    circuit: impl Circuit,
    coefficients: &mut Coefficients<V>,
) -> [V; 4] {
    // Unrolling is slow to compile, so it is left out where it gains little.
    if const { !V::IS_EMULATED && !cfg!(debug_assertions) } && generations == Tile::MARGIN {
        // The usual case, unrolled so that one generation can overlap the next.
        window = step(step(window, circuit, coefficients), circuit, coefficients);
        return step(step(window, circuit, coefficients), circuit, coefficients);
    }
    for _ in 0..generations {
        window = step(window, circuit, coefficients);
    }
    window
}

struct WindowStep<'a> {
    window: &'a [u32; 32],
    alive_at_most: &'a [u32; 32],
    generations: u32,
}

impl RuleJob for WindowStep<'_> {
    type Output = Tile;

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) -> Tile {
        let mut coefficients = Coefficients::new();
        let masks = deal::<N>(self.alive_at_most);
        let mut window = deal::<N>(self.window);
        for _ in 0..self.generations {
            window = step(window, circuit, &mut coefficients);
            for (rows, mask) in window.iter_mut().zip(masks) {
                *rows = rows.and(mask);
            }
        }
        let mut next = Tile::EMPTY;
        for (lanes, rows) in next.0.iter_mut().zip(window) {
            *lanes = rows.and(N::load_rows(&[INSIDE; 8])).wrap_ends().rows();
        }
        next
    }
}

/// Deals the rows of a window out to the four vectors.
#[inline(always)]
fn deal<V: Narrow>(rows: &[u32; 32]) -> [V; 4] {
    let mut vectors = [V::splat(0); 4];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load_rows(&std::array::from_fn(|lane| rows[4 * lane + i]));
    }
    vectors
}

/// Vector `i` of the window.
#[inline(always)]
fn gather<V: Narrow>(around: &Around<'_>, i: usize) -> V {
    let west = column::<V>(around, 0, i);
    let east = column::<V>(around, 2, i);
    column::<V>(around, 1, i)
        .or(west.shr_rows(Tile::SIDE as i32))
        .or(east.shl_rows(Tile::SIDE as i32))
}

#[inline(always)]
fn column<V: Narrow>(around: &Around<'_>, x: usize, i: usize) -> V {
    let north = V::load_rows(&around[x].0[i]);
    let south = V::load_rows(&around[x + 6].0[i]);
    V::load_rows(&around[x + 3].0[i]).with_ends(north, south)
}

/// One generation of the window. One more cell on each side becomes wrong.
#[inline(always)]
fn step<V: Wide>(
    [a, b, c, d]: [V; 4],
    circuit: impl Circuit,
    coefficients: &mut Coefficients<V>,
) -> [V; 4] {
    let last = row_sum(d);
    let first = row_sum(a);
    let above = Sum { ones: last.ones.previous_rows(), twos: last.twos.previous_rows() };
    let below = Sum { ones: first.ones.next_rows(), twos: first.twos.next_rows() };
    let second = row_sum(b);
    let third = row_sum(c);
    let [c, d] = circuit.two_rows(coefficients, [second, third, last, below], [c, d]);
    let [a, b] = circuit.two_rows(coefficients, [above, first, second, third], [a, b]);
    [a, b, c, d]
}

#[inline(always)]
fn row_sum<V: Wide>(cells: V) -> Sum<V> {
    // A bit that crosses into the next row of its lane lands in the margin's outermost column.
    add(cells.shl(1), cells.shr(1), cells)
}

/// Which tiles of the 3×3 can see a live cell, from the [`Narrow::live_bytes`] of the union of the
/// four vectors. That has four bits for each lane, of which lanes 1 to 6 are the tile's own rows.
#[inline(always)]
fn seen_by(live_bytes: u32) -> u16 {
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
