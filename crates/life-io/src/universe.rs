//! Rules as files write them, with a grid after a colon, and where such a grid lies.

use life_core::internal::text::shortened;
use life_core::{Edges, Error, ErrorKind, Point, Result, Rule, Topology};

use crate::board::Board;

/// Parses a rule as files write it: `B3/S23`, or with a grid, as in `B3/S23:T100,80`.
///
/// The grid is `:Pw,h` for dead edges or `:Tw,h` for a torus. The topology is `None` if the text
/// has no grid.
///
/// # Errors
/// `Unsupported`, by name, for other rules and grids, and `InvalidInput` for a malformed one.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>)> {
    let (rule, grid) = split(text);
    let (plain_rule, _) = split_suffix(rule);
    // If it is refused, the message quotes the rule as it was written.
    let rule = plain_rule.parse().or_else(|_| rule.parse())?;
    Ok((rule, grid.map(parse_grid).transpose()?))
}

/// The rule, and the grid if there is one.
pub(crate) fn split(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)))
}

/// How many states the cells of a file with this rule may have.
pub(crate) fn states_of(rule: &str) -> u32 {
    let (_, states) = split_suffix(rule);
    states
}

/// `History` or `Super` after a rule adds states that mark cells, and leaves the rule as it is.
/// Returns the rule without the suffix, and the number of states.
fn split_suffix(rule: &str) -> (&str, u32) {
    let rule = rule.trim();
    for (suffix, states) in [("history", 7), ("super", 26)] {
        if rule.to_ascii_lowercase().ends_with(suffix) {
            return (&rule[..rule.len() - suffix.len()], states);
        }
    }
    (rule, 2)
}

pub(crate) fn parse_grid(text: &str) -> Result<Topology> {
    let spec = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    let shown = shortened(&format!(":{}", text.trim()), 60);
    let fail = |kind, cause: &str| Error::new(kind, format!("grid {shown:?}: {cause}"));
    let refuse =
        |name: &str| Err(fail(ErrorKind::Unsupported, &format!("{name} is not supported")));
    let invalid = || fail(ErrorKind::InvalidInput, "expected a grid such as :P80,60 or :T80,60");

    let edges = match spec.chars().next() {
        Some('P') => Edges::Dead,
        Some('T') if spec.contains(['+', '-']) => return refuse("a shifted torus"),
        Some('T') => Edges::Wrap,
        Some('K') => return refuse("a Klein bottle"),
        Some('C') => return refuse("a cross-surface"),
        Some('S') => return refuse("a sphere"),
        _ => return Err(invalid()),
    };
    let size = |digits: &str| {
        if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
            return Err(invalid());
        }
        match digits.parse::<usize>() {
            Ok(size) if size as u64 <= Point::LIMIT as u64 => Ok(size),
            _ => Err(fail(ErrorKind::OutOfRange, "the grid is too large")),
        }
    };
    let sizes = &spec[1..];
    let (width, height) = sizes.split_once(',').unwrap_or((sizes, sizes));
    match (size(width)?, size(height)?) {
        (0, 0) => Ok(Topology::Plane),
        (0, _) | (_, 0) => refuse("a grid that is unbounded in one direction (a tube or a strip)"),
        (width, height) => Ok(Topology::Board { width, height, edges }),
    }
}

/// The inverse of [`parse_rule`].
pub(crate) fn rule_text(rule: Rule, topology: Topology) -> String {
    let Some(Board { width, height, edges }) = Board::of(topology) else {
        return rule.to_string();
    };
    let kind = if edges == Edges::Wrap { 'T' } else { 'P' };
    format!("{rule}:{kind}{width},{height}")
}

/// The rule of a comment that is nothing but `Rule: B36/S23`. It may be one that is not supported.
pub(crate) fn rule_in_comment(comment: &str) -> Option<&str> {
    let (key, rule) = comment.split_once([':', '='])?;
    let rule = rule.trim();
    let is_rule = rule.split_whitespace().count() == 1 || parse_rule(rule).is_ok();
    (key.trim().eq_ignore_ascii_case("rule") && is_rule).then_some(rule)
}
