//! Test cases. Each is a sequence of calls that are made on both the engine under test and a
//! [`Model`], which computes the expected state.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::{Config, Engine, Error, ErrorKind, Factory, Grid, Pattern, Point, Soup, Topology};

use crate::model::{Model, in_reading_order};

/// Number of bytes by which an engine may exceed its memory limit, for fixed-size bookkeeping.
const MEMORY_ALLOWANCE: u64 = 16 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) config: Config,
    pub(crate) start: Vec<Point>,
    pub(crate) calls: Vec<Call>,
}

#[derive(Clone, Debug)]
pub(crate) enum Call {
    Advance(u64),
    /// Advances by this many generations, but with a progress callback that cancels the run the
    /// first time it is called.
    Interrupt(u64),
    Set(Point, bool),
    Write(Point, Grid),
    Stamp(Vec<Point>),
    Paint(Vec<Point>),
    Erase(Vec<Point>),
    /// Forks the engine, clears the original, and continues with the fork.
    Fork,
    /// Replaces the pattern with these live cells, and sets the generation counter to this number.
    Load(Vec<Point>, u64),
    /// Loads a square of random cells with this side length. The engine must refuse, because no
    /// representation of those cells fits in the memory limit.
    Overload(usize),
    Read {
        origin: Point,
        zoom: u32,
        width: usize,
        height: usize,
    },
    /// Checks that [`Engine::memory`] reports at least this many bytes.
    ExpectMemory(u64),
    /// Checks that exactly these cells are alive. They come from a published result, so this also
    /// tests the reference implementation that engines are compared with.
    Expect(Vec<Point>),
}

/// The first difference found between the engine under test and its expected state, the [`Model`].
#[derive(Debug)]
pub(crate) struct Mismatch {
    /// Number of calls made, including the one that failed.
    pub(crate) calls_made: usize,
    pub(crate) what: String,
    /// The expected and the actual live cells, if the cells differ.
    pub(crate) cells: Option<[Vec<Point>; 2]>,
}

impl Mismatch {
    pub(crate) fn wrong_cells(what: &str, expected: Vec<Point>, actual: Vec<Point>) -> Self {
        Self { cells: Some([expected, actual]), ..format!("{what} has the wrong cells").into() }
    }

    pub(crate) fn panicked(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("it panicked: {text}").into()
    }
}

impl From<String> for Mismatch {
    fn from(what: String) -> Self {
        Self { calls_made: 0, what, cells: None }
    }
}

impl From<Error> for Mismatch {
    fn from(error: Error) -> Self {
        format!("the engine failed: {error}").into()
    }
}

impl Case {
    pub(crate) fn new(
        name: &'static str,
        config: Config,
        start: Vec<Point>,
        calls: impl IntoIterator<Item = Call>,
    ) -> Self {
        Self { name, config, start, calls: calls.into_iter().collect() }
    }

    /// Adapts this test case to the engine that `factory` builds, or returns `None` if that engine
    /// cannot run the case.
    ///
    /// If the engine supports only one rule, the case is switched to that rule. The exception is a
    /// case that is valid only under its original rule, such as one with a fixed expected result.
    pub(crate) fn adapted_to(mut self, factory: &Factory) -> Option<Self> {
        /// Longest advance, in generations, for which a case on the unbounded plane may be switched
        /// to another rule. In a longer run, the new rule might make the pattern grow too large to
        /// test.
        const LONGEST_RUN_ON_THE_PLANE: u64 = 100;

        let is_on_plane = self.config.topology() == Topology::Plane;
        let depends_on_its_rule = self.calls.iter().any(|call| match *call {
            Call::Expect(_) => true,
            Call::Advance(generations) | Call::Interrupt(generations) => {
                is_on_plane && generations > LONGEST_RUN_ON_THE_PLANE
            }
            _ => false,
        });
        if let Some(rule) = factory.only_rule().filter(|_| !depends_on_its_rule) {
            self.config = self.config.with_rule(rule);
        }
        factory.supports(&self.config).then_some(self)
    }

    pub(crate) fn run(&self, factory: &Factory) -> Result<(), Mismatch> {
        let mut calls_made = 0;
        let result = catch_unwind(AssertUnwindSafe(|| {
            let mut engine = factory.build(&self.config)?;
            let mut model = Model::new(&self.config, &self.start);
            engine.load(&Pattern::from_cells(self.start.iter().copied())?)?;
            compare(&*engine, &model)?;
            for call in &self.calls {
                calls_made += 1;
                call.make(&mut engine, &mut model, &self.config)?;
                compare(&*engine, &model)?;
            }
            Ok(())
        }));
        let result = result.unwrap_or_else(|panic| Err(Mismatch::panicked(&*panic)));
        result.map_err(|mismatch| Mismatch { calls_made, ..mismatch })
    }
}

