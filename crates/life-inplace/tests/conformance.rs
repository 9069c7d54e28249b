//! Tests both in-place encodings against the reference implementation.

use life_conformance::assert_conforms;

#[test]
fn the_parity_encoding_conforms() {
    assert_conforms(&life_inplace::factory());
}

#[test]
fn the_signed_encoding_conforms() {
    assert_conforms(&life_inplace::signed_factory());
}

#[test]
fn the_textbook_conforms() {
    life_conformance::check_step(life_inplace::textbook::game_of_life).unwrap();
    life_conformance::check_step(life_inplace::textbook::game_of_life_signed).unwrap();
}
