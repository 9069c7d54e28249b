//! Converts a quadtree to a pattern, computing its bounding box and population.

use alloc::sync::Arc;

use super::form::{Form, Pattern};
use crate::tree::{Corner, NodeId, Square, Tree, TreeBuilder};
use crate::{Error, ErrorKind, Point, Rect, Result};

impl TreeBuilder {
    /// Builds a pattern from the tree rooted at `root`, with the middle of the tree at `centre`.
    /// More precisely, `centre` becomes the top-left cell of the root's south-east quadrant.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a live cell exceeds the coordinate limit, or `InvalidInput` if this
    /// builder has no node with the ID `root`.
    pub fn finish(self, root: Option<NodeId>, centre: Point) -> Result<Pattern> {
        let Some(id) = root else { return Ok(Pattern::default()) };
        let foreign = || Error::new(ErrorKind::InvalidInput, "the root is from another builder");
        let level = self.level(id).ok_or_else(foreign)?;
        let half = 1 << (level - 1);
        let corner = Corner { x: i128::from(centre.x) - half, y: i128::from(centre.y) - half };
        self.into_tree(root, level)?.into_pattern(corner)
    }
}

impl Tree {
    /// Converts the tree to a pattern, with the root's top-left cell at `corner`.
    pub(super) fn into_pattern(self, corner: Corner) -> Result<Pattern> {
        if self.root.is_none() {
            return Ok(Pattern::default());
        }
        let columns = live_range(&self, Axis::Columns)?;
        let rows = live_range(&self, Axis::Rows)?;
        let first = Point::checked(corner.x + columns.first, corner.y + rows.first)?;
        let last = Point::checked(corner.x + columns.last, corner.y + rows.last)?;
        // The checks above bound the area to about 2^126 cells, so these `u128` sums cannot
        // overflow.
        let population = self.fold::<u128, Error>(|square| match square {
            Square::Leaf(bits) => Ok(bits.count_ones().into()),
            Square::Branch { children, .. } => Ok(children.iter().flatten().sum()),
        })?;
        let bounds = Some(Rect::spanning(first, last));
        Ok(Pattern { form: Form::Tree(Arc::new(self)), corner, bounds, population })
    }
}

#[derive(Clone, Copy)]
enum Axis {
    Columns,
    Rows,
}

/// Offsets of the first and last rows (or columns) that contain live cells, relative to a node's
/// top-left corner.
#[derive(Clone, Copy)]
struct LiveRange {
    first: i128,
    last: i128,
}

fn live_range(tree: &Tree, axis: Axis) -> Result<LiveRange> {
    tree.fold(|square| match square {
        Square::Leaf(bits) => Ok(range_of_leaf(bits, axis)),
        Square::Branch { level, children } => Ok(range_of_branch(level, children, axis)),
    })
}

fn range_of_leaf(bits: u64, axis: Axis) -> LiveRange {
    match axis {
        Axis::Columns => {
            let columns = bits.to_le_bytes().into_iter().fold(0, |any, row| any | row);
            LiveRange { first: columns.trailing_zeros().into(), last: columns.ilog2().into() }
        }
        Axis::Rows => {
            LiveRange { first: (bits.trailing_zeros() / 8).into(), last: (bits.ilog2() / 8).into() }
        }
    }
}

fn range_of_branch(level: u32, children: [Option<LiveRange>; 4], axis: Axis) -> LiveRange {
    let mut range = LiveRange { first: i128::MAX, last: i128::MIN };
    for (quadrant, child) in children.into_iter().enumerate() {
        let Some(child) = child else { continue };
        let corner = Corner::default().quadrant(level, quadrant);
        let offset = match axis {
            Axis::Columns => corner.x,
            Axis::Rows => corner.y,
        };
        range.first = range.first.min(offset + child.first);
        range.last = range.last.max(offset + child.last);
    }
    range
}
