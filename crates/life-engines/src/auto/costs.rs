//! What the engines' work takes, in nanoseconds.
//!
//! Only the ratios matter. `compare costs` measures them all, and these are its figures for one
//! core of a Zen 4, rounded. If an engine's cost is set too low, `auto` stays in that engine longer
//! than it should, by about the same factor.

use life_core::Rule;

const NANOSECONDS_PER_TICK: f64 = 1e6;

/// The costs under one rule, in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Costs {
    /// One cell for one generation, in `bitpacked`.
    pub(super) packed_cell: f64,
    /// The same, in an engine with a byte per cell.
    pub(super) byte_cell: f64,
    /// One visit of `sparse` to a tile.
    pub(super) visit: f64,
    /// One step of the work of `hashlife`.
    #[cfg_attr(not(feature = "hashlife"), expect(dead_code))]
    pub(super) hashlife_step: f64,
    /// Copying one tile of `sparse` from or to another engine.
    pub(super) tile_copy: f64,
    /// Copying one cell of a board from or to a dense engine, even if it is dead.
    pub(super) cell_copy: f64,
}

impl Costs {
    pub(super) fn of(rule: Rule) -> Self {
        // B3/S23 has a circuit of its own, the other counts share one, and the rest use a table.
        let [packed_cell, byte_cell, visit, hashlife_step] = match rule.counts() {
            _ if rule == Rule::LIFE => [0.005, 0.08, 50.0, 80.0],
            Some(_) => [0.014, 0.1, 70.0, 95.0],
            None => [0.08, 0.8, 250.0, 100.0],
        };
        Self {
            packed_cell: packed_cell / NANOSECONDS_PER_TICK,
            byte_cell: byte_cell / NANOSECONDS_PER_TICK,
            visit: visit / NANOSECONDS_PER_TICK,
            hashlife_step: hashlife_step / NANOSECONDS_PER_TICK,
            tile_copy: 1500.0 / NANOSECONDS_PER_TICK,
            cell_copy: 0.2 / NANOSECONDS_PER_TICK,
        }
    }
}
