//! The squares that a quadtree is made of.

use core::num::NonZeroU32;

use crate::{Point, Result};

/// Where the south-east quadrant of a macrocell file's root starts. Golly counts y upwards, hence
/// the 1. A tree that is centred here is read from and written to such a file without being
/// rebuilt, so equal squares stay shared.
pub const MACROCELL_CENTRE: Point = Point::new(0, 1);

/// A leaf is 8×8.
pub(crate) const LEAF_LEVEL: u32 = 3;
/// A row of a square of this level is one word.
pub(crate) const WORD_LEVEL: u32 = u64::BITS.ilog2();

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

/// A square with live cells, in the [`TreeBuilder`](super::TreeBuilder) that made it. It is an
/// index, so it means nothing to another builder.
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
