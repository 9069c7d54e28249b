//! The cost of each engine's unit of work, which decides when engines poll and what `auto` chooses.
//!
//! Costs are in picoseconds on one core of a recent x86 CPU, rounded from `compare costs`. Only
//! their ratios affect choices. If a cost is too low, `auto` stays in that engine longer than it
//! should, by about the same factor.

use crate::Rule;
use crate::tick::PICOSECONDS_PER_TICK;

/// The number of cells on a side of a tile of `sparse`.
pub const TILE_SIDE: usize = 24;
/// The number of generations in one visit to a tile, and of cells around the tile that it reads.
pub const TILE_MARGIN: usize = 4;
/// The memory for one tile, with its share of the lists.
pub const BYTES_PER_TILE: usize = 376;
/// A visit to a tile at the edge of a board costs this many further visits.
pub const EDGE_VISITS: usize = 8;

/// The costs under one rule.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// One cell for one generation, with a bit per cell.
    pub packed_cell: u64,
    /// One cell for one generation, with a byte per cell.
    pub byte_cell: u64,
    /// One visit of `sparse` to a tile, which covers four generations.
    pub tile_visit: u64,
    /// One step of `hashlife`.
    pub hashlife_step: u64,
    /// Reading or writing one cell of an engine that stores every cell.
    pub cell_copy: u64,
    /// Reading one tile of `sparse`.
    pub tile_read: u64,
    /// Copying one tile into `sparse`, or between `sparse` and `hashlife`.
    pub tile_copy: u64,
}

impl Costs {
    /// The costs under B3/S23, which has a circuit of its own.
    pub const LIFE: Self = Self {
        packed_cell: 4,
        byte_cell: 80,
        tile_visit: 50_000,
        hashlife_step: 80_000,
        cell_copy: 20,
        tile_read: 150_000,
        tile_copy: 1_500_000,
    };

    /// Returns the costs under `rule`. Rules that count neighbours share one circuit, and the others
    /// use a table.
    pub fn of(rule: Rule) -> Self {
        let [packed_cell, byte_cell, tile_visit, hashlife_step] = match rule.counts() {
            _ if rule == Rule::LIFE => return Self::LIFE,
            Some(_) => [11, 100, 70_000, 95_000],
            None => [60, 800, 250_000, 100_000],
        };
        Self { packed_cell, byte_cell, tile_visit, hashlife_step, ..Self::LIFE }
    }
}

/// Returns the cost in [ticks](crate::tick) of `count` units of work of so many picoseconds each.
pub fn ticks(count: f64, picoseconds: u64) -> f64 {
    count * picoseconds as f64 / PICOSECONDS_PER_TICK as f64
}
