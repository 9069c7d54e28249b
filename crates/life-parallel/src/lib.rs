//! Game of Life on several threads, with two buffers that trade places each generation.
//!
//! Nothing writes to the old board, so every thread may read all of it. The new board is cut into
//! bands of rows, and each band belongs to one thread. No cell is shared, so no lock is needed.
//!
//! ```text
//!     old (read by all)        new (one writer each)
//!     . . O . . .              | band 0: thread A |
//!     . . . O . .      ->      | band 1: thread B |      then swap the two
//!     . O O O . .              | band 2: thread A |
//! ```
//!
//! A generation takes O(width × height ÷ threads) time and O(width × height) extra space. The
//! threads are those of the ambient rayon pool. A small board stays on the calling thread.
//!
//! ```
//! use life_core::{Config, Edges, Point, Soup};
//!
//! let mut life = life_parallel::factory().build(&Config::board(1024, 1024, Edges::Dead))?;
//! life.write(Point::ORIGIN, &Soup::new(1024, 1024).grid()?)?;
//! life.advance(10)?;
//! assert_eq!(life.generation(), 10);
//! # Ok::<(), life_core::Error>(())
//! ```

#![forbid(unsafe_code)]

use life_core::Factory;
use life_core::bytes::{self, ByteBoard, Scratch};

/// Cells are stepped this many at a time, so that their sums fit in a buffer on the stack.
const RUN: usize = 1024;

/// The engine `parallel`.
pub fn factory() -> Factory {
    let summary = "a byte per cell in two buffers, with bands of rows on all cores";
    bytes::factory("parallel", summary, |width, height| width * height, step)
}

fn step(board: &mut ByteBoard, next: &mut Scratch) {
    step_bands(board, next);
    board.swap_cells(next);
}

#[cfg(feature = "rayon")]
fn step_bands(old: &ByteBoard, next: &mut [u8]) {
    use rayon::prelude::*;

    /// Waking the other threads takes about as long as stepping half this many cells.
    const MIN_CELLS_FOR_THREADS: usize = 1 << 19;
    /// Many more bands than threads, so that a slow thread does not hold up the rest.
    const CELLS_PER_BAND: usize = 1 << 16;

    if next.len() < MIN_CELLS_FOR_THREADS || rayon::current_num_threads() == 1 {
        return step_band(old, 0, next);
    }
    let rows = CELLS_PER_BAND.div_ceil(old.width());
    let bands = next.par_chunks_mut(rows * old.width()).enumerate();
    bands.for_each(|(index, band)| step_band(old, index * rows, band));
}

#[cfg(not(feature = "rayon"))]
fn step_bands(old: &ByteBoard, next: &mut [u8]) {
    step_band(old, 0, next);
}

/// Writes the next generation of the rows from `top` on into `band`.
fn step_band(old: &ByteBoard, top: usize, band: &mut [u8]) {
    let (rule, mut columns) = (old.rule(), [0; RUN + 2]);
    for (y, row) in (top..).zip(band.chunks_mut(old.width())) {
        for (left, run) in (0..).step_by(RUN).zip(row.chunks_mut(RUN)) {
            let columns = &mut columns[..run.len() + 2];
            count_columns(old, left, y, columns);
            let cells = &old.row(y)[left..][..run.len()];
            for ((next, three), &cell) in run.iter_mut().zip(columns.windows(3)).zip(cells) {
                *next = rule.next(cell != 0, three[0] + three[1] + three[2] - cell).into();
            }
        }
    }
}

/// Counts the live cells in each column of three around row `y`, from one column before `left` on.
fn count_columns(old: &ByteBoard, left: usize, y: usize, columns: &mut [u8]) {
    static DEAD: [u8; RUN] = [0; RUN];
    let (width, height, edges) = (old.width(), old.height(), old.edges());
    let rows =
        [edges.before(y, height), Some(y), edges.after(y, height)].map(|y| y.map(|y| old.row(y)));
    let len = columns.len() - 2;

    let [above, current, below] =
        rows.map(|row| row.map_or(&DEAD[..len], |row| &row[left..][..len]));
    for (((sum, above), current), below) in
        columns[1..].iter_mut().zip(above).zip(current).zip(below)
    {
        *sum = above + current + below;
    }
    let column = |x: usize| rows.iter().flatten().map(|row| row[x]).sum();
    columns[0] = edges.before(left, width).map_or(0, column);
    columns[len + 1] = edges.after(left + len - 1, width).map_or(0, column);
}
