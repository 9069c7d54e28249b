//! What a solution says to a board, and how that is read and shown.

use life_core::{Grid, Topology};
use life_io::Document;
use life_io::internal::is_matrix;

pub(crate) type Board = Vec<Vec<i32>>;

/// The most lines of another program's output that a message shows.
pub(crate) const MAX_QUOTED_LINES: usize = 20;

#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) board: Board,
    /// Whether the function returned something other than its argument.
    pub(crate) has_returned_another: bool,
    /// The end of what it printed for debugging.
    pub(crate) printed: String,
}

/// JSON, or any other spelling of a matrix that leaves no doubt.
pub(crate) fn parse_board(text: &str) -> Option<Board> {
    if let Ok(board) = serde_json::from_str(text) {
        return Some(board);
    }
    let document: Document = text.parse().ok()?;
    let is_board = is_matrix(&document) && document.config().topology() != Topology::Plane;
    if !is_board || !document.warnings().is_empty() {
        return None;
    }
    let board = document.config().topology().extent();
    let mut grid = Grid::new(board.width() as usize, board.height() as usize).ok()?;
    document.pattern().read(board.origin(), &mut grid);
    Some(grid.to_rows())
}

pub(crate) fn to_json(board: &Board) -> String {
    serde_json::json!(board).to_string()
}

pub(crate) fn excerpt(text: &str) -> String {
    life_core::internal::text::shortened(text, 300)
}

/// The last lines of `text`, each on a new line behind a bar.
pub(crate) fn quote_lines(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim_end().lines().rev().take(MAX_QUOTED_LINES).collect();
    lines.reverse();
    lines.iter().map(|line| format!("\n  | {}", excerpt(line))).collect()
}
