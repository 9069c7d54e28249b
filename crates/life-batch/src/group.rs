//! As many boards as a vector has bits, laid over one another.

use life_core::matrix::Value;
use life_core::{Edges, Result, Rule};
use life_kernel::{RulePerBoard, Stack, Stepper, Strides, Words};

/// The rows that the kernel needs beside the boards' own.
const SPARE_ROWS: usize = 3;

pub(crate) struct Group {
    stepper: Stepper,
    /// If there is one, it takes the place of the stepper's rule.
    rule_per_board: Option<RulePerBoard>,
    width: usize,
    height: usize,
    edges: Edges,
    /// A vector for each cell of a board, rounded up to a multiple of 64.
    cells: Words,
    spare_rows: Words,
}

impl Group {
    /// The most boards in a group.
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

    /// The first word of every board comes first, then the second of every board, and so on.
    fn strides(&self) -> Strides {
        Strides { row: 1, word: self.capacity() }
    }

    /// Packs boards of 0s and 1s into the places from `first` on.
    pub(crate) fn pack<'a, T: Value>(
        &mut self,
        first: usize,
        boards: impl Iterator<Item = &'a [T]>,
    ) {
        let strides = self.strides();
        let _ = self.stepper.kernel().pack(boards, &mut self.cells[first..], strides);
    }

    /// Turns each 64 cells of the packed boards into a vector for each of the cells, or back.
    pub(crate) fn transpose(&mut self) {
        self.stepper.kernel().transpose(&mut self.cells);
    }

    pub(crate) fn clear(&mut self) {
        self.cells.fill(0);
    }

    /// Either all the rules are B/S rules, or all are the same.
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

    /// Gives the population of each place.
    pub(crate) fn count(&self, populations: &mut [u64]) {
        self.stepper.kernel().count_stack(&self.cells, populations);
    }

    /// Copies the cells out as packed boards, so that the group can go on.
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
    fn a_group_takes_the_memory_that_was_said() {
        for kernel in Kernel::available() {
            let stepper = Stepper::new(kernel, Rule::LIFE);
            let group = Group::new(stepper, 20, 13, Edges::Dead).unwrap();
            let held = size_of_val(&group.cells[..]) + size_of_val(&group.spare_rows[..]);
            assert_eq!(Group::bytes(&stepper, 20, 13), held as u64);
        }
    }
}
