//! Builds a quadtree from the leaves up.

use alloc::format;
use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::finished::Tree;
use super::square::{LEAF_LEVEL, NodeId, Square, quadrants};
use crate::memory::{reserve_one, with_capacity};
use crate::{Config, Error, ErrorKind, Result};

const MAX_LEVEL: u32 = 100;
/// Highest usable memory limit, in bytes. A [`NodeId`] can index only `u32::MAX` nodes, so a higher
/// limit is clamped to the size of that many nodes.
const MAX_BYTES: u64 = u32::MAX as u64 * size_of::<Square<NodeId>>() as u64;

/// Builds a [`Pattern`](crate::Pattern) as a quadtree from the leaves up, storing identical nodes
/// only once (hash consing).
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
    /// Creates a builder with a memory limit of 4 GiB.
    pub fn new() -> Self {
        Self {
            memory_limit: Config::DEFAULT_MEMORY_LIMIT,
            nodes: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Sets the memory limit for the nodes, in bytes. Each distinct node takes 24 bytes.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes.min(MAX_BYTES), ..self }
    }

    /// Adds a node and returns its ID, reusing the ID of an identical node if there is one. Returns
    /// `None` if the node has no live cells.
    ///
    /// # Errors
    /// Returns `InvalidInput` if a child is not one level below its parent, `OutOfRange` if the
    /// level is above 100, or `MemoryLimit` if memory runs out.
    pub fn add(&mut self, square: Square<NodeId>) -> Result<Option<NodeId>> {
        if let Square::Branch { level, children } = square {
            if level > MAX_LEVEL {
                let message = format!("level {level} exceeds the limit of {MAX_LEVEL}");
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
            let fits = |child: &NodeId| self.level(*child).is_some_and(|below| below + 1 == level);
            if !children.iter().flatten().all(fits) {
                let message =
                    format!("the children of a level {level} node must be exactly one level lower");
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
        if let Some(&existing) = index.find(hash, |id| nodes[id.index()] == square) {
            return Ok(Some(existing));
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

    /// Builds the finished tree, keeping only the nodes reachable from `root`. The nodes are stored
    /// in post-order (children before their parent), whatever order they were added in, so equal
    /// trees have equal node lists.
    pub(crate) fn into_tree(self, root: Option<NodeId>, level: u32) -> Result<Tree> {
        drop(self.index);
        let mut nodes = with_capacity(self.nodes.len())?;
        let mut new_ids = with_capacity(self.nodes.len())?;
        new_ids.resize(self.nodes.len(), None);
        let root = root.map(|id| copy_subtree(&self.nodes, id, &mut new_ids, &mut nodes));
        nodes.shrink_to_fit();
        Ok(Tree { nodes, root, level })
    }

    pub(crate) fn branch(
        &mut self,
        level: u32,
        children: [Option<NodeId>; 4],
    ) -> Result<Option<NodeId>> {
        self.add(Square::Branch { level, children })
    }

    /// Adds a node for a square of 2^`level` × 2^`level` cells, where `level` is 3 to 6. The cells
    /// are read from `rows`, a bitmap with one word per row. The square's top-left cell is bit `x`
    /// of `rows[0]`.
    pub(crate) fn block(&mut self, rows: &[u64], x: u32, level: u32) -> Result<Option<NodeId>> {
        let rows = &rows[..1 << level];
        let half = 1 << (level - 1);
        let live_columns = rows.iter().fold(0, |any, row| any | row);
        let side = 1 << level;
        let own_columns = (u64::MAX >> (64 - side)) << x;
        if live_columns & own_columns == 0 {
            return Ok(None);
        }
        if level == LEAF_LEVEL {
            let bytes = core::array::from_fn(|y| (rows[y] >> x) as u8);
            return self.add(Square::Leaf(u64::from_le_bytes(bytes)));
        }
        let children =
            quadrants(|q| self.block(&rows[q / 2 * half..], x + (q % 2 * half) as u32, level - 1))?;
        self.branch(level, children)
    }

    pub(crate) fn square(&self, id: Option<NodeId>) -> Option<Square<NodeId>> {
        id.map(|id| self.nodes[id.index()])
    }

    pub(crate) fn level(&self, id: NodeId) -> Option<u32> {
        self.nodes.get(id.index()).map(|square| match square {
            Square::Leaf(_) => LEAF_LEVEL,
            Square::Branch { level, .. } => *level,
        })
    }
}

/// Copies the node `id` and its descendants from `old` to `new`, children first, and returns the
/// node's new ID. `new_ids` records the nodes already copied, so that a shared node is copied only
/// once.
fn copy_subtree(
    old: &[Square<NodeId>],
    id: NodeId,
    new_ids: &mut [Option<NodeId>],
    new: &mut Vec<Square<NodeId>>,
) -> NodeId {
    if let Some(new_id) = new_ids[id.index()] {
        return new_id;
    }
    let square = old[id.index()].map(|child| copy_subtree(old, child, new_ids, new));
    let new_id = NodeId::at(new.len());
    new.push(square);
    new_ids[id.index()] = Some(new_id);
    new_id
}
