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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_small_set_acts_as_its_numbers_do() {
        const END: u64 = 6;
        for members in 0..1 << END {
            let is_member = |number: &u64| members >> number & 1 == 1;
            let mut set = Ranges::default();
            for number in [4, 0, 2, 5, 1, 3].into_iter().filter(is_member) {
                set.insert(number..number + 1);
            }
            assert!(set.as_slice().iter().cloned().flatten().eq((0..END).filter(is_member)));
            assert!(set.as_slice().windows(2).all(|pair| pair[0].end < pair[1].start));
            assert_eq!(set.len(), (0..END).filter(is_member).count() as u64);

            for wanted in (0..=END).flat_map(|start| (start..=END).map(move |end| start..end)) {
                assert_eq!(set.first_of(&wanted), wanted.clone().find(is_member));
                let missing = set.gaps_in(wanted.clone()).into_iter().flatten();
                assert!(missing.eq(wanted.filter(|number| !is_member(number))));
            }
        }
    }
}
