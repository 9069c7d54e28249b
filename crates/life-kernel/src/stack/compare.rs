//! Compares two states of a *stack* of boards, for all the boards at once. A stack stores many
//! boards together, one per bit of a SIMD vector.

use bytemuck::cast_slice;

use crate::kernel::Kernel;
use crate::packing::bytes::union_of_lanes;
use crate::vector::{Job, Narrow, Wide};

/// Number of SIMD vectors to compare at a time. After each such block, the comparison stops early
/// if a difference has been found in every board.
const BLOCK: usize = 64;

#[doc(hidden)]
impl Kernel {
    /// Compares `one` and `other`, which are two states of the same stack of boards. For each board
    /// that differs, clears that board's bit in the mask `boards`.
    ///
    /// A stack stores each cell as a SIMD vector with one bit per board. The mask is one vector
    /// with the same bit order, and any further words of `boards` are ignored.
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
