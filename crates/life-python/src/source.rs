//! Cells on their way into a universe.

use std::path::PathBuf;

use life_engines::io::front_end::{Overrides, Wording};
use life_engines::io::{Document, parse_rule};
use life_engines::{Pattern, front_end};
use pyo3::prelude::*;

use crate::arrays::to_grid;
use crate::errors::Result;
use crate::work::unlocked;

#[pyclass(frozen, module = "life_engines._native")]
pub(crate) struct Source {
    pub(crate) document: Document,
}

pub(crate) const WORDING: Wording = Wording {
    rule: "rule=",
    plane: "edges=\"none\"",
    torus: "size=(W, H), edges=\"wrap\"",
    dead_edges: "edges=\"dead\"",
    edges_need_a_size: "edges need a size",
};

/// A width and a height.
type Size = (usize, usize);

/// The arguments of `Universe` that win over the source's own settings.
pub(crate) fn overrides(
    rule: Option<&str>,
    size: Option<Size>,
    edges: Option<&str>,
) -> Result<Overrides> {
    let rule = rule.map(parse_rule).transpose()?;
    let boundary = edges.map(str::parse).transpose()?;
    Ok(Overrides::new(WORDING, rule, size, boundary)?)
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
    fn open(
        py: Python<'_>,
        path: PathBuf,
        rule: Option<&str>,
        size: Option<Size>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let reader = overrides(rule, size, edges)?.reader();
        Ok(Self { document: unlocked(py, || reader.open(path))? })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: &[u8],
        rule: Option<&str>,
        size: Option<Size>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let reader = overrides(rule, size, edges)?.reader();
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
