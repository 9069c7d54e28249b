//! Patterns as quadtrees, for an engine or a file format that must not flatten them.
//!
//! A [`TreeBuilder`] makes a [`Pattern`] from [`Square`]s, and [`Pattern::fold`] goes the other way.
//!
//! ```
//! use life_core::Point;
//! use life_core::tree::{Square, TreeBuilder};
//!
//! let mut tree = TreeBuilder::new();
//! let mut node = tree.add(Square::Leaf(1))?;
//! for level in 4..=40 {
//!     node = tree.add(Square::Branch { level, children: [node; 4] })?;
//! }
//! assert_eq!(tree.finish(node, Point::ORIGIN)?.population(), 1 << 74);
//! # Ok::<(), life_core::Error>(())
//! ```

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::memory::{DEFAULT_MEMORY_LIMIT, reserve_one};
use crate::pattern::{Corner, Tree};
use crate::{Error, ErrorKind, Pattern, Point, Result};

/// Where the south-east quadrant of a macrocell file's root starts. Golly counts y upwards, hence
/// the 1. A tree that is centred here goes to and from such a file with all its sharing.
pub const MACROCELL_CENTRE: Point = Point::new(0, 1);

/// A leaf is 8×8.
pub(crate) const LEAF_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = 100;
/// No more nodes fit in this than a [`NodeId`] can number.
const MAX_BYTES: u64 = u32::MAX as u64 * size_of::<Square<NodeId>>() as u64;

/// A square of a quadtree whose children have already become values of `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square<T> {
    /// An 8×8 square, which has level 3. Bit `8 * y + x` is the cell at (x, y).
    Leaf(u64),
    /// A square of 2^`level` cells a side.
    Branch {
        /// 4 or more.
        level: u32,
        /// The NW, NE, SW and SE quadrants; `None` for one with no live cells.
        children: [Option<T>; 4],
    },
}

/// A square with live cells, in the [`TreeBuilder`] that made it. It is an index, so in another
/// builder it names another square, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Builds a [`Pattern`] from the leaves up, storing equal squares once.
#[derive(Debug)]
pub struct TreeBuilder {
    memory_limit: u64,
    nodes: Vec<Square<NodeId>>,
    index: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl TreeBuilder {
    /// A builder for up to 4 GiB of squares.
    pub fn new() -> Self {
        let (nodes, index, hasher) = Default::default();
        Self { memory_limit: DEFAULT_MEMORY_LIMIT, nodes, index, hasher }
    }

    /// The same, for up to `bytes` of squares. Each distinct one takes 24.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes.min(MAX_BYTES), ..self }
    }

