//! Converts cells to and from the representation that files use for B0 rules.
//!
//! Under a B0 rule, a dead cell with no live neighbours is born, so empty space comes alive. Golly,
//! the most widely used Life program, therefore stores the cells that differ from the *background*:
//! the state of empty space in that generation. A [`Document`](crate::Document) holds the actual
//! cell states, and the readers and writers convert between the two.

use life_core::{Config, Grid, Pattern, Point, Result, Rule, Topology, check};

/// The comment that marks a pattern file as keeping the cells outside its board dead.
///
/// It matters only under a B0 rule, where a cell with no live neighbours is born. Without this
/// comment, the outside cells can come alive like any other empty space, as they do in the Life
/// program Golly.
pub(crate) const DEAD_EDGES_COMMENT: &str = "The cells beyond this board stay dead, even under B0.";

/// Returns `true` if the cells of empty space are alive in `generation`.
///
/// Under a B0 rule, a cell with no live neighbours is born, so empty space normally alternates
/// between dead and alive. But if the rule also lets a cell survive with eight live neighbours,
/// empty space stays alive. This function then treats it as alive from generation 0, as the Life
/// program Golly does.
pub(crate) fn is_alive(rule: Rule, generation: u64) -> bool {
    rule.has_b0() && (rule.next_of([[true; 3]; 3]) || generation % 2 == 1)
}

/// Returns the complement of `cells` on `board`, with live and dead cells swapped.
pub(crate) fn inverted(cells: &Pattern, board: Topology, memory_limit: u64) -> Result<Pattern> {
    let config = Config::new(board).with_memory_limit(memory_limit.max(cells.memory()));
    let (width, height, _) = check::board(&config)?;
    check::memory(&config, width.div_ceil(64) as u128 * 8 * height as u128)?;
    let mut grid = Grid::new(width, height)?;
    cells.read(Point::ORIGIN, &mut grid);
    for y in 0..height as i64 {
        for x in (0..width as i64).step_by(64) {
            grid.put_word(x, y, !grid.word(x, y), u64::MAX);
        }
    }
    Pattern::from_grid(Point::ORIGIN, grid)
}
