//! Game of Life on several threads, with two buffers that are swapped each generation.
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
//! A generation takes O(width × height ÷ threads) time and O(width × height) extra space. [`step`]
//! needs less space, because it copies a large board one section at a time. The threads come from
//! the current rayon thread pool. A small board is stepped on the calling thread.
//!
//! Start by reading the `textbook` module, which needs the `rayon` feature. [`step`] uses the same
//! idea, but gives each thread bands of rows instead of single rows, stores a byte per cell, and
//! has loops that the compiler turns into SIMD.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_parallel as parallel; }
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::parallel::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod section;
#[cfg(feature = "rayon")]
pub mod textbook;

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::neighbours::{Counter, LONG_RUN, Rows, SHORT_RUN};
use life_core::internal::rows;
use life_core::matrix::Value;
use life_core::{Edges, Factory, Result, Rule};
use multiversion::multiversion;
#[cfg(feature = "rayon")]
use rayon::prelude::*;
use section::Section;

/// Approximate number of cells in a *band*, the range of rows that a thread steps as one task.
/// Bands are small and far outnumber the threads, so that a slow thread does not hold up the rest.
const CELLS_PER_BAND: usize = 1 << 16;

/// Multiple threads are used only if the work fills at least this many bands of `CELLS_PER_BAND`
/// cells. Waking the other threads takes about as long as stepping four bands.
#[cfg(feature = "rayon")]
const MIN_BANDS_FOR_THREADS: usize = 8;

/// Approximate number of cells that [`step`] copies at a time. The copy is small enough to stay in
/// the CPU cache until it is stepped. Copying a whole 4096×4096 board at once halves the speed.
const CELLS_PER_SECTION: usize = 16 * CELLS_PER_BAND;

/// Minimum number of rows that [`step`] copies at a time. Each copy includes one extra row above
/// and below, and this minimum keeps that overhead small.
const MIN_ROWS_PER_SECTION: usize = 16;

/// Advances the caller's board by one generation of B3/S23 with dead edges.
///
/// # Errors
/// - `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message gives
///   the row and column.
/// - `MemoryLimit` if the second buffer cannot be allocated.
///
/// After an error, the board is unchanged.
pub fn step<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances the caller's board by one generation of any rule, with dead or wrapping edges.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_with<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    rows::check_row_lengths(board)?;
    let width = board.first().map_or(0, |row| row.as_ref().len());
    if width == 0 {
        return Ok(());
    }
    let height = board.len();
    let rows_per_band = CELLS_PER_BAND.div_ceil(width);
    let rows_per_section = CELLS_PER_SECTION.div_ceil(width).max(MIN_ROWS_PER_SECTION);

    // The caller's rows cannot be swapped with a second buffer, so the old cells are copied out and
    // the new cells are written in place.
    let mut copy = Section::new(board, rows_per_section, edges)?;
    for top in (0..height).step_by(rows_per_section) {
        let rows = top..height.min(top + rows_per_section);
        copy.fill(board, rows.clone())?;
        let old = OldBoard { cells: copy.cells(), width, height: rows.len() + 2, rule, edges };
        for_each_band(&mut board[rows], rows_per_band, |index, band| {
            step_band(&old, 1 + index * rows_per_band, band.iter_mut().map(R::as_mut));
        });
    }
    Ok(())
}

/// Returns the factory for the `parallel` engine.
pub fn factory() -> Factory {
    let summary = "a byte per cell in two buffers, with bands of rows on all cores";
    bytes::factory("parallel", summary, |width, height| width * height, step_engine).with_any_rule()
}

fn step_engine(board: &mut ByteBoard, next: &mut Scratch) {
    let (width, height) = (board.width(), board.height());
    let cells = board.cells();
    let old = OldBoard { cells, width, height, rule: board.rule(), edges: board.edges() };

    let rows_per_band = CELLS_PER_BAND.div_ceil(width);
    for_each_band(next, rows_per_band * width, |index, band| {
        step_band(&old, index * rows_per_band, band.chunks_mut(width));
    });
    board.swap_cells(next);
}

/// Splits `items` into bands of `band_len` and calls `work` with each band and its index, in
/// parallel if there are enough bands.
fn for_each_band<T: Send>(items: &mut [T], band_len: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "rayon")]
    if items.len() / band_len >= MIN_BANDS_FOR_THREADS
        && life_core::internal::threads::available() > 1
    {
        items.par_chunks_mut(band_len).enumerate().for_each(|(index, band)| work(index, band));
        return;
    }
    for (index, band) in items.chunks_mut(band_len).enumerate() {
        work(index, band);
    }
}

/// The previous generation, which all threads read.
struct OldBoard<'a> {
    cells: &'a [u8],
    width: usize,
    height: usize,
    rule: Rule,
    edges: Edges,
}

impl OldBoard<'_> {
    #[inline]
    fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.width..][..self.width]
    }
}

/// Computes the next generation of the rows starting at row `top`, and writes it to `band`.
fn step_band<'a, T: Value + 'a>(
    old: &OldBoard<'_>,
    top: usize,
    band: impl Iterator<Item = &'a mut [T]>,
) {
    if old.width <= SHORT_RUN {
        step_rows::<T, SHORT_RUN>(old, top, band);
    } else {
        step_rows::<T, LONG_RUN>(old, top, band);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn step_rows<'a, T: Value + 'a, const RUN: usize>(
    old: &OldBoard<'_>,
    top: usize,
    band: impl Iterator<Item = &'a mut [T]>,
) {
    let mut counter = Counter::<RUN>::new(old.rule, old.edges);
    for (y, new_row) in (top..).zip(band) {
        let rows = Rows {
            above: old.edges.before(y, old.height).map(|y| old.row(y)),
            middle: old.row(y),
            below: old.edges.after(y, old.height).map(|y| old.row(y)),
        };
        counter.next_row(rows, new_row);
    }
}
