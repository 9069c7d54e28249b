//! Size limits shared by the readers and the writers.

/// Maximum number of bytes of uncompressed text that may be read or written.
pub(crate) const MAX_TEXT_BYTES: u64 = 4 << 30;

/// Maximum number of bytes of comments and other free text that may precede a pattern's header or
/// cells.
pub(crate) const MAX_PREAMBLE: usize = 16 << 20;

/// Maximum number of bytes of whitespace and punctuation in the input. The limit stops the reader
/// from consuming an endless stream that has no cells. Input is read in 64 KiB chunks, and a chunk
/// counts towards the limit only if it contains nothing else.
pub(crate) const MAX_FILLER: u64 = 16 << 20;
