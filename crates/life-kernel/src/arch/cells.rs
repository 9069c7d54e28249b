//! Loads and stores a caller's cells as vectors, on a little-endian CPU.

use life_core::matrix::Value;

use crate::vector::{Wide, low_bit_of_each_cell};

/// The first cells, as many as fill a vector.
#[inline(always)]
pub(crate) fn load_cells<V: Wide, T: Value>(cells: &[T]) -> V {
    let bytes: &[u8] = bytemuck::cast_slice(cells);
    V::load(&bytemuck::pod_read_unaligned(&bytes[..size_of::<V::Words>()]))
}

/// Sets each of the first cells to the low bit of its place in `vector`.
#[inline(always)]
pub(crate) fn store_cells<V: Wide, T: Value>(vector: V, cells: &mut [T]) {
    let words = vector.and(V::splat(low_bit_of_each_cell(size_of::<T>()))).words();
    let bytes = bytemuck::bytes_of(&words);
    assert!(bytes.len() <= size_of_val(cells));
    // SAFETY: `cells` has room for the bytes, and cannot overlap a local. `Value` is sealed: a `T`
    // is an integer, which any bytes are, or a `bool`, for which each byte was just made 0 or 1.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), cells.as_mut_ptr().cast(), bytes.len()) }
}
