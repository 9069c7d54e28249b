//! The neighbour count that the byte engines share: from three old rows to the middle one's future.
//!
//! Looking at eight neighbours for each cell reads every cell eight times. But cells that lie side
//! by side share most of their neighbours. So each *column* of three cells is added up once, and a
//! cell's count is three columns less the cell itself:
//!
//! ```text
//!    above     0  1  0  0
//!    middle    0  0  1  0
//!    below     1  1  1  0
//!              ----------
//!    columns   1  2  2  0        the second cell has 1 + 2 + 2 - 0 = 5 neighbours
//! ```
//!
//! Every loop here runs straight along a row with no branch in it, so the compiler turns it into
//! vector instructions.
//!
//! ```
//! use life_core::neighbours::{Counter, Rows};
//! use life_core::{Edges, Rule};
//!
//! let rows = Rows { above: Some(&[0u8, 1, 0]), middle: &[0, 1, 0], below: Some(&[0, 1, 0]) };
//! let mut next = [0; 3];
//! Counter::new(Rule::LIFE, Edges::Dead).next_row(rows, &mut next);
//! assert_eq!(next, [1, 1, 1]);
//! ```

use std::ops::Range;

use crate::matrix::Value;
use crate::{Edges, Rule};

/// A row is counted this many cells at a time, so that the space needed does not grow with it.
const RUN: usize = 1024;

/// Three rows of one length, as they were before the step.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a, T> {
    /// The row above, or `None` beyond a dead edge.
    pub above: Option<&'a [T]>,
    /// The row whose future is wanted.
    pub middle: &'a [T],
    /// The row below, or `None` beyond a dead edge.
    pub below: Option<&'a [T]>,
}

/// Counts neighbours and applies a rule. It holds a few KiB, and never allocates.
#[derive(Debug)]
pub struct Counter {
    rule: Rule,
    edges: Edges,
    columns: Columns,
}

/// The sums of the columns of a run, with one more on either side.
#[derive(Debug)]
#[repr(C, align(16))]
struct Columns {
    /// Puts the run's own sums on a 16-byte boundary, where they are quicker to store.
    padding: [u8; 15],
    sums: [u8; RUN + 2],
}

impl Counter {
    /// A counter for a board with this rule and these edges.
    #[inline]
    pub fn new(rule: Rule, edges: Edges) -> Self {
        Self { rule, edges, columns: Columns { padding: [0; 15], sums: [0; RUN + 2] } }
    }

    /// Writes the next state of the middle row into `next`. The old cells are all 0 or 1.
    ///
    /// # Panics
    /// If any of the rows is shorter than `next`.
    #[inline]
    pub fn next_row<T: Value, U: Value>(&mut self, rows: Rows<'_, T>, next: &mut [U]) {
        self.next_cells(rows, T::to_bit, 0, next);
    }

    /// Writes the next state of the middle row's cells from column `left` on into `next`.
    /// `was_alive` reads an old cell as 0 or 1, so the rows may hold marks.
    ///
    /// # Panics
    /// If any of the rows ends before those cells do.
    #[inline]
    pub fn next_cells<T: Copy, U: Value>(
        &mut self,
        rows: Rows<'_, T>,
        was_alive: impl Fn(T) -> u8 + Copy,
        left: usize,
        next: &mut [U],
    ) {
        for (index, next) in next.chunks_mut(RUN).enumerate() {
            let start = left + index * RUN;
            let run = start..start + next.len();
            let columns = &mut self.columns.sums[..run.len() + 2];
            sum_columns(rows, was_alive, run.clone(), self.edges, columns);

            let cells = &rows.middle[run];
            if self.rule == Rule::LIFE {
                apply_life(cells, was_alive, columns, next);
            } else {
                apply_any_rule(self.rule, cells, was_alive, columns, next);
            }
        }
    }
}

/// Counts the live cells in each column of `run`, and in the columns just west and east of it.
#[inline]
fn sum_columns<T: Copy>(
    rows: Rows<'_, T>,
    was_alive: impl Fn(T) -> u8,
    run: Range<usize>,
    edges: Edges,
    columns: &mut [u8],
) {
    let width = rows.middle.len();
    let sum_at = |x: usize| {
        let in_row = |row: &[T]| was_alive(row[x]);
        rows.above.map_or(0, in_row) + in_row(rows.middle) + rows.below.map_or(0, in_row)
    };
    columns[0] = edges.before(run.start, width).map_or(0, sum_at);
    columns[run.len() + 1] = edges.after(run.end - 1, width).map_or(0, sum_at);

    let sums = columns[1..].iter_mut().zip(&rows.middle[run.clone()]);
    match (rows.above, rows.below) {
        (Some(above), Some(below)) => {
            let others = above[run.clone()].iter().zip(&below[run]);
            for ((sum, &middle), (&above, &below)) in sums.zip(others) {
                *sum = was_alive(above) + was_alive(middle) + was_alive(below);
            }
        }
        (Some(other), None) | (None, Some(other)) => {
            for ((sum, &middle), &other) in sums.zip(&other[run]) {
                *sum = was_alive(middle) + was_alive(other);
            }
        }
        (None, None) => {
            for (sum, &middle) in sums {
                *sum = was_alive(middle);
            }
        }
    }
}

/// B3/S23, which takes a single comparison.
#[inline]
fn apply_life<T: Copy, U: Value>(
    cells: &[T],
    was_alive: impl Fn(T) -> u8,
    columns: &[u8],
    next: &mut [U],
) {
    for ((next, &cell), three) in next.iter_mut().zip(cells).zip(columns.windows(3)) {
        let alive = was_alive(cell);
        let neighbours = three[0] + three[1] + three[2] - alive;
        // Setting the low bit of a live cell's count turns 2 into 3.
        *next = U::from_bit(u8::from(neighbours | alive == 3));
    }
}

/// Looking a count up in a table cannot be vectorised on every CPU, but comparing can. So each cell
/// gets a number for its situation, and those are compared with each one that leads to life.
#[inline]
fn apply_any_rule<T: Copy, U: Value>(
    rule: Rule,
    cells: &[T],
    was_alive: impl Fn(T) -> u8,
    columns: &[u8],
    next: &mut [U],
) {
    let situations = &mut [0; RUN][..cells.len()];
    for ((number, &cell), three) in situations.iter_mut().zip(cells).zip(columns.windows(3)) {
        let alive = was_alive(cell);
        *number = situation(alive, three[0] + three[1] + three[2] - alive);
    }

    let lives = &mut [0; RUN][..cells.len()];
    let births = rule.birth().map(|neighbours| situation(0, neighbours));
    let survivals = rule.survival().map(|neighbours| situation(1, neighbours));
    for wanted in births.chain(survivals) {
        for (lives, &number) in lives.iter_mut().zip(&*situations) {
            *lives |= u8::from(number == wanted);
        }
    }
    for (next, &lives) in next.iter_mut().zip(&*lives) {
        *next = U::from_bit(lives);
    }
}

#[inline]
fn situation(alive: u8, neighbours: u8) -> u8 {
    2 * neighbours + alive
}
