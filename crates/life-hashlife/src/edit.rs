//! Makes trees from cells. Squares never change, so an edit makes a new root and leaves the old.

use life_core::{Error, Grid, Pattern, Point, Rect, Result, tree};
use life_kernel::Leaf;

use crate::square::{CENTRE, Square};
use crate::store::{EMPTY, Id, LEAF_LEVEL, Store};
use crate::view::leaf_row;

fn leaf_from_rows(row: impl Fn(usize) -> u64) -> Leaf {
    std::array::from_fn(|word| (0..4).map(|y| (row(4 * word + y) & 0xffff) << (16 * y)).sum())
}

/// The root of `pattern`, which is never flattened.
pub(crate) fn import(store: &mut Store, pattern: &Pattern) -> Result<Square> {
    // A value is the cells of an 8×8 square, or the id of a larger one.
    let root = pattern.fold::<u64, Error>(CENTRE, |square| match square {
        tree::Square::Leaf(cells) => Ok(cells),
        tree::Square::Branch { level, children } => {
            store.check_room()?;
            let children = children.map(|child| child.unwrap_or(0));
            if level > LEAF_LEVEL {
                return Ok(store.node(children.map(|id| id as Id)).into());
            }
            let half_row = |y: usize, east: usize| children[y / 8 * 2 + east] >> (y % 8 * 8) & 0xff;
            Ok(store.leaf(leaf_from_rows(|y| half_row(y, 0) | half_row(y, 1) << 8)).into())
        }
    })?;
    let root = match root {
        None => Square::EMPTY_ROOT,
        Some((LEAF_LEVEL, leaf)) => Square::root(centred(store, leaf as Id), LEAF_LEVEL + 1),
        Some((level, node)) => Square::root(node as Id, level),
    };
    Ok(root.fitted(store))
}

/// The node that has `leaf` in its middle.
fn centred(store: &mut Store, leaf: Id) -> Id {
    let cells = *store.cells(leaf);
    let row = |y: usize| if (8..24).contains(&y) { leaf_row(&cells, y - 8) << 8 } else { 0 };
    let leaves =
        [0, 1, 2, 3].map(|q| store.leaf(leaf_from_rows(|y| row(q / 2 * 16 + y) >> (q % 2 * 16))));
    store.node(leaves)
}

/// Cells to write, and the part of the plane that they replace.
pub(crate) struct Edit<'a> {
    pub(crate) area: Rect,
    pub(crate) origin: Point,
    pub(crate) cells: &'a Grid,
}

impl Edit<'_> {
    pub(crate) fn apply(&self, store: &mut Store, mut root: Square) -> Result<Square> {
        while !root.holds(self.area) {
            root = root.widened(store);
        }
        Ok(Square::root(self.rewrite(store, root)?, root.level).fitted(store))
    }

    fn rewrite(&self, store: &mut Store, square: Square) -> Result<Id> {
        if !square.touches(self.area) {
            return Ok(square.id);
        }
        store.check_room()?;
        if square.level > LEAF_LEVEL {
            let mut children = [EMPTY; 4];
            for (child, quadrant) in children.iter_mut().zip(square.quadrants(store)) {
                *child = self.rewrite(store, quadrant)?;
            }
            return Ok(store.node(children));
        }
        let (old, corner) = (*store.cells(square.id), square.corner());
        let columns: u64 = (0..16)
            .filter(|x| self.area.contains(Point::new(corner.x + x, self.area.origin().y)))
            .map(|x| 1 << x)
            .sum();
        Ok(store.leaf(leaf_from_rows(|row| {
            let y = corner.y + row as i64;
            let mask =
                if self.area.contains(Point::new(self.area.origin().x, y)) { columns } else { 0 };
            leaf_row(&old, row) & !mask
                | self.cells.word(corner.x - self.origin.x, y - self.origin.y)
        })))
    }
}
