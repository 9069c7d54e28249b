//! Steps fixed-size squares of cells for the two engines that run on the unbounded plane. The
//! `sparse` engine uses 24×24 *tiles*, and the `hashlife` engine uses 64×64 *blocks*.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`tile`] | stores a tile |
//! | [`window`] | steps a tile, using a border of cells copied from the tiles around it |
//! | [`block`] | steps a block, which is the base case of the HashLife recursion |
//! | [`dirty_rows`] | skips stable rows in tiles and blocks, for rules that need a lookup table |

pub(crate) mod block;
pub(crate) mod dirty_rows;
pub(crate) mod tile;
pub(crate) mod window;
