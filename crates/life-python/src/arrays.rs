//! Steps a contiguous stack of boards in place. One board is a stack of one.

use life_engines::matrix::{self, Value};
use life_engines::{Config, Engine, Error, Grid, Point, Poll, Registry, batch, bitpacked};
use numpy::{Element, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::work::{interruptible, unlocked};

/// About a twentieth of a second. Shorter work is not stopped.
const UPDATES_BETWEEN_POLLS: u64 = 1 << 32;

/// So few generations take about as long as a copy of the array, and are not stopped either.
const FEW_GENERATIONS: u64 = 16;

/// A smaller array counts as this many cells, since its generations cost more than its cells do.
const FEWEST_CELLS: usize = 1 << 16;

/// In a long run, boards of more cells than this go through an engine one by one.
const LARGE_BOARD: usize = 1 << 20;

/// Calls a generic function with the array as whichever integer type it has.
macro_rules! with_integers {
    ($array:ident, $call:expr) => {
        with_integers!($array, $call, u8 i8 u16 i16 u32 i32 u64 i64)
    };
    ($array:ident, $call:expr, $($int:ty)*) => {{
        $(if let Ok($array) = $array.cast::<PyArray3<$int>>() {
            return $call;
        })*
        Err(PyTypeError::new_err("expected a 3-D array of integers").into())
    }};
}

#[derive(Clone, Copy)]
struct Shape {
    height: usize,
    width: usize,
}

impl Shape {
    fn of<T>(array: &Bound<'_, PyArray3<T>>) -> Self {
        Self { height: array.shape()[1], width: array.shape()[2] }
    }

    fn cells(self) -> usize {
        self.width * self.height
    }

    /// The array is in memory already, so there is no limit but the system's.
    fn config(self, rule: &str, edges: &str) -> Result<Config> {
        let config = Config::board(self.width, self.height, edges.parse()?);
        Ok(config.with_rule(rule.parse()?).with_memory_limit(u64::MAX))
    }
}

fn unusable(error: impl std::fmt::Display) -> Failure {
    Failure::value(format!("the array cannot be used: {error}"))
}

/// Refuses what `advance` would, and changes nothing.
#[pyfunction]
pub(crate) fn check(boards: &Bound<'_, PyAny>, rule: &str, edges: &str) -> Result {
    with_integers!(boards, check_typed(boards, rule, edges))
}

fn check_typed<T: Value + Element>(
    array: &Bound<'_, PyArray3<T>>,
    rule: &str,
    edges: &str,
) -> Result {
    let shape = Shape::of(array);
    shape.config(rule, edges)?;
    let borrowed = array.try_readonly().map_err(unusable)?;
    let cells = borrowed.as_slice().map_err(unusable)?;
    unlocked(array.py(), || check_values(cells, shape))
}

fn check_values<T: Value>(cells: &[T], shape: Shape) -> life_engines::Result<()> {
    let is_stack = cells.len() > shape.cells();
    for (index, board) in cells.chunks(shape.cells().max(1)).enumerate() {
        matrix::check_flat(board, shape.width, shape.height).map_err(|error| {
            if is_stack { error.context(format_args!("board {index}")) } else { error }
        })?;
    }
    Ok(())
}

/// If this fails or is interrupted, the array is as it was.
#[pyfunction]
pub(crate) fn advance(
    boards: &Bound<'_, PyAny>,
    generations: u64,
    rule: &str,
    edges: &str,
    engine: Option<&str>,
) -> Result {
    with_integers!(boards, advance_typed(boards, generations, rule, edges, engine))
}

fn advance_typed<T: Value + Element>(
    array: &Bound<'_, PyArray3<T>>,
    generations: u64,
    rule: &str,
    edges: &str,
    engine: Option<&str>,
) -> Result {
    let shape = Shape::of(array);
    let config = shape.config(rule, edges)?;
    let mut borrowed = array.try_readwrite().map_err(unusable)?;
    let cells = borrowed.as_slice_mut().map_err(unusable)?;
    let job = Job { shape, config, generations };
    interruptible(array.py(), |poll| job.run(cells, engine, poll))
}

struct Job {
    shape: Shape,
    config: Config,
    generations: u64,
}

impl Job {
    fn run<T: Value>(
        &self,
        cells: &mut [T],
        engine: Option<&str>,
        poll: Poll<'_>,
    ) -> life_engines::Result<()> {
        let is_one_board = cells.len() == self.shape.cells();
        let updates = (cells.len().max(FEWEST_CELLS) as u64).saturating_mul(self.generations);
        let is_short = self.generations <= FEW_GENERATIONS || updates <= UPDATES_BETWEEN_POLLS;
        match engine {
            _ if cells.is_empty() => Ok(()),
            Some(name) => self.on_an_engine(name, cells, poll),
            None if is_short && is_one_board => {
                bitpacked::advance_flat(cells, &self.config, self.generations)
            }
            None if is_short => batch::advance(cells, &self.config, self.generations),
            None if is_one_board || self.shape.cells() > LARGE_BOARD => {
                self.on_an_engine("auto", cells, poll)
            }
            None => self.in_parts(cells, poll),
        }
    }

    fn on_an_engine<T: Value>(
        &self,
        name: &str,
        cells: &mut [T],
        poll: Poll<'_>,
    ) -> life_engines::Result<()> {
        let mut engine = Registry::builtin().build(name, &self.config)?;
        check_values(cells, self.shape)?;
        let mut results = Vec::new();
        for board in cells.chunks(self.shape.cells()) {
            let mut grid = Grid::from_flat(board, self.shape.width, self.shape.height)?;
            engine.load(&life_engines::Pattern::default())?;
            engine.write(Point::ORIGIN, &grid)?;
            stop_if_asked(poll)?;
            engine.advance_with(self.generations, poll)?;
            engine.read(Point::ORIGIN, &mut grid);
            results.push(grid);
        }
        for (board, grid) in cells.chunks_mut(self.shape.cells()).zip(&results) {
            copy_out(grid, board);
        }
        Ok(())
    }

    /// A long batch goes a few generations at a time, on a copy.
    fn in_parts<T: Value>(&self, cells: &mut [T], poll: Poll<'_>) -> life_engines::Result<()> {
        /// Enough to fill the vectors of a few threads.
        const BOARDS_AT_ONCE: usize = 8192;
        const MOST_CELLS_AT_ONCE: usize = 1 << 25;

        check_values(cells, self.shape)?;
        let mut copy = Vec::new();
        copy.try_reserve_exact(cells.len())
            .map_err(|_| Error::allocation_failed(cells.len() as u128))?;
        copy.extend(cells.iter().map(|cell| cell.to_bit()));
        let boards = BOARDS_AT_ONCE.min(MOST_CELLS_AT_ONCE / self.shape.cells());
        for part in copy.chunks_mut(boards * self.shape.cells()) {
            let at_once = UPDATES_BETWEEN_POLLS / part.len().max(FEWEST_CELLS) as u64;
            let mut left = self.generations;
            while left > 0 {
                stop_if_asked(poll)?;
                let now = left.min(at_once);
                batch::advance(part, &self.config, now)?;
                left -= now;
            }
        }
        for (cell, bit) in cells.iter_mut().zip(copy) {
            *cell = T::from_bit(bit);
        }
        Ok(())
    }
}

fn stop_if_asked(poll: Poll<'_>) -> life_engines::Result<()> {
    if poll(0).is_break() { Err(Error::interrupted(0)) } else { Ok(()) }
}

/// `cells` has the size of `grid`.
pub(crate) fn copy_out<T: Value>(grid: &Grid, cells: &mut [T]) {
    for (y, row) in (0..).zip(cells.chunks_mut(grid.width().max(1))) {
        for (x, word) in (0..).step_by(64).zip(row.chunks_mut(64)) {
            let bits = grid.word(x, y);
            for (place, cell) in word.iter_mut().enumerate() {
                *cell = T::from_bit((bits >> place & 1) as u8);
            }
        }
    }
}

/// The cells of a stack of one board.
pub(crate) fn to_grid(board: &Bound<'_, PyAny>) -> Result<Grid> {
    with_integers!(board, to_grid_typed(board))
}

fn to_grid_typed<T: Value + Element>(array: &Bound<'_, PyArray3<T>>) -> Result<Grid> {
    let Shape { width, height } = Shape::of(array);
    let borrowed = array.try_readonly().map_err(unusable)?;
    let cells = borrowed.as_slice().map_err(unusable)?;
    unlocked(array.py(), || Grid::from_flat(cells, width, height))
}
