//! Helpers that build patterns and engines, and format census results.

use life_census::{Census, DEFAULT_GENERATIONS, Object, census};
use life_core::{Config, Engine, Pattern, Point};
use life_io::{Document, named};

pub(crate) fn pattern(text: &str) -> Pattern {
    named(text).or_else(|_| text.parse::<Document>()).unwrap().pattern().clone()
}

pub(crate) fn engine(rule: &str, pattern: &Pattern) -> Box<dyn Engine> {
    let config = Config::plane().with_rule(rule.parse().unwrap());
    let mut engine = life_sparse::factory().build(&config).unwrap();
    engine.load(pattern).unwrap();
    engine
}

pub(crate) fn census_of(pattern: &Pattern) -> Census {
    census(&mut engine("B3/S23", pattern), DEFAULT_GENERATIONS).unwrap()
}

pub(crate) fn listed(objects: &[Object]) -> String {
    let entries: Vec<_> =
        objects.iter().map(|object| format!("{}={}", object.apgcode(), object.count())).collect();
    entries.join(" ")
}

pub(crate) fn together(parts: &[(&str, i64, i64)]) -> Pattern {
    let cells = parts.iter().flat_map(|&(text, x, y)| {
        pattern(text).move_to(Point::new(x, y)).unwrap().cells().collect::<Vec<_>>()
    });
    Pattern::from_cells(cells).unwrap()
}
