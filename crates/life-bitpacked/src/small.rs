//! A fast path that advances a small board, such as a LeetCode input, by one generation without any
//! heap allocation.
//!
//! A row of up to 62 cells fits in one 64-bit word with a padding bit at each end, so the packed
//! board fits on the stack. A *tiny* board fits entirely in one word, and stepping that word
//! directly is two to four times as fast as calling the SIMD kernel:
//!
//! ```text
//!    0 1 0
//!    0 0 1     ->     0 1 0 · 0 0 1 · 1 1 1 · 0 0 0 ·     a dead cell after each row
//!    1 1 1
//!    0 0 0
//! ```

use life_core::matrix::Value;
use life_core::{Edges, Rule};
use life_kernel::{Kernel, Stepper, Strides};

use crate::packed::{PackedRows, Shape};

const MAX_WIDTH: usize = 62;
const MAX_HEIGHT: usize = 64;

/// Tries to advance `board` by one generation, and returns `true` on success. Returns `false` and
/// leaves the board unchanged if it exceeds `MAX_WIDTH` or `MAX_HEIGHT`, is not rectangular, or
/// contains a value other than 0 and 1. `board` must not be empty.
#[inline]
pub(crate) fn step<T: Value, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    width: usize,
    rule: Rule,
    edges: Edges,
) -> bool {
    let is_small = width <= MAX_WIDTH && board.len() <= MAX_HEIGHT;
    if !is_small || board.iter().any(|row| row.as_ref().len() != width) {
        return false;
    }
    let is_tiny = (width + 1) * board.len() <= u64::BITS as usize;
    match edges {
        Edges::Dead if is_tiny && rule == Rule::LIFE => step_tiny(board, width),
        Edges::Dead | Edges::Wrap => step_rows(board, Shape::new(width, board.len(), edges), rule),
        _ => false,
    }
}

fn step_rows<T: Value, R: AsRef<[T]> + AsMut<[T]>>(
    board: &mut [R],
    shape: Shape,
    rule: Rule,
) -> bool {
    const WORD_PER_ROW: Strides = Strides { row: 1, word: 1 };

    let kernel = Kernel::best();
    let mut old_words = [0; MAX_HEIGHT + 4];
    let mut old = PackedRows { shape, words: &mut old_words[..shape.words() as usize] };
    if !kernel.pack(board.iter().map(R::as_ref), old.rows_mut(), WORD_PER_ROW) {
        return false;
    }
    if shape.edges == Edges::Wrap {
        old.prepare_edges();
    }
    let new = &mut [0; MAX_HEIGHT][..shape.height];
    Stepper::new(kernel, rule).step_rows(old.around(0..shape.height), new, shape.stride);
    kernel.unpack(new, WORD_PER_ROW, board.iter_mut().map(R::as_mut));
    true
}

#[inline]
fn step_tiny<T: Value, R: AsRef<[T]> + AsMut<[T]>>(board: &mut [R], width: usize) -> bool {
    let mut cells = 0;
    // Pack the board into `cells`, with a zero bit after each row. Go from the last cell to the
    // first, so that the first ends up in bit 0.
    for row in board.iter().rev() {
        cells <<= 1;
        for &cell in row.as_ref().iter().rev() {
            let bit = cell.to_bit() & 1;
            if cell != T::from_bit(bit) {
                return false;
            }
            cells = cells << 1 | u64::from(bit);
        }
    }
    let mut next = next_of_tiny(cells, width + 1);
    for row in board {
        for cell in row.as_mut() {
            *cell = T::from_bit(next as u8 & 1);
            next >>= 1;
        }
        next >>= 1;
    }
    true
}

/// Returns the next B3/S23 generation of a board packed into one word, with rows that start `pitch`
/// bits apart. A cell lives if its 3×3 block has 3 live cells, or if the block has 4 and the cell
/// itself is alive.
#[inline]
fn next_of_tiny(cells: u64, pitch: usize) -> u64 {
    let (row_ones, row_twos) = add(cells << 1, cells, cells >> 1);
    let (ones, twos_of_ones) = add(row_ones << pitch, row_ones, row_ones >> pitch);
    let (twos_of_twos, fours) = add(row_twos << pitch, row_twos, row_twos >> pitch);
    let twos = twos_of_ones ^ twos_of_twos;
    let carry = twos_of_ones & twos_of_twos;
    let is_three = ones & twos & !fours;
    let is_four = !ones & !twos & (fours ^ carry);
    is_three | (is_four & cells)
}

/// Adds three bits at each bit position (a full adder), and returns the sum and carry bits.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}
