//! Copies a row between a caller's `BitSlice` and packed words, one storage element at a time.
//!
//! A row can start or end in the middle of a storage element. bitvec's `Domain` gives access to the
//! elements of a slice, and masks off the bits of the first and last elements that are outside the
//! slice.

use std::any::TypeId;

use bitvec::domain::Domain;
use bitvec::mem::{BitRegister, bits_of};
use bitvec::prelude::*;

/// Replaces `words` with the cells of `row`.
pub(crate) fn read_row<T: BitStore, O: BitOrder>(row: &BitSlice<T, O>, words: &mut [u64]) {
    words.fill(0);
    let mut x = first_column(row);
    for element in row.domain() {
        add_cells(words, x, cells_of::<T::Mem, O>(element));
        x += bits_of::<T::Mem>() as isize;
    }
}

/// Replaces `row` with the cells in `words`.
pub(crate) fn write_row<T: BitStore, O: BitOrder>(words: &[u64], row: &mut BitSlice<T, O>) {
    let mut x = first_column(row);
    let mut next_element = || {
        let cells = cells_at(words, x);
        x += bits_of::<T::Mem>() as isize;
        element_of::<T::Mem, O>(cells)
    };
    match row.domain_mut() {
        Domain::Enclave(mut only) => {
            only.store_value(next_element());
        }
        Domain::Region { head, body, tail } => {
            if let Some(mut head) = head {
                head.store_value(next_element());
            }
            for element in body {
                element.store_value(next_element());
            }
            if let Some(mut tail) = tail {
                tail.store_value(next_element());
            }
        }
    }
}

/// Returns the column that corresponds to the first bit of the row's storage. A row can start in
/// the middle of a storage integer, so the result is zero or negative. For example, it is -3 if the
/// row starts at bit 3.
fn first_column<T: BitStore, O: BitOrder>(row: &BitSlice<T, O>) -> isize {
    -isize::from(row.as_bitptr().bit().into_inner())
}

/// Converts `element` between the bit order `O` and least-significant-bit-first order. Only `Lsb0`
/// and `Msb0` need handling, because the public functions require `BitField`, which is implemented
/// for only those two orders.
fn lowest_bit_first<M: BitRegister, O: BitOrder>(element: M) -> M {
    if TypeId::of::<O>() == TypeId::of::<Msb0>() { element.reverse_bits() } else { element }
}

fn cells_of<M: BitRegister, O: BitOrder>(element: M) -> u64 {
    lowest_bit_first::<M, O>(element).as_u64()
}

fn element_of<M: BitRegister, O: BitOrder>(cells: u64) -> M {
    let element = M::try_from(cells & M::ALL.as_u64()).unwrap_or(M::ALL);
    lowest_bit_first::<M, O>(element)
}

/// ORs `cells` into `words`, starting at column `x`. Bits at negative columns are discarded.
#[inline]
fn add_cells(words: &mut [u64], x: isize, cells: u64) {
    let Ok(x) = usize::try_from(x) else {
        words[0] |= cells >> -x;
        return;
    };
    let both = u128::from(cells) << (x % 64);
    words[x / 64] |= both as u64;
    if let Some(next) = words.get_mut(x / 64 + 1) {
        *next |= (both >> 64) as u64;
    }
}

/// Returns the 64 cells starting at column `x`. Columns outside `words` read as dead.
#[inline]
fn cells_at(words: &[u64], x: isize) -> u64 {
    let Ok(x) = usize::try_from(x) else { return words[0] << -x };
    let next = words.get(x / 64 + 1).copied().unwrap_or(0);
    let both = u128::from(next) << 64 | u128::from(words[x / 64]);
    (both >> (x % 64)) as u64
}
