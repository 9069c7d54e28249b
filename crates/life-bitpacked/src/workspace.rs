//! Advances a caller's array by packing it into bits, stepping the bits, and unpacking the result.
//!
//! Cell values are validated during packing, and nothing is written to the array unless all of them
//! are valid. The array is read once and written once, regardless of the number of generations.

use std::fmt;

use bitvec::field::BitField;
use bitvec::prelude::*;
use life_core::internal::rows;
use life_core::matrix::Value;
use life_core::{Config, Error, ErrorKind, Point, Rect, Result, Rule, check};
use life_kernel::{Kernel, Stepper, Strides, Strips, Words};

use crate::array::{Array, Flat, Nested};
use crate::bit_slice;
use crate::board::Board;
use crate::layout::Layout;
use crate::packed::{PackedRows, Shape};
use crate::slab::Frame;

/// Number of rows that are stepped at a time. It is small so that the new bit-packed rows are still
/// in the CPU cache when they are unpacked into the caller's array.
const ROWS_PER_BATCH: usize = 32;

/// Minimum number of generations for which it is worth converting the row-major cells to [`Strips`]
/// and back. `Strips` is the memory layout of the `bitpacked` engine, and is faster to step.
const MIN_GENERATIONS_FOR_ENGINE: u64 = 48;

/// Minimum size, in bytes, of the cell data that one parallel task handles. Less work does not
/// justify waking a thread.
#[cfg(feature = "rayon")]
const BYTES_PER_TASK: usize = 1 << 20;

/// Reusable buffers for stepping arrays of one size repeatedly, such as once per animation frame.
///
/// A workspace uses two bits per cell, and does not carry cell state from one call to the next.
/// Single-threaded calls do not allocate, with one exception. The first call that advances by many
/// generations allocates about 1.2 more bits per cell, to hold the cells in a layout that is faster
/// to step.
///
/// ```
/// # mod life_engines { pub use life_bitpacked as bitpacked; pub use life_core::*; }
/// use life_engines::bitpacked::Workspace;
/// use life_engines::{Config, Edges};
///
/// let mut screen = vec![0u32; 640 * 480];
/// screen[..3].fill(1);
/// let mut workspace = Workspace::new(&Config::board(640, 480, Edges::Wrap))?;
/// for frame in 1..=60 {
///     workspace.advance_flat(&mut screen, 1)?;
///     assert_eq!(screen[640 + 1], frame % 2);
/// }
/// # Ok::<(), life_engines::Error>(())
/// ```
pub struct Workspace {
    rule: Rule,
    stepper: Stepper,
    shape: Shape,
    memory_limit: u64,
    /// Two packed boards for double buffering. The first holds the current cells, and the second is
    /// scratch space for the next generation.
    words: [Words; 2],
    engine_board: Option<Board>,
}

impl Workspace {
    /// Creates a workspace for the size, edges and rule in `config`, using the fastest kernel that
    /// this CPU supports.
    ///
    /// # Errors
    /// Returns `Unsupported` if `config` describes the unbounded plane, `InvalidInput` if the board
    /// has no cells, and `MemoryLimit` if the buffers exceed the memory limit or cannot be
    /// allocated.
    pub fn new(config: &Config) -> Result<Self> {
        Self::with_kernel(config, Kernel::best())
    }

    /// Creates a workspace for the size, edges and rule in `config`, using the given `kernel`.
    ///
    /// # Errors
    /// Returns the same errors as [`new`](Self::new).
    pub fn with_kernel(config: &Config, kernel: Kernel) -> Result<Self> {
        let (width, height, edges) = check::board(config)?;
        let shape = Shape::new(width, height, edges);
        check::memory(config, bytes_for(shape))?;
        let new_board = || Words::new(usize::try_from(shape.words()).unwrap_or(usize::MAX));
        Ok(Self {
            rule: config.rule(),
            stepper: Stepper::new(kernel, config.rule()),
            shape,
            memory_limit: config.memory_limit(),
            words: [new_board()?, new_board()?],
            engine_board: None,
        })
    }

