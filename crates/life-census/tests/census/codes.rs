//! Tests of soup generation and apgcode encoding.

use life_census::{apgcode, soup};
use life_core::{ErrorKind, Pattern, Point, Rule};

use crate::support::{engine, pattern, together};

/// Each expected value is a checksum of the soup that apgsearch 5.2 generates: the sum of x × y²
/// over its live cells, with coordinates starting at 1.
#[test]
fn each_symmetry_gives_apgsearchs_soup() {
    for (symmetry, expected) in [
        ("C1", 97206),
        ("C2_1", 1730464),
        ("C2_2", 1809671),
        ("C2_4", 1942479),
        ("C4_1", 2534944),
        ("C4_4", 2843775),
        ("D2_+1", 683628),
        ("D2_+2", 743276),
        ("D2_x", 105412),
        ("D4_+1", 2441280),
        ("D4_+2", 2599806),
        ("D4_+4", 2833545),
        ("D4_x1", 2598816),
        ("D4_x4", 2916342),
        ("D8_1", 2626304),
        ("D8_4", 3004188),
    ] {
        let cells =
            soup(&format!("soup:{symmetry}:k_life0")).unwrap().move_to(Point::new(1, 1)).unwrap();
        assert_eq!(
            cells.cells().map(|cell| cell.x * cell.y * cell.y).sum::<i64>(),
            expected,
            "{symmetry}"
        );
    }
    let right_half =
        |name: &str| Pattern::from_cells(soup(name).unwrap().cells().filter(|cell| cell.x >= 0));
    assert_eq!(right_half("soup:C2_2:l_a"), soup("soup:C1:l_a"));
    for wrong in ["soup:C1", "soup:C1:", "soup:C3:a", "C1:a"] {
        assert_eq!(soup(wrong).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn a_code_is_the_same_in_every_phase_and_orientation() {
    for code in [
        "xs4_33",
        "xp2_7e",
        "xq4_6frc",
        "xp15_4r4z4r4",
        "xs8_33yz33",
        "xs8_33yz033",
        "xs8_33yzy133",
    ] {
        let mut life = engine("B3/S23", &pattern(code));
        for _ in 0..8 {
            life.step().unwrap();
            let turned = life.snapshot().unwrap().rotate_clockwise().unwrap();
            life.load(&turned).unwrap();
            let found = apgcode(&turned.flip_left_right().unwrap(), Rule::LIFE).unwrap();
            assert_eq!(found, code);
        }
    }
}

#[test]
fn a_non_periodic_pattern_has_no_code() {
    for (cells, kind) in [
        (pattern("acorn"), ErrorKind::InvalidInput),
        (pattern("2o$o!"), ErrorKind::InvalidInput),
        (Pattern::default(), ErrorKind::InvalidInput),
        (together(&[("block", 0, 0), ("block", 1 << 40, 0)]), ErrorKind::OutOfRange),
    ] {
        assert_eq!(apgcode(&cells, Rule::LIFE).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_code_has_up_to_10000_cells_and_as_many_on_a_side() {
    let blocks = |count: i64| {
        let parts: Vec<_> = (0..count).map(|n| ("block", n % 50 * 4, n / 50 * 4)).collect();
        apgcode(&together(&parts), Rule::LIFE)
    };
    assert!(blocks(2500).unwrap().starts_with("xs10000_"));
    assert_eq!(blocks(2501).unwrap_err().kind(), ErrorKind::OutOfRange);

    let two_blocks = |x| apgcode(&together(&[("block", 0, 0), ("block", x, 0)]), Rule::LIFE);
    assert!(two_blocks(9998).is_ok());
    assert_eq!(two_blocks(9999).unwrap_err().kind(), ErrorKind::OutOfRange);
}
