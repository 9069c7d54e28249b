//! The limits that the readers and the writers agree on.

/// The most text that is read or written, after unpacking.
pub(crate) const MAX_TEXT_BYTES: u64 = 4 << 30;

/// The cells or their header must start within this many bytes.
pub(crate) const MAX_PREAMBLE: usize = 16 << 20;

/// The most text that is read in long stretches of blanks or punctuation.
pub(crate) const MAX_FILLER: u64 = 16 << 20;
