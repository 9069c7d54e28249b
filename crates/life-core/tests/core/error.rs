use std::io;

use life_core::{Error, ErrorKind};

#[test]
fn context_keeps_the_kinds() {
    let error = Error::from(io::Error::new(io::ErrorKind::NotFound, "gone")).context("a.rle");
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::NotFound)));
    assert_eq!(error.to_string(), "a.rle: gone");
}
