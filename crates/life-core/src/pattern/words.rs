//! Iterates over the live cells of a quadtree in row-major order.
//!
//! The tree is divided into horizontal bands called *slabs*. Each slab is split into upper and
//! lower halves until it is one leaf high, and its eight rows are then read from left to right.
//! Empty slabs are discarded as soon as they are found.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::from_fn;

use crate::Point;
use crate::tree::{Corner, LEAF_LEVEL, NodeId, Square, Tree, children, leaf_bits};

/// Limits the memory that a [`Slab`] uses to list the quadtree nodes in a horizontal band of rows.
///
/// When a band is split into upper and lower halves, each half normally lists two children of every
/// node. Identical squares are stored as one node, so a list can repeat a node many times and grow
/// far larger than the tree. Once a list exceeds both this limit and the tree's node count, the
/// halves reuse it instead of listing the children.
const MAX_LISTED: usize = 1 << 16;

/// A quadtree node and the x offset of its left edge from the root's top-left corner.
#[derive(Clone, Copy)]
struct PlacedNode {
    left: i128,
    id: NodeId,
}

/// A horizontal band across a quadtree, used to read the tree's cells row by row. It is 2^`level`
/// rows high, and starts `top` rows below the tree's top edge.
struct Slab {
    top: i128,
    level: u32,
    /// The non-empty nodes that overlap the slab, from left to right.
    squares: Arc<Vec<PlacedNode>>,
    /// The non-empty nodes that are exactly as tall as the slab and lie within it, without
    /// duplicates. They show whether the slab has live cells.
    ///
    /// This is normally `None`, because `squares` already lists those nodes. It is needed only if
    /// `squares` grew too long, and so kept the taller nodes of an enclosing slab to save memory.
    distinct: Option<Vec<NodeId>>,
}

impl Slab {
    fn ids(&self) -> impl Iterator<Item = NodeId> {
        let listed = if self.distinct.is_none() { &self.squares[..] } else { &[] };
        self.distinct.iter().flatten().copied().chain(listed.iter().map(|square| square.id))
    }

    /// Returns the upper half (if `lower` is 0) or the lower half (if it is 1) of this band of
    /// rows, or `None` if that half has no live cells.
    fn half(&self, tree: &Tree, lower: usize) -> Option<Self> {
        let level = self.level - 1;
        let side = 1 << (self.level - 1);
        let pair = |id| [0, 1].map(|east| children(tree.square(Some(id)))[2 * lower + east]);
        let squares;
        let distinct;
        if self.squares.len() <= MAX_LISTED.max(tree.nodes.len()) {
            let halves = self
                .squares
                .iter()
                .flat_map(|&PlacedNode { left, id }| [left, left + side].into_iter().zip(pair(id)));
            squares = Arc::new(
                halves.filter_map(|(left, id)| Some(PlacedNode { left, id: id? })).collect(),
            );
            distinct = None;
        } else {
            let mut ids: Vec<_> = self.ids().flat_map(pair).flatten().collect();
            ids.sort_unstable_by_key(|id| id.index());
            ids.dedup();
            squares = Arc::clone(&self.squares);
            distinct = Some(ids);
        }
        let half = Self { top: self.top + lower as i128 * side, level, squares, distinct };
        if half.ids().next().is_some() { Some(half) } else { None }
    }
}

/// Returns the live cells of `tree` in row-major order, with the root's top-left cell at `corner`.
/// Each item is a position and a bitmask of the 64 cells that start there and run to the right. The
/// first of those cells is not necessarily alive.
pub(super) fn of_tree(tree: &Tree, corner: Corner) -> impl Iterator<Item = (Point, u64)> {
    let rows = leaf_slabs(tree).flat_map(|slab| {
        let any = slab.ids().fold(0, |any, id| any | leaf_bits(tree.square(Some(id))));
        let live_rows = (slab.top..).zip(any.to_le_bytes()).filter(|&(_, cells)| cells != 0);
        live_rows.map(move |(y, _)| (y, Arc::clone(&slab.squares)))
    });
    rows.flat_map(move |(y, squares)| {
        let mut bytes = row_bytes(tree, squares, y).peekable();
        from_fn(move || {
            let (left, mut bits) = bytes.next()?;
            while let Some((x, more)) = bytes.next_if(|&(x, _)| x < left + 64) {
                bits |= more << (x - left);
            }
            Some((Point::new((corner.x + left) as i64, (corner.y + y) as i64), bits))
        })
    })
}

/// Divides `tree` into horizontal bands that are one leaf (eight rows) high, and returns the
/// non-empty bands from top to bottom.
fn leaf_slabs(tree: &Tree) -> impl Iterator<Item = Slab> {
    let squares =
        Arc::new(tree.root.map(|root| PlacedNode { left: 0, id: root }).into_iter().collect());
    let mut stack = vec![Slab { top: 0, level: tree.level, squares, distinct: None }];
    from_fn(move || {
        let mut slab = stack.pop()?;
        while slab.level > LEAF_LEVEL {
            stack.extend([1, 0].into_iter().filter_map(|lower| slab.half(tree, lower)));
            slab = stack.pop()?;
        }
        Some(slab)
    })
}

/// Reads row `y` of the nodes in `squares` from left to right, eight cells at a time. Yields the x
/// offset and the bits of each byte that contains a live cell.
fn row_bytes(
    tree: &Tree,
    squares: Arc<Vec<PlacedNode>>,
    y: i128,
) -> impl Iterator<Item = (i128, u64)> {
    let mut listed = (0..squares.len()).map(move |i| squares[i]);
    let mut stack = Vec::new();
    let bytes = from_fn(move || {
        loop {
            let PlacedNode { left, id } = stack.pop().or_else(|| listed.next())?;
            match tree.nodes[id.index()] {
                Square::Leaf(bits) => return Some((left, bits >> (y % 8 * 8) & 0xff)),
                Square::Branch { level, children } => {
                    let west = 2 * (y >> (level - 1) & 1) as usize;
                    stack.extend(
                        children[west + 1]
                            .map(|id| PlacedNode { left: left + (1 << (level - 1)), id }),
                    );
                    stack.extend(children[west].map(|id| PlacedNode { left, id }));
                }
            }
        }
    });
    bytes.filter(|&(_, cells)| cells != 0)
}

/// Realigns a row-major sequence of 64-cell words so that each starts at a column that is a
/// multiple of 64. The output is canonical: the same live cells always produce the same words.
pub(super) fn aligned(
    words: impl Iterator<Item = (Point, u64)>,
) -> impl Iterator<Item = (Point, u64)> {
    let mut pieces = words.flat_map(split_at_64).peekable();
    core::iter::from_fn(move || {
        let (at, mut bits) = pieces.next()?;
        while let Some((_, more)) = pieces.next_if(|&(next_at, _)| next_at == at) {
            bits |= more;
        }
        Some((at, bits))
    })
}

/// Splits a bitmask of 64 cells, starting at `at`, into pieces that are aligned to multiples of 64
/// columns. Yields at most two pieces, and omits empty ones.
pub(super) fn split_at_64((at, bits): (Point, u64)) -> impl Iterator<Item = (Point, u64)> {
    let left = at.x & !63;
    let wide = u128::from(bits) << (at.x & 63);
    let pieces = [(left, wide as u64), (left.wrapping_add(64), (wide >> 64) as u64)];
    pieces
        .into_iter()
        .filter(|&(_, bits)| bits != 0)
        .map(move |(x, bits)| (Point::new(x, at.y), bits))
}
