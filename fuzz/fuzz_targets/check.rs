//! What every target checks. Each gives a prefix that leads to its reader.

use std::io::Read;

use life_io::{Format, Reader};

/// Reading never panics, and whatever is read survives being written and read again.
pub fn check(prefix: &[u8], bytes: &[u8]) {
    let Ok(document) = Reader::new().with_memory_limit(64 << 20).read(prefix.chain(bytes)) else {
        return;
    };
    let is_small = document.pattern().population() < 10_000;
    for format in [Format::Macrocell].into_iter().chain(is_small.then_some(Format::Rle)) {
        let mut text = Vec::new();
        life_io::write(&document, format, &mut text).unwrap();
        let copy = life_io::read(&text[..]).unwrap();
        assert_eq!((copy.pattern(), copy.config()), (document.pattern(), document.config()));
        assert_eq!(
            (copy.generation(), copy.comments()),
            (document.generation(), document.comments())
        );
    }
}
