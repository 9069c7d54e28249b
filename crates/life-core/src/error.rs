use alloc::format;
use alloc::string::String;
use core::fmt::{self, Debug, Display};
#[cfg(feature = "std")]
use std::io;

use crate::internal::text::byte_size;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call failed: a [`kind`](Error::kind) for programs and a message for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// A hint, with the text that is printed after the message.
    hint: Option<(Hint, &'static str)>,
    #[cfg(feature = "std")]
    io_kind: Option<io::ErrorKind>,
    raw_os_error: Option<i32>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed.
    InvalidInput,
    /// The input is well formed, but asks for a rule or a topology that cannot be run.
    Unsupported,
    /// A live cell is off the board, or a number or a file is past one of the fixed limits, such as
    /// ±2^62 for a cell and `u64::MAX` for a generation.
    OutOfRange,
    /// The work needs more memory than is allowed or available.
    MemoryLimit,
    /// The caller's `poll` asked to stop.
    Interrupted,
    /// A file or a stream could not be read or written.
    Io,
}

/// Identifies the advice at the end of an error, so that each front end can word it for its users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Names the option that sets the rule.
    SetRule,
    /// Names the options that select a torus and its size.
    SetTorus,
    /// Names the option that selects dead edges.
    SetDeadEdges,
    /// Explains how to load a NumPy array file.
    LoadArray,
    /// Explains how to load an image.
    LoadImage,
}

impl Error {
    /// An error of the given kind. The message should name the cause and the place.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: None,
            #[cfg(feature = "std")]
            io_kind: None,
            raw_os_error: None,
        }
    }

    /// The error that an engine returns when `poll` stops it at `generation`.
    pub fn interrupted(generation: u64) -> Self {
        Self::new(ErrorKind::Interrupted, format!("interrupted at generation {generation}"))
    }

    /// The error that an engine returns when the system refuses it `bytes` of memory.
    pub fn allocation_failed(bytes: u128) -> Self {
        let message = format!("the system refused {} of memory", byte_size(bytes));
        Self::new(ErrorKind::MemoryLimit, message)
    }

    /// The error for a pattern that has outgrown a memory limit of `limit` bytes.
    #[doc(hidden)]
    pub fn over_memory_limit(limit: u64) -> Self {
        let limit = byte_size(limit.into());
        let message = format!("the pattern needs more than the memory limit of {limit}");
        Self::new(ErrorKind::MemoryLimit, message)
    }

    /// The error for a kind of edge or universe that is newer than the code that met it. It is for
    /// the last arm of a match on an enum that may grow.
    pub fn unknown_kind(kind: impl Debug) -> Self {
        Self::new(ErrorKind::Unsupported, format!("{kind:?} is not supported here"))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For an error of kind `Io`, what the system said, such as `NotFound`. It needs the feature
    /// `std`.
    #[cfg(feature = "std")]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// For an error of kind `Io`, the system's error number, if it came from the system.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.raw_os_error
    }

    /// The same, with a place or a subject in front of the message.
    #[must_use]
    pub fn context(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// Sets or replaces the hint. `text` is printed directly after the message.
    #[doc(hidden)]
    #[must_use]
    pub fn with_hint(self, hint: Hint, text: &'static str) -> Self {
        Self { hint: Some((hint, text)), ..self }
    }

    /// Returns the hint, if there is one.
    #[doc(hidden)]
    pub fn hint(&self) -> Option<Hint> {
        self.hint.map(|(hint, _)| hint)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hint_text = self.hint.map_or("", |(_, text)| text);
        write!(f, "{}{hint_text}", self.message)
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self {
            kind: ErrorKind::Io,
            message: format!("{error}"),
            hint: None,
            io_kind: Some(error.kind()),
            raw_os_error: error.raw_os_error(),
        }
    }
}
