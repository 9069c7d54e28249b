//! Parses and formats rule strings. As in the Life program Golly, a rule may have a *grid suffix*
//! that describes the board. For example, `B3/S23:T100,80` is Conway's rule on a 100×80 torus.

use life_core::internal::text::shortened;
use life_core::{Edges, Error, ErrorKind, Point, Result, Rule, Topology};

use crate::board::Board;

/// Parses a rule string from a pattern file, such as `B3/S23`, with an optional grid suffix, as in
/// `B3/S23:T100,80`.
///
/// The suffix is `:Pw,h` for a board of `w` by `h` cells with dead edges, or `:Tw,h` for a torus.
/// The returned topology is `None` if there is no suffix.
///
/// # Errors
/// Returns `Unsupported` for other types of rule or grid, with a message that names the type, and
/// `InvalidInput` if the text is malformed.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>)> {
    let (rule, grid) = split(text);
    let (plain_rule, _) = split_suffix(rule);
    // On failure, parse the original text, so that the error quotes the rule as it was written.
    let rule = plain_rule.parse().or_else(|_| rule.parse())?;
    Ok((rule, grid.map(parse_grid).transpose()?))
}

/// Splits a rule string at the colon, into the rule and the optional description of the board. For
/// example, `B3/S23:T100,80` gives `B3/S23` and `T100,80`.
pub(crate) fn split(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)))
}

/// Returns the number of cell states that `rule` allows. This is normally 2, but some rules add
/// states for annotating cells. For example, `LifeHistory` has 7.
pub(crate) fn states_of(rule: &str) -> u32 {
    let (_, states) = split_suffix(rule);
    states
}

/// Removes a `History` or `Super` suffix from a rule name, and returns the base rule and the number
/// of cell states. For example, `LifeHistory` gives `("Life", 7)`. These suffixes add states that
/// annotate cells, without changing the base rule.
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
    let unsupported =
        |name: &str| Err(fail(ErrorKind::Unsupported, &format!("{name} is not supported")));
    let invalid = || fail(ErrorKind::InvalidInput, "expected a grid such as :P80,60 or :T80,60");

    let edges = match spec.chars().next() {
        Some('P') => Edges::Dead,
        Some('T') if spec.contains(['+', '-']) => return unsupported("a shifted torus"),
        Some('T') => Edges::Wrap,
        Some('K') => return unsupported("a Klein bottle"),
        Some('C') => return unsupported("a cross-surface"),
        Some('S') => return unsupported("a sphere"),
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
        (0, _) | (_, 0) => {
            unsupported("a grid that is unbounded in one direction (a tube or a strip)")
        }
        (width, height) => Ok(Topology::Board { width, height, edges }),
    }
}

/// Formats a rule string. If `topology` is a finite board, appends a suffix that describes the
/// board, as in `B3/S23:T100,80`. This is the inverse of [`parse_rule`].
pub(crate) fn rule_text(rule: Rule, topology: Topology) -> String {
    let Some(Board { width, height, edges }) = Board::of(topology) else {
        return rule.to_string();
    };
    let kind = if edges == Edges::Wrap { 'T' } else { 'P' };
    format!("{rule}:{kind}{width},{height}")
}

/// Extracts the rule from a comment such as `Rule: B36/S23`. Returns `None` unless the comment
/// consists only of such a declaration. The returned rule may be one that this crate does not
/// support.
pub(crate) fn rule_in_comment(comment: &str) -> Option<&str> {
    let (key, rule) = comment.split_once([':', '='])?;
    let rule = rule.trim();
    let is_rule = rule.split_whitespace().count() == 1 || parse_rule(rule).is_ok();
    (key.trim().eq_ignore_ascii_case("rule") && is_rule).then_some(rule)
}
