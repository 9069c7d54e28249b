//! WebAssembly exports that only the playground web page uses. The npm package is built without
//! this module.

use life_engines::io::{self, Document};
use life_engines::render::{Canvas, Scale};
use life_engines::{Engine, Error, Grid, Pattern, Point, Rect, Soup};
use life_frontend::lesson::{self, Method};
use wasm_bindgen::prelude::*;

use crate::memory::{with_headroom, zeroed};
use crate::universe::{Source, Universe};
use crate::values::{MEMORY_LIMIT, Result, rect, to_js};

/// Maximum area, in cells, of a rectangle that the user has selected to copy or clear. The limit
/// exists because the rectangle is read into a grid with one bit per cell. It does not apply if the
/// rectangle contains the whole pattern.
const MAX_SELECTED_CELLS: u128 = MEMORY_LIMIT as u128;

#[wasm_bindgen]
pub fn pattern_names() -> Vec<String> {
    io::names().map(str::to_owned).collect()
}

#[wasm_bindgen]
pub fn object_svg(apgcode: &str, rule: &str) -> Result<String> {
    Ok(life_frontend::object_svg(apgcode, rule.parse()?)?)
}

/// Creates a board with dead edges, filled with random cells.
#[wasm_bindgen]
pub fn soup(width: u16, height: u16, density: f64, seed: u32) -> Result<Source> {
    let soup = Soup::new(width.into(), height.into()).with_density(density).with_seed(seed.into());
    Ok(Source(life_frontend::board(soup.grid()?)?.with_name("Random soup")))
}

#[wasm_bindgen]
impl Universe {
    pub fn comments(&self) -> Vec<String> {
        self.0.metadata.comments().to_vec()
    }

    pub fn engine(&self) -> String {
        self.0.engine.name().to_owned()
    }

    pub fn has_stated_rule(&self) -> bool {
        io::internal::has_stated_rule(&self.0.metadata)
    }

    /// Returns a zoomed-out view with one byte per square of `2^zoom` × `2^zoom` cells. Unlike in
    /// `view`, the byte says how much of the square is occupied. 0 means empty. Other values run
    /// from 1 (full) to 16 (one sixteenth occupied).
    pub fn shades(
        &self,
        x: i64,
        y: i64,
        width: usize,
        height: usize,
        zoom: u32,
    ) -> Result<Vec<u8>> {
        // Estimate how full each square is by dividing it into up to 4×4 smaller squares (`parts`),
        // and counting those that contain a live cell.
        let detail = zoom.min(2);
        let side = 1 << detail;
        let mut parts = Grid::new(width * side, height * side)?;
        let first_part = Point::new(x << detail, y << detail);
        self.0.engine.read_zoomed(first_part, zoom - detail, &mut parts)?;

        let mut shades = zeroed(width * height)?;
        if detail == 0 {
            parts.copy_to(&mut shades, 0, 1)?;
            return Ok(shades);
        }
        for (square_y, row) in shades.chunks_mut(width.max(1)).enumerate() {
            for (index, squares) in row.chunks_mut(64 / side).enumerate() {
                let mut words = [0; 4];
                for (line, word) in words[..side].iter_mut().enumerate() {
                    *word = parts.word(64 * index as i64, (square_y * side + line) as i64);
                }
                if words != [0; 4] {
                    shade_squares(squares, words, side);
                }
            }
        }
        Ok(shades)
    }

    pub fn has_b0(&self) -> bool {
        self.0.engine.config().rule().has_b0()
    }

    pub fn has_a_rule_for_a_census(&self) -> bool {
        self.0.has_a_rule_for_a_census()
    }

    /// Renders the whole pattern as a PNG image.
    pub fn png(&self) -> Result<Vec<u8>> {
        let engine = &self.0.engine;
        let mut file = Vec::new();
        Canvas::new(engine.config().topology(), engine.bounds(), Scale::PICTURE)?
            .write_png(engine, &mut file)?;
        Ok(file)
    }

