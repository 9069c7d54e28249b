//! The error type of all commands, and functions that print messages to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use life_engines::ErrorKind;
use life_frontend::printable;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input was invalid, or one of the command's checks failed. Holds the message to print.
    Error(String),
    /// An error whose message has already been printed.
    Reported,
    /// Invalid usage, such as options that cannot be combined.
    Usage(String),
    Interrupted,
}

impl Failure {
    pub(crate) fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// Converts `error` to a failure, appending `advice` to the message if the error is of `kind`.
    pub(crate) fn with_advice(error: life_engines::Error, kind: ErrorKind, advice: &str) -> Self {
        if error.kind() == kind {
            Self::error(format_args!("{error}; {advice}"))
        } else {
            error.into()
        }
    }

    /// If this is a `Failure::Error`, prints its message immediately, so that the caller can print
    /// advice after it. Returns a failure that has the same exit code but does not print the
    /// message again.
    pub(crate) fn report_now(self) -> Self {
        match self {
            Self::Error(message) => {
                say(format_args!("error: {message}"));
                Self::Reported
            }
            other => other,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        if let Self::Error(message) | Self::Usage(message) = &self {
            say(format_args!("error: {message}"));
        }
        match self {
            Self::Error(_) | Self::Reported => ExitCode::from(1),
            Self::Usage(_) => ExitCode::from(2),
            Self::Interrupted => ExitCode::from(INTERRUPTED),
        }
    }
}

impl From<life_engines::Error> for Failure {
    fn from(error: life_engines::Error) -> Self {
        match error.kind() {
            ErrorKind::Interrupted => Self::Interrupted,
            ErrorKind::MemoryLimit => Self::error(format_args!("{error} (see --max-memory)")),
            _ => Self::error(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::error(error)
    }
}

/// Writes `message` to stderr, replacing control characters so that text from a file or another
/// program cannot send escape sequences to the terminal.
pub(crate) fn say(message: impl Display) {
    for line in message.to_string().split('\n') {
        // A failure to write to stderr cannot be reported anywhere, so ignore it.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

pub(crate) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}
