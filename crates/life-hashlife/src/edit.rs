//! Imports patterns into the quadtree, and edits its cells. Quadtree nodes are immutable, so an
//! edit builds a new root and leaves the old tree intact.

use hashbrown::HashMap;
use life_core::internal::{MACROCELL_CENTRE, remember};
use life_core::tree;
use life_core::{Error, ErrorKind, Grid, Pattern, Point, Rect, Result};

use crate::id::{EMPTY, Id, LEAF_LEVEL};
use crate::leaf::{leaf_from_rows, leaf_row};
use crate::placed::Placed;
use crate::store::Store;

/// Adds `pattern` to `store` as a quadtree, and returns the root. The pattern is converted one
/// quadtree node at a time, and is never expanded into individual cells.
pub(crate) fn import(store: &mut Store, pattern: &Pattern) -> Result<Placed> {
    // The conversion goes through a `Pattern` quadtree, whose leaves are 8×8 cells instead of the
    // store's 16×16. That tree takes up to three times as much memory for the same cells, so it is
    // allowed three times the store's memory limit.
    let tree_limit = store.config().memory_limit().saturating_mul(3);
    // The closure returns a `u64` for each quadtree node. For an 8×8 node this is a bitmap of its
    // cells, and for a larger node it is the node's ID in `store`.
    let root =
        pattern.fold_within::<u64, Error>(tree_limit, MACROCELL_CENTRE, |square| match square {
            tree::Square::Leaf(cells) => Ok(cells),
            tree::Square::Branch { level, children } => {
                store.check_capacity()?;
                let children = children.map(|child| child.unwrap_or(0));
                if level > LEAF_LEVEL {
                    return Ok(store.node(children.map(|id| id as Id)).into());
                }
                let half_row =
                    |y: usize, east: usize| children[y / 8 * 2 + east] >> (y % 8 * 8) & 0xff;
                Ok(store.leaf(leaf_from_rows(|y| half_row(y, 0) | half_row(y, 1) << 8)).into())
            }
        });
    let root = root.map_err(|error| match error.kind() {
        ErrorKind::MemoryLimit => store.over_limit(),
        _ => error,
    })?;
    let root = match root {
        None => Placed::EMPTY_ROOT,
        Some((LEAF_LEVEL, leaf)) => Placed::root(centred(store, leaf as Id), LEAF_LEVEL + 1),
        Some((level, node)) => Placed::root(node as Id, level),
    };
    Ok(root.fitted(store))
}

/// Returns a 32×32 node with the 16×16 cells of `leaf` in its centre.
fn centred(store: &mut Store, leaf: Id) -> Id {
    let cells = *store.cells(leaf);
    let row = |y: usize| if (8..24).contains(&y) { leaf_row(&cells, y - 8) << 8 } else { 0 };
    let leaves = [0, 1, 2, 3].map(|quadrant| {
        let (left, top) = (quadrant % 2 * 16, quadrant / 2 * 16);
        store.leaf(leaf_from_rows(|y| row(top + y) >> left))
    });
    store.node(leaves)
}

/// Draws `brush` on a copy of the tree `root`, and returns the new root. Each cell that is live in
/// `brush` is set to the state `alive`. Neither `root` nor `brush` is expanded into individual
/// cells.
pub(crate) fn brushed(
    store: &mut Store,
    mut root: Placed,
    brush: &Pattern,
    alive: bool,
) -> Result<Placed> {
    let mut brush = import(store, brush)?;
    while root.level < brush.level {
        root = root.widened(store);
    }
    while brush.level < root.level {
        brush = brush.widened(store);
    }
    let mut stroke = Stroke { store, alive, known: HashMap::new() };
    let id = stroke.apply(root.id, brush.id, root.level)?;
    Ok(Placed::root(id, root.level).fitted(store))
}

struct Stroke<'a> {
    store: &'a mut Store,
    alive: bool,
    /// Cached results of `apply`. The key is a pair of quadtree nodes that cover the same area: one
    /// from the tree being edited, and one from the pattern being drawn or erased.
    known: HashMap<(Id, Id), Id>,
}

impl Stroke<'_> {
    fn apply(&mut self, square: Id, brush: Id, level: u32) -> Result<Id> {
        if brush == EMPTY || square == EMPTY {
            return Ok(if square == EMPTY && self.alive { brush } else { square });
        }
        if let Some(&result) = self.known.get(&(square, brush)) {
            return Ok(result);
        }
        self.store.check_capacity()?;
        let result = if level == LEAF_LEVEL {
            let mut cells = *self.store.cells(square);
            for (word, mask) in cells.iter_mut().zip(self.store.cells(brush)) {
                *word = if self.alive { *word | mask } else { *word & !mask };
            }
            self.store.leaf(cells)
        } else {
            let mut children = self.store.children(square);
            for (child, brush) in children.iter_mut().zip(self.store.children(brush)) {
                *child = self.apply(*child, brush, level - 1)?;
            }
            self.store.node(children)
        };
        remember(&mut self.known, (square, brush), result)?;
        Ok(result)
    }
}

/// An edit that overwrites a rectangle with the grid `cells`. The grid's top-left cell is placed at
/// `origin`. `area` is the rectangle that the grid covers, clipped to the universe.
pub(crate) struct Edit<'a> {
    pub(crate) area: Rect,
    pub(crate) origin: Point,
    pub(crate) cells: &'a Grid,
}

impl Edit<'_> {
    pub(crate) fn apply(&self, store: &mut Store, mut root: Placed) -> Result<Placed> {
        while !root.holds(self.area) {
            root = root.widened(store);
        }
        Ok(Placed::root(self.rewrite(store, root)?, root.level).fitted(store))
    }

    fn rewrite(&self, store: &mut Store, square: Placed) -> Result<Id> {
        if !square.touches(self.area) {
            return Ok(square.id);
        }
        store.check_capacity()?;
        if square.level > LEAF_LEVEL {
            let mut children = [EMPTY; 4];
            for (child, quadrant) in children.iter_mut().zip(square.quadrants(store)) {
                *child = self.rewrite(store, quadrant)?;
            }
            return Ok(store.node(children));
        }
        let old = *store.cells(square.id);
        let corner = square.corner();
        let (first, last) = (self.area.origin(), self.area.last());
        let is_replaced = |x: &i64| (first.x..=last.x).contains(&(corner.x + x));
        let columns: u64 = (0..16).filter(is_replaced).map(|x| 1 << x).sum();
        Ok(store.leaf(leaf_from_rows(|row| {
            let y = corner.y + row as i64;
            let replaced = if (first.y..=last.y).contains(&y) { columns } else { 0 };
            let new = self.cells.word(corner.x - self.origin.x, y - self.origin.y);
            leaf_row(&old, row) & !replaced | new
        })))
    }
}
