//! Quadtree nodes and their identifiers.

use core::num::NonZeroU32;

use crate::{Point, Result};

/// The point on which a macrocell (`.mc`) file centres its quadtree. More exactly, this is the
/// top-left cell of the root's south-east quadrant.
///
/// Its y coordinate is 1 rather than 0 because the format comes from the Life program Golly, whose
/// y axis points up. There the southern half starts at y = -1, which is y = 1 here.
///
/// A tree centred on this point can be read and written without realigning its nodes, so identical
/// nodes stay shared.
pub const MACROCELL_CENTRE: Point = Point::new(0, 1);

/// Level of a leaf node, which covers 2^3 × 2^3 cells.
pub(crate) const LEAF_LEVEL: u32 = 3;
/// Level of a node that covers 2^6 × 2^6 cells. Each row of such a node fits exactly in a `u64`.
pub(crate) const WORD_LEVEL: u32 = u64::BITS.ilog2();

/// A quadtree node, covering a square of cells. Each child is represented by a `T`, such as a
/// [`NodeId`] or a value computed by [`Pattern::fold`](crate::Pattern::fold).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square<T> {
    /// The smallest node, covering 2^3 × 2^3 cells (level 3). Bit `8 * y + x` is the cell at (x,
    /// y).
    Leaf(u64),
    /// An interior node covering 2^`level` × 2^`level` cells.
    Branch {
        /// Base-2 logarithm of the side length. At least 4.
        level: u32,
        /// The NW, NE, SW and SE quadrants. A quadrant with no live cells is `None`.
        children: [Option<T>; 4],
    },
}

/// Identifier of a non-empty quadtree node. The ID is an index into the
/// [`TreeBuilder`](super::TreeBuilder) that created it, and is meaningless in any other builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Calls `make` for quadrants 0 to 3 (NW, NE, SW, SE), stopping at the first error.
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

/// Returns the 8×8 bitmap of a leaf, or 0 for an empty node (`None`).
pub(crate) fn leaf_bits(square: Option<Square<NodeId>>) -> u64 {
    if let Some(Square::Leaf(bits)) = square { bits } else { 0 }
}

/// Returns the children of a branch, or four empty children for an empty node (`None`).
pub(crate) fn children(square: Option<Square<NodeId>>) -> [Option<NodeId>; 4] {
    if let Some(Square::Branch { children, .. }) = square { children } else { [None; 4] }
}
