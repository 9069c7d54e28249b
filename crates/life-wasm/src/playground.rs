//! What the playground needs beyond the package. None of it is promised.

use life_engines::bitpacked::Kernel;
use life_engines::io::{self, Document};
use life_engines::render::{Canvas, Scale};
use life_engines::{Engine, Error, Grid, Pattern, Point, Rect, Soup};
use life_frontend::lesson::{Lesson, Line, Marked, RowByRow, Rows};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::universe::{Source, Universe};
use crate::values::{JsBox, MEMORY_LIMIT, Result, point, rect, to_js};

/// A selection is copied as a bit for each cell, unless it holds the whole pattern.
const MAX_SELECTED_CELLS: u128 = MEMORY_LIMIT as u128;

#[wasm_bindgen]
pub fn pattern_names() -> Vec<String> {
    io::names().map(str::to_owned).collect()
}

#[wasm_bindgen]
pub fn kernel() -> String {
    Kernel::best().to_string()
}

#[wasm_bindgen]
pub fn object_svg(apgcode: &str, rule: &str) -> Result<String> {
    Ok(life_frontend::object_svg(apgcode, rule.parse()?)?)
}

/// A board with dead edges.
#[wasm_bindgen]
pub fn soup(width: u16, height: u16, density: f64, seed: u32) -> Result<Source> {
    let soup = Soup::new(width.into(), height.into()).with_density(density).with_seed(seed.into());
    Ok(Source(life_frontend::board(soup.grid()?)?.with_name("Random soup")))
}

#[wasm_bindgen]
impl Universe {
    /// A picture of all the cells.
    pub fn png(&self) -> Result<Vec<u8>> {
        let engine = &self.0.engine;
        let mut file = Vec::new();
        Canvas::new(engine.config().topology(), engine.bounds(), Scale::PICTURE)?
            .write_png(engine, &mut file)?;
        Ok(file)
    }

    /// `cells` are an x and a y in turn. Those off a board are left out.
    pub fn paint(&mut self, cells: &[i64], alive: bool) -> Result {
        let extent = self.0.engine.config().topology().extent();
        let points = cells.chunks_exact(2).map(|cell| Point::new(cell[0], cell[1]));
        let brush = Pattern::from_cells(points.filter(|&point| extent.contains(point)))?;
        let engine = &mut self.0.engine;
        Ok(if alive { engine.paint(&brush) } else { engine.erase(&brush) }?)
    }

    /// The live cells of a box, on the plane.
    pub fn copy(&self, corners: &[i64]) -> Result<Source> {
        let cells = cells_in(&self.0.engine, rect(corners)?)?;
        Ok(Source(Document::new(cells.move_to(Point::ORIGIN)?)))
    }

    pub fn clear_box(&mut self, corners: &[i64]) -> Result {
        take(&mut self.0.engine, rect(corners)?).map(drop)
    }

    /// Turns or mirrors the cells of a box about its middle. Returns the new box.
    pub fn transform(&mut self, corners: &[i64], how: &str) -> Result<JsValue> {
        let area = rect(corners)?;
        let cells = take(&mut self.0.engine, area)?;
        let new_area = if how == "rotate" { rotated(area)? } else { area };
        if let Some(live) = cells.bounds() {
            let left = live.origin().x.abs_diff(area.origin().x);
            let top = live.origin().y.abs_diff(area.origin().y);
            let right = area.last().x.abs_diff(live.last().x);
            let bottom = area.last().y.abs_diff(live.last().y);
            // The margins of the box turn with its cells.
            let (cells, [new_left, new_top]) = match how {
                "rotate" => (cells.rotate_clockwise()?, [bottom, left]),
                "flip-left-right" => (cells.flip_left_right()?, [right, top]),
                _ => (cells.flip_top_bottom()?, [left, bottom]),
            };
            let Point { x, y } = new_area.origin();
            let corner =
                point(x.saturating_add_unsigned(new_left), y.saturating_add_unsigned(new_top))?;
            self.0.engine.stamp(&cells.move_to(corner)?)?;
        }
        to_js(&JsBox::from(new_area))
    }
}

/// Rounding towards zero makes two turns give the first box again.
fn rotated(area: Rect) -> Result<Rect> {
    let width = i128::from(area.width());
    let height = i128::from(area.height());
    let left = i128::from(area.origin().x) + (width - height) / 2;
    let top = i128::from(area.origin().y) + (height - width) / 2;
    let last = Point::checked(left + height - 1, top + width - 1)?;
    Ok(Rect::spanning(Point::checked(left, top)?, last))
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

/// Removes the cells of a box, and returns them.
fn take(engine: &mut dyn Engine, area: Rect) -> Result<Pattern> {
    let cells = cells_in(engine, area)?;
    if cells.population() == engine.population() {
        engine.load_at(&Pattern::default(), engine.generation())?;
    } else {
        engine.erase(&cells)?;
    }
    Ok(cells)
}

fn dead_cells(area: Rect) -> Result<Grid> {
    // A row takes at least a word.
    if u128::from(area.width().max(64)) * u128::from(area.height()) > MAX_SELECTED_CELLS {
        let error = Error::over_memory_limit(MEMORY_LIMIT);
        return Err(error.context("select less, or the whole pattern").into());
    }
    Ok(Grid::new(area.width() as usize, area.height() as usize)?)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Steps {
    board: Rows,
    counts: Rows,
    parity: Marks,
    signed: Marks,
    rows: Vec<Vec<LabelledRow>>,
    bits: Vec<Vec<LabelledRow>>,
    next: Rows,
}

#[derive(Serialize)]
struct Marks {
    marked: Rows,
    legend: [(i8, &'static str); 4],
    decoding: &'static str,
}

#[derive(Serialize)]
struct LabelledRow {
    cells: Vec<i8>,
    label: String,
}

/// The steps of `life explain`.
#[wasm_bindgen]
pub fn lesson(source: Source) -> Result<JsValue> {
    let marks = |marks: Marked| Marks {
        legend: marks.legend(),
        decoding: marks.decoding,
        marked: marks.marked,
    };
    let labelled = |Line { cells, label }| LabelledRow { cells, label };
    let rows = |steps: RowByRow| {
        steps.rows.into_iter().map(|lines| lines.into_iter().map(labelled).collect()).collect()
    };
    let lesson = Lesson::new(source.0)?;
    let parity = lesson.parity_marks()?;
    to_js(&Steps {
        counts: lesson.counts(),
        next: parity.next.clone(),
        parity: marks(parity),
        signed: marks(lesson.signed_marks()?),
        rows: rows(lesson.remembered_rows()?),
        bits: rows(lesson.added_words()?),
        board: lesson.board,
    })
}
