//! The labels that pandas and R write above a matrix, and before each of its rows.
//!
//! ```text
//! ,0,1,2       0,1,2       "","V1","V2"      "V1" "V2"
//! 0,0,1,0      0,1,0       "1",0,1           "1" 0 1
//! ```

use life_core::Result;
use life_core::internal::text::quoted;

use super::values::{boolean, is_word_byte, number};
use crate::read::lines::Line;
use crate::read::text::{MAX_LINE, Place, Text, to_string};

/// The layout that a line of column labels implies for the rows below it.
pub(in crate::read) struct Labels {
    place: Place,
    /// A blank stands for any number of blanks.
    separator: char,
    columns: usize,
    rows_have_labels: bool,
    /// Whether a row was labelled 0, and whether one was labelled 1.
    seen: [bool; 2],
}

impl Labels {
    /// The labels in `line`, if it holds labels for `first_row` and is neither cells nor a title.
    pub(in crate::read) fn parse(line: &Line<'_>, first_row: &Line<'_>) -> Option<Self> {
        let place = line.place;
        let line = &untrimmed(line)?;
        let first_row = &untrimmed(first_row)?;
        let separator = ['\t', ';', ','].into_iter().find(|&c| first_row.contains(c));
        let separator = separator.unwrap_or(' ');
        let labels = fields(line, separator);
        let mut row = fields(first_row, separator);
        // A first row with bad or empty cells has labels all the same, and its error comes later.
        if row.len() < labels.len() && first_row.split(separator).count() >= labels.len() {
            row.resize(labels.len(), "");
        }
        let (first_field, cells) = row.split_first()?;
        let values = row.iter().filter(|field| is_value(field)).count();
        if 2 * values < cells.len().max(1) {
            return None;
        }
        let (corner, after_corner) = labels.split_first()?;

        let rows_have_labels = if labels.len() + 1 == row.len() {
            let is_r_table = labels.iter().all(|label| is_quoted(label))
                && is_quoted(first_field)
                && !is_quoted(cells[0]);
            (is_r_table || are_numbered(&labels)).then_some(true)?
        } else if labels.len() != row.len() {
            return None;
        } else if unquoted(corner).is_empty() {
            // Anything else is a row whose first cell is missing.
            let are_labels = are_numbered(after_corner)
                || matches!(after_corner, ["0"] | ["0", "1"])
                || after_corner.iter().all(|label| is_name(label));
            (are_labels && !cells.is_empty()).then_some(true)?
        } else if are_numbered(&labels) || are_spelt_unlike_cells(&labels, &row) {
            false
        } else {
            (is_name(corner) && are_numbered(after_corner)).then_some(true)?
        };
        let columns = row.len() - usize::from(rows_have_labels);
        Some(Self { place, separator, columns, rows_have_labels, seen: [false; 2] })
    }

    pub(super) fn rows_have_labels(&self) -> bool {
        self.rows_have_labels
    }

    /// At the start of a line, takes its label and the separator after that, if it has them.
    pub(super) fn skip_row_label(&mut self, text: &mut Text<'_>) -> Result<()> {
        if !self.rows_have_labels {
            return Ok(());
        }
        text.skip_while(|byte| byte == b' ')?;
        let place = text.place();
        let line = text.peek_line()?;
        if !line.iter().any(|&byte| is_word_byte(byte)) || matches!(line, [b'#' | b'`', ..]) {
            return Ok(());
        }
        let len = line.iter().position(|&byte| char::from(byte) == self.separator);
        let (label, cells) = line.split_at(len.unwrap_or(line.len()));
        let label = to_string(label);
        let label = unquoted(label.trim());
        if !cells.iter().any(|&byte| is_word_byte(byte)) {
            return Err(place.invalid(format!("the row labelled {} has no cells", quoted(label))));
        }
        if let Some(digit) = ["0", "1"].iter().position(|&digit| digit == label) {
            if self.seen[digit] {
                return Err(place.invalid(format!(
                    "two rows start with {digit}, though line {} makes the first column labels; \
                     if that column holds cells, give it a first cell or remove that line",
                    self.place.line
                )));
            }
            self.seen[digit] = true;
        }
        let taken = line.len() - cells.len() + 1;
        text.skip(taken)
    }

    pub(super) fn check_width(&self, width: usize) -> Result<()> {
        if width == self.columns {
            return Ok(());
        }
        let cause = format!("this line labels {} columns, but the rows have {width}", self.columns);
        Err(self.place.invalid(cause))
    }
}

/// Returns a line with its leading tabs, which are empty fields, unless it is too long for labels.
fn untrimmed(line: &Line<'_>) -> Option<String> {
    let bytes = line.rest.split(|&byte| byte == b'\n').next()?;
    (bytes.len() <= MAX_LINE).then(|| to_string(bytes))
}

/// The trimmed fields of a line, without the empty ones that a spreadsheet pads it with.
fn fields(line: &str, separator: char) -> Vec<&str> {
    if separator == ' ' {
        return line.split_whitespace().collect();
    }
    let mut fields: Vec<&str> = line.split(separator).map(str::trim).collect();
    while fields.last().is_some_and(|field| unquoted(field).is_empty()) {
        fields.pop();
    }
    fields
}

fn unquoted(field: &str) -> &str {
    field.trim_matches('"')
}

fn is_quoted(field: &str) -> bool {
    field.starts_with('"')
}

fn is_value(field: &str) -> bool {
    let word = unquoted(field).replace(',', ".");
    boolean(word.as_bytes()).is_some() || number(word.as_bytes()).is_some()
}

fn is_name(field: &str) -> bool {
    field.contains(char::is_alphabetic) && !is_value(field)
}

/// Whether labels count up by one, as `0,1,2` and `V1,V2` do. `0,1` is cells.
fn are_numbered(labels: &[&str]) -> bool {
    let [first, _, ..] = labels else { return false };
    let first = unquoted(first);
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = if is_name(first) { first.trim_end_matches(is_digit) } else { "" };
    let number_of = |label: &str| number(unquoted(label).strip_prefix(stem)?.as_bytes());
    let counts_up = labels.windows(2).all(|pair| match (number_of(pair[0]), number_of(pair[1])) {
        (Some(left), Some(right)) => left >= 0.0 && right - left == 1.0,
        _ => false,
    });
    // Two bare numbers are cells or a size.
    counts_up && (!stem.is_empty() || labels.len() > 2)
}

/// The labels `0` and `0,1` could be a row, but not above cells such as `True` or `0.0`.
fn are_spelt_unlike_cells(labels: &[&str], first_row: &[&str]) -> bool {
    let is_digits = |cell: &str| unquoted(cell).bytes().all(|byte| byte.is_ascii_digit());
    let labels: Vec<&str> = labels.iter().map(|label| unquoted(label)).collect();
    matches!(labels[..], ["0"] | ["0", "1"])
        && first_row.iter().all(|cell| is_value(cell) && !is_digits(cell))
}
