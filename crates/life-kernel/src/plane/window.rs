//! Advances a tile of the `sparse` engine by up to four generations at a time, in registers.
//!
//! The 24×24 tile and a 4-cell margin from its eight neighbours are copied into a 32×32 *window*,
//! which is stepped as a small board. A border of invalid cells grows inwards by one cell per
//! generation, so after four generations the central 24×24 cells are still valid and become the new
//! tile.
//!
//! ```text
//!      ┌───┬──────────────┬───┐
//!      │   │  4 rows      │   │      A window row is 32 bits, and a vector holds eight rows.
//!      ├───┼──────────────┼───┤      Row y is lane y / 4 of vector y % 4. So the row below is
//!      │ 4 │   24 × 24    │ 4 │      the same lane of the next vector, and only the last vector
//!      ├───┼──────────────┼───┤      needs a lane shift. The top margin is lane 0 of all four
//!      │   │  4 rows      │   │      vectors, and the bottom margin is lane 7.
//!      └───┴──────────────┴───┘
//! ```

use crate::circuit::lookup::Lookup;
use crate::circuit::{Circuit, Design, NextRows, PreviousRows, Row, read_lanes};
use crate::plane::dirty_rows::advance_square;
use crate::plane::tile::{INSIDE, Tile, seen_by};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

/// The inputs and outputs of [`Stepper::step_tiles`], which steps selected tiles from a slice.
#[derive(Debug)]
pub struct TileSteps<'a> {
    /// All tiles in the current generation.
    pub tiles: &'a [Tile],
    /// For each tile to step, the indices in `tiles` of the 3×3 block centred on it, in row-major
    /// order.
    pub visits: &'a [[u32; 9]],
    /// Number of generations to advance. The maximum is [`Tile::MARGIN`], because only that many
    /// cells are read beyond each edge of a tile, and a change can travel one cell per generation.
    pub generations: u32,
    /// Output tiles. The result for `tiles[i]` is written to `next[i - first_of_next]`.
    pub next: &'a mut [Tile],
    /// Index in `tiles` that corresponds to `next[0]`. This offset lets each thread write to its
    /// own chunk of the output.
    pub first_of_next: usize,
    /// Output that receives one change summary for each entry of `visits`.
    pub changes: &'a mut [TileChange],
}

/// A summary of how one tile changed in [`Stepper::step_tiles`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileChange {
    /// Bit mask of the tiles that the change can affect. Bit *i* stands for tile *i* of the 3×3
    /// block centred on the stepped tile, in row-major order. It is set if a changed cell is in
    /// that tile or within [`Tile::MARGIN`] cells of it, so any change sets bit 4 (the centre).
    pub seen_by: u16,
    /// True if, before the step, there were no live cells in the tile or within [`Tile::MARGIN`]
    /// cells of it.
    pub was_empty: bool,
}

/// Index of the centre tile in a row-major 3×3 block.
const MIDDLE: usize = 4;

impl Stepper {
    /// Advances each tile listed in `steps.visits`, and records how it changed.
    ///
    /// # Panics
    /// Panics if a tile index is out of range, if `changes` is shorter than `visits`, or if
    /// `generations` is more than [`Tile::MARGIN`].
    #[inline(never)]
    pub fn step_tiles(&self, steps: TileSteps<'_>) {
        assert!(steps.generations <= Tile::MARGIN);
        self.run(steps);
    }

