//! The options of a picture, and sheets of objects.

use std::path::PathBuf;

use life_engines::io::AtomicFile;
use life_engines::render::{Animation, Scale};
use life_engines::{Engine, Error, Point, Poll, Rect};
use life_frontend::Framing;
use life_frontend::sheet::{Sheet, SheetItem};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::Result;

/// x, y, width and height.
pub(crate) type BoxTuple = (i64, i64, u64, u64);

pub(crate) fn framing(
    scale: Option<&str>,
    crop: Option<BoxTuple>,
) -> life_engines::Result<Framing> {
    let scale =
        scale.map(str::parse::<Scale>).transpose().map_err(|error| error.context("scale"))?;
    let crop = crop.map(rect).transpose().map_err(|error| error.context("crop"))?;
    Ok(Framing { scale, crop })
}

/// The window has at least one cell.
fn rect((x, y, width, height): BoxTuple) -> life_engines::Result<Rect> {
    let last = |first: i64, len: u64| i128::from(first) + i128::from(len) - 1;
    let corner = Point::checked(last(x, width), last(y, height))?;
    Ok(Rect::spanning(Point::checked(x.into(), y.into())?, corner))
}

/// The file, and the box of all cells if some are left out. The engine ends at the last frame.
pub(crate) fn gif(
    engine: &mut dyn Engine,
    generations: Option<u64>,
    every: Option<u64>,
    framing: Framing,
    poll: Poll<'_>,
) -> life_engines::Result<(Vec<u8>, Option<Rect>)> {
    let generations = generations.map_or_else(|| Animation::default_length(engine), Ok)?;
    let animation = Animation::new(generations, every)?;
    let shown = framing.for_animation(engine, &animation, poll)?;
    let mut canvas = framing.canvas(engine.config().topology(), shown, Scale::ANIMATION)?;
    let mut file = Vec::new();
    animation.write_gif(engine, &mut canvas, &mut file, poll)?;
    Ok((file, shown.full_bounds_if_cropped()))
}

/// An SVG. Each row is an apgcode, a count and a name.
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

/// Replaces a file whole, or not at all.
#[pyfunction]
pub(crate) fn replace_file(path: PathBuf, contents: &[u8]) -> Result {
    let file = AtomicFile::new(path)?;
    Ok(file.replace(|out| out.write_all(contents).map_err(Error::from))?)
}
