//! Squares with a position, and the root that is centred on the plane.

use life_core::{Point, Rect};

use crate::store::{EMPTY, Id, Store};

/// Where the root's south-east quadrant starts. Macrocell files put it here, so their trees load
/// with all their sharing.
pub(crate) const CENTRE: Point = Point::new(0, 1);

/// The smallest root whose grandchildren are nodes.
const MIN_ROOT_LEVEL: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) id: Id,
    pub(crate) level: u32,
    /// The top left cell. A root reaches well past the range of its live cells.
    pub(crate) x: i128,
    pub(crate) y: i128,
}

impl Square {
    pub(crate) const EMPTY_ROOT: Self = Self::root(EMPTY, MIN_ROOT_LEVEL);

    pub(crate) const fn root(id: Id, level: u32) -> Self {
        let half = 1 << (level - 1);
        Self { id, level, x: CENTRE.x as i128 - half, y: CENTRE.y as i128 - half }
    }

    pub(crate) fn side(self) -> i128 {
        1 << self.level
    }

    /// The top left cell of a square that is known to lie near live cells.
    pub(crate) fn corner(self) -> Point {
        Point::new(self.x as i64, self.y as i64)
    }

    pub(crate) fn quadrants(self, store: &Store) -> [Self; 4] {
        let (children, half) = (store.children(self.id), self.side() / 2);
        std::array::from_fn(|q| {
            let (x, y) = (self.x + (q % 2) as i128 * half, self.y + (q / 2) as i128 * half);
            Self { id: children[q], level: self.level - 1, x, y }
        })
    }

    pub(crate) fn touches(self, area: Rect) -> bool {
        let meets = |start: i128, first: i64, last: i64| {
            start <= last.into() && start + self.side() > first.into()
        };
        meets(self.x, area.origin().x, area.last().x)
            && meets(self.y, area.origin().y, area.last().y)
    }

    pub(crate) fn holds(self, area: Rect) -> bool {
        [area.origin(), area.last()]
            .into_iter()
            .all(|cell| self.touches(Rect::spanning(cell, cell)))
    }

    /// A root twice as wide, with the same cells.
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

    /// The one root that these cells have: the smallest that holds them.
    pub(crate) fn fitted(mut self, store: &mut Store) -> Self {
        while self.level < MIN_ROOT_LEVEL {
            self = self.widened(store);
        }
        while self.level > MIN_ROOT_LEVEL {
            let grandchildren = store.children(self.id).map(|child| store.children(child));
            // Quadrant q touches the centre with its own quadrant 3 - q.
            if (0..16).any(|i| i % 4 != 3 - i / 4 && grandchildren[i / 4][i % 4] != EMPTY) {
                break;
            }
            self = Self::root(
                store.node(std::array::from_fn(|q| grandchildren[q][3 - q])),
                self.level - 1,
            );
        }
        self
    }
}
