//! Tests for `Soup`, the random board generator.

use life_core::Soup;

/// The expected words are the first outputs of SplitMix64 with seed 1. Seeded boards are part of
/// the stable API, so these values must never change.
#[test]
fn seeded_soups_never_change() {
    let soup = Soup::new(68, 2).grid().unwrap();
    assert_eq!([soup.word(0, 0), soup.word(64, 0)], [0x910a_2dec_8902_5cc1, 0x7]);
    assert_eq!([soup.word(0, 1), soup.word(64, 1)], [0xf893_a2ee_fb32_555e, 0xb]);
    // As fractions of 2^64, the first four outputs are 0.57, 0.75, 0.97 and 0.44.
    assert_eq!(Soup::new(2, 2).with_density(0.6).grid().unwrap().to_string(), "O.\n.O\n");
    assert_ne!(Soup::new(68, 2).with_seed(2).grid().unwrap(), soup);
    assert_eq!(
        [0.0, 1.0].map(|d| Soup::new(70, 3).with_density(d).grid().unwrap().population()),
        [0, 210]
    );
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&d| Soup::new(1, 1).with_density(d).grid().is_err()));
}
