//! Advances boards stored in a contiguous NumPy array of shape (boards, height, width). A single
//! board is passed with shape (1, height, width).

use std::ops::ControlFlow;

use life_engines::matrix::Value;
use life_engines::{Config, Grid, Registry};
use numpy::{Element, PyArray1, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::work::{with_progress, without_gil};

/// Downcasts `$array` to a 3-D array of its actual integer type, and returns the result of `$call`.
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
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl Shape {
    pub(crate) fn of<T>(array: &Bound<'_, PyArray3<T>>) -> Self {
        Self { height: array.shape()[1], width: array.shape()[2] }
    }

    /// Returns the configuration for a board of this shape. No memory limit is set, because the
    /// caller's array is already in memory.
    pub(crate) fn config(self, rule: &str, edges: &str) -> Result<Config> {
        let config = Config::board(self.width, self.height, edges.parse()?);
        Ok(config.with_rule(rule.parse()?).with_memory_limit(u64::MAX))
    }
}

pub(crate) fn unusable(error: impl std::fmt::Display) -> Failure {
    Failure::value(format!("the array cannot be used: {error}"))
}

/// Initialises the `numpy` crate. This is called when Python imports the extension module.
///
/// That crate runs Python code the first time it is used, and panics if Ctrl-C interrupts that
/// code. Using it once here prevents such a panic in the middle of a user's call.
pub(crate) fn load_numpy(py: Python<'_>) -> Result {
    py.import("numpy")?;
    PyArray1::<u8>::zeros(py, 1, false).try_readonly().map_err(unusable)?;
    Ok(())
}

/// Advances `boards` and writes the result to `out`, which must have the same shape and type. If
/// `can_stop` is true, Ctrl-C can cancel the call and leave `out` partly written.
#[pyfunction]
pub(crate) fn advance_into(
    boards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyAny>,
    generations: u64,
    rule: &str,
    edges: &str,
    can_stop: bool,
    progress: Option<&Bound<'_, PyAny>>,
) -> Result {
    with_integers!(
        boards,
        advance_into_typed(boards, out, generations, rule, edges, can_stop, progress)
    )
}

fn advance_into_typed<T: Value + Element>(
    array: &Bound<'_, PyArray3<T>>,
    out: &Bound<'_, PyAny>,
    generations: u64,
    rule: &str,
    edges: &str,
    can_stop: bool,
    progress: Option<&Bound<'_, PyAny>>,
) -> Result {
    let config = Shape::of(array).config(rule, edges)?;
    let borrowed = array.try_readonly().map_err(unusable)?;
    let cells = borrowed.as_slice().map_err(unusable)?;
    let out = out.cast::<PyArray3<T>>().map_err(unusable)?;
    let mut borrowed_out = out.try_readwrite().map_err(unusable)?;
    let target = borrowed_out.as_slice_mut().map_err(unusable)?;
    if cells.is_empty() {
        return Ok(());
    }
    with_progress(array.py(), progress, |poll| {
        let poll = &mut |reached| if can_stop { poll(reached) } else { ControlFlow::Continue(()) };
        life_engines::advance_into(cells, target, &config, generations, poll)
    })
}

/// Advances `boards` in place. If the call fails or is interrupted, the array is unchanged.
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
    let config = Shape::of(array).config(rule, edges)?;
    let mut borrowed = array.try_readwrite().map_err(unusable)?;
    let cells = borrowed.as_slice_mut().map_err(unusable)?;
    if cells.is_empty() {
        return Ok(());
    }
    with_progress(array.py(), progress, |poll| match engine {
        Some(name) => life_engines::advance_on(
            Registry::builtin().get(name)?,
            cells,
            &config,
            generations,
            poll,
        ),
        None => life_engines::advance_with(cells, &config, generations, poll),
    })
}

/// Converts an array of shape (1, height, width) to a `Grid`.
pub(crate) fn to_grid(board: &Bound<'_, PyAny>) -> Result<Grid> {
    with_integers!(board, to_grid_typed(board))
}

fn to_grid_typed<T: Value + Element>(array: &Bound<'_, PyArray3<T>>) -> Result<Grid> {
    let Shape { width, height } = Shape::of(array);
    let borrowed = array.try_readonly().map_err(unusable)?;
    let cells = borrowed.as_slice().map_err(unusable)?;
    without_gil(array.py(), || Grid::from_flat(cells, width, height))
}
