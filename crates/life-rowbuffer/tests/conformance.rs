//! The engine against the reference.

#[test]
fn conforms() {
    life_conformance::assert_conforms(&life_rowbuffer::factory());
}
