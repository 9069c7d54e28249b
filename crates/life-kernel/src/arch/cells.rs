//! Moves cells between SIMD vectors and an array that has one integer or `bool` per cell. The CPU
//! must be little-endian.

use life_core::matrix::Value;

use crate::vector::{Wide, low_bit_of_each_cell};

/// Loads one vector of cells from the start of `bytes`, which need not be aligned.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn load_cells<V: Wide>(bytes: &[u8]) -> V {
    V::load(&bytemuck::pod_read_unaligned(&bytes[..size_of::<V::Words>()]))
}

/// A mutable byte view of a caller's cells. The cells may be `bool`s, so the methods only ever
/// write the bytes 0 and 1.
#[derive(Default)]
pub(crate) struct CellBytes<'a>(&'a mut [u8]);

impl<'a> CellBytes<'a> {
    #[inline]
    pub(crate) fn of<T: Value>(cells: &'a mut [T]) -> Self {
        let len = size_of_val(cells);
        // SAFETY: The pointer and length cover exactly `cells`, which stays mutably borrowed for
        // `'a`. `Value` is sealed, so `T` is either an integer, for which any bytes are valid, or
        // `bool`, for which 0 and 1 are valid. The field is private, and the methods below write
        // only the bytes 0 and 1.
        Self(unsafe { std::slice::from_raw_parts_mut(cells.as_mut_ptr().cast(), len) })
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns an iterator over chunks of exactly `len` bytes, omitting any remainder.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn chunks(&mut self, len: usize) -> impl Iterator<Item = CellBytes<'_>> {
        self.0.chunks_exact_mut(len).map(CellBytes)
    }

    /// Writes the cells in `vector` to the array, starting at cell index `first`. Each cell is
    /// `SIZE` bytes wide, and only its low bit is kept, so it is stored as 0 or 1.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn store_vector<V: Wide, const SIZE: usize>(&mut self, first: usize, vector: V) {
        let words = vector.and(V::splat(low_bit_of_each_cell(SIZE))).words();
        let bytes = bytemuck::bytes_of(&words);
        self.0[first * SIZE..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Sets the cell at `index` to the low bit of `word`.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn store_cell<const SIZE: usize>(&mut self, index: usize, word: u64) {
        self.0[index * SIZE..][..SIZE].copy_from_slice(&(word & 1).to_le_bytes()[..SIZE]);
    }
}
