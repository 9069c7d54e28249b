//! Estimates how much of a board is alive, and how much is changing, from a few samples.
//!
//! Each sample is what `sparse` would see: a tile with its margin. They are laid side by side on a
//! small board, which goes through the four generations of a visit.

use life_core::{Config, Edges, Engine, Factory, Grid, Point, Result};

pub(super) const TILE: usize = 24;
const MARGIN: usize = 4;
const WINDOW: usize = TILE + 2 * MARGIN;
const TILE_COLUMNS: u64 = ((1 << TILE) - 1) << MARGIN;
const WINDOW_COLUMNS: u64 = (1 << WINDOW) - 1;

const SAMPLES_ACROSS: usize = 8;
const SAMPLES_DOWN: usize = 16;
const SAMPLES: usize = SAMPLES_ACROSS * SAMPLES_DOWN;

/// Shares of the tiles, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    /// Those that can see a live cell.
    pub(super) occupied: f64,
    /// Those that a visit would change.
    pub(super) active: f64,
}

impl Survey {
    /// `dense` steps the samples. Each `number` looks at other places.
    pub(super) fn of(engine: &dyn Engine, dense: &Factory, number: u64) -> Result<Self> {
        let before = collect_samples(engine, number)?;
        let config = Config::board(before.width(), before.height(), Edges::Dead);
        let mut samples = dense.build(&config.with_rule(engine.config().rule()))?;
        samples.write(Point::ORIGIN, &before)?;
        samples.advance(MARGIN as u64)?;
        let mut after = before.clone();
        samples.read(Point::ORIGIN, &mut after);

        let mut survey = Self::default();
        for Point { x, y: top } in (0..SAMPLES).map(corner_of) {
            let mut rows = top..top + WINDOW as i64;
            if rows.any(|y| before.word(x, y) & WINDOW_COLUMNS != 0) {
                survey.occupied += 1.0 / SAMPLES as f64;
            }
            let mut own_rows = top + MARGIN as i64..top + (MARGIN + TILE) as i64;
            if own_rows.any(|y| (before.word(x, y) ^ after.word(x, y)) & TILE_COLUMNS != 0) {
                survey.active += 1.0 / SAMPLES as f64;
            }
        }
        Ok(survey)
    }
}

fn corner_of(sample: usize) -> Point {
    let column = sample % SAMPLES_ACROSS;
    let row = sample / SAMPLES_ACROSS;
    Point::new((column * WINDOW) as i64, (row * WINDOW) as i64)
}

fn collect_samples(engine: &dyn Engine, number: u64) -> Result<Grid> {
    /// Steps of its inverse and of that squared spread points evenly over a square.
    const PLASTIC_RATIO: f64 = 1.324_717_957_244_746;

    let board = engine.config().topology().extent();
    let mut samples = Grid::new(SAMPLES_ACROSS * WINDOW, SAMPLES_DOWN * WINDOW)?;
    let mut window = Grid::new(WINDOW, WINDOW)?;
    for sample in 0..SAMPLES {
        let steps = number as f64 * SAMPLES as f64 + sample as f64;
        let across = (steps / PLASTIC_RATIO).fract();
        let down = (steps / (PLASTIC_RATIO * PLASTIC_RATIO)).fract();
        let x = across * (board.width() - WINDOW as u64) as f64;
        let y = down * (board.height() - WINDOW as u64) as f64;
        engine.read(Point::new(x as i64, y as i64), &mut window);

        let corner = corner_of(sample);
        for row in 0..WINDOW as i64 {
            samples.put_word(corner.x, corner.y + row, window.word(0, row), WINDOW_COLUMNS);
        }
    }
    Ok(samples)
}
