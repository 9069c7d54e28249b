//! A set of tile ids with fast insertion, which can be drained in ascending order.

use life_core::internal::ones;

/// The index of a 24×24 tile in the arrays that store the tiles.
pub(crate) type Id = u32;

const BITS: usize = u64::BITS as usize;

/// A set of ids, stored as a two-level bit set. `words` has one bit per id, and `summary` has one
/// bit per element of `words`. A clear bit in `summary` guarantees that the word is zero, so
/// listing a few ids among millions can skip the empty words.
#[derive(Default)]
pub(crate) struct IdSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl IdSet {
    /// Grows the set, if necessary, so that it can hold ids below `count`.
    #[inline]
    pub(crate) fn grow_to(&mut self, count: usize) {
        if self.words.len() * BITS < count {
            self.words.resize(count.div_ceil(BITS), 0);
            self.summary.resize(self.words.len().div_ceil(BITS), 0);
        }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, id: Id) {
        let word = id as usize / BITS;
        self.words[word] |= 1 << (id as usize % BITS);
        self.summary[word / BITS] |= 1 << (word % BITS);
    }

    #[inline]
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.words[id as usize / BITS] >> (id as usize % BITS) & 1 == 1
    }

    /// Removes `id` from the set. This does not update `self.summary`, the record of which words
    /// may be non-zero, so `is_empty` may wrongly return `false` until the set is next drained.
    pub(crate) fn remove(&mut self, id: Id) {
        self.words[id as usize / BITS] &= !(1 << (id as usize % BITS));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.summary.iter().all(|&word| word == 0)
    }

    /// Moves all ids into `other`.
    pub(crate) fn move_into(&mut self, other: &mut Self) {
        self.take_words(|index, word| {
            other.words[index] |= word;
            other.summary[index / BITS] |= 1 << (index % BITS);
        });
    }

    /// Drains the set, appending its ids to `list` in ascending order.
    #[inline]
    pub(crate) fn move_to_list(&mut self, list: &mut Vec<Id>) {
        self.take_words(|index, word| {
            list.extend(ones(word).map(|bit| (index * BITS + bit) as Id))
        });
    }

    #[inline(always)]
    fn take_words(&mut self, mut take: impl FnMut(usize, u64)) {
        for (group, summary) in self.summary.iter_mut().enumerate() {
            for bit in ones(std::mem::take(summary)) {
                let index = group * BITS + bit;
                take(index, std::mem::take(&mut self.words[index]));
            }
        }
    }
}
