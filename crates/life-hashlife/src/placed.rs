//! Quadtree nodes together with their positions on the plane. The root is always centred on
//! [`MACROCELL_CENTRE`], so that it lines up with the quadtrees in macrocell (`.mc`) files.

use life_core::internal::MACROCELL_CENTRE;
use life_core::{Point, Rect};

use crate::id::{EMPTY, Id};
use crate::store::Store;

/// Minimum level of the quadtree's root. A node at level n is 2^n cells wide, so the smallest root
/// is 128×128. At any lower level, the root's grandchildren would not be interior nodes, because
/// the leaves are 16×16.
const MIN_ROOT_LEVEL: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) id: Id,
    pub(crate) level: u32,
    /// Column of the top-left cell. The coordinates are `i128` because the quadtree's root can
    /// extend well beyond the coordinate range of live cells.
    pub(crate) x: i128,
    pub(crate) y: i128,
}

impl Placed {
    pub(crate) const EMPTY_ROOT: Self = Self::root(EMPTY, MIN_ROOT_LEVEL);

    pub(crate) const fn root(id: Id, level: u32) -> Self {
        let half = 1 << (level - 1);
        Self {
            id,
            level,
            x: MACROCELL_CENTRE.x as i128 - half,
            y: MACROCELL_CENTRE.y as i128 - half,
        }
    }

    pub(crate) fn side(self) -> i128 {
        1 << self.level
    }

    /// Returns the position of this node's top-left cell. Call this only for a node near live
    /// cells, because the coordinates of other nodes may not fit in an `i64`.
    pub(crate) fn corner(self) -> Point {
        Point::new(self.x as i64, self.y as i64)
    }

    pub(crate) fn quadrants(self, store: &Store) -> [Self; 4] {
        let children = store.children(self.id);
        let half = self.side() / 2;
        std::array::from_fn(|quadrant| Self {
            id: children[quadrant],
            level: self.level - 1,
            x: self.x + (quadrant % 2) as i128 * half,
            y: self.y + (quadrant / 2) as i128 * half,
        })
    }

    pub(crate) fn touches(self, area: Rect) -> bool {
        area.touches_square(self.x, self.y, self.level)
    }

    pub(crate) fn holds(self, area: Rect) -> bool {
        [area.origin(), area.last()]
            .into_iter()
            .all(|cell| self.touches(Rect::spanning(cell, cell)))
    }

    /// Returns a quadtree root that is twice as wide as this one, with this square in its centre
    /// and empty space around it.
    pub(crate) fn widened(self, store: &mut Store) -> Self {
        let [nw, ne, sw, se] = store.children(self.id);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let children = corners.map(|corner| store.node(corner));
        Self::root(store.node(children), self.level + 1)
    }

    /// Grows or shrinks this quadtree root about its centre, to the smallest level that contains
    /// all its live cells and is at least `MIN_ROOT_LEVEL`. Equal patterns therefore get equal
    /// roots.
    pub(crate) fn fitted(mut self, store: &mut Store) -> Self {
        while self.level < MIN_ROOT_LEVEL {
            self = self.widened(store);
        }
        while self.level > MIN_ROOT_LEVEL {
            let grandchildren = store.children(self.id).map(|child| store.children(child));
            // Quadrants are numbered NW, NE, SW, SE, so `3 - q` is diagonally opposite `q`. The
            // four grandchildren at the centre of the root are therefore `[q][3 - q]`.
            let has_outer_cells =
                |q: usize| (0..4).any(|own| own != 3 - q && grandchildren[q][own] != EMPTY);
            if (0..4).any(has_outer_cells) {
                break;
            }
            let middle = store.node(std::array::from_fn(|q| grandchildren[q][3 - q]));
            self = Self::root(middle, self.level - 1);
        }
        self
    }
}
