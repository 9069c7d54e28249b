//! Two-state cellular automaton rules. The `block` module defines the lookup table that can
//! represent any rule. The `counts`, `hensel` and `map` modules each implement one rule notation,
//! and the `parse` module parses all of them.

pub(crate) mod block;
pub(crate) mod counts;
mod hensel;
mod map;
mod names;
mod parse;

use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

use block::{Block, Neighbourhood, Table};
use counts::Counts;
use hensel::Hensel;
use map::Map;

use crate::internal::text::quoted;
use crate::{Error, Result};

/// A two-state rule: any function from a cell and its eight neighbours to the cell's next state.
///
/// In B/S notation, the digits after `B` are the numbers of live neighbours at which a dead cell is
/// born, and the digits after `S` are those at which a live cell survives.
///
/// | Family | Example | The next state depends on |
/// |---|---|---|
/// | B/S, or *Life-like* | `B36/S23`, `B0123478/S34678` | how many neighbours are alive |
/// | hexagonal, von Neumann | `B2/S34H`, `B13/S012V` | how many of 6 or 4 neighbours are alive |
/// | Hensel | `B3/S2-i34q` | the neighbours' arrangement, up to rotation and reflection |
/// | MAP | `MAPRsoAgA` | the neighbours' exact arrangement |
///
/// A rule is displayed in the same form as in version 3.3 of the Golly simulator. A rule parsed
/// from MAP notation stays in MAP notation even if another family could express it, and does not
/// compare equal to the same rule in that other notation.
///
/// Under a rule with *B0*, a dead cell with no live neighbours is born. Such rules run on finite
/// boards, but not on the unbounded plane.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::Rule;
///
/// // Without the letters B and S, the survival counts come first.
/// for spelling in ["B3/S23", "b3s23", "S23/B3", "23/3", "Life"] {
///     assert_eq!(spelling.parse::<Rule>()?, Rule::LIFE);
/// }
/// assert_eq!(Rule::new(&[3, 6], &[2, 3])?.to_string(), "B36/S23");
/// assert_eq!("Day & Night".parse::<Rule>()?.to_string(), "B3678/S34678");
/// assert_eq!("tlife".parse::<Rule>()?.to_string(), "B3/S2-i34q");
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(Notation);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Notation {
    Counts(Counts),
    Hensel(Hensel),
    Map(Map),
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self(Notation::Counts(Counts::LIFE));

    /// Creates a Life-like rule. A dead cell is born if its number of live neighbours is in
    /// `birth`, and a live cell survives if that number is in `survival`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if a count is greater than 8.
    pub fn new(birth: &[u8], survival: &[u8]) -> Result<Self> {
        Ok(Self(Notation::Counts(Counts::new(Neighbourhood::Moore, birth, survival)?)))
    }

    /// Creates a rule from a function that maps a 3×3 block of cells to the next state of its
    /// centre, like [`next_of`](Self::next_of). The rule uses the simplest [notation](Rule) that
    /// can express the function: neighbour counts if possible, otherwise Hensel notation, otherwise
    /// MAP.
    ///
    /// ```
    /// # mod life_engines { pub use life_core::*; }
    /// use life_engines::Rule;
    ///
    /// let falling = Rule::from_fn(|[above, _, _]| above[1]);
    /// assert_eq!(falling.to_string(), "MAPAAD//w");
    /// assert_eq!(Rule::from_fn(|cells| Rule::LIFE.next_of(cells)), Rule::LIFE);
    /// ```
    pub fn from_fn(mut next: impl FnMut([[bool; 3]; 3]) -> bool) -> Self {
        let table = Table::from_fn(|block| next(block.rows()));
        if let Some(counts) = Counts::of(&table) {
            Self(Notation::Counts(counts))
        } else if let Some(hensel) = Hensel::of(&table) {
            Self(Notation::Hensel(hensel))
        } else {
            Self(Notation::Map(Map::of(&table)))
        }
    }

    /// Returns `true` if the centre of a 3×3 block is alive in the next generation. `cells` lists
    /// the rows from top to bottom, each from left to right. This method works for every rule.
    #[inline]
    pub fn next_of(self, cells: [[bool; 3]; 3]) -> bool {
        self.next_of_block(Block::from_rows(cells))
    }

    /// Returns `true` if a cell's next state depends only on its own state and on how many of its
    /// eight neighbours are alive. Only such rules support [`birth`](Self::birth),
    /// [`survival`](Self::survival) and [`next`](Self::next).
    pub fn is_life_like(self) -> bool {
        self.counts().is_some_and(|counts| counts.neighbourhood == Neighbourhood::Moore)
    }

    /// Returns `true` if a dead cell with no live neighbours is born (`B0` in rule notation).
    pub fn has_b0(self) -> bool {
        self.next_of_block(Block::EMPTY)
    }

    /// Returns the neighbour counts at which a dead cell is born, in ascending order.
    ///
    /// # Panics
    /// Panics if the rule is not [Life-like](Self::is_life_like), because no list of counts
    /// describes such a rule.
    #[track_caller]
    pub fn birth(self) -> impl Iterator<Item = u8> {
        self.life_like_counts().leading_to_life(false)
    }

    /// Returns the neighbour counts at which a live cell survives, in ascending order.
    ///
    /// # Panics
    /// Panics if the rule is not [Life-like](Self::is_life_like).
    #[track_caller]
    pub fn survival(self) -> impl Iterator<Item = u8> {
        self.life_like_counts().leading_to_life(true)
    }

    /// Returns `true` if a cell is alive in the next generation. `alive` is the cell's current
    /// state, and `neighbours` is its number of live neighbours.
    ///
    /// # Panics
    /// Panics if the rule is not [Life-like](Self::is_life_like). An engine receives only Life-like
    /// rules unless its factory opts in to others, for example with
    /// [`Factory::with_any_rule`](crate::Factory::with_any_rule).
    #[inline]
    #[track_caller]
    pub fn next(self, alive: bool, neighbours: u8) -> bool {
        // Callers run this in a loop over cells. The next two checks depend only on the rule, so
        // the compiler can move them out of that loop and then vectorise it.
        let counts = self.life_like_counts();
        if counts == Counts::LIFE {
            // ORing in `alive` turns a live cell's count of 2 into 3, so one comparison covers both
            // birth and survival.
            return neighbours | u8::from(alive) == 3;
        }
        counts.next(alive, neighbours)
    }

    #[inline]
    #[track_caller]
    fn life_like_counts(&self) -> Counts {
        match self.counts() {
            Some(counts) if counts.neighbourhood == Neighbourhood::Moore => counts,
            _ => panic!("{self} is not a Life-like rule; use `Rule::next_of`"),
        }
    }
}

