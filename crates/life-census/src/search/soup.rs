//! Generates random starting patterns, called *soups*, in the same way as the search program
//! apgsearch. The SHA-256 hash of the soup's ID fills a 16×16 square. One of 16 symmetries then
//! determines which rotated or reflected copies of the square are added.

use std::fmt;
use std::str::FromStr;

use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Pattern, Point, Result};
use sha2::{Digest, Sha256};

/// The symmetry of a random starting pattern, or *soup*. It is parsed and displayed using the names
/// from the search program apgsearch, such as `C1`, `C2_4` or `D4_+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(&'static str);

const NAMES: [&str; 16] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self(NAMES[0]);

    /// Returns an iterator over all 16 symmetries.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(Self)
    }

    /// Returns the offsets that position this symmetry's two mirror axes. A left-right reflection
    /// maps `x` to `-offset.x - x`, and an up-down reflection maps `y` to `-offset.y - y`. So an
    /// offset of 0 puts the axis through a column or row of cells, and 1 puts it between two.
    fn gaps(self) -> Point {
        match self.0 {
            "D2_+2" => Point::new(0, 1),
            name if name.ends_with('2') => Point::new(1, 0),
            name if name.ends_with('4') => Point::new(1, 1),
            _ => Point::ORIGIN,
        }
    }

    /// Appends to `cells` the rotated and reflected copies of `cell` that this symmetry requires.
    /// `cell` is a live cell in the random 16×16 square generated from `id`. The symmetry must not
    /// be `C1`, which has no copies.
    fn add_images(self, cell: Point, id: &str, cells: &mut Vec<Point>) {
        let gaps = self.gaps();
        let left = |cell: Point| Point::new(-gaps.x - cell.x, cell.y);
        let up = |cell: Point| Point::new(cell.x, -gaps.y - cell.y);
        let opposite = |cell: Point| left(up(cell));
        let turned = Point::new(cell.y, cell.x);

        // A symmetry with a diagonal mirror takes the cells on one side of the square's diagonal,
        // and reflects them to fill the other side.
        let both = [cell, turned];
        let upper_half: &[Point] = if cell.x >= cell.y { &both } else { &[] };
        let lower_half: &[Point] = if cell.x <= cell.y { &both } else { &[] };
        match self.0 {
            "C2_2" if !id.starts_with("l_") => cells.extend([turned, opposite(turned)]),
            "C2_1" | "C2_2" | "C2_4" => cells.extend([cell, opposite(cell)]),
            "C4_1" | "C4_4" => cells.extend([cell, opposite(cell), left(turned), up(turned)]),
            "D2_+1" | "D2_+2" => cells.extend([cell, up(cell)]),
            "D2_x" => cells.extend(upper_half),
            "D4_+1" | "D4_+2" | "D4_+4" => {
                cells.extend([cell, left(cell), up(cell), opposite(cell)])
            }
            "D4_x1" | "D4_x4" => {
                cells.extend(upper_half.iter().flat_map(|&cell| [cell, opposite(cell)]));
                cells.extend(lower_half.iter().flat_map(|&cell| [left(cell), up(cell)]));
            }
            _ => cells.extend(
                upper_half.iter().flat_map(|&cell| [cell, left(cell), up(cell), opposite(cell)]),
            ),
        }
    }

    /// Replaces the contents of `cells` with the live cells of the random pattern that `id`
    /// generates under this symmetry. The list may contain duplicates.
    pub(crate) fn fill(self, id: &str, cells: &mut Vec<Point>) {
        cells.clear();
        for (y, bytes) in (0..).zip(Sha256::digest(id).chunks_exact(2)) {
            let mut row = u16::from_be_bytes([bytes[0], bytes[1]]).reverse_bits();
            while row != 0 {
                let cell = Point::new(row.trailing_zeros().into(), y);
                if self == Self::C1 {
                    cells.push(cell);
                } else {
                    self.add_images(cell, id, cells);
                }
                row &= row - 1;
            }
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::all().find(|symmetry| symmetry.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = NAMES.join(", ");
            let message = format!("unknown symmetry {}; the symmetries are {known}", quoted(name));
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}

/// Generates the random starting pattern identified by `name`, which has the form
/// `soup:SYMMETRY:ID`. An example is `soup:C1:k_life17`.
///
/// # Errors
/// Returns `InvalidInput` if the name has any other form or the symmetry is unknown.
pub fn soup(name: &str) -> Result<Pattern> {
    let parts = name.strip_prefix("soup:").and_then(|rest| rest.split_once(':'));
    let Some((symmetry, id)) = parts.filter(|(_, id)| !id.is_empty()) else {
        let message = format!(
            "{} is not of the form soup:SYMMETRY:ID, such as soup:C1:k_life17",
            quoted(name)
        );
        return Err(Error::new(ErrorKind::InvalidInput, message));
    };
    let mut cells = Vec::new();
    symmetry.parse::<Symmetry>()?.fill(id, &mut cells);
    Pattern::from_cells(cells)
}
