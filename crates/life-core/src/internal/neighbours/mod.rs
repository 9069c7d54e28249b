//! Neighbour counting shared by the byte-per-cell engines. Computes the next state of a row from
//! that row and the rows above and below it.
//!
//! Visiting all eight neighbours of each cell reads every cell eight times. But horizontally
//! adjacent cells share most of their neighbours. So each *column* of three cells is summed once,
//! and a cell's count is the sum of three columns.
//!
//! A cell's *score* is `2 * neighbours + alive`, which encodes both its neighbour count and its
//! state in one number. A column therefore has two sums. `beside` goes to the cells on its left and
//! right, and counts 2 for each live cell. `own` goes to the column's middle cell, and counts only
//! 1 for that cell.
//!
//! ```text
//!    above     0  1  0
//!    middle    0  1  1
//!    below     1  0  0
//!              -------
//!    beside    2  4  2
//!    own       2  3  1        the middle cell scores 2 + 3 + 2 = 7: alive, with 3 neighbours
//! ```
//!
//! Every inner loop is a branch-free pass along a row, so the compiler vectorises it. Rules that
//! depend on the positions of the neighbours are handled by the `arrangement` module.
//!
//! ```
//! use life_core::internal::neighbours::{Counter, Rows, SHORT_RUN};
//! use life_core::{Edges, Rule};
//!
//! let rows = Rows { above: Some(&[0u8, 1, 0]), middle: &[0, 1, 0], below: Some(&[0, 1, 0]) };
//! let mut next = [0; 3];
//! Counter::<SHORT_RUN>::new(Rule::LIFE, Edges::Dead).next_row(rows, &mut next);
//! assert_eq!(next, [1, 1, 1]);
//! ```

mod arrangement;

use core::ops::Range;

use arrangement::ByArrangement;

use crate::internal::{Counts, Neighbourhood};
use crate::matrix::{Cell, Value};
use crate::{Edges, Rule};

/// Default number of cells of a row that are processed at a time. Processing a row in pieces lets
/// the buffers have a fixed size, regardless of the board's width.
pub const LONG_RUN: usize = 1024;

/// Number of cells of a row that are processed at a time on a narrow board. [`LONG_RUN`] would be
/// slower there, because zeroing its larger buffers takes longer than stepping a dozen cells. A
/// small constant length also lets the compiler omit the SIMD set-up code from each loop.
pub const SHORT_RUN: usize = 16;

/// Three adjacent rows of equal length, from which the next state of the middle row is computed.
/// All three hold the old generation.
///
/// The row below has its own element type, `B`. This lets a caller read that row straight from the
/// board, while the other two rows are copies stored as bytes.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a, T, B = T> {
    /// The row above, or `None` if `middle` is the top row and the board does not wrap around.
    pub above: Option<&'a [T]>,
    /// The row whose next state is computed.
    pub middle: &'a [T],
    /// The row below, or `None` if `middle` is the bottom row and the board does not wrap around.
    pub below: Option<&'a [B]>,
}

/// Counts neighbours and applies a rule, `RUN` cells at a time. A counter holds about `3 * RUN`
/// bytes of buffers inline, and never allocates.
#[derive(Debug)]
pub struct Counter<const RUN: usize> {
    edges: Edges,
    columns: Columns<RUN>,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// Conway's Life (B3/S23), which has a specialised fast path.
    Life,
    LifeLike(LivingScores),
    ByArrangement(ByArrangement),
}

/// Partial sums for `RUN` consecutive cells of a row, from which each cell's score
/// (`2 * neighbours + alive`) is computed.
///
/// A *column* is a cell together with the cells directly above and below it. `own` holds each
/// column's contribution to the score of its middle cell. `beside` holds its contribution to the
/// scores of the cells to the left and right, and has one extra column at each end.
#[derive(Debug)]
#[repr(C, align(32))]
struct Columns<const RUN: usize> {
    own: [u8; RUN],
    /// Padding that aligns the second byte of `beside` to 32 bytes, because aligned stores are
    /// faster. The vectorised stores start at that byte. The first byte is written separately, and
    /// belongs to the column just left of the `RUN` cells.
    padding: [u8; 31],
    /// Only the first `RUN + 2` bytes are needed, and they are accessed as one flat array. The type
    /// is nested because stable Rust does not allow `[u8; RUN + 2]`.
    beside: [[u8; RUN]; 2],
}

