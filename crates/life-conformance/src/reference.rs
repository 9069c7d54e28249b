//! The Game of Life, as plainly as it can be written. No engine shares this code.

use std::collections::{HashMap, HashSet};

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::{Config, Edges, Error, Factory, Point, Result, Rule, check};

/// The places of a cell and its neighbours, in reading order.
const BLOCK: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Whether the cell at (x, y) is alive next, given which cells are alive now.
#[inline]
fn next_state(rule: Rule, x: i64, y: i64, is_alive: impl Fn(i64, i64) -> bool) -> bool {
    let row = |y| [is_alive(x - 1, y), is_alive(x, y), is_alive(x + 1, y)];
    rule.next_of([row(y - 1), row(y), row(y + 1)])
}

/// Refuses a kind of edge that [`step_board`] does not know.
pub(crate) fn check_edges(edges: Edges) -> Result<()> {
    match edges {
        Edges::Dead | Edges::Wrap => Ok(()),
        unknown => Err(Error::unknown_kind(unknown)),
    }
}

/// Writes the generation after `old` into `new`. Both hold a byte per cell, row after row.
pub(crate) fn step_board(old: &[u8], new: &mut [u8], width: usize, rule: Rule, edges: Edges) {
    let height = (old.len() / width) as i64;
    let width = width as i64;
    let cell = |x: i64, y: i64| {
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return old[(y * width + x) as usize];
        }
        match edges {
            Edges::Dead => 0,
            Edges::Wrap => old[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize],
            _ => unreachable!("`check_edges` refuses other kinds"),
        }
    };
    for y in 0..height {
        for x in 0..width {
            new[(y * width + x) as usize] = next_state(rule, x, y, |x, y| cell(x, y) == 1).into();
        }
    }
}

/// The generation after `old` on the unbounded plane.
pub(crate) fn step_plane(old: &HashSet<Point>, rule: Rule) -> HashSet<Point> {
    // Each live cell enters itself in the 3×3 of all cells that can see it.
    let mut blocks: HashMap<Point, [[bool; 3]; 3]> = HashMap::new();
    for cell in old {
        for (dx, dy) in BLOCK {
            let block = blocks.entry(Point::new(cell.x - dx, cell.y - dy)).or_default();
            block[(1 + dy) as usize][(1 + dx) as usize] = true;
        }
    }
    blocks.retain(|_, block| rule.next_of(*block));
    blocks.into_keys().collect()
}

/// The reference as an engine for boards, named `reference`: the baseline of the benches.
pub fn reference() -> Factory {
    let summary = "looks at the eight neighbours of each cell, one by one";
    let second_board = |width, height| width * height;
    let unchecked = bytes::factory("reference", summary, second_board, step).with_any_rule();
    let build = move |config: &Config| {
        let (_, _, edges) = check::board(config)?;
        check_edges(edges)?;
        unchecked.build(config)
    };
    Factory::new("reference", summary, build).boards_only().with_any_rule()
}

fn step(board: &mut ByteBoard, next: &mut Scratch) {
    step_board(board.cells(), next, board.width(), board.rule(), board.edges());
    board.swap_cells(next);
}
