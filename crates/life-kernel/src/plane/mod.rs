//! Steps the fixed-size squares of cells used by `sparse` and `hashlife`, the two engines for the
//! unbounded plane.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`tile`] | stores a 24×24 tile of the `sparse` engine |
//! | [`window`] | steps a tile with a margin from its neighbours |
//! | [`block`] | steps the 64×64 base case of the `hashlife` engine |
//! | [`dirty_rows`] | skips stable rows in tiles and blocks, for rules that need a lookup table |

pub(crate) mod block;
pub(crate) mod dirty_rows;
pub(crate) mod tile;
pub(crate) mod window;
