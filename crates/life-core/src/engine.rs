use alloc::boxed::Box;
use alloc::format;
use core::fmt::Debug;
use core::ops::ControlFlow;

use crate::{
    Config, Edges, Error, ErrorKind, Grid, Pattern, Point, Rect, Result, Topology, brush, check,
};

/// The callback of [`Engine::advance_with`]. It is given the generation reached so far.
///
/// An engine calls it after each [tick](crate::tick) of work.
pub type Poll<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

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

    /// The generation of the cells. It starts at 0, or where [`load_at`](Self::load_at) puts it.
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

    /// Replaces the rectangle whose top left is `origin` with `cells`, the dead ones too. It does
    /// not wrap on a torus. [`stamp`](Self::stamp) does, and only adds cells.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board or past the coordinate limit, and
    /// `MemoryLimit`.
    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()>;

    /// Replaces the whole universe with `pattern`, and counts on from `generation`. With
    /// [`snapshot`](Self::snapshot), this undoes steps or resumes a saved run.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board, and `MemoryLimit`.
    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()>;

    /// A copy of the whole universe.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory for the copy.
    fn snapshot(&self) -> Result<Pattern>;

    /// Advances by exactly `generations`.
    ///
    /// During long work, `poll` is called on this thread after each [tick](crate::tick), about a
    /// millisecond of work, to show progress or to cancel. On a huge board the calls are further
    /// apart, and short work may end without one.
    ///
    /// # Errors
    /// `Interrupted` if `poll` breaks; `MemoryLimit`; `OutOfRange` if a cell would pass ±2^62 or
    /// the generation would pass `u64::MAX`. In each case the cells are exactly those of
    /// [`generation`](Self::generation), and the engine can go on.
    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()>;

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

    /// Replaces the whole universe with `pattern`, and starts again at generation 0. Loading
    /// `Pattern::default()` clears it.
    ///
    /// # Errors
    /// As for [`load_at`](Self::load_at).
    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.load_at(pattern, 0)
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

    /// Adds the live cells of `pattern`, where they are, to those of the universe. On a torus
    /// they wrap around. Its time and memory follow those cells, however far apart they are.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board or the pattern is larger than the torus, and
    /// `MemoryLimit`.
    fn stamp(&mut self, pattern: &Pattern) -> Result<()> {
        match self.config().topology() {
            Topology::Board { edges: Edges::Wrap, .. } => {}
            Topology::Board { edges: Edges::Dead, .. } | Topology::Plane => {
                check::load(self.config(), pattern)?
            }
        }
        self.paint(pattern)
    }

    /// Brings the cells under `pattern` to life, as a brush does. What hangs over a dead edge is
    /// left out, and what hangs over the edge of a torus wraps around.
    ///
    /// # Errors
    /// `OutOfRange` if the pattern is larger than the torus, and `MemoryLimit`.
    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        brush::apply(self, pattern, true)
    }

    /// Kills the cells that [`paint`](Self::paint) would bring to life.
    ///
    /// # Errors
    /// As for [`paint`](Self::paint).
    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        brush::apply(self, pattern, false)
    }

    /// A second engine with the same cells and generation, independent of this one. It has a memory
    /// limit of its own, of the same size.
    ///
    /// # Errors
    /// `MemoryLimit`, and `Unsupported` from an engine that does not override this method. The
    /// built-in engines all do, and so do those made by [`bytes::factory`](crate::bytes::factory).
    fn fork(&self) -> Result<Box<dyn Engine>> {
        let message = format!("the engine `{}` cannot be forked", self.name());
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Fills `out` with a zoomed-out view: a bit for each square of 2^`zoom` cells a side, set if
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

/// A factory's `Box<dyn Engine>` can be passed wherever an engine is wanted.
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

/// Reads the visible part of a board in bands of rows, and draws the union of each square's rows.
fn read_board_zoomed<E: Engine + ?Sized>(
    engine: &E,
    origin: Point,
    zoom: u32,
    out: &mut Grid,
) -> Result<()> {
    /// Engines read tall bands fastest, but a band should stay in the cache.
    const CELLS_PER_BAND: u64 = 1 << 21;

    let board = engine.config().topology().extent();
    let Some(seen) = out.rect_at(origin).and_then(|view| view.unzoomed(zoom).intersection(board))
    else {
        return Ok(());
    };
    let left = seen.origin().x;
    let band_rows = (CELLS_PER_BAND / seen.width()).clamp(1, seen.height()).next_multiple_of(64);
    let mut band = Grid::new(seen.width() as usize, band_rows as usize)?;
    let stride = band.width().div_ceil(64);
    let rows_per_square = 1 << zoom.min(6);
    for top in (seen.origin().y..=seen.last().y).step_by(band.height()) {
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
