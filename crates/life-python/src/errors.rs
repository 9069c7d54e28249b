//! Converts the library's errors to Python exceptions.

use life_engines::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyValueError};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) struct Failure(PyErr);

impl Failure {
    pub(crate) fn value(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match error.kind() {
            ErrorKind::MemoryLimit => PyMemoryError::new_err(message),
            ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(message),
            ErrorKind::Io => os_error(&error, message),
            _ => PyValueError::new_err(message),
        })
    }
}

/// Converts an I/O error to an `OSError`. Python selects the subclass, such as `FileNotFoundError`,
/// from the OS error code.
fn os_error(error: &Error, message: String) -> PyErr {
    let Some(code) = error.raw_os_error() else {
        let kind = error.io_kind().unwrap_or(std::io::ErrorKind::Other);
        return std::io::Error::new(kind, message).into();
    };
    // Python prints the code itself, so the message need not repeat it.
    let cause = message.trim_end_matches(&format!(" (os error {code})")).to_owned();
    if cfg!(windows) {
        // A Windows error code is not an `errno`. Pass it as the fourth argument, `winerror`, so
        // that Python derives the `errno` from it.
        PyOSError::new_err((code, cause, None::<String>, code))
    } else {
        PyOSError::new_err((code, cause))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
