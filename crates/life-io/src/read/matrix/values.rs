//! Recognises the values (numbers and booleans) in a matrix of cells, and the lines that consist of
//! such values.

/// Parses a word as a cell: `Some(true)` if alive, `Some(false)` if dead, and `None` if invalid.
/// `1`, `true`, `1.0` and `1e0` all mean alive.
pub(in crate::read) fn cell(word: &[u8]) -> Option<bool> {
    if let [digit @ (b'0' | b'1')] = word {
        return Some(*digit == b'1');
    }
    if let Some(alive) = boolean(word) {
        return Some(alive);
    }
    let is_decimal = word.iter().any(|byte| b".,eE".contains(byte));
    if !is_decimal {
        return None;
    }
    match number(String::from_utf8_lossy(word).replace(',', ".").as_bytes())? {
        0.0 => Some(false),
        1.0 => Some(true),
        _ => None,
    }
}

/// Returns the first thousand words of a line, which are enough to tell whether it is a matrix row.
pub(super) fn words(line: &str) -> impl Iterator<Item = &[u8]> {
    line.as_bytes().split(|&byte| !is_word_byte(byte)).filter(|word| !word.is_empty()).take(1000)
}

/// Returns whether a line is an empty row of a spreadsheet, such as `,,,`.
pub(in crate::read) fn is_empty_row(line: &str) -> bool {
    line.contains([',', ';']) && line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// Returns `true` if a line looks like a matrix row without brackets, such as `0, 1, 0`.
///
/// The row may contain invalid values. If the first word resembles a cell value, then at least half
/// of all the words must do so. Otherwise two thirds must, unless the line is a list of numbers.
pub(in crate::read) fn is_bare_row(line: &str) -> bool {
    // Count the missing-value marker `n/a` as one word rather than two.
    let line = line.to_ascii_lowercase().replace("n/a", "na");
    let words: Vec<&[u8]> = words(&line).collect();
    let values = words.iter().filter(|word| is_nearly_value(word)).count();
    match words.first() {
        _ if line.contains(['[', '{', '(']) => false,
        Some(first) if is_nearly_value(first) => 2 * values >= words.len(),
        _ if words.len() > 1 && has_only_values(&line) => true,
        _ => 3 * values >= 2 * words.len().max(1),
    }
}

/// Returns whether every word of a line is a number or a boolean.
pub(in crate::read) fn has_only_values(line: &str) -> bool {
    words(line).all(is_value)
}

pub(super) fn is_value(word: &[u8]) -> bool {
    boolean(word).is_some() || number(word).is_some()
}

/// Returns `true` if a matrix without brackets uses the comma as a decimal point, so that `1,0`
/// means 1.0. This is assumed if the cells of `first_row` are separated by semicolons or tabs, as
/// in `0,0;1,0`, or are quoted, as in `"0,0","1,0"`.
pub(super) fn has_decimal_commas(first_row: &[u8]) -> bool {
    let row = String::from_utf8_lossy(first_row).replace("\",\"", ";");
    let cells: Vec<&str> = row.trim().trim_end_matches(';').split([';', '\t']).take(1000).collect();
    let could_be_one_number = |cell: &&str| match cell.trim().split_once(',') {
        Some((whole, fraction)) => {
            whole.ends_with(|c: char| c.is_ascii_digit())
                && fraction.starts_with(|c: char| c.is_ascii_digit())
                && !fraction.contains(',')
        }
        None => true,
    };
    cells.len() > 1 && cells.iter().all(could_be_one_number)
}

fn is_nearly_value(word: &[u8]) -> bool {
    let bits = word.iter().filter(|byte| b"01.+".contains(byte)).count();
    let is_short_number = word.len() <= 2 && number(word).is_some();
    boolean(word).is_some() || is_short_number || word[0].is_ascii_digit() && 2 * bits > word.len()
}

/// Returns `true` if `text` starts with a spreadsheet error value such as `#DIV/0!`, which would
/// otherwise be mistaken for a comment.
pub(in crate::read) fn is_spreadsheet_error(text: &[u8]) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error.as_bytes()))
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b".-+_".contains(&byte)
}

pub(super) fn boolean(word: &[u8]) -> Option<bool> {
    if word.eq_ignore_ascii_case(b"true") {
        Some(true)
    } else if word.eq_ignore_ascii_case(b"false") {
        Some(false)
    } else {
        None
    }
}

/// Parses a decimal number. This is needed because some programs write cells as `1.0` or
/// `1.000e+00`.
pub(super) fn number(word: &[u8]) -> Option<f64> {
    // Require a digit, because `f64::from_str` also accepts `inf` and `nan`.
    if !word.iter().any(u8::is_ascii_digit) {
        return None;
    }
    str::from_utf8(word).ok()?.parse().ok()
}
