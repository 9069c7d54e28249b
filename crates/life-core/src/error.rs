//! The error type shared by all engines.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Debug, Display};
#[cfg(feature = "std")]
use std::io;

use crate::internal::text::byte_size;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// An error, with a [`kind`](Error::kind) for programs to match on and a human-readable message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Optional advice for the user: its identifier, and the text to print after the message.
    hint: Option<(Hint, &'static str)>,
    #[cfg(feature = "std")]
    io_kind: Option<io::ErrorKind>,
    raw_os_error: Option<i32>,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed.
    InvalidInput,
    /// The input is well formed, but specifies a rule or topology that is not supported.
    Unsupported,
    /// A live cell is outside the board, or a number or file exceeds a fixed limit, such as ±2^62
    /// for a coordinate or `u64::MAX` for a generation.
    OutOfRange,
    /// The operation needs more memory than the limit allows or the system can provide.
    MemoryLimit,
    /// The caller's `poll` callback cancelled the operation.
    Interrupted,
    /// A file or a stream could not be read or written.
    Io,
}

/// The kind of advice that follows an error message. Each front end, such as the CLI or the Python
/// bindings, uses it to reword the advice with its own option names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The advice names the option that sets the rule.
    SetRule,
    /// The advice names the options that select a torus and its size.
    SetTorus,
    /// The advice names the option that selects dead edges.
    SetDeadEdges,
    /// The advice explains how to load a NumPy array file.
    LoadArray,
    /// The advice explains how to load an image.
    LoadImage,
}

impl Error {
    /// Creates an error of the given kind. The message should state the cause and the location.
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

    /// Creates the `Interrupted` error for a run that the `poll` callback cancelled at
    /// `generation`.
    pub fn interrupted(generation: u64) -> Self {
        Self::new(ErrorKind::Interrupted, format!("interrupted at generation {generation}"))
    }

    /// Creates the `MemoryLimit` error for a failed allocation of `bytes` bytes.
    pub fn allocation_failed(bytes: u128) -> Self {
        let message = format!("could not allocate {} of memory", byte_size(bytes));
        Self::new(ErrorKind::MemoryLimit, message)
    }

    /// Creates the error for a pattern that exceeds a memory limit of `limit` bytes.
    #[doc(hidden)]
    pub fn over_memory_limit(limit: u64) -> Self {
        let limit = byte_size(limit.into());
        let message = format!("the pattern needs more than the memory limit of {limit}");
        Self::new(ErrorKind::MemoryLimit, message)
    }

    /// Creates an `Unsupported` error for an enum variant that the calling code does not recognise.
    /// Use it in the wildcard arm of a match on a non-exhaustive enum, such as
    /// [`Edges`](crate::Edges) or [`Topology`](crate::Topology).
    pub fn unknown_kind(kind: impl Debug) -> Self {
        Self::new(ErrorKind::Unsupported, format!("{kind:?} is not supported here"))
    }

    /// Returns the category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the underlying [`io::ErrorKind`], such as `NotFound`, if the error was converted
    /// from an I/O error. Requires the `std` feature.
    #[cfg(feature = "std")]
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// Returns the operating system's error code, if this is an `Io` error that came from the
    /// operating system.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.raw_os_error
    }

    /// Prefixes the message with `context`, such as a file name or a line number.
    #[must_use]
    pub fn context(self, context: impl Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// Attaches advice for the user, replacing any earlier advice. `hint` identifies the advice,
    /// and `text` is printed directly after the message.
    #[doc(hidden)]
    #[must_use]
    pub fn with_hint(self, hint: Hint, text: &'static str) -> Self {
        Self { hint: Some((hint, text)), ..self }
    }

    /// Returns the kind of advice that follows the message, or `None` if there is no advice.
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
