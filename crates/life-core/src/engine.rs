//! The [`Engine`] trait and its provided methods.

use alloc::boxed::Box;
use alloc::format;
use core::fmt::Debug;
use core::ops::ControlFlow;

use crate::{
    Config, Edges, Error, ErrorKind, Grid, Pattern, Point, Rect, Result, Topology, brush, check,
};

/// Progress and cancellation callback for [`Engine::advance_with`]. The callback receives the
/// generation reached so far, and returns [`ControlFlow::Break`] to cancel.
///
/// An engine calls the callback after each [tick](crate::tick), about a millisecond of work.
pub type Poll<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// A universe of cells, together with an algorithm that advances it.
///
/// All engines compute identical results. They differ in speed, in memory use, and in whether they
/// support finite boards or the unbounded plane. A method that fails leaves the engine unchanged.
/// The exceptions are [`advance_with`](Self::advance_with) and the methods built on it, which stop
/// at a completed generation.
pub trait Engine: Debug + Send + Sync {
    /// Returns the name of the algorithm in use. An engine that delegates to other engines returns
    /// the name of the engine that it has currently selected.
    fn name(&self) -> &str;

    /// Returns the configuration that the engine was built with.
    fn config(&self) -> &Config;

    /// Returns the current generation number. The count starts at 0, or at the value passed to
    /// [`load_at`](Self::load_at).
    fn generation(&self) -> u64;

    /// Returns the number of live cells.
    fn population(&self) -> u128;

    /// Returns the bounding box of the live cells, or `None` if there are none.
    fn bounds(&self) -> Option<Rect>;

    /// Returns the engine's memory use in bytes, as counted against the memory limit.
    ///
    /// The result may exceed the limit by up to 16 KiB. The conformance test suite allows this
    /// margin for an engine's fixed-size bookkeeping.
    fn memory(&self) -> u64;

    /// Copies a rectangle of the universe into `out`. The rectangle has the size of `out`, and its
    /// top-left cell is `origin`. Cells outside a board read as dead, even on a torus.
    fn read(&self, origin: Point, out: &mut Grid);

    /// Overwrites the rectangle whose top-left cell is `origin` with `cells`, including dead cells.
    /// The rectangle does not wrap around on a torus. To wrap around, or to add live cells without
    /// clearing any, use [`stamp`](Self::stamp).
    ///
    /// # Errors
    /// Returns `OutOfRange` if a live cell is outside the board or beyond the coordinate limit, or
    /// `MemoryLimit` if memory runs out.
    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()>;

    /// Replaces the whole universe with `pattern`, and sets the generation number to `generation`.
    /// Combine this method with [`snapshot`](Self::snapshot) to undo steps or resume a saved run.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a live cell is outside the board, or `MemoryLimit` if memory runs
    /// out.
    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()>;

    /// Returns a copy of all live cells.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if the copy cannot be allocated.
    fn snapshot(&self) -> Result<Pattern>;

    /// Advances by exactly `generations`, with a callback for progress and cancellation.
    ///
    /// `poll` is called on the calling thread after each [tick](crate::tick), which is about a
    /// millisecond of work. On a huge board the calls are further apart, and a short computation
    /// may finish without calling `poll` at all.
    ///
    /// # Errors
    /// Returns `Interrupted` if `poll` cancels, `MemoryLimit` if memory runs out, or `OutOfRange`
    /// if a coordinate would exceed ±2^62 or the generation would exceed `u64::MAX`. After any of
    /// these errors, the engine holds the exact state of the generation that
    /// [`generation`](Self::generation) reports, and remains usable.
    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()>;

    /// Advances by exactly `generations`.
    ///
    /// # Errors
    /// Returns the same errors as [`advance_with`](Self::advance_with).
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, &mut |_| ControlFlow::Continue(()))
    }

    /// Advances by one generation.
    ///
    /// # Errors
    /// Returns the same errors as [`advance_with`](Self::advance_with).
    fn step(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Replaces the whole universe with `pattern`, and resets the generation number to 0. Loading
    /// `Pattern::default()` clears the universe.
    ///
    /// # Errors
    /// Returns the same errors as [`load_at`](Self::load_at).
    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.load_at(pattern, 0)
    }

    /// Returns `true` if the cell at `point` is alive.
    fn get(&self, point: Point) -> bool {
        let mut cell = Grid::single(false);
        self.read(point, &mut cell);
        cell.get(0, 0)
    }

    /// Sets the cell at `point`.
    ///
    /// # Errors
    /// Returns the same errors as [`write`](Self::write).
    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.write(point, &Grid::single(alive))
    }

    /// Adds the live cells of `pattern` to the universe, at the pattern's own coordinates. On a
    /// torus the cells wrap around. Time and memory depend on the live cells of `pattern`, not on
    /// the distances between them.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a live cell is outside the board or the pattern is larger than the
    /// torus, or `MemoryLimit` if memory runs out.
    fn stamp(&mut self, pattern: &Pattern) -> Result<()> {
        match self.config().topology() {
            Topology::Board { edges: Edges::Wrap, .. } => {}
            Topology::Board { edges: Edges::Dead, .. } | Topology::Plane => {
                check::load(self.config(), pattern)?
            }
        }
        self.paint(pattern)
    }

    /// Draws the live cells of `pattern` onto the universe, leaving all other cells unchanged. On a
    /// board with dead edges, cells outside the board are ignored. On a torus, they wrap around.
    ///
    /// # Errors
    /// Returns `OutOfRange` if the pattern is larger than the torus, or `MemoryLimit` if memory
    /// runs out.
    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        brush::apply(self, pattern, true)
    }

    /// Kills the engine's cell at each position where `pattern` has a live cell. Cells outside the
    /// board are ignored or wrap around, as in [`paint`](Self::paint).
    ///
    /// # Errors
    /// Returns the same errors as [`paint`](Self::paint).
    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        brush::apply(self, pattern, false)
    }

    /// Creates an independent copy of the engine, with the same cells and generation. The copy has
    /// the same memory limit, but its memory is counted separately.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if memory runs out. The default implementation always returns
    /// `Unsupported`. All built-in engines override it, as do engines created by
    /// [`bytes::factory`](crate::bytes::factory).
    fn fork(&self) -> Result<Box<dyn Engine>> {
        let message = format!("the engine `{}` cannot be forked", self.name());
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Fills `out` with a zoomed-out view. Each bit represents a square of 2^`zoom` × 2^`zoom`
    /// cells, and is set if any cell in that square is alive.
    ///
    /// `origin` is measured in squares, so cell (x, y) maps to bit
    /// `((x >> zoom) - origin.x, (y >> zoom) - origin.y)`. A zoom above 63 is treated as 63.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if a temporary buffer cannot be allocated.
    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        if zoom == 0 {
            self.read(origin, out);
            return Ok(());
        }
        out.clear();
        match self.config().topology() {
            Topology::Board { .. } => read_board_zoomed(self, origin, zoom, out),
            Topology::Plane => {
                for (at, bits) in self.snapshot()?.words() {
                    out.draw_word(origin, zoom, at, bits);
                }
                Ok(())
            }
        }
    }
}

