//! A user's source text, and the few things that must be known about it before it is compiled.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

/// LeetCode itself takes far less.
const MAX_BYTES: u64 = 1 << 20;

/// The text of a file, with LF at the line ends. Bytes that are not UTF-8, which can only be in
/// comments and strings, become U+FFFD.
pub(super) fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("a solution may have at most 1 MiB"));
    }
    let text = String::from_utf8_lossy(&bytes);
    // Code that is copied from a web page is often indented with no-break spaces.
    let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A word of Java, C++ or Rust that is outside comments and strings.
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
    /// Whether it is outside all braces.
    pub(super) is_outermost: bool,
}

pub(super) fn words(source: &str) -> Vec<Word<'_>> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let len = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [b'"', ..] => string_len(rest),
            [b'\'', _, b'\'', ..] => 3,
            [b'\'', b'\\', _, b'\'', ..] => 4,
            _ if is_letter(first) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        match first {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ if is_letter(first) => {
                let span = start..start + len;
                words.push(Word { text: &rest[..len], span, is_outermost: depth == 0 });
            }
            _ => {}
        }
        start += len;
    }
    words
}

/// With both of its quotes.
fn string_len(text: &str) -> usize {
    let mut is_escaped = true;
    for (offset, byte) in text.bytes().enumerate() {
        if byte == b'"' && !is_escaped {
            return offset + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}
