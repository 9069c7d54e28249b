//! Detects several boards in one file, such as the successive generations that a program printed.

use life_core::Result;

use super::text::Place;

/// Tracks the widest gaps between the rows of a board.
///
/// Only the widest gaps count, because a double-spaced file has a narrow gap after every row.
#[derive(Default)]
pub(super) struct Frames {
    rows: u64,
    previous_line: u64,
    widest_gap: u64,
    /// The number of rows before the first of the widest gaps, and the place of the row after it.
    first_gap: Option<(u64, Place)>,
    /// The number of rows before the second of them.
    second_gap: Option<u64>,
}

impl Frames {
    pub(super) fn add_row(&mut self, place: Place) {
        let gap =
            if self.rows == 0 { 0 } else { place.line.saturating_sub(self.previous_line + 1) };
        if gap > self.widest_gap {
            self.widest_gap = gap;
            self.first_gap = Some((self.rows, Place { column: 1, ..place }));
            self.second_gap = None;
        } else if gap > 0 && gap == self.widest_gap {
            self.second_gap.get_or_insert(self.rows);
        }
        self.previous_line = place.line;
        self.rows += 1;
    }

    /// Returns an error if the rows begin with two blocks of equal height.
    pub(super) fn check_is_one_board(&self) -> Result<()> {
        match self.first_gap {
            Some((height @ 2.., place)) if self.second_gap.unwrap_or(self.rows) == 2 * height => {
                Err(place.invalid(format!(
                    "a second board of {height} rows starts here; give one board at a time, or, if \
                     this is one board, remove the gap or fill it with dead cells"
                )))
            }
            _ => Ok(()),
        }
    }
}
