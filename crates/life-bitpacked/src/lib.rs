//! The fastest engine for bounded boards. It uses one bit per cell, SIMD, cache blocking and
//! multiple threads.
//!
//! [`textbook`] is the best introduction: it counts the neighbours of 32 cells at once, in 40
//! bitwise operations. The rest of this crate applies the same idea with a shorter logic circuit,
//! 256-bit or 512-bit vectors, and SIMD code for packing cells into bits.
//!
//! [`step`], [`advance_flat`] and [`advance_bits`] update the caller's array in place. They pack
//! the cells into bits, step the bits, and unpack the result. A [`Workspace`] offers the same
//! operations and reuses its buffers between calls.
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
//! The engine keeps the board in packed form between calls. The board is divided into horizontal
//! *slabs* of about 1024 rows, and each slab into vertical *strips* of 128 columns. `life-kernel`
//! steps the strips in place, processing 256 or 512 cells per instruction.
//!
//! ```text
//!            strip 0   strip 1   strip 2   strip 3
//!          ┌─────────┬─────────┬─────────┬─────────┐
//!   slab 0 │  gen 3  │  gen 2  │  gen 1  │  gen 0  │  generations sweep across together, so
//!          ├ ─ ─ ─ ─ ┴ ghost rows ─ ─ ─ ─┴ ─ ─ ─ ─ ┤  a strip is reused while it is cached
//!          └───────────────────────────────────────┘
//!          ┌ ─ ─ ─ ─ ─ ghost rows ─ ─ ─ ─ ─ ─ ─ ─ ─┐  with n rows copied from each neighbour,
//!   slab 1 │                                       │  a slab can advance n generations
//!          └───────────────────────────────────────┘  independently, on any thread
//! ```
//!
//! Every cell is computed in every generation, so a generation takes O(width × height) time. A
//! large board uses about 1.2 bits per cell, after its width is rounded up to whole strips. Very
//! tall and narrow boards are stored transposed. Single-threaded stepping does not allocate.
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

/// Advances `board` in place by one generation of Conway's Life (B3/S23), treating cells outside
/// the board as dead. The cells can be of any integer type, or `bool`.
///
/// # Errors
/// Returns `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message
/// gives the position. Returns `MemoryLimit` if the working memory cannot be allocated. On error,
/// the board is unchanged.
pub fn step<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(board: &mut [R]) -> Result<()> {
    step_with(board, Rule::LIFE, Edges::Dead)
}

/// Advances `board` in place by one generation, like [`step`], but with the given rule and with
/// either dead or wrapping edges.
///
/// # Errors
/// Returns the same errors as [`step`].
pub fn step_with<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(
    board: &mut [R],
    rule: Rule,
    edges: Edges,
) -> Result<()> {
    let width = board.first().map_or(0, |row| row.as_ref().len());
    if width == 0 {
        return rows::check_rows(board).map(drop);
    }
    // Try the fast path for small boards. It returns `false` without an explanation if the input is
    // invalid, and the general path below then produces the error message.
    if small::step(board, width, rule, edges) {
        return Ok(());
    }
    rows::check_row_lengths(board)?;
    let config = Config::board(width, board.len(), edges).with_rule(rule);
    Workspace::new(&config.with_memory_limit(u64::MAX))?.advance_rows(board, 1)
}

/// Advances a row-major array of cells in place by `generations`. `config` gives the board's size,
/// edges and rule.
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
/// Returns the same errors as [`Workspace::new`] and [`Workspace::advance_flat`].
pub fn advance_flat<T: Value>(cells: &mut [T], config: &Config, generations: u64) -> Result<()> {
    workspace_for(cells.len(), config)?.advance_flat(cells, generations)
}

/// Advances a row-major bit slice in place by `generations`, like [`advance_flat`]. The slice may
/// start at any bit offset.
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
/// Returns the same errors as [`Workspace::new`] and [`Workspace::advance_bits`].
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

/// Creates a workspace for `config`. Checks `cell_count` against the board size first, so that a
/// wrong length is rejected before anything is allocated.
fn workspace_for(cell_count: usize, config: &Config) -> Result<Workspace> {
    let (width, height, _) = life_core::check::board(config)?;
    rows::check_len(cell_count, width, height)?;
    Workspace::new(config)
}

/// Returns a factory for the `bitpacked` engine that uses the fastest SIMD instruction set
/// available on this CPU.
pub fn factory() -> Factory {
    factory_with(Kernel::best())
}

/// Returns a factory for the `bitpacked` engine that uses the SIMD instruction set selected by
/// `kernel`.
pub fn factory_with(kernel: Kernel) -> Factory {
    let summary = "a bit per cell, with SIMD and threads; the fastest on a board";
    Factory::new(engine::NAME, summary, move |config| {
        if transposed::Transposed::is_worthwhile(config) {
            return Ok(Box::new(transposed::Transposed::new(config, kernel)?));
        }
        Ok(Box::new(engine::Bitpacked::new(config, kernel)?))
    })
    .boards_only()
    .with_any_rule()
}
