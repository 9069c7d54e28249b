//! Checks shared by the fuzz targets for pattern files. Each target passes a prefix that makes
//! format detection select the reader under test.

use std::io::Read;

use life_frontend::{Overrides, Wording};
use life_io::{Document, Format, Reader};

/// Checks that reading `prefix` followed by `bytes` does not panic, and that any document that is
/// read successfully is unchanged by a write and read round trip.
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

/// Checks that a document that specifies its own size keeps all its live cells when it is converted
/// to a torus of that size.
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
