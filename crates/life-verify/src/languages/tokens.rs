//! A minimal tokeniser for Java, C++, JavaScript and Rust. It yields words and punctuation, and
//! skips comments and string literals.

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Byte offset of the token from the start of the source.
    pub(super) start: usize,
    /// Number of pairs of braces and parentheses that enclose the token. A bracket does not count
    /// as enclosed by its own pair.
    pub(super) depth: usize,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(is_letter)
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Splits `source` into tokens. `quotes` lists the characters that start a string literal in the
/// language.
pub(super) fn split<'a>(source: &'a str, quotes: &str) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if let Some(len) = comment_or_literal_len(rest, quotes) {
            start += len;
            continue;
        }
        let len = if is_letter(first) {
            rest.find(|c| !is_letter(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        if matches!(first, '}' | ')') {
            depth = depth.saturating_sub(1);
        }
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..len], start, depth });
        }
        if matches!(first, '{' | '(') {
            depth += 1;
        }
        start += len;
    }
    tokens
}

fn comment_or_literal_len(text: &str, quotes: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        [quote, ..] if quotes.as_bytes().contains(quote) => Some(string_len(text, *quote)),
        [b'\'', b'\\', _, b'\'', ..] => Some(4),
        [b'\'', _, b'\'', ..] => Some(3),
        _ => None,
    }
}

/// Returns the length in bytes of the string literal at the start of `text`, including both quotes.
fn string_len(text: &str, quote: u8) -> usize {
    let mut is_escaped = true;
    for (offset, byte) in text.bytes().enumerate() {
        if byte == quote && !is_escaped {
            return offset + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

/// Returns the index of the bracket that closes the bracket at index `open`.
pub(super) fn closing(tokens: &[Token<'_>], open: usize) -> Option<usize> {
    (open + 1..tokens.len()).find(|&index| tokens[index].depth <= tokens[open].depth)
}

pub(super) fn contains(tokens: &[Token<'_>], text: &str) -> bool {
    tokens.iter().any(|token| token.text == text)
}

/// Concatenates the text of the tokens without any whitespace.
pub(super) fn joined(tokens: &[Token<'_>]) -> String {
    tokens.iter().map(|token| token.text).collect()
}
