//! Runs the Rust examples in the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("library.md")]
mod library {}

#[cfg(doctest)]
#[doc = include_str!("choosing-an-engine.md")]
mod choosing_an_engine {}

#[cfg(doctest)]
#[doc = include_str!("writing-an-engine.md")]
mod writing_an_engine {}

#[cfg(doctest)]
#[doc = include_str!("learning.md")]
mod learning {}

#[cfg(doctest)]
#[doc = include_str!("census.md")]
mod census {}

#[cfg(doctest)]
#[doc = include_str!("rules.md")]
mod rules {}
