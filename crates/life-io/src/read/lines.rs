//! Iterates over the lines in a buffer, and classifies individual lines (as comments, markup or
//! headers) without looking at the lines around them.

use super::text::{Location, to_string};

/// A non-blank line of input, with its location.
#[derive(Clone)]
pub(super) struct Line<'a> {
    /// The line without surrounding whitespace.
    pub(super) text: String,
    /// The buffered input from the start of this line onwards.
    pub(super) rest: &'a [u8],
    pub(super) offset: u64,
    pub(super) location: Location,
}

impl Line<'_> {
    pub(super) fn width(&self) -> usize {
        self.text.chars().count()
    }
}

/// An iterator over the non-blank lines of a buffer. If a pattern's header follows other text on
/// the same line, as in `[code]x = 3, y = 3`, the two parts are yielded as separate lines (see
/// [`lead_in`]).
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    offset: u64,
    location: Location,
}

impl<'a> Lines<'a> {
    /// Creates an iterator over `buffer`, which starts at the given byte offset and location in the
    /// input.
    pub(super) fn new(buffer: &'a [u8], offset: u64, location: Location) -> Self {
        Self { rest: buffer, offset, location }
    }

    pub(super) fn offset(&self) -> u64 {
        self.offset
    }

    pub(super) fn location(&self) -> Location {
        self.location
    }

    pub(super) fn remaining_bytes(&self) -> usize {
        self.rest.len()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        loop {
            let Self { rest, offset, location } = *self;
            let bytes = rest.split_inclusive(|&byte| byte == b'\n').next()?;
            let bytes = &bytes[..lead_in(bytes).unwrap_or(bytes.len())];
            self.rest = &rest[bytes.len()..];
            self.offset += bytes.len() as u64;
            self.location = if bytes.ends_with(b"\n") {
                location.next_line()
            } else {
                location.right(bytes.len())
            };
            let text = to_string(bytes).trim().to_owned();
            if !text.is_empty() {
                return Some(Line { text, rest, offset, location });
            }
        }
    }
}

/// Returns `true` if a line is a comment or a Markdown code fence.
pub(super) fn is_comment(line: &str) -> bool {
    ["#", "!", "//", "```"].iter().any(|start| line.starts_with(start))
}

/// Returns `true` if a line is a forum's `[code]` or `[/code]` tag, or a Markdown code fence.
pub(super) fn is_markup(line: &str) -> bool {
    let is_forum_tag = forum_tag_len(line.as_bytes()) == Some(line.len());
    is_forum_tag || line.eq_ignore_ascii_case("[/code]") || line.starts_with("```")
}

pub(super) fn is_rle_header(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(['x', 'X']) else { return false };
    let Some(value) = rest.trim_start().strip_prefix('=') else { return false };
    value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

fn starts_rle_header(text: &[u8]) -> bool {
    matches!(text, [b'x' | b'X', ..]) && is_rle_header(&to_string(&text[..text.len().min(32)]))
}

/// Returns the length of any text before a pattern's header on the same line, such as the `[code]`
/// of a forum post.
pub(super) fn lead_in(line: &[u8]) -> Option<usize> {
    let line = &line[..line.len().min(MAX_LEAD_IN)];
    let indent = line.len() - line.trim_ascii_start().len();
    let text = &line[indent..];
    if let Some(len) = forum_tag_len(text) {
        return Some(indent + len);
    }
    let is_own_line = matches!(text, [b'#' | b'!', ..] | [b'/', b'/', ..]);
    if is_own_line || starts_rle_header(text) || opens_a_pattern(text) {
        return None;
    }
    (indent..line.len()).find(|&start| opens_a_pattern(&line[start..]))
}

/// Number of bytes at the start of a line that are searched for a pattern header.
const MAX_LEAD_IN: usize = 4096;

fn opens_a_pattern(text: &[u8]) -> bool {
    // In the middle of a line, `x = 3, y = 3` may be prose or source code, so accept it as an RLE
    // header only if the word `rule` follows. A real header without a rule is then mistaken for a
    // title line. This does little harm, because the pattern still gets the default rule.
    let is_header = starts_rle_header(text)
        && text.windows(4).take(100).any(|word| word.eq_ignore_ascii_case(b"rule"));
    is_header || ["#CXRLE", "#Life 1.0", "[M2]"].iter().any(|tag| text.starts_with(tag.as_bytes()))
}

/// Returns the length of the `[code]` or `[code=...]` tag at the start of `text`, if there is one.
fn forum_tag_len(text: &[u8]) -> Option<usize> {
    if !text.get(..5)?.eq_ignore_ascii_case(b"[code") {
        return None;
    }
    Some(text.iter().position(|&byte| byte == b']')? + 1)
}
