//! A growing array whose entries never straddle two cache lines.
//!
//! A `Vec` of an over-aligned type would do that too, but it grows by copying, which would double
//! the peak memory. Plain words grow by remapping their pages.

/// A leaf's cells, or a node's four children (two words) and its two results.
pub(crate) type Entry = [u64; WORDS];

const WORDS: usize = 4;

pub(crate) struct Entries {
    words: Vec<u64>,
    /// The unused words before the first entry.
    padding: usize,
}

impl Entries {
    /// One entry of zeros.
    pub(crate) fn new() -> Self {
        Self { words: vec![0; WORDS], padding: 0 }
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        (self.words.capacity() - self.padding) / WORDS
    }

    /// Returns whether the system gave room for `more` entries.
    pub(crate) fn try_reserve(&mut self, more: usize) -> bool {
        if self.words.try_reserve((more + 1) * WORDS).is_err() {
            return false;
        }
        let padding = self.words.as_ptr().addr().wrapping_neg() % size_of::<Entry>() / 8;
        if padding != self.padding {
            self.words.splice(..self.padding, std::iter::repeat_n(0, padding));
            self.padding = padding;
        }
        true
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        self.words.extend(entry);
    }
}

impl std::ops::Deref for Entries {
    type Target = [Entry];

    #[inline]
    fn deref(&self) -> &[Entry] {
        self.words[self.padding..].as_chunks().0
    }
}

impl std::ops::DerefMut for Entries {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Entry] {
        self.words[self.padding..].as_chunks_mut().0
    }
}
