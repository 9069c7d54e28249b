//! Estimates how much of a board is alive, and how much is changing, from a few samples.
//!
//! Each sample has the shape that the `sparse` engine works on: a 24×24 *tile* with a 4-cell
//! *margin* around it. The samples are placed side by side on a small board. That board is advanced
//! by four generations, which is how far `sparse` advances a tile at a time.

use life_core::internal::cost::{TILE_MARGIN, TILE_SIDE};
use life_core::{Config, Edges, Engine, Factory, Grid, Point, Result};

const SAMPLES_ACROSS: usize = 8;
const SAMPLES_DOWN: usize = 16;
const SAMPLES: usize = SAMPLES_ACROSS * SAMPLES_DOWN;

/// An estimate of how much of a board is occupied and how much is changing. Both values are
/// fractions, from 0 to 1, of the board's 24×24 tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    /// Fraction of tiles that contain a live cell or are within four cells of one.
    pub(super) occupied: f64,
    /// Fraction of tiles whose cells are different four generations later.
    pub(super) active: f64,
}

impl Survey {
    pub(super) const SAMPLES: usize = SAMPLES;

    /// Estimates how occupied and how active the board in `engine` is. Copies small samples of the
    /// board into a temporary engine built by `dense`, and advances them there. `number` acts as a
    /// seed: each value selects different sample positions.
    pub(super) fn of(engine: &dyn Engine, dense: &Factory, number: u64) -> Result<Self> {
        let side = TILE_SIDE;
        let margin = TILE_MARGIN;
        let window_side = side + 2 * margin;
        let window_columns = low_bits(window_side);
        let tile_columns = low_bits(side) << margin;

        let before = collect_samples(engine, window_side, number)?;
        let config = Config::board(before.width(), before.height(), Edges::Dead);
        let mut samples = dense.build(&config.with_rule(engine.config().rule()))?;
        samples.write(Point::ORIGIN, &before)?;
        samples.advance(margin as u64)?;
        let mut after = before.clone();
        samples.read(Point::ORIGIN, &mut after);

        let mut survey = Self::default();
        for Point { x, y: top } in (0..SAMPLES).map(|sample| corner_of(sample, window_side)) {
            let mut rows = top..top + window_side as i64;
            if rows.any(|y| before.word(x, y) & window_columns != 0) {
                survey.occupied += 1.0 / SAMPLES as f64;
            }
            let mut own_rows = top + margin as i64..top + (margin + side) as i64;
            if own_rows.any(|y| (before.word(x, y) ^ after.word(x, y)) & tile_columns != 0) {
                survey.active += 1.0 / SAMPLES as f64;
            }
        }
        Ok(survey)
    }
}

/// Returns a word whose lowest `count` bits are set, for a count from 1 to 64.
fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

fn corner_of(sample: usize, window_side: usize) -> Point {
    let column = sample % SAMPLES_ACROSS;
    let row = sample / SAMPLES_ACROSS;
    Point::new((column * window_side) as i64, (row * window_side) as i64)
}

fn collect_samples(engine: &dyn Engine, window_side: usize, number: u64) -> Result<Grid> {
    /// A constant p, known as the plastic ratio, that spreads the samples evenly over the board.
    /// Sample n is placed at the fractional parts of (n/p, n/p²), scaled to the board's size. These
    /// points are known as the R2 low-discrepancy sequence.
    const PLASTIC_RATIO: f64 = 1.324_717_957_244_746;

    let board = engine.config().topology().extent();
    let mut samples = Grid::new(SAMPLES_ACROSS * window_side, SAMPLES_DOWN * window_side)?;
    let mut window = Grid::new(window_side, window_side)?;
    for sample in 0..SAMPLES {
        let steps = number as f64 * SAMPLES as f64 + sample as f64;
        let across = (steps / PLASTIC_RATIO).fract();
        let down = (steps / (PLASTIC_RATIO * PLASTIC_RATIO)).fract();
        let x = across * board.width().saturating_sub(window_side as u64) as f64;
        let y = down * board.height().saturating_sub(window_side as u64) as f64;
        engine.read(Point::new(x as i64, y as i64), &mut window);

        let corner = corner_of(sample, window_side);
        for row in 0..window_side as i64 {
            samples.put_word(corner.x, corner.y + row, window.word(0, row), low_bits(window_side));
        }
    }
    Ok(samples)
}
