//! Parses the board that a user's LeetCode solution produces, and formats what the solution printed
//! for use in error messages.

use life_core::{Grid, Topology};
use life_io::Document;
use life_io::internal::is_matrix;

pub(crate) type Board = Vec<Vec<i32>>;

/// Maximum number of lines of another program's output that are quoted in a message.
pub(crate) const MAX_QUOTED_LINES: usize = 20;

#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) board: Board,
    /// Whether the user's solution function returned something other than the board that was passed
    /// to it. LeetCode requires the board to be changed in place.
    pub(crate) returned_a_new_board: bool,
    /// The last part of the debugging output that the user's solution printed.
    pub(crate) printed: String,
}

/// Parses a board from JSON, or from any other matrix syntax that can be read without warnings.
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

/// Formats the last `MAX_QUOTED_LINES` lines of `text` as a quotation, each on a new line prefixed
/// with `|`.
pub(crate) fn quote_lines(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim_end().lines().rev().take(MAX_QUOTED_LINES).collect();
    lines.reverse();
    lines.iter().map(|line| format!("\n  | {}", excerpt(line))).collect()
}
