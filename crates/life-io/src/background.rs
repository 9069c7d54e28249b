//! How files hold the cells of a rule with B0.
//!
//! Under such a rule, empty space comes alive. So Golly stores the cells that differ from the
//! *background*, which is the state that empty space has reached. A [`Document`](crate::Document)
//! holds the true cells, and the readers and writers convert.

use life_core::{Config, Grid, Pattern, Point, Result, Rule, Topology, check};

/// Beyond the edge of Golly's board lies the background. This comment says that dead cells do.
pub(crate) const DEAD_EDGES_MARK: &str = "The cells beyond this board stay dead, even under B0.";

/// The background flashes, unless a live cell with eight live neighbours survives. Then Golly takes
/// it to be alive from the start.
pub(crate) fn is_alive(rule: Rule, generation: u64) -> bool {
    rule.has_b0() && (rule.next_of([[true; 3]; 3]) || generation % 2 == 1)
}

/// The cells of `board` that are dead in `cells`.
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
