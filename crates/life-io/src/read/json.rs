//! Reads JSON objects that contain a matrix or a list of live cells, along with keys that describe
//! the board.
//!
//! serde_json checks the syntax and locates each value. The matrix is then passed to the general
//! matrix parser, so it accepts the same values and reports the same errors as other matrices.

use std::fmt;
use std::ops::Range;

use life_core::internal::text::quoted;
use life_core::{Edges, Error, Pattern, Result};
use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::coordinates::{Axis, are_bare_pairs, whole_number};
use super::draft::Draft;
use super::lines::Lines;
use super::matrix::{self, wrapper};
use super::shape::Shape;
use super::tags::checked_point;
use super::text::{Location, Text};
use crate::document::{Document, Note};

/// Maximum depth of nested objects that are searched for keys.
const MAX_DEPTH: usize = 8;

/// Word stems which suggest that a JSON key affects the simulation. An unsupported key that
/// contains one of them is an error, whereas other unknown keys only cause a warning.
const SIGNIFICANT_WORDS: &[&str] = &[
    "rule",
    "birth",
    "born",
    "surviv",
    "neighb",
    "edge",
    "wrap",
    "torus",
    "toroid",
    "bound",
    "border",
    "topo",
    "periodic",
    "width",
    "height",
    "size",
    "shape",
    "dimension",
    "origin",
    "offset",
    "position",
];

/// Reads a JSON object, or an array of objects that each give the coordinates of a live cell.
pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    text.skip_blanks()?;
    let start = text.location();
    let offset = text.offset();
    let source = buffer_to_end(text, &draft)?;
    let (Object(entries), len) = if source.starts_with(b"{") {
        parse_prefix(source, start)?
    } else {
        let (array, len) = parse_prefix(source, start)?;
        (Object(vec![("cells".to_owned(), array)]), len)
    };
    let end = offset + len as u64;

    // Read all keys before parsing the cells. If the cells are one flat array, the board size is
    // needed to split them into rows, and it may come later in the object.
    let mut contents = Contents::default();
    let mut locator = Locator { source, offset: 0, location: start };
    visit_entries(&entries, 0, &mut |key, value| {
        let (span, location) = locator.locate(value);
        contents.read_entry(key, value.get(), span, location, &mut draft)
    })?;
    let Some(cells) = contents.cells else {
        return Err(start.invalid("the object has no array of cells under a key like \"board\""));
    };

    text.skip(cells.span.start)?;
    let location = text.location();
    let value = &text.buffered()[..cells.span.len()];
    let is_list = value[1..].trim_ascii_start().starts_with(b"{");
    let (pattern, size) = if is_list {
        (read_points(value, location, &draft)?, None)
    } else if ["live", "point", "coord"].iter().any(|word| cells.key.contains(word)) {
        return Err(suggest_keys(
            location.invalid("cannot tell which number of each pair is the row"),
        ));
    } else {
        let could_be_pairs =
            are_bare_pairs(Lines::new(&value[..value.len().min(4096)], 0, location));
        let matrix = matrix::read_json_array(text, &mut draft, contents.shape)
            .map_err(|error| if could_be_pairs { suggest_keys(error) } else { error })?;
        (matrix.pattern, Some(matrix.size))
    };
    text.skip((end - text.offset()) as usize)?;
    wrapper::read_closing(text, &mut draft)?;
    draft.finish_shaped(pattern, size, contents.shape, location)
}

/// Extends an error with the advice to write coordinate pairs as objects with named axes.
fn suggest_keys(error: Error) -> Error {
    let advice = "if these pairs are the coordinates of live cells, \
                  write each as {\"x\": 4, \"y\": 5} or {\"row\": 5, \"col\": 4}";
    Error::new(error.kind(), format!("{error}; {advice}"))
}

/// A JSON key (in lower case, without `_`, `-` or spaces), and the byte range of its value relative
/// to the start of the outermost object.
struct Entry {
    key: String,
    span: Range<usize>,
}

#[derive(Default)]
struct Contents {
    cells: Option<Entry>,
    shape: Shape,
    /// Names of the settings read so far, used to detect a setting that is given twice.
    seen: Vec<&'static str>,
}

