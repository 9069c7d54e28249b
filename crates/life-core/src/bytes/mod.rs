//! Builds an engine from a step function over a byte-per-cell board.
//!
//! [`factory`] implements storage, reading, writing and progress callbacks, so an engine needs only
//! a step function:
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

use alloc::boxed::Box;
use alloc::sync::Arc;

pub use board::{ByteBoard, Scratch};
pub(crate) use engine::{Algorithm, ByteEngine};

use crate::{Config, Engine, Factory, Result};

/// Creates a factory for an engine that calls `step` once per generation.
///
/// `step` receives the board and a scratch buffer of `scratch_len(width, height)` bytes. The buffer
/// counts against the memory limit and keeps its contents between calls. `step` must leave every
/// cell as 0 or 1.
///
/// The factory accepts only [Life-like](crate::Rule::is_life_like) rules without B0 (birth with no
/// live neighbours), unless you call [`Factory::with_any_rule`].
pub fn factory(
    name: &str,
    summary: &str,
    scratch_len: impl Fn(usize, usize) -> usize + Send + Sync + 'static,
    step: impl Fn(&mut ByteBoard, &mut Scratch) + Send + Sync + 'static,
) -> Factory {
    stateful_factory(
        name,
        summary,
        scratch_len,
        |_| (),
        move |board, scratch, ()| step(board, scratch),
    )
}

/// Creates a factory like [`factory`], but gives each engine its own state of any type, such as a
/// lookup table for its rule. `new_state` creates the state when the engine is built, and `step`
/// may modify it. The state does not count against the memory limit.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::bytes::{self, ByteBoard, Scratch};
/// use life_engines::Config;
///
/// /// The next state, indexed by the cell's own state and its number of live neighbours.
/// type Table = [[u8; 9]; 2];
///
/// fn new_table(config: &Config) -> Table {
///     [false, true].map(|alive| std::array::from_fn(|n| config.rule().next(alive, n as u8).into()))
/// }
///
/// fn step(board: &mut ByteBoard, next: &mut Scratch, table: &mut Table) {
///     let (width, height) = (board.width(), board.height());
///     let edges = board.edges();
///     for (i, &cell) in board.cells().iter().enumerate() {
///         let row_sum = |y| edges.around(i % width, width).map(|x| board.row(y)[x]).sum::<u8>();
///         let block: u8 = edges.around(i / width, height).map(row_sum).sum();
///         next[i] = table[usize::from(cell)][usize::from(block - cell)];
///     }
///     board.swap_cells(next);
/// }
///
/// let scratch_len = |width, height| width * height;
/// let factory = bytes::stateful_factory("table", "looks up the rule", scratch_len, new_table, step);
/// # let mut life = factory.build(&Config::board(3, 1, life_engines::Edges::Dead))?;
/// # life.write(life_engines::Point::ORIGIN, &life_engines::Grid::from_rows(&[[1, 1, 1]])?)?;
/// # life.step()?;
/// # assert_eq!(life.population(), 1);
/// # Ok::<(), life_engines::Error>(())
/// ```
pub fn stateful_factory<S: Clone + Send + Sync + 'static>(
    name: &str,
    summary: &str,
    scratch_len: impl Fn(usize, usize) -> usize + Send + Sync + 'static,
    new_state: impl Fn(&Config) -> S + Send + Sync + 'static,
    step: impl Fn(&mut ByteBoard, &mut Scratch, &mut S) + Send + Sync + 'static,
) -> Factory {
    let engine_name: Arc<str> = name.into();
    let step = Arc::new(step);
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        let algorithm = || -> Result<Box<dyn Algorithm>> {
            Ok(Box::new(StepFunction { step: Arc::clone(&step), state: new_state(config) }))
        };
        Ok(Box::new(ByteEngine::new(Arc::clone(&engine_name), config, &scratch_len, algorithm)?))
    };
    Factory::new(name, summary, build).boards_only()
}

struct StepFunction<F, S> {
    step: Arc<F>,
    state: S,
}

impl<F, S> Algorithm for StepFunction<F, S>
where
    F: Fn(&mut ByteBoard, &mut Scratch, &mut S) + Send + Sync + 'static,
    S: Clone + Send + Sync + 'static,
{
    fn step(&mut self, board: &mut ByteBoard, scratch: &mut Scratch) {
        (self.step)(board, scratch, &mut self.state);
    }

    fn fork(&self) -> Result<Box<dyn Algorithm>> {
        Ok(Box::new(Self { step: Arc::clone(&self.step), state: self.state.clone() }))
    }
}
