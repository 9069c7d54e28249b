//! What every target checks. Each gives a prefix that leads to its reader.

use std::io::Read;

use life_frontend::{Overrides, Wording};
use life_io::{Document, Format, Reader};

/// Reading never panics, and whatever is read survives being written and read again.
pub fn check(prefix: &[u8], bytes: &[u8]) {
    let Ok(document) = Reader::new().with_memory_limit(64 << 20).read(prefix.chain(bytes)) else {
        return;
    };
    check_round_trip(&document, Format::Macrocell);
    if document.pattern().population() < 10_000 {
        check_round_trip(&document, Format::Rle);
    }
    check_on_a_torus(document);
}

/// A document that has a size of its own keeps all its cells on a torus of that size.
fn check_on_a_torus(document: Document) {
    let overrides = Overrides::parse(Wording::COMMAND, None, None, Some("wrap")).unwrap();
    let population = document.pattern().population();
    let Ok(torus) = overrides.apply(document) else { return };
    assert_eq!(torus.pattern().population(), population);
    if let Some(live) = torus.pattern().bounds() {
        assert_eq!(torus.config().topology().extent().intersection(live), Some(live));
    }
}

fn check_round_trip(document: &Document, format: Format) {
    let mut text = Vec::new();
    life_io::write(document, format, &mut text).unwrap();
    let copy = life_io::read(&text[..]).unwrap();
    assert_eq!(copy.pattern(), document.pattern());
    assert_eq!(copy.config(), document.config());
    assert_eq!(copy.generation(), document.generation());
    assert_eq!(copy.comments(), document.comments());
}
