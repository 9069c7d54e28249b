//! The Rust implementation of the JavaScript class `Universe`.

use js_sys::Uint8Array;
use life_core::internal::with_capacity;
use life_engines::io::Document;
use life_engines::{Engine, ErrorKind, Grid, Pattern, Point, Registry, census, check};
use life_frontend::{Loaded, Overrides};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::memory::{copy_in, with_headroom, with_headroom_and_timeout, zeroed};
use crate::values::{JsBox, MEMORY_LIMIT, Result, WORDING, point, rect, to_js};

fn overrides(rule: Option<&str>, size: Option<&[usize]>, edges: Option<&str>) -> Result<Overrides> {
    let size = size.and_then(|size| Some((*size.first()?, *size.get(1)?)));
    Ok(Overrides::parse(WORDING, rule, size, edges)?.with_memory_limit(MEMORY_LIMIT))
}

/// A parsed pattern, which can be loaded as a new `Universe` or pasted into an existing one.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Source(pub(crate) Document);

#[wasm_bindgen]
impl Source {
    pub fn empty() -> Self {
        Self(Document::new(Pattern::default()))
    }

    pub fn of(
        text: &str,
        rule: Option<String>,
        size: Option<Vec<usize>>,
        edges: Option<String>,
    ) -> std::result::Result<Self, JsValue> {
        let source = life_frontend::Source::of(text);
        if let life_frontend::Source::File(_) = source {
            let message = format!("{text:?} looks like a path; pass the file's contents instead");
            return Err(js_sys::TypeError::new(&message).into());
        }
        let overrides = overrides(rule.as_deref(), size.as_deref(), edges.as_deref())?;
        Ok(Self(with_headroom(|| overrides.open(source)).map_err(JsError::from)?))
    }

    /// Parses the bytes of a pattern file. The file may specify an unsupported rule or topology,
    /// provided that the arguments override it.
    pub fn read(
        file: &Uint8Array,
        rule: Option<String>,
        size: Option<Vec<usize>>,
        edges: Option<String>,
    ) -> Result<Self> {
        let overrides = overrides(rule.as_deref(), size.as_deref(), edges.as_deref())?;
        let file = copy_in(file)?;
        Ok(Self(with_headroom(|| overrides.read(&file[..]))?))
    }

    pub fn board(cells: &Uint8Array, width: usize, height: usize) -> Result<Self> {
        Ok(Self(life_frontend::board(Grid::from_flat(&copy_in(cells)?, width, height)?)?))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Universe(pub(crate) Loaded);

#[derive(Serialize)]
struct Row<'a> {
    apgcode: &'a str,
    count: u64,
    name: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Census<'a> {
    objects: Vec<Row<'a>>,
    settles_at: Option<u64>,
}

#[wasm_bindgen]
impl Universe {
    #[wasm_bindgen(constructor)]
    pub fn new(
        source: Source,
        rule: Option<String>,
        size: Option<Vec<usize>>,
        edges: Option<String>,
        engine: &str,
        max_memory: Option<u32>,
    ) -> Result<Self> {
        let overrides = overrides(rule.as_deref(), size.as_deref(), edges.as_deref())?;
        let max_memory = max_memory.map_or(MEMORY_LIMIT, u64::from);
        let engines = Registry::builtin();
        let engine = engines.get(engine)?;
        Ok(Self(with_headroom(|| Loaded::new(overrides.apply(source.0)?, engine, max_memory))?))
    }

    /// Returns a copy of the universe's cells, rule, size and edges as a `Source`.
    pub fn to_source(&self) -> Result<Source> {
        Ok(Source(self.0.document()?))
    }

    pub fn name(&self) -> Option<String> {
        self.0.metadata.name().map(str::to_owned)
    }

    pub fn rule(&self) -> String {
        self.0.engine.config().rule().to_string()
    }

    pub fn edges(&self) -> String {
        self.0.edges()
    }

    pub fn size(&self) -> Option<Vec<usize>> {
        let (width, height, _) = check::board(self.0.engine.config()).ok()?;
        Some(vec![width, height])
    }

    pub fn generation(&self) -> u64 {
        self.0.engine.generation()
    }

    pub fn population(&self) -> u128 {
        self.0.engine.population()
    }

    pub fn bounds(&self) -> Result<JsValue> {
        to_js(&self.0.engine.bounds().map(JsBox::from))
    }