impl Call {
    fn make(
        &self,
        engine: &mut Box<dyn Engine>,
        model: &mut Model,
        config: &Config,
    ) -> Result<(), Mismatch> {
        match self {
            &Self::Advance(generations) => {
                advance(engine, model, config, generations, ControlFlow::Continue(()))
            }
            &Self::Interrupt(generations) => {
                advance(engine, model, config, generations, ControlFlow::Break(()))
            }
            &Self::Set(point, alive) => {
                edit(engine.set(point, alive), model, config, &[(point, alive)])
            }
            Self::Write(origin, grid) => {
                let mut cells = Vec::new();
                for y in 0..grid.height() {
                    for x in 0..grid.width() {
                        cells.push((offset(*origin, x, y), grid.get(x, y)));
                    }
                }
                edit(engine.write(*origin, grid), model, config, &cells)
            }
            Self::Stamp(cells) | Self::Paint(cells) | Self::Erase(cells) => {
                let pattern = Pattern::from_cells(cells.iter().copied())?;
                let result = match self {
                    Self::Stamp(_) => engine.stamp(&pattern),
                    Self::Paint(_) => engine.paint(&pattern),
                    _ => engine.erase(&pattern),
                };
                let Some(mut placed) = model.wrap(cells) else {
                    return expect_range_error(result, true);
                };
                if !matches!(self, Self::Stamp(_)) {
                    placed.retain(|&cell| model.has(cell));
                }
                let alive = !matches!(self, Self::Erase(_));
                let changes: Vec<_> = placed.into_iter().map(|cell| (cell, alive)).collect();
                edit(result, model, config, &changes)
            }
            Self::Fork => fork(engine),
            Self::Load(cells, generation) => {
                let fits = cells.iter().all(|&cell| model.has(cell));
                if fits {
                    *model = Model::new(config, cells);
                    model.generation = *generation;
                }
                let pattern = Pattern::from_cells(cells.iter().copied())?;
                expect_range_error(engine.load_at(&pattern, *generation), !fits)
            }
            &Self::Overload(side) => match engine.load(&Soup::new(side, side).pattern()?) {
                Err(error) if error.kind() == ErrorKind::MemoryLimit => Ok(()),
                Err(error) => Err(error.into()),
                Ok(()) => Err("a load past the memory limit was not refused".to_owned().into()),
            },
            &Self::Read { origin, zoom, width, height } => {
                read(engine, model, origin, zoom, width, height)
            }
            &Self::ExpectMemory(least) => match engine.memory() {
                bytes if bytes >= least => Ok(()),
                bytes => {
                    Err(format!("memory() is {bytes} bytes, but these cells need {least}").into())
                }
            },
            Self::Expect(cells) => {
                same_cells("the known result", in_reading_order(cells.clone()), model.cells())
            }
        }
    }
}

fn advance(
    engine: &mut dyn Engine,
    model: &mut Model,
    config: &Config,
    generations: u64,
    answer: ControlFlow<()>,
) -> Result<(), Mismatch> {
    let start = model.generation;
    let mut polled = Vec::new();
    let result = engine.advance_with(generations, &mut |generation| {
        polled.push(generation);
        answer
    });
    let Some(target) = start.checked_add(generations) else {
        return expect_range_error(result, true);
    };
    let reached = engine.generation();
    polled.insert(0, start);
    if ![&polled[..], &[reached, target]].concat().is_sorted() {
        return Err(format!(
            "from {start} to {target} it polled with {polled:?} and reached {reached}"
        )
        .into());
    }
    if !model.advance_to(reached) {
        return Err(format!(
            "a cell left the plane after generation {}, with no error",
            model.generation
        )
        .into());
    }
    let told_to_stop = answer.is_break() && polled.len() > 1;
    match result.as_ref().map_err(Error::kind) {
        Ok(()) if told_to_stop => {
            Err("the callback cancelled the run, but the call returned Ok".to_owned().into())
        }
        Ok(()) => same("the generation", target, reached),
        Err(ErrorKind::Interrupted) if told_to_stop => Ok(()),
        // A random pattern that only just fits in the memory limit may outgrow it in the next
        // generation. So accept a memory error if the limit allows less than 8 bytes per live cell.
        Err(ErrorKind::MemoryLimit) if model.population() as u64 > config.memory_limit() / 8 => {
            Ok(())
        }
        _ => expect_range_error(
            result,
            !Model::new(config, &model.cells()).advance_to(target - reached),
        ),
    }
}

fn fork(engine: &mut Box<dyn Engine>) -> Result<(), Mismatch> {
    let twin = match engine.fork() {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(()),
        result => result?,
    };
    same("the fork's config", engine.config(), twin.config())?;
    engine.load(&Pattern::default())?;
    *engine = twin;
    Ok(())
}

