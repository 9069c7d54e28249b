//! A growable array of 32-byte entries, aligned so that no entry straddles two cache lines.
//!
//! A `Vec` of an over-aligned type would give the same alignment, but it reallocates by copying,
//! which would double the peak memory. The allocator can grow a plain `Vec<u64>` by remapping its
//! pages.

/// Storage for one square of the quadtree. A leaf stores its cells in all four words.
///
/// An inner node stores the ids of its four children in the first two words. The other two words
/// each cache a result of advancing the node. One is for the maximum number of generations that the
/// node's size allows, and the other is for a smaller number.
pub(crate) type Entry = [u64; WORDS];

const WORDS: usize = 4;

pub(crate) struct Entries {
    words: Vec<u64>,
    /// Number of unused words at the start of `words`, chosen so that the entries are aligned to 32
    /// bytes.
    padding: usize,
}

impl Entries {
    /// Creates an array with a single all-zero entry, which represents a square with no live cells.
    pub(crate) fn new() -> Self {
        Self { words: vec![0; WORDS], padding: 0 }
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        (self.words.capacity() - self.padding) / WORDS
    }

    /// Reserves capacity for `more` additional entries, and realigns the entries if the buffer
    /// moved. Returns `false` if the allocation fails.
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
