//! Code shared by the front ends: the `life` command, the Python package and the npm package.
//!
//! This crate is internal, and any release may change it. The front ends only convert their own
//! types and do their own I/O.
//!
//! To load a pattern, a front end first classifies the user's string as a [`Source`] of cells.
//! [`Overrides`] then reads that source and applies the user's rule, size and edges. The result is
//! a [`Loaded`] value, which holds an engine with the pattern in it.

#![forbid(unsafe_code)]
#![allow(missing_docs, clippy::missing_errors_doc)]

mod cgroup;
pub mod lesson;
mod loaded;
mod names;
mod overrides;
mod picture;
mod source;
mod turn;
mod wording;

pub use cgroup::cgroup_headroom;
pub use life_core::internal::text::{byte_size, printable};
pub use life_core::internal::threads::available as available_threads;
pub use life_core::internal::with_capacity;
pub use life_engines::render::internal::{Sheet, SheetItem, object_svg};
pub use loaded::{Loaded, apgcode_of, board};
pub use overrides::{Boundary, Overrides};
pub use picture::{Colour, Picture, frame_time};
pub use source::Source;
pub use turn::Turn;
pub use wording::Wording;
