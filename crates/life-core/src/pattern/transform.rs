//! Moves, turns and mirrors a pattern.

use super::form::{Form, Pattern};
use crate::bits::ones;
use crate::tree::{Corner, Square, TreeBuilder};
use crate::{Grid, Point, Result};

/// A symmetry of the square, as a map from (x, y) to the new position within a box whose last cell
/// is (right, bottom).
#[derive(Clone, Copy)]
enum Symmetry {
    Clockwise,
    LeftRight,
    TopBottom,
}

impl Symmetry {
    fn apply(self, (x, y): (i128, i128), (right, bottom): (i128, i128)) -> (i128, i128) {
        match self {
            Self::Clockwise => (bottom - y, x),
            Self::LeftRight => (right - x, y),
            Self::TopBottom => (x, bottom - y),
        }
    }

    /// The new index of a cell in a square that is numbered in reading order.
    fn apply_to_index(self, index: usize, side: usize) -> usize {
        let last = side as i128 - 1;
        let (x, y) = self.apply(((index % side) as i128, (index / side) as i128), (last, last));
        y as usize * side + x as usize
    }
}

impl Pattern {
    /// The same cells, `dx` to the right and `dy` down. Nothing is copied.
    ///
    /// # Errors
    /// `OutOfRange` if a cell would pass the coordinate limit.
    pub fn translate(&self, dx: i64, dy: i64) -> Result<Self> {
        self.moved(dx.into(), dy.into())
    }

    /// The same cells, moved so that the top left of their box is `origin`. Nothing is copied.
    ///
    /// # Errors
    /// `OutOfRange` if a cell would pass the coordinate limit.
    pub fn move_to(&self, origin: Point) -> Result<Self> {
        let from = Corner::from(self.bounds.map_or(origin, |bounds| bounds.origin()));
        self.moved(i128::from(origin.x) - from.x, i128::from(origin.y) - from.y)
    }

    /// The cells turned a quarter clockwise. The top left of their box stays where it is.
    ///
    /// # Errors
    /// `OutOfRange` if a cell would pass the coordinate limit, and `MemoryLimit`.
    pub fn rotate_clockwise(&self) -> Result<Self> {
        self.transformed(Symmetry::Clockwise)
    }

    /// The cells mirrored left to right within their box.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory.
    pub fn flip_left_right(&self) -> Result<Self> {
        self.transformed(Symmetry::LeftRight)
    }

    /// The cells mirrored top to bottom within their box.
    ///
    /// # Errors
    /// `MemoryLimit` if the system refuses the memory.
    pub fn flip_top_bottom(&self) -> Result<Self> {
        self.transformed(Symmetry::TopBottom)
    }

    fn moved(&self, dx: i128, dy: i128) -> Result<Self> {
        let Some(bounds) = self.bounds else { return Ok(self.clone()) };
        let corner = Corner { x: self.corner.x + dx, y: self.corner.y + dy };
        Ok(Self { bounds: Some(bounds.moved(dx, dy)?), corner, ..self.clone() })
    }

    fn transformed(&self, symmetry: Symmetry) -> Result<Self> {
        let Some(bounds) = self.bounds else { return Ok(self.clone()) };
        let origin = Corner::from(bounds.origin());
        let last = (i128::from(bounds.width()) - 1, i128::from(bounds.height()) - 1);
        let Form::Tree(tree) = &self.form else {
            let (width, height) = (bounds.width() as usize, bounds.height() as usize);
            let mut grid = match symmetry {
                Symmetry::Clockwise => Grid::new(height, width)?,
                Symmetry::LeftRight | Symmetry::TopBottom => Grid::new(width, height)?,
            };
            for cell in self.cells().map(Corner::from) {
                let (x, y) = symmetry.apply((cell.x - origin.x, cell.y - origin.y), last);
                grid.set(x as usize, y as usize, true);
            }
            return Self::from_grid(bounds.origin(), grid);
        };

        let mut builder = TreeBuilder::new();
        let root = tree.fold(|square| match square {
            Square::Leaf(bits) => {
                let moved = ones(bits).map(|i| 1 << symmetry.apply_to_index(i, 8)).sum();
                builder.add(Square::Leaf(moved))
            }
            Square::Branch { level, children } => {
                let mut moved = [None; 4];
                for (quadrant, child) in children.into_iter().enumerate() {
                    moved[symmetry.apply_to_index(quadrant, 2)] = Option::flatten(child);
                }
                builder.branch(level, moved)
            }
        })?;
        // Transform two opposite corners of the root. The smaller x and y are its new top left.
        let (x, y) = (self.corner.x - origin.x, self.corner.y - origin.y);
        let far = (1 << tree.level) - 1;
        let (near_x, near_y) = symmetry.apply((x, y), last);
        let (far_x, far_y) = symmetry.apply((x + far, y + far), last);
        let corner = Corner { x: origin.x + near_x.min(far_x), y: origin.y + near_y.min(far_y) };
        builder.into_tree(root, tree.level)?.into_pattern(corner)
    }
}
