//! Converts between rows of integer or `bool` cells and words with one bit per cell.
//!
//! The entry points in this file are generic over the cell type, so they are compiled in the
//! caller's crate. To keep that code small, they only reinterpret the rows as bytes and pass them
//! in batches to non-generic functions.
//!
//! [`bytes`] contains the SIMD packing loops. [`transpose`] transposes bit matrices, to convert
//! packed rows to two other memory layouts. [`Strips`](crate::Strips) stores one board in vertical
//! strips, and [`Stack`](crate::Stack) stores many boards, one per bit.

pub(crate) mod bytes;
pub(crate) mod transpose;

use life_core::matrix::Value;

use crate::arch::cells::CellBytes;
use crate::kernel::Kernel;

/// Number of rows passed to the SIMD code per call. The overhead of a call is about the cost of
/// packing one short row, so rows are batched.
const ROWS_PER_CALL: usize = 16;

/// Memory layout of packed rows: word `i` of row `y` is at index `y * row + i * word`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strides {
    /// Distance in words between the starts of consecutive rows.
    pub row: usize,
    /// Distance in words between consecutive words of the same row.
    pub word: usize,
}

/// Returns `true` if the SIMD code can handle cells of type `T`. That code assumes little-endian
/// byte order, and that each cell fits in a 64-bit lane.
const fn supports_simd<T>() -> bool {
    cfg!(target_endian = "little") && size_of::<T>() <= 8
}

#[doc(hidden)]
impl Kernel {
    /// Packs `rows` into `words`, with the leftmost cell in bit 0 and the unused bits of each row's
    /// last word set to zero. Returns `true` if every cell was 0 or 1. Otherwise, the contents of
    /// `words` are unspecified.
    ///
    /// # Panics
    /// Panics if `words` is too short.
    #[inline]
    #[must_use]
    pub fn pack<'a, T: Value>(
        self,
        mut rows: impl Iterator<Item = &'a [T]>,
        words: &mut [u64],
        strides: Strides,
    ) -> bool {
        if const { !supports_simd::<T>() } {
            return pack_cell_by_cell(rows, words, strides);
        }
        let mut buf: [&[u8]; ROWS_PER_CALL] = [&[]; ROWS_PER_CALL];
        let mut first_word = 0;
        let mut all_valid = true;
        loop {
            let mut count = 0;
            for (bytes, row) in buf.iter_mut().zip(&mut rows) {
                *bytes = bytemuck::cast_slice(row);
                count += 1;
            }
            if count > 0 {
                let words = &mut words[first_word..];
                all_valid &= self.pack_bytes(&buf[..count], size_of::<T>(), words, strides);
            }
            if count < ROWS_PER_CALL {
                return all_valid;
            }
            first_word += count * strides.row;
        }
    }

    /// Returns `true` if every cell of `rows` is 0 or 1.
    #[inline]
    pub fn are_0_or_1<'a, T: Value>(self, rows: impl Iterator<Item = &'a [T]>) -> bool {
        // `pack` checks each cell as it converts it to a bit, and is the fastest way to do that
        // check. Strides of zero send all of its output to a single word, which is discarded.
        self.pack(rows, &mut [0], Strides { row: 0, word: 0 })
    }

    /// Unpacks `words` into `rows` as 0s and 1s. This is the inverse of [`pack`](Self::pack).
    ///
    /// # Panics
    /// Panics if `words` is too short.
    #[inline]
    pub fn unpack<'a, T: Value>(
        self,
        words: &[u64],
        strides: Strides,
        mut rows: impl Iterator<Item = &'a mut [T]>,
    ) {
        if const { !supports_simd::<T>() } {
            return unpack_cell_by_cell(words, strides, rows);
        }
        let mut buf: [CellBytes<'_>; ROWS_PER_CALL] = Default::default();
        let mut first_word = 0;
        loop {
            let mut count = 0;
            for (bytes, row) in buf.iter_mut().zip(&mut rows) {
                *bytes = CellBytes::of(row);
                count += 1;
            }
            if count > 0 {
                self.unpack_bytes(&words[first_word..], strides, &mut buf[..count], size_of::<T>());
            }
            if count < ROWS_PER_CALL {
                return;
            }
            first_word += count * strides.row;
        }
    }
}

fn pack_cell_by_cell<'a, T: Value>(
    rows: impl Iterator<Item = &'a [T]>,
    words: &mut [u64],
    strides: Strides,
) -> bool {
    let mut all_valid = true;
    for (y, row) in rows.enumerate() {
        for (index, cells) in row.chunks(64).enumerate() {
            let mut word = 0;
            for (x, &cell) in cells.iter().enumerate() {
                let bit = cell.to_bit() & 1;
                all_valid &= cell == T::from_bit(bit);
                word |= u64::from(bit) << x;
            }
            words[y * strides.row + index * strides.word] = word;
        }
    }
    all_valid
}

fn unpack_cell_by_cell<'a, T: Value>(
    words: &[u64],
    strides: Strides,
    rows: impl Iterator<Item = &'a mut [T]>,
) {
    for (y, row) in rows.enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            let word = words[y * strides.row + x / 64 * strides.word];
            *cell = T::from_bit((word >> (x % 64)) as u8 & 1);
        }
    }
}
