//! Whole runs of a stack of boards, with rules that broadcast.

use life_engines::batch::{self, Fate, internal::Axis};
use life_engines::matrix::Value;
use life_engines::{RoutedRun, Rule};
use numpy::{Element, PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arrays::{Shape, unusable, with_integers};
use crate::errors::Result;
use crate::work::with_progress;

#[pyclass(frozen, module = "life_engines._native")]
pub(crate) struct Run {
    rules: Vec<Rule>,
    axes: Vec<Axis>,
    edges: String,
    generations: u64,
    /// The generations of each board, or none if they are the same for all.
    lengths: Vec<u64>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Last,
    History { every: u64 },
    Populations { every: u64 },
    Fates,
}

type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Each `out` is the whole result in one dimension, and `boards` has at least one cell.
#[pymethods]
impl Run {
    /// `axes` has an entry for each dimension of the broadcast stack: its size, and the strides of
    /// the boards, the rules and `lengths`, which are numbers of generations. A stride counts
    /// items, and 0 repeats one.
    #[new]
    fn new(
        rules: Vec<PyBackedStr>,
        axes: Vec<[usize; 4]>,
        edges: String,
        generations: u64,
        lengths: Vec<u64>,
    ) -> Result<Self> {
        let rules = rules.iter().map(|rule| rule.parse()).collect::<life_engines::Result<_>>()?;
        let axis = |[len, board_stride, rule_stride, length_stride]: [usize; 4]| Axis {
            len,
            board_stride,
            rule_stride,
            length_stride,
        };
        edges.parse::<life_engines::Edges>()?;
        Ok(Self { rules, axes: axes.into_iter().map(axis).collect(), edges, generations, lengths })
    }

    fn last(
        &self,
        boards: &Bound<'_, PyAny>,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Wanted::Last, boards, out, progress))
    }

    /// `out` gets every board's `settles_at`, then every period, and then every population.
    fn settle(
        &self,
        boards: &Bound<'_, PyAny>,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Wanted::Fates, boards, out, progress))
    }

    fn history(
        &self,
        boards: &Bound<'_, PyAny>,
        every: u64,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Wanted::History { every }, boards, out, progress))
    }

    fn populations(
        &self,
        boards: &Bound<'_, PyAny>,
        every: u64,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Wanted::Populations { every }, boards, out, progress))
    }
}

impl Run {
    fn fill<T: Value + Element>(
        &self,
        wanted: Wanted,
        array: &Bound<'_, PyArray3<T>>,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        let shape = Shape::of(array);
        let config = shape.config("B3/S23", &self.edges)?;
        let run = batch::Run::new(&config, self.generations)
            .with_rules(&self.rules)
            .with_axes(&self.axes, &self.lengths);
        let borrowed = array.try_readonly().map_err(unusable)?;
        let cells = borrowed.as_slice().map_err(unusable)?;
        let run = RoutedRun { run, cells, config, generations: self.generations };

        let py = array.py();
        match wanted {
            Wanted::Last => {
                write(out, |out| with_progress(py, progress, |poll| run.last(out, poll)))
            }
            Wanted::Fates => write(out, |out: &mut [i64]| {
                let count = out.len() / 3;
                let mut fates = vec![Fate::default(); count];
                with_progress(py, progress, |poll| run.settle(&mut fates, poll))?;
                for (index, fate) in fates.into_iter().enumerate() {
                    out[index] = fate.settles_at().map_or(-1, |generation| generation as i64);
                    out[count + index] = fate.period().unwrap_or(0) as i64;
                    out[2 * count + index] = fate.population() as i64;
                }
                Ok(())
            }),
            Wanted::History { every } => {
                write(out, |out| with_progress(py, progress, |poll| run.history(every, out, poll)))
            }
            Wanted::Populations { every } => write(out, |out| {
                with_progress(py, progress, |poll| run.populations(every, out, poll))
            }),
        }
    }
}

/// Gives `fill` the memory of an array of one dimension.
pub(crate) fn write<T: Element>(
    array: &Bound<'_, PyAny>,
    fill: impl FnOnce(&mut [T]) -> Result,
) -> Result {
    let array = array.cast::<PyArray1<T>>().map_err(unusable)?;
    let mut borrowed = array.try_readwrite().map_err(unusable)?;
    fill(borrowed.as_slice_mut().map_err(unusable)?)
}
