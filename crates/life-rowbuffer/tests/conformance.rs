//! Tests the `rowbuffer` engine against the reference implementation.

#[test]
fn conforms() {
    life_conformance::assert_conforms(&life_rowbuffer::factory());
}

#[test]
fn the_textbook_conforms() {
    life_conformance::check_step(life_rowbuffer::textbook::game_of_life).unwrap();
}
