//! Counts live cells directly in their bit-packed form.
//!
//! In a [`Stack`](crate::Stack), a SIMD vector holds the same cell of many boards, one board per
//! bit. The boards' counters are stored in the same way (bit-sliced), with one vector per binary
//! digit.
//!
//! A full adder adds two cells to the ones digit and produces a carry. Each pair of carries is
//! added to the twos digit in the same way, and so on. This carry-save adder tree (the Harley–Seal
//! method) costs one full adder per cell.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::circuit::add;
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// Number of SIMD vectors of cells that are counted in one loop iteration.
const BLOCK: usize = 32;

#[doc(hidden)]
impl Kernel {
    /// Returns the number of set bits in `words`.
    #[inline(never)]
    pub fn count_ones(self, words: &[u64]) -> u64 {
        self.0.run(CountOnes(words))
    }

    /// Counts the live cells of many boards at once. `cells` has the layout of a
    /// [`Stack`](crate::Stack): each SIMD vector holds the same cell of every board, one board per
    /// bit.
    ///
    /// `counts` receives one `u64` per board, so its length must be 64 times the number of words in
    /// a vector. The counts are in the order that the boards had before
    /// [`transpose`](Self::transpose) rearranged their cells into this layout.
    ///
    /// # Panics
    /// Panics if `cells` is not a multiple of 32 vectors long, or `counts` is too short.
    #[inline(never)]
    pub fn count_stack(self, cells: &[u64], counts: &mut [u64]) {
        self.0.run(CountStack { cells, digits: counts });
        self.transpose(counts);
    }
}

struct CountOnes<'a>(&'a [u64]);

impl Job for CountOnes<'_> {
    type Output = u64;

    /// Counts with a scalar loop, which the compiler auto-vectorises for each instruction set.
    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> u64 {
        let mut count = 0;
        for word in self.0 {
            count += u64::from(word.count_ones());
        }
        count
    }
}

struct CountStack<'a> {
    cells: &'a [u64],
    digits: &'a mut [u64],
}

impl Job for CountStack<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        const LOW_DIGITS: usize = BLOCK.ilog2() as usize;

        let (blocks, rest) = cast_slice::<u64, W::Words>(self.cells).as_chunks::<BLOCK>();
        assert!(rest.is_empty());
        self.digits.fill(0);
        let (low_digits, high_digits) = cast_slice_mut(self.digits).split_at_mut(LOW_DIGITS);
        let mut low = [W::splat(0); LOW_DIGITS];
        for (blocks_before, block) in blocks.iter().enumerate() {
            let sixteens = [add_16(&mut low, &block[..16]), add_16(&mut low, &block[16..])];
            let mut carry = add_into(&mut low[4], sixteens);
            for digit in &mut high_digits[..=(blocks_before + 1).ilog2() as usize] {
                let old = W::load(digit);
                *digit = old.xor(carry).words();
                carry = old.and(carry);
            }
        }
        for (digit, value) in low_digits.iter_mut().zip(low) {
            *digit = value.words();
        }
    }
}

/// Adds `bits[0]` and `bits[1]` to one binary digit of a counter, and returns the carry. Each bit
/// position of the vectors belongs to a separate counter.
#[cfg_attr(optimised, inline(always))]
fn add_into<V: Wide>(digit: &mut V, bits: [V; 2]) -> V {
    let sum = add(bits[0], bits[1], *digit);
    *digit = sum.ones;
    sum.twos
}

/// Adds the first four vectors of `cells` to a set of counters, one counter per bit position.
/// `digits[0]` holds the ones digit of every counter, and `digits[1]` holds the twos digit. Returns
/// the carry into the fours digit.
#[cfg_attr(optimised, inline(always))]
fn add_4<V: Wide>(digits: &mut [V], cells: &[V::Words]) -> V {
    let first = add_into(&mut digits[0], [V::load(&cells[0]), V::load(&cells[1])]);
    let second = add_into(&mut digits[0], [V::load(&cells[2]), V::load(&cells[3])]);
    add_into(&mut digits[1], [first, second])
}

#[cfg_attr(optimised, inline(always))]
fn add_8<V: Wide>(digits: &mut [V], cells: &[V::Words]) -> V {
    let fours = [add_4(digits, &cells[..4]), add_4(digits, &cells[4..])];
    add_into(&mut digits[2], fours)
}

#[cfg_attr(optimised, inline(always))]
fn add_16<V: Wide>(digits: &mut [V], cells: &[V::Words]) -> V {
    let eights = [add_8(digits, &cells[..8]), add_8(digits, &cells[8..])];
    add_into(&mut digits[3], eights)
}
