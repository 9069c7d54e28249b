//! What the crates of this workspace share. It is not promised, and may change in any release.

pub use crate::bits::ones;
pub use crate::rule::block::{Block, Neighbourhood, Table};
pub use crate::rule::counts::Counts;

/// What an engine's work costs on a core of a few GHz, by which `auto` chooses among engines.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// For one cell and one generation, if the engine steps that cell at all.
    pub picoseconds_per_update: u64,
    /// For a call of `advance`, however little it has to do.
    pub picoseconds_per_call: u64,
    /// For an engine that steps only the tiles that change.
    pub tile: Option<TileCosts>,
}

/// The size of an engine's tiles.
#[derive(Clone, Copy, Debug)]
pub struct TileCosts {
    /// The cells on a side.
    pub side: usize,
    /// The width of a tile's halo in cells, which is also how many generations it advances at once.
    pub margin: usize,
    /// The memory for one tile, with its share of the lists.
    pub bytes: usize,
}
