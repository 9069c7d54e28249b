//! Human-readable formatting, shared so that the messages of all crates are consistent.
//!
//! ```
//! use life_core::internal::text;
//!
//! assert_eq!(text::byte_size(3 << 29), "1.5 GiB");
//! assert_eq!(text::shortened("pentadecathlon", 5), "penta...");
//! assert_eq!(text::quoted("two\nlines"), r#""two\nlines""#);
//! ```

use alloc::format;
use alloc::string::String;

/// Maximum number of characters that [`quoted`] shows.
const MAX_QUOTED: usize = 40;

/// Formats a number of bytes with a binary unit, such as `1.5 GiB`.
pub fn byte_size(bytes: u128) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), UNITS[unit])
}

/// Formats a number with three significant digits.
#[cfg(feature = "std")]
pub fn significant(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

/// Makes untrusted text safe to print to a terminal. Replaces every control character except tab
/// with U+FFFD. Also replaces the Unicode characters that change the direction of text
/// (bidirectional embeddings, overrides and isolates).
///
/// ```
/// assert_eq!(life_core::internal::text::printable("a\x1b[2J\u{202e}b"), "a\u{fffd}[2J\u{fffd}b");
/// ```
pub fn printable(text: &str) -> String {
    let is_harmful = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || c.is_control() && c != '\t'
    };
    text.replace(is_harmful, "\u{fffd}")
}

/// Truncates `text` to `max_chars` characters, appending `...` if any were removed.
pub fn shortened(text: &str, max_chars: usize) -> String {
    let (start, ellipsis) = cut(text, max_chars);
    format!("{start}{ellipsis}")
}

/// Quotes and escapes user input for an error message, truncating it to 40 characters.
pub fn quoted(text: &str) -> String {
    let (start, ellipsis) = cut(text, MAX_QUOTED);
    format!("{start:?}{ellipsis}")
}

fn cut(text: &str, max_chars: usize) -> (&str, &'static str) {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => (&text[..end], "..."),
        None => (text, ""),
    }
}
