//! Tests of `describe` and `ash_bounds`.

use std::ops::ControlFlow;

use life_census::{Description, ash_bounds, describe, soup};
use life_core::{Config, Edges, Engine, Point};

use crate::support::{engine, pattern, together};

fn described(engine: &mut dyn Engine, max_generations: Option<u64>) -> Description {
    describe(engine, max_generations, &mut |_| ControlFlow::Continue(())).unwrap()
}

fn on_a_torus(name: &str) -> Box<dyn Engine> {
    let mut torus = life_sparse::factory().build(&Config::board(8, 9, Edges::Wrap)).unwrap();
    torus.load(&pattern(name)).unwrap();
    torus
}

#[test]
fn a_description_has_the_code_and_the_heat() {
    for (name, code, heat) in [
        ("block", "xs4_33", None),
        ("blinker", "xp2_7", Some(4.0)),
        ("pentadecathlon", "xp15_4r4z4r4", Some(22.4)),
    ] {
        let description = described(&mut engine("B3/S23", &pattern(name)), None);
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
fn the_frame_has_a_margin_that_grows_with_the_ash() {
    let keeps_a_glider = |ash_height: i64, glider: &str, x: i64, y: i64| {
        let cells = together(&[("block", 0, 0), ("block", 0, ash_height - 2), (glider, x, y)]);
        ash_bounds(&engine("B3/S23", &cells)).unwrap() == cells.bounds()
    };
    let to_the_north_west = "3o$o$bo!";
    assert!(keeps_a_glider(10, to_the_north_west, -32, -32));
    assert!(!keeps_a_glider(10, to_the_north_west, -33, -32));
    assert!(keeps_a_glider(400, to_the_north_west, -100, -100));
    assert!(!keeps_a_glider(400, to_the_north_west, -100, -101));
}

#[test]
fn the_frame_is_the_whole_box_on_a_board_and_at_the_end_of_the_plane() {
    let cells = together(&[("block", 0, 0), ("glider", 500, 500)]);
    let mut board = life_sparse::factory().build(&Config::board(600, 600, Edges::Dead)).unwrap();
    board.load(&cells).unwrap();
    assert_eq!(ash_bounds(&board), Ok(cells.bounds()));

    let far_out = cells.move_to(Point::new(Point::LIMIT - 503, 0)).unwrap();
    assert_eq!(ash_bounds(&engine("B3/S23", &far_out)), Ok(far_out.bounds()));
}

#[test]
fn on_a_torus_only_what_repeats_as_on_the_plane_has_a_code() {
    assert_eq!(described(&mut on_a_torus("blinker"), None).apgcode(), Some("xp2_7"));
    assert_eq!(described(&mut on_a_torus("glider"), None).apgcode(), None);

    // Three cells in a row are a blinker on the plane, but a still life on a torus of width 3.
    let mut narrow = life_sparse::factory().build(&Config::board(3, 2, Edges::Wrap)).unwrap();
    narrow.load(&pattern("blinker")).unwrap();
    let still = described(&mut narrow, None);
    assert_eq!((still.analysis().cycle().unwrap().period(), still.apgcode()), (1, None));
}

#[test]
fn the_census_continues_after_cycle_detection_ends() {
    let late = together(&[("glider", 0, 0), ("eater", 9000, 9000)]);
    let description = described(&mut engine("B3/S23", &late), None);
    assert!(description.analysis().cycle().is_none());
    assert!(description.census().unwrap().settles_at() > Some(35_000));
}

#[test]
fn the_generation_limit_is_relative_to_the_start() {
    for (rule, name) in [("B3/S23", "gosper-gun"), ("B3/S23", "acorn")] {
        let mut life = engine(rule, &pattern(name));
        life.advance(7).unwrap();
        assert_eq!(described(&mut life, Some(600)).analysis().generation(), 607, "{name}");
    }
}

#[test]
fn an_explosion_is_not_run_to_the_end() {
    for limit in [None, Some(100_000)] {
        let description = described(&mut engine("B2/S", &soup("soup:C1:a").unwrap()), limit);
        assert!(description.analysis().generation() < 5000);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_description_serializes_to_the_expected_json() {
    use serde_json::{json, to_value};

    let glider = described(&mut engine("B3/S23", &together(&[("glider", 5, -7)])), None);
    let expected = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "settles_at": 0, "population_period": null, "population_settles_at": null,
        "final_generation": 0, "final_population": 5, "apgcode": "xq4_153", "heat": 4.0,
        "census": [{"apgcode": "xq4_153", "count": 1, "name": "glider"}], "census_settles_at": 0,
        "settled_parts": null, "interrupted": false,
        "growth": null, "growth_period": null, "gun_output": null,
        "rule": "B3/S23", "universe": {"edges": "none", "width": null, "height": null},
        "generation": 0, "population": 5, "x": 5, "y": -7, "width": 3, "height": 3,
    });
    assert_eq!(to_value(glider).unwrap(), expected);

    let gun = described(&mut engine("B3/S23", &pattern("gosper-gun")), Some(600));
    assert_eq!(to_value(gun).unwrap()["gun_output"], expected["census"]);
    let torus = to_value(described(&mut on_a_torus("block"), None)).unwrap();
    assert_eq!(torus["universe"], json!({"edges": "wrap", "width": 8, "height": 9}));
}

#[test]
fn an_interrupted_description_keeps_partial_results() {
    let mut gun = engine("B3/S23", &pattern("gosper-gun"));
    let poll = &mut |generation| {
        if generation < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let description = describe(&mut gun, Some(1_000_000), poll).unwrap();
    assert!(description.census().unwrap().growth().is_some());
    assert!(description.was_interrupted());
    assert!(description.analysis().population_trend().unwrap().contains("cut short"));
    assert!((5000..1_000_000).contains(&description.analysis().generation()));
}
