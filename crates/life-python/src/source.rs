//! Reads patterns from names, files, bytes and arrays, for loading into a `Universe`.

use std::path::PathBuf;

use life_engines::Pattern;
use life_engines::io::Document;
use life_frontend::{Overrides, Wording};
use pyo3::prelude::*;

use crate::arrays::to_grid;
use crate::errors::Result;
use crate::work::without_gil;

#[pyclass(frozen, module = "life_engines._native")]
pub(crate) struct Source {
    pub(crate) document: Document,
}

/// A width and a height.
type Size = (usize, usize);

/// Parses the `rule`, `size` and `edges` arguments of `Universe`, which override the settings of
/// the pattern that is being loaded.
pub(crate) fn overrides(
    rule: Option<&str>,
    size: Option<Size>,
    edges: Option<&str>,
) -> Result<Overrides> {
    Ok(Overrides::parse(Wording::PYTHON, rule, size, edges)?)
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn empty() -> Self {
        Self { document: Document::new(Pattern::default()) }
    }

    #[staticmethod]
    fn of(
        py: Python<'_>,
        text: &str,
        rule: Option<&str>,
        size: Option<Size>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let overrides = overrides(rule, size, edges)?;
        Ok(Self { document: without_gil(py, || overrides.open(life_frontend::Source::of(text)))? })
    }

    #[staticmethod]
    fn open(
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        size: Option<Size>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let overrides = overrides(rule, size, edges)?;
        Ok(Self {
            document: without_gil(py, || overrides.open(life_frontend::Source::File(&path)))?,
        })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: &[u8],
        rule: Option<&str>,
        size: Option<Size>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let overrides = overrides(rule, size, edges)?;
        Ok(Self { document: without_gil(py, || overrides.read(data))? })
    }

    #[staticmethod]
    fn from_array(board: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(Self { document: life_frontend::board(to_grid(board)?)? })
    }

    fn warnings(&self) -> Vec<String> {
        self.document.warnings().iter().map(ToString::to_string).collect()
    }
}