    /// Adds a square, or finds its twin. Returns `None` if it has no live cells.
    ///
    /// # Errors
    /// `InvalidInput` if a child is not one level below its parent, `OutOfRange` above level 100,
    /// and `MemoryLimit`.
    pub fn add(&mut self, square: Square<NodeId>) -> Result<Option<NodeId>> {
        if let Square::Branch { level, children } = square {
            if level > MAX_LEVEL {
                let message = format!("level {level} is past the limit of {MAX_LEVEL}");
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
            if children
                .iter()
                .flatten()
                .any(|&child| self.level(child).map(|l| l + 1) != Some(level))
            {
                let message = format!("a square of level {level} needs children one level below");
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
        }
        if matches!(
            square,
            Square::Leaf(0) | Square::Branch { children: [None, None, None, None], .. }
        ) {
            return Ok(None);
        }
        let Self { memory_limit, nodes, index, hasher } = self;
        let hash = hasher.hash_one(square);
        if let Some(&twin) = index.find(hash, |id| nodes[id.index()] == square) {
            return Ok(Some(twin));
        }
        reserve_one(nodes, *memory_limit)?;
        let doubled = 2 * index.allocation_size() as u128;
        index
            .try_reserve(1, |id| hasher.hash_one(nodes[id.index()]))
            .map_err(|_| Error::allocation_failed(doubled))?;
        let id = NodeId::at(nodes.len());
        nodes.push(square);
        index.insert_unique(hash, id, |id| hasher.hash_one(nodes[id.index()]));
        Ok(Some(id))
    }

    /// The pattern under `root`, placed so that its south-east quadrant starts at `centre`.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is past the coordinate limit, and `InvalidInput` if this builder
    /// has no such `root`.
    pub fn finish(self, root: Option<NodeId>, centre: Point) -> Result<Pattern> {
        let Some(id) = root else { return Ok(Pattern::default()) };
        let foreign = || Error::new(ErrorKind::InvalidInput, "the root is from another builder");
        let level = self.level(id).ok_or_else(foreign)?;
        let half = 1 << (level - 1);
        let corner = Corner { x: i128::from(centre.x) - half, y: i128::from(centre.y) - half };
        self.into_tree(root, level).into_pattern(corner)
    }

    /// Keeps only what `root` reaches, in the order in which a depth-first walk finishes. That
    /// order depends on the cells alone, so equal trees have equal lists.
    pub(crate) fn into_tree(self, root: Option<NodeId>, level: u32) -> Tree {
        fn keep(
            old: &[Square<NodeId>],
            id: NodeId,
            moved: &mut [Option<NodeId>],
            new: &mut Vec<Square<NodeId>>,
        ) -> NodeId {
            if let Some(kept) = moved[id.index()] {
                return kept;
            }
            let square = old[id.index()].map(|child| keep(old, child, moved, new));
            let kept = NodeId::at(new.len());
            new.push(square);
            *moved[id.index()].insert(kept)
        }
        drop(self.index);
        let mut nodes = Vec::new();
        let root =
            root.map(|id| keep(&self.nodes, id, &mut vec![None; self.nodes.len()], &mut nodes));
        Tree { nodes, root, level }
    }

    pub(crate) fn branch(
        &mut self,
        level: u32,
        children: [Option<NodeId>; 4],
    ) -> Result<Option<NodeId>> {
        self.add(Square::Branch { level, children })
    }

    /// The square of level 3 to 6 whose top left is column `x` of the first of `rows`.
    pub(crate) fn block(&mut self, rows: &[u64], x: u32, level: u32) -> Result<Option<NodeId>> {
        let (rows, half) = (&rows[..1 << level], 1 << (level - 1));
        if rows.iter().fold(0, |any, row| any | row) >> x << (64 - (1 << level)) == 0 {
            return Ok(None);
        }
        if level == LEAF_LEVEL {
            let bytes = std::array::from_fn(|y| (rows[y] >> x) as u8);
            return self.add(Square::Leaf(u64::from_le_bytes(bytes)));
        }
        let children =
            quadrants(|q| self.block(&rows[q / 2 * half..], x + (q % 2 * half) as u32, level - 1))?;
        self.branch(level, children)
    }

    pub(crate) fn square(&self, id: Option<NodeId>) -> Option<Square<NodeId>> {
        id.map(|id| self.nodes[id.index()])
    }

    fn level(&self, id: NodeId) -> Option<u32> {
        self.nodes.get(id.index()).map(|square| match square {
            Square::Leaf(_) => LEAF_LEVEL,
            Square::Branch { level, .. } => *level,
        })
    }
}

/// Makes the four quadrants in order, stopping at the first error.
pub(crate) fn quadrants<T>(mut make: impl FnMut(usize) -> Result<T>) -> Result<[T; 4]> {
    Ok([make(0)?, make(1)?, make(2)?, make(3)?])
}

impl<T> Square<T> {
    pub(crate) fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Square<U> {
        match self {
            Self::Leaf(bits) => Square::Leaf(bits),
            Self::Branch { level, children } => {
                Square::Branch { level, children: children.map(|child| child.map(&mut convert)) }
            }
        }
    }
}

/// The cells of a leaf, where `None` is an empty one.
pub(crate) fn leaf_bits(square: Option<Square<NodeId>>) -> u64 {
    if let Some(Square::Leaf(bits)) = square { bits } else { 0 }
}

/// The children of a branch, where `None` is an empty one.
pub(crate) fn children(square: Option<Square<NodeId>>) -> [Option<NodeId>; 4] {
    if let Some(Square::Branch { children, .. }) = square { children } else { [None; 4] }
}
