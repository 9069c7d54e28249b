mod builder;
mod crop;
mod transform;
mod tree;
mod words;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use builder::PatternBuilder;
pub(crate) use tree::Tree;

use crate::bits::ones;
use crate::tree::{Square, TreeBuilder};
use crate::{Config, Error, Grid, Point, Rect, Result};

/// An immutable set of live cells with a position, cheap to clone.
///
/// Inside, it is a dense grid or a quadtree with shared nodes, so a soup and a trillion-cell
/// machine are both small. Two patterns are equal if they have the same live cells.
///
/// ```
/// use life_core::{Pattern, Point};
///
/// let far_apart = Pattern::from_cells([Point::new(0, 0), Point::new(1 << 60, 5)])?;
/// assert_eq!(far_apart.bounds().unwrap().width(), (1 << 60) + 1);
/// assert_eq!(far_apart.translate(1, 1)?.cells().next(), Some(Point::new(1, 1)));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    form: Form,
    /// The top left of the form. A tree's corner can lie far outside the range of its cells.
    corner: Corner,
    bounds: Option<Rect>,
    population: u128,
}

#[derive(Clone, Default)]
enum Form {
    #[default]
    Empty,
    Dense(Arc<Grid>),
    Tree(Arc<Tree>),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    pub(crate) x: i128,
    pub(crate) y: i128,
}

impl Corner {
    /// The corner of a quadrant (NW, NE, SW, SE) of the square of side 2^`level` at this corner.
    fn quadrant(self, level: u32, quadrant: usize) -> Self {
        let (east, south) = (quadrant as i128 & 1, quadrant as i128 >> 1);
        Self { x: self.x + (east << (level - 1)), y: self.y + (south << (level - 1)) }
    }

    /// Whether the square of side 2^`level` at this corner shares a cell with `area`.
    fn touches(self, level: u32, area: Rect) -> bool {
        let meets = |start: i128, first: i64, last: i64| {
            start <= last.into() && start + (1 << level) > first.into()
        };
        meets(self.x, area.origin().x, area.last().x)
            && meets(self.y, area.origin().y, area.last().y)
    }
}

impl From<Point> for Corner {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

impl Pattern {
    /// The live cells of `grid`, with its top left at `origin`.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is past the coordinate limit.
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

    /// The given cells, in any order. Repeats are harmless.
    ///
    /// # Errors
    /// As for [`PatternBuilder`].
    pub fn from_cells(cells: impl IntoIterator<Item = Point>) -> Result<Self> {
        let mut builder = PatternBuilder::new();
        cells.into_iter().try_for_each(|cell| builder.add_word(cell, 1))?;
        builder.finish()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// The box around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: Point) -> bool {
        let mut cell = Grid::single(false);
        self.read(point, &mut cell);
        cell.get(0, 0)
    }

    /// Fills `out` with the cells whose top left is `origin`.
    pub fn read(&self, origin: Point, out: &mut Grid) {
        out.clear();
        let view = out.rect_at(origin).zip(self.bounds);
        let Some(area) = view.and_then(|(view, bounds)| view.intersection(bounds)) else { return };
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

    /// The box around the live cells as a grid, which prints as a picture.
    ///
    /// # Errors
    /// `MemoryLimit` if the grid would take more than 4 GiB.
    pub fn to_grid(&self) -> Result<Grid> {
        let Some(bounds) = self.bounds else { return Ok(Grid::default()) };
        let mut grid = Grid::covering(bounds, &Config::plane())?;
        self.read(bounds.origin(), &mut grid);
        Ok(grid)
    }

    /// The live cells in reading order, up to 64 at a time.
    ///
    /// Bit *i* of a word is the cell *i* to the right of its point. Bit 0 is always set, and a
    /// word starts after the last live cell of the one before.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        let words: Box<dyn Iterator<Item = (Point, u64)> + Send> = match &self.form {
            Form::Empty => Box::new(std::iter::empty()),
            Form::Dense(grid) => {
                let (left, top) = (self.corner.x as i64, self.corner.y as i64);
                let place = move |(x, y, bits)| (Point::new(left + x as i64, top + y as i64), bits);
                Box::new(grid.words().map(place))
            }
            Form::Tree(tree) => Box::new(words::of_tree(tree, self.corner)),
        };
        words.map(|(at, bits)| {
            let dead = bits.trailing_zeros();
            (Point::new(at.x + i64::from(dead), at.y), bits >> dead)
        })
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let cells_of =
            |(at, bits): (Point, u64)| ones(bits).map(move |i| Point::new(at.x + i as i64, at.y));
        self.words().flat_map(cells_of)
    }

    /// Visits the pattern as a quadtree, children first and each distinct square once, so the time
    /// follows the size of the tree and not the population.
    ///
    /// The root is the smallest square of level 4 or more that holds every live cell and whose
    /// south-east quadrant starts at `centre`. Returns its level and its value, or `None` for an
    /// empty pattern. [`TreeBuilder`] goes the other way.
    ///
    /// # Errors
    /// Whatever `visit` returns, and `MemoryLimit` if the tree is too large.
    pub fn fold<T: Clone, E: From<Error>>(
        &self,
        centre: Point,
        visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<Option<(u32, T)>, E> {
        let Some(tree) = self.tree_around(centre)? else { return Ok(None) };
        Ok(Some((tree.level, tree.fold(visit)?)))
    }

    /// This pattern as a tree with the root that [`fold`](Self::fold) describes.
    fn tree_around(&self, centre: Point) -> Result<Option<Tree>> {
        let Some(bounds) = self.bounds else { return Ok(None) };
        let (first, last) = (bounds.origin(), bounds.last());
        let reach = |first: i64, last: i64, centre: i64| {
            (i128::from(centre) - i128::from(first)).max(i128::from(last) + 1 - i128::from(centre))
        };
        let reach = reach(first.x, last.x, centre.x).max(reach(first.y, last.y, centre.y));
        let half = (reach as u128).next_power_of_two().max(8) as i128;
        let corner = Corner { x: i128::from(centre.x) - half, y: i128::from(centre.y) - half };
        let level = half.ilog2() + 1;
        let mut builder = TreeBuilder::new();
        let root = crop::square(self, &mut builder, corner, level)?;
        Ok(Some(builder.into_tree(root, level)))
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.population != other.population || self.bounds != other.bounds {
            return false;
        }
        let Some(bounds) = self.bounds else { return true };
        if let (Form::Tree(_), Form::Tree(_)) = (&self.form, &other.form) {
            // Equal cells give equal trees, however many cells there are.
            let trees = (self.tree_around(bounds.origin()), other.tree_around(bounds.origin()));
            if let (Ok(Some(ours)), Ok(Some(theirs))) = trees {
                return ours.same_cells(&theirs);
            }
        }
        words::aligned(self.words()).eq(words::aligned(other.words()))
    }
}

impl Eq for Pattern {}

/// Hashes the box, the population and the top left 64×64 cells, so any pattern is quick to hash.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let corner = self.bounds.zip(Grid::new(64, 64).ok()).map(|(bounds, mut corner)| {
            self.read(bounds.origin(), &mut corner);
            corner
        });
        (self.bounds, self.population, corner).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds else { return f.write_str("Pattern(empty)") };
        write!(f, "Pattern({} alive, {} to {})", self.population, bounds.origin(), bounds.last())
    }
}
