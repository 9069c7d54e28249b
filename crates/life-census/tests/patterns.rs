//! Soups, codes, and the census of one pattern.

use std::ops::ControlFlow;

use life_census::{
    Census, DEFAULT_GENERATIONS, GrowthKind, Object, apgcode, ash_bounds, census, census_with,
    describe, soup,
};
use life_core::{Config, Edges, Engine, ErrorKind, Pattern, Point, Rule};
use life_io::{Document, named};

fn pattern(text: &str) -> Pattern {
    named(text).or_else(|_| text.parse::<Document>()).unwrap().pattern().clone()
}

fn engine(rule: &str, pattern: &Pattern) -> Box<dyn Engine> {
    let config = Config::plane().with_rule(rule.parse().unwrap());
    let mut engine = life_sparse::factory().build(&config).unwrap();
    engine.load(pattern).unwrap();
    engine
}

fn census_of(pattern: &Pattern) -> Census {
    census(&mut engine("B3/S23", pattern), DEFAULT_GENERATIONS).unwrap()
}

fn listed(objects: &[Object]) -> String {
    let entries: Vec<_> =
        objects.iter().map(|object| format!("{}={}", object.apgcode(), object.count())).collect();
    entries.join(" ")
}

fn together(parts: &[(&str, i64, i64)]) -> Pattern {
    let cells = parts.iter().flat_map(|&(text, x, y)| {
        pattern(text).move_to(Point::new(x, y)).unwrap().cells().collect::<Vec<_>>()
    });
    Pattern::from_cells(cells).unwrap()
}

/// The sums are of x × y², counted from 1, over the soups of apgsearch 5.2.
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
fn what_does_not_come_back_has_no_code() {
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
fn the_methuselahs_settle_as_is_known() {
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
        ("pentadecathlon", "xp15_4r4z4r4=1"),
        ("bo4bo$2bo4bo$3o2b3o!", "xq4_153=2"),
    ] {
        assert_eq!(listed(census_of(&pattern(cells)).objects()), objects, "{cells}");
    }
}

/// The population is the same for 4000 generations before each of these collisions.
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
fn growth_is_named_and_the_ash_beside_it_is_counted() {
    let gun = census_of(&together(&[("gosper-gun", 0, 0), ("pulsar", -40, -40)]));
    let growth = gun.growth().unwrap();
    assert_eq!(
        (growth.kind(), growth.period(), gun.settles_at()),
        (GrowthKind::Gun, Some(30), None)
    );
    assert_eq!(listed(growth.output()), "xq4_153=1");
    assert!(
        matches!(gun.objects(), [pulsar, gun] if pulsar.name() == Some("pulsar") && gun.apgcode().starts_with("yl30_1_5_"))
    );

    let two_engines = census_of(&pattern("8ob5o3b3o6b7ob5o!"));
    assert_eq!(two_engines.growth().unwrap().kind(), GrowthKind::Linear);
    assert!(
        listed(two_engines.objects()).contains("yl144_1_16_afb5f3db909e60548f086e22ee3353ac=2")
    );
}

#[test]
fn what_cannot_be_cut_up_is_one_object() {
    let start = soup("soup:C1:a").unwrap();
    for (rule, cells, generations, code) in [
        ("B2/S", start.clone(), DEFAULT_GENERATIONS, "zz_EXPLOSIVE"),
        ("B1357/S1357", start, DEFAULT_GENERATIONS, "zz_"),
        ("B3/S23", pattern("acorn"), 3000, "PATHOLOGICAL"),
    ] {
        let mut life = engine(rule, &cells);
        let found = census(&mut life, generations).unwrap();
        assert!(
            matches!(found.objects(), [whole] if whole.apgcode().starts_with(code)),
            "{found:?}"
        );
        assert_eq!((life.generation(), life.snapshot().unwrap()), (0, cells));
    }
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

#[test]
fn a_description_has_the_code_and_the_heat() {
    for (name, code, heat) in [
        ("block", "xs4_33", None),
        ("blinker", "xp2_7", Some(4.0)),
        ("pentadecathlon", "xp15_4r4z4r4", Some(22.4)),
    ] {
        let poll = &mut |_| ControlFlow::Continue(());
        let description = describe(&mut engine("B3/S23", &pattern(name)), None, poll).unwrap();
        assert_eq!((description.apgcode(), description.heat()), (Some(code), heat));
    }
}

#[test]
fn the_frame_leaves_out_only_ships_that_have_escaped() {
    let right_edge = |parts: &[(&str, i64, i64)]| {
        ash_bounds(&engine("B3/S23", &together(parts))).unwrap().unwrap().last().x
    };
    assert_eq!(right_edge(&[("block", 0, 0), ("glider", 500, 500)]), 1);
    assert_eq!(right_edge(&[("block", 0, 0), ("glider", 20, 20)]), 22);
    assert_eq!(right_edge(&[("block", 0, 0), ("3o$o$bo!", 500, 500)]), 502);
    assert_eq!(right_edge(&[("glider", 0, 0), ("glider", 500, 0)]), 502);
}

#[test]
fn a_gun_whose_stream_will_be_eaten_settles() {
    let mut life = engine("B3/S23", &pattern("gosper-gun"));
    life.advance(3000).unwrap();
    // An eater in the stream's lane, in the place that swallows it.
    let first_glider = life.bounds().unwrap().last();
    let lane = |shift: i64| {
        together(&[("gosper-gun", 0, 0), ("eater", first_glider.x + shift, first_glider.y)])
    };
    let eaten = (-2..=2).map(|shift| census_of(&lane(shift))).filter(|ash| ash.growth().is_none());
    assert!(eaten.map(|ash| ash.settles_at()).any(|generation| generation > Some(2900)));
}

#[test]
fn a_late_collision_is_no_growth() {
    for shift in -3..=3 {
        let cells = together(&[("glider", 0, 0), ("block", 3000 + shift, 3000)]);
        let ash = census(&mut engine("B3/S23", &cells), 20_000).unwrap();
        assert!(ash.settles_at() > Some(11_000), "{shift}: {ash:?}");
    }
}
