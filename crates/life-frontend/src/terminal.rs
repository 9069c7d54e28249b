//! Text from a file, on its way to a terminal.

/// `text` with U+FFFD for each character that would command a terminal or reorder the text around
/// it: the control characters other than tab, and the bidirectional embeddings, overrides and
/// isolates.
///
/// ```
/// assert_eq!(life_frontend::printable("a\x1b[2J\u{202e}b"), "a\u{fffd}[2J\u{fffd}b");
/// ```
pub fn printable(text: &str) -> String {
    let is_harmful = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || c.is_control() && c != '\t'
    };
    text.replace(is_harmful, "\u{fffd}")
}
