//! Compares two states of a stack, for all of its boards at once.

use bytemuck::cast_slice;

use crate::kernel::Kernel;
use crate::packing::bytes::union_of_lanes;
use crate::vector::{Job, Narrow, Wide};

/// The number of vectors that are compared between checks for an early exit.
const BLOCK: usize = 64;

#[doc(hidden)]
impl Kernel {
    /// Clears the bit in `boards` of every board that differs between the stacks `one` and `other`.
    /// The first vector of `boards` is a mask with one bit per board, in the same bit order as each
    /// cell of a stack.
    #[inline(never)]
    pub fn keep_equal_boards(self, one: &[u64], other: &[u64], boards: &mut [u64]) {
        self.0.run(KeepEqual { one, other, boards });
    }
}

struct KeepEqual<'a> {
    one: &'a [u64],
    other: &'a [u64],
    boards: &'a mut [u64],
}

impl Job for KeepEqual<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) {
        let blocks = |cells| cast_slice::<u64, W::Words>(cells).chunks(BLOCK);
        let mut equal = W::read_from(self.boards);
        for (one, other) in blocks(self.one).zip(blocks(self.other)) {
            let mut differences = W::splat(0);
            for (one, other) in one.iter().zip(other) {
                differences = differences.or(W::load(one).xor(W::load(other)));
            }
            equal = equal.and(differences.xor(W::splat(!0)));
            if union_of_lanes(equal) == 0 {
                break;
            }
        }
        equal.write_to(self.boards);
    }
}
