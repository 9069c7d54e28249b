//! Integer ids for the squares of the quadtree, and a bit set of ids.

/// The id of a square of cells in the quadtree, which is either a leaf or a node with four
/// children. A square of level *n* has a side of 2^*n* cells. The level is not stored, because code
/// that holds an id always knows it.
pub(crate) type Id = u32;

/// The id of the empty quadtree square, whatever its size. Its cells are all zero, and so are the
/// ids of its children and of its cached future states.
pub(crate) const EMPTY: Id = 0;

/// The level (log2 of the side length) of a quadtree leaf, which holds 16×16 cells.
pub(crate) const LEAF_LEVEL: u32 = 4;

/// A set of ids, stored as one bit per id.
#[derive(Default)]
pub(crate) struct IdSet {
    words: Vec<u64>,
}

impl IdSet {
    /// Creates an empty set that can hold ids below `id_range`.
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
