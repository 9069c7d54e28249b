//! Implementation details shared by the crates in this workspace. This module is not part of the
//! stable API, and may change in any release.

mod brent;
pub mod cost;
pub mod neighbours;
mod polling;
pub mod rows;
pub mod text;
pub mod threads;

pub use brent::Brent;
pub use polling::{PollTimer, poll_now};

pub use crate::bits::ones;
pub use crate::error::Hint;
pub use crate::memory::{remember, with_capacity};
pub use crate::rule::block::{Block, Neighbourhood, Table};
pub use crate::rule::counts::Counts;
pub use crate::tree::square::MACROCELL_CENTRE;
