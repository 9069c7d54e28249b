//! Boards as files know them, and what it means to centre something.

use life_core::{Edges, Point, Topology};

/// A board of a kind that files can hold.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) edges: Edges,
}

impl Board {
    /// Returns the board of `topology`, or `None` for the plane.
    pub(crate) fn of(topology: Topology) -> Option<Self> {
        let Topology::Board { width, height, edges } = topology else { return None };
        Some(Self { width: width as u64, height: height as u64, edges })
    }

    /// Where files put the top left cell: they centre a board on the origin.
    pub(crate) fn top_left(self) -> Point {
        centred_top_left(self.width, self.height)
    }

    /// Whether a box of this size fits on the board.
    pub(crate) fn holds(self, width: u64, height: u64) -> bool {
        width <= self.width && height <= self.height
    }
}

/// The top left cell of a box that is centred on the origin, as Golly centres it.
pub(crate) fn centred_top_left(width: u64, height: u64) -> Point {
    Point::new(-((width / 2) as i64), -((height / 2) as i64))
}
