//! Integer ids for the squares of the quadtree, and a bit set of ids.

/// The id of a quadtree leaf or inner node, each of which represents a square of cells. The id does
/// not record the size of the square, because code that holds an id always knows it. A square at
/// level *n* of the tree has a side of 2^*n* cells.
pub(crate) type Id = u32;

/// The id of an empty square of cells, at any level of the quadtree. Its children and its cached
/// future states are empty too, so all the data stored for this id is zero.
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
