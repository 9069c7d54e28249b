//! Bulk operations on bit-packed cells, 64 to a word with bit 0 leftmost. The loops are written for
//! auto-vectorisation, and are compiled for each instruction set listed in their `multiversion`
//! attribute.

use core::hint::{black_box, select_unpredictable};
use core::ops::{BitOr, Range};

use multiversion::multiversion;

/// Returns the indices of the set bits of `word`, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}

#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2"))]
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Packs each row of cells into its output words, one bit per cell. Unused bits in the last word of
/// a row are cleared.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn pack_rows<'a, T: 'a>(
    rows: impl Iterator<Item = (&'a [T], &'a mut [u64])>,
    mut is_alive: impl FnMut(&T) -> bool,
) {
    for (cells, words) in rows {
        let (whole, last) = cells.as_chunks::<64>();
        for (cells, word) in whole.iter().zip(&mut *words) {
            *word = pack(cells, &mut is_alive);
        }
        if !last.is_empty() {
            let bits = last.iter().enumerate().map(|(x, cell)| u64::from(is_alive(cell)) << x);
            words[whole.len()] = bits.fold(0, BitOr::bitor);
        }
    }
}

#[inline(always)]
fn pack<T>(cells: &[T; 64], is_alive: &mut impl FnMut(&T) -> bool) -> u64 {
    let mut bytes = [[0; 8]; 8];
    for (byte, cell) in bytes.as_flattened_mut().iter_mut().zip(cells) {
        *byte = is_alive(cell).into();
    }
    // The multiplier has every seventh bit set, from bit 7 to bit 56. Multiplying by it moves the
    // low bit of byte i to bit 56 + i, which gathers eight cells in the top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(bytes.map(gather))
}

/// Unpacks each row of words into one element per cell, writing `alive` for a set bit and `dead`
/// for a clear bit.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn unpack_rows<'a, T: Copy + 'a>(
    rows: impl Iterator<Item = (&'a [u64], &'a mut [T])>,
    dead: T,
    alive: T,
) {
    // Each mask selects one bit. Hide their values from the optimiser, which would otherwise
    // generate different code for some of the bits and vectorise the loop poorly.
    let narrow_masks = black_box(core::array::from_fn(|bit| 1 << (bit % 8)));
    let wide_masks = black_box(core::array::from_fn(|bit| 1 << bit));
    for (words, cells) in rows {
        let (whole, last) = cells.as_chunks_mut::<64>();
        for (cells, &word) in whole.iter_mut().zip(words) {
            // `black_box` stops the compiler from vectorising across words, which would need slow
            // scatter instructions.
            let word = black_box(word);
            // The bit tests vectorise best when the mask type is as wide as the cell type.
            if size_of::<T>() == 1 {
                unpack_narrow(word, narrow_masks, cells, dead, alive);
            } else {
                unpack_wide(word, wide_masks, cells, dead, alive);
            }
        }
        for (x, cell) in last.iter_mut().enumerate() {
            *cell = select_unpredictable(words[whole.len()] >> x & 1 == 1, alive, dead);
        }
    }
}

#[inline(always)]
fn unpack_narrow<T: Copy>(word: u64, masks: [u8; 64], cells: &mut [T; 64], dead: T, alive: T) {
    let bytes = word.to_le_bytes().map(|byte| [byte; 8]);
    for ((cell, byte), mask) in cells.iter_mut().zip(bytes.as_flattened()).zip(masks) {
        *cell = select_unpredictable(byte & mask != 0, alive, dead);
    }
}

#[inline(always)]
fn unpack_wide<T: Copy>(word: u64, masks: [u32; 16], cells: &mut [T; 64], dead: T, alive: T) {
    for (sixteen, shift) in cells.as_chunks_mut().0.iter_mut().zip([0, 16, 32, 48]) {
        let bits = (word >> shift) as u32;
        *sixteen = masks.map(|mask| select_unpredictable(bits & mask != 0, alive, dead));
    }
}

/// Returns the bounding box of the nonzero elements as `[columns, rows]`, treating `elements` as
/// rows of length `stride`. Returns `None` if all elements are zero.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn occupied_span<T: Copy + Default + PartialEq + BitOr<Output = T>>(
    elements: &[T],
    stride: usize,
) -> Option<[Range<usize>; 2]> {
    let zero = T::default();
    // The compiler can vectorise an OR over a slice, but not a search with an early exit. So OR the
    // elements together first, and search the slice only if the result is nonzero.
    let has_any = |part: &[T]| part.iter().fold(zero, |any, &element| any | element) != zero;
    let mut rows = elements.chunks(stride.max(1));
    let top = rows.clone().position(has_any)?;
    let end = rows.rposition(has_any)? + 1;
    let (mut left, mut right) = (stride, 0);
    for row in elements[top * stride..end * stride].chunks(stride) {
        if has_any(&row[..left]) {
            left = row.iter().position(|&element| element != zero)?;
        }
        if has_any(&row[right..]) {
            right = row.iter().rposition(|&element| element != zero)? + 1;
        }
    }
    Some([left..right, top..end])
}

/// Returns the sum of bytes that are each 0 or 1.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn count_bytes(bytes: &[u8]) -> u64 {
    const LANES: usize = 64;

    let (vectors, rest) = bytes.as_chunks::<LANES>();
    let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u64::from(byte)).sum::<u64>();
    let mut count = sum(rest);
    // Each byte is 0 or 1, so a `u8` counter can sum 255 vectors without overflowing.
    for block in vectors.chunks(u8::MAX.into()) {
        let mut counts = [0u8; LANES];
        for vector in block {
            for (count, byte) in counts.iter_mut().zip(vector) {
                *count = count.wrapping_add(*byte);
            }
        }
        count += sum(&counts);
    }
    count
}
