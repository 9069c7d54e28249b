//! Parses *tagged lines*, which start with `#` and a letter, such as `#R B3/S23`. They can occur in
//! any file format.

use life_core::internal::text::quoted;
use life_core::{ErrorKind, Point, Result};

use super::text::Location;
use crate::universe::parse_rule;

/// A setting given by a line that starts with `#` and a letter, such as `#R B3/S23`. Although the
/// line looks like a comment, it is not stored as one: the parser either applies the setting or
/// reports an error.
pub(super) enum Statement<'a> {
    Rule(&'a str),
    Position,
    Generation(&'a str),
}

/// Splits a line such as `#C text` into its tag letter and its text.
///
/// The space after the tag letter may be omitted if it is clear where the text starts, as in
/// `#P-5 -5` or `#NGlider`. A line such as `#Please` reads as an ordinary word, and gives `None`.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut chars = line.strip_prefix('#')?.chars();
    let tag = chars.next().filter(char::is_ascii_alphabetic)?;
    let text = chars.as_str();
    let stands_alone = text.is_empty() || text.starts_with(char::is_whitespace);
    if stands_alone || statement_of(tag, text).is_some() || starts_a_new_word(text) {
        Some((tag, strip_one_space(text)))
    } else {
        None
    }
}

pub(super) fn statement(line: &str) -> Option<Statement<'_>> {
    if is_extension(line) {
        return Some(Statement::Position);
    }
    let (tag, text) = tagged(line)?;
    statement_of(tag, text.trim())
}

/// Returns `true` for a `#CXRLE` line, in which the Life program Golly stores the position and the
/// generation of an RLE pattern.
pub(super) fn is_extension(line: &str) -> bool {
    line.get(..6).is_some_and(|tag| tag.eq_ignore_ascii_case("#CXRLE"))
}

fn statement_of(tag: char, text: &str) -> Option<Statement<'_>> {
    match tag.to_ascii_uppercase() {
        'P' | 'R' if two_integers(text).is_some() => Some(Statement::Position),
        'R' if looks_like_rule(text) => Some(Statement::Rule(text)),
        'G' if integer(&text.replace(',', "")).is_some() => Some(Statement::Generation(text)),
        _ => None,
    }
}

/// Returns `true` if `text` looks like a rule string. This includes unsupported rules such as
/// `B2/S/3`, so that they are reported as errors instead of being ignored as comments.
pub(super) fn looks_like_rule(text: &str) -> bool {
    let counts = text.strip_prefix(['B', 'b', 'S', 's']).unwrap_or(text);
    let starts_with_counts = counts.starts_with(|c: char| c.is_ascii_digit() || c == '/');
    let is_one_word = !text.contains(char::is_whitespace);
    parse_rule(text).is_ok()
        || starts_with_counts && text.contains('/')
        || text.starts_with("MAP") && is_one_word
}

fn starts_a_new_word(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
}

pub(super) fn strip_one_space(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text)
}

/// Parses a point, written as two integers separated by whitespace, a comma or a semicolon. Returns
/// `None` for any other text, and an error if the point is out of range.
pub(super) fn coordinates(text: &str, location: Location) -> Option<Result<Point>> {
    let (x, y) = two_integers(text)?;
    Some(checked_point(x, y, text, location))
}

/// Creates a point, or returns an error if it exceeds the coordinate limit. `text` is the point as
/// written in the file, for the error message.
pub(super) fn checked_point(x: i128, y: i128, text: &str, location: Location) -> Result<Point> {
    Point::checked(x, y).map_err(|_| {
        let cause = format!("{} exceeds the coordinate limit of ±2^62", quoted(text.trim()));
        location.error(ErrorKind::OutOfRange, cause)
    })
}

/// Returns the number in a heading such as `Generation 7:`. The Game of Life coding kata puts such
/// a heading above each board.
pub(super) fn generation_heading(line: &str) -> Option<&str> {
    let (word, number) = line.strip_suffix(':')?.split_once(' ')?;
    (word.eq_ignore_ascii_case("generation") && integer(number.trim()).is_some()).then_some(number)
}

fn two_integers(text: &str) -> Option<(i128, i128)> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut numbers = text.split(is_separator).filter(|number| !number.is_empty());
    let x = integer(numbers.next()?)?;
    let y = integer(numbers.next()?)?;
    if numbers.next().is_some() { None } else { Some((x, y)) }
}

/// Parses a signed decimal integer. A value that overflows becomes `i128::MAX`, so that the
/// caller's range check rejects it.
pub(super) fn integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
        return None;
    }
    Some(text.parse().unwrap_or(i128::MAX))
}
