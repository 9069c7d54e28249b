//! Compares and hashes patterns by their live cells, regardless of how the cells are stored.

use core::hash::{Hash, Hasher};

use super::form::{Form, Pattern};
use super::words;
use crate::Config;
use crate::Grid;

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.population != other.population || self.bounds != other.bounds {
            return false;
        }
        let Some(bounds) = self.bounds else { return true };
        if let (Some((left_origin, left)), Some((right_origin, right))) =
            (self.as_grid(), other.as_grid())
            && (left_origin, left.width(), left.height())
                == (right_origin, right.width(), right.height())
        {
            return left == right;
        }
        if let (Form::Tree(_), Form::Tree(_)) = (&self.form, &other.form) {
            // Two quadtrees with the same centre and the same cells have identical nodes. So
            // rebuild both trees around one point and compare their nodes, instead of enumerating a
            // possibly huge number of cells.
            let as_tree =
                |pattern: &Self| pattern.tree_around(bounds.origin(), Config::DEFAULT_MEMORY_LIMIT);
            let trees = (as_tree(self), as_tree(other));
            if let (Ok(Some(left)), Ok(Some(right))) = trees {
                return left.same_cells(&right);
            }
        }
        words::aligned(self.words()).eq(words::aligned(other.words()))
    }
}

impl Eq for Pattern {}

/// Hashes only the bounding box, the population and the top-left 64×64 cells, so that hashing is
/// fast for a pattern of any size.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut top_left = None;
        if let (Some(bounds), Ok(mut cells)) = (self.bounds, Grid::new(64, 64)) {
            self.read(bounds.origin(), &mut cells);
            top_left = Some(cells);
        }
        self.bounds.hash(state);
        self.population.hash(state);
        top_left.hash(state);
    }
}
