//! Steps HashLife's base case: a 64×64 block, of which the middle is known 16 generations later.
//!
//! Plainly, the block is a small board that is stepped again and again. Its outer cells go wrong,
//! one more each generation, which is why only the middle is kept. A row of it is one 64-bit word,
//! so the whole block is 16 vectors.

use crate::circuit::{Circuit, Design, NextLanes, PreviousLanes, Row, read_lanes};
use crate::dirty_rows::advance_square;
use crate::lookup::Lookup;
use crate::stepper::{RuleJob, Stepper};
use crate::transpose::trade;
use crate::vector::{Narrow, Wide};

/// 16×16 cells. The cell at (x, y) is bit `16 * (y % 4) + x` of word `y / 4`.
pub type Leaf = [u64; 4];

impl Stepper {
    /// The middle 2×2 of 4×4 leaves, `generations` later. Both are in reading order.
    ///
    /// # Panics
    /// If `generations` is more than 16.
    #[inline(never)]
    pub fn step_block(&self, leaves: &[&Leaf; 16], generations: u32) -> [Leaf; 4] {
        assert!(generations <= 16);
        self.run(BlockStep { leaves, generations })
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

    #[cfg_attr(optimised, inline(always))]
    fn run_by_table<W: Wide, N: Narrow>(self, lookup: Lookup<'_>) -> [Leaf; 4] {
        let mut vectors = self.rows::<N>();
        let mut rows = [0; 64];
        for (y, vector) in vectors.iter().enumerate() {
            [rows[y], rows[y + 16], rows[y + 32], rows[y + 48]] = vector.words();
        }
        advance_square::<N, 64>(&mut rows, self.generations, lookup.tables);
        for (y, vector) in vectors.iter_mut().enumerate() {
            *vector = N::load(&[0, rows[y + 16], rows[y + 32], 0]);
        }
        middle_leaves(&vectors)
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
    /// Lane i of vector y is row 16i + y of the block, so each lane is one row of leaves.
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

    /// The same word of each leaf in column `x`.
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

/// Transposes the 4×4 pieces of 16 bits in each lane: four rows of each of four leaves become four
/// whole rows of the block, and back.
#[cfg_attr(optimised, inline(always))]
fn transpose<V: Wide>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let [a, b] = trade(a, b, 16);
    let [c, d] = trade(c, d, 16);
    let [a, c] = trade(a, c, 32);
    let [b, d] = trade(b, d, 32);
    [a, b, c, d]
}
