//! MAP rules: the word `MAP`, then a table of next states in base64.

use alloc::format;
use alloc::vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::block::{Block, Neighbourhood, Table};
use super::counts::Counts;
use crate::{Error, ErrorKind, Result};

const SMALLEST_FIRST: [Neighbourhood; 3] =
    [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal, Neighbourhood::Moore];

/// A table ends inside a character. With these zeros after it, that character decodes whole.
const FILLER: &str = "AA";

#[derive(Clone, Copy)]
pub(super) struct Map {
    pub(super) table: Table,
    /// The same rule as counts, if it is such a one.
    pub(super) counts: Option<Counts>,
    neighbourhood: Neighbourhood,
    /// The byte after the table, which has the unused bits of the last character. They mean
    /// nothing, but Golly prints them as they were given.
    spare: u8,
}

impl Map {
    /// Whether `code`, which follows the word `MAP`, has the length of a table.
    pub(super) fn has_valid_length(code: &str) -> bool {
        neighbourhood_for(code.trim_end_matches('=')).is_some()
    }

    /// `code` follows the word `MAP`.
    pub(super) fn parse(code: &str) -> Result<Self> {
        let invalid = |cause| Error::new(ErrorKind::InvalidInput, cause);
        let code = code.strip_suffix("==").unwrap_or(code);
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
        if let Some(other) = code.chars().find(|&c| !is_base64(c)) {
            let cause = "a MAP rule has only letters, digits, + and /, and perhaps a last ==";
            return Err(invalid(format!("{cause}, but this has {other:?}")));
        }
        let Some(neighbourhood) = neighbourhood_for(code) else {
            let len = code.len();
            return Err(invalid(format!("MAP is followed by 6, 22 or 86 characters, not {len}")));
        };
        let bytes = STANDARD_NO_PAD.decode(format!("{code}{FILLER}"));
        let bytes = bytes.map_err(|error| invalid(format!("{error}")))?;
        let table = Table::from_fn(|block| {
            let entry = entry_of(block, neighbourhood);
            bytes[entry / 8] & (0x80 >> (entry % 8)) != 0
        });
        let spare = bytes[entries(neighbourhood) / 8];
        Ok(Self { table, counts: Counts::of(&table), neighbourhood, spare })
    }

    /// On the smallest neighbourhood that has all the cells which matter.
    pub(super) fn of(table: &Table) -> Self {
        let is_enough = |neighbourhood: &Neighbourhood| {
            let seen = neighbourhood.mask() | Block::CENTRE;
            table.agrees_with(|block| table.get(Block(block.0 & seen)))
        };
        let neighbourhood =
            SMALLEST_FIRST.into_iter().find(is_enough).unwrap_or(Neighbourhood::Moore);
        Self { table: *table, counts: Counts::of(table), neighbourhood, spare: 0 }
    }
}

fn entries(neighbourhood: Neighbourhood) -> usize {
    2 << neighbourhood.size()
}

fn characters(neighbourhood: Neighbourhood) -> usize {
    entries(neighbourhood).div_ceil(6)
}

fn neighbourhood_for(code: &str) -> Option<Neighbourhood> {
    SMALLEST_FIRST.into_iter().find(|&neighbourhood| characters(neighbourhood) == code.len())
}

/// The place of a block in the table: a binary number with a digit for each cell that matters.
fn entry_of(block: Block, neighbourhood: Neighbourhood) -> usize {
    let highest_first: &[(i64, i64)] = match neighbourhood {
        Neighbourhood::Moore => return block.0.into(),
        // Golly takes these rows from the bottom up.
        Neighbourhood::Hexagonal => &[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)],
        Neighbourhood::VonNeumann => &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)],
    };
    let digits = highest_first.iter().map(|&(dx, dy)| block.0 & Block::bit(dx, dy) != 0);
    digits.fold(0, |entry, digit| 2 * entry + usize::from(digit))
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = vec![0; entries(self.neighbourhood) / 8];
        for block in Block::all().filter(|&block| self.table.get(block)) {
            let entry = entry_of(block, self.neighbourhood);
            bytes[entry / 8] |= 0x80 >> (entry % 8);
        }
        bytes.push(self.spare);
        write!(f, "MAP{}", &STANDARD_NO_PAD.encode(bytes)[..characters(self.neighbourhood)])
    }
}

/// Two spellings of one table are the same rule.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Map {}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}
