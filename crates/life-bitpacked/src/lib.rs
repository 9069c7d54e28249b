//! The fastest Game of Life on a board: a bit per cell, SIMD, cache blocking and threads.
//!
//! Read [`textbook`] first: it adds up the neighbours of 32 cells at once, in 40 operations. The rest
//! of this crate is that idea with a shorter circuit, words of 256 or 512 bits, and SIMD to pack.
//!
//! [`step`], [`advance_flat`] and [`advance_bits`] work on the caller's own array. They pack it into
//! bits, step those, and unpack them again. A [`Workspace`] does the same and keeps its memory.
//!
//! ```
//! # mod life_engines { pub use life_bitpacked as bitpacked; pub use life_core::*; }
//! let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_engines::bitpacked::step(&mut board)?;
//! assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! # The engine
//!
//! The engine keeps the bits between calls. Its board is cut across into *slabs* of about 1024 rows,
//! and each slab down into *strips* of 128 columns, which `life-kernel` steps in place with 256 or
//! 512 cells per instruction.
//!
//! ```text
//!            strip 0   strip 1   strip 2   strip 3
//!          ┌─────────┬─────────┬─────────┬─────────┐
//!   slab 0 │  gen 3  │  gen 2  │  gen 1  │  gen 0  │  a wave crosses the slab, so a strip
//!          ├ ─ ─ ─ ─ ┴ ghost rows ─ ─ ─ ─┴ ─ ─ ─ ─ ┤  does many generations while in cache
//!          └───────────────────────────────────────┘
//!          ┌ ─ ─ ─ ─ ─ ghost rows ─ ─ ─ ─ ─ ─ ─ ─ ─┐  with a copy of n of its neighbour's
//!   slab 1 │                                       │  rows, a slab can go n generations
//!          └───────────────────────────────────────┘  alone, on any thread
//! ```
//!
//! Every cell is computed in every generation, in O(width × height) time. A large board takes about
//! 1.2 bits per cell, with its width rounded up to whole strips. A very tall and narrow board is
//! stored transposed. Stepping allocates nothing on one thread.
//!
//! ```
//! # mod life_engines { pub use life_bitpacked as bitpacked; pub use life_core::*; }
//! use life_engines::bitpacked::Kernel;
//! use life_engines::{Config, Edges, Point, Soup};
//!
//! let config = Config::board(300, 200, Edges::Wrap);
//! let soup = Soup::new(300, 200).grid()?;
//! let mut results = Vec::new();
//! for kernel in Kernel::available() {
//!     let mut life = life_engines::bitpacked::factory_with(kernel).build(&config)?;
//!     life.write(Point::ORIGIN, &soup)?;
//!     life.advance(100)?;
//!     results.push(life.snapshot()?);
//! }
//! assert!(results.iter().all(|cells| *cells == results[0]));
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod array;
mod bit_slice;
mod board;
mod engine;
mod layout;
mod packed;
mod slab;
mod small;
pub mod textbook;
mod transposed;
mod workspace;

use bitvec::field::BitField;
use bitvec::order::BitOrder;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;
use life_core::internal::rows;
use life_core::matrix::Value;
use life_core::{Config, Edges, Factory, Result, Rule};
pub use life_kernel::Kernel;
pub use workspace::Workspace;

/// Advances the caller's board by one generation of B3/S23 with dead edges. The cells are of any
/// integer type, or `bool`.
///
/// # Errors
/// `InvalidInput`, with the row and column, for ragged rows or a value other than 0 and 1, and
/// `MemoryLimit` if the system refuses the working memory. The board is then untouched.
pub fn step<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// [`step`], for any rule and either kind of edge.
///
/// # Errors
/// As for [`step`].
pub fn step_with<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    let width = board.first().map_or(0, |row| row.as_ref().len());
    if width == 0 {
        return rows::check_rows(board).map(drop);
    }
    // If a small board is refused, the workspace finds out why.
    if small::step(board, width, rule, edges) {
        return Ok(());
    }
    rows::check_row_lengths(board)?;
    let config = Config::board(width, board.len(), edges).with_rule(rule);
    Workspace::new(&config.with_memory_limit(u64::MAX))?.advance_rows(board, 1)
}

/// Advances the board that `config` describes, whose cells lie row after row.
///
/// ```
/// # mod life_engines { pub use life_bitpacked as bitpacked; pub use life_core::*; }
/// use life_engines::{Config, Edges};
///
/// let mut screen = vec![false; 640 * 480];
/// screen[..3].fill(true);
/// life_engines::bitpacked::advance_flat(&mut screen, &Config::board(640, 480, Edges::Wrap), 11)?;
/// assert!(screen[479 * 640 + 1]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// # Errors
/// As for [`Workspace::new`] and [`Workspace::advance_flat`].
pub fn advance_flat<T: Value>(cells: &mut [T], config: &Config, generations: u64) -> Result<()> {
    workspace_for(cells.len(), config)?.advance_flat(cells, generations)
}

/// [`advance_flat`], for cells that are bits already. The slice may start at any bit.
///
/// ```
/// # mod life_engines { pub use life_bitpacked as bitpacked; pub use life_core::*; }
/// use bitvec::prelude::*;
/// use life_engines::{Config, Edges};
///
/// let mut bytes = [0b1111_0001u8, 0b1100_0111];
/// let board = &mut bytes.view_bits_mut::<Msb0>()[4..13];
/// life_engines::bitpacked::advance_bits(board, &Config::board(3, 3, Edges::Dead), 1)?;
/// assert_eq!(bytes, [0b1111_0100, 0b1001_0111]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// # Errors
/// As for [`Workspace::new`] and [`Workspace::advance_bits`].
pub fn advance_bits<T: BitStore, O: BitOrder>(
    cells: &mut BitSlice<T, O>,
    config: &Config,
    generations: u64,
) -> Result<()>
where
    BitSlice<T, O>: BitField,
{
    workspace_for(cells.len(), config)?.advance_bits(cells, generations)
}

/// A wrong length is refused before any memory is taken for the board.
fn workspace_for(cell_count: usize, config: &Config) -> Result<Workspace> {
    let (width, height, _) = life_core::check::board(config)?;
    rows::check_len(cell_count, width, height)?;
    Workspace::new(config)
}

/// The engine `bitpacked`, on the fastest kernel that this CPU has.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// The engine `bitpacked`, on a kernel of the caller's choice.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "a bit per cell, with SIMD and threads; the fastest on a board";
    Factory::new(engine::NAME, summary, move |config| {
        if transposed::Transposed::suits(config) {
            return Ok(Box::new(transposed::Transposed::new(config, kernel)?));
        }
        Ok(Box::new(engine::Bitpacked::new(config, kernel)?))
    })
    .boards_only()
    .with_any_rule()
}
