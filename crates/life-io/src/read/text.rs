//! A buffered byte stream that normalises line endings to `\n` and tracks the line and column.

use std::fmt::{self, Display};
use std::io::Read;

use life_core::{Error, ErrorKind, Result};

use super::decode::{Stream, io_error};
use super::lines::Lines;
use crate::limits::{MAX_FILLER, MAX_TEXT_BYTES};

const CHUNK: usize = 1 << 16;

/// Maximum length in bytes of a line that is buffered in full, such as a comment. Lines of cells
/// are streamed, and may be longer.
pub(super) const MAX_LINE: usize = 1 << 20;

/// A line and column in the input, both counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Location {
    pub(super) fn invalid(self, cause: impl Display) -> Error {
        self.error(ErrorKind::InvalidInput, cause)
    }

    pub(super) fn error(self, kind: ErrorKind, cause: impl Display) -> Error {
        Error::new(kind, format!("{self}: {cause}"))
    }

    /// Adds this location to the start of an error's message.
    pub(super) fn locate(self, error: Error) -> Error {
        error.context(self)
    }

    pub(super) fn next_line(self) -> Self {
        Self { line: self.line + 1, column: 1 }
    }

    /// Returns the location just after `bytes`, given that they start at this location.
    pub(super) fn after(self, bytes: &[u8]) -> Self {
        let Some(last_end) = bytes.iter().rposition(|&byte| byte == b'\n') else {
            return self.right(bytes.len());
        };
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Self { line: self.line + lines, column: (bytes.len() - last_end) as u64 }
    }

    pub(super) fn right(self, columns: usize) -> Self {
        Self { column: self.column + columns as u64, ..self }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

pub(super) struct Text<'a> {
    input: Stream<'a>,
    buffer: Vec<u8>,
    next: usize,
    /// Number of bytes that have been consumed and removed from the front of `buffer`.
    dropped: u64,
    /// Total size, in bytes, of the input chunks that contained only whitespace and separators.
    /// Reading fails once this exceeds `MAX_FILLER`.
    filler: u64,
    after_cr: bool,
    ended: bool,
    line: u64,
    line_start: u64,
}

