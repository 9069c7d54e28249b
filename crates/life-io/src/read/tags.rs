//! Lines that start with `#` and a letter, in any format.

use life_core::internal::text::quoted;
use life_core::{ErrorKind, Point, Result};

use super::text::Place;
use crate::universe::parse_rule;

/// What a tagged line says about the universe. Such a line is never kept as a mere comment.
pub(super) enum Statement<'a> {
    Rule(&'a str),
    Position,
    Generation(&'a str),
}

/// The letter and the text of a line such as `#C text`.
///
/// The blank may be left out where the text could not be the rest of a word, so `#P-5 -5` and
/// `#NGlider` are tagged, and `#Please` is not.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut chars = line.strip_prefix('#')?.chars();
    let tag = chars.next().filter(char::is_ascii_alphabetic)?;
    let text = chars.as_str();
    let stands_alone = text.is_empty() || text.starts_with(char::is_whitespace);
    if stands_alone || statement_of(tag, text).is_some() || starts_a_new_word(text) {
        Some((tag, without_blank(text)))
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

/// Whether this is Golly's line for the position and the generation of an RLE file.
pub(super) fn is_extension(line: &str) -> bool {
    line.get(..6).is_some_and(|tag| tag.eq_ignore_ascii_case("#CXRLE"))
}

fn statement_of(tag: char, text: &str) -> Option<Statement<'_>> {
    match tag.to_ascii_uppercase() {
        'P' | 'R' if two_integers(text).is_some() => Some(Statement::Position),
        'R' if is_meant_as_a_rule(text) => Some(Statement::Rule(text)),
        'G' if integer(&text.replace(',', "")).is_some() => Some(Statement::Generation(text)),
        _ => None,
    }
}

/// True also of rules that are unsupported, such as `B2/S/3`, which must then be refused.
pub(super) fn is_meant_as_a_rule(text: &str) -> bool {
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

pub(super) fn without_blank(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text)
}

/// Two numbers with blanks or a comma between them, or `None` if the text is anything else.
pub(super) fn coordinates(text: &str, place: Place) -> Option<Result<Point>> {
    let (x, y) = two_integers(text)?;
    Some(checked_point(x, y, text, place))
}

/// `text` is how the file spells the point.
pub(super) fn checked_point(x: i128, y: i128, text: &str, place: Place) -> Result<Point> {
    Point::checked(x, y).map_err(|_| {
        let cause = format!("{} is past the coordinate limit of ±2^62", quoted(text.trim()));
        place.error(ErrorKind::OutOfRange, cause)
    })
}

/// Returns the number in a heading such as `Generation 7:`, as the Game of Life kata writes it.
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

/// One with too many digits comes out as a number that is past every limit.
pub(super) fn integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
        return None;
    }
    Some(text.parse().unwrap_or(i128::MAX))
}
