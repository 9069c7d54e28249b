//! A group of equally sized boards that are stepped together. They are stored *bit-sliced*: one
//! SIMD vector holds the same cell of every board, with one bit per board.

use life_core::matrix::Value;
use life_core::{Edges, Result, Rule};
use life_kernel::{RulePerBoard, Stack, Stepper, Strides, Words};

/// Number of scratch rows that the kernel needs in addition to the rows of the boards.
const SPARE_ROWS: usize = 3;

pub(crate) struct Group {
    stepper: Stepper,
    /// Per-board rules. If present, they override the rule of `stepper`.
    rule_per_board: Option<RulePerBoard>,
    width: usize,
    height: usize,
    edges: Edges,
    /// One SIMD vector per cell position, with one bit per board. The number of vectors is rounded
    /// up to a multiple of 64, because `transpose` converts 64 cells at a time.
    cells: Words,
    spare_rows: Words,
}

impl Group {
    /// Returns the maximum number of boards in a group, which is the number of bits in a SIMD
    /// vector.
    pub(crate) fn capacity_of(stepper: &Stepper) -> usize {
        64 * stepper.lanes()
    }

    pub(crate) fn capacity(&self) -> usize {
        Self::capacity_of(&self.stepper)
    }

    pub(crate) fn bytes(stepper: &Stepper, width: usize, height: usize) -> u64 {
        let vectors = (width * height).next_multiple_of(64) + SPARE_ROWS * width;
        (vectors * stepper.lanes() * size_of::<u64>()) as u64
    }

    pub(crate) fn new(stepper: Stepper, width: usize, height: usize, edges: Edges) -> Result<Self> {
        let cells = Words::new((width * height).next_multiple_of(64) * stepper.lanes())?;
        let spare_rows = Words::new(SPARE_ROWS * width * stepper.lanes())?;
        Ok(Self { stepper, rule_per_board: None, width, height, edges, cells, spare_rows })
    }

    /// Returns the memory layout for packing and unpacking boards. Each word holds 64 cells of one
    /// board. The first word of every board comes first, then the second word of every board, and
    /// so on.
    fn strides(&self) -> Strides {
        Strides { row: 1, word: self.capacity() }
    }

    /// Packs boards of 0s and 1s into the group, starting at board index `first`.
    pub(crate) fn pack<'a, T: Value>(
        &mut self,
        first: usize,
        boards: impl Iterator<Item = &'a [T]>,
    ) {
        let strides = self.strides();
        let _ = self.stepper.kernel().pack(boards, &mut self.cells[first..], strides);
    }

    /// Converts between the packed layout (64 cells of one board per word) and the bit-sliced
    /// layout (one vector per cell). The conversion is its own inverse.
    pub(crate) fn transpose(&mut self) {
        self.stepper.kernel().transpose(&mut self.cells);
    }

    pub(crate) fn clear(&mut self) {
        self.cells.fill(0);
    }

    /// Sets the rule of each board. Unless the rules are all equal, they must all be B/S rules,
    /// which depend only on the number of live neighbours.
    pub(crate) fn set_rules<'a>(&mut self, rules: impl Iterator<Item = &'a Rule> + Clone) {
        let kernel = self.stepper.kernel();
        let Some(first) = rules.clone().next() else { return };
        if rules.clone().all(|rule| std::ptr::eq(rule, first) || rule == first) {
            self.stepper = Stepper::new(kernel, *first);
            self.rule_per_board = None;
        } else {
            self.rule_per_board = Some(RulePerBoard::new(kernel, rules.filter_map(Rule::counts)));
        }
    }

    pub(crate) fn step(&mut self, generations: u64) {
        let words = self.width * self.height * self.stepper.lanes();
        for _ in 0..generations {
            let stack = Stack {
                cells: &mut self.cells[..words],
                spare_rows: &mut self.spare_rows,
                width: self.width,
                edges: self.edges,
            };
            match &self.rule_per_board {
                Some(rules) => rules.step_stack(stack),
                None => self.stepper.step_stack(stack),
            }
        }
    }

    pub(crate) fn bits(&self) -> &[u64] {
        &self.cells
    }

    pub(crate) fn set_bits(&mut self, bits: &[u64]) {
        self.cells.copy_from_slice(bits);
    }

    /// Writes the population of each board of the group to `populations`.
    pub(crate) fn count(&self, populations: &mut [u64]) {
        self.stepper.kernel().count_stack(&self.cells, populations);
    }

    /// Copies the cells to `copy`, rearranged so that each word holds 64 cells of one board. The
    /// group itself is unchanged, so stepping can continue.
    pub(crate) fn copy_as_boards(&self, copy: &mut [u64]) {
        copy.copy_from_slice(&self.cells);
        self.stepper.kernel().transpose(copy);
    }

    pub(crate) fn unpack_copy<T: Value>(&self, copy: &[u64], boards: &mut [T]) {
        let boards = boards.chunks_mut(self.width * self.height);
        self.stepper.kernel().unpack(copy, self.strides(), boards);
    }
}

#[cfg(test)]
mod tests {
    use life_kernel::Kernel;

    use super::*;

    #[test]
    fn bytes_matches_the_allocated_size() {
        for kernel in Kernel::available() {
            let stepper = Stepper::new(kernel, Rule::LIFE);
            let group = Group::new(stepper, 20, 13, Edges::Dead).unwrap();
            let held = size_of_val(&group.cells[..]) + size_of_val(&group.spare_rows[..]);
            assert_eq!(Group::bytes(&stepper, 20, 13), held as u64);
        }
    }
}
