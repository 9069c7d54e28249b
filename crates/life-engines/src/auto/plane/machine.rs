//! Heuristics that choose the initial engine from the cells alone, before `sparse` has been timed.

use life_core::Pattern;

/// Assumed number of live cells per `sparse` tile. The engineered patterns in Golly's collection
/// have 4 to 30. If this guess is too high, `sparse` looks cheap and takes over before the cache of
/// `hashlife` has warmed up.
pub(super) const LIVE_CELLS_PER_TILE: f64 = 6.0;

/// Population up to which a pattern loads into `sparse` within a few milliseconds, however its
/// cells are arranged.
const MANY_CELLS: u128 = 1 << 16;

/// A pattern has low density if its bounding box has more than this many cells per live cell. The
/// debris that a random pattern leaves behind has about 35.
const LOW_DENSITY_AREA_PER_CELL: u128 = 32;

/// Minimum side assumed for the bounding box. This makes a long line count as low-density, since
/// the tiles that it crosses are mostly empty.
const MIN_SIDE: u64 = 64;

/// Memory per live cell, in bytes, below which a low-density pattern counts as regular. Randomly
/// scattered cells need more than this.
const MAX_BYTES_PER_REGULAR_CELL: u128 = 4;

/// Live cells per byte of memory above which a pattern must be repetitive. A random pattern needs
/// at least one bit per live cell.
const REPETITIVE_CELLS_PER_BYTE: u128 = 32;

/// Returns `true` if `pattern` looks like a *machine*: a large engineered pattern, recognised by a
/// quadtree whose squares mostly repeat. Such a pattern suits `hashlife`, and `sparse` would be
/// slow even to load it.
pub(super) fn is_machine(pattern: &Pattern) -> bool {
    let side = |cells: u64| u128::from(cells.max(MIN_SIDE));
    let area = pattern.bounds().map_or(0, |live| side(live.width()) * side(live.height()));
    let population = pattern.population();
    let bytes = u128::from(pattern.memory());
    let is_thin_and_regular = population < area / LOW_DENSITY_AREA_PER_CELL
        && bytes / MAX_BYTES_PER_REGULAR_CELL < population;
    population > MANY_CELLS
        && (is_thin_and_regular || population / REPETITIVE_CELLS_PER_BYTE > bytes)
}
