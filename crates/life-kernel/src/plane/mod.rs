//! Steps the small squares that the two engines for the unbounded plane are built from.
//!
//! | Module | Job |
//! |---|---|
//! | [`tile`] | stores a 24×24 tile of `sparse` |
//! | [`window`] | steps a tile with a margin from its neighbours |
//! | [`block`] | steps the 64×64 base case of `hashlife` |
//! | [`dirty_rows`] | skips unchanged rows in both, for rules that need a table lookup |

pub(crate) mod block;
pub(crate) mod dirty_rows;
pub(crate) mod tile;
pub(crate) mod window;