/// Internal methods for the other crates in this workspace.
#[doc(hidden)]
impl Rule {
    #[inline]
    pub fn next_of_block(&self, block: Block) -> bool {
        match &self.0 {
            Notation::Counts(counts) => counts.next_of_block(block),
            Notation::Hensel(hensel) => hensel.next_of_block(block),
            Notation::Map(map) => map.table.get(block),
        }
    }

    /// Returns the birth and survival counts, or `None` if the next state depends on the positions
    /// of the live neighbours and not just on their number.
    #[inline]
    pub fn counts(&self) -> Option<Counts> {
        match &self.0 {
            Notation::Counts(counts) => Some(*counts),
            Notation::Hensel(_) => None,
            Notation::Map(map) => map.counts,
        }
    }

    pub fn table(&self) -> Table {
        Table::from_fn(|block| self.next_of_block(block))
    }

    /// Returns `true` if the rule is invariant under rotation and reflection.
    pub fn is_isotropic(&self) -> bool {
        match &self.0 {
            Notation::Counts(counts) => counts.neighbourhood != Neighbourhood::Hexagonal,
            Notation::Hensel(_) => true,
            Notation::Map(map) => Hensel::of(&map.table).is_some(),
        }
    }

    /// Returns the equivalent rule for a transposed board (rows and columns swapped).
    #[must_use]
    pub fn transposed(self) -> Self {
        match self.0 {
            Notation::Counts(_) | Notation::Hensel(_) => self,
            Notation::Map(map) => {
                let table = Table::from_fn(|block| map.table.get(block.transposed()));
                Self(Notation::Map(Map::of(&table)))
            }
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Notation::Counts(counts) => counts.to_string(),
            Notation::Hensel(hensel) => hensel.to_string(),
            Notation::Map(map) => map.to_string(),
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let notation = parse::parse(text);
        notation
            .map(Self)
            .map_err(|error| error.context(format_args!("rule {}", quoted(text.trim()))))
    }
}
