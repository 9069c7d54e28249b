//! Validation that an engine performs before changing its state, so that all engines reject the
//! same inputs with the same messages. These functions are needed only to implement an engine.
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! use life_engines::{Config, Edges, Point, check};
//!
//! let config = Config::board(8, 8, Edges::Dead);
//! let error = check::set(&config, Point::new(8, 0), true).unwrap_err();
//! assert_eq!(error.to_string(), "the live cell at (8, 0) is off the 8x8 board");
//! ```

use alloc::borrow::ToOwned;
use alloc::format;

use crate::geometry::check_word;
use crate::memory::too_large;
use crate::{Config, Edges, Error, ErrorKind, Grid, Pattern, Point, Rect, Result, Topology};

/// Checks that `config` describes a finite, non-empty board, and returns its width, height and
/// edges.
///
/// # Errors
/// Returns `Unsupported` for the unbounded plane, or `InvalidInput` if the width or height is 0.
pub fn board(config: &Config) -> Result<(usize, usize, Edges)> {
    let (width, height, edges) = match config.topology() {
        Topology::Board { width, height, edges } => (width, height, edges),
        Topology::Plane => {
            let message = "a finite board is required; the unbounded plane is not supported";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    };
    if width == 0 || height == 0 {
        let message = format!("a {} has no cells: the smallest is 1x1", config.topology());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    Ok((width, height, edges))
}

/// Checks that a total memory use of `bytes` is within the memory limit. Call this before
/// allocating.
///
/// # Errors
/// Returns `MemoryLimit` if `bytes` exceeds the limit.
#[inline]
pub fn memory(config: &Config, bytes: u128) -> Result<()> {
    if bytes <= config.memory_limit().into() { Ok(()) } else { Err(over_limit(config, bytes)) }
}

/// Checks that `pattern` fits in the universe, as [`Engine::load_at`](crate::Engine::load_at)
/// requires.
///
/// # Errors
/// Returns `OutOfRange` if a live cell is outside the board.
pub fn load(config: &Config, pattern: &Pattern) -> Result<()> {
    match pattern.bounds() {
        Some(live) => fits(config.topology(), live),
        None => Ok(()),
    }
}

/// Validates the arguments of [`Engine::write`](crate::Engine::write). Returns the part of the
/// written rectangle that is inside the universe, if any. Dead cells may extend past the edge.
///
/// # Errors
/// Returns `OutOfRange` if a live cell is outside the board or beyond the coordinate limit.
pub fn write(config: &Config, origin: Point, cells: &Grid) -> Result<Option<Rect>> {
    let covered = cells.rect_at(origin);
    let inside = covered.and_then(|rect| rect.intersection(config.topology().extent()));
    if inside != covered
        && let Some(live) = cells.bounds()
    {
        fits(config.topology(), live.moved(origin.x.into(), origin.y.into())?)?;
    }
    Ok(inside)
}

/// Validates the arguments of [`Engine::set`](crate::Engine::set). Returns whether `point` is
/// inside the universe.
///
/// # Errors
/// Returns `OutOfRange` if `point` is outside the universe and `alive` is true.
pub fn set(config: &Config, point: Point, alive: bool) -> Result<bool> {
    let inside = config.topology().extent().contains(point);
    if alive && !inside {
        word(point, 1)?;
        let message = format!("the live cell at {point} is off the {}", config.topology());
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(inside)
}

/// Returns the target generation of [`Engine::advance_with`](crate::Engine::advance_with),
/// `generation + generations`, checking for overflow.
///
/// # Errors
/// Returns `OutOfRange` if the sum exceeds `u64::MAX`.
pub fn advance(generation: u64, generations: u64) -> Result<u64> {
    generation.checked_add(generations).ok_or_else(|| {
        let message =
            format!("generation {generation} plus {generations} exceeds the limit of 2^64 - 1");
        Error::new(ErrorKind::OutOfRange, message)
    })
}

/// Checks that up to 64 new cells on the plane are within the coordinate limit. Each set bit *i* of
/// `bits` is the cell *i* columns to the right of `at`.
///
/// # Errors
/// Returns `OutOfRange` if a coordinate of a live cell exceeds ±[`Point::LIMIT`].
#[inline]
pub fn word(at: Point, bits: u64) -> Result<()> {
    check_word(at, bits)
}

fn fits(topology: Topology, live: Rect) -> Result<()> {
    if topology.extent().intersection(live) == Some(live) {
        return Ok(());
    }
    let (first, last) = (live.origin(), live.last());
    let message = format!("the live cells span {first} to {last}, which is off the {topology}");
    Err(Error::new(ErrorKind::OutOfRange, message))
}

#[cold]
fn over_limit(config: &Config, bytes: u128) -> Error {
    let subject = match config.topology() {
        Topology::Plane => "the pattern".to_owned(),
        board @ Topology::Board { .. } => format!("a {board}"),
    };
    too_large(&subject, bytes, config.memory_limit())
}
