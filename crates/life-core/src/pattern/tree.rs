//! The quadtree form of a pattern.

use std::sync::Arc;

use super::{Corner, Form, Pattern};
use crate::tree::{LEAF_LEVEL, NodeId, Square};
use crate::{Error, Point, Rect, Result};

/// A finished quadtree. Children come before their parents, and the root is last.
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Square<NodeId>>,
    pub(crate) root: Option<NodeId>,
    pub(crate) level: u32,
}

impl Tree {
    pub(super) fn square(&self, id: Option<NodeId>) -> Option<Square<NodeId>> {
        id.map(|id| self.nodes[id.index()])
    }

    pub(super) fn same_cells(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }

    /// Folds a tree that has live cells.
    pub(super) fn fold<T: Clone, E>(
        &self,
        mut visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut values: Vec<T> = Vec::with_capacity(self.nodes.len());
        for square in &self.nodes {
            let value = visit(square.map(|child| values[child.index()].clone()))?;
            values.push(value);
        }
        Ok(values.swap_remove(self.nodes.len() - 1))
    }

    /// Calls `visit` with the position and the cells of each leaf that touches `area`.
    pub(super) fn visit_leaves(
        &self,
        corner: Corner,
        area: Rect,
        visit: &mut impl FnMut(Point, u64),
    ) {
        self.visit_under(self.root, corner, area, visit);
    }

    fn visit_under(
        &self,
        id: Option<NodeId>,
        at: Corner,
        area: Rect,
        visit: &mut impl FnMut(Point, u64),
    ) {
        match self.square(id) {
            Some(Square::Leaf(bits)) if at.touches(LEAF_LEVEL, area) => {
                visit(Point::new(at.x as i64, at.y as i64), bits);
            }
            Some(Square::Branch { level, children }) if at.touches(level, area) => {
                for (quadrant, child) in children.into_iter().enumerate() {
                    self.visit_under(child, at.quadrant(level, quadrant), area, visit);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn into_pattern(self, corner: Corner) -> Result<Pattern> {
        if self.root.is_none() {
            return Ok(Pattern::default());
        }
        let (left, right) = self.span(false)?;
        let (top, bottom) = self.span(true)?;
        let first = Point::checked(corner.x + left, corner.y + top)?;
        let last = Point::checked(corner.x + right, corner.y + bottom)?;
        // All cells are now known to be in range, so the sums cannot overflow.
        let population = self.fold::<u128, Error>(|square| match square {
            Square::Leaf(bits) => Ok(bits.count_ones().into()),
            Square::Branch { children, .. } => Ok(children.iter().flatten().sum()),
        })?;
        let (form, bounds) = (Form::Tree(Arc::new(self)), Some(Rect::spanning(first, last)));
        Ok(Pattern { form, corner, bounds, population })
    }

    /// The first and the last live row, or column, counted from the root's corner.
    fn span(&self, rows: bool) -> Result<(i128, i128)> {
        self.fold(|square: Square<(i128, i128)>| match square {
            Square::Leaf(bits) if rows => {
                Ok(((bits.trailing_zeros() / 8).into(), (bits.ilog2() / 8).into()))
            }
            Square::Leaf(bits) => {
                let columns = bits.to_le_bytes().into_iter().fold(0, |any, row| any | row);
                Ok((columns.trailing_zeros().into(), columns.ilog2().into()))
            }
            Square::Branch { level, children } => {
                let mut span = (i128::MAX, i128::MIN);
                for (quadrant, child) in children.into_iter().enumerate() {
                    let Some((first, last)) = child else { continue };
                    let at = Corner::default().quadrant(level, quadrant);
                    let offset = if rows { at.y } else { at.x };
                    span = (span.0.min(offset + first), span.1.max(offset + last));
                }
                Ok(span)
            }
        })
    }
}