impl<const RUN: usize> Counter<RUN> {
    /// Creates a neighbour counter for a board with the given rule and edges.
    #[inline(always)]
    pub fn new(rule: Rule, edges: Edges) -> Self {
        let method = match rule.counts() {
            Some(Counts::LIFE) => Method::Life,
            Some(counts) if counts.neighbourhood == Neighbourhood::Moore => {
                Method::LifeLike(LivingScores::new(counts))
            }
            _ => Method::ByArrangement(ByArrangement::new(&rule)),
        };
        let columns = Columns { own: [0; RUN], padding: [0; 31], beside: [[0; RUN]; 2] };
        Self { edges, columns, method }
    }

    /// Writes the next state of the middle row into `next`. Every input cell must be 0 or 1.
    ///
    /// # Panics
    /// Panics if any of the rows is shorter than `next`.
    #[inline(always)]
    pub fn next_row(&mut self, rows: Rows<'_, impl Cell, impl Cell>, next: &mut [impl Value]) {
        self.next_cells(rows, |code| code as u8, 0, next);
    }

    /// Computes the next state of part of the middle row. `next[0]` receives the cell in column
    /// `left`.
    ///
    /// The input rows may contain the temporary values with which an in-place algorithm marks
    /// changed cells. `was_alive` maps each stored value (see [`Cell::code`]) to the cell's old
    /// state, 0 or 1.
    ///
    /// # Panics
    /// Panics if any row is shorter than `left + next.len()`.
    #[inline(always)]
    pub fn next_cells(
        &mut self,
        rows: Rows<'_, impl Cell, impl Cell>,
        was_alive: impl Fn(i8) -> u8 + Copy,
        left: usize,
        next: &mut [impl Value],
    ) {
        let mut start = left;
        for next in next.chunks_mut(RUN) {
            let run = start..start + next.len();
            start = run.end;
            if let Method::ByArrangement(rule) = &self.method {
                self.columns.encode_columns(rows, was_alive, run, self.edges);
                rule.apply(&mut self.columns, next);
                continue;
            }
            self.columns.sum_columns(rows, was_alive, run, self.edges);
            match &self.method {
                Method::LifeLike(living) => living.apply(self.columns.scores(), next),
                _ => apply_life(&self.columns, next),
            }
        }
    }
}

impl<const RUN: usize> Columns<RUN> {
    /// Sums each column of three cells in `rows`, for the range of columns `run`. Stores the sums
    /// in `own` and `beside` (see [`Columns`]). `beside` also covers one more column on each side
    /// of the range, because the first and last cells have neighbours there.
    #[inline(always)]
    fn sum_columns(
        &mut self,
        rows: Rows<'_, impl Cell, impl Cell>,
        was_alive: impl Fn(i8) -> u8,
        run: Range<usize>,
        edges: Edges,
    ) {
        let width = rows.middle.len();
        let beside_at = |x: usize| {
            let above = rows.above.map_or(0, |row| was_alive(row[x].code()));
            let below = rows.below.map_or(0, |row| was_alive(row[x].code()));
            2 * (above + was_alive(rows.middle[x].code()) + below)
        };
        let beside = self.beside.as_flattened_mut();
        beside[0] = edges.before(run.start, width).map_or(0, beside_at);
        beside[run.len() + 1] = edges.after(run.end - 1, width).map_or(0, beside_at);

        let middle = rows.middle[run.clone()].iter().map(|cell| was_alive(cell.code()));
        let above =
            rows.above.map(|row| row[run.clone()].iter().map(|cell| was_alive(cell.code())));
        let below =
            rows.below.map(|row| row[run.clone()].iter().map(|cell| was_alive(cell.code())));
        match (above, below) {
            (Some(above), Some(below)) => self.store(middle, above.zip(below).map(|(a, b)| a + b)),
            (Some(above), None) => self.store(middle, above),
            (None, Some(below)) => self.store(middle, below),
            (None, None) => self.store(middle, core::iter::repeat(0)),
        }
    }

