//! Looks up patterns by name, ignoring case and punctuation. This covers the built-in patterns and
//! the common objects that remain when a pattern settles, such as the blinker.

use life_engines::census::{self, internal::NAMES};
use life_engines::io::{self, Document};
use life_engines::{Error, ErrorKind, Result};

/// Minimum similarity, from 0 to 1, for a known name to be suggested in place of a mistyped name.
/// One typo in a four-letter word gives a similarity of 0.75.
const MIN_LIKENESS: f64 = 0.6;
const MAX_SUGGESTIONS: usize = 3;

/// The names and cells of patterns that grow without limit. The cells are given as RLE text or as
/// the name of a built-in pattern.
///
/// Other named objects are decoded from their apgcodes, which are identifiers such as `xp2_7`. The
/// apgcode of a growing pattern does not encode its cells, so this table is needed instead.
const GROWING: [(&str, &str); 4] = [
    ("Gosper glider gun", "gosper-gun"),
    ("Simkin glider gun", "simkin-gun"),
    (
        "block-laying switch engine",
        "18bo$b3o8bo5bo$o3bo6bo7bo$b2o9b4o2b2o$3b2ob2o9b3o$5b2o11bobo$19bo7b2o$19bo7b2o11$7b2\
         o$7b2o7$15b2o$15b2o!",
    ),
    (
        "glider-producing switch engine",
        "bo$bo$bo$5bo$b3o2bo$o4bo$o3bo$b3o$15b2o$13b2o2bo$obo10b2o3bo$obo10b2o$obo$obo17bo$b2\
         o14bo3$22bo2bo$26bo$22bo10b2o$26bo6b2o$22b4o$21bo$22b2o$23bo3$41b2o$41b2o3$13b2o$13b\
         2o5$36b2o$36b3o9b2o$37bo10bobo$49bo$33bo$27bo5bo$26bobo11b3o$26bo2bo9bob2o$16b2o9b2o\
         10b2o$15bo2bo$15b2ob2o$18bobo$20b2o$17bo3bo$17bo2bo44b2o$18b3o44b2o3$54bo$53bobo$40b\
         o12b2o$39bobo$39b2o!",
    ),
];

pub(crate) fn named(name: &str) -> Result<Document> {
    if name.starts_with("soup:") {
        return Ok(Document::new(census::soup(name)?).with_name(name));
    }
    let wanted = letters(name);
    match known().find(|(name, _)| letters(name) == wanted) {
        Some((name, cells)) => match io::named(cells) {
            Ok(built_in) => Ok(built_in),
            Err(_) => {
                Ok(Document::new(cells.parse::<Document>()?.pattern().clone()).with_name(name))
            }
        },
        None => Err(unknown(name)),
    }
}

/// Returns each known name, paired with a string from which its cells can be loaded. That string is
/// the name of a built-in pattern, or the cells encoded as an apgcode or as RLE.
fn known() -> impl Iterator<Item = (&'static str, &'static str)> {
    let objects = NAMES.iter().filter(|(code, _)| code.starts_with('x'));
    let built_in = io::names().map(|name| (name, name));
    built_in.chain(GROWING).chain(objects.map(|&(code, name)| (name, code)))
}

/// Normalises a name by converting it to lower case and removing spaces and punctuation.
fn letters(name: &str) -> String {
    name.to_lowercase().matches(char::is_alphanumeric).collect()
}

fn unknown(name: &str) -> Error {
    let wanted = letters(name);
    let mut alike = Vec::new();
    for (other, _) in known() {
        let is_part = wanted.len() > 2 && letters(other).contains(&wanted);
        let likeness = strsim::normalized_damerau_levenshtein(&wanted, &letters(other));
        if (is_part || likeness >= MIN_LIKENESS) && !alike.contains(&(likeness, other)) {
            alike.push((likeness, other));
        }
    }
    alike.sort_by(|one, other| other.0.total_cmp(&one.0));
    let nearest: Vec<&str> = alike.iter().take(MAX_SUGGESTIONS).map(|&(_, name)| name).collect();

    let advice = if NAMES.iter().any(|(_, verdict)| letters(verdict) == wanted) {
        "that is a census category that covers many objects; to see one of them, open the soup \
         (random pattern) in which it was found"
            .to_owned()
    } else if nearest.is_empty() {
        let built_in = io::names().collect::<Vec<_>>().join(", ");
        format!(
            "the patterns are {built_in}; you can also give an object name from a census, \
             or soup:SYMMETRY:ID for a soup from a search"
        )
    } else {
        format!("did you mean {}?", nearest.join(", or "))
    };
    Error::new(ErrorKind::InvalidInput, format!("unknown pattern {name:?}; {advice}"))
}
