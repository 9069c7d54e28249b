//! Parses the board size, such as `4 3`, that programming exercises and the Game of Life kata put
//! above a board.

use life_core::Result;

use super::lines::{Line, Lines};
use super::matrix::values::cell;
use super::text::{Location, Text};

/// A board size, such as `4 3`, that a file states before its rows of cells. It gives the numbers
/// of rows and columns, in either order.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    lengths: [u64; 2],
    location: Location,
    /// Byte offset in the input just after the size.
    end: u64,
}

impl SizeLine {
    /// Parses a board size that starts at `line`. The size may be two numbers on one line, one
    /// number on each of two lines, or a single number for a square board. If the size takes two
    /// lines, the second is consumed from `following`.
    pub(super) fn parse(line: &Line<'_>, following: &mut Lines<'_>) -> Option<Self> {
        let numbers = lengths(&line.text)?;
        let mut rest = following.clone();
        let second_line = rest.next()?;
        let row_lengths = [Some(second_line.clone()), rest.clone().next()]
            .map(|row| row.map(|row| cells_in(&row.text)));
        let lengths = match (&numbers[..], lengths(&second_line.text).as_deref()) {
            (&[first, second], _) => [first, second],
            (&[side], _) if row_lengths.iter().flatten().all(|&len| len == side) => [side, side],
            (&[first], Some(&[second])) if [first, second].contains(&row_lengths[1]?) => {
                *following = rest;
                [first, second]
            }
            _ => return None,
        };
        // A line such as `1 1` is more likely to be a row of two live cells than a size. Treat it
        // as a size only if the next row is a single cell that is not written as 0 or 1.
        let first_row = following.clone().next()?.text;
        let is_picture = cells_in(&first_row) == 1 && !first_row.contains(['0', '1']);
        let size = Self { lengths, location: line.location, end: following.offset() };
        (lengths != [1, 1] || is_picture).then_some(size)
    }

    pub(super) fn skip(self, text: &mut Text<'_>) -> Result<()> {
        text.skip((self.end - text.offset()) as usize)?;
        text.skip_blank_lines()
    }

    /// Checks this size against `found`, the actual numbers of rows and columns. `found` is `None`
    /// if the rows do not form a rectangle.
    pub(super) fn check(self, found: Option<[u64; 2]>) -> Result<()> {
        let [first, second] = self.lengths;
        let found = match found {
            Some(found) if found == [first, second] || found == [second, first] => return Ok(()),
            Some([rows, columns]) => format!("the board below is {rows} by {columns}"),
            None => "the rows below do not form a rectangle".to_owned(),
        };
        let cause = format!("this line gives a size of {first} by {second}, but {found}");
        Err(self.location.invalid(cause))
    }
}

/// Parses up to three fields of a line as positive integers. Returns `None` if any of them is
/// something else. A board size has at most two numbers, so a third is enough to rule it out.
fn lengths(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', '\t', ',', ';']).map(|word| word.trim_matches('"'));
    let length = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    words.filter(|word| !word.is_empty()).take(3).map(length).collect()
}

/// Returns the number of cells in a row. Each value is a cell if the row has separators, as in
/// `0,1,0`. Otherwise each character is a cell, as in `.O.`.
fn cells_in(row: &str) -> u64 {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"[]{}()".contains(c);
    let values: Vec<&str> = row.split(is_separator).filter(|value| !value.is_empty()).collect();
    let count = match values[..] {
        [only] if cell(only.as_bytes()).is_none() => only.chars().count(),
        _ => values.len(),
    };
    count as u64
}
