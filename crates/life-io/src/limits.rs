//! Size limits shared by the readers and the writers.

/// Maximum number of bytes of uncompressed text that may be read or written.
pub(crate) const MAX_TEXT_BYTES: u64 = 4 << 30;

/// Maximum number of bytes of comments and other free text that may precede a pattern's header or
/// cells.
pub(crate) const MAX_PREAMBLE: usize = 16 << 20;

/// Maximum number of input bytes that may consist of only whitespace and punctuation. Only long
/// stretches of such bytes count towards the total. The limit stops the reader from consuming an
/// endless stream that has no cells.
pub(crate) const MAX_FILLER: u64 = 16 << 20;
