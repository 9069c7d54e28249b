//! Turns a caller's cells, an integer or a `bool` each, into words of 64 cells, and back.
//!
//! Plainly, that is a loop over the cells that shifts each into its place. Here a whole vector of
//! cells is loaded at once, and one or two instructions collect the low bit of each:
//!
//! ```text
//!   cells   │00000001│00000000│00000001│00000001│ ...      a vector of 32 or 64 bytes
//!                   └─────┐  │ ┌──────┘        │
//!   word                  1  0 1 1 ────────────┘ ...       bit 0 is the first cell
//! ```
//!
//! The vectors are also ORed together on the way. A value other than 0 and 1 leaves a higher bit
//! set there, so checking costs one instruction for each vector.

use life_core::matrix::Value;

use crate::arch::cells::{load_cells, store_cells};
use crate::arch::portable::Word;
use crate::job::Job;
use crate::kernel::Kernel;
use crate::vector::{Bits, Narrow, Wide, low_bit_of_each_cell};

/// Where packed rows lie: word `i` of row `y` has the index `y * row + i * word`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strides {
    /// The distance from a row's first word to the next row's.
    pub row: usize,
    /// The distance from one word of a row to the next.
    pub word: usize,
}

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
        rows: impl Iterator<Item = &'a [T]>,
        words: &mut [u64],
        strides: Strides,
    ) -> bool {
        self.0.run(Pack { rows, words, strides })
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
        rows: impl Iterator<Item = &'a mut [T]>,
    ) {
        self.0.run(Unpack { rows, words, strides });
    }
}

struct Pack<'a, I> {
    rows: I,
    words: &'a mut [u64],
    strides: Strides,
}

impl<'a, T: Value, I: Iterator<Item = &'a [T]>> Job for Pack<'_, I> {
    type Output = bool;

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self) -> bool {
        let mut packer = Packer::<W, N>::new();
        for (y, row) in self.rows.enumerate() {
            let mut index = y * self.strides.row;
            let (whole, last) = row.as_chunks::<64>();
            for cells in whole {
                self.words[index] = packer.pack(cells);
                index += self.strides.word;
            }
            if last.is_empty() {
                continue;
            }
            self.words[index] = match row.last_chunk::<64>() {
                // Packing some cells twice is quicker than packing a few in narrow vectors.
                Some(last_64) => packer.pack(last_64) >> (64 - last.len()),
                None => packer.pack(last),
            };
        }
        packer.saw_only_0_and_1::<T>()
    }
}

/// The OR of all the cells that have been packed, for each width in which they were loaded.
struct Packer<W, N> {
    wide: W,
    narrow: N,
    word: Word,
    single_cells_are_good: bool,
}

impl<W: Wide, N: Narrow> Packer<W, N> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            wide: W::splat(0),
            narrow: N::splat(0),
            word: Word::splat(0),
            single_cells_are_good: true,
        }
    }

    /// Packs up to 64 cells, in the widest vectors that they fill.
    #[inline(always)]
    fn pack<T: Value>(&mut self, cells: &[T]) -> u64 {
        if fill_a_vector::<W, T>(cells) {
            pack_vectors(cells, &mut self.wide)
        } else if fill_a_vector::<N, T>(cells) {
            pack_vectors(cells, &mut self.narrow)
        } else if fill_a_vector::<Word, T>(cells) {
            pack_vectors(cells, &mut self.word)
        } else {
            let mut word = 0;
            for (x, &cell) in cells.iter().enumerate() {
                let bit = cell.to_bit() & 1;
                self.single_cells_are_good &= cell == T::from_bit(bit);
                word |= u64::from(bit) << x;
            }
            word
        }
    }

    #[inline(always)]
    fn saw_only_0_and_1<T>(&self) -> bool {
        let any =
            union_of_lanes(self.wide) | union_of_lanes(self.narrow) | union_of_lanes(self.word);
        self.single_cells_are_good && any & !low_bit_of_each_cell(size_of::<T>()) == 0
    }
}

#[inline(always)]
fn union_of_lanes<V: Wide>(vector: V) -> u64 {
    bytemuck::cast_slice(&[vector.words()]).iter().fold(0, |any, lane: &u64| any | lane)
}

/// The vector code takes a cell's first byte for its lowest, and a 64-bit lane for whole cells.
#[inline(always)]
fn fill_a_vector<V: Wide, T>(cells: &[T]) -> bool {
    cfg!(target_endian = "little") && size_of::<T>() <= 8 && size_of_val(cells) >= size_of::<V>()
}

#[inline(always)]
fn pack_vectors<V: Wide, T: Value>(cells: &[T], seen: &mut V) -> u64 {
    let mut word = 0;
    for start in vector_starts::<V, T>(cells.len()) {
        let vector: V = load_cells(&cells[start..]);
        *seen = seen.or(vector);
        word |= vector.gather_low_bits(size_of::<T>()) << start;
    }
    word
}

/// Where vectors start that cover `len` cells. The last overlaps the one before it, if need be.
#[inline(always)]
fn vector_starts<V: Wide, T>(len: usize) -> impl Iterator<Item = usize> {
    let per_vector = (size_of::<V>() / size_of::<T>()).max(1);
    (0..len.div_ceil(per_vector)).map(move |index| (index * per_vector).min(len - per_vector))
}

struct Unpack<'a, I> {
    rows: I,
    words: &'a [u64],
    strides: Strides,
}

impl<'a, T: Value, I: Iterator<Item = &'a mut [T]>> Job for Unpack<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self) {
        for (y, row) in self.rows.enumerate() {
            let mut index = y * self.strides.row;
            let (whole, last) = row.as_chunks_mut::<64>();
            for cells in whole {
                unpack::<W, N, T>(self.words[index], cells);
                index += self.strides.word;
            }
            let left_over = last.len();
            if left_over == 0 {
                continue;
            }
            match row.last_chunk_mut::<64>() {
                Some(last_64) => {
                    let before = self.words[index - self.strides.word] >> left_over;
                    unpack::<W, N, T>(before | self.words[index] << (64 - left_over), last_64);
                }
                None => unpack::<W, N, T>(self.words[index], row),
            }
        }
    }
}

/// Fills up to 64 cells, in the widest vectors that they fill.
#[inline(always)]
fn unpack<W: Wide, N: Narrow, T: Value>(word: u64, cells: &mut [T]) {
    if fill_a_vector::<W, T>(cells) {
        unpack_vectors::<W, T>(word, cells);
    } else if fill_a_vector::<N, T>(cells) {
        unpack_vectors::<N, T>(word, cells);
    } else if fill_a_vector::<Word, T>(cells) {
        unpack_vectors::<Word, T>(word, cells);
    } else {
        for (x, cell) in cells.iter_mut().enumerate() {
            *cell = T::from_bit((word >> x) as u8 & 1);
        }
    }
}

#[inline(always)]
fn unpack_vectors<V: Wide, T: Value>(word: u64, cells: &mut [T]) {
    for start in vector_starts::<V, T>(cells.len()) {
        store_cells(V::spread_low_bits(word >> start, size_of::<T>()), &mut cells[start..]);
    }
}
