//! Image options, GIFs made from arrays of frames, and SVG galleries of objects.

use std::path::PathBuf;

use life_engines::io::AtomicFile;
use life_engines::matrix::Value;
use life_engines::{Error, Grid, Point, Rect};
use life_frontend::{Sheet, SheetItem, Wording};
use numpy::{Element, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arrays::{Shape, unusable, with_integers};
use crate::errors::Result;
use crate::work::interruptible;

/// A rectangle as (x, y, width, height).
pub(crate) type BoxTuple = (i64, i64, u64, u64);

#[pyclass(frozen, module = "life_engines._native")]
pub(crate) struct Picture {
    pub(crate) options: life_frontend::Picture,
}

#[pymethods]
impl Picture {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "one for each keyword argument of `save`")]
    fn new(
        generations: Option<u64>,
        every: Option<u64>,
        frame_time: Option<f64>,
        scale: Option<&str>,
        crop: Option<BoxTuple>,
        alive: Option<&str>,
        dead: Option<&str>,
        trails: u16,
    ) -> Result<Self> {
        let options = life_frontend::Picture {
            generations,
            every,
            frame_time: frame_time.map(life_frontend::frame_time).transpose()?,
            scale: scale
                .map(str::parse)
                .transpose()
                .map_err(|error: Error| error.context("scale"))?,
            crop: crop.map(rect).transpose().map_err(|error| error.context("crop"))?,
            alive: alive.map(str::parse).transpose()?,
            dead: dead.map(str::parse).transpose()?,
            trails,
        };
        Ok(Self { options })
    }

    /// Encodes `frames`, a 3D NumPy array with one board per frame, as a GIF and returns the file's
    /// bytes. The array must not be empty.
    fn gif_of(&self, frames: &Bound<'_, PyAny>) -> Result<Vec<u8>> {
        with_integers!(frames, self.gif_of_typed(frames))
    }
}

impl Picture {
    fn gif_of_typed<T: Value + Element>(&self, array: &Bound<'_, PyArray3<T>>) -> Result<Vec<u8>> {
        let Shape { width, height, .. } = Shape::of(array);
        let borrowed = array.try_readonly().map_err(unusable)?;
        let boards = borrowed.as_slice().map_err(unusable)?.chunks(width * height);
        let frames = boards.map(|cells| Grid::from_flat(cells, width, height));
        let mut file = Vec::new();
        interruptible(array.py(), |poll| {
            self.options.gif_of((width, height), frames, &mut file, Wording::PYTHON, poll)
        })?;
        Ok(file)
    }
}

/// Converts a tuple to a `Rect`. The width and height must be at least 1.
pub(crate) fn rect((x, y, width, height): BoxTuple) -> life_engines::Result<Rect> {
    let last = |first: i64, len: u64| i128::from(first) + i128::from(len) - 1;
    let corner = Point::checked(last(x, width), last(y, height))?;
    Ok(Rect::spanning(Point::checked(x.into(), y.into())?, corner))
}

/// Returns an SVG gallery of objects. Each element of `rows` describes one object: the apgcode that
/// encodes its cells, its count, and its common name if it has one.
#[pyfunction]
pub(crate) fn sheet(
    heading: String,
    rule: &str,
    rows: Vec<(PyBackedStr, u64, Option<PyBackedStr>)>,
) -> Result<String> {
    let mut items = Vec::new();
    for (apgcode, count, name) in &rows {
        items.push(SheetItem { apgcode, count: *count, name: name.as_deref() });
    }
    Ok(Sheet { heading, rule: rule.parse()?, items }.to_svg()?)
}

/// Atomically replaces the file at `path` with `contents`.
#[pyfunction]
pub(crate) fn replace_file(path: PathBuf, contents: &[u8]) -> Result {
    let file = AtomicFile::new(path)?;
    Ok(file.replace(|out| out.write_all(contents).map_err(Error::from))?)
}
