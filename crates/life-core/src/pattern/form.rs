//! The two representations of a pattern, dense grid and quadtree, and methods that read from
//! either.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use super::words;
use crate::bits::ones;
use crate::tree::{Corner, Tree};
use crate::{Config, Grid, Point, Rect, Result};

/// An immutable set of live cells, each at a fixed position. Cloning a pattern is cheap.
///
/// A pattern is stored as either a dense grid or a quadtree with shared nodes, so both a random
/// board and a repetitive trillion-cell construction are compact. Two patterns are equal if they
/// have the same live cells.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::{Pattern, Point};
///
/// let far_apart = Pattern::from_cells([Point::new(0, 0), Point::new(1 << 60, 5)])?;
/// assert_eq!(far_apart.bounds().unwrap().width(), (1 << 60) + 1);
/// assert_eq!(far_apart.translate(1, 1)?.cells().next(), Some(Point::new(1, 1)));
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    pub(super) form: Form,
    /// Top-left corner of the grid or of the quadtree's root. A root's corner can be far outside
    /// the bounding box of the live cells.
    pub(super) corner: Corner,
    pub(super) bounds: Option<Rect>,
    pub(super) population: u128,
}

#[derive(Clone, Default)]
pub(super) enum Form {
    #[default]
    Empty,
    Dense(Arc<Grid>),
    Tree(Arc<Tree>),
}

impl Pattern {
    /// Creates a pattern from the live cells of `grid`, placing the grid's top-left cell at
    /// `origin`.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a live cell exceeds the coordinate limit.
    pub fn from_grid(origin: Point, grid: Grid) -> Result<Self> {
        let Some(bounds) = grid.bounds() else { return Ok(Self::default()) };
        let corner = Corner::from(origin);
        Ok(Self {
            corner,
            bounds: Some(bounds.moved(corner.x, corner.y)?),
            population: grid.population(),
            form: Form::Dense(Arc::new(grid)),
        })
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Returns the bounding box of the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Returns the pattern's memory use in bytes. A dense or repetitive pattern needs few bytes per
    /// live cell.
    pub fn memory(&self) -> u64 {
        match &self.form {
            Form::Empty => 0,
            Form::Dense(grid) => (grid.width().div_ceil(64) * 8 * grid.height()) as u64,
            Form::Tree(tree) => size_of_val(&tree.nodes[..]) as u64,
        }
    }

    /// Returns the position of the top-left cell and the underlying grid, or `None` if the pattern
    /// is not stored as a dense grid.
    #[doc(hidden)]
    pub fn as_grid(&self) -> Option<(Point, &Grid)> {
        let Form::Dense(grid) = &self.form else { return None };
        Some((Point::new(self.corner.x as i64, self.corner.y as i64), grid))
    }

    /// Returns `true` if the cell at `point` is alive.
    pub fn get(&self, point: Point) -> bool {
        let mut cell = Grid::single(false);
        self.read(point, &mut cell);
        cell.get(0, 0)
    }

    /// Copies a rectangle of the pattern into `out`. The rectangle has the size of `out`, and its
    /// top-left cell is `origin`.
    pub fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        let Some(view) = out.rect_at(origin) else { return };
        let Some(area) = self.bounds.and_then(|bounds| view.intersection(bounds)) else { return };
        match &self.form {
            Form::Empty => {}
            Form::Dense(grid) => {
                let (left, top) = (self.corner.x as i64, self.corner.y as i64);
                for y in area.origin().y..=area.last().y {
                    for x in (area.origin().x..=area.last().x).step_by(64) {
                        out.put_word(x - origin.x, y - origin.y, grid.word(x - left, y - top), !0);
                    }
                }
            }
            Form::Tree(tree) => tree.visit_leaves(self.corner, area, &mut |at, leaf| {
                for (y, row) in (at.y..).zip(leaf.to_le_bytes()) {
                    out.draw_word(origin, 0, Point::new(at.x, y), row.into());
                }
            }),
        }
    }

    /// Calls `visit` with disjoint rectangles that together cover all live cells in `area`.
    pub(crate) fn visit_patches(
        &self,
        area: Rect,
        visit: &mut impl FnMut(Rect) -> Result<()>,
    ) -> Result<()> {
        match &self.form {
            Form::Empty => Ok(()),
            Form::Dense(_) => visit(area),
            Form::Tree(tree) => tree.visit_patches(tree.root, self.corner, tree.level, area, visit),
        }
    }

    /// Returns the contents of the bounding box as a [`Grid`], whose `Display` output is a picture
    /// of the pattern.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if the grid would take more than 4 GiB.
    pub fn to_grid(&self) -> Result<Grid> {
        let Some(bounds) = self.bounds else { return Ok(Grid::default()) };
        let mut grid = Grid::covering(bounds, Config::DEFAULT_MEMORY_LIMIT)?;
        self.read(bounds.origin(), &mut grid);
        Ok(grid)
    }

    /// Returns the live cells in row-major order, as bitmasks of up to 64 horizontally adjacent
    /// cells.
    ///
    /// In each `(point, bits)` pair, bit *i* is the cell *i* columns to the right of `point`. Bit 0
    /// is always set, and each pair starts after the last live cell of the previous pair.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        let words: Box<dyn Iterator<Item = (Point, u64)> + Send> = match &self.form {
            Form::Empty => Box::new(core::iter::empty()),
            Form::Dense(grid) => {
                let (left, top) = (self.corner.x as i64, self.corner.y as i64);
                let place = move |(x, y, bits)| (Point::new(left + x as i64, top + y as i64), bits);
                Box::new(grid.words().map(place))
            }
            Form::Tree(tree) => Box::new(words::of_tree(tree, self.corner)),
        };
        words.map(from_first_live_cell)
    }

    /// Returns the positions of the live cells in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.words().flat_map(cells_of_word)
    }
}

fn from_first_live_cell((at, bits): (Point, u64)) -> (Point, u64) {
    let dead = bits.trailing_zeros();
    (Point::new(at.x + i64::from(dead), at.y), bits >> dead)
}

fn cells_of_word((at, bits): (Point, u64)) -> impl Iterator<Item = Point> {
    ones(bits).map(move |i| Point::new(at.x + i as i64, at.y))
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds else { return f.write_str("Pattern(empty)") };
        write!(f, "Pattern({} alive, {} to {})", self.population, bounds.origin(), bounds.last())
    }
}
