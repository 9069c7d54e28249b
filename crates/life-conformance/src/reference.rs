//! The reference implementation, written for clarity. No engine shares its code.

use std::collections::{BTreeSet, HashMap};

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::{Edges, Factory, Point, Rule};

/// Offsets of a cell and its eight neighbours, in row-major order.
const BLOCK: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Writes the generation after `old` into `new`. Both hold one byte per cell, in row-major order.
pub(crate) fn step_board(old: &[u8], new: &mut [u8], width: usize, rule: Rule, edges: Edges) {
    let height = old.len() / width;
    // Copies a row, with one extra cell at each end for the neighbours beyond the edges.
    let padded_row = |y: Option<usize>| -> Vec<bool> {
        let mut row = vec![false; width + 2];
        let Some(y) = y else { return row };
        for (alive, &cell) in row[1..].iter_mut().zip(&old[y * width..][..width]) {
            *alive = cell == 1;
        }
        if edges == Edges::Wrap {
            row[0] = row[width];
            row[width + 1] = row[1];
        }
        row
    };
    let beyond_the_edge = |opposite: usize| (edges == Edges::Wrap).then_some(opposite);

    let mut above = padded_row(beyond_the_edge(height - 1));
    let mut middle = padded_row(Some(0));
    for (y, new_row) in new.chunks_mut(width).enumerate() {
        let below = padded_row(if y + 1 < height { Some(y + 1) } else { beyond_the_edge(0) });
        for (x, cell) in new_row.iter_mut().enumerate() {
            let three = |row: &[bool]| [row[x], row[x + 1], row[x + 2]];
            *cell = rule.next_of([three(&above), three(&middle), three(&below)]).into();
        }
        above = middle;
        middle = below;
    }
}

/// Returns the generation after `old` on the unbounded plane.
pub(crate) fn step_plane(old: &BTreeSet<Point>, rule: Rule) -> BTreeSet<Point> {
    // Build the 3×3 neighbourhood of every cell that is alive or has a live neighbour. Each live
    // cell appears in nine of these neighbourhoods.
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

/// Returns the reference implementation as a board engine, named `reference`. The benchmarks use it
/// as their baseline.
pub fn reference() -> Factory {
    let summary = "looks at the eight neighbours of each cell, one by one";
    let second_board = |width, height| width * height;
    bytes::factory("reference", summary, second_board, step).with_any_rule()
}

fn step(board: &mut ByteBoard, next: &mut Scratch) {
    step_board(board.cells(), next, board.width(), board.rule(), board.edges());
    board.swap_cells(next);
}
