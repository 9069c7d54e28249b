//! MAP rules, written as the prefix `MAP` followed by a base64-encoded lookup table of next states.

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

/// Two zero digits in base64, which are appended to a rule's text before it is decoded.
///
/// A base64 character holds six bits, and the length of the rule's lookup table is not a multiple
/// of six, so the last character has spare bits. Those bits must be kept so that the rule can be
/// printed as it was written. With the padding, the decoder returns them in an extra byte after the
/// table.
const ZERO_PADDING: &str = "AA";

#[derive(Clone, Copy)]
pub(super) struct Map {
    pub(super) table: Table,
    /// The equivalent birth and survival counts, if the rule depends only on neighbour counts.
    pub(super) counts: Option<Counts>,
    neighbourhood: Neighbourhood,
    /// The spare bits of the last base64 character, which lie beyond the end of `table`. They do
    /// not affect the rule, but are kept because the Golly simulator preserves them when it prints
    /// the rule.
    trailing_bits: u8,
}

impl Map {
    /// Returns `true` if `code`, the text after the `MAP` prefix, has the length of an encoded
    /// table.
    pub(super) fn has_valid_length(code: &str) -> bool {
        neighbourhood_for(code.trim_end_matches('=')).is_some()
    }

    /// Parses `code`, the base64 text after the `MAP` prefix.
    pub(super) fn parse(code: &str) -> Result<Self> {
        let invalid = |cause| Error::new(ErrorKind::InvalidInput, cause);
        let code = code.strip_suffix("==").unwrap_or(code);
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
        if let Some(other) = code.chars().find(|&c| !is_base64(c)) {
            let cause = "a MAP rule may contain only letters, digits, +, / and a trailing ==";
            return Err(invalid(format!("{cause}, but found {other:?}")));
        }
        let Some(neighbourhood) = neighbourhood_for(code) else {
            let len = code.len();
            return Err(invalid(format!(
                "MAP must be followed by 6, 22 or 86 characters, not {len}"
            )));
        };
        let bytes = STANDARD_NO_PAD.decode(format!("{code}{ZERO_PADDING}"));
        let bytes = bytes.map_err(|error| invalid(format!("{error}")))?;
        let table = Table::from_fn(|block| {
            let entry = table_index(block, neighbourhood);
            bytes[entry / 8] & (0x80 >> (entry % 8)) != 0
        });
        let trailing_bits = bytes[entries(neighbourhood) / 8];
        Ok(Self { table, counts: Counts::of(&table), neighbourhood, trailing_bits })
    }

    /// Creates a MAP rule from a lookup table, using the smallest neighbourhood that contains every
    /// cell that affects the result.
    pub(super) fn of(table: &Table) -> Self {
        let is_enough = |neighbourhood: &Neighbourhood| {
            let seen = neighbourhood.mask() | Block::CENTRE;
            table.agrees_with(|block| table.get(Block(block.0 & seen)))
        };
        let neighbourhood =
            SMALLEST_FIRST.into_iter().find(is_enough).unwrap_or(Neighbourhood::Moore);
        Self { table: *table, counts: Counts::of(table), neighbourhood, trailing_bits: 0 }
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

/// Returns the index of a 3×3 `block` of cells in a MAP rule's table of next states. The index has
/// one bit for the centre cell and one for each cell of `neighbourhood`.
fn table_index(block: Block, neighbourhood: Neighbourhood) -> usize {
    let highest_first: &[(i64, i64)] = match neighbourhood {
        Neighbourhood::Moore => return block.0.into(),
        // The Golly simulator lists the rows of a hexagonal neighbourhood from bottom to top.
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
            let entry = table_index(block, self.neighbourhood);
            bytes[entry / 8] |= 0x80 >> (entry % 8);
        }
        bytes.push(self.trailing_bits);
        write!(f, "MAP{}", &STANDARD_NO_PAD.encode(bytes)[..characters(self.neighbourhood)])
    }
}

/// Compares only the lookup tables, so different encodings of the same table are equal.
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