/// Forwards every method, so that the `Box<dyn Engine>` returned by a factory can be passed to code
/// that is generic over [`Engine`].
#[rustfmt::skip]
#[warn(clippy::missing_trait_methods)]
impl<E: Engine + ?Sized> Engine for Box<E> {
    fn name(&self) -> &str { (**self).name() }
    fn config(&self) -> &Config { (**self).config() }
    fn generation(&self) -> u64 { (**self).generation() }
    fn population(&self) -> u128 { (**self).population() }
    fn bounds(&self) -> Option<Rect> { (**self).bounds() }
    fn memory(&self) -> u64 { (**self).memory() }
    fn read(&self, origin: Point, out: &mut Grid) { (**self).read(origin, out) }
    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> { (**self).write(origin, cells) }
    fn load(&mut self, pattern: &Pattern) -> Result<()> { (**self).load(pattern) }
    fn snapshot(&self) -> Result<Pattern> { (**self).snapshot() }
    fn advance(&mut self, generations: u64) -> Result<()> { (**self).advance(generations) }
    fn step(&mut self) -> Result<()> { (**self).step() }
    fn stamp(&mut self, pattern: &Pattern) -> Result<()> { (**self).stamp(pattern) }
    fn paint(&mut self, pattern: &Pattern) -> Result<()> { (**self).paint(pattern) }
    fn erase(&mut self, pattern: &Pattern) -> Result<()> { (**self).erase(pattern) }
    fn fork(&self) -> Result<Box<dyn Engine>> { (**self).fork() }
    fn get(&self, point: Point) -> bool { (**self).get(point) }
    fn set(&mut self, point: Point, alive: bool) -> Result<()> { (**self).set(point, alive) }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        (**self).load_at(pattern, generation)
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        (**self).advance_with(generations, poll)
    }

    fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
        (**self).read_zoomed(origin, zoom, out)
    }
}

/// Implements [`Engine::read_zoomed`] for a finite board. Reads the visible area in horizontal
/// bands, ORs together the rows that map to the same output row, and draws the result.
fn read_board_zoomed<E: Engine + ?Sized>(
    engine: &E,
    origin: Point,
    zoom: u32,
    out: &mut Grid,
) -> Result<()> {
    /// Approximate number of cells to read from the engine per call, as one band of rows. Engines
    /// read fastest when asked for many rows at once, but the band should fit in the CPU cache.
    const CELLS_PER_BAND: u64 = 1 << 21;

    let board = engine.config().topology().extent();
    let Some(visible) =
        out.rect_at(origin).and_then(|view| view.unzoomed(zoom).intersection(board))
    else {
        return Ok(());
    };
    let left = visible.origin().x;
    let band_rows =
        (CELLS_PER_BAND / visible.width()).clamp(1, visible.height()).next_multiple_of(64);
    let mut band = Grid::new(visible.width() as usize, band_rows as usize)?;
    let stride = band.width().div_ceil(64);
    let rows_per_square = 1 << zoom.min(6);
    for top in (visible.origin().y..=visible.last().y).step_by(band.height()) {
        engine.read(Point::new(left, top), &mut band);
        let squares = band.as_words_mut().chunks_mut(rows_per_square * stride);
        for (y, rows) in (top..).step_by(rows_per_square).zip(squares) {
            let (union, others) = rows.split_at_mut(stride);
            for row in others.chunks(stride) {
                union.iter_mut().zip(row).for_each(|(union, word)| *union |= word);
            }
            for (x, &bits) in (left..).step_by(64).zip(&*union).filter(|&(_, &bits)| bits != 0) {
                out.draw_word(origin, zoom, Point::new(x, y), bits);
            }
        }
    }
    Ok(())
}