    /// Stores how much each vertical column of three cells contributes to the scores of the cells
    /// in the middle row. A cell's score is `2 * neighbours + alive`. `own` gets the contribution
    /// to the column's middle cell, and `beside` gets the contribution to the cells on either side.
    ///
    /// `middle` yields the state of each column's middle cell, and `others` yields the number of
    /// live cells directly above and below it.
    #[inline(always)]
    fn store(&mut self, middle: impl Iterator<Item = u8>, others: impl Iterator<Item = u8>) {
        let sums = self.own.iter_mut().zip(&mut self.beside.as_flattened_mut()[1..]);
        for ((own, beside), (middle, others)) in sums.zip(middle.zip(others)) {
            *own = 2 * others + middle;
            *beside = 2 * others + 2 * middle;
        }
    }

    #[inline(always)]
    fn scores(&self) -> impl Iterator<Item = u8> + Clone {
        let threes = self.beside.as_flattened().windows(3);
        self.own.iter().zip(threes).map(|(own, three)| three[0] + own + three[2])
    }
}

/// Applies B3/S23 to each cell's score, `2 * neighbours + alive`. A cell is alive in the next
/// generation if it is alive with 2 neighbours (score 5) or has 3 neighbours (score 6 or 7).
#[inline(always)]
fn apply_life<const RUN: usize>(columns: &Columns<RUN>, next: &mut [impl Value]) {
    for (next, score) in next.iter_mut().zip(columns.scores()) {
        *next = Value::from_bit(u8::from(matches!(score, 5..=7)));
    }
}

/// A rule, stored as the list of scores that make a cell alive in the next generation. A cell's
/// score is `2 * neighbours + alive`.
///
/// Comparisons can be vectorised on every CPU, unlike table lookups. The rule is therefore applied
/// by comparing each cell's score with the list. Each pass over the row checks four list entries.
#[derive(Debug)]
struct LivingScores {
    /// The scores that produce a live cell, in groups of four, padded with the impossible score
    /// `u8::MAX`.
    living: [[u8; 4]; 5],
    passes: usize,
}

impl LivingScores {
    fn new(counts: Counts) -> Self {
        let births = counts.leading_to_life(false).map(|neighbours| 2 * neighbours);
        let survivals = counts.leading_to_life(true).map(|neighbours| 2 * neighbours + 1);
        let mut living = [[u8::MAX; 4]; 5];
        let mut count: usize = 0;
        for score in births.chain(survivals) {
            living.as_flattened_mut()[count] = score;
            count += 1;
        }
        Self { living, passes: count.div_ceil(4) }
    }

    #[inline(always)]
    fn apply(&self, scores: impl Iterator<Item = u8> + Clone, next: &mut [impl Value]) {
        let first_four = self.living[0];
        for (next, score) in next.iter_mut().zip(scores.clone()) {
            *next = Value::from_bit(is_among(score, first_four));
        }
        for &four in self.living.iter().take(self.passes).skip(1) {
            for (next, score) in next.iter_mut().zip(scores.clone()) {
                *next = Value::from_bit(next.to_bit() | is_among(score, four));
            }
        }
    }
}

/// Returns 1 if `score` equals any of the four values, and 0 otherwise. Uses `|` instead of `||` to
/// avoid branches.
#[inline(always)]
fn is_among(score: u8, [a, b, c, d]: [u8; 4]) -> u8 {
    u8::from((score == a) | (score == b) | (score == c) | (score == d))
}
