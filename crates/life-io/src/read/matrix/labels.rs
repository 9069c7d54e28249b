//! Recognises the column and row labels that pandas and R write around a matrix. Here are four
//! examples side by side, each with a header line and one row of cells:
//!
//! ```text
//! ,0,1,2       0,1,2       "","V1","V2"      "V1" "V2"
//! 0,0,1,0      0,1,0       "1",0,1           "1" 0 1
//! ```

use life_core::Result;
use life_core::internal::text::quoted;

use super::values::{boolean, is_word_byte, number};
use crate::read::lines::Line;
use crate::read::text::{Location, MAX_LINE, Text, to_string};

/// The layout of a matrix whose first line holds column labels, such as `,0,1,2` or `"V1" "V2"`.
pub(in crate::read) struct Labels {
    location: Location,
    /// The field separator. A space stands for any run of whitespace.
    separator: char,
    columns: usize,
    rows_have_labels: bool,
    /// `seen[i]` is `true` once a row with the label `i` has been read. Row labels should be
    /// unique, so a repeated `0` or `1` suggests that the first column holds cells rather than
    /// labels.
    seen: [bool; 2],
}

impl Labels {
    /// Parses `line` as a header of column labels, such as `,0,1,2`. `first_row` is the row of
    /// cells below it. Returns `None` if `line` is itself a row of cells, or a title.
    pub(in crate::read) fn parse(line: &Line<'_>, first_row: &Line<'_>) -> Option<Self> {
        let location = line.location;
        let line = &untrimmed(line)?;
        let first_row = &untrimmed(first_row)?;
        let separator = ['\t', ';', ','].into_iter().find(|&c| first_row.contains(c));
        let separator = separator.unwrap_or(' ');
        let labels = fields(line, separator);
        let mut row = fields(first_row, separator);
        // `fields` drops empty cells at the end of the row. Put them back, so that the row is as
        // long as the header and the header is still recognised. The matrix parser reports the
        // missing cells later.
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
            // The line's first field is empty, as in `,0,1,2`. It is a header only if the other
            // fields look like labels. Otherwise it is a row of cells whose first cell is missing.
            let are_labels = are_numbered(after_corner)
                || matches!(after_corner, ["0"] | ["0", "1"])
                || after_corner.iter().all(|label| is_name(label));
            (are_labels && !cells.is_empty()).then_some(true)?
        } else if are_numbered(&labels) || differ_in_style_from_cells(&labels, &row) {
            false
        } else {
            (is_name(corner) && are_numbered(after_corner)).then_some(true)?
        };
        let columns = row.len() - usize::from(rows_have_labels);
        Some(Self { location, separator, columns, rows_have_labels, seen: [false; 2] })
    }

    pub(super) fn rows_have_labels(&self) -> bool {
        self.rows_have_labels
    }

    /// Consumes the row label at the start of a line and the separator after it, if the rows have
    /// labels.
    pub(super) fn skip_row_label(&mut self, text: &mut Text<'_>) -> Result<()> {
        if !self.rows_have_labels {
            return Ok(());
        }
        text.skip_while(|byte| byte == b' ')?;
        let location = text.location();
        let line = text.peek_line()?;
        if !line.iter().any(|&byte| is_word_byte(byte)) || matches!(line, [b'#' | b'`', ..]) {
            return Ok(());
        }
        let len = line.iter().position(|&byte| char::from(byte) == self.separator);
        let (label, cells) = line.split_at(len.unwrap_or(line.len()));
        let label = to_string(label);
        let label = unquoted(label.trim());
        if !cells.iter().any(|&byte| is_word_byte(byte)) {
            return Err(
                location.invalid(format!("the row labelled {} has no cells", quoted(label)))
            );
        }
        if let Some(digit) = ["0", "1"].iter().position(|&digit| digit == label) {
            if self.seen[digit] {
                return Err(location.invalid(format!(
                    "two rows start with {digit}, but line {} marks the first column as labels; \
                     if that column holds cells, fill in that line's first cell or remove the line",
                    self.location.line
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
        Err(self.location.invalid(cause))
    }
}

/// Returns the text of `line` without trimming it, because a leading tab marks an empty first
/// field. Returns `None` if the line is too long to be a header of column labels.
fn untrimmed(line: &Line<'_>) -> Option<String> {
    let bytes = line.rest.split(|&byte| byte == b'\n').next()?;
    (bytes.len() <= MAX_LINE).then(|| to_string(bytes))
}

/// Splits a line into trimmed fields, dropping the trailing empty fields that spreadsheets add.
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

/// Returns `true` if the labels count up by one, as in `0,1,2` or `V1,V2`. The line `0,1` does not
/// qualify, because it could be a row of cells.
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
    // A line of just two bare numbers, such as `0,1` or `3,4`, is more likely to be cells or a
    // board size than labels.
    counts_up && (!stem.is_empty() || labels.len() > 2)
}

/// Recognises the headers `0` and `0,1`, which look like rows of cells. Returns `true` if `labels`
/// is one of these, and `first_row` writes its cells in another style, such as `True` or `0.0`.
fn differ_in_style_from_cells(labels: &[&str], first_row: &[&str]) -> bool {
    let is_digits = |cell: &str| unquoted(cell).bytes().all(|byte| byte.is_ascii_digit());
    let labels: Vec<&str> = labels.iter().map(|label| unquoted(label)).collect();
    matches!(labels[..], ["0"] | ["0", "1"])
        && first_row.iter().all(|cell| is_value(cell) && !is_digits(cell))
}
