//! The immutable quadtree representation of a pattern.

use alloc::vec::Vec;

use super::corner::Corner;
use super::square::{LEAF_LEVEL, NodeId, Square, WORD_LEVEL, children};
use crate::memory::with_capacity;
use crate::{Error, Point, Rect, Result};

/// An immutable quadtree. In `nodes`, children precede their parents and the root is last.
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Square<NodeId>>,
    pub(crate) root: Option<NodeId>,
    pub(crate) level: u32,
}

impl Tree {
    pub(crate) fn square(&self, id: Option<NodeId>) -> Option<Square<NodeId>> {
        id.map(|id| self.nodes[id.index()])
    }

    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }

    /// Computes a value for each node with `visit`, children first, and returns the value for the
    /// root. `visit` receives the node with each child replaced by that child's value. The tree
    /// must not be empty.
    pub(crate) fn fold<T: Clone, E: From<Error>>(
        &self,
        mut visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut values: Vec<T> = with_capacity(self.nodes.len())?;
        for square in &self.nodes {
            let value = visit(square.map(|child| values[child.index()].clone()))?;
            values.push(value);
        }
        Ok(values.swap_remove(self.nodes.len() - 1))
    }

    /// Calls `visit` with the top-left position and the 8×8 bitmap of each leaf that overlaps
    /// `area`. `corner` is the top-left position of the whole tree.
    pub(crate) fn visit_leaves(
        &self,
        corner: Corner,
        area: Rect,
        visit: &mut impl FnMut(Point, u64),
    ) {
        self.visit_under(self.root, corner, area, visit);
    }

    /// Calls `visit` once for each non-empty 64×64 node in the subtree `id`, with the part of
    /// `area` that the node covers. The subtree has its top-left corner at `at`, and a side of
    /// 2^`level` cells. A subtree smaller than 64×64 is treated as one node.
    pub(crate) fn visit_patches(
        &self,
        id: Option<NodeId>,
        at: Corner,
        level: u32,
        area: Rect,
        visit: &mut impl FnMut(Rect) -> Result<()>,
    ) -> Result<()> {
        if id.is_none() || !area.touches_square(at.x, at.y, level) {
            return Ok(());
        }
        if level <= WORD_LEVEL {
            let first = Point::new(at.x as i64, at.y as i64);
            let last = Point::new(first.x + (1 << level) - 1, first.y + (1 << level) - 1);
            return Rect::spanning(first, last).intersection(area).map_or(Ok(()), visit);
        }
        for (quadrant, child) in children(self.square(id)).into_iter().enumerate() {
            self.visit_patches(child, at.quadrant(level, quadrant), level - 1, area, visit)?;
        }
        Ok(())
    }

    fn visit_under(
        &self,
        id: Option<NodeId>,
        at: Corner,
        area: Rect,
        visit: &mut impl FnMut(Point, u64),
    ) {
        match self.square(id) {
            Some(Square::Leaf(bits)) if area.touches_square(at.x, at.y, LEAF_LEVEL) => {
                visit(Point::new(at.x as i64, at.y as i64), bits);
            }
            Some(Square::Branch { level, children }) if area.touches_square(at.x, at.y, level) => {
                for (quadrant, child) in children.into_iter().enumerate() {
                    self.visit_under(child, at.quadrant(level, quadrant), area, visit);
                }
            }
            _ => {}
        }
    }
}
