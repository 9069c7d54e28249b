//! A set of tiles that is quick to fill, and gives them back in order.

use life_core::internal::ones;

/// The index of a tile's slot.
pub(crate) type Id = u32;

const BITS: usize = u64::BITS as usize;

/// `words` has a bit for each id. `summary` has a bit for each word, which is clear only if that
/// word is zero. So listing a few ids among millions skips the empty words.
#[derive(Default)]
pub(crate) struct IdSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl IdSet {
    /// Makes room for the ids below `count`.
    #[inline]
    pub(crate) fn allow(&mut self, count: usize) {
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

    /// The summary may then overstate, so `is_empty` may be false until the ids are next taken.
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

    /// Moves all ids to the end of `list`, the lowest first.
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
