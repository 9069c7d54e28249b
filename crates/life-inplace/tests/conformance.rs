//! Both encodings against the reference.

use life_conformance::assert_conforms;

#[test]
fn the_parity_encoding_conforms() {
    assert_conforms(&life_inplace::factory());
}

#[test]
fn the_signed_encoding_conforms() {
    assert_conforms(&life_inplace::signed_factory());
}
