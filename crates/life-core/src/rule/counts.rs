//! Outer totalistic rules, which depend only on a cell's state and its number of live neighbours,
//! such as `B36/S23`, `B2/S34H` and `B13/S012V`.

use alloc::format;
use core::fmt;

use super::block::{Block, Neighbourhood, Table};
use crate::{Error, ErrorKind, Result};

/// A rule defined by neighbour counts. In each mask, bit `n` is set if a cell with `n` live
/// neighbours is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// The surrounding cells that count as neighbours.
    pub neighbourhood: Neighbourhood,
    /// Bitmask of the neighbour counts at which a dead cell is born.
    pub birth: u16,
    /// Bitmask of the neighbour counts at which a live cell survives.
    pub survival: u16,
}

impl Counts {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self =
        Self { neighbourhood: Neighbourhood::Moore, birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub(super) fn new(neighbourhood: Neighbourhood, birth: &[u8], survival: &[u8]) -> Result<Self> {
        for &count in birth.iter().chain(survival) {
            check_count(count, neighbourhood)?;
        }
        let mask = |counts: &[u8]| counts.iter().fold(0, |mask, count| mask | 1 << count);
        Ok(Self { neighbourhood, birth: mask(birth), survival: mask(survival) })
    }

    /// Converts a rule's lookup table to neighbour counts. Returns `None` if counts cannot express
    /// the rule in the Moore, hexagonal or von Neumann neighbourhood.
    pub(super) fn of(table: &Table) -> Option<Self> {
        let guess = |neighbourhood| {
            let mut counts = Self { neighbourhood, birth: 0, survival: 0 };
            for block in Block::all().filter(|&block| table.get(block)) {
                let bit = 1 << counts.neighbours_in(block);
                if block.is_alive() {
                    counts.survival |= bit;
                } else {
                    counts.birth |= bit;
                }
            }
            counts
        };
        let guesses =
            [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann].map(guess);
        guesses.into_iter().find(|counts| table.agrees_with(|block| counts.next_of_block(block)))
    }

    /// Returns `true` if a cell in state `alive` with `neighbours` live neighbours is alive in the
    /// next generation.
    #[inline]
    pub fn next(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours.min(15) & 1 == 1
    }

    /// Returns the survival counts if `alive` is true, or the birth counts otherwise, in ascending
    /// order.
    pub fn leading_to_life(self, alive: bool) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.next(alive, count))
    }

    #[inline]
    pub(super) fn next_of_block(self, block: Block) -> bool {
        self.next(block.is_alive(), self.neighbours_in(block))
    }

    #[inline]
    fn neighbours_in(self, block: Block) -> u8 {
        (block.0 & self.neighbourhood.mask()).count_ones() as u8
    }
}

pub(super) fn check_count(count: u8, neighbourhood: Neighbourhood) -> Result<()> {
    let size = neighbourhood.size();
    if count <= size {
        return Ok(());
    }
    let message = format!("a cell has {size} neighbours, so a count of {count} is impossible");
    Err(Error::new(ErrorKind::InvalidInput, message))
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, alive) in [("B", false), ("/S", true)] {
            f.write_str(heading)?;
            for count in self.leading_to_life(alive) {
                write!(f, "{count}")?;
            }
        }
        f.write_str(match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        })
    }
}
