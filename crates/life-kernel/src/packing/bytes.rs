//! SIMD loops that pack integer or `bool` cells into words of 64 cells, and unpack them again.
//!
//! A scalar loop would shift each cell into position individually. These loops load a whole vector
//! of cells, and collect the low bit of every cell with one or two instructions:
//!
//! ```text
//!   cells   │00000001│00000000│00000001│00000001│ ...      a vector of 32 or 64 bytes
//!                   └─────┐  │ ┌──────┘        │
//!   word                  1  0 1 1 ────────────┘ ...       bit 0 is the first cell
//! ```
//!
//! For validation, the loaded vectors are also ORed into an accumulator. Any value other than 0 or
//! 1 sets a higher bit in the accumulator, so the check costs one instruction per vector.

use crate::arch::cells::{CellBytes, load_cells};
use crate::arch::portable::Word;
use crate::kernel::Kernel;
use crate::packing::Strides;
use crate::vector::{Bits, Job, Narrow, Wide, low_bit_of_each_cell};

impl Kernel {
    /// Implements [`pack`](Self::pack) for little-endian cells of `size` bytes (1, 2, 4 or 8).
    #[inline(never)]
    pub(crate) fn pack_bytes(
        self,
        rows: &[&[u8]],
        size: usize,
        words: &mut [u64],
        strides: Strides,
    ) -> bool {
        match size {
            1 => self.0.run(Pack::<1> { rows, words, strides }),
            2 => self.0.run(Pack::<2> { rows, words, strides }),
            4 => self.0.run(Pack::<4> { rows, words, strides }),
            _ => self.0.run(Pack::<8> { rows, words, strides }),
        }
    }

    /// Implements [`unpack`](Self::unpack) for little-endian cells of `size` bytes (1, 2, 4 or 8).
    #[inline(never)]
    pub(crate) fn unpack_bytes(
        self,
        words: &[u64],
        strides: Strides,
        rows: &mut [CellBytes<'_>],
        size: usize,
    ) {
        match size {
            1 => self.0.run(Unpack::<1> { rows, words, strides }),
            2 => self.0.run(Unpack::<2> { rows, words, strides }),
            4 => self.0.run(Unpack::<4> { rows, words, strides }),
            _ => self.0.run(Unpack::<8> { rows, words, strides }),
        }
    }
}

struct Pack<'a, const SIZE: usize> {
    rows: &'a [&'a [u8]],
    words: &'a mut [u64],
    strides: Strides,
}

impl<const SIZE: usize> Job for Pack<'_, SIZE> {
    type Output = bool;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> bool {
        let mut packer = Packer::<W, N>::new();
        for (y, row) in self.rows.iter().enumerate() {
            let mut index = y * self.strides.row;
            let (row, _) = row.as_chunks::<SIZE>();
            let (whole, last) = row.as_chunks::<64>();
            for cells in whole {
                self.words[index] = pack_vectors(cells, &mut packer.wide);
                index += self.strides.word;
            }
            if last.is_empty() {
                continue;
            }
            self.words[index] = match row.last_chunk::<64>() {
                // The row ends in a partial word. Pack the row's last 64 cells, and shift out those
                // that are already in the previous word. That is faster than packing only the
                // remaining cells with narrower vectors.
                Some(last_64) => pack_vectors(last_64, &mut packer.wide) >> (64 - last.len()),
                None => packer.pack_short_row(last),
            };
        }
        packer.saw_only_0_and_1(SIZE)
    }
}

/// Accumulators that detect cell values other than 0 and 1 during packing. Cells are loaded in four
/// sizes, from the widest SIMD vector down to a single cell. Each field holds the bitwise OR of all
/// loads of one size.
struct Packer<W, N> {
    wide: W,
    narrow: N,
    word: Word,
    single_cells: u64,
}

impl<W: Wide, N: Narrow> Packer<W, N> {
    #[cfg_attr(optimised, inline(always))]
    fn new() -> Self {
        Self { wide: W::splat(0), narrow: N::splat(0), word: Word::splat(0), single_cells: 0 }
    }

