//! A line such as `4 3` before a board, as exercises and puzzles write it.

use life_core::{Result, Topology};

use super::text::Place;
use crate::document::Document;

/// The numbers of rows and of columns, in either order.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    lengths: [u64; 2],
    place: Place,
}

impl SizeLine {
    /// `first_row` is the line after it. One number is the side of a square, if that row agrees.
    pub(super) fn parse(line: &str, first_row: &str, place: Place) -> Option<Self> {
        let words = line.split([' ', '\t', ',', ';']).map(|word| word.trim_matches('"'));
        let numbers = words.filter(|word| !word.is_empty()).take(3).map(length);
        let cells_in_row = || first_row.matches(['0', '1', '.', '#', 'O', '*']).count() as u64;
        let lengths = match numbers.collect::<Option<Vec<u64>>>()?[..] {
            [side] if side == cells_in_row() => [side, side],
            [first, second] => [first, second],
            _ => return None,
        };
        // Ones alone are a row of live cells, unless a picture follows.
        let is_picture = !first_row.is_empty() && first_row.chars().all(|c| ".#O*".contains(c));
        (lengths != [1, 1] || is_picture).then_some(Self { lengths, place })
    }

    /// A board of another size is cut off, or the line was something else.
    pub(super) fn check(self, document: &Document) -> Result<()> {
        let [first, second] = self.lengths;
        let area = match document.topology {
            Topology::Plane => document.picture,
            board => Some(board.extent()),
        };
        let found = match area.map(|area| [area.height(), area.width()]) {
            Some(found) if found == [first, second] || found == [second, first] => return Ok(()),
            Some([rows, columns]) => format!("the board below is {rows} by {columns}"),
            None => "the rows below make no rectangle".to_owned(),
        };
        Err(self
            .place
            .invalid(format!("this line gives a size of {first} by {second}, but {found}")))
    }
}

fn length(word: &str) -> Option<u64> {
    if word.starts_with(['0', '+']) { None } else { word.parse().ok() }
}
