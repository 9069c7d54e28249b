//! Compares the speed of engines.
//!
//! [`measure`] is the only timing loop: it warms up, interleaves repeated runs, and checks the
//! results against each other. A [`Race`] applies that loop to one pattern. A [`Sweep`] runs a race
//! for each board size and density, and produces a [`SweepReport`].

#[allow(missing_docs, clippy::missing_errors_doc)]
pub(crate) mod measure;
pub(crate) mod race;
#[allow(missing_docs)]
pub(crate) mod report;
mod sweep;
mod table;
#[allow(missing_docs, clippy::missing_errors_doc)]
pub(crate) mod thread_pool;

pub use race::{Lap, Race};
pub use report::SweepReport;
pub use sweep::Sweep;