/// Checks `result`, which the engine returned when asked to set `cells`. If the edit was valid and
/// succeeded, applies it to `model` too.
///
/// An edit must either change all of the cells or none. It must fail if it puts a live cell outside
/// the board or the plane's coordinate range. It may also fail if `config` has a lower memory limit
/// than the default.
fn edit(
    result: Result<(), Error>,
    model: &mut Model,
    config: &Config,
    cells: &[(Point, bool)],
) -> Result<(), Mismatch> {
    let has_low_limit = config.memory_limit() < Config::DEFAULT_MEMORY_LIMIT;
    if has_low_limit && result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit) {
        return Ok(());
    }
    let fits = cells.iter().all(|&(point, alive)| !alive || model.has(point));
    if fits {
        for &(point, alive) in cells {
            model.set(point, alive);
        }
    }
    expect_range_error(result, !fits)
}

fn expect_range_error(result: Result<(), Error>, expected: bool) -> Result<(), Mismatch> {
    match result {
        Err(error) if expected && error.kind() == ErrorKind::OutOfRange => Ok(()),
        Ok(()) if expected => Err("the call should have failed as out of range".to_owned().into()),
        other => Ok(other?),
    }
}

fn read(
    engine: &dyn Engine,
    model: &Model,
    origin: Point,
    zoom: u32,
    width: usize,
    height: usize,
) -> Result<(), Mismatch> {
    // Start with random cells in the buffer, to check that a read overwrites all of it.
    let mut view = Soup::new(width, height).grid()?;
    if zoom == 0 {
        engine.read(origin, &mut view);
    } else {
        engine.read_zoomed(origin, zoom, &mut view)?;
    }
    let squares = model.cells().into_iter().map(|cell| Point::new(cell.x >> zoom, cell.y >> zoom));
    let visible = |square: &Point| view.rect_at(origin).is_some_and(|rect| rect.contains(*square));
    let expected = in_reading_order(squares.filter(visible));
    if zoom == 0 && width * height > 0 {
        same("get", expected.contains(&origin), engine.get(origin))?;
    }
    same_cells("the viewport", expected, view.cells().map(|(x, y)| offset(origin, x, y)).collect())
}

fn compare(engine: &dyn Engine, model: &Model) -> Result<(), Mismatch> {
    same("the generation", model.generation, engine.generation())?;
    let snapshot = engine.snapshot()?;
    if snapshot != model.pattern() {
        return Err(Mismatch::wrong_cells(
            "the snapshot",
            model.cells(),
            snapshot.cells().collect(),
        ));
    }
    same("the population", model.population(), engine.population())?;
    same("the bounding box", model.bounds(), engine.bounds())?;
    let limit = engine.config().memory_limit();
    match engine.memory() {
        bytes if bytes <= limit.saturating_add(MEMORY_ALLOWANCE) => Ok(()),
        bytes => Err(format!("memory() is {bytes} bytes, over the memory limit of {limit}").into()),
    }
}

fn same<T: PartialEq + std::fmt::Debug>(
    what: &str,
    expected: T,
    actual: T,
) -> Result<(), Mismatch> {
    if expected == actual {
        return Ok(());
    }
    Err(format!("{what} should be {expected:?}, but is {actual:?}").into())
}

pub(crate) fn same_cells(
    what: &str,
    expected: Vec<Point>,
    actual: Vec<Point>,
) -> Result<(), Mismatch> {
    if expected == actual { Ok(()) } else { Err(Mismatch::wrong_cells(what, expected, actual)) }
}

pub(crate) fn offset(origin: Point, x: usize, y: usize) -> Point {
    Point::new(origin.x.saturating_add(x as i64), origin.y.saturating_add(y as i64))
}

/// Fills a `width` × `height` rectangle with random cells, and returns the live ones. `origin` is
/// the rectangle's top-left corner.
pub(crate) fn soup(origin: Point, width: usize, height: usize, seed: u64) -> Vec<Point> {
    let grid = Soup::new(width, height).with_seed(seed).grid().expect("test soups are small");
    grid.cells().map(|(x, y)| offset(origin, x, y)).collect()
}

/// Parses `rows`, a text picture such as `OO/.O`, and returns its live cells. `O` is a live cell,
/// and `/` separates the rows. The picture's top-left corner is placed at (`x`, `y`).
pub(crate) fn picture(x: i64, y: i64, rows: &str) -> Vec<Point> {
    let mut cells = Vec::new();
    for (dy, row) in rows.split('/').enumerate() {
        for (dx, _) in row.match_indices('O') {
            cells.push(offset(Point::new(x, y), dx, dy));
        }
    }
    cells
}
