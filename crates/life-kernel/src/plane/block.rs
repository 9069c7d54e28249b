//! HashLife's base case: advances a 64×64 block by up to 16 generations and returns its central
//! 32×32 cells.
//!
//! The block is stepped repeatedly as a small board. Cells outside it are unknown, so a border of
//! invalid cells grows inwards by one cell per generation, and only the centre is kept. Each row is
//! one 64-bit word, so the whole block fits in sixteen 256-bit vectors.
//!
//! Rules that need a lookup table are ten times slower to step, so for those rules it is worth
//! memoizing smaller blocks: 32×32 cells, advanced by up to 8 generations.

use crate::circuit::lookup::RowTables;
use crate::circuit::{Circuit, Design, NextLanes, PreviousLanes, Row, read_lanes};
use crate::packing::transpose::delta_swap;
use crate::plane::dirty_rows::advance_square;
use crate::stepper::{AnyDesign, RuleJob, Stepper};
use crate::vector::{Job, Narrow, Wide};

/// A HashLife leaf of 16×16 cells. The cell at (x, y) is bit `16 * (y % 4) + x` of word `y / 4`.
pub type Leaf = [u64; 4];

impl Stepper {
    /// Advances a 64×64 block of cells by `generations`, and returns its central 32×32 cells. The
    /// block is given as 4×4 [leaves](Leaf) and the result as 2×2 leaves, both in row-major order.
    ///
    /// # Panics
    /// Panics if `generations` is more than 16.
    #[inline(never)]
    pub fn step_block(&self, leaves: &[&Leaf; 16], generations: u32) -> [Leaf; 4] {
        assert!(generations <= 16);
        self.run(BlockStep { leaves, generations })
    }

    /// Returns `true` if the rule is evaluated with a lookup table, which
    /// [`step_small_block`](Self::step_small_block) requires.
    pub fn has_table(&self) -> bool {
        matches!(self.design, AnyDesign::Lookup(_))
    }

    /// Advances a 32×32 block of cells by `generations`, and returns its central 16×16 cells. The
    /// block is given as 2×2 [leaves](Leaf) in row-major order.
    ///
    /// # Panics
    /// Panics if `generations` is more than 8, or if [`has_table`](Self::has_table) is `false`.
    #[inline(never)]
    pub fn step_small_block(&self, leaves: [&Leaf; 4], generations: u32) -> Leaf {
        assert!(generations <= 8);
        let AnyDesign::Lookup(tables) = &self.design else {
            panic!("this function requires a rule that uses a lookup table")
        };
        self.kernel().0.run(SmallBlockStep { leaves, generations, tables: tables.design().tables })
    }
}

struct SmallBlockStep<'a> {
    leaves: [&'a Leaf; 4],
    generations: u32,
    tables: &'a RowTables,
}

impl Job for SmallBlockStep<'_> {
    type Output = Leaf;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> Leaf {
        let row_of = |leaf: &Leaf, y: usize| leaf[y / 4] >> (y % 4 * 16) & 0xffff;
        let [nw, ne, sw, se] = self.leaves;
        let mut rows = [0; 32];
        for y in 0..16 {
            rows[y] = row_of(nw, y) | row_of(ne, y) << 16;
            rows[y + 16] = row_of(sw, y) | row_of(se, y) << 16;
        }
        advance_square::<N>(&mut rows, self.generations, self.tables);
        let mut middle = [0; 4];
        for (y, row) in rows[8..24].iter().enumerate() {
            middle[y / 4] |= (row >> 8 & 0xffff) << (y % 4 * 16);
        }
        middle
    }
}

pub(crate) struct BlockStep<'a> {
    pub(crate) leaves: &'a [&'a Leaf; 16],
    pub(crate) generations: u32,
}

impl RuleJob for BlockStep<'_> {
    type Output = [Leaf; 4];

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) -> [Leaf; 4] {
        let mut rows = self.rows::<N>();
        let mut circuit = design.build();
        for _ in 0..self.generations {
            step(&mut rows, &mut circuit);
        }
        middle_leaves(&rows)
    }
}

#[cfg_attr(optimised, inline(always))]
fn middle_leaves<V: Narrow>(rows: &[V; 16]) -> [Leaf; 4] {
    let mut middle = [[0; 4]; 4];
    for (word, &four_rows) in rows.as_chunks().0.iter().enumerate() {
        let [_, west, east, _] = transpose(four_rows);
        [_, middle[0][word], middle[2][word], _] = west.words();
        [_, middle[1][word], middle[3][word], _] = east.words();
    }
    middle
}

impl BlockStep<'_> {
    /// Loads the 64×64 block into 16 SIMD vectors, with one row of cells in each 64-bit lane. Lane
    /// `i` of vector `y` holds row `16 * i + y`.
    #[cfg_attr(optimised, inline(always))]
    fn rows<V: Narrow>(&self) -> [V; 16] {
        let mut rows = [V::splat(0); 16];
        for word in 0..4 {
            let columns = [
                self.column(0, word),
                self.column(1, word),
                self.column(2, word),
                self.column(3, word),
            ];
            rows[4 * word..][..4].copy_from_slice(&transpose(columns));
        }
        rows
    }

    /// Gathers word number `word` from each of the four leaves in column `x` of the 4×4 grid
    /// `self.leaves`. The vector's lanes hold those words in order from top to bottom.
    #[cfg_attr(optimised, inline(always))]
    fn column<V: Narrow>(&self, x: usize, word: usize) -> V {
        let leaves = self.leaves;
        V::load(&[leaves[x][word], leaves[x + 4][word], leaves[x + 8][word], leaves[x + 12][word]])
    }
}

#[cfg_attr(optimised, inline(always))]
fn step<V: Wide, C: Circuit<V>>(rows: &mut [V; 16], circuit: &mut C) {
    let mut above = read_lanes::<V, C::Row>(rows[15]).moved::<PreviousLanes>();
    let mut upper = read_lanes::<V, C::Row>(rows[0]);
    let below_last = upper.moved::<NextLanes>();
    for pair in 0..8 {
        let y = 2 * pair;
        let lower = read_lanes(rows[y + 1]);
        let below = if y == 14 { below_last } else { read_lanes(rows[y + 2]) };
        [rows[y], rows[y + 1]] =
            circuit.two_rows([above, upper, lower, below], [rows[y], rows[y + 1]]);
        above = lower;
        upper = below;
    }
}

/// Transposes 4×4 matrices of 16-bit elements, one matrix per 64-bit SIMD lane. Within a lane, `a`,
/// `b`, `c` and `d` hold the four rows of the matrix. The function is its own inverse.
///
/// A word of a [`Leaf`] holds four rows of 16 cells. Given the same word of four leaves that lie
/// side by side, the result is therefore four rows of 64 cells.
#[cfg_attr(optimised, inline(always))]
fn transpose<V: Wide>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let [a, b] = delta_swap(a, b, 16);
    let [c, d] = delta_swap(c, d, 16);
    let [a, c] = delta_swap(a, c, 32);
    let [b, d] = delta_swap(b, d, 32);
    [a, b, c, d]
}
