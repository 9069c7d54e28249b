//! All of a byte-per-cell engine except its step.
//!
//! [`factory`] supplies the storage, reading, writing and polling, so a whole engine is one
//! function:
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! use life_engines::bytes::{self, ByteBoard, Scratch};
//! use life_engines::{Config, Edges, Point};
//!
//! fn step(board: &mut ByteBoard, old: &mut Scratch) {
//!     let (width, height) = (board.width(), board.height());
//!     let rule = board.rule();
//!     let edges = board.edges();
//!     old.copy_from_slice(board.cells());
//!     for (i, cell) in board.cells_mut().iter_mut().enumerate() {
//!         let row_sum = |y| edges.around(i % width, width).map(|x| old[y * width + x]).sum::<u8>();
//!         let block: u8 = edges.around(i / width, height).map(row_sum).sum();
//!         *cell = rule.next(old[i] == 1, block - old[i]).into();
//!     }
//! }
//!
//! let scratch_len = |width, height| width * height;
//! let factory = bytes::factory("copying", "steps from a copy", scratch_len, step);
//! let mut life = factory.build(&Config::board(3, 3, Edges::Dead))?;
//! (0..3).try_for_each(|x| life.set(Point::new(x, 1), true))?;
//! life.step()?;
//! assert!(life.get(Point::new(1, 0)));
//! # Ok::<(), life_engines::Error>(())
//! ```

mod board;
mod engine;

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::sync::Arc;

pub use board::{ByteBoard, Scratch};
use engine::{Algorithm, ByteEngine};

use crate::{Config, Engine, Factory, Result};

/// A factory for the engine that calls `step` once per generation.
///
/// `step` is given the board, and a scratch buffer of `scratch_len(width, height)` bytes that
/// counts against the memory limit and keeps its contents. It must leave every cell 0 or 1. The
/// rule is Life-like and has no B0, unless the factory [asks for more](Factory::with_any_rule).
pub fn factory(
    name: &str,
    summary: &str,
    scratch_len: impl Fn(usize, usize) -> usize + Send + Sync + 'static,
    step: impl Fn(&mut ByteBoard, &mut Scratch) + Send + Sync + 'static,
) -> Factory {
    let algorithm = Arc::new(Algorithm { name: name.to_owned(), step: Box::new(step) });
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        Ok(Box::new(ByteEngine::new(Arc::clone(&algorithm), config, &scratch_len)?))
    };
    Factory::new(name, summary, build).boards_only()
}
