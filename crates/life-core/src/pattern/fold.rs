//! Traverses a pattern as a quadtree, even if the pattern is stored in another form.

use super::crop;
use super::form::Pattern;
use crate::tree::{Corner, Square, Tree, TreeBuilder};
use crate::{Config, Error, Point, Result};

impl Pattern {
    /// Folds the pattern as a quadtree, from the leaves up. `visit` is called once for each
    /// distinct node, so the running time depends on the size of the tree and not on the
    /// population.
    ///
    /// The root is the smallest square centred on `centre` that contains every live cell. Its side
    /// is 2^level cells, with a level of at least 4, and `centre` is the top-left cell of its
    /// south-east quadrant. Returns the root's level and the value that `visit` computed for the
    /// root, or `None` if the pattern is empty. [`TreeBuilder`] performs the inverse conversion.
    ///
    /// # Errors
    /// Returns any error from `visit`, or `MemoryLimit` if the tree would need more than 4 GiB.
    pub fn fold<T: Clone, E: From<Error>>(
        &self,
        centre: Point,
        visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<Option<(u32, T)>, E> {
        self.fold_within(Config::DEFAULT_MEMORY_LIMIT, centre, visit)
    }

    /// Folds the pattern like [`fold`](Self::fold), but limits the tree to `memory_limit` bytes.
    ///
    /// # Errors
    /// Returns the same errors as [`fold`](Self::fold).
    #[doc(hidden)]
    pub fn fold_within<T: Clone, E: From<Error>>(
        &self,
        memory_limit: u64,
        centre: Point,
        visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<Option<(u32, T)>, E> {
        let Some(tree) = self.tree_around(centre, memory_limit)? else { return Ok(None) };
        Ok(Some((tree.level, tree.fold(visit)?)))
    }

    /// Builds a quadtree of the pattern whose root is centred on `centre`, as described in
    /// [`fold`](Self::fold). Returns `None` if the pattern is empty.
    pub(super) fn tree_around(&self, centre: Point, memory_limit: u64) -> Result<Option<Tree>> {
        let Some(bounds) = self.bounds else { return Ok(None) };
        let (first, last) = (bounds.origin(), bounds.last());
        let radius = radius(first.x, last.x, centre.x).max(radius(first.y, last.y, centre.y));
        let half = (radius as u128).next_power_of_two().max(8) as i128;
        let corner = Corner { x: i128::from(centre.x) - half, y: i128::from(centre.y) - half };
        let level = half.ilog2() + 1;
        let mut builder = TreeBuilder::new().with_memory_limit(memory_limit);
        let root = crop::square(self, &mut builder, corner, level)?;
        Ok(Some(builder.into_tree(root, level)?))
    }
}

/// Returns the smallest `n` such that the range `centre - n..centre + n` contains `first..=last`.
fn radius(first: i64, last: i64, centre: i64) -> i128 {
    let before = i128::from(centre) - i128::from(first);
    let after = i128::from(last) + 1 - i128::from(centre);
    before.max(after)
}
