//! Counts live cells while they are still bits.
//!
//! In a [`Stack`](crate::Stack) each bit of a vector belongs to another board, so the counter is a
//! vector for each of its binary digits. A full adder takes two new cells and the digit of the
//! ones, and carries one vector to the twos. Two such carries go into the twos, and so on up. That
//! is one full adder for each cell (Harley and Seal's method).

use bytemuck::{cast_slice, cast_slice_mut};

use crate::circuit::add;
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// The vectors that go through the tree of adders at once.
const BLOCK: usize = 32;

#[doc(hidden)]
impl Kernel {
    /// The number of bits that are set.
    #[inline(never)]
    pub fn count_ones(self, words: &[u64]) -> u64 {
        self.0.run(CountOnes(words))
    }

    /// Fills `counts`, which is 64 vectors, with the population of each board of a stack. They are
    /// in the order in which the boards were packed before they were [transposed](Self::transpose).
    ///
    /// # Panics
    /// Unless `cells` is a multiple of 64 vectors.
    #[inline(never)]
    pub fn count_stack(self, cells: &[u64], counts: &mut [u64]) {
        self.0.run(CountStack { cells, digits: counts });
        self.transpose(counts);
    }
}

struct CountOnes<'a>(&'a [u64]);

impl Job for CountOnes<'_> {
    type Output = u64;

    /// The compiler vectorises this for each instruction set.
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

/// Adds two bits to a digit, and returns the carry.
#[cfg_attr(optimised, inline(always))]
fn add_into<V: Wide>(digit: &mut V, bits: [V; 2]) -> V {
    let sum = add(bits[0], bits[1], *digit);
    *digit = sum.ones;
    sum.twos
}

/// Adds four cells to the two lowest digits, and returns the carry to the fours.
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
