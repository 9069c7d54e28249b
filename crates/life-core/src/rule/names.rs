//! Well-known rule names, and detection of unsupported rule families for error messages.
//!
//! All functions in this module expect lower-case input with whitespace removed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::hensel::LETTERS;

const WELL_KNOWN: &[(&str, &str)] = &[
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("antilife", "b0123478/s01234678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("inverselife", "b0123478/s34678"),
    ("justfriends", "b2-a/s12"),
    ("leaplife", "b2n3/s23-q"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("lowlife", "b3/s13"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("salad", "b2i34c/s2-i3"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"),
    ("stains", "b3678/s235678"),
    ("tdrylife", "b37/s2-i34q"),
    ("thighlife", "b36/s2-i34q"),
    ("tlife", "b3/s2-i34q"),
    ("walledcities", "b45678/s2345"),
];

const EXAMPLES: &str = "B3/S23, B2-a/S12 or B2/S34H";

/// Looks up a well-known name such as `day&night`, and returns the rule in B/S notation.
///
/// Words may be separated by one `&`, `-`, `_` or apostrophe, which is ignored. Any other
/// punctuation prevents a match, because it may denote a different rule: `Conway--` is not
/// `Conway`.
pub(super) fn well_known(text: &str) -> Option<&'static str> {
    let words: Vec<&str> = text.split(['&', '-', '_', '\'', '’']).collect();
    if words.contains(&"") {
        return None;
    }
    let letters = words.concat();
    WELL_KNOWN.iter().find(|(name, _)| *name == letters).map(|(_, rule)| *rule)
}

/// Returns a message explaining why the rule `text` is unsupported, or `None` if `text` looks like
/// mistyped B/S notation instead.
pub(super) fn why_unsupported(text: &str) -> Option<String> {
    if let Some(family) = family(text) {
        return Some(format!("{family} are not supported"));
    }
    let has_two_halves = text.matches('/').count() == 1;
    let is_likely_typo = has_two_halves || after_number(text, ['b', 's']).is_some();
    if text.matches('/').count() <= 1 && (has_only_bs_characters(text) || is_likely_typo) {
        return None;
    }
    Some(format!("this rule is not supported; use a two-state rule such as {EXAMPLES}"))
}

/// Returns the name of the unsupported rule family that `text` belongs to, if the notation
/// identifies the family unambiguously.
fn family(text: &str) -> Option<&'static str> {
    Some(if after_number(text, ['w']) == Some("") {
        "one-dimensional Wolfram rules"
    } else if after_number(text, ['r']).is_some_and(|rest| rest.starts_with(",c")) {
        "Larger than Life rules"
    } else if is_generations(text) {
        "Generations rules"
    } else if has_classes_and_suffix(text, 'h') {
        "hexagonal rules with letters (isotropic hexagonal rules)"
    } else if has_classes_and_suffix(text, 'v') {
        "von Neumann rules with letters"
    } else if text.contains(':') {
        "grid suffixes (such as :T10,10) in this context"
    } else {
        return None;
    })
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Returns `true` if every character of `text` can appear in birth/survival notation, such as
/// `b3/s23`.
fn has_only_bs_characters(text: &str) -> bool {
    text.chars().all(|c| is_digit(c) || "bs/_".contains(c))
}

/// Strips one of `letters` and the number after it from the start of `text`. Returns the rest, or
/// `None` if `text` does not start that way.
fn after_number<const N: usize>(text: &str, letters: [char; N]) -> Option<&str> {
    let number = text.strip_prefix(letters)?;
    if number.starts_with(is_digit) { Some(number.trim_start_matches(is_digit)) } else { None }
}

/// Returns `true` if `text` is a multi-state Generations rule: survival and birth conditions
/// followed by a number of states, as in `345/3/6` or `b2/s/c3`.
fn is_generations(text: &str) -> bool {
    let [first, second, states] = text.split('/').collect::<Vec<_>>()[..] else { return false };
    let states = states.strip_prefix(['c', 'g']).unwrap_or(states);
    has_only_hensel_characters(first)
        && has_only_hensel_characters(second)
        && !states.is_empty()
        && states.chars().all(is_digit)
}

fn has_only_hensel_characters(text: &str) -> bool {
    text.chars().all(|c| is_digit(c) || "bs/_-".contains(c) || LETTERS.contains(c))
}

/// Returns `true` if the rule `text` has letters after its neighbour counts, and ends with
/// `suffix`, a letter that selects the neighbourhood. For example, `b2o/s2m34h` has the letters `o`
/// and `m`, and the suffix `h` (hexagonal).
fn has_classes_and_suffix(text: &str, suffix: char) -> bool {
    let Some(lists) = text.strip_suffix(suffix) else { return false };
    let has_two_lists = lists.contains('/') || after_number(lists, ['b', 's']).is_some();
    has_two_lists
        && !has_only_bs_characters(lists)
        && has_only_hensel_characters(&lists.replace(['o', 'm', 'p'], ""))
}
