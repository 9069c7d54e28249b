//! A set of soup numbers.

use std::ops::Range;

/// The ranges are in order, and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub(super) fn as_slice(&self) -> &[Range<u64>] {
        &self.0
    }

    pub(super) fn len(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    /// The index of the first range that ends after `number`.
    fn first_past(&self, number: u64) -> usize {
        self.0.partition_point(|range| range.end <= number)
    }

    /// The first number of `range` that is in the set.
    pub(super) fn first_of(&self, range: &Range<u64>) -> Option<u64> {
        let first = self.0.get(self.first_past(range.start))?.start.max(range.start);
        range.contains(&first).then_some(first)
    }

    /// `new` is not empty, and none of it is in the set.
    pub(super) fn insert(&mut self, mut new: Range<u64>) {
        let index = self.first_past(new.start);
        if self.0.get(index).is_some_and(|after| after.start == new.end) {
            new.end = self.0.remove(index).end;
        }
        match self.0[..index].last_mut() {
            Some(before) if before.end == new.start => before.end = new.end,
            _ => self.0.insert(index, new),
        }
    }

    /// The parts of `wanted` that are not in the set.
    pub(super) fn gaps_in(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let mut gaps = Vec::new();
        let mut next = wanted.start;
        for range in &self.0[self.first_past(next)..] {
            gaps.push(next..range.start.min(wanted.end));
            next = range.end;
        }
        gaps.push(next..wanted.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }
}
