//! Board dimensions, and the convention by which pattern files centre a board on the origin.

use life_core::{Edges, Point, Topology};

/// The size and edge behaviour of a finite board, as stored in a pattern file.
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

    /// Returns the position of the board's top left cell in the coordinates of a pattern file,
    /// which have the origin at the centre of the board.
    pub(crate) fn top_left(self) -> Point {
        centred_top_left(self.width, self.height)
    }

    /// Returns `true` if a rectangle of `width` by `height` cells fits on the board.
    pub(crate) fn holds(self, width: u64, height: u64) -> bool {
        width <= self.width && height <= self.height
    }
}

/// Returns the top left cell of a rectangle that is centred on the origin. As in the Life program
/// Golly, a side of even length has its extra cell on the negative side: a width of 4 spans x = -2
/// to 1.
pub(crate) fn centred_top_left(width: u64, height: u64) -> Point {
    Point::new(-((width / 2) as i64), -((height / 2) as i64))
}
