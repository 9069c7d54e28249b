//! The native implementation of the Python class `Universe`.

use std::path::PathBuf;

use life_engines::analysis::samples;
use life_engines::census;
use life_engines::io::{self, Format};
use life_engines::render::visible_area;
use life_engines::{Engine, Error, ErrorKind, Grid, Pattern, Point, Rect, Registry, check};
use life_frontend::{Loaded, Wording, with_capacity};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arrays::{to_grid, unusable};
use crate::errors::{Failure, Result};
use crate::pictures::{BoxTuple, Picture, rect};
use crate::runs;
use crate::source::{Source, overrides};
use crate::work::{interruptible, with_progress, without_gil};

/// The bytes of an image file, and an optional rectangle. The rectangle is the bounding box of all
/// live cells, and is present only if some of them are outside the image.
type PictureFile = (Vec<u8>, Option<BoxTuple>);

/// One kind of object in a census: its identifying code, how many were found, and its common name.
type Row = (String, u64, Option<&'static str>);

#[pyclass(module = "life_engines._native")]
pub(crate) struct Universe {
    loaded: Loaded,
}

fn tuple_of(rect: Rect) -> BoxTuple {
    (rect.origin().x, rect.origin().y, rect.width(), rect.height())
}

#[pymethods]
impl Universe {
    #[new]
    fn new(
        py: Python<'_>,
        source: &Source,
        rule: Option<&str>,
        size: Option<(usize, usize)>,
        edges: Option<&str>,
        engine: &str,
        max_memory: u64,
    ) -> Result<Self> {
        let overrides = overrides(rule, size, edges)?;
        let document = source.document.clone();
        let loaded = without_gil(py, || {
            Loaded::new(overrides.apply(document)?, Registry::builtin().get(engine)?, max_memory)
        })?;
        Ok(Self { loaded })
    }

    fn name(&self) -> Option<&str> {
        self.loaded.metadata.name()
    }

    fn rule(&self) -> String {
        self.loaded.engine.config().rule().to_string()
    }

    fn edges(&self) -> String {
        self.loaded.edges()
    }

    fn size(&self) -> Option<(usize, usize)> {
        let (width, height, _) = check::board(self.loaded.engine.config()).ok()?;
        Some((width, height))
    }

    fn generation(&self) -> u64 {
        self.loaded.engine.generation()
    }

    fn population(&self, py: Python<'_>) -> Result<u128> {
        without_gil(py, || Ok(self.loaded.engine.population()))
    }

    fn bounds(&self, py: Python<'_>) -> Result<Option<BoxTuple>> {
        without_gil(py, || Ok(self.loaded.engine.bounds().map(tuple_of)))
    }

    fn advance(&mut self, py: Python<'_>, generations: u64) -> Result {
        interruptible(py, |poll| self.loaded.engine.advance_with(generations, poll))
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.loaded.engine.get(Point::new(x, y))
    }

    fn set(&mut self, x: i64, y: i64, alive: bool) -> Result {
        Ok(self.loaded.engine.set(Point::new(x, y), alive)?)
    }

    fn write(&mut self, x: i64, y: i64, board: &Bound<'_, PyAny>) -> Result {
        let cells = to_grid(board)?;
        without_gil(board.py(), || self.loaded.engine.write(Point::new(x, y), &cells))
    }

    fn stamp(&mut self, py: Python<'_>, x: i64, y: i64, source: &Source) -> Result {
        without_gil(py, || self.loaded.stamp(Point::new(x, y), &source.document, Wording::PYTHON))
    }

    fn clear(&mut self) -> Result {
        Ok(self.loaded.engine.load(&Pattern::default())?)
    }

    fn fill_random(
        &mut self,
        py: Python<'_>,
        window: Option<BoxTuple>,
        density: f64,
        seed: u64,
    ) -> Result {
        without_gil(py, || self.loaded.fill_random(window.map(rect).transpose()?, density, seed))
    }

    fn turned(&self, py: Python<'_>, turn: &str, times: u8) -> Result<Source> {
        Ok(Source { document: without_gil(py, || self.loaded.turned(turn.parse()?, times))? })
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        without_gil(py, || self.loaded.equals(&other.loaded))
    }

    fn cells<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<i64>>> {
        let coordinates = interruptible(py, |poll| self.loaded.coordinates(poll))?;
        let shape = [coordinates.len() / 2, 2];
        Ok(coordinates.into_pyarray(py).reshape(shape)?)
    }

    fn load_cells(&mut self, py: Python<'_>, cells: PyReadonlyArray2<'_, i64>) -> Result {
        let coordinates = cells.as_slice().map_err(unusable)?;
        without_gil(py, || self.loaded.load_coordinates(coordinates))
    }

    fn read<'py>(
        &self,
        py: Python<'py>,
        window: Option<BoxTuple>,
    ) -> Result<Bound<'py, PyArray2<u8>>> {
        let config = self.loaded.engine.config();
        let (cells, shape) = without_gil(py, || {
            let visible =
                || visible_area(config.topology(), self.loaded.engine.bounds()).map(tuple_of);
            let (x, y, width, height) = window.or_else(visible).unwrap_or_default();
            let bytes = u128::from(width.max(1)) * u128::from(height.max(1));
            if bytes > config.memory_limit().into() {
                let error = Error::over_memory_limit(config.memory_limit());
                return Err(error.context(format_args!("cannot read {width}x{height} as an array")));
            }
            let mut grid = Grid::new(width as usize, height as usize)?;
            let mut cells = with_capacity(grid.width() * grid.height())?;
            self.loaded.engine.read(Point::new(x, y), &mut grid);
            grid.copy_to_bytes(&mut cells);
            Ok((cells, [grid.height(), grid.width()]))
        })?;
        Ok(cells.into_pyarray(py).reshape(shape)?)
    }

    /// Analyses the long-term behaviour of a copy of the universe, and returns the report as JSON.
    fn info(&self, py: Python<'_>, max_generations: Option<u64>) -> Result<String> {
        let description = interruptible(py, |poll| {
            census::describe(&mut self.loaded.engine.fork()?, max_generations, poll)
        })?;
        serde_json::to_string(&description).map_err(|error| Failure::value(error.to_string()))
    }

    /// Runs a copy of the universe until it stabilises. Returns the objects that remain, and the
    /// generation at which the pattern settled into them.
    fn census(
        &self,
        py: Python<'_>,
        max_generations: Option<u64>,
    ) -> Result<(Vec<Row>, Option<u64>)> {
        let generations = max_generations.unwrap_or(census::DEFAULT_GENERATIONS);
        let ash = interruptible(py, |poll| {
            census::census_with(&mut self.loaded.engine.fork()?, generations, poll)
        })?;
        let rows = ash
            .objects()
            .iter()
            .map(|object| (object.apgcode().to_owned(), object.count(), object.name()));
        Ok((rows.collect(), ash.settles_at()))
    }

    /// Saves a pattern file in the format given by the extension of `path`, and returns any
    /// warnings.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<Vec<String>> {
        if Format::from_path(&path).is_none() {
            let advice = "use, for example, .rle, .mc, .cells, .csv, .png or .gif";
            return Err(Failure::value(format!(
                "{}: no format has this extension; {advice}",
                path.display()
            )));
        }
        let warnings = without_gil(py, || io::save(&self.loaded.document()?, path))?;
        Ok(warnings.iter().map(ToString::to_string).collect())
    }

    /// Returns a snapshot of the universe's cells, rule, size and edges.
    fn to_source(&self, py: Python<'_>) -> Result<Source> {
        Ok(Source { document: without_gil(py, || self.loaded.document())? })
    }

    /// Returns the universe as the text of a pattern file in `format`, and any warnings.
    fn text(&self, py: Python<'_>, format: &str) -> Result<(String, Vec<String>)> {
        without_gil(py, || self.loaded.text(format.parse()?))
    }

    /// Runs a copy of the universe for `generations`, and writes its population to the array `out`
    /// at intervals of `every` generations. `out` must have one element per recorded population.
    fn populations(
        &self,
        generations: u64,
        every: u64,
        out: &Bound<'_, PyAny>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> Result {
        let py = out.py();
        runs::write(out, |counts: &mut [i64]| {
            with_progress(py, progress, |poll| {
                let mut engine = self.loaded.engine.fork()?;
                let first = engine.generation();
                let last = check::advance(first, generations)?;
                let poll = &mut |generation| poll(generation - first);
                for (count, generation) in counts.iter_mut().zip(samples(first, last, every)) {
                    // `advance_with` may finish a short run without calling `poll`, so call it here
                    // too, to check for Ctrl-C.
                    if poll(engine.generation()).is_break() {
                        return Err(Error::interrupted(first));
                    }
                    engine.advance_with(generation - engine.generation(), poll)?;
                    *count = i64::try_from(engine.population()).map_err(|_| {
                        let message =
                            format!("the population at generation {generation} exceeds 2^63 - 1");
                        Error::new(ErrorKind::OutOfRange, message)
                    })?;
                }
                Ok(())
            })
        })
    }

    /// Renders the universe as a PNG. If `picture` asks to advance by some generations first, a
    /// copy is advanced, so the universe is unchanged.
    fn png(&self, py: Python<'_>, picture: &Picture) -> Result<PictureFile> {
        let mut file = Vec::new();
        let all = interruptible(py, |poll| {
            picture.options.png(&mut self.loaded.engine.fork()?, &mut file, Wording::PYTHON, poll)
        })?;
        Ok((file, all.map(tuple_of)))
    }

    fn gif(&self, py: Python<'_>, picture: &Picture) -> Result<PictureFile> {
        let mut file = Vec::new();
        let all = interruptible(py, |poll| {
            picture.options.gif(&mut self.loaded.engine.fork()?, &mut file, Wording::PYTHON, poll)
        })?;
        Ok((file, all.map(tuple_of)))
    }

    fn small_png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        without_gil(py, || life_frontend::Picture::preview(&self.loaded.engine, &mut file))?;
        Ok(file)
    }
}
