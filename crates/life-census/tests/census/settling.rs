//! Tests of the census on patterns that settle.

use std::ops::ControlFlow;

use life_census::{census, census_with};
use life_core::{Config, Edges, ErrorKind};

use crate::support::{census_of, engine, listed, pattern, together};

#[test]
fn methuselahs_match_their_known_census() {
    for (name, generation, objects) in [
        (
            "r-pentomino",
            1103,
            "xs4_33=8 xq4_153=6 xp2_7=4 xs6_696=4 xs5_253=1 xs6_356=1 xs7_2596=1",
        ),
        (
            "acorn",
            5206,
            "xp2_7=41 xs4_33=34 xs6_696=30 xq4_153=13 xs5_253=8 xs7_2596=5 xs6_356=3 xs6_25a4=2 xs8_6996=2 xs8_69ic=1",
        ),
        ("diehard", 130, ""),
    ] {
        let ash = census_of(&pattern(name));
        assert_eq!(
            (ash.settles_at(), listed(ash.objects())),
            (Some(generation), objects.to_owned())
        );
    }
}

#[test]
fn ash_is_cut_into_its_smallest_independent_parts() {
    for (cells, objects) in [
        ("2ob2o$2ob2o!", "xs4_33=2"),
        ("3o$bo!", "xp2_7=4"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "xs4_33=4"),
        ("beacon", "xp2_318c=1"),
        ("xs6_39c", "xs6_39c=1"),
        ("xs10_32qr", "xs10_32qr=1"),
        ("2o$2o2$2o$2o2$4o$o2bo!", "xs10_32qr=1 xs4_33=1"),
        ("pentadecathlon", "xp15_4r4z4r4=1"),
        ("bo4bo$2bo4bo$3o2b3o!", "xq4_153=2"),
    ] {
        assert_eq!(listed(census_of(&pattern(cells)).objects()), objects, "{cells}");
    }
}

/// The population is constant for about 4000 generations before each of these collisions.
#[test]
fn a_glider_on_its_way_to_something_has_not_settled() {
    let eaten = census_of(&together(&[("glider", 0, 0), ("eater", 1000, 1000)]));
    assert!(eaten.settles_at() > Some(3900));
    assert_eq!(listed(eaten.objects()), "xs7_178c=1");

    let head_on = census_of(&together(&[("glider", 0, 0), ("3o$o$bo!", 2000, 2000)]));
    assert!(head_on.settles_at() > Some(3900));

    let miss = census_of(&together(&[("glider", 0, 0), ("block", 1000, 1020)]));
    assert_eq!((miss.settles_at(), miss.objects().len()), (Some(0), 2));
}

#[test]
fn a_census_is_refused_on_a_board_and_can_be_interrupted() {
    let mut board = life_sparse::factory().build(&Config::board(9, 9, Edges::Wrap)).unwrap();
    assert_eq!(census(&mut board, 9).unwrap_err().kind(), ErrorKind::Unsupported);
    let stopped =
        census_with(
            &mut engine("B3/S23", &pattern("acorn")),
            9999,
            &mut |_| ControlFlow::Break(()),
        );
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
}

/// Tries every sideways offset of the target, from a clear miss on one side of the spaceship's path
/// to a clear miss on the other.
#[test]
fn a_ship_is_counted_only_if_it_gets_past() {
    for lane in -12..=12 {
        for (ship, target, x, y) in [
            ("glider", "beehive", 100 + lane, 100),
            ("glider", "3o$o$bo!", 200 + lane, 200),
            ("lwss", "blinker", -200, lane),
        ] {
            let mut life = engine("B3/S23", &together(&[(ship, 0, 0), (target, x, y)]));
            let foreseen = census(&mut life, 20_000).unwrap();
            life.advance(500).unwrap();
            let afterwards = census(&mut life, 20_000).unwrap();
            assert_eq!(foreseen.objects(), afterwards.objects(), "{ship} {target} {lane}");
            assert!(afterwards.settles_at() >= Some(500));
        }
    }
}

#[test]
fn a_census_is_written_as_csv() {
    let mut text = Vec::new();
    census_of(&together(&[("block", 0, 0), ("block", 9, 0), ("xp2_7", 0, 9)]))
        .write_csv(&mut text)
        .unwrap();
    assert_eq!(text, b"apgcode,count,name\nxs4_33,2,block\nxp2_7,1,blinker\n");
}

#[test]
fn object_separation_depends_on_the_rule() {
    // This object is a block on a table. In a rule with no births, the table is stable without the
    // block, so they count as two objects.
    let mut life = engine("B/S23", &pattern("xs10_32qr"));
    let ash = census(&mut life, 1000).unwrap();
    assert_eq!(listed(ash.objects()), "xs4_33=1 xs6_9f=1");
}

#[test]
fn oscillators_settle_though_their_common_period_is_too_long_to_see() {
    let figure_eight = "xp8_gk2gb3z11";
    let cells = together(&[("pentadecathlon", 0, 0), (figure_eight, 40, 0)]);
    let ash = census(&mut engine("B3/S23", &cells), 100).unwrap();
    assert_eq!((ash.settles_at(), ash.objects().len()), (Some(0), 2));
}

/// In a rule with birth on two neighbours, a single cell of one piece can suppress a birth next to
/// another piece.
#[test]
fn a_census_is_the_same_upside_down() {
    for seed in 0..60 {
        let soup = life_core::Soup::new(12, 12).with_seed(seed).pattern().unwrap();
        let objects = [soup.flip_top_bottom().unwrap(), soup]
            .map(|cells| listed(census(&mut engine("B2-a/S12", &cells), 2000).unwrap().objects()));
        assert_eq!(objects[0], objects[1], "seed {seed}");
    }
}