    /// Advances a board stored as a slice of rows, such as a `Vec<Vec<i32>>`, by `generations`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the board's size differs from the workspace's, if the rows differ
    /// in length, or if a cell is neither 0 nor 1. In the last two cases the message gives the
    /// position. On error, the board is unchanged.
    pub fn advance_rows<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(
        &mut self,
        board: &mut [R],
        generations: u64,
    ) -> Result<()> {
        let Shape { width, height, .. } = self.shape;
        let has_size = board.len() == height && board.iter().all(|row| row.as_ref().len() == width);
        if has_size && self.pack(Nested::new(board)) {
            self.advance_and_unpack(Nested::new(board), generations);
            return Ok(());
        }
        let given = format!("{}x{}", rows::check_rows(board)?, board.len());
        let message = format!("the board is {given}, but the workspace is for {width}x{height}");
        Err(Error::new(ErrorKind::InvalidInput, message))
    }

    /// Advances a row-major array of cells in place by `generations`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the length of `cells` is not width × height, or if a cell is
    /// neither 0 nor 1, in which case the message gives its row and column. On error, the cells are
    /// unchanged.
    pub fn advance_flat<T: Value>(&mut self, cells: &mut [T], generations: u64) -> Result<()> {
        let Shape { width, height, .. } = self.shape;
        rows::check_len(cells.len(), width, height)?;
        if !self.pack(Flat { cells, width }) {
            return rows::check_flat(cells, width, height);
        }
        self.advance_and_unpack(Flat { cells, width }, generations);
        Ok(())
    }

    /// Advances the row-major cells in `from` by `generations`, and writes the result to `to`. Use
    /// this instead of copying the array and calling [`advance_flat`](Self::advance_flat).
    ///
    /// # Errors
    /// Returns the same errors as [`advance_flat`](Self::advance_flat), and `InvalidInput` if `to`
    /// has the wrong length. On error, `to` is unchanged.
    pub fn advance_flat_into<T: Value>(
        &mut self,
        from: &[T],
        to: &mut [T],
        generations: u64,
    ) -> Result<()> {
        let Shape { width, height, .. } = self.shape;
        rows::check_len(from.len(), width, height)?;
        rows::check_len(to.len(), width, height).map_err(|error| error.context("the result"))?;
        let kernel = self.stepper.kernel();
        let strides = Strides { row: self.shape.stride, word: 1 };
        let [mut board, _] = packed_boards(&mut self.words, self.shape);
        // `to` is not written here. It only determines how the rows are split among threads.
        let chunks = Flat { cells: to, width };
        let all_valid = par_rows(chunks, 0, board.rows_mut(), self.shape, &|chunk, top, words| {
            kernel.pack(from[top * width..].chunks(width).take(chunk.height()), words, strides)
        });
        if !all_valid {
            return rows::check_flat(from, width, height);
        }
        if generations == 0 {
            to.copy_from_slice(from);
        }
        self.advance_and_unpack(Flat { cells: to, width }, generations);
        Ok(())
    }

    /// Advances a row-major bit slice in place by `generations`. The slice may start at any bit
    /// offset.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the length of `cells` is not width × height. On error, the cells
    /// are unchanged.
    pub fn advance_bits<T: BitStore, O: BitOrder>(
        &mut self,
        cells: &mut BitSlice<T, O>,
        generations: u64,
    ) -> Result<()>
    where
        BitSlice<T, O>: BitField,
    {
        let Shape { width, height, .. } = self.shape;
        rows::check_len(cells.len(), width, height)?;
        let [mut board, _] = packed_boards(&mut self.words, self.shape);
        for y in 0..height {
            bit_slice::read_row(&cells[y * width..][..width], board.row_mut(y));
        }
        let [board, _] = self.advance_packed(generations);
        for y in 0..height {
            bit_slice::write_row(board.row(y), &mut cells[y * width..][..width]);
        }
        Ok(())
    }

