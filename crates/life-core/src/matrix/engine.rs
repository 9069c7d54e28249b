//! Adapts a function with the signature of LeetCode problem 289 (Game of Life) to the [`Engine`]
//! trait.

use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Value;
use crate::bytes::{Algorithm, ByteBoard, ByteEngine, Scratch};
use crate::internal::rows::check_rows;
use crate::memory::with_capacity;
use crate::{Config, Edges, Engine, Error, ErrorKind, Factory, Result, Rule, check};

/// Creates a factory from a solution to LeetCode 289: a function that advances rows of 0 and 1 by
/// one generation, in place.
///
/// By default, the factory supports only B3/S23 with dead edges. If the function implements another
/// rule or wraps around, declare that with [`Factory::rule_only`] or [`Factory::edges_only`]. If
/// the function leaves rows of unequal length or a value other than 0 or 1, the engine's `advance`
/// fails with `InvalidInput`.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::{Config, Edges, Grid, Point, matrix};
///
/// fn game_of_life(board: &mut Vec<Vec<i32>>) {
///     let old = board.clone();
///     for (y, row) in board.iter_mut().enumerate() {
///         for (x, cell) in row.iter_mut().enumerate() {
///             let rows = old.iter().take(y + 2).skip(y.saturating_sub(1));
///             let block: i32 = rows.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1))).sum();
///             *cell = i32::from(block == 3 || block == 4 && *cell == 1);
///         }
///     }
/// }
///
/// let mine = matrix::factory("mine", "my LeetCode solution", game_of_life);
/// let mut life = mine.build(&Config::board(3, 3, Edges::Dead))?;
/// life.write(Point::new(0, 1), &Grid::from_rows(&[[1, 1, 1]])?)?;
/// life.step()?;
/// assert!(life.get(Point::new(1, 0)));
/// # Ok::<(), life_engines::Error>(())
/// ```
pub fn factory<T: Value>(
    name: &str,
    summary: &str,
    step: impl Fn(&mut Vec<Vec<T>>) + Send + Sync + 'static,
) -> Factory {
    let engine_name: Arc<str> = name.into();
    let step: Arc<StepFunction<T>> = Arc::new(step);
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        let algorithm = || RowsAdapter::boxed(Arc::clone(&step), config);
        Ok(Box::new(ByteEngine::new(Arc::clone(&engine_name), config, |_, _| 0, algorithm)?))
    };
    Factory::new(name, summary, build).rule_only(Rule::LIFE).edges_only(Edges::Dead)
}

type StepFunction<T> = dyn Fn(&mut Vec<Vec<T>>) + Send + Sync;

/// An adapter that lets an engine use a step function written for `Vec<Vec<T>>`. The engine's board
/// is converted to and from that type once per `advance` call, not once per generation, so that
/// benchmarks measure the function and not the conversion.
struct RowsAdapter<T> {
    step: Arc<StepFunction<T>>,
    config: Config,
    rows: Vec<Vec<T>>,
    bytes: u64,
}

impl<T: Value> RowsAdapter<T> {
    fn boxed(step: Arc<StepFunction<T>>, config: &Config) -> Result<Box<dyn Algorithm>> {
        let (width, height, _) = check::board(config)?;
        let cells = width as u128 * height as u128;
        let bytes = cells * size_of::<T>() as u128 + height as u128 * size_of::<Vec<T>>() as u128;
        check::memory(config, cells + bytes)?;
        let mut rows = with_capacity(height)?;
        for _ in 0..height {
            rows.push(with_capacity(width)?);
        }
        Ok(Box::new(Self { step, config: config.clone(), rows, bytes: bytes as u64 }))
    }
}

impl<T: Value> Algorithm for RowsAdapter<T> {
    fn begin(&mut self, board: &ByteBoard) {
        self.rows.resize_with(board.height(), Vec::new);
        for (y, row) in self.rows.iter_mut().enumerate() {
            row.clear();
            row.extend(board.row(y).iter().map(|&cell| T::from_bit(cell)));
        }
    }

    fn step(&mut self, _: &mut ByteBoard, _: &mut Scratch) {
        (self.step)(&mut self.rows);
    }

    fn end(&mut self, board: &mut ByteBoard) -> Result<()> {
        let context = "the step function left an invalid board";
        let width = check_rows(&self.rows).map_err(|error| error.context(context))?;
        let height = self.rows.len();
        if (width, height) != (board.width(), board.height()) {
            let message = format!("{context}: its size changed to {width}x{height}");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        for (bytes, row) in board.cells_mut().chunks_mut(width).zip(&self.rows) {
            for (byte, cell) in bytes.iter_mut().zip(row) {
                *byte = cell.to_bit();
            }
        }
        Ok(())
    }

    fn memory(&self) -> u64 {
        self.bytes
    }

    fn fork(&self) -> Result<Box<dyn Algorithm>> {
        Self::boxed(Arc::clone(&self.step), &self.config)
    }
}
