//! Hands a caller's rows to the [packing code](crate::packing::bytes), whatever their type.
//!
//! This is the only generic code in the crate's interface, so it is compiled in the caller's crate.
//! It does no more than see the rows as bytes, and pass on a few at a time.
//!
//! This module accepts rows of any integer type or `bool`. [`bytes`] has the SIMD loops, and
//! [`transpose`] converts between rows of bits and the layouts of strips and stacks.

pub(crate) mod bytes;
pub(crate) mod transpose;

use life_core::matrix::Value;

use crate::arch::cells::CellBytes;
use crate::kernel::Kernel;

/// A call of the packing code takes about as long as a short row, so it gets this many.
const ROWS_PER_CALL: usize = 16;

/// Where packed rows lie: word `i` of row `y` has the index `y * row + i * word`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strides {
    /// The distance from a row's first word to the next row's.
    pub row: usize,
    /// The distance from one word of a row to the next.
    pub word: usize,
}

/// The vector code takes a cell's first byte for its lowest, and a 64-bit lane for whole cells.
const fn suits_vectors<T>() -> bool {
    cfg!(target_endian = "little") && size_of::<T>() <= 8
}

#[doc(hidden)]
impl Kernel {
    /// Packs `rows` into `words`, with bit 0 leftmost and a row's unused last bits dead. Returns
    /// whether every cell was 0 or 1. If not, the words mean nothing.
    ///
    /// # Panics
    /// If `words` is too short.
    #[inline]
    #[must_use]
    pub fn pack<'a, T: Value>(
        self,
        mut rows: impl Iterator<Item = &'a [T]>,
        words: &mut [u64],
        strides: Strides,
    ) -> bool {
        if const { !suits_vectors::<T>() } {
            return pack_cell_by_cell(rows, words, strides);
        }
        let mut few: [&[u8]; ROWS_PER_CALL] = [&[]; ROWS_PER_CALL];
        let mut first_word = 0;
        let mut are_good = true;
        loop {
            let mut count = 0;
            for (bytes, row) in few.iter_mut().zip(&mut rows) {
                *bytes = bytemuck::cast_slice(row);
                count += 1;
            }
            if count > 0 {
                let words = &mut words[first_word..];
                are_good &= self.pack_bytes(&few[..count], size_of::<T>(), words, strides);
            }
            if count < ROWS_PER_CALL {
                return are_good;
            }
            first_word += count * strides.row;
        }
    }

    /// Whether every cell of `rows` is 0 or 1.
    #[inline]
    pub fn are_0_or_1<'a, T: Value>(self, rows: impl Iterator<Item = &'a [T]>) -> bool {
        // Packing is the quickest check, so all the words go to one place and are dropped.
        self.pack(rows, &mut [0], Strides { row: 0, word: 0 })
    }

    /// Fills `rows` with 0 and 1 from `words`, which lie as [`pack`](Self::pack) leaves them.
    ///
    /// # Panics
    /// If `words` is too short.
    #[inline]
    pub fn unpack<'a, T: Value>(
        self,
        words: &[u64],
        strides: Strides,
        mut rows: impl Iterator<Item = &'a mut [T]>,
    ) {
        if const { !suits_vectors::<T>() } {
            return unpack_cell_by_cell(words, strides, rows);
        }
        let mut few: [CellBytes<'_>; ROWS_PER_CALL] = Default::default();
        let mut first_word = 0;
        loop {
            let mut count = 0;
            for (bytes, row) in few.iter_mut().zip(&mut rows) {
                *bytes = CellBytes::of(row);
                count += 1;
            }
            if count > 0 {
                self.unpack_bytes(&words[first_word..], strides, &mut few[..count], size_of::<T>());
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
    let mut are_good = true;
    for (y, row) in rows.enumerate() {
        for (index, cells) in row.chunks(64).enumerate() {
            let mut word = 0;
            for (x, &cell) in cells.iter().enumerate() {
                let bit = cell.to_bit() & 1;
                are_good &= cell == T::from_bit(bit);
                word |= u64::from(bit) << x;
            }
            words[y * strides.row + index * strides.word] = word;
        }
    }
    are_good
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
