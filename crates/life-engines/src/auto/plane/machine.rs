//! The guesses that are made from the cells alone, before `sparse` has been timed.

use life_core::Pattern;

/// The live cells for each tile of `sparse`. The machines of Golly's collection have 4 to 30. With
/// a guess that is too high, `sparse` looks cheap, and gets the cells before `hashlife` has warmed up.
pub(super) const LIVE_CELLS_PER_TILE: f64 = 6.0;

/// Fewer cells than this load into `sparse` within a few ticks, however they lie.
const MANY_CELLS: u128 = 1 << 16;

/// Cells are spread thin if their box has more than this many places for each. The ash of a soup
/// has about 35.
const THIN: u128 = 32;

/// A line is spread thin too, over tiles that are mostly empty.
const SHORTEST_SIDE: u64 = 64;

/// Cells that are scattered at random take more bytes than this each.
const MOST_BYTES_PER_THIN_CELL: u128 = 4;

/// A soup takes at least a bit for each live cell. With this many cells in a byte, they must repeat.
const CELLS_PER_BYTE_THAT_REPEAT: u128 = 32;

/// Many cells, in squares that mostly repeat, were placed by design. Such a *machine* suits
/// `hashlife`, and `sparse` would be slow even to load it.
pub(super) fn is_machine(pattern: &Pattern) -> bool {
    let side = |cells: u64| u128::from(cells.max(SHORTEST_SIDE));
    let area = pattern.bounds().map_or(0, |live| side(live.width()) * side(live.height()));
    let population = pattern.population();
    let bytes = u128::from(pattern.memory());
    let is_thin_and_regular =
        population < area / THIN && bytes / MOST_BYTES_PER_THIN_CELL < population;
    population > MANY_CELLS
        && (is_thin_and_regular || population / CELLS_PER_BYTE_THAT_REPEAT > bytes)
}
