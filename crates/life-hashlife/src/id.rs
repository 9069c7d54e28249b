//! How squares are named.

/// A square: a leaf, or a node with four children. Its level is not stored, since whoever holds an
/// id knows it. A square of level *n* is 2^*n* cells a side.
pub(crate) type Id = u32;

/// The empty square of every level. Its cells, its children and its result are all zero.
pub(crate) const EMPTY: Id = 0;

/// A leaf is 16×16.
pub(crate) const LEAF_LEVEL: u32 = 4;

/// A set of ids, with a bit for each.
#[derive(Default)]
pub(crate) struct IdSet {
    words: Vec<u64>,
}

impl IdSet {
    /// An empty set that can take the ids below `id_range`.
    pub(crate) fn new(id_range: usize) -> Self {
        Self { words: vec![0; id_range.div_ceil(64)] }
    }

    #[inline]
    pub(crate) fn contains(&self, id: Id) -> bool {
        self.words.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    #[inline]
    pub(crate) fn insert(&mut self, id: Id) {
        self.words[id as usize / 64] |= 1 << (id % 64);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}
