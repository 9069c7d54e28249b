//! The library's errors as Python's.

use life_engines::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};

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
            // This picks the subclass, such as `FileNotFoundError`.
            ErrorKind::Io => {
                std::io::Error::new(error.io_kind().unwrap_or(std::io::ErrorKind::Other), message)
                    .into()
            }
            _ => PyValueError::new_err(message),
        })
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
