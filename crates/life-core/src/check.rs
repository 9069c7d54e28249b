//! The checks that an engine makes before it changes anything, so that all engines refuse the same
//! things in the same words. Only the author of an engine needs them.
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

/// The width, height and edges, for an engine that runs only boards.
///
/// # Errors
/// `Unsupported` on the plane, and `InvalidInput` for a board with no cells.
pub fn board(config: &Config) -> Result<(usize, usize, Edges)> {
    let (width, height, edges) = match config.topology() {
        Topology::Board { width, height, edges } => (width, height, edges),
        Topology::Plane => {
            let message = "this needs a board, and does not run the unbounded plane";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    };
    if width == 0 || height == 0 {
        let message = format!("a {} has no cells: the smallest is 1x1", config.topology());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    Ok((width, height, edges))
}

/// For an engine that is about to hold `bytes`.
///
/// # Errors
/// `MemoryLimit` if that is over the limit.
#[inline]
pub fn memory(config: &Config, bytes: u128) -> Result<()> {
    if bytes <= config.memory_limit().into() { Ok(()) } else { Err(over_limit(config, bytes)) }
}

/// For [`Engine::load_at`](crate::Engine::load_at).
///
/// # Errors
/// `OutOfRange` if a live cell is off the board.
pub fn load(config: &Config, pattern: &Pattern) -> Result<()> {
    match pattern.bounds() {
        Some(live) => fits(config.topology(), live),
        None => Ok(()),
    }
}

/// For [`Engine::write`](crate::Engine::write). Returns the part of the universe that the write
/// covers, if any: dead cells may hang over the edge.
///
/// # Errors
/// `OutOfRange` if a live cell is off the board or past the coordinate limit.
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

/// For [`Engine::set`](crate::Engine::set). Returns whether `point` is in the universe.
///
/// # Errors
/// `OutOfRange` if it is outside and `alive` is true.
pub fn set(config: &Config, point: Point, alive: bool) -> Result<bool> {
    let inside = config.topology().extent().contains(point);
    if alive && !inside {
        word(point, 1)?;
        let message = format!("the live cell at {point} is off the {}", config.topology());
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(inside)
}

/// For [`Engine::advance_with`](crate::Engine::advance_with). Returns the generation to reach.
///
/// # Errors
/// `OutOfRange` if that is past `u64::MAX`.
pub fn advance(generation: u64, generations: u64) -> Result<u64> {
    generation.checked_add(generations).ok_or_else(|| {
        let message =
            format!("generation {generation} plus {generations} is past the limit of 2^64 - 1");
        Error::new(ErrorKind::OutOfRange, message)
    })
}

/// For new cells on the plane: the one *i* to the right of `at`, for each set bit *i*.
///
/// # Errors
/// `OutOfRange` if any is past ±[`Point::LIMIT`].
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
