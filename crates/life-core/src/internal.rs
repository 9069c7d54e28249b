//! What the crates of this workspace share. It is not promised, and may change in any release.

pub use crate::bits::ones;
pub use crate::rule::block::{Block, Neighbourhood, Table};
pub use crate::rule::counts::Counts;