    /// Advances by `generations`, stopping early after `milliseconds`. A timeout is not an error.
    pub fn advance(&mut self, generations: u64, milliseconds: f64) -> Result {
        match with_headroom_and_timeout(milliseconds, |poll| {
            self.0.engine.advance_with(generations, poll)
        }) {
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.0.engine.get(Point::new(x, y))
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result {
        Ok(with_headroom(|| self.0.engine.set(Point::new(x, y), alive))?)
    }

    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        cells: &Uint8Array,
        width: usize,
        height: usize,
    ) -> Result {
        let grid = Grid::from_flat(&copy_in(cells)?, width, height)?;
        Ok(with_headroom(|| self.0.engine.write(Point::new(x, y), &grid))?)
    }

    pub fn stamp(&mut self, x: i64, y: i64, source: Source) -> Result {
        Ok(with_headroom(|| self.0.stamp(point(x, y)?, &source.0, WORDING))?)
    }

    pub fn clear(&mut self) -> Result {
        Ok(self.0.engine.load(&Pattern::default())?)
    }

    pub fn fill_random(&mut self, corners: Option<Vec<i64>>, density: f64, seed: u64) -> Result {
        let area = corners.as_deref().map(rect).transpose()?;
        Ok(with_headroom(|| self.0.fill_random(area, density, seed))?)
    }

    pub fn turned(&self, turn: &str, times: u8) -> Result<Source> {
        Ok(Source(with_headroom(|| self.0.turned(turn.parse()?, times))?))
    }

    pub fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.0.equals(&other.0)?)
    }

    /// Returns the coordinates of the live cells, interleaved as x0, y0, x1, y1, and so on.
    pub fn coordinates(&self) -> Result<Vec<i64>> {
        Ok(self.0.coordinates(&mut |_| std::ops::ControlFlow::Continue(()))?)
    }

    /// Replaces all cells with the given live cells. `bytes` is a byte view of a `BigInt64Array` of
    /// interleaved x and y coordinates.
    pub fn load_coordinates(&mut self, bytes: &Uint8Array) -> Result {
        let mut coordinates = with_capacity(bytes.length() as usize / 8)?;
        coordinates.extend(copy_in(bytes)?.as_chunks().0.iter().copied().map(i64::from_le_bytes));
        Ok(with_headroom(|| self.0.load_coordinates(&coordinates))?)
    }

    /// Writes a zoomed-out view to `out`, with one byte per square of `2^zoom` × `2^zoom` cells.
    /// The byte is 1 if the square contains a live cell, and otherwise 0.
    ///
    /// The view starts at (`x`, `y`). Its position and size are measured in squares, and the length
    /// of `out` must be `width * height`.
    pub fn view(
        &self,
        out: &Uint8Array,
        x: i64,
        y: i64,
        width: usize,
        height: usize,
        zoom: u32,
    ) -> Result {
        let mut grid = Grid::new(width, height)?;
        self.0.engine.read_zoomed(Point::new(x, y), zoom, &mut grid)?;
        let mut cells = zeroed(width * height)?;
        grid.copy_to(&mut cells, 0, 1)?;
        out.copy_from(&cells);
        Ok(())
    }

    /// Serialises the pattern in `format`. Returns any warnings, followed by the file's text as the
    /// last element.
    pub fn text(&self, format: &str) -> Result<Vec<String>> {
        let (text, mut warnings) = self.0.text(format.parse()?)?;
        warnings.push(text);
        Ok(warnings)
    }

    pub fn info(&self, max_generations: Option<u64>, milliseconds: f64) -> Result<JsValue> {
        let info = with_headroom_and_timeout(milliseconds, |poll| {
            census::describe(&mut self.0.engine.fork()?, max_generations, poll)
        })?;
        to_js(&info)
    }

    pub fn census(&self, max_generations: Option<u64>) -> Result<JsValue> {
        let generations = max_generations.unwrap_or(census::DEFAULT_GENERATIONS);
        let ash = with_headroom_and_timeout(f64::INFINITY, |poll| {
            census::census_with(&mut self.0.engine.fork()?, generations, poll)
        })?;
        let mut objects = Vec::new();
        for object in ash.objects() {
            objects.push(Row {
                apgcode: object.apgcode(),
                count: object.count(),
                name: object.name(),
            });
        }
        to_js(&Census { objects, settles_at: ash.settles_at() })
    }
}
