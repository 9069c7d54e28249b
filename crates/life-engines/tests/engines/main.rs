//! The facade, and what takes several engines to test.
//!
//! CI also runs this with features off. `render` stands for the default ones.

#[cfg(feature = "render")]
mod allocations;
#[cfg(feature = "render")]
mod auto;
#[cfg(feature = "render")]
mod auto_on_boards;
mod dispatch;
#[cfg(feature = "render")]
mod own_board;
#[cfg(feature = "render")]
mod own_engines;
mod registry;
#[cfg(feature = "render")]
mod rules;
#[cfg(feature = "render")]
mod sweep;
#[cfg(feature = "render")]
mod wrong_engines;