    /// Packs `array` into `self.words[0]`, one bit per cell. Returns `true` if every cell was 0 or
    /// 1.
    fn pack(&mut self, array: impl Array) -> bool {
        let kernel = self.stepper.kernel();
        let strides = Strides { row: self.shape.stride, word: 1 };
        let [mut board, _] = packed_boards(&mut self.words, self.shape);
        par_rows(array, 0, board.rows_mut(), self.shape, &|mut array, _, words| {
            kernel.pack(array.rows().map(|row| &*row), words, strides)
        })
    }

    fn advance_and_unpack(&mut self, array: impl Array, generations: u64) {
        let Some(before_last) = generations.checked_sub(1) else { return };
        let stepper = self.stepper;
        let shape = self.shape;
        let strides = Strides { row: shape.stride, word: 1 };
        let [mut board, mut spare] = self.advance_packed(before_last);
        board.prepare_edges();

        // Compute the last generation in small batches of rows, and unpack each batch into the
        // caller's array immediately. The batches reuse one buffer, which stays in the cache.
        par_rows(array, 0, spare.rows_mut(), shape, &|mut array, top, words| {
            let end = top + array.height();
            let mut rows = array.rows();
            for first in (top..end).step_by(ROWS_PER_BATCH) {
                let count = ROWS_PER_BATCH.min(end - first);
                let new = &mut words[..count * shape.stride];
                stepper.step_rows(board.around(first..first + count), new, shape.stride);
                stepper.kernel().unpack(new, strides, rows.by_ref().take(count));
            }
            true
        });
    }

    /// Advances the packed cells by `generations`. Returns the packed board that holds the result,
    /// followed by the scratch board.
    fn advance_packed(&mut self, generations: u64) -> [PackedRows<'_>; 2] {
        let uses_engine =
            generations >= MIN_GENERATIONS_FOR_ENGINE && self.shape.width > Strips::WIDTH / 2;
        if uses_engine && self.engine_board.is_none() {
            self.engine_board = self.make_engine_board();
        }
        match &mut self.engine_board {
            Some(engine_board) if uses_engine => {
                let [mut board, _] = packed_boards(&mut self.words, self.shape);
                advance_on_engine(&mut board, engine_board, generations);
            }
            _ => {
                for _ in 0..generations {
                    let [mut board, mut spare] = packed_boards(&mut self.words, self.shape);
                    step_packed(&self.stepper, &mut board, &mut spare);
                    self.words.swap(0, 1);
                }
            }
        }
        packed_boards(&mut self.words, self.shape)
    }

    /// Allocates a board in the memory layout of the `bitpacked` engine ([`Strips`]). Returns
    /// `None` if there is not enough memory, in which case the caller steps the cells in row-major
    /// order, which is slower.
    fn make_engine_board(&self) -> Option<Board> {
        let Shape { width, height, edges, .. } = self.shape;
        let layout = Layout::new(width, height, edges, self.rule, self.stepper.lanes());
        if layout.bytes() + bytes_for(self.shape) > self.memory_limit.into() {
            return None;
        }
        Board::new(layout, self.stepper).ok()
    }
}

/// Internal methods for `life-batch`, which keeps a board packed in the workspace and inspects it
/// between generations.
#[doc(hidden)]
impl Workspace {
    pub fn set_rule(&mut self, rule: Rule) {
        self.stepper = Stepper::new(self.stepper.kernel(), rule);
        self.rule = rule;
        self.engine_board = None;
    }

