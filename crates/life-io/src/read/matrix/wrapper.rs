//! Parses the source code that may surround a matrix in brackets. Only the parts shown below are
//! allowed, and anything else is an error.
//!
//! ```text
//! Input: board  =  np.array(  [[0, 1], [1, 1]]  , dtype=int);  // a comment
//! └─── label ───┘ └constructor┘                 └─ closing ─┘
//! ```

use life_core::internal::text::quoted;
use life_core::{Error, Result};

use super::values::{cell, is_value, is_word_byte, words};
use crate::read::draft::Draft;
use crate::read::lines::{Line, is_comment, is_markup};
use crate::read::tags::statement;
use crate::read::text::{Location, MAX_LINE, Text, to_string};
use crate::universe::rule_in_comment;

/// Substrings that identify a name as a collection constructor, such as `np.array` or `intArrayOf`.
const CONSTRUCTORS: &[&str] = &["array", "list", "vec", "matrix", "tensor", "gameoflife"];
const KEYWORDS: &[&str] = &["new", "return", "int", "integer", "bool", "boolean", "byte", "char"];

/// Describes the text that precedes the first value of a matrix or JSON object, such as
/// `board = np.array([[`.
pub(in crate::read) struct Opening {
    /// The number of bytes from the start of the line to the end of a label such as `board =`, or 0
    /// if there is no label.
    pub(in crate::read) label_len: usize,
    /// The byte offset of the first value from the start of the line on which the opening begins.
    /// `None` if the text ends before that value.
    pub(super) first_row: Option<usize>,
    /// The number of brackets that are open at the first value.
    pub(super) depth: usize,
    /// Whether the first value is the key of a JSON object rather than a cell.
    pub(in crate::read) is_object: bool,
}

impl Opening {
    /// Finds the brackets that open a matrix or JSON object on the first line of `text`. Looks at
    /// the start of the line first, and then after each `=` or `:` that could end a label such as
    /// `board =` or `Input:`.
    pub(in crate::read) fn find(text: &[u8]) -> Option<Self> {
        let line = text.iter().take(4096).take_while(|&&byte| byte != b'\n');
        let mut depth = 0;
        let ends_of_labels = line.enumerate().filter_map(|(offset, byte)| {
            depth += i32::from(b"[{(".contains(byte)) - i32::from(b"]})".contains(byte));
            (depth == 0 && b"=:".contains(byte)).then_some(offset + 1)
        });
        [0].into_iter().chain(ends_of_labels).find_map(|label_len| Self::after(text, label_len))
    }

    pub(in crate::read) fn after(text: &[u8], label_len: usize) -> Option<Self> {
        let mut opening = Self { label_len, first_row: None, depth: 0, is_object: false };
        let mut last_bracket = 0;
        let mut offset = label_len;
        while let Some(&byte) = text.get(offset) {
            let rest = &text[offset..];
            let is_open = opening.depth > 0;
            if is_open && starts_row(rest, opening.depth, last_bracket) {
                opening.first_row = Some(offset);
                opening.is_object = last_bracket == b'{' && starts_key(rest);
                return Some(opening);
            }
            offset += match byte {
                b' ' | b'\t' | b'&' => 1,
                b'\n' if is_open => 1,
                b'#' | b'/' if is_open => rest.iter().take_while(|&&byte| byte != b'\n').count(),
                _ if constructor_len(rest) > 0 => constructor_len(rest),
                b'[' | b'{' | b'(' => {
                    opening.depth += 1;
                    last_bracket = byte;
                    1
                }
                _ => return None,
            };
        }
        Some(opening).filter(|opening| opening.depth > 0)
    }

    /// Returns `true` if all open brackets close immediately after the first value, as in `[1]` or
    /// `[[1]]`, but not `[1, 0]` or `[[1], [0]]`.
    pub(in crate::read) fn has_one_value(&self, text: &[u8]) -> bool {
        let Some(first_row) = self.first_row else { return false };
        let after = &text[first_row + word(&text[first_row..]).len()..];
        after.iter().take_while(|byte| b"]})".contains(byte)).count() >= self.depth
    }

    /// Returns `true` if the brackets on `line` seem to be part of a sentence, as in
    /// `[1] Glider gun`. Three conditions must hold: the brackets are not nested, the line has no
    /// `=`, and some word on it is not a cell value.
    pub(in crate::read) fn is_in_prose(&self, line: &str) -> bool {
        let code = line.split(['#', '/']).next().unwrap_or_default();
        self.depth == 1 && !code.contains('=') && !words(code).all(is_value)
    }

    /// Consumes the label before the matrix, such as `board =`.
    ///
    /// A label is normally discarded. One that contains the word "rule" is an error, so that a rule
    /// is never silently ignored. One that has several `=` signs or starts with a digit may also
    /// carry information, so it is passed to `draft` as a comment or title.
    pub(in crate::read) fn read_label(
        &self,
        text: &mut Text<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<()> {
        let location = text.location();
        let label = to_string(&text.look_ahead(self.label_len)?[..self.label_len]);
        let states_rule = words(&label).any(|word| word.eq_ignore_ascii_case(b"rule"));
        if states_rule {
            let advice =
                "it cannot share a line with the matrix, so put it above, as in \"Rule: B36/S23\"";
            return Err(location.invalid(format!("{} names a rule; {advice}", quoted(&label))));
        }
        if label.matches('=').count() > 1 || label.starts_with(|c: char| c.is_ascii_digit()) {
            draft.comment_or_title(&label, location)?;
        }
        text.skip(self.label_len)
    }
}

fn word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_word_byte(byte)).count()]
}

