//! A set of the boards of a group, as a bit for each.

use life_kernel::Kernel;

/// The words of the widest vector. A group's cells are a whole number of such runs.
const WIDEST: usize = 8;

/// A *place* is the number of a board in its job. Its bit here is the one that it has in each cell.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    bits: [u64; WIDEST],
    /// The words of a vector.
    lanes: usize,
}

impl Places {
    pub(crate) fn new(lanes: usize, places: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = [0; WIDEST];
        for place in places {
            bits[place % lanes] |= 1 << (place / lanes);
        }
        Self { bits, lanes }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == [0; WIDEST]
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.lanes).flat_map(move |lane| {
            let bits = life_core::internal::ones(self.bits[lane]);
            bits.map(move |bit| bit * self.lanes + lane)
        })
    }

    /// Takes out the boards that are the same in both copies of the job, and returns them. With one
    /// lane, the job is a single board.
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

    /// Copies these boards from one group's cells to another's.
    pub(crate) fn copy(self, from: &[u64], to: &mut [u64]) {
        let mask: [u64; WIDEST] = std::array::from_fn(|index| self.bits[index % self.lanes]);
        for (from, to) in from.as_chunks::<WIDEST>().0.iter().zip(to.as_chunks_mut::<WIDEST>().0) {
            for index in 0..WIDEST {
                to[index] ^= (to[index] ^ from[index]) & mask[index];
            }
        }
    }
}
