//! Cost model for the engines. The costs determine how often an engine calls its progress callback,
//! and which implementation the `auto` engine selects.
//!
//! Costs are in picoseconds on one core of a recent x86 CPU, rounded from the output of the
//! `compare costs` benchmark. Only their ratios affect the selection. If an engine's cost is
//! underestimated, `auto` stays with that engine too long, by about the same factor.

use crate::Rule;
use crate::tick::PICOSECONDS_PER_TICK;

/// Side length, in cells, of the square tiles into which the `sparse` engine divides the universe.
pub const TILE_SIDE: usize = 24;
/// Number of generations that the `sparse` engine computes each time it steps a tile of cells. This
/// is also the width, in cells, of the margin that it reads around the tile.
pub const TILE_MARGIN: usize = 4;
/// Memory per tile of the `sparse` engine in bytes, including the tile's entries in the engine's
/// bookkeeping lists.
pub const BYTES_PER_TILE: usize = 376;
/// Extra cost of stepping a tile at the edge of a board in the `sparse` engine. An edge tile costs
/// as much as `1 + EDGE_VISITS` ordinary tiles.
pub const EDGE_VISITS: usize = 8;

/// Estimated time of each basic engine operation under a given rule, in picoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// Time to advance one cell by one generation in a bit-packed engine.
    pub packed_cell: u64,
    /// Time to advance one cell by one generation in a byte-per-cell engine.
    pub byte_cell: u64,
    /// Time for the `sparse` engine to advance one tile of 24×24 cells by four generations.
    pub tile_visit: u64,
    /// Time for one unit of work in the `hashlife` engine: creating one new quadtree node.
    pub hashlife_step: u64,
    /// Time to read or write one cell in a bit-packed or byte-per-cell engine.
    pub cell_copy: u64,
    /// Time to read one tile from the `sparse` engine.
    pub tile_read: u64,
    /// Time to copy one tile into the `sparse` engine, or between `sparse` and `hashlife`.
    pub tile_copy: u64,
}

impl Costs {
    /// Costs under B3/S23, for which the engines have specialised bitwise logic.
    pub const LIFE: Self = Self {
        packed_cell: 4,
        byte_cell: 80,
        tile_visit: 50_000,
        hashlife_step: 80_000,
        cell_copy: 20,
        tile_read: 150_000,
        tile_copy: 1_500_000,
    };

    /// Returns the costs under `rule`. B3/S23 is the cheapest, because it has specialised bitwise
    /// logic. Other rules that are defined by neighbour counts share generic bitwise logic, and all
    /// remaining rules use a slower lookup table.
    pub fn of(rule: Rule) -> Self {
        let [packed_cell, byte_cell, tile_visit, hashlife_step] = match rule.counts() {
            _ if rule == Rule::LIFE => return Self::LIFE,
            Some(_) => [11, 100, 70_000, 95_000],
            None => [60, 800, 250_000, 100_000],
        };
        Self { packed_cell, byte_cell, tile_visit, hashlife_step, ..Self::LIFE }
    }
}

/// Returns the total cost of `count` operations that each take `picoseconds`. The result is in
/// [ticks](crate::tick), and one tick is about 1 ms.
pub fn ticks(count: f64, picoseconds: u64) -> f64 {
    count * picoseconds as f64 / PICOSECONDS_PER_TICK as f64
}
