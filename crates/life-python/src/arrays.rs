//! Steps a contiguous stack of boards in place. One board is a stack of one.

use life_engines::bitpacked::Workspace;
use life_engines::matrix::{self, Value};
use life_engines::{Config, Engine, Error, Grid, Pattern, Point, Poll, Registry, batch, bitpacked};
use numpy::{Element, PyArray1, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::work::{unlocked, with_progress};

/// In a long run, boards of more cells than this go through an engine one by one.
const LARGE_BOARD: usize = 1 << 20;

/// Cells go into an engine and out of it in bands of about this many, with a poll for each.
const CELLS_PER_BAND: usize = 1 << 22;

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
pub(crate) use with_integers;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    height: usize,
    width: usize,
}

impl Shape {
    pub(crate) fn of<T>(array: &Bound<'_, PyArray3<T>>) -> Self {
        Self { height: array.shape()[1], width: array.shape()[2] }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    /// A row takes at least a word.
    fn rows_per_band(self) -> usize {
        CELLS_PER_BAND.div_ceil(self.width.max(64)).min(self.height)
    }

    /// The array is in memory already, so there is no limit but the system's.
    pub(crate) fn config(self, rule: &str, edges: &str) -> Result<Config> {
        let config = Config::board(self.width, self.height, edges.parse()?);
        Ok(config.with_rule(rule.parse()?).with_memory_limit(u64::MAX))
    }
}

pub(crate) fn unusable(error: impl std::fmt::Display) -> Failure {
    Failure::value(format!("the array cannot be used: {error}"))
}

/// The crate `numpy` runs Python code at its first use, and panics if Ctrl-C comes then. So that
/// use is made on import, and not in the middle of the first call.
pub(crate) fn load_numpy(py: Python<'_>) -> Result {
    py.import("numpy")?;
    PyArray1::<u8>::zeros(py, 1, false).try_readonly().map_err(unusable)?;
    Ok(())
}

/// Whether the work is done in one go, which nothing can interrupt.
#[pyfunction]
pub(crate) fn is_short(shape: (usize, usize, usize), generations: u64, rule: &str) -> Result<bool> {
    let (count, height, width) = shape;
    Ok(batch::internal::is_short(width, height, count, rule.parse()?, generations))
}

/// Does short work in `out`, which has the shape and type of `boards` and does not overlap it.
#[pyfunction]
pub(crate) fn advance_into(
    boards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyAny>,
    generations: u64,
    rule: &str,
    edges: &str,
) -> Result {
    with_integers!(boards, advance_into_typed(boards, out, generations, rule, edges))
}

fn advance_into_typed<T: Value + Element>(
    array: &Bound<'_, PyArray3<T>>,
    out: &Bound<'_, PyAny>,
    generations: u64,
    rule: &str,
    edges: &str,
) -> Result {
    let shape = Shape::of(array);
    let config = shape.config(rule, edges)?;
    let borrowed = array.try_readonly().map_err(unusable)?;
    let cells = borrowed.as_slice().map_err(unusable)?;
    let out = out.cast::<PyArray3<T>>().map_err(unusable)?;
    let mut borrowed_out = out.try_readwrite().map_err(unusable)?;
    let target = borrowed_out.as_slice_mut().map_err(unusable)?;
    unlocked(array.py(), || {
        if cells.is_empty() {
            Ok(())
        } else if cells.len() == shape.cells() {
            Workspace::new(&config)?.advance_flat_into(cells, target, generations)
        } else {
            batch::advance_into(cells, target, &config, generations)
        }
    })
}

pub(crate) fn check_values<T: Value>(cells: &[T], shape: Shape) -> life_engines::Result<()> {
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
    progress: Option<&Bound<'_, PyAny>>,
) -> Result {
    with_integers!(boards, advance_typed(boards, generations, rule, edges, engine, progress))
}

fn advance_typed<T: Value + Element>(
    array: &Bound<'_, PyArray3<T>>,
    generations: u64,
    rule: &str,
    edges: &str,
    engine: Option<&str>,
    progress: Option<&Bound<'_, PyAny>>,
) -> Result {
    let shape = Shape::of(array);
    let config = shape.config(rule, edges)?;
    let mut borrowed = array.try_readwrite().map_err(unusable)?;
    let cells = borrowed.as_slice_mut().map_err(unusable)?;
    let job = Job { shape, config, generations };
    with_progress(array.py(), progress, |poll| job.run(cells, engine, poll))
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
        if cells.is_empty() {
            return Ok(());
        }
        let Shape { width, height } = self.shape;
        let count = cells.len() / self.shape.cells();
        let rule = self.config.rule();
        let is_short = batch::internal::is_short(width, height, count, rule, self.generations);
        match engine {
            Some(name) => self.on_an_engine(name, cells, poll),
            None if is_short && count == 1 => {
                bitpacked::advance_flat(cells, &self.config, self.generations)
            }
            // `auto` skips the parts of a board that have settled, and whole periods.
            None if !is_short && (count == 1 || self.shape.cells() > LARGE_BOARD) => {
                self.on_an_engine("auto", cells, poll)
            }
            None => batch::advance_with(cells, &self.config, self.generations, poll),
        }
    }

    /// The results are kept as bits, and written only when nothing can fail any more.
    fn on_an_engine<T: Value>(
        &self,
        name: &str,
        cells: &mut [T],
        poll: Poll<'_>,
    ) -> life_engines::Result<()> {
        let mut engine = Registry::builtin().build(name, &self.config)?;
        check_values(cells, self.shape)?;
        let band_len = self.shape.rows_per_band() * self.shape.width;
        let mut results = Vec::new();
        let count = (cells.len() / self.shape.cells()) as u128;
        for (done, board) in cells.chunks(self.shape.cells()).enumerate() {
            let before = done as u128 * u128::from(self.generations);
            let poll_with_mean =
                &mut |generation| poll(((before + u128::from(generation)) / count) as u64);
            results.extend(self.advance_board(&mut *engine, board, poll_with_mean)?);
        }
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(band_len)
            .map_err(|_| Error::allocation_failed(band_len as u128))?;
        stop_if_asked(poll)?;

        let boards = cells.chunks_mut(self.shape.cells());
        let bands = boards.flat_map(|board| board.chunks_mut(band_len));
        for (band, result) in bands.zip(&results) {
            result.copy_to_bytes(&mut bytes);
            for (cell, &bit) in band.iter_mut().zip(&bytes) {
                *cell = T::from_bit(bit);
            }
        }
        Ok(())
    }

    /// Returns the bands of the result, from the top down.
    fn advance_board<T: Value>(
        &self,
        engine: &mut dyn Engine,
        board: &[T],
        poll: Poll<'_>,
    ) -> life_engines::Result<Vec<Grid>> {
        let width = self.shape.width;
        let rows = self.shape.rows_per_band();
        let origins = (0..).step_by(rows).map(|top| Point::new(0, top));

        engine.load(&Pattern::default())?;
        let mut bands = Vec::new();
        for (cells, origin) in board.chunks(rows * width).zip(origins.clone()) {
            let band = Grid::from_flat(cells, width, cells.len() / width)?;
            engine.write(origin, &band)?;
            bands.push(band);
            stop_if_asked(poll)?;
        }
        engine.advance_with(self.generations, poll)?;
        for (band, origin) in bands.iter_mut().zip(origins) {
            stop_if_asked(poll)?;
            engine.read(origin, band);
        }
        Ok(bands)
    }
}

fn stop_if_asked(poll: Poll<'_>) -> life_engines::Result<()> {
    if poll(0).is_break() { Err(Error::interrupted(0)) } else { Ok(()) }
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
