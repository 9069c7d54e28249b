//! Isotropic non-totalistic rules in Alan Hensel's notation, such as `B3/S2-i34q`.
//!
//! These rules depend on the arrangement of the live neighbours, but not on its orientation. Up to
//! rotation and reflection, the 256 arrangements of eight neighbours form 51 *classes*. Each class
//! is named by its number of live neighbours and a letter, and a rule lists the classes that cause
//! birth and survival:
//!
//! ```text
//!    . O O      . O .      . O .
//!    . · .      . · O      . · .       `2` selects all six classes with two live neighbours,
//!    . . .      . . .      . O .       `2ae` only 2a and 2e, and `2-i` all except 2i.
//!     2a         2e         2i
//! ```

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::block::{Block, Neighbourhood, Table};
use super::counts::{Counts, check_count};
use crate::{Error, ErrorKind, Result};

/// All the letters used in Hensel notation.
pub(super) const LETTERS: &str = "aceijknqrtwyz";

/// Placeholder letter for the neighbour counts 0 and 8. Each has only one possible arrangement of
/// neighbours, so the notation needs no letter for it.
const NO_LETTER: char = ' ';

struct Class {
    count: u8,
    letter: char,
    example: Block,
}

const fn class(letter: char, example: u16) -> Class {
    Class { count: example.count_ones() as u8, letter, example: Block(example) }
}

/// The 51 *classes*: the arrangements of a cell's eight neighbours that are distinct up to rotation
/// and reflection. Each has its letter and one example, written as three rows of three bits. They
/// are listed in the order used for display.
const CLASSES: [Class; 51] = [
    class(NO_LETTER, 0b000_000_000),
    class('c', 0b001_000_000),
    class('e', 0b010_000_000),
    class('a', 0b011_000_000),
    class('c', 0b001_000_001),
    class('e', 0b010_001_000),
    class('i', 0b010_000_010),
    class('k', 0b010_000_001),
    class('n', 0b001_000_100),
    class('a', 0b011_001_000),
    class('c', 0b001_000_101),
    class('e', 0b010_001_010),
    class('i', 0b111_000_000),
    class('j', 0b011_100_000),
    class('k', 0b010_001_100),
    class('n', 0b011_000_001),
    class('q', 0b011_000_100),
    class('r', 0b011_000_010),
    class('y', 0b010_000_101),
    class('a', 0b011_001_001),
    class('c', 0b101_000_101),
    class('e', 0b010_101_010),
    class('i', 0b011_000_011),
    class('j', 0b011_100_010),
    class('k', 0b011_100_001),
    class('n', 0b111_000_001),
    class('q', 0b011_001_100),
    class('r', 0b011_001_010),
    class('t', 0b111_000_010),
    class('w', 0b011_100_100),
    class('y', 0b011_000_101),
    class('z', 0b011_000_110),
    class('a', 0b111_001_001),
    class('c', 0b011_101_010),
    class('e', 0b111_000_101),
    class('i', 0b011_001_011),
    class('j', 0b011_001_101),
    class('k', 0b011_100_101),
    class('n', 0b011_101_001),
    class('q', 0b011_001_110),
    class('r', 0b011_000_111),
    class('y', 0b011_100_011),
    class('a', 0b011_001_111),
    class('c', 0b011_101_011),
    class('e', 0b111_001_101),
    class('i', 0b111_000_111),
    class('k', 0b011_101_101),
    class('n', 0b011_101_110),
    class('c', 0b011_101_111),
    class('e', 0b111_001_111),
    class(NO_LETTER, 0b111_101_111),
];

/// Maps each 3×3 block of cells to the index of its entry in [`CLASSES`]. Blocks share an entry if
/// their outer eight cells are the same up to rotation and reflection.
static CLASS_OF: [u8; 512] = {
    let mut class_of = [0; 512];
    let mut index = 0;
    while index < CLASSES.len() {
        // Alternating between mirroring and transposing visits all eight orientations.
        let mut block = CLASSES[index].example;
        let mut turn = 0;
        while turn < 8 {
            class_of[block.0 as usize] = index as u8;
            class_of[(block.0 | Block::CENTRE) as usize] = index as u8;
            block = if turn % 2 == 0 { block.mirrored() } else { block.transposed() };
            turn += 1;
        }
        index += 1;
    }
    class_of
};

/// Bit `i` of `CLASSES_OF_COUNT[n]` is set if the arrangement `CLASSES[i]` has `n` live neighbours.
const CLASSES_OF_COUNT: [u64; 9] = {
    let mut classes = [0; 9];
    let mut index = 0;
    while index < CLASSES.len() {
        classes[CLASSES[index].count as usize] |= 1 << index;
        index += 1;
    }
    classes
};

/// A rule in Hensel notation. Bit `i` of each mask is set if the arrangement `CLASSES[i]` causes
/// birth or survival respectively.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hensel {
    birth: u64,
    survival: u64,
}

impl Hensel {
    /// Parses the birth and survival conditions. Each is a string such as `2-i34q`, made of digits,
    /// [`LETTERS`] and `-`.
    pub(super) fn parse(birth: &str, survival: &str) -> Result<Self> {
        Ok(Self { birth: parse_list(birth)?, survival: parse_list(survival)? })
    }

