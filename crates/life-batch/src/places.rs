//! A bit set that selects some of the boards of a group.

use life_kernel::Kernel;

/// Number of 64-bit words in the widest SIMD vector. The length of a group's cell buffer is a
/// multiple of this.
const MAX_LANES: usize = 8;

/// A set of *places*, where a place is the index of a board within its job. A board has the same
/// bit position in this set as in each cell's vector, so the set can be used as a mask.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    bits: [u64; MAX_LANES],
    /// Number of 64-bit words per cell: the SIMD width for a group, or 1 for a single board.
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

    /// Removes from the set, and returns, the boards whose cells are equal in `one` and `other`,
    /// which are two states of the same job. If `lanes` is 1, the job is a single board.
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

    /// Copies the boards in this set from one group's cell buffer to another, leaving the other
    /// boards in `to` unchanged.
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
