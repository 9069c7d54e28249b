//! Heuristics that choose whether a pattern starts in the `sparse` or the `hashlife` engine. They
//! look only at the cells, because the cost of running the pattern in `sparse` is not yet known.

use life_core::Pattern;

/// Assumed number of live cells in each 24×24 tile of the `sparse` engine, used to estimate that
/// engine's cost from a population. The engineered patterns that come with the Golly simulator have
/// 4 to 30 live cells per tile.
///
/// If this guess is too high, the cost is underestimated, and `auto` switches from `hashlife` to
/// `sparse` before the `hashlife` cache has warmed up.
pub(super) const LIVE_CELLS_PER_TILE: f64 = 6.0;

/// Largest population that the `sparse` engine loads within a few milliseconds, however the cells
/// are arranged.
const MANY_CELLS: u128 = 1 << 16;

/// A pattern counts as low-density if the area of its bounding box, divided by its population,
/// exceeds this value. For comparison, the ratio is about 35 for the debris that a random pattern
/// leaves behind.
const LOW_DENSITY_AREA_PER_CELL: u128 = 32;

/// Minimum width and height, in cells, assumed for a bounding box when a pattern's density is
/// computed. A long, thin line then counts as low-density. This reflects how the `sparse` engine
/// stores such a line: in 24×24 tiles that are mostly empty.
const MIN_SIDE: u64 = 64;

/// A low-density pattern is assumed to consist of repeated parts if it takes fewer than this many
/// bytes of memory per live cell. Repeated parts share storage, so they take less memory than
/// randomly scattered cells.
const MAX_BYTES_PER_REGULAR_CELL: u128 = 4;

/// A `Pattern` that stores more than this many live cells per byte must be made of repeated parts.
/// A random pattern needs at least one bit per live cell, so it stores at most 8 per byte.
const REPETITIVE_CELLS_PER_BYTE: u128 = 32;

/// Returns `true` if `pattern` looks like a *machine*: a large engineered pattern made of repeated
/// parts. Such a pattern is recognised by its low memory use per live cell, since a quadtree stores
/// identical regions only once. It suits the `hashlife` engine, whereas `sparse` would be slow even
/// to load it.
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
