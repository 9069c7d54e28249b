//! Maps the cell states of multi-state rules, such as Golly's LifeHistory, to dead and alive.

use life_core::internal::Hint;
use life_core::{ErrorKind, Pattern, Rect, Result, Topology};

use super::Draft;
use crate::read::text::Location;

/// The cell state that acts as a wall, killing the cells next to it. It exists in Golly's History
/// and Super rules, such as LifeHistory, which add states beyond dead and alive. The other added
/// states only annotate cells, and do not affect the evolution.
pub(in crate::read) const WALL: u32 = 6;

/// Walls within this many cells of the live cells are never ignored, however short the run is.
///
/// In multi-state rules such as LifeHistory, a *wall* is a cell in state 6, which kills its
/// neighbours. Walls are not supported, but they can be ignored if they are too far away to affect
/// the run.
const NEAREST_IGNORED_WALL: u64 = 32;

impl Draft<'_> {
    /// Returns `true` if `state` counts as alive, or an error if the rule has no such state.
    ///
    /// Rules such as LifeHistory have more than two states, of which the odd-numbered ones are
    /// alive. This method also records whether the file uses any state above 1, and where its first
    /// [`WALL`] cell is.
    pub(in crate::read) fn is_alive(&mut self, state: u32, location: Location) -> Result<bool> {
        if state >= self.states {
            let states = match self.states {
                2 => "two".to_owned(),
                7 => "seven".to_owned(),
                more => more.to_string(),
            };
            let cause = format!("a cell has state {state}, but the rule has {states} states");
            return Err(location.invalid(cause));
        }
        self.document.had_extra_states |= state > 1;
        if state == WALL {
            self.first_wall.get_or_insert(location);
        }
        Ok(state % 2 == 1)
    }

    /// Returns an error if the file has walls, which are not supported. A wall is a cell in state 6
    /// of a rule such as LifeHistory, and it kills its neighbours. `walls` is the bounding box of
    /// these cells, if the reader tracks it.
    ///
    /// Walls are accepted if the caller overrode the rule, or if they are too far from the live
    /// cells to affect the run. They are then read as dead cells, with a warning.
    pub(in crate::read) fn check_walls(
        &mut self,
        cells: &Pattern,
        walls: Option<Rect>,
    ) -> Result<()> {
        let Some(location) = self.first_wall.take() else { return Ok(()) };
        let gap = cells.bounds().zip(walls).map_or(0, |(live, walls)| distance(live, walls));
        let is_beyond = |generations: u64| gap > generations.max(NEAREST_IGNORED_WALL);
        let is_out_of_reach = self.document.topology == Topology::Plane
            && self.options.generations.is_some_and(is_beyond);
        if !is_out_of_reach && !self.is_rule_given() {
            let cause = "a wall (state 6) kills the cells beside it, which is not supported; \
                         to read walls as dead cells, give the rule with ";
            let error = location.error(ErrorKind::Unsupported, cause);
            return Err(error.with_hint(Hint::SetRule, "Reader::with_rule"));
        }
        self.warn(
            location,
            "LifeHistory's walls (state 6) are read as dead cells, and have no effect",
        );
        Ok(())
    }
}

/// Returns the number of cells between the rectangles `a` and `b`, along the axis with the larger
/// gap. A change spreads by at most one cell per generation, so a pattern in `a` needs at least
/// this many generations to reach a cell next to `b`.
fn distance(a: Rect, b: Rect) -> u64 {
    let gap = |from: i64, to: i64| if to > from { to.abs_diff(from) - 1 } else { 0 };
    let across = gap(a.last().x, b.origin().x).max(gap(b.last().x, a.origin().x));
    let down = gap(a.last().y, b.origin().y).max(gap(b.last().y, a.origin().y));
    across.max(down)
}
