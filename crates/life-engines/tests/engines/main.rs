//! Integration tests of `life-engines`, including those that involve several engines.
//!
//! CI also runs these tests without the default Cargo features. Modules that need the default
//! features are conditional on one of them, `render`.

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
