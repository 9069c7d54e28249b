//! The [`Engine`] trait, and the types that every Game of Life engine shares.
//!
//! A [`Config`] describes a simulation: a [`Rule`] on a finite board or on the unbounded plane. A
//! [`Factory`] builds an engine for a configuration. Cells are passed to and from an engine as a
//! [`Grid`] (a dense rectangle, for viewports and edits) or a [`Pattern`] (all the live cells of a
//! universe, however large).
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! use life_engines::{Grid, Pattern, Point, Rule};
//!
//! let glider = Pattern::from_grid(Point::new(10, 10), Grid::from_rows(&[
//!     [0, 1, 0],
//!     [0, 0, 1],
//!     [1, 1, 1],
//! ])?)?;
//! assert_eq!(glider.population(), 5);
//! assert!(glider.get(Point::new(11, 10)));
//!
//! let high_life: Rule = "B36/S23".parse()?;
//! let six_neighbours = [[true, true, true], [false, false, false], [true, true, true]];
//! assert!(high_life.next_of(six_neighbours));
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! The public modules are for authors of engines and file formats. [`matrix`], [`bytes`] and
//! `cells` each turn a step function into an [`Engine`].
//!
//! Without its default feature `std`, this crate needs only `core` and `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bits;
mod brush;
pub mod bytes;
#[cfg(feature = "std")]
pub mod cells;
pub mod check;
mod config;
mod engine;
mod error;
mod factory;
mod geometry;
mod grid;
#[doc(hidden)]
pub mod internal;
pub mod matrix;
mod memory;
mod pattern;
mod rule;
#[cfg(feature = "serde")]
mod serialized;
mod soup;
pub mod tick;
pub mod tree;

pub use config::{Config, Edges, Topology};
pub use engine::{Engine, Poll};
pub use error::{Error, ErrorKind, Result};
pub use factory::Factory;
pub use geometry::{Point, Rect};
pub use grid::{Change, Grid};
pub use pattern::{Pattern, PatternBuilder};
pub use rule::Rule;
pub use soup::Soup;