impl Contents {
    fn read_entry(
        &mut self,
        written_key: &str,
        value: &str,
        span: Range<usize>,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<()> {
        let key = written_key.to_ascii_lowercase().replace(['_', '-', ' '], "");
        let name = quoted(written_key);
        let expected = |what: &str| location.invalid(format!("the key {name} must be {what}"));
        let string = || serde_json::from_str::<String>(value).map_err(|_| expected("a string"));
        let length = || match serde_json::from_str(value) {
            Ok(length @ 1..) => Ok(Some(length)),
            _ => Err(expected("a positive whole number")),
        };
        let is_array = value.starts_with('[');
        let is_significant = SIGNIFICANT_WORDS.iter().any(|word| key.contains(word));

        let meaning = match key.as_str() {
            "rule" | "rules" | "rulestring" => {
                draft.set_rule(&string()?, location)?;
                "rule"
            }
            "edges" | "boundary" | "topology" => {
                self.set_edges(&string()?).map_err(|()| expected("dead, wrap or none"))?;
                "edges"
            }
            "wrap" | "wraparound" | "torus" | "toroidal" | "periodic" => {
                let wraps = serde_json::from_str(value).map_err(|_| expected("true or false"))?;
                self.shape.edges = Some(if wraps { Edges::Wrap } else { Edges::Dead });
                "edges"
            }
            "width" | "w" | "cols" | "columns" => {
                self.shape.width = length()?;
                "width"
            }
            "height" | "h" | "rows" if !is_array => {
                self.shape.height = length()?;
                "height"
            }
            "generation" | "gen" => {
                draft.set_generation(value, location)?;
                "generation"
            }
            "name" | "title" => return draft.note(Note::Name, &string()?, location),
            "author" => return draft.note(Note::Author, &string()?, location),
            "comment" | "description" => return draft.note(Note::Comment, &string()?, location),
            _ if is_significant || Axis::named(&key).is_some() || matches!(&*key, "b" | "s") => {
                return Err(location.invalid(format!(
                    "the key {name} is not supported; describe the board with \"rule\", \"edges\", \
                     \"width\" and \"height\", or remove the key"
                )));
            }
            _ if is_array && could_hold_cells(value.as_bytes()) => {
                self.cells = Some(Entry { key, span });
                "cells"
            }
            _ => {
                draft.count_as_comment(written_key, location)?;
                draft.warn(location, format!("the key {name} was ignored"));
                return Ok(());
            }
        };
        if self.seen.contains(&meaning) {
            return Err(
                location.invalid(format!("the key {name} gives the {meaning} a second time"))
            );
        }
        self.seen.push(meaning);
        Ok(())
    }

    fn set_edges(&mut self, text: &str) -> Result<(), ()> {
        match text.to_ascii_lowercase().as_str() {
            "none" | "plane" => self.shape.is_plane = true,
            "torus" | "toroidal" | "periodic" => self.shape.edges = Some(Edges::Wrap),
            other => self.shape.edges = Some(other.parse().map_err(drop)?),
        }
        Ok(())
    }
}

/// Returns `true` if the JSON array could hold cells, or `false` if it looks like a list of words,
/// such as tags. Only the first element is examined. It counts as a word if it is a string that
/// starts with two different letters. For example, `"glider"` is a word, but the row of cells
/// `"OO."` is not.
fn could_hold_cells(array: &[u8]) -> bool {
    !matches!(array[1..].trim_ascii_start(), [b'"', first, second, ..]
        if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() && first != second)
}

fn read_points(array: &[u8], start: Location, draft: &Draft<'_>) -> Result<Pattern> {
    let items: Vec<&RawValue> =
        serde_json::from_slice(array).map_err(|error| syntax_error(&error, start))?;
    let mut cells = draft.cells();
    let mut locator = Locator { source: array, offset: 0, location: start };
    for item in items {
        let (_, location) = locator.locate(item);
        let Some([x, y]) = coordinates_of(item) else {
            return Err(location.invalid(format!(
                "a live cell must have integer values for \"x\" and \"y\", or for \"row\" and \
                 \"col\", and no other key; found {}",
                quoted(item.get())
            )));
        };
        let cell = checked_point(x, y, item.get(), location)?;
        cells.add_word(cell, 1).map_err(|error| location.locate(error))?;
    }
    cells.finish().map_err(|error| start.locate(error))
}

fn coordinates_of(item: &RawValue) -> Option<[i128; 2]> {
    let Object(entries) = serde_json::from_str(item.get()).ok()?;
    let on_axis = |axis| {
        let (_, value) = entries.iter().find(|(key, _)| Axis::named(key) == Some(axis))?;
        whole_number(value.get())
    };
    Some([on_axis(Axis::X)?, on_axis(Axis::Y)?]).filter(|_| entries.len() == 2)
}

fn buffer_to_end<'t>(text: &'t mut Text<'_>, draft: &Draft<'_>) -> Result<&'t [u8]> {
    let location = text.location();
    let mut len = 1 << 16;
    while text.look_ahead(len)?.len() >= len {
        draft.check_memory(len, location)?;
        len += len / 4;
    }
    Ok(text.buffered())
}

/// Parses the JSON value at the start of `source`, and returns it with its length in bytes.
fn parse_prefix<'a, T: Deserialize<'a>>(source: &'a [u8], start: Location) -> Result<(T, usize)> {
    let mut values = serde_json::Deserializer::from_slice(source).into_iter();
    let value = values.next().ok_or_else(|| start.invalid("expected a JSON object"))?;
    Ok((value.map_err(|error| syntax_error(&error, start))?, values.byte_offset()))
}

/// Converts a serde_json error, whose line and column are relative to `start`, into an error with a
/// location in the whole input.
fn syntax_error(error: &serde_json::Error, start: Location) -> Error {
    let location = match error.line() as u64 {
        0 | 1 => start.right(error.column().saturating_sub(1)),
        line => Location { line: start.line + line - 1, column: error.column().max(1) as u64 },
    };
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    location.invalid(format!("this is not valid JSON: {cause}"))
}

/// Calls `visit` with each key and value in input order, descending into nested objects.
fn visit_entries(
    entries: &[(String, &RawValue)],
    depth: usize,
    visit: &mut dyn FnMut(&str, &RawValue) -> Result<()>,
) -> Result<()> {
    for (key, value) in entries {
        match serde_json::from_str(value.get()) {
            Ok(Object(inner)) if depth < MAX_DEPTH => visit_entries(&inner, depth + 1, visit)?,
            _ => visit(key, value)?,
        }
    }
    Ok(())
}

/// A cursor that finds the line and column of JSON values, which must be slices of `source`. It
/// only moves forwards, so the values must be passed to `locate` in input order.
struct Locator<'a> {
    source: &'a [u8],
    /// Byte offset in `source` of the value that was located last. `location` holds its line and
    /// column.
    offset: usize,
    location: Location,
}

impl Locator<'_> {
    fn locate(&mut self, value: &RawValue) -> (Range<usize>, Location) {
        let start = value.get().as_ptr().addr() - self.source.as_ptr().addr();
        self.location = self.location.after(&self.source[self.offset..start]);
        self.offset = start;
        (start..start + value.get().len(), self.location)
    }
}

/// The entries of an object, including duplicate keys, which a map would silently drop.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
