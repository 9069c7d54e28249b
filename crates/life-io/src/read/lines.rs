//! What a line is, by its looks alone.

use super::text::to_string;

/// A comment, or the fence around code that was pasted from Markdown.
pub(super) fn is_comment(line: &str) -> bool {
    ["#", "!", "//", "```"].iter().any(|start| line.starts_with(start))
}

/// What a forum or Markdown puts around code, and which means nothing.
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

/// How many bytes of a line stand before a pattern's own first words, as `[code]` does in a line
/// that was copied from a forum. They count as a line of their own.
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

/// The part of a line that is searched for a pattern's first words.
const MAX_LEAD_IN: usize = 4096;

fn opens_a_pattern(text: &[u8]) -> bool {
    // Without a rule, `x = 3, y = 3` may be prose or source code, and nothing is lost with it.
    let is_header = starts_rle_header(text)
        && text.windows(4).take(100).any(|word| word.eq_ignore_ascii_case(b"rule"));
    is_header || ["#CXRLE", "#Life 1.0", "[M2]"].iter().any(|tag| text.starts_with(tag.as_bytes()))
}

/// The length of the `[code]` or `[code=...]` that `text` starts with.
fn forum_tag_len(text: &[u8]) -> Option<usize> {
    if !text.get(..5)?.eq_ignore_ascii_case(b"[code") {
        return None;
    }
    Some(text.iter().position(|&byte| byte == b']')? + 1)
}
