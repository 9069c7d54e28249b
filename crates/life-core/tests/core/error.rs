//! Tests for the conversion of I/O errors to `Error`.

use std::io;

use life_core::{Error, ErrorKind};

#[test]
fn context_keeps_the_kinds() {
    let error = Error::from(io::Error::new(io::ErrorKind::NotFound, "gone")).context("a.rle");
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::NotFound)));
    assert_eq!(error.to_string(), "a.rle: gone");
}

#[test]
fn only_os_errors_have_a_raw_error_code() {
    let from_system = Error::from(io::Error::from_raw_os_error(2)).context("a.rle");
    assert_eq!(from_system.raw_os_error(), Some(2));

    let lookalike = Error::from(io::Error::other("gone (os error 2)"));
    assert_eq!(lookalike.raw_os_error(), None);
}