    /// Packs a row of fewer than 64 cells into a word. Uses the widest vector type that is no
    /// longer than the row.
    #[cfg_attr(optimised, inline(always))]
    fn pack_short_row<const SIZE: usize>(&mut self, cells: &[[u8; SIZE]]) -> u64 {
        if const { W::LANES > N::LANES } && fills_vector::<W, SIZE>(cells.len()) {
            pack_vectors(cells, &mut self.wide)
        } else if fills_vector::<N, SIZE>(cells.len()) {
            pack_vectors(cells, &mut self.narrow)
        } else if fills_vector::<Word, SIZE>(cells.len()) {
            pack_vectors(cells, &mut self.word)
        } else {
            let mut word = 0;
            for (x, cell) in cells.iter().enumerate() {
                let mut bytes = [0; 8];
                bytes[..SIZE].copy_from_slice(cell);
                let value = u64::from_le_bytes(bytes);
                self.single_cells |= value;
                word |= value << x;
            }
            word
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn saw_only_0_and_1(&self, size: usize) -> bool {
        let in_vectors =
            union_of_lanes(self.wide) | union_of_lanes(self.narrow) | union_of_lanes(self.word);
        (in_vectors | self.single_cells) & !low_bit_of_each_cell(size) == 0
    }
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn union_of_lanes<V: Wide>(vector: V) -> u64 {
    bytemuck::cast_slice(&[vector.words()]).iter().fold(0, |any, lane: &u64| any | lane)
}

#[cfg_attr(optimised, inline(always))]
fn fills_vector<V: Wide, const SIZE: usize>(cell_count: usize) -> bool {
    cell_count * SIZE >= size_of::<V>()
}

#[cfg_attr(optimised, inline(always))]
fn pack_vectors<V: Wide, const SIZE: usize>(cells: &[[u8; SIZE]], seen: &mut V) -> u64 {
    let mut word = 0;
    for start in vector_starts::<V, SIZE>(cells.len()) {
        let vector: V = load_cells(cells[start..].as_flattened());
        *seen = seen.or(vector);
        word |= vector.gather_low_bits(SIZE) << start;
    }
    word
}

/// Returns the starting cell index of each vector needed to cover `len` cells. If `len` is not a
/// multiple of the cells per vector, the last two vectors overlap.
#[cfg_attr(optimised, inline(always))]
fn vector_starts<V: Wide, const SIZE: usize>(len: usize) -> impl Iterator<Item = usize> {
    let per_vector = size_of::<V>() / SIZE;
    (0..len.div_ceil(per_vector)).map(move |index| (index * per_vector).min(len - per_vector))
}

struct Unpack<'a, 'b, const SIZE: usize> {
    rows: &'a mut [CellBytes<'b>],
    words: &'a [u64],
    strides: Strides,
}

impl<const SIZE: usize> Job for Unpack<'_, '_, SIZE> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            let mut index = y * self.strides.row;
            let len = row.len() / SIZE;
            let left_over = len % 64;
            for mut cells in row.chunks(64 * SIZE) {
                unpack_vectors::<W, SIZE>(self.words[index], &mut cells, 0, 64);
                index += self.strides.word;
            }
            if left_over == 0 {
                continue;
            }
            if len < 64 {
                unpack_short_row::<W, N, SIZE>(self.words[index], row);
                continue;
            }
            let before = self.words[index - self.strides.word] >> left_over;
            let last_64 = before | self.words[index] << (64 - left_over);
            unpack_vectors::<W, SIZE>(last_64, row, len - 64, 64);
        }
    }
}

/// Unpacks `word` into a row of fewer than 64 cells. Uses the widest vector type that is no longer
/// than the row.
#[cfg_attr(optimised, inline(always))]
fn unpack_short_row<W: Wide, N: Narrow, const SIZE: usize>(word: u64, cells: &mut CellBytes<'_>) {
    let len = cells.len() / SIZE;
    if const { W::LANES > N::LANES } && fills_vector::<W, SIZE>(len) {
        unpack_vectors::<W, SIZE>(word, cells, 0, len);
    } else if fills_vector::<N, SIZE>(len) {
        unpack_vectors::<N, SIZE>(word, cells, 0, len);
    } else if fills_vector::<Word, SIZE>(len) {
        unpack_vectors::<Word, SIZE>(word, cells, 0, len);
    } else {
        for x in 0..len {
            cells.store_cell::<SIZE>(x, word >> x);
        }
    }
}

/// Unpacks the low `len` bits of `word` into `cells`, starting at cell index `first`.
#[cfg_attr(optimised, inline(always))]
fn unpack_vectors<V: Wide, const SIZE: usize>(
    word: u64,
    cells: &mut CellBytes<'_>,
    first: usize,
    len: usize,
) {
    for start in vector_starts::<V, SIZE>(len) {
        cells.store_vector::<V, SIZE>(first + start, V::spread_low_bits(word >> start, SIZE));
    }
}
