use life_core::Soup;

/// The first outputs of SplitMix64 from seed 1. They may never change.
#[test]
fn soups_are_fixed_for_good() {
    let soup = Soup::new(68, 2).grid().unwrap();
    assert_eq!([soup.word(0, 0), soup.word(64, 0)], [0x910a_2dec_8902_5cc1, 0x7]);
    assert_eq!([soup.word(0, 1), soup.word(64, 1)], [0xf893_a2ee_fb32_555e, 0xb]);
    // As fractions of 2^64, those are 0.57, 0.75, 0.97 and 0.44.
    assert_eq!(Soup::new(2, 2).with_density(0.6).grid().unwrap().to_string(), "O.\n.O\n");
    assert_ne!(Soup::new(68, 2).with_seed(2).grid().unwrap(), soup);
    assert_eq!(
        [0.0, 1.0].map(|d| Soup::new(70, 3).with_density(d).grid().unwrap().population()),
        [0, 210]
    );
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&d| Soup::new(1, 1).with_density(d).grid().is_err()));
}