    /// Converts a lookup table to Hensel notation, or returns `None` if the rule is not isotropic
    /// (invariant under rotation and reflection).
    pub(super) fn of(table: &Table) -> Option<Self> {
        let mut guess = Self { birth: 0, survival: 0 };
        for (index, Class { example, .. }) in CLASSES.iter().enumerate() {
            guess.birth |= u64::from(table.get(*example)) << index;
            guess.survival |= u64::from(table.get(Block(example.0 | Block::CENTRE))) << index;
        }
        table.agrees_with(|block| guess.next_of_block(block)).then_some(guess)
    }

    #[inline]
    pub(super) fn next_of_block(self, block: Block) -> bool {
        let classes = if block.is_alive() { self.survival } else { self.birth };
        classes >> CLASS_OF[usize::from(block.0 % 512)] & 1 == 1
    }

    /// Converts the rule to plain neighbour counts. Returns `None` if the rule treats two
    /// arrangements of the same number of live neighbours differently.
    pub(super) fn as_counts(self) -> Option<Counts> {
        let whole_counts = |classes: u64| {
            let mut counts = 0;
            for (count, all) in CLASSES_OF_COUNT.into_iter().enumerate() {
                if classes & all == all {
                    counts |= 1 << count;
                } else if classes & all != 0 {
                    return None;
                }
            }
            Some(counts)
        };
        let birth = whole_counts(self.birth)?;
        let survival = whole_counts(self.survival)?;
        Some(Counts { neighbourhood: Neighbourhood::Moore, birth, survival })
    }
}

/// The form of one term in a rule. A term is a neighbour count followed by optional letters, and
/// each letter names one arrangement of that many neighbours. `2` selects all arrangements of two
/// neighbours, `2ae` selects only `a` and `e`, and `2-i` selects all except `i`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    All,
    Only,
    AllBut,
}

fn parse_list(mut list: &str) -> Result<u64> {
    let mut classes = 0;
    let mut choices = [None; 9];
    while let Some(first) = list.chars().next() {
        let Some(count) = first.to_digit(10) else {
            return Err(invalid(format!("{first:?} must come after a count, as in 2-a or 2ce")));
        };
        check_count(count as u8, Neighbourhood::Moore)?;
        let item_len = list[1..].find(|c: char| c.is_ascii_digit()).map_or(list.len(), |at| at + 1);
        let (choice, chosen) = parse_item(count as u8, &list[1..item_len])?;

        // Reject a count that is repeated in different forms (`2a2`) or negated twice (`2-a2-c`).
        // Such input has no agreed meaning. The Golly simulator, for example, runs it as one rule
        // but saves it as a different one.
        let earlier = choices[count as usize].replace(choice);
        if earlier.is_some_and(|earlier| earlier != choice || choice == Choice::AllBut) {
            let cause =
                format!("the count {count} is given twice; write it once, with all its letters");
            return Err(invalid(cause));
        }
        classes |= chosen;
        list = &list[item_len..];
    }
    Ok(classes)
}

/// Parses the text that follows the neighbour count `count` in a rule, such as the `-i` of `2-i`.
/// Returns which form the text has, and a bitmask in which bit `i` is set if the text selects the
/// arrangement of neighbours `CLASSES[i]`.
fn parse_item(count: u8, text: &str) -> Result<(Choice, u64)> {
    let all = CLASSES_OF_COUNT[usize::from(count)];
    let letters = text.strip_prefix('-').unwrap_or(text);
    let mut named = 0;
    for letter in letters.chars() {
        let is_named = |class: &Class| class.count == count && class.letter == letter;
        let Some(index) = CLASSES.iter().position(is_named) else {
            return Err(invalid(match letters_of(all).trim() {
                _ if letter == '-' => "'-' must come straight after a count, as in 2-ac".into(),
                "" => format!("the count {count} has no letters"),
                known => format!("the count {count} has no letter {letter}, only {known}"),
            }));
        };
        named |= 1 << index;
    }
    Ok(if letters.is_empty() {
        (Choice::All, all)
    } else if text.starts_with('-') {
        (Choice::AllBut, all & !named)
    } else {
        (Choice::Only, named)
    })
}

fn invalid(cause: String) -> Error {
    Error::new(ErrorKind::InvalidInput, cause)
}

fn letters_of(classes: u64) -> String {
    crate::bits::ones(classes).map(|index| CLASSES[index].letter).collect()
}

impl fmt::Display for Hensel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, classes) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(heading)?;
            for (count, all) in CLASSES_OF_COUNT.into_iter().enumerate() {
                let present = letters_of(all & classes);
                let absent = letters_of(all & !classes);
                if absent.is_empty() {
                    write!(f, "{count}")?;
                } else if "-".len() + absent.len() < present.len() {
                    write!(f, "{count}-{absent}")?;
                } else if !present.is_empty() {
                    write!(f, "{count}{present}")?;
                }
            }
        }
        Ok(())
    }
}
