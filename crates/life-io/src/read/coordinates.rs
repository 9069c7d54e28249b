//! Reads a list of the coordinates of live cells. The list starts with a header that names the
//! axes, such as `x,y` or `row,col`.

use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Result};

use super::draft::Draft;
use super::lines::{Lines, is_comment, is_markup};
use super::matrix::values::{is_empty_row, is_spreadsheet_error};
use super::shape::Shape;
use super::tags::{checked_point, integer};
use super::text::{Location, Text};
use crate::document::Document;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "x" | "col" | "column" => Some(Self::X),
            "y" | "row" => Some(Self::Y),
            _ => None,
        }
    }
}

/// The column layout of a coordinate list.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    /// Whether an unnamed column of row numbers comes first, as pandas and R write it.
    has_index: bool,
    first_axis: Axis,
}

impl Columns {
    /// Parses a header line. Returns `None` if it does not name both axes, and an error if it names
    /// both axes and also other columns.
    pub(super) fn parse(header: &str, location: Location) -> Result<Option<Self>> {
        let names: Vec<&str> = fields(header).take(100).collect();
        let axes: Vec<Axis> = names.iter().filter_map(|name| Axis::named(name)).collect();
        let is_list =
            names.len() == 2 || header.contains([',', ';', '\t']) && !header.contains(' ');
        let (&[first_axis, second_axis], true) = (&axes[..], is_list) else { return Ok(None) };
        if first_axis == second_axis {
            return Ok(None);
        }
        if let Some(other) = names.iter().find(|name| Axis::named(name).is_none()) {
            let cause = "a list of live cells must have only two columns; remove the column";
            return Err(location.invalid(format!("{cause} {}", quoted(other))));
        }
        let has_index = header.trim_start_matches('"').starts_with([',', ';']);
        Ok(Some(Self { has_index, first_axis }))
    }
}

pub(super) fn read(
    text: &mut Text<'_>,
    mut draft: Draft<'_>,
    columns: Columns,
) -> Result<Document> {
    text.skip_blank_lines()?;
    let start = text.location();
    text.take_line()?;
    let mut cells = draft.cells();
    loop {
        let location = text.location();
        let Some(line) = text.take_line()? else { break };
        let line = line.trim();
        if (is_comment(line) || is_markup(line)) && !is_spreadsheet_error(line.as_bytes()) {
            draft.comment(line, location)?;
            continue;
        }
        let Some(pairs) = pairs(line, columns.has_index) else {
            let cause = format!("expected two whole numbers, not {}", quoted(line));
            return Err(location.invalid(cause));
        };
        for [first, second] in pairs {
            let [x, y] =
                if columns.first_axis == Axis::X { [first, second] } else { [second, first] };
            let cell = checked_point(x, y, line, location)?;
            cells.add_word(cell, 1).map_err(|error| location.locate(error))?;
        }
    }
    let cells = cells.finish().map_err(|error| text.location().locate(error))?;
    draft.finish_shaped(cells, None, Shape::default(), start)
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|field| !field.is_empty())
}

/// Parses a line with one pair of coordinates, or with several pairs that are each in brackets.
fn pairs(line: &str, has_index: bool) -> Option<Vec<[i128; 2]>> {
    let groups = line.split(['[', ']', '(', ')', '{', '}']);
    let pair = |group: &str| {
        let mut numbers = fields(group).skip(has_index.into()).map(whole_number);
        let pair = [numbers.next()??, numbers.next()??];
        numbers.next().is_none().then_some(pair)
    };
    groups.filter(|group| !group.trim().is_empty() && !is_empty_row(group)).map(pair).collect()
}

/// Parses an integer, also accepting forms such as `3.0` and `3.0e+00`, which pandas and NumPy
/// write.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    const LARGEST_EXACT_FLOAT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < LARGEST_EXACT_FLOAT;
    integer(text).or_else(|| text.parse().ok().filter(is_whole).map(|number| number as i128))
}

/// Returns `true` if `head`, the first lines of the input, looks like coordinates without a header.
pub(super) fn are_bare_pairs(head: Lines<'_>) -> bool {
    let mut lines = head.filter(|line| !is_comment(&line.text)).take(100).peekable();
    // The first line may be the number of cells.
    lines.next_if(|line| line.text.parse::<u64>().is_ok());
    let parsed = lines.map(|line| {
        // Parse only from the first opening bracket to the last closing one. This skips a prefix
        // such as `cells =`. It also skips an incomplete last pair if `head` was cut off in
        // mid-line.
        let start = line.text.find(['[', '(', '{']).unwrap_or(0);
        let end = line.text.rfind([']', ')', '}']).unwrap_or(line.text.len());
        pairs(&line.text[start..end.max(start)], false)
    });
    let Some(rows) = parsed.collect::<Option<Vec<_>>>() else { return false };
    rows.iter().flatten().flatten().any(|number| !matches!(number, 0 | 1))
}

/// Extends the message of `error` with a suggestion to add a header line. This is for input that
/// failed to parse as a matrix, but looks like [coordinates without a header](are_bare_pairs).
pub(super) fn suggest_header(error: Error) -> Error {
    if error.kind() != ErrorKind::InvalidInput {
        return error;
    }
    let advice = "if these pairs are the coordinates of live cells, keep only the pairs, and add \
                  the first line \"x,y\" or \"row,col\" to name their axes";
    Error::new(error.kind(), format!("{error}; {advice}"))
}
