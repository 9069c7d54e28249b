//! Chooses the rectangle of cells to write in the plaintext, JSON and CSV formats.

use life_core::{Pattern, Point, Rect};

use crate::board::Board;

/// Returns the bounding box of the live cells. For an empty pattern, returns a single cell, so that
/// the output is not empty and can be read back.
pub(super) fn live_area(cells: &Pattern) -> Rect {
    cells.bounds().unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN))
}

/// Returns the rectangle of cells to write as a matrix. This is the whole of `board`, including any
/// empty rows and columns. If there is no board, it is the bounding box of the live cells.
pub(super) fn matrix_area(cells: &Pattern, board: Option<Board>) -> Rect {
    let Some(board) = board else { return live_area(cells) };
    Rect::spanning(Point::ORIGIN, Point::new(board.width as i64 - 1, board.height as i64 - 1))
}