    /// Advances a tile at the edge of a bounded board. `window` holds the 24×24 tile and the four
    /// cells around it on every side, as 32 rows of 32 bits. `alive_at_most` has the same layout,
    /// and marks the cells that may be alive. All other cells are cleared after each generation.
    ///
    /// # Panics
    /// Panics if `generations` is more than [`Tile::MARGIN`].
    #[inline(never)]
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

impl RuleJob for TileSteps<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(mut self, design: impl Design) {
        let count = self.visits.len();
        assert!(self.changes.len() >= count);
        let mut index = 0;
        if const { W::LANES == 2 * N::LANES } {
            // With 512-bit vectors, step two tiles at once, each in its own 32×32 window (the tile
            // plus a margin). Bits that shift from one window into the other reach only the
            // outermost cells of the margin, which are discarded anyway.
            let mut circuit = design.build::<W>();
            while index + 1 < count {
                let first = Visit::<N>::begin(self.tiles, &self.visits[index]);
                let second = Visit::<N>::begin(self.tiles, &self.visits[index + 1]);
                let both = join_windows(first.window, second.window);
                let [low, high] = split_windows(advance(both, self.generations, &mut circuit));
                self.end(index, first, low);
                self.end(index + 1, second, high);
                index += 2;
            }
        }
        let mut circuit = design.build::<N>();
        for index in index..count {
            let visit = Visit::<N>::begin(self.tiles, &self.visits[index]);
            let later = advance(visit.window, self.generations, &mut circuit);
            self.end(index, visit, later);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_by_table<W: Wide, N: Narrow>(mut self, lookup: Lookup<'_>) {
        assert!(self.changes.len() >= self.visits.len());
        for index in 0..self.visits.len() {
            let visit = Visit::<N>::begin(self.tiles, &self.visits[index]);
            let mut rows = [0; 32];
            for (i, vector) in visit.window.iter().enumerate() {
                for (lane, row) in vector.rows().into_iter().enumerate() {
                    rows[4 * lane + i] = row.into();
                }
            }
            advance_square::<N>(&mut rows, self.generations, lookup.tables);
            self.end(index, visit, distribute_rows(&rows.map(|row| row as u32)));
        }
    }
}

impl TileSteps<'_> {
    /// Stores the result of stepping the tile at the centre of `self.visits[index]`. `later` holds
    /// the stepped tile and a margin of cells around it. The tile is written to `self.next` without
    /// the margin, and a summary of its changes to `self.changes[index]`.
    #[cfg_attr(optimised, inline(always))]
    fn end<V: Narrow>(&mut self, index: usize, visit: Visit<'_, V>, later: [V; 4]) {
        let inside = V::load_rows(&[INSIDE; 8]);
        let next = &mut self.next[self.visits[index][MIDDLE] as usize - self.first_of_next];
        let mut changed = V::splat(0);
        for (i, rows) in later.into_iter().enumerate() {
            let rows = rows.and(inside);
            changed = changed.or(rows.xor(V::load_rows(&visit.tile.0[i])));
            next.0[i] = rows.wrap_ends().rows();
        }
        self.changes[index] =
            TileChange { seen_by: seen_by(changed.live_bytes()), was_empty: visit.was_empty };
    }
}

/// A tile and its eight neighbours, in row-major order.
type Around<'a> = [&'a Tile; 9];

struct Visit<'a, V> {
    tile: &'a Tile,
    window: [V; 4],
    was_empty: bool,
}

impl<'a, V: Narrow> Visit<'a, V> {
    #[cfg_attr(optimised, inline(always))]
    fn begin(tiles: &'a [Tile], indices: &[u32; 9]) -> Self {
        let mut around = [&Tile::EMPTY; 9];
        for place in 0..9 {
            around[place] = &tiles[indices[place] as usize];
        }
        let window: [V; 4] =
            [gather(&around, 0), gather(&around, 1), gather(&around, 2), gather(&around, 3)];
        let was_empty = window[0].or(window[1]).or(window[2]).or(window[3]).live_bytes() == 0;
        Self { tile: around[MIDDLE], window, was_empty }
    }
}

#[cfg_attr(optimised, inline(always))]
fn join_windows<W: Wide, N: Narrow>(low: [N; 4], high: [N; 4]) -> [W; 4] {
    let mut both = [W::splat(0); 4];
    for i in 0..4 {
        both[i] = W::from_halves([low[i].words(), high[i].words()]);
    }
    both
}

