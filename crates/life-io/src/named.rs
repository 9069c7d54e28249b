//! A built-in catalogue of well-known patterns.

use life_core::{Error, ErrorKind, Result};

use crate::document::Document;

struct Entry {
    name: &'static str,
    description: &'static str,
    rle: &'static str,
}

const fn entry(name: &'static str, description: &'static str, rle: &'static str) -> Entry {
    Entry { name, description, rle }
}

const PATTERNS: [Entry; 23] = [
    entry("block", "the commonest still life", "2o$2o!"),
    entry("beehive", "a still life of six cells", "b2o$o2bo$b2o!"),
    entry("loaf", "a still life of seven cells", "b2o$o2bo$bobo$2bo!"),
    entry("boat", "the only still life of five cells", "2o$obo$bo!"),
    entry("eater", "a still life that swallows gliders", "2o$obo$2bo$2b2o!"),
    entry("blinker", "the smallest oscillator, of period 2", "3o!"),
    entry("toad", "an oscillator of period 2", "b3o$3o!"),
    entry("beacon", "an oscillator of period 2, made of two blocks", "2o$2o$2b2o$2b2o!"),
    entry(
        "pulsar",
        "an oscillator of period 3",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$\
         o4bobo4bo2$2b3o3b3o!",
    ),
    entry("pentadecathlon", "an oscillator of period 15", "2bo4bo$2ob4ob2o$2bo4bo!"),
    entry("glider", "the smallest spaceship, c/4 diagonal", "bo$2bo$3o!"),
    entry("lwss", "the lightweight spaceship, c/2 orthogonal", "bo2bo$o$o3bo$4o!"),
    entry("mwss", "the middleweight spaceship, c/2 orthogonal", "3bo$bo3bo$o$o4bo$5o!"),
    entry("hwss", "the heavyweight spaceship, c/2 orthogonal", "3b2o$bo4bo$o$o5bo$6o!"),
    entry(
        "copperhead",
        "a slow spaceship, c/10 orthogonal",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    ),
    entry(
        "gosper-gun",
        "fires a glider every 30 generations",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
         11bo3bo$12b2o!",
    ),
    entry(
        "simkin-gun",
        "fires a glider every 120 generations",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$\
         21b3o$23bo!",
    ),
    entry("r-pentomino", "five cells that settle after 1103 generations", "b2o$2o$bo!"),
    entry("pi", "seven cells that settle after 173 generations", "3o$obo$obo!"),
    entry("acorn", "seven cells that settle after 5206 generations", "bo$3bo$2o2b3o!"),
    entry("rabbits", "nine cells that settle after 17331 generations", "o3b3o$3o2bo$bo!"),
    entry("diehard", "seven cells that vanish after 130 generations", "6bo$2o$bo3b3o!"),
    entry("replicator", "copies itself under B36/S23", "#r B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"),
];

/// Returns an iterator over the pattern names that [`named`] accepts.
pub fn names() -> impl Iterator<Item = &'static str> {
    PATTERNS.iter().map(|entry| entry.name)
}

/// Returns a well-known pattern by name, such as `glider` or `gosper-gun`, ignoring letter case.
/// The document has a single comment, which describes the pattern.
///
/// # Errors
/// Returns `InvalidInput` if the name is unknown. The message lists the valid names.
pub fn named(name: &str) -> Result<Document> {
    let Some(entry) = PATTERNS.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)) else {
        let known = names().collect::<Vec<_>>().join(", ");
        let message = format!("unknown pattern {name:?}; the patterns are {known}");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    };
    let document = Document { format: None, ..entry.rle.parse()? };
    Ok(document.with_name(entry.name).with_comment(entry.description))
}
