//! A buffered output stream with a size limit.

use std::fmt::Display;
use std::io::Write;

use life_core::{Error, ErrorKind, Result};

use crate::limits::MAX_TEXT_BYTES;

const CHUNK: usize = 1 << 16;

/// A buffered writer that returns an error instead of writing more than `MAX_TEXT_BYTES` in total,
/// because this crate could not read a longer file back.
pub(super) struct Sink<'a> {
    output: &'a mut dyn Write,
    buffer: Vec<u8>,
    written: u64,
}

impl<'a> Sink<'a> {
    pub(super) fn new(output: &'a mut dyn Write) -> Self {
        Self { output, buffer: Vec::new(), written: 0 }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() < CHUNK { Ok(()) } else { self.drain() }
    }

    pub(super) fn line(&mut self, text: impl Display) -> Result<()> {
        write!(self.buffer, "{text}")?;
        self.put(b"\n")
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.drain()?;
        Ok(self.output.flush()?)
    }

    fn drain(&mut self) -> Result<()> {
        self.written += self.buffer.len() as u64;
        if self.written > MAX_TEXT_BYTES {
            let message = "the text is longer than the limit of 4 GiB; write it as mc instead \
                           (the compact Macrocell format)";
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        self.output.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
