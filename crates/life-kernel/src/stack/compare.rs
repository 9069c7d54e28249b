//! Compares two states of a *stack* (many boards stored together, one per bit of a SIMD vector),
//! for all of its boards at once.

use bytemuck::cast_slice;

use crate::kernel::Kernel;
use crate::packing::bytes::union_of_lanes;
use crate::vector::{Job, Narrow, Wide};

/// Number of SIMD vectors to compare between checks of whether every board already differs, in
/// which case the comparison stops early.
const BLOCK: usize = 64;

#[doc(hidden)]
impl Kernel {
    /// Compares two states, `one` and `other`, of a stack (many boards stored together, one per bit
    /// of a SIMD vector). For every board that differs, clears that board's bit in the mask
    /// `boards`.
    ///
    /// Only the first vector of `boards` is used. Its bits correspond to the boards in the same
    /// order as in the stack.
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
