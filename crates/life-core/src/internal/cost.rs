//! The cost of each engine's unit of work, which decides when engines poll and what `auto` chooses.
//!
//! Costs are in picoseconds on one core of a recent x86 CPU, rounded from `compare costs`. Only
//! their ratios affect choices. If a cost is too low, `auto` stays in that engine longer than it
//! should, by about the same factor.

use crate::Rule;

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
}

impl Costs {
    /// The costs under B3/S23, which has a circuit of its own.
    pub const LIFE: Self =
        Self { packed_cell: 4, byte_cell: 80, tile_visit: 50_000, hashlife_step: 80_000 };

    /// Returns the costs under `rule`. Rules that count neighbours share one circuit, and the others
    /// use a table.
    pub fn of(rule: Rule) -> Self {
        match rule.counts() {
            _ if rule == Rule::LIFE => Self::LIFE,
            Some(_) => {
                Self { packed_cell: 11, byte_cell: 100, tile_visit: 70_000, hashlife_step: 95_000 }
            }
            None => Self {
                packed_cell: 60,
                byte_cell: 800,
                tile_visit: 250_000,
                hashlife_step: 100_000,
            },
        }
    }
}
