//! Reads a user's source file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use life_io::internal::decode_text;

/// Maximum size of a solution file, in bytes. LeetCode's own limit is far lower.
const MAX_BYTES: u64 = 1 << 20;

/// Reads a source file and normalises its line endings to LF. Invalid UTF-8, which in a valid
/// program can occur only in comments and strings, is replaced with U+FFFD.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode_text(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("the solution file exceeds the size limit of 1 MiB"));
    }
    let text = String::from_utf8_lossy(&bytes);
    // Code that is copied from a web page is often indented with no-break spaces.
    let text = text.replace('\u{a0}', " ");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
