//! Two-state rules. `block` has the tables, `counts`, `hensel` and `map` each have one notation,
//! and `parse` reads them all.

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
/// | Family | Example | The next state depends on |
/// |---|---|---|
/// | B/S, or *Life-like* | `B36/S23`, `B0123478/S34678` | how many neighbours are alive |
/// | hexagonal, von Neumann | `B2/S34H`, `B13/S012V` | how many of six, or of four, are alive |
/// | Hensel | `B3/S2-i34q` | their arrangement, however it is turned or mirrored |
/// | MAP | `MAPRsoAgA` | their arrangement |
///
/// A rule prints as Golly 3.3 prints it. A MAP rule stays one, even where another family could spell
/// it, and is not equal to that other spelling.
///
/// A rule with *B0* gives birth in empty space, so it runs on boards and not on the plane.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::Rule;
///
/// // Without letters, survival comes first.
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

    /// The Life-like rule with the given neighbour counts.
    ///
    /// # Errors
    /// `InvalidInput` for a count above 8.
    pub fn new(birth: &[u8], survival: &[u8]) -> Result<Self> {
        Ok(Self(Notation::Counts(Counts::new(Neighbourhood::Moore, birth, survival)?)))
    }

    /// The rule whose [`next_of`](Self::next_of) is `next`, in the first family that can spell it.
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

    /// Whether the middle one of these cells is alive in the next generation. They are three rows
    /// from the top down, each from left to right. This works for every rule.
    #[inline]
    pub fn next_of(self, cells: [[bool; 3]; 3]) -> bool {
        self.next_of_block(Block::from_rows(cells))
    }

    /// Whether all that matters is how many of the eight neighbours are alive. Only such a rule has
    /// [`birth`](Self::birth), [`survival`](Self::survival) and [`next`](Self::next).
    pub fn is_life_like(self) -> bool {
        self.counts().is_some_and(|counts| counts.neighbourhood == Neighbourhood::Moore)
    }

    /// Whether a dead cell with no live neighbours is born.
    pub fn has_b0(self) -> bool {
        self.next_of_block(Block::EMPTY)
    }

    /// The neighbour counts at which a dead cell is born, in order.
    ///
    /// # Panics
    /// Unless the rule [is Life-like](Self::is_life_like), since any answer would be wrong.
    #[track_caller]
    pub fn birth(self) -> impl Iterator<Item = u8> {
        self.life_like_counts().leading_to_life(false)
    }

    /// The neighbour counts at which a live cell survives, in order.
    ///
    /// # Panics
    /// Unless the rule [is Life-like](Self::is_life_like).
    #[track_caller]
    pub fn survival(self) -> impl Iterator<Item = u8> {
        self.life_like_counts().leading_to_life(true)
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    ///
    /// # Panics
    /// Unless the rule [is Life-like](Self::is_life_like). An engine is given no other rule, unless
    /// its factory [asks for them](crate::Factory::with_any_rule).
    #[inline]
    #[track_caller]
    pub fn next(self, alive: bool, neighbours: u8) -> bool {
        // The compiler lifts these tests out of a caller's loop, and can then vectorise the loop.
        let counts = self.life_like_counts();
        if counts == Counts::LIFE {
            // Setting the low bit of a live cell's count turns 2 into 3.
            return neighbours | u8::from(alive) == 3;
        }
        counts.next(alive, neighbours)
    }

    #[inline]
    #[track_caller]
    fn life_like_counts(&self) -> Counts {
        match self.counts() {
            Some(counts) if counts.neighbourhood == Neighbourhood::Moore => counts,
            _ => panic!("{self} does not go by a count of eight neighbours; use `Rule::next_of`"),
        }
    }
}

/// For the other crates of this workspace.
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

    /// `None` if the rule does not go by counts.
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

    /// Whether a pattern behaves the same however it is turned or mirrored.
    pub fn is_isotropic(&self) -> bool {
        match &self.0 {
            Notation::Counts(counts) => counts.neighbourhood != Neighbourhood::Hexagonal,
            Notation::Hensel(_) => true,
            Notation::Map(map) => Hensel::of(&map.table).is_some(),
        }
    }

    /// The rule for a board whose rows and columns are swapped.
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