impl<'a> Text<'a> {
    pub(super) fn new(input: Stream<'a>) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            next: 0,
            dropped: 0,
            filler: 0,
            after_cr: false,
            ended: false,
            line: 1,
            line_start: 0,
        }
    }

    /// Returns the number of bytes consumed so far.
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.next as u64
    }

    /// Returns the location of the next byte.
    pub(super) fn location(&self) -> Location {
        Location { line: self.line, column: self.offset() - self.line_start + 1 }
    }

    /// Returns the location of the last byte consumed, provided that it was not a newline.
    pub(super) fn last_location(&self) -> Location {
        Location { line: self.line, column: (self.offset() - self.line_start).max(1) }
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        match self.buffer.get(self.next) {
            Some(&byte) => Ok(Some(byte)),
            None => Ok(self.look_ahead(1)?.first().copied()),
        }
    }

    #[inline]
    pub(super) fn take(&mut self) -> Result<Option<u8>> {
        let byte = self.peek()?;
        self.next += usize::from(byte.is_some());
        if byte == Some(b'\n') {
            self.line += 1;
            self.line_start = self.offset();
        }
        Ok(byte)
    }

    /// Consumes the rest of the UTF-8 character whose `first` byte was just consumed, and returns
    /// the character. If the sequence is not valid UTF-8, decodes `first` alone as Latin-1.
    pub(super) fn take_rest_of_char(&mut self, first: u8) -> Result<char> {
        let len = (first.leading_ones() as usize).clamp(1, 4);
        let rest = self.look_ahead(len - 1)?.iter().take(len - 1);
        let bytes: Vec<u8> = [first].iter().chain(rest).copied().collect();
        let Ok(decoded) = str::from_utf8(&bytes) else { return Ok(first.into()) };
        self.skip_within_line(len - 1);
        Ok(decoded.chars().next().unwrap_or(first.into()))
    }

    /// Returns the bytes that are buffered but not yet consumed. The slice may be empty.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.next..]
    }

    /// Consumes `bytes` buffered bytes, which must not include a newline.
    #[inline]
    pub(super) fn skip_within_line(&mut self, bytes: usize) {
        self.next += bytes;
    }

    pub(super) fn skip(&mut self, bytes: usize) -> Result<()> {
        let len = self.look_ahead(bytes)?.len().min(bytes);
        self.skip_buffered(len);
        Ok(())
    }

    fn skip_buffered(&mut self, bytes: usize) {
        let skipped = &self.buffer[self.next..][..bytes];
        if let Some(last_end) = skipped.iter().rposition(|&byte| byte == b'\n') {
            self.line += skipped.iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.line_start = self.offset() + last_end as u64 + 1;
        }
        self.next += bytes;
    }

    pub(super) fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> Result<()> {
        while self.peek()?.is_some_and(&skipped) {
            let len = self.buffered().iter().take_while(|&&byte| skipped(byte)).count();
            self.skip_buffered(len);
        }
        Ok(())
    }

    pub(super) fn skip_blanks(&mut self) -> Result<()> {
        self.skip_while(|byte| byte == b' ' || byte == b'\t')
    }

    /// Consumes lines that contain only whitespace, but not the indentation of the next line.
    pub(super) fn skip_blank_lines(&mut self) -> Result<()> {
        loop {
            let upcoming = self.look_ahead(MAX_LINE)?;
            let blanks = &upcoming[..upcoming.len() - upcoming.trim_ascii_start().len()];
            let len = match blanks.iter().rposition(|&byte| byte == b'\n') {
                Some(last_end) => last_end + 1,
                None if blanks.len() == upcoming.len() => blanks.len(),
                None => 0,
            };
            if len == 0 {
                return Ok(());
            }
            self.skip_buffered(len);
        }
    }

    /// Reads and discards the rest of the input. The discarded text may contain any amount of
    /// whitespace and separators, which `MAX_FILLER` would normally limit.
    pub(super) fn skip_to_end(mut self) -> Result<()> {
        while !self.ended {
            self.skip_buffered(self.buffered().len());
            self.filler = 0;
            self.fill()?;
        }
        Ok(())
    }

    /// Returns at least `len` upcoming bytes without consuming them, or fewer if the input ends
    /// first.
    #[cold]
    pub(super) fn look_ahead(&mut self, len: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.next < len && !self.ended {
            self.fill()?;
        }
        Ok(&self.buffer[self.next..])
    }

    /// Returns an iterator over the lines in the next 64 KiB, without consuming them.
    pub(super) fn peek_lines(&mut self) -> Result<Lines<'_>> {
        let offset = self.offset();
        let location = self.location();
        let buffer = self.look_ahead(CHUNK)?;
        Ok(Lines::new(&buffer[..buffer.len().min(CHUNK)], offset, location))
    }

    /// Returns the rest of the current line, excluding the newline, without consuming it. A very
    /// long line is truncated to some length greater than `MAX_LINE`.
    pub(super) fn peek_line(&mut self) -> Result<&[u8]> {
        let mut len = 0;
        while len <= MAX_LINE {
            let upcoming = &self.look_ahead(len + 1)?[len..];
            let end = upcoming.iter().position(|&byte| byte == b'\n');
            len += end.unwrap_or(upcoming.len());
            if end.is_some() || upcoming.is_empty() {
                break;
            }
        }
        Ok(&self.buffer[self.next..][..len])
    }

    /// Consumes the rest of the current line, and returns it without its newline. Returns `None` at
    /// the end of the input.
    pub(super) fn take_line(&mut self) -> Result<Option<String>> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let location = self.location();
        let bytes = self.peek_line()?;
        if bytes.len() > MAX_LINE {
            return Err(
                location.error(ErrorKind::OutOfRange, "the line is longer than the limit of 1 MiB")
            );
        }
        let line = to_string(bytes);
        let len = bytes.len();
        self.next += len;
        self.take()?;
        Ok(Some(line))
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..self.next);
        self.dropped += self.next as u64;
        self.next = 0;
        let start = self.buffer.len();
        let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer);
        let len = read.map_err(|error| self.location().locate(io_error(error)))?;
        self.ended = len < CHUNK;
        if !self.buffer[start..].iter().any(could_be_a_cell) {
            self.filler += len as u64;
        }
        if self.filler > MAX_FILLER {
            let cause = "the amount of whitespace and punctuation exceeds the limit of 16 MiB";
            return Err(self.location().error(ErrorKind::OutOfRange, cause));
        }
        self.normalise(start);
        if self.dropped + self.buffer.len() as u64 > MAX_TEXT_BYTES {
            return Err(self
                .location()
                .error(ErrorKind::OutOfRange, "the text is longer than the limit of 4 GiB"));
        }
        Ok(())
    }

    /// Converts CR and CRLF to LF in `buffer[start..]`, and removes the Ctrl-Z that DOS programs
    /// use as an end-of-file marker.
    fn normalise(&mut self, start: usize) {
        const CTRL_Z: u8 = 0x1a;
        let fresh = &self.buffer[start..];
        if !self.after_cr && !fresh.contains(&b'\r') && !fresh.contains(&CTRL_Z) {
            return;
        }
        let mut kept = start;
        for i in start..self.buffer.len() {
            let byte = self.buffer[i];
            self.buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(byte != CTRL_Z && !(byte == b'\n' && self.after_cr));
            self.after_cr = byte == b'\r';
        }
        self.buffer.truncate(kept);
    }
}

/// Returns `true` unless `byte` is whitespace, a control character or a separator. A pattern drawn
/// as a text picture may use any other character for its cells.
fn could_be_a_cell(byte: &u8) -> bool {
    *byte > b' ' && !b">,;[]$".contains(byte)
}

/// Decodes bytes as UTF-8, falling back to Latin-1, which old pattern files use.
pub(super) fn to_string(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    }
}

/// Formats a byte for an error message.
pub(super) fn format_byte(byte: u8) -> String {
    if byte.is_ascii_graphic() {
        format!("'{}'", char::from(byte))
    } else {
        format!("byte 0x{byte:02x}")
    }
}

/// Returns `count` with the ASCII decimal `digit` appended (12 and `b'3'` give 123), or `None` on
/// overflow.
#[inline]
pub(super) fn with_digit(count: u64, digit: u8) -> Option<u64> {
    count.checked_mul(10)?.checked_add((digit - b'0').into())
}
