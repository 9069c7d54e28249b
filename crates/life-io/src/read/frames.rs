//! Detects several boards in one file, such as the successive generations that a program printed.

use life_core::Result;

use super::text::Location;

/// Tracks the gaps between rows of cells, to detect a file that holds several boards. A gap is a
/// run of lines that are not rows, such as blank lines.
///
/// Only the largest gaps can separate boards, because a double-spaced file has a small gap after
/// every row.
#[derive(Default)]
pub(super) struct Frames {
    rows: u64,
    previous_line: u64,
    widest_gap: u64,
    /// Where a second board would start: the number of rows above the largest gap, and the location
    /// of the row below it. If several gaps are equally large, this describes the first.
    first_gap: Option<(u64, Location)>,
    /// Where a second board would end: the total number of rows above the next gap of that size.
    second_gap: Option<u64>,
}

impl Frames {
    pub(super) fn add_row(&mut self, location: Location) {
        let gap =
            if self.rows == 0 { 0 } else { location.line.saturating_sub(self.previous_line + 1) };
        if gap > self.widest_gap {
            self.widest_gap = gap;
            self.first_gap = Some((self.rows, Location { column: 1, ..location }));
            self.second_gap = None;
        } else if gap > 0 && gap == self.widest_gap {
            self.second_gap.get_or_insert(self.rows);
        }
        self.previous_line = location.line;
        self.rows += 1;
    }

    /// Returns an error if the input starts with two blocks of rows that have the same height and a
    /// gap between them. Such blocks are probably two boards.
    pub(super) fn check_is_one_board(&self) -> Result<()> {
        match self.first_gap {
            Some((height @ 2.., location))
                if self.second_gap.unwrap_or(self.rows) == 2 * height =>
            {
                Err(location.invalid(format!(
                    "a second board of {height} rows starts here; give one board at a time, or, if \
                     this is one board, remove the gap or fill it with dead cells"
                )))
            }
            _ => Ok(()),
        }
    }
}
