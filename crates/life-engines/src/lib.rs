//! Interchangeable Game of Life engines behind one trait. This is the crate to depend on.
//!
//! ```
//! use life_engines::{Config, Edges, Point, Registry};
//!
//! // One generation of your own board, in place.
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//!
//! // Many generations of a flat array, which holds one board or many.
//! let config = Config::board(640, 480, Edges::Wrap).with_rule("B3/S23".parse()?);
//! let mut cells = vec![false; 640 * 480];
//! life_engines::advance(&mut cells, &config, 1000)?;
//!
//! // An engine, chosen by name, which keeps the cells between calls.
//! let mut life = Registry::builtin().build("bitpacked", &config)?;
//! for x in 0..3 {
//!     life.set(Point::new(x, 0), true)?;
//! }
//! life.advance(1001)?;
//! assert!(life.get(Point::new(1, 479)));
//! assert_eq!(life.population(), 3);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! | Engine | Runs | Idea | Feature |
//! |---|---|---|---|
//! | `auto` | both | the best of the others for the work at hand | any engine |
//! | `inplace`, `inplace-signed` | boards | marks changes in the board itself | `inplace` |
//! | `rowbuffer` | boards | remembers the previous row | `rowbuffer` |
//! | `parallel` | boards | two buffers, bands of rows | `parallel` |
//! | `bitpacked` | boards | a bit per cell, SIMD and threads | `bitpacked` |
//! | `sparse` | both | tiles that sleep when settled | `sparse` |
//! | `hashlife` | the plane | a quadtree that remembers its future | `hashlife` |
//!
//! On a board, `auto` moves the cells between `bitpacked` and `sparse` as activity falls
//! and rises, and skips whole periods once they repeat. On the plane it runs `sparse`, gives `hashlife`
//! a share of the time, and goes on with whichever is ahead.
//!
//! The other features are `batch` (many small boards at once), `rayon` (threads, from the ambient
//! pool), `io` (pattern files), `analysis`, `census` (objects and soup search) and `render`
//! (pictures). All are on by default. The feature `conformance` adds the test suite, to check your own engine or your own solution, and
//! `serde` makes rules, configs, grids and patterns serializable.
//!
//! The modules [`bytes`], [`check`], [`matrix`], [`tick`] and [`tree`] are for the author of an engine.

#![forbid(unsafe_code)]

mod auto;
mod dispatch;
mod registry;

#[cfg(all(feature = "batch", feature = "analysis"))]
#[doc(hidden)]
pub use dispatch::RoutedRun;
pub use dispatch::{advance, advance_with, step};
#[doc(hidden)]
pub use dispatch::{advance_into, advance_on};
#[cfg(feature = "analysis")]
#[doc(inline)]
pub use life_analysis as analysis;
#[cfg(feature = "batch")]
#[doc(inline)]
pub use life_batch as batch;
#[cfg(feature = "bitpacked")]
#[doc(inline)]
pub use life_bitpacked as bitpacked;
#[cfg(feature = "census")]
#[doc(inline)]
pub use life_census as census;
#[cfg(feature = "conformance")]
#[doc(inline)]
pub use life_conformance as conformance;
#[doc(inline)]
pub use life_core::{
    Change, Config, Edges, Engine, Error, ErrorKind, Factory, Grid, Pattern, PatternBuilder, Point,
    Poll, Rect, Result, Rule, Soup, Topology, bytes, cells, check, matrix, tick, tree,
};
#[cfg(feature = "hashlife")]
#[doc(inline)]
pub use life_hashlife as hashlife;
#[cfg(feature = "inplace")]
#[doc(inline)]
pub use life_inplace as inplace;
#[cfg(feature = "io")]
#[doc(inline)]
pub use life_io as io;
#[cfg(feature = "parallel")]
#[doc(inline)]
pub use life_parallel as parallel;
#[cfg(feature = "render")]
#[doc(inline)]
pub use life_render as render;
#[cfg(feature = "rowbuffer")]
#[doc(inline)]
pub use life_rowbuffer as rowbuffer;
#[cfg(feature = "sparse")]
#[doc(inline)]
pub use life_sparse as sparse;
pub use registry::Registry;
