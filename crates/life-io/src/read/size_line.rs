//! The size that exercises and the Game of Life kata write above a board, such as `4 3`.

use life_core::Result;

use super::lines::{Line, Lines};
use super::matrix::values::cell;
use super::text::{Place, Text};

/// The numbers of rows and of columns, in either order.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    lengths: [u64; 2],
    place: Place,
    /// The offset at which the size ends.
    end: u64,
}

impl SizeLine {
    /// Parses two numbers on one line, one number on each of two lines, or the side of a square.
    /// Advances `following` past a second line that belongs to the size.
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
        // Ones are live cells, unless a picture of a single cell follows.
        let first_row = following.clone().next()?.text;
        let is_picture = cells_in(&first_row) == 1 && !first_row.contains(['0', '1']);
        let size = Self { lengths, place: line.place, end: following.offset() };
        (lengths != [1, 1] || is_picture).then_some(size)
    }

    pub(super) fn skip(self, text: &mut Text<'_>) -> Result<()> {
        text.skip((self.end - text.offset()) as usize)?;
        text.skip_blank_lines()
    }

    /// Checks the rows and columns that were found, which are `None` if the rows differ in length.
    pub(super) fn check(self, found: Option<[u64; 2]>) -> Result<()> {
        let [first, second] = self.lengths;
        let found = match found {
            Some(found) if found == [first, second] || found == [second, first] => return Ok(()),
            Some([rows, columns]) => format!("the board below is {rows} by {columns}"),
            None => "the rows below make no rectangle".to_owned(),
        };
        let cause = format!("this line gives a size of {first} by {second}, but {found}");
        Err(self.place.invalid(cause))
    }
}

/// Returns up to three positive numbers, if the line has nothing else before them.
fn lengths(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', '\t', ',', ';']).map(|word| word.trim_matches('"'));
    let length = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    words.filter(|word| !word.is_empty()).take(3).map(length).collect()
}

/// Counts the separated values of a row, or else its characters.
fn cells_in(row: &str) -> u64 {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"[]{}()".contains(c);
    let values: Vec<&str> = row.split(is_separator).filter(|value| !value.is_empty()).collect();
    let count = match values[..] {
        [only] if cell(only.as_bytes()).is_none() => only.chars().count(),
        _ => values.len(),
    };
    count as u64
}
