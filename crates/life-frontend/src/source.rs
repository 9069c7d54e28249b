//! Classifies a string from the user as a file path, a pattern name or pattern text. Every front
//! end is tested against the examples in `tests/sources.tsv`.

use std::path::Path;

use crate::names::named;

/// Maximum length in bytes of a name or a path. A longer string is treated as pattern text.
const MAX_PATH_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    /// The path of a file. The file might not exist.
    File(&'a Path),
    /// The name of a built-in pattern, or a `soup:SYMMETRY:ID` string that identifies a random
    /// starting pattern. The name has not been validated.
    Name(&'a str),
    /// A pattern given directly as text, in any supported file format such as RLE or a matrix.
    Text(&'a [u8]),
}

impl<'a> Source<'a> {
    /// Classifies `text` as a file path, a pattern name or pattern text. An existing file takes
    /// precedence over a pattern with the same name, but an existing folder does not. In a browser
    /// there is no file system, so the result depends only on `text` itself.
    pub fn of(text: &'a str) -> Self {
        let path = Path::new(text);
        if text.len() > MAX_PATH_BYTES || text.is_empty() {
            Self::Text(text.as_bytes())
        } else if path.exists() && !(path.is_dir() && named(text).is_ok()) {
            Self::File(path)
        } else if is_row_of_cells(text) || is_apgcode(text) {
            Self::Text(text.as_bytes())
        } else if is_like_a_name(text) {
            Self::Name(text)
        } else if is_like_a_path(text) {
            Self::File(path)
        } else {
            Self::Text(text.as_bytes())
        }
    }
}

fn is_row_of_cells(text: &str) -> bool {
    let has_only = |allowed: &str| text.chars().all(|c| allowed.contains(c));
    has_only(".O*") || text.starts_with(['0', '1']) && has_only("01 ,")
}

/// Returns `true` if `text` looks like an apgcode, which is an object identifier such as `xq4_153`.
/// Codes that start with `yl`, `zz` or `ov` do not encode any cells. They are accepted anyway, so
/// that the parser can explain this in its error message.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let Some((kind, number)) = prefix.split_at_checked(2) else { return false };
    let has_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let is_one_word = text.chars().all(is_word_character);
    is_one_word
        && (matches!(kind, "xs" | "xp" | "xq" | "yl") && has_number
            || matches!(prefix, "zz" | "ov"))
}

fn is_like_a_name(text: &str) -> bool {
    text.starts_with("soup:") || text.chars().all(|c| is_word_character(c) || " -'".contains(c))
}

/// Returns `true` if `text` has a path separator or a file extension, and none of the characters
/// that are typical of pattern text.
fn is_like_a_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && extension.len() > 1
            && extension.starts_with(char::is_alphabetic)
            && extension.chars().all(is_word_character)
    });
    let is_pattern_text =
        text.contains(['\n', '\r', '!', '$']) || text.starts_with(['#', '[', '{']);
    !is_pattern_text && (has_extension || text.contains(['/', '\\']))
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
