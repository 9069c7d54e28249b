//! A set of integers, stored as ranges. A search runs a numbered sequence of random patterns, and
//! uses this set to record which numbers it has completed.

use std::ops::Range;
use std::sync::OnceLock;

use rangemap::RangeSet;

#[derive(Clone, Debug, Default)]
pub(super) struct Ranges {
    set: RangeSet<u64>,
    /// Lazily built copy of the ranges in `set`, so that `as_slice` can return a slice.
    list: OnceLock<Vec<Range<u64>>>,
}

impl PartialEq for Ranges {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set
    }
}

impl Eq for Ranges {}

impl Ranges {
    /// Returns the ranges in ascending order. No two ranges overlap or are adjacent.
    pub(super) fn as_slice(&self) -> &[Range<u64>] {
        self.list.get_or_init(|| self.set.iter().cloned().collect())
    }

    pub(super) fn len(&self) -> u64 {
        self.set.iter().map(|range| range.end - range.start).sum()
    }

    /// Returns the smallest number in `range` that is in the set.
    pub(super) fn first_of(&self, range: &Range<u64>) -> Option<u64> {
        let first = self.set.overlapping(range).next()?.start.max(range.start);
        range.contains(&first).then_some(first)
    }

    /// Adds the range `new`, which must not be empty, to the set.
    pub(super) fn insert(&mut self, new: Range<u64>) {
        self.set.insert(new);
        self.list.take();
    }

    /// Returns the subranges of `wanted` that are not in the set.
    pub(super) fn gaps_in(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        self.set.gaps(&wanted).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_small_set_matches_a_list_of_its_members() {
        const END: u64 = 6;
        for members in 0..1 << END {
            let is_member = |number: &u64| members >> number & 1 == 1;
            let mut set = Ranges::default();
            for number in [4, 0, 2, 5, 1, 3].into_iter().filter(is_member) {
                set.insert(number..number + 1);
                assert!(set.as_slice().iter().any(|range| range.contains(&number)));
            }
            assert!(set.as_slice().iter().cloned().flatten().eq((0..END).filter(is_member)));
            assert!(set.as_slice().windows(2).all(|pair| pair[0].end < pair[1].start));
            assert_eq!(set.len(), (0..END).filter(is_member).count() as u64);

            for wanted in (0..=END).flat_map(|start| (0..=END).map(move |end| start..end)) {
                assert_eq!(set.first_of(&wanted), wanted.clone().find(is_member));
                let missing = set.gaps_in(wanted.clone()).into_iter().flatten();
                assert!(missing.eq(wanted.filter(|number| !is_member(number))));
            }
        }
    }
}
