//! Advances the caller's boards one at a time, by loading each into an engine.
//!
//! The results are buffered at one bit per cell, and copied to the caller's array only after every
//! fallible step has succeeded.

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::neighbours::{Counter, LONG_RUN, Rows};
use life_core::internal::{poll_now, rows};
use life_core::matrix::Value;
use life_core::{Config, Engine, Error, Factory, Grid, Pattern, Point, Poll, Result, check};

use crate::Registry;

/// Number of cells to load into the engine at a time, as a band of whole rows. Loading a band takes
/// about 20 ms, and the progress callback is called after each band.
const CELLS_PER_BAND_IN: usize = 1 << 26;

/// Number of cells in each band of rows that is read from the engine, small enough that the
/// unpacked cells stay in the CPU cache.
const CELLS_PER_BAND_OUT: usize = 1 << 18;

/// Returns the factory for the `auto` engine, or for a simple fallback engine if no enabled engine
/// supports `config`.
///
/// The fallback lets the crate's `step` and `advance` functions work whichever Cargo features are
/// enabled.
pub(super) fn best(config: &Config) -> Factory {
    match Registry::builtin().get("auto") {
        Ok(auto) if auto.supports(config) => auto.clone(),
        _ => bytes::factory("plain", "", usize::saturating_mul, step_from_a_copy).with_any_rule(),
    }
}

fn step_from_a_copy(board: &mut ByteBoard, next: &mut Scratch) {
    let edges = board.edges();
    let mut counter = Counter::<LONG_RUN>::new(board.rule(), edges);
    for (y, next_row) in next.chunks_mut(board.width()).enumerate() {
        let above = edges.before(y, board.height()).map(|y| board.row(y));
        let below = edges.after(y, board.height()).map(|y| board.row(y));
        counter.next_row(Rows { above, middle: board.row(y), below }, next_row);
    }
    board.swap_cells(next);
}

#[cfg(not(feature = "bitpacked"))]
pub(super) fn step<T: Value, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R]) -> Result<()> {
    let width = rows::check_rows(board)?;
    if width == 0 {
        return Ok(());
    }
    let config = Config::board(width, board.len(), life_core::Edges::Dead);
    let mut cells: Vec<T> = board.iter().flat_map(R::as_ref).copied().collect();
    super::advance(&mut cells, &config.with_memory_limit(u64::MAX), 1)?;
    for (row, next) in board.iter_mut().zip(cells.chunks(width)) {
        row.as_mut().copy_from_slice(next);
    }
    Ok(())
}

/// Advances each board on an engine built by `factory`, and writes the results to `to`. The input
/// is `from`, or `to` itself if `from` is `None`.
pub(super) fn advance<T: Value>(
    factory: &Factory,
    from: Option<&[T]>,
    to: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    let (width, height, _) = check::board(config)?;
    let count = rows::count_boards(to.len(), width, height)?;
    let mut engine = factory.build(config)?;
    let old_boards = from.unwrap_or(to).chunks(width * height);
    if old_boards.len() > 1 || width * height > CELLS_PER_BAND_IN {
        // Check all cell values first. `load` checks them too, but only one band of rows at a time,
        // so its error would give a position within that band instead of within the whole input.
        rows::check_boards(from.unwrap_or(to), width, height)?;
    }

    let mut bands = Vec::new();
    for (done, board) in old_boards.enumerate() {
        let poll = &mut |generation| poll(mean_generation(done, count, generations, generation));
        load(&mut *engine, board, width, poll)?;
        // An interruption leaves the caller's cells unchanged, so the error reports generation 0.
        engine.advance_with(generations, poll).map_err(|error| match error.kind() {
            life_core::ErrorKind::Interrupted => Error::interrupted(0),
            _ => error,
        })?;
        read(&*engine, width, height, &mut bands, &mut |_| poll(generations))?;
    }

    let band_len = rows_per_band(CELLS_PER_BAND_OUT, width).min(height) * width;
    let places = to.chunks_mut(width * height).flat_map(|board| board.chunks_mut(band_len));
    for (place, band) in places.zip(&bands) {
        band.copy_to(place, T::from_bit(0), T::from_bit(1))?;
    }
    Ok(())
}

/// Returns the overall progress of `count` boards that are advanced one after another, as their
/// mean generation. The first `done` boards have reached generation `end`, the current board has
/// reached `generation`, and the rest are still at 0.
pub(super) fn mean_generation(done: usize, count: usize, end: u64, generation: u64) -> u64 {
    ((done as u128 * u128::from(end) + u128::from(generation)) / count as u128) as u64
}

pub(super) fn load<T: Value>(
    engine: &mut dyn Engine,
    board: &[T],
    width: usize,
    poll: Poll<'_>,
) -> Result<()> {
    let rows = rows_per_band(CELLS_PER_BAND_IN, width);
    for (top, cells) in (0..).step_by(rows).zip(board.chunks(rows.saturating_mul(width))) {
        let band = Grid::from_flat(cells, width, cells.len() / width)?;
        if top == 0 {
            // Use `load` for the first band of rows. Unlike `write`, it clears the rest of the
            // board, and lets the `auto` engine choose the implementation that suits the cells.
            engine.load(&Pattern::from_grid(Point::ORIGIN, band)?)?;
        } else {
            engine.write(Point::new(0, top), &band)?;
        }
        poll_now(poll, 0)?;
    }
    Ok(())
}

/// Reads the engine's cells in bands of rows, from top to bottom, and appends them to `bands`.
fn read(
    engine: &dyn Engine,
    width: usize,
    height: usize,
    bands: &mut Vec<Grid>,
    poll: Poll<'_>,
) -> Result<()> {
    let rows = rows_per_band(CELLS_PER_BAND_OUT, width);
    for top in (0..height).step_by(rows) {
        let mut band = Grid::new(width, rows.min(height - top))?;
        engine.read(Point::new(0, top as i64), &mut band);
        bands.push(band);
        poll_now(poll, 0)?;
    }
    Ok(())
}

/// Returns the number of rows of `width` cells that together hold about `cells` cells. A row counts
/// as at least 64 cells, because it occupies at least one 64-bit word.
fn rows_per_band(cells: usize, width: usize) -> usize {
    cells.div_ceil(width.max(64))
}
