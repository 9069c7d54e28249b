//! The rectangles that the pictures and the matrices show.

use life_core::{Pattern, Point, Rect};

use crate::board::Board;

/// The box of the live cells. One dead cell stands for an empty pattern, so that it reads back.
pub(super) fn live_area(cells: &Pattern) -> Rect {
    cells.bounds().unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN))
}

/// A matrix shows the whole board, dead margins too.
pub(super) fn matrix_area(cells: &Pattern, board: Option<Board>) -> Rect {
    let Some(board) = board else { return live_area(cells) };
    Rect::spanning(Point::ORIGIN, Point::new(board.width as i64 - 1, board.height as i64 - 1))
}
