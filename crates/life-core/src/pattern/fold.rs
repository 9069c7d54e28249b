//! Shows a pattern of either form as a quadtree.

use super::crop;
use super::form::Pattern;
use crate::tree::{Corner, Square, Tree, TreeBuilder};
use crate::{Config, Error, Point, Result};

impl Pattern {
    /// Visits the pattern as a quadtree, children first and each distinct square once, so the time
    /// follows the size of the tree and not the population.
    ///
    /// The root is the smallest square of level 4 or more that holds every live cell and whose
    /// south-east quadrant starts at `centre`. Returns its level and its value, or `None` for an
    /// empty pattern. [`TreeBuilder`] goes the other way.
    ///
    /// # Errors
    /// Whatever `visit` returns, and `MemoryLimit` if the tree would take over 4 GiB.
    pub fn fold<T: Clone, E: From<Error>>(
        &self,
        centre: Point,
        visit: impl FnMut(Square<T>) -> Result<T, E>,
    ) -> Result<Option<(u32, T)>, E> {
        self.fold_within(Config::DEFAULT_MEMORY_LIMIT, centre, visit)
    }

    /// [`fold`](Self::fold), with a tree of at most `memory_limit` bytes.
    ///
    /// # Errors
    /// As for [`fold`](Self::fold).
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

    /// This pattern as a tree with the root that [`fold`](Self::fold) describes.
    pub(super) fn tree_around(&self, centre: Point, memory_limit: u64) -> Result<Option<Tree>> {
        let Some(bounds) = self.bounds else { return Ok(None) };
        let (first, last) = (bounds.origin(), bounds.last());
        let reach = reach(first.x, last.x, centre.x).max(reach(first.y, last.y, centre.y));
        let half = (reach as u128).next_power_of_two().max(8) as i128;
        let corner = Corner { x: i128::from(centre.x) - half, y: i128::from(centre.y) - half };
        let level = half.ilog2() + 1;
        let mut builder = TreeBuilder::new().with_memory_limit(memory_limit);
        let root = crop::square(self, &mut builder, corner, level)?;
        Ok(Some(builder.into_tree(root, level)?))
    }
}

/// How many cells are needed on each side of the line just before `centre` to hold `first..=last`.
fn reach(first: i64, last: i64, centre: i64) -> i128 {
    let before = i128::from(centre) - i128::from(first);
    let after = i128::from(last) + 1 - i128::from(centre);
    before.max(after)
}