#[cfg_attr(optimised, inline(always))]
fn split_windows<W: Wide, N: Narrow>(both: [W; 4]) -> [[N; 4]; 2] {
    let mut windows = [[N::splat(0); 4]; 2];
    for (i, vector) in both.into_iter().enumerate() {
        let [low, high] = vector.halves();
        windows[0][i] = N::load(&low);
        windows[1][i] = N::load(&high);
    }
    windows
}

#[cfg_attr(optimised, inline(always))]
fn advance<V: Wide, C: Circuit<V>>(
    mut window: [V; 4],
    generations: u32,
    circuit: &mut C,
) -> [V; 4] {
    // Unrolling the loop below increases compile time. Skip it where it gains little speed: for
    // emulated vectors, for rows that do not stay in registers, and in debug builds.
    if const { !V::IS_EMULATED && C::Row::STAYS_IN_REGISTERS && !cfg!(debug_assertions) }
        && generations == Tile::MARGIN
    {
        // Unroll the common case of four generations, so that the CPU can overlap the instructions
        // of consecutive generations.
        window = step(step(window, circuit), circuit);
        return step(step(window, circuit), circuit);
    }
    for _ in 0..generations {
        window = step(window, circuit);
    }
    window
}

pub(crate) struct WindowStep<'a> {
    pub(crate) window: &'a [u32; 32],
    pub(crate) alive_at_most: &'a [u32; 32],
    pub(crate) generations: u32,
}

impl RuleJob for WindowStep<'_> {
    type Output = Tile;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) -> Tile {
        let mut circuit = design.build();
        let masks = distribute_rows::<N>(self.alive_at_most);
        let mut window = distribute_rows::<N>(self.window);
        for _ in 0..self.generations {
            window = step(window, &mut circuit);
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

/// Distributes 32 rows of cells over four vectors of eight 32-bit lanes: row `y` goes to lane
/// `y / 4` of vector `y % 4`.
#[cfg_attr(optimised, inline(always))]
fn distribute_rows<V: Narrow>(rows: &[u32; 32]) -> [V; 4] {
    let mut vectors = [V::splat(0); 4];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load_rows(&std::array::from_fn(|lane| rows[4 * lane + i]));
    }
    vectors
}

/// Loads every fourth row of a 32×32 window, starting at row `i`, which must be less than 4. The
/// window consists of the centre tile of `around` and a 4-cell margin from its neighbours.
#[cfg_attr(optimised, inline(always))]
fn gather<V: Narrow>(around: &Around<'_>, i: usize) -> V {
    let west = column::<V>(around, 0, i);
    let east = column::<V>(around, 2, i);
    column::<V>(around, 1, i)
        .or(west.shr_rows(Tile::SIDE as i32))
        .or(east.shl_rows(Tile::SIDE as i32))
}

#[cfg_attr(optimised, inline(always))]
fn column<V: Narrow>(around: &Around<'_>, x: usize, i: usize) -> V {
    let north = V::load_rows(&around[x].0[i]);
    let south = V::load_rows(&around[x + 6].0[i]);
    V::load_rows(&around[x + 3].0[i]).with_ends(north, south)
}

/// Advances a 32×32 window of cells, stored in four vectors, by one generation. The cells outside
/// the window are unknown, so each step makes one more ring of cells at its edge invalid.
#[cfg_attr(optimised, inline(always))]
fn step<V: Wide, C: Circuit<V>>([a, b, c, d]: [V; 4], circuit: &mut C) -> [V; 4] {
    // Each 64-bit lane holds two 32-bit rows, so a shift carries a bit from one row into the other.
    // That is harmless, because the bit affects only the outermost columns, which are discarded.
    let last: C::Row = read_lanes(d);
    let first: C::Row = read_lanes(a);
    let above = last.moved::<PreviousRows>();
    let below = first.moved::<NextRows>();
    let second = read_lanes(b);
    let third = read_lanes(c);
    let [c, d] = circuit.two_rows([second, third, last, below], [c, d]);
    let [a, b] = circuit.two_rows([above, first, second, third], [a, b]);
    [a, b, c, d]
}
