//! Parses rule strings, accepting the common variations in case, spacing and order.

use alloc::format;
use alloc::string::String;

use super::block::Neighbourhood;
use super::counts::{Counts, check_count};
use super::hensel::{Hensel, LETTERS};
use super::map::Map;
use super::{Notation, names};
use crate::{Error, ErrorKind, Result};

pub(super) fn parse(text: &str) -> Result<Notation> {
    let mut compact: String = text.split_whitespace().collect();
    if let Some(code) = strip_map_prefix(&compact) {
        return Ok(Notation::Map(Map::parse(code)?));
    }
    compact.make_ascii_lowercase();
    let lists = match Lists::split(&compact) {
        Some(lists) => lists,
        None => names::well_known(&compact)
            .and_then(Lists::split)
            .ok_or_else(|| parse_error(&compact))?,
    };
    lists.parse()
}

/// Strips the prefix from a MAP rule, which is `MAP` followed by a lookup table in base64. Returns
/// `None` if `text` is not a MAP rule.
///
/// If the prefix is not all upper case, it counts only if the rest has a valid length for a table.
/// This stops a name like `Maple` from being mistaken for a MAP rule.
fn strip_map_prefix(text: &str) -> Option<&str> {
    let (word, code) = text.split_at_checked(3)?;
    let is_map = word == "MAP" || word.eq_ignore_ascii_case("map") && Map::has_valid_length(code);
    (is_map && !code.contains(':')).then_some(code)
}

fn parse_error(text: &str) -> Error {
    match names::why_unsupported(text) {
        Some(reason) => Error::new(ErrorKind::Unsupported, reason),
        None => Error::new(ErrorKind::InvalidInput, syntax_error_message(text)),
    }
}

fn syntax_error_message(text: &str) -> String {
    const EXPECTED: &str = "expected a rule such as B3/S23 or 23/3";

    let is_stray =
        |&c: &char| c.is_ascii_alphabetic() && !"bshv".contains(c) && !LETTERS.contains(c);
    match text.chars().find(is_stray) {
        Some(stray) => {
            format!("{EXPECTED}; {stray} is not a letter of Hensel notation ({LETTERS})")
        }
        None => EXPECTED.into(),
    }
}

/// The birth and survival conditions of a rule string, without their `b` and `s` prefixes. For
/// `b36/s23`, they are `36` and `23`.
struct Lists<'a> {
    birth: &'a str,
    survival: &'a str,
    neighbourhood: Neighbourhood,
}

impl<'a> Lists<'a> {
    /// Splits `text` into birth and survival conditions, or returns `None` if it does not have that
    /// form. `text` must be in lower case with whitespace removed.
    fn split(text: &'a str) -> Option<Self> {
        let (text, neighbourhood) = if let Some(lists) = text.strip_suffix('h') {
            (lists, Neighbourhood::Hexagonal)
        } else if let Some(lists) = text.strip_suffix('v') {
            (lists, Neighbourhood::VonNeumann)
        } else {
            (text, Neighbourhood::Moore)
        };
        let (first, second) = match (text.split_once(['/', '_']), text.rfind(['b', 's'])) {
            (Some(halves), _) => halves,
            (None, Some(0)) if text.len() > 1 => (text, ""),
            (None, Some(letter @ 1..)) => text.split_at(letter),
            (None, _) => return None,
        };
        let birth_is_first = first.starts_with('b') || second.starts_with('s');
        let (birth, survival) = if birth_is_first { (first, second) } else { (second, first) };
        let birth = birth.strip_prefix('b').unwrap_or(birth);
        let survival = survival.strip_prefix('s').unwrap_or(survival);

        let is_list = |list: &str| {
            let has_letters = neighbourhood == Neighbourhood::Moore && list.contains(is_digit);
            list.chars().all(|c| is_digit(c) || has_letters && (c == '-' || LETTERS.contains(c)))
        };
        (is_list(birth) && is_list(survival)).then_some(Self { birth, survival, neighbourhood })
    }

    fn parse(self) -> Result<Notation> {
        let Self { birth, survival, neighbourhood } = self;
        if !birth.chars().chain(survival.chars()).all(is_digit) {
            let hensel = Hensel::parse(birth, survival)?;
            return Ok(hensel.as_counts().map_or(Notation::Hensel(hensel), Notation::Counts));
        }
        let mask_of = |digits: &str| -> Result<u16> {
            let mut mask = 0;
            for count in digits.bytes().map(|digit| digit - b'0') {
                check_count(count, neighbourhood)?;
                mask |= 1 << count;
            }
            Ok(mask)
        };
        let counts = Counts { neighbourhood, birth: mask_of(birth)?, survival: mask_of(survival)? };
        Ok(Notation::Counts(counts))
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
