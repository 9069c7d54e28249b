//! Cells on their way into a universe.

use std::path::PathBuf;

use life_engines::io::front_end::{Overrides, Wording};
use life_engines::io::{Document, Reader, parse_rule};
use life_engines::{Pattern, front_end};
use pyo3::prelude::*;

use crate::arrays::to_grid;
use crate::errors::Result;
use crate::work::unlocked;

#[pyclass(frozen, module = "life_engines._native")]
pub(crate) struct Source {
    pub(crate) document: Document,
}

pub(crate) const WORDING: Wording =
    Wording { rule: "rule=", plane: "edges=\"none\"", edges_need_a_size: "edges need a size" };

/// The arguments of `Universe` that win over the source's own settings.
pub(crate) fn overrides(
    rule: Option<&str>,
    size: Option<(usize, usize)>,
    edges: Option<&str>,
) -> Result<Overrides> {
    let rule = rule.map(parse_rule).transpose()?;
    let boundary = edges.map(str::parse).transpose()?;
    Ok(Overrides::new(WORDING, rule, size, boundary)?)
}

/// What the caller gives in place of the file's own need not be supported in the file.
fn reader(rule: Option<&str>, has_own_grid: bool) -> Result<Reader> {
    let reader = overrides(rule, None, None)?.reader();
    Ok(if has_own_grid { reader.with_optional_grid() } else { reader })
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn empty() -> Self {
        Self { document: Document::new(Pattern::default()) }
    }

    #[staticmethod]
    fn named(name: &str) -> Result<Self> {
        Ok(Self { document: front_end::named(name)? })
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, rule: Option<&str>, has_own_grid: bool) -> Result<Self> {
        let reader = reader(rule, has_own_grid)?;
        Ok(Self { document: unlocked(py, || reader.open(path))? })
    }

    #[staticmethod]
    fn read(py: Python<'_>, data: &[u8], rule: Option<&str>, has_own_grid: bool) -> Result<Self> {
        let reader = reader(rule, has_own_grid)?;
        Ok(Self { document: unlocked(py, || reader.read(data))? })
    }

    #[staticmethod]
    fn from_array(board: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(Self { document: front_end::board(to_grid(board)?)? })
    }

    fn warnings(&self) -> Vec<String> {
        self.document.warnings().iter().map(ToString::to_string).collect()
    }
}
