//! A bit set that selects some of the boards that are being stepped together. Such boards share
//! SIMD vectors, with one bit of each vector per board.

use life_kernel::Kernel;

/// Number of 64-bit words in the widest SIMD vector. A buffer that holds several boards for
/// stepping together is always a multiple of this many words long.
const MAX_LANES: usize = 8;

/// A bit set that selects boards from a group. One thread steps all the boards of a group together,
/// and a board's index in its group is called its *place*.
///
/// When several boards are stepped together, each cell is stored as a SIMD vector with one bit per
/// board. This set uses the same bit positions, so it can serve as a mask for those vectors.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    bits: [u64; MAX_LANES],
    /// Number of 64-bit words of `bits` in use: the width of a SIMD vector if several boards are
    /// stepped together, or 1 for a single board.
    lanes: usize,
}

impl Places {
    pub(crate) fn new(lanes: usize, places: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = [0; MAX_LANES];
        for place in places {
            bits[place % lanes] |= 1 << (place / lanes);
        }
        Self { bits, lanes }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == [0; MAX_LANES]
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.lanes).flat_map(move |lane| {
            let bits = life_core::internal::ones(self.bits[lane]);
            bits.map(move |bit| bit * self.lanes + lane)
        })
    }

    /// Finds the boards in this set whose cells are the same in `one` and `other`, removes them
    /// from the set, and returns them. The two buffers hold the same boards at different
    /// generations. If `lanes` is 1, they hold just one board.
    pub(crate) fn take_equal(&mut self, kernel: Kernel, one: &[u64], other: &[u64]) -> Self {
        let mut equal = *self;
        if self.lanes > 1 {
            kernel.keep_equal_boards(one, other, &mut equal.bits);
        } else if one != other {
            equal.bits[0] = 0;
        }
        for (left, taken) in self.bits.iter_mut().zip(equal.bits) {
            *left ^= taken;
        }
        equal
    }

    /// Copies the boards in this set from `from` to `to`, leaving the other boards in `to`
    /// unchanged. Both buffers hold many boards, one per bit of each SIMD vector.
    pub(crate) fn copy(self, from: &[u64], to: &mut [u64]) {
        let mask: [u64; MAX_LANES] = std::array::from_fn(|index| self.bits[index % self.lanes]);
        for (from, to) in
            from.as_chunks::<MAX_LANES>().0.iter().zip(to.as_chunks_mut::<MAX_LANES>().0)
        {
            for index in 0..MAX_LANES {
                to[index] ^= (to[index] ^ from[index]) & mask[index];
            }
        }
    }
}
