//! Advances a NumPy array of boards in one call. Rules and generation counts are matched to the
//! boards by NumPy-style broadcasting.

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
    /// Per-board generation counts, or empty if every board runs for `generations`.
    lengths: Vec<u64>,
}

#[derive(Clone, Copy)]
enum Output {
    Last,
    History { every: u64 },
    Populations { every: u64 },
    Fates,
}

type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The methods that advance the boards take two NumPy arrays. `boards` is the input, and must
/// contain at least one cell. `out` receives the result, and must be flattened to one dimension.
#[pymethods]
impl Run {
    /// Creates a run that advances a batch of boards.
    ///
    /// `lengths` holds per-board generation counts. The boards, `rules` and `lengths` are broadcast
    /// against each other, as in NumPy. `axes` has one entry per dimension of the broadcast shape:
    /// `[size, board stride, rule stride, length stride]`. Strides are measured in items, and a
    /// stride of 0 repeats the same item.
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
        with_integers!(boards, self.fill(Output::Last, boards, out, progress))
    }

    /// Finds when each board becomes periodic. Fills `out` with three consecutive blocks, each with
    /// one value per board: the generation at which it becomes periodic, its period, and its
    /// population.
    fn settle(
        &self,
        boards: &Bound<'_, PyAny>,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Output::Fates, boards, out, progress))
    }

    fn history(
        &self,
        boards: &Bound<'_, PyAny>,
        every: u64,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Output::History { every }, boards, out, progress))
    }

    fn populations(
        &self,
        boards: &Bound<'_, PyAny>,
        every: u64,
        out: &Bound<'_, PyAny>,
        progress: Progress<'_, '_>,
    ) -> Result {
        with_integers!(boards, self.fill(Output::Populations { every }, boards, out, progress))
    }
}

impl Run {
    fn fill<T: Value + Element>(
        &self,
        output: Output,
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
        match output {
            Output::Last => {
                write(out, |out| with_progress(py, progress, |poll| run.last(out, poll)))
            }
            Output::Fates => write(out, |out: &mut [i64]| {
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
            Output::History { every } => {
                write(out, |out| with_progress(py, progress, |poll| run.history(every, out, poll)))
            }
            Output::Populations { every } => write(out, |out| {
                with_progress(py, progress, |poll| run.populations(every, out, poll))
            }),
        }
    }
}

/// Borrows a one-dimensional NumPy array as a mutable slice and passes it to `fill`.
pub(crate) fn write<T: Element>(
    array: &Bound<'_, PyAny>,
    fill: impl FnOnce(&mut [T]) -> Result,
) -> Result {
    let array = array.cast::<PyArray1<T>>().map_err(unusable)?;
    let mut borrowed = array.try_readwrite().map_err(unusable)?;
    fill(borrowed.as_slice_mut().map_err(unusable)?)
}
