//! Compares and hashes patterns by their cells, whatever their forms.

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
        if let (Some((our_origin, ours)), Some((their_origin, theirs))) =
            (self.as_grid(), other.as_grid())
            && (our_origin, ours.width(), ours.height())
                == (their_origin, theirs.width(), theirs.height())
        {
            return ours == theirs;
        }
        if let (Form::Tree(_), Form::Tree(_)) = (&self.form, &other.form) {
            // Equal cells give equal trees, however many cells there are.
            let as_tree =
                |pattern: &Self| pattern.tree_around(bounds.origin(), Config::DEFAULT_MEMORY_LIMIT);
            let trees = (as_tree(self), as_tree(other));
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
