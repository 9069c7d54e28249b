//! How a command fails, and how it speaks to the user.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use life_engines::ErrorKind;
use life_frontend::printable;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub(crate) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, or a failed check.
    Error(String),
    /// An error that the user has been told of already.
    Said,
    /// Flags that do not go together.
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

    /// `error`, with advice if it is of the `kind` that the advice helps with.
    pub(crate) fn advising(error: life_engines::Error, kind: ErrorKind, advice: &str) -> Self {
        if error.kind() == kind {
            Self::error(format_args!("{error}; {advice}"))
        } else {
            error.into()
        }
    }

    /// Prints the message now, so that advice can follow it. The failure that is returned has the
    /// same exit code, and prints nothing.
    pub(crate) fn said(self) -> Self {
        match self {
            Self::Error(message) => {
                say(format_args!("error: {message}"));
                Self::Said
            }
            other => other,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        if let Self::Error(message) | Self::Usage(message) = &self {
            say(format_args!("error: {message}"));
        }
        match self {
            Self::Error(_) | Self::Said => ExitCode::from(1),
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

/// Writes a line to stderr. Nothing from a file or another program reaches the terminal raw.
pub(crate) fn say(message: impl Display) {
    for line in message.to_string().split('\n') {
        // If stderr is closed, there is nobody to tell.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

pub(crate) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}
