//! Translation, rotation and reflection of patterns.

use super::form::{Form, Pattern};
use crate::bits::ones;
use crate::tree::{Corner, Square, TreeBuilder};
use crate::{Grid, Point, Rect, Result};

/// A rotation or reflection of a pattern. `apply` maps a cell (x, y) to its new position, given a
/// bounding box from (0, 0) to (right, bottom). The transformed box also starts at (0, 0).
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

    /// Transforms the row-major index of a cell in a `side` × `side` square.
    fn apply_to_index(self, index: usize, side: usize) -> usize {
        let last = side as i128 - 1;
        let (x, y) = self.apply(((index % side) as i128, (index / side) as i128), (last, last));
        y as usize * side + x as usize
    }

    /// Returns a rotated or reflected copy of `grid`, cropped to the bounding box of its live
    /// cells. That box starts at `offset` in `grid`, and has the size of `bounds`. The cells are
    /// processed in blocks of 64×64.
    fn apply_to_grid(self, grid: &Grid, offset: Point, bounds: Rect) -> Result<Grid> {
        let width = bounds.width() as i64;
        let height = bounds.height() as i64;
        let word = |x: i64, y: i64| grid.word(offset.x + x, offset.y + y);
        let mut moved = match self {
            Self::Clockwise => Grid::new(height as usize, width as usize)?,
            Self::LeftRight | Self::TopBottom => Grid::new(width as usize, height as usize)?,
        };
        for top in (0..moved.height() as i64).step_by(64) {
            for left in (0..moved.width() as i64).step_by(64) {
                let mut block = core::array::from_fn(|row| match self {
                    Self::Clockwise => word(top, height - 1 - left - row as i64),
                    Self::LeftRight => word(width - 64 - left, top + row as i64).reverse_bits(),
                    Self::TopBottom => word(left, height - 1 - top - row as i64),
                });
                if let Self::Clockwise = self {
                    transpose(&mut block);
                }
                moved.draw_column(left, top, block);
            }
        }
        Ok(moved)
    }
}

/// Transposes a 64×64 bit matrix by swapping successively smaller blocks across the diagonal.
fn transpose(rows: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        // This mask selects the left half of each group of `2 * side` columns.
        let mask = u64::MAX / ((1 << side) + 1);
        for upper in (0..64).filter(|row| row & side == 0) {
            let differences = (rows[upper] >> side ^ rows[upper + side]) & mask;
            rows[upper] ^= differences << side;
            rows[upper + side] ^= differences;
        }
    }
}

impl Pattern {
    /// Returns the pattern shifted `dx` cells to the right and `dy` cells down. The cell data is
    /// shared, not copied.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a cell would exceed the coordinate limit.
    pub fn translate(&self, dx: i64, dy: i64) -> Result<Self> {
        self.moved(dx.into(), dy.into())
    }

    /// Returns the pattern shifted so that the top-left corner of its bounding box is `origin`. The
    /// cell data is shared, not copied.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a cell would exceed the coordinate limit.
    pub fn move_to(&self, origin: Point) -> Result<Self> {
        let from = Corner::from(self.bounds.map_or(origin, |bounds| bounds.origin()));
        self.moved(i128::from(origin.x) - from.x, i128::from(origin.y) - from.y)
    }

    /// Returns the pattern rotated 90° clockwise. The top-left corner of the bounding box does not
    /// move.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a cell would exceed the coordinate limit, or `MemoryLimit` if memory
    /// runs out.
    pub fn rotate_clockwise(&self) -> Result<Self> {
        self.transformed(Symmetry::Clockwise)
    }

    /// Returns the pattern mirrored left to right within its bounding box.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if allocation fails.
    pub fn flip_left_right(&self) -> Result<Self> {
        self.transformed(Symmetry::LeftRight)
    }

    /// Returns the pattern mirrored top to bottom within its bounding box.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if allocation fails.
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
        let tree = match &self.form {
            Form::Tree(tree) => tree,
            Form::Empty => return Ok(self.clone()),
            Form::Dense(grid) => {
                let offset = Point::new(
                    (origin.x - self.corner.x) as i64,
                    (origin.y - self.corner.y) as i64,
                );
                let moved = symmetry.apply_to_grid(grid, offset, bounds)?;
                return Self::from_grid(bounds.origin(), moved);
            }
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
        // Find the new top-left corner of the quadtree's root. Transform two opposite corners of
        // the root, then take the smaller x and the smaller y.
        let (x, y) = (self.corner.x - origin.x, self.corner.y - origin.y);
        let far = (1 << tree.level) - 1;
        let (near_x, near_y) = symmetry.apply((x, y), last);
        let (far_x, far_y) = symmetry.apply((x + far, y + far), last);
        let corner = Corner { x: origin.x + near_x.min(far_x), y: origin.y + near_y.min(far_y) };
        builder.into_tree(root, tree.level)?.into_pattern(corner)
    }
}