/// Returns the length of the constructor (`np.array`), keyword (`new`) or array dimension (`[3]`)
/// at the start of `text`, or 0 if there is none.
pub(super) fn constructor_len(text: &[u8]) -> usize {
    if let [b'[', rest @ ..] = text {
        // Match array dimensions in a type, such as `[3][3]int` in Go or `int[][] {` in Java.
        let len = word(rest).len();
        let is_dimension = match &rest[len..] {
            [b']', b'[', ..] => cell(word(rest)).is_none(),
            [b']', b'{', ..] => true,
            [b']', b' ', ..] => len == 0,
            [b']', name @ ..] => !word(name).is_empty() && constructor_len(name) > 0,
            _ => false,
        };
        return if is_dimension { len + 2 } else { 0 };
    }
    let len = word(text).len();
    let name = to_string(&text[..len]).to_ascii_lowercase().replace('_', "");
    let is_known = KEYWORDS.contains(&&*name) || CONSTRUCTORS.iter().any(|it| name.contains(it));
    if is_known { len + usize::from(text[len..].starts_with(b"!")) } else { 0 }
}

/// Returns `true` if `text` starts with the first row of a matrix or the first key of a JSON
/// object. An empty row or an invalid first value also counts, so that the parser can give a
/// precise error for it.
fn starts_row(text: &[u8], depth: usize, bracket: u8) -> bool {
    let unquoted = text.strip_prefix(b"\"").or(text.strip_prefix(b"'")).unwrap_or(text);
    let value = word(unquoted);
    let next = unquoted[value.len()..].trim_ascii_start().first();
    let is_listed = depth >= 2 && next.is_some_and(|next| b",/01".contains(next));
    let is_bad_value = !value.is_empty() && is_listed && bracket != b'(';
    is_value(value) || is_bad_value || text.starts_with(b"]") || bracket == b'{' && starts_key(text)
}

fn starts_key(text: &[u8]) -> bool {
    let after_key = match text {
        [quote @ (b'"' | b'\''), rest @ ..] => rest.splitn(2, |byte| byte == quote).nth(1),
        _ => Some(&text[word(text).len()..]).filter(|after| after.len() < text.len()),
    };
    after_key.is_some_and(|after| after.trim_ascii_start().starts_with(b":"))
}

/// Returns an error if `line` looks like code that builds a matrix. Without this check, it would be
/// mistaken for a title and skipped. A line looks like code if it ends in `[`, or has a bracket and
/// at least four cell values, as in `np.rot90([[0,1],[1,1]])`.
pub(in crate::read) fn reject_if_expression(line: &Line<'_>) -> Result<()> {
    let cells = words(&line.text).filter(|word| cell(word).is_some()).count();
    let has_rows = line.text.contains(['[', '{', '(']) && cells >= 4;
    if has_rows || line.text.ends_with('[') {
        Err(unexpected(&line.text, line.location))
    } else {
        Ok(())
    }
}

fn unexpected(text: &str, location: Location) -> Error {
    location.invalid(format!(
        "{} is not evaluated: only a label such as \"board =\", a constructor such as \
         \"np.array(\" and comments may surround a matrix",
        quoted(text)
    ))
}

/// Consumes everything after the last bracket of a matrix or a JSON object.
///
/// Unrelated text is ignored, with a warning that quotes it. On the matrix's last line, text counts
/// as unrelated if it starts with a word and a colon, such as LeetCode's `Output:`. On a later
/// line, it only needs to start with a word.
pub(in crate::read) fn read_closing(text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let last_line = text.location().line;
    let mut has_warned = false;
    loop {
        text.skip_while(|byte| byte.is_ascii_whitespace() || b"]}),;".contains(&byte))?;
        let location = text.location();
        let bytes = text.peek_line()?;
        let line = to_string(&bytes[..bytes.len().min(MAX_LINE)]);
        let line = line.trim();
        let name = word(line.as_bytes());
        let is_prose = line.starts_with(char::is_alphabetic) && !is_value(name);
        if line.is_empty() && text.peek()?.is_none() {
            return Ok(());
        } else if line.starts_with("dtype=") {
            text.skip("dtype=".len())?;
            text.skip_while(|byte| is_word_byte(byte) || b"\"'".contains(&byte))?;
            continue;
        } else if statement(line).is_some() || rule_in_comment(line).is_some() {
            draft.comment(line, location)?;
        } else if has_warned || is_comment(line) || is_markup(line) || matches!(line, "" | ".") {
            draft.count_as_comment("", location)?;
        } else if is_prose && (location.line > last_line || line[name.len()..].starts_with(':')) {
            draft.warn(location, format!("{} follows the matrix, and was ignored", quoted(line)));
            has_warned = true;
        } else if line.starts_with(['[', '{', '(', '0', '1']) {
            return Err(location.invalid(
                "the matrix has ended, but more cells follow; check its brackets, \
                 and give one board at a time",
            ));
        } else {
            return Err(unexpected(line, location));
        }
        text.skip_while(|byte| byte != b'\n')?;
    }
}