    /// Sets the given cells to `alive`. `cells` contains interleaved coordinates: x0, y0, x1, y1,
    /// and so on. Cells outside a bounded board are ignored.
    pub fn paint(&mut self, cells: &[i64], alive: bool) -> Result {
        // Filter out cells beyond the edges, because on a torus the engine would wrap them around.
        let extent = self.0.engine.config().topology().extent();
        let points = cells.chunks_exact(2).map(|cell| Point::new(cell[0], cell[1]));
        let brush = Pattern::from_cells(points.filter(|&point| extent.contains(point)))?;
        let engine = &mut self.0.engine;
        Ok(with_headroom(|| if alive { engine.paint(&brush) } else { engine.erase(&brush) })?)
    }

    /// Returns the live cells in a rectangle as a pattern on the unbounded plane, keeping their
    /// coordinates. `corners` is `[left, top, right, bottom]`.
    pub fn copy(&self, corners: &[i64]) -> Result<Source> {
        Ok(Source(Document::new(cells_in(&self.0.engine, rect(corners)?)?)))
    }

    pub fn clear_box(&mut self, corners: &[i64]) -> Result {
        let engine = &mut self.0.engine;
        let cells = cells_in(engine, rect(corners)?)?;
        if cells.population() == engine.population() {
            return Ok(engine.load_at(&Pattern::default(), engine.generation())?);
        }
        Ok(engine.erase(&cells)?)
    }
}

/// Shades a row of pixels in a zoomed-out view. `squares` holds one byte per pixel.
///
/// `words` is a more detailed bitmap of the same pixels, with one bitmap row per word. Each pixel
/// corresponds to `side` × `side` bits, and a bit is set if its area contains a live cell. The
/// pixel gets a value from 1 (all its bits are set) to 16 (one sixteenth are set). It is left
/// unchanged if none are set.
fn shade_squares(squares: &mut [u8], words: [u64; 4], side: usize) {
    let sixteenths_per_part = (16 / (side * side)) as u8;
    for (index, square) in squares.iter_mut().enumerate() {
        let line = |word: u64| (word >> (index * side)) & ((1 << side) - 1);
        let parts = words.iter().fold(0, |parts, &word| parts << 4 | line(word));
        if parts != 0 {
            *square = 17 - parts.count_ones() as u8 * sixteenths_per_part;
        }
    }
}

fn cells_in(engine: &dyn Engine, area: Rect) -> Result<Pattern> {
    let Some(part) = engine.bounds().and_then(|live| live.intersection(area)) else {
        return Ok(Pattern::default());
    };
    if engine.bounds() == Some(part) {
        return Ok(engine.snapshot()?);
    }
    let mut grid = dead_cells(part)?;
    engine.read(part.origin(), &mut grid);
    Ok(Pattern::from_grid(part.origin(), grid)?)
}

fn dead_cells(area: Rect) -> Result<Grid> {
    // A `Grid` row occupies at least one 64-bit word, however narrow the area is.
    if u128::from(area.width().max(64)) * u128::from(area.height()) > MAX_SELECTED_CELLS {
        let error = Error::over_memory_limit(MEMORY_LIMIT);
        return Err(error.context("the selected part of the pattern is too large").into());
    }
    Ok(Grid::new(area.width() as usize, area.height() as usize)?)
}

/// A step-by-step explanation of how one generation of a small board is computed.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Lesson(lesson::Lesson);

#[wasm_bindgen]
impl Lesson {
    #[wasm_bindgen(constructor)]
    pub fn new(source: Source) -> Result<Self> {
        Ok(Self(lesson::Lesson::new(source.0)?))
    }

    pub fn board(&self) -> Result<JsValue> {
        to_js(&self.0.board)
    }

    /// Returns step `index` of the explanation of how the algorithm named `method` computes a
    /// generation. Returns the last step if `index` is too large.
    pub fn step(&self, method: &str, index: u32) -> Result<JsValue> {
        let step = self.0.step(method.parse::<Method>()?, index as usize)?;
        Ok(serde_wasm_bindgen::to_value(&step)?)
    }
}