    /// Packs `cells` into the workspace. The caller must ensure that `cells` is a whole board in
    /// row-major order and contains only 0 and 1, because invalid input is not reported.
    pub fn load<T: Value>(&mut self, cells: &[T]) {
        let strides = Strides { row: self.shape.stride, word: 1 };
        let [mut board, _] = packed_boards(&mut self.words, self.shape);
        let _ =
            self.stepper.kernel().pack(cells.chunks(self.shape.width), board.rows_mut(), strides);
        board.clear_spare_bits();
    }

    pub fn advance_loaded(&mut self, generations: u64) {
        let [mut board, _] = self.advance_packed(generations);
        board.clear_spare_bits();
    }

    /// Returns the workspace's current cells in row-major order, with one bit per cell. Each row
    /// ends in padding bits that are zero.
    pub fn loaded_bits(&self) -> &[u64] {
        &self.words[0][self.shape.span(0..self.shape.height)]
    }

    pub fn store<T: Value>(&self, cells: &mut [T]) {
        let strides = Strides { row: self.shape.stride, word: 1 };
        self.stepper.kernel().unpack(
            self.loaded_bits(),
            strides,
            cells.chunks_mut(self.shape.width),
        );
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { width, height, .. } = self.shape;
        write!(f, "Workspace({width}x{height}, {})", self.stepper.kernel())
    }
}

fn bytes_for(shape: Shape) -> u128 {
    2 * 8 * shape.words()
}

#[inline]
fn packed_boards(words: &mut [Words; 2], shape: Shape) -> [PackedRows<'_>; 2] {
    words.each_mut().map(|words| PackedRows { shape, words })
}

fn advance_on_engine(board: &mut PackedRows, engine_board: &mut Board, generations: u64) {
    let Shape { width, height, stride, .. } = board.shape;
    let last = Point::new(width as i64 - 1, height as i64 - 1);
    let frame = Frame { area: Rect::spanning(Point::ORIGIN, last), stride };
    engine_board.write(frame, board.rows_mut());
    engine_board.advance(generations);
    engine_board.read(frame, board.rows_mut());
}

fn step_packed(stepper: &Stepper, old: &mut PackedRows, new: &mut PackedRows) {
    old.prepare_edges();
    let stride = old.shape.stride;
    let step = |(index, words): (usize, &mut [u64])| {
        let first = index * ROWS_PER_BATCH;
        stepper.step_rows(old.around(first..first + words.len() / stride), words, stride);
    };
    #[cfg(feature = "rayon")]
    if size_of_val(old.words) >= BYTES_PER_TASK && life_core::internal::threads::available() > 1 {
        use rayon::prelude::*;
        return new.rows_mut().par_chunks_mut(ROWS_PER_BATCH * stride).enumerate().for_each(step);
    }
    new.rows_mut().chunks_mut(ROWS_PER_BATCH * stride).enumerate().for_each(step);
}

/// Calls `work(chunk, first_row, chunk_words)` on chunks of rows that together cover `array`.
/// `first_row` is the chunk's first row on the board, and `chunk_words` is the part of the
/// bit-packed `words` for the same rows. `top` is the board row at which `array` starts.
///
/// A large array is split recursively and processed in parallel, and a small one is a single chunk.
/// Returns `true` if every call returned `true`.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
fn par_rows<A: Array>(
    array: A,
    top: usize,
    words: &mut [u64],
    shape: Shape,
    work: &(impl Fn(A, usize, &mut [u64]) -> bool + Sync),
) -> bool {
    #[cfg(feature = "rayon")]
    {
        let half = array.height() / 2;
        let bytes_in_half = half * shape.width * size_of::<A::Cell>();
        if bytes_in_half >= BYTES_PER_TASK && life_core::internal::threads::available() > 1 {
            let (upper, lower) = array.split_at_row(half);
            let (upper_words, lower_words) = words.split_at_mut(half * shape.stride);
            let results = rayon::join(
                || par_rows(upper, top, upper_words, shape, work),
                || par_rows(lower, top + half, lower_words, shape, work),
            );
            return results == (true, true);
        }
    }
    work(array, top, words)
}
