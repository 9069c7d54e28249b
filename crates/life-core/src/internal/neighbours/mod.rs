//! The neighbour count that the byte engines share: from three old rows to the middle one's future.
//!
//! Looking at eight neighbours for each cell reads every cell eight times. But cells that lie side
//! by side share most of their neighbours. So each *column* of three cells is added up once, and a
//! cell's count comes from three columns.
//!
//! A neighbour scores 2 and the cell itself 1, so that one number, the *score*, tells both how many
//! neighbours a cell has and whether it is alive. A column therefore has two sums: one for the cells
//! beside it, to which all three are neighbours, and one for its own middle cell.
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
//! Every loop here runs straight along a row with no branch in it, so the compiler turns it into
//! vector instructions. A rule for which it matters where the neighbours are goes to `arrangement`.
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

/// A row is counted a *run* of cells at a time, so that the space needed does not grow with it.
pub const LONG_RUN: usize = 1024;

/// The run for a narrow board. Clearing the room for a long one takes longer than stepping a dozen
/// cells, and knowing that a row is this short spares each loop its set-up for vectors.
pub const SHORT_RUN: usize = 16;

/// Three rows of one length, as they were before the step. The last may have a type of its own.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a, T, B = T> {
    /// The row above, or `None` beyond a dead edge.
    pub above: Option<&'a [T]>,
    /// The row whose future is wanted.
    pub middle: &'a [T],
    /// The row below, or `None` beyond a dead edge.
    pub below: Option<&'a [B]>,
}

/// Counts neighbours and applies a rule. It holds three bytes for each cell of a run, and never
/// allocates.
#[derive(Debug)]
pub struct Counter<const RUN: usize> {
    edges: Edges,
    columns: Columns<RUN>,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// B3/S23, which has a shortcut.
    Life,
    LifeLike(LivingScores),
    ByArrangement(ByArrangement),
}

/// The two sums of each column of a run. `beside` has one more column on either side.
#[derive(Debug)]
#[repr(C, align(32))]
struct Columns<const RUN: usize> {
    own: [u8; RUN],
    /// Aligns `beside[1]`, the run's first column, to 32 bytes, because aligned stores are faster.
    padding: [u8; 31],
    /// Only `RUN + 2` of these are used, but Rust cannot yet spell that length.
    beside: [[u8; RUN]; 2],
}

impl<const RUN: usize> Counter<RUN> {
    /// A counter for a board with this rule and these edges.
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

    /// Writes the next state of the middle row into `next`. The old cells are all 0 or 1.
    ///
    /// # Panics
    /// If any of the rows is shorter than `next`.
    #[inline(always)]
    pub fn next_row(&mut self, rows: Rows<'_, impl Cell, impl Cell>, next: &mut [impl Value]) {
        self.next_cells(rows, |code| code as u8, 0, next);
    }

    /// Writes the next state of the middle row's cells from column `left` on into `next`.
    /// `was_alive` reads an old cell's [code](Cell::code) as 0 or 1, so the rows may hold marks.
    ///
    /// # Panics
    /// If any of the rows ends before those cells do.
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
                self.columns.spell_out(rows, was_alive, run, self.edges);
                rule.apply(&mut self.columns, next);
                continue;
            }
            self.columns.add_up(rows, was_alive, run, self.edges);
            match &self.method {
                Method::LifeLike(living) => living.apply(self.columns.scores(), next),
                _ => apply_life(&self.columns, next),
            }
        }
    }
}

impl<const RUN: usize> Columns<RUN> {
    /// Adds up each column of `run`, and the columns just west and east of it.
    #[inline(always)]
    fn add_up(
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

    /// `others` counts the live cells above and below each of `middle`.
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

/// Under B3/S23 a cell lives if it is alive with 2 neighbours (5), or has 3 (6 and 7).
#[inline(always)]
fn apply_life<const RUN: usize>(columns: &Columns<RUN>, next: &mut [impl Value]) {
    for (next, score) in next.iter_mut().zip(columns.scores()) {
        *next = Value::from_bit(u8::from(matches!(score, 5..=7)));
    }
}

/// Looking a score up in a table cannot be vectorised on every CPU, but comparing can. So each
/// cell's score is compared with those that lead to life, four of them in each pass.
#[derive(Debug)]
struct LivingScores {
    /// The scores that lead to life, padded with a score that no cell has.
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

/// 1 or 0. Unlike `||`, `|` makes no branch.
#[inline(always)]
fn is_among(score: u8, [a, b, c, d]: [u8; 4]) -> u8 {
    u8::from((score == a) | (score == b) | (score == c) | (score == d))
}
