use std::fmt::Debug;
use std::ops::ControlFlow;

use crate::{Config, Grid, Pattern, Point, Rect, Result, Topology};

/// The callback of [`Engine::advance_with`]. It is given the generation reached so far.
pub type Poll<'a> = dyn FnMut(u64) -> ControlFlow<()> + 'a;

/// A universe of cells and an algorithm that steps it.
///
/// All engines give the same cells. They differ in speed, in memory, and in whether they run boards
/// or the plane. A call that fails changes nothing, except [`advance_with`](Self::advance_with) and
/// the methods built on it, which stop at a whole generation.
pub trait Engine: Debug + Send + Sync {
    /// The name of the algorithm at work. An engine that chooses among others gives its choice.
    fn name(&self) -> &str;

    /// What the engine was built for.
    fn config(&self) -> &Config;

    /// The number of generations since the engine was built or last [`load`](Self::load)ed.
    fn generation(&self) -> u64;

    /// The number of live cells.
    fn population(&self) -> u128;

    /// The box around the live cells, if there are any.
    fn bounds(&self) -> Option<Rect>;

    /// The bytes that the engine holds, which the memory limit bounds.
    fn memory(&self) -> u64;

    /// Fills `out` with the cells whose top left is `origin`. Cells off a board are dead, also on
    /// a torus.
    fn read(&self, origin: Point, out: &mut Grid);

    /// Replaces the rectangle whose top left is `origin` with `cells`, the dead ones too.
    /// [`Pattern::to_grid`] makes a pattern into such a stamp.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board or past the coordinate limit, and
    /// `MemoryLimit`.
    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()>;

    /// Replaces the whole universe with `pattern`, and starts again at generation 0. Loading
    /// `Pattern::default()` clears it.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board, and `MemoryLimit`.
    fn load(&mut self, pattern: &Pattern) -> Result<()>;

    /// A copy of the whole universe.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory for the copy.
    fn snapshot(&self) -> Result<Pattern>;

    /// Advances by exactly `generations`.
    ///
    /// During long work, `poll` is called on this thread every few milliseconds, to show progress
    /// or to cancel. Short work may end without a call.
    ///
    /// # Errors
    /// `Interrupted` if `poll` breaks; `MemoryLimit`; `OutOfRange` if a cell would pass ±2^62 or
    /// the generation would pass `u64::MAX`. In each case the cells are exactly those of
    /// [`generation`](Self::generation), and the engine can go on.
    fn advance_with(&mut self, generations: u64, poll: &mut Poll<'_>) -> Result<()>;

    /// Advances by exactly `generations`.
    ///
    /// # Errors
    /// As for [`advance_with`](Self::advance_with).
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, &mut |_| ControlFlow::Continue(()))
    }

    /// Advances by one generation.
    ///
    /// # Errors
    /// As for [`advance_with`](Self::advance_with).
    fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Whether the cell at `point` is alive.
    fn get(&self, point: Point) -> bool {
        let mut cell = Grid::single(false);
        self.read(point, &mut cell);
        cell.get(0, 0)
    }

    /// Sets the cell at `point`.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.write(point, &Grid::single(alive))
    }

    /// Fills `out` with a view from afar: a bit for each square of 2^`zoom` cells a side, set if
    /// any cell in the square is alive.
    ///
    /// `origin` counts squares, so cell (x, y) falls in bit
    /// `((x >> zoom) - origin.x, (y >> zoom) - origin.y)`. A zoom above 63 acts as 63.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the working memory.
    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        if zoom == 0 {
            self.read(origin, out);
            return Ok(());
        }
        out.clear();
        if self.config().topology() != Topology::Plane {
            return read_board_zoomed(self, origin, zoom, out);
        }
        self.snapshot()?.words().for_each(|(at, bits)| out.draw_word(origin, zoom, at, bits));
        Ok(())
    }
}

/// Reads the visible part of a board in bands, and draws the union of each square's rows.
fn read_board_zoomed<E: Engine + ?Sized>(
    engine: &E,
    origin: Point,
    zoom: u32,
    out: &mut Grid,
) -> Result<()> {
    let board = engine.config().topology().extent();
    let Some(seen) = out.rect_at(origin).and_then(|view| view.unzoomed(zoom).intersection(board))
    else {
        return Ok(());
    };
    let left = seen.origin().x;
    let mut band = Grid::new(seen.width() as usize, 64)?;
    let rows_per_square = 1 << zoom.min(6);
    for top in (seen.origin().y..=seen.last().y).step_by(64) {
        engine.read(Point::new(left, top), &mut band);
        for y in (0..64).step_by(rows_per_square) {
            for i in 0..band.row(0).len() {
                let bits = (y..y + rows_per_square).fold(0, |bits, y| bits | band.row(y)[i]);
                out.draw_word(origin, zoom, Point::new(left + i as i64 * 64, top + y as i64), bits);
            }
        }
    }
    Ok(())
}
