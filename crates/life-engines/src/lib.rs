//! Interchangeable implementations of Conway's Game of Life, called *engines*, behind one trait.
//!
//! This is the only crate that you need to depend on: it re-exports the engines and the tools.
//!
//! # Example
//!
//! ```
//! use life_engines::{Config, Edges, Point, Registry};
//!
//! // Advance your own board by one generation, in place.
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//!
//! // Advance a flat array, which holds one or more boards, by many generations.
//! let config = Config::board(640, 480, Edges::Wrap).with_rule("B3/S23".parse()?);
//! let mut cells = vec![false; 640 * 480];
//! life_engines::advance(&mut cells, &config, 1000)?;
//!
//! // Build an engine by name. It keeps the cells between calls.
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
//! # Choosing an engine
//!
//! If the cells are already in your own array, call [`step`] or [`advance`], which choose an
//! implementation for you. Otherwise, build an engine by name with [`Registry::build`]. If in
//! doubt, use `auto`.
//!
//! An engine runs on a *board* (a finite grid with dead or wrapping edges), on the unbounded
//! *plane*, or on both.
//!
//! | Engine | Runs on | Method | Best for |
//! |---|---|---|---|
//! | `auto` | both | switches between the other engines | general use |
//! | `bitpacked` | boards | one bit per cell, SIMD and threads | boards with much activity |
//! | `sparse` | both | steps only the tiles that change | chaotic patterns, low-activity boards |
//! | `hashlife` | the plane | a memoized quadtree (HashLife) | regular patterns, very long runs |
//! | `inplace`, `inplace-signed` | boards | marks changes in the board itself | O(1) extra space |
//! | `rowbuffer` | boards | keeps a copy of the previous row | a simple single pass |
//! | `parallel` | boards | two buffers, split into bands of rows | simple multithreading |
//!
//! On a board, `auto` moves the cells between `bitpacked` and `sparse` as activity falls and rises,
//! and skips whole periods once the cells repeat. On the plane, it runs `sparse`, gives `hashlife`
//! a fraction of the time, and continues with whichever has reached the later generation.
//!
//! # Main types
//!
//! - [`Engine`] is the trait for advancing, reading and editing the cells.
//! - [`Registry`] lists the engines and builds them by name.
//! - [`Config`] describes what to run: a [`Rule`], a [`Topology`] (the plane, or a board with its
//!   [`Edges`]) and a memory limit.
//! - [`Grid`] is a dense rectangle of cells, for viewports and edits.
//! - [`Pattern`] is a set of live cells of any size, for loading and saving a whole universe.
//! - [`Soup`] generates a *soup*: a random pattern, reproducible from its seed.
//! - [`Point`] and [`Rect`] are cell coordinates and rectangles.
//! - [`Poll`] is the callback that reports progress and can cancel a long run.
//! - [`Error`] is the error type, and [`ErrorKind`] classifies errors.
//!
//! # Optional modules
//!
//! Each of these modules is enabled by the Cargo feature of the same name.
//!
//! - `io` reads and writes pattern files, and provides well-known patterns by name.
//! - `analysis` determines whether a pattern dies, stays still, oscillates or moves.
//! - `census` identifies and counts the objects that a pattern leaves behind, and searches soups.
//! - `render` draws PNG images, animated GIFs and SVG charts.
//! - `batch` advances many boards of the same size in one call.
//! - `inplace`, `rowbuffer`, `parallel`, `bitpacked`, `sparse` and `hashlife` each provide an
//!   engine, and document its algorithm.
//!
//! # Cargo features
//!
//! | Feature | Default | Enables |
//! |---|---|---|
//! | `inplace` | yes | the `inplace` and `inplace-signed` engines |
//! | `rowbuffer`, `parallel`, `bitpacked`, `sparse`, `hashlife` | yes | the engine of that name |
//! | `io`, `analysis`, `render`, `batch` | yes | the module of that name |
//! | `census` | yes | the `census` module, and the `analysis` feature |
//! | `rayon` | yes | multithreading, on the current rayon thread pool |
//! | `serde` | no | `Serialize` and `Deserialize` for rules, configs, grids and patterns |
//! | `conformance` | no | the `conformance` module, which tests your own engine or step function |
//!
//! `auto` is available if at least one other engine is enabled, and chooses among those that are.
//! [`step`] and [`advance`] work with any set of features.
//!
//! # For engine authors
//!
//! The items in this section are needed only to write a new engine.
//!
//! A [`Factory`] holds an engine's name, summary and constructor, and declares which configurations
//! it supports. Pass it to [`Registry::register`] to make the engine available by name.
//!
//! The simplest way to get a factory is to write only a step function, and let one of these modules
//! supply the rest of the engine:
//!
//! - [`matrix`] takes a function over a board of nested vectors, as in LeetCode 289.
//! - [`bytes`] takes a function over a flat board with one byte per cell.
//! - [`cells`] takes a function over a set of live cells on the plane.
//!
//! To implement [`Engine`] directly, use these modules:
//!
//! - [`check`] validates arguments, so that all engines reject the same inputs with the same
//!   errors.
//! - [`tick`] defines the amount of work between calls to the progress callback.
//! - [`tree`] converts between a [`Pattern`] and a quadtree without expanding it into cells.
//!
//! To test an engine, pass its factory to `conformance::check`, which runs the conformance suite
//! and needs the `conformance` feature. To benchmark it against other engines, use
//! `analysis::Sweep`, which needs the `analysis` feature. The `new_engine` example does both.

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
