//! Tests of patterns that are easy to misclassify, and of properties that every census result must
//! have.

use std::ops::ControlFlow;

use life_analysis::Fate;
use life_census::{Census, Description, GrowthKind, census, describe};
use life_core::{Config, ErrorKind, Pattern, Point};

use crate::support::{census_of, engine, listed, pattern, together};

/// A rake (a spaceship that emits gliders), followed at a distance by a spaceship that destroys
/// those gliders.
const RAKE_AND_ESCORT: &str = "\
    2b4o$bo3bo$5bo$bo2bo4$3o$2bo$bo3$5b3o$7bo$6bo3$10b3o$12bo$11bo3$15b3o$17bo$16bo3$20b3o$22bo$\
    21bo3$25b3o$27bo$26bo3$30b3o$32bo$31bo3$35b3o$37bo$36bo3$40b3o$42bo$41bo3$45b3o$47bo$46bo3$5\
    0b3o$52bo$51bo3$55b3o$57bo$56bo3$60b3o$62bo$61bo3$65b3o$67bo$66bo3$70b3o$72bo$71bo3$75b3o$77\
    bo$76bo3$80b3o$82bo$81bo2$112b2o5b4o$85b3o22b2ob2o3bo3bo$87bo22b4o8bo$86bo24b2o5bo2bo2$109bo\
    $90b3o15b2o8b2o$92bo14bo9bo2bo$91bo16b5o4bo2bo$109b4o3b2ob2o$112bo4b2o$95b3o$97bo$96bo$119b4\
    o$101bo2bo13bo3bo$105bo16bo$101bo3bo12bo2bo$102b4o!";

const FIGURE_EIGHT: &str = "xp8_gk2gb3z11";

fn within(cells: &Pattern, generations: u64) -> Census {
    census(&mut engine("B3/S23", cells), generations).unwrap()
}

fn described(cells: &Pattern, max_generations: Option<u64>) -> Description {
    let poll = &mut |_| ControlFlow::Continue(());
    describe(&mut engine("B3/S23", cells), max_generations, poll).unwrap()
}

fn union(a: &Pattern, b: &Pattern) -> Pattern {
    Pattern::from_cells(a.cells().chain(b.cells())).unwrap()
}

fn facing_guns(gap: i64) -> Pattern {
    let gun = pattern("gosper-gun");
    union(&gun, &gun.flip_left_right().unwrap().move_to(Point::new(gap, 0)).unwrap())
}

fn blocks(side: i64, spacing: i64) -> Pattern {
    let is_in_a_block = |at: &i64| at % spacing < 2;
    let lines = || (0..side * spacing).filter(is_in_a_block);
    Pattern::from_cells(lines().flat_map(|y| lines().map(move |x| Point::new(x, y)))).unwrap()
}

#[test]
fn guns_that_shoot_each_others_gliders_down_are_an_oscillator() {
    for max_generations in [None, Some(1200), Some(5000)] {
        let description = described(&facing_guns(565), max_generations);
        let cycle = description.analysis().cycle().unwrap();
        assert_eq!((cycle.start(), cycle.period()), (1093, 60));
        assert_eq!(description.census().unwrap().settles_at(), Some(1093));
    }
}

#[test]
fn growth_that_stops_after_the_limit_is_not_reported() {
    for cells in [
        facing_guns(565 + 15 * 1000),
        together(&[("gosper-gun", 0, 0), ("glider", -30_000, -30_000)]),
        together(&[("gosper-gun", 0, 0), ("block", 1_000_014, 1_000_000)]),
    ] {
        let found = within(&cells, 1000);
        assert_eq!(found.growth(), None);
        assert!(listed(found.objects()).contains("PATHOLOGICAL=1"), "{found:?}");
    }
}

#[test]
fn a_glider_destroys_a_gun() {
    let cells = together(&[("glider", -300, -300), ("gosper-gun", 0, 0)]);
    let ash = census_of(&cells);
    assert!(ash.growth().is_none() && listed(ash.objects()).contains("xq4_153=44"), "{ash:?}");
    let mut life = engine("B3/S23", &cells);
    life.advance(ash.settles_at().unwrap()).unwrap();
    assert_eq!(life.population(), 339);
}

#[test]
fn a_rake_with_its_escort_is_one_spaceship() {
    let cells = pattern(RAKE_AND_ESCORT);
    let ash = census_of(&cells);
    let description = described(&cells, None);
    assert_eq!(description.analysis().fate(), Fate::Spaceship);
    assert_eq!(listed(ash.objects()), format!("{}=1", description.apgcode().unwrap()));
    assert!(ash.objects()[0].apgcode().starts_with("xq20_"));
}

#[test]
fn ships_on_one_path_are_separate_objects() {
    let copperhead = pattern("copperhead");
    let lwss = pattern("lwss").rotate_clockwise().unwrap().move_to(Point::new(2, -12)).unwrap();
    let found = within(&union(&copperhead, &lwss), 0);
    assert_eq!(listed(found.objects()), "xq10_o5995ozes88sezw33=1 xq4_6frc=1");
    assert_eq!(found.settles_at(), Some(0));
}

#[test]
fn a_ship_behind_one_of_several_parts_is_counted_too() {
    let lwss = pattern("lwss").flip_left_right().unwrap();
    let glider = pattern("glider").translate(-200, -300).unwrap();
    for behind in [lwss.translate(-200, 50).unwrap(), glider] {
        let found = within(&union(&pattern(RAKE_AND_ESCORT), &behind), 0);
        assert_eq!((found.settles_at(), found.objects().len()), (Some(0), 2), "{found:?}");
    }
}

#[test]
fn settled_components_are_counted_in_an_unsettled_pattern() {
    let far_off = [("pulsar", 5000, 0), (FIGURE_EIGHT, 5000, 50), ("glider", 9000, 9000)];
    let doomed = [("glider", -9000, 5000), ("block", -4000, 10_000)];
    let cells = together(&[&[("acorn", 0, 0)][..], &far_off, &doomed].concat());
    let found = within(&cells, 0);
    assert_eq!(found.settles_at(), None);
    let names: Vec<_> = found.objects().iter().map(|it| (it.name().unwrap(), it.count())).collect();
    assert_eq!(names, [("unidentified", 1), ("pulsar", 1), ("figure eight", 1), ("glider", 1)]);

    let description = described(&cells, Some(0));
    assert_eq!((description.census(), description.settled_parts()), (None, Some(found.objects())));
}

#[test]
fn a_large_still_life_is_counted_within_the_memory_limit_or_refused() {
    let cells = blocks(100, 3);
    assert_eq!(described(&cells, None).analysis().fate(), Fate::StillLife);
    assert_eq!(listed(census_of(&cells).objects()), "xs4_33=10000");

    let mut small =
        life_sparse::factory().build(&Config::plane().with_memory_limit(4 << 20)).unwrap();
    small.load(&cells).unwrap();
    assert_eq!(census(&mut small, 1000).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn every_built_in_pattern_and_all_its_ash_have_names() {
    // Skip the replicator, which needs a different rule. `growth.rs` checks that its code has a
    // name.
    for name in life_io::names().filter(|&name| name != "replicator") {
        for object in census_of(&pattern(name)).objects() {
            assert!(object.name().is_some() && object.apgcode() != "PATHOLOGICAL", "{name}");
        }
    }
}

/// Generates `count` pseudo-random scenes. Each has two or three built-in patterns, randomly
/// rotated and placed near paths that lead to the origin.
fn collisions_and_fleets(count: u64) -> impl Iterator<Item = Pattern> {
    const NAMES: [&str; 8] =
        ["glider", "glider", "lwss", "hwss", "copperhead", "gosper-gun", "pulsar", "eater"];

    let mut state = 289_u64;
    let mut below = move |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % limit) as i64
    };
    (0..count).map(move |_| {
        let mut cells = Pattern::default();
        for _ in 0..2 + below(2) {
            let name = NAMES[below(NAMES.len() as u64) as usize];
            let distance = below(150);
            let back = match name {
                "lwss" | "hwss" => Point::new(2 * distance, 0),
                "copperhead" => Point::new(0, distance),
                _ => Point::new(-distance - 14, -distance),
            };
            let mut part = pattern(name).translate(back.x + below(9), back.y + below(9)).unwrap();
            for _ in 0..below(4) {
                part = Pattern::from_cells(part.cells().map(|at| Point::new(-at.y, at.x))).unwrap();
            }
            cells = union(&cells, &part);
        }
        cells
    })
}

fn has_verdict(census: &Census) -> bool {
    census.settles_at().is_some() || census.growth().is_some()
}

#[test]
fn a_longer_run_keeps_a_verdict_and_info_agrees() {
    let mut verdicts = 0;
    for cells in collisions_and_fleets(16) {
        let mut first_verdict = None;
        for generations in [0, 300, 1100, 2500] {
            let found = within(&cells, generations);
            if has_verdict(&found) {
                first_verdict.get_or_insert(found.clone());
            }
            assert!(first_verdict.as_ref().is_none_or(|first| *first == found), "{cells:?}");
        }
        let description = described(&cells, Some(2500));
        assert_eq!(description.census(), first_verdict.as_ref(), "{cells:?}");
        if let Some(cycle) = description.analysis().cycle() {
            assert_eq!(description.census().unwrap().settles_at(), Some(cycle.start()));
        }
        verdicts += usize::from(first_verdict.is_some());
    }
    assert!(verdicts >= 8, "{verdicts}");
}

#[test]
fn a_later_start_keeps_a_verdict_and_the_verdict_is_true() {
    let mut guns = 0;
    for cells in collisions_and_fleets(16) {
        let early = within(&cells, 2048);
        let mut life = engine("B3/S23", &cells);
        life.advance(777).unwrap();
        let late = census(&mut life, 2048).unwrap();
        if let Some(generation) = early.settles_at() {
            assert_eq!(late.objects(), early.objects(), "{cells:?}");
            assert_eq!(late.settles_at(), Some(generation.max(777)));
            life.advance(5000).unwrap();
            assert_eq!(census(&mut life, 0).unwrap().objects(), early.objects(), "{cells:?}");
        }
        if let Some(growth) = early.growth() {
            assert_eq!(late.growth(), Some(growth), "{cells:?}");
            guns += usize::from(growth.kind() == GrowthKind::Gun);
            life.advance(10_000).unwrap();
            let before = life.population();
            life.advance(growth.period().unwrap()).unwrap();
            assert!(life.population() > before, "{cells:?}");
        }
    }
    assert!(guns > 0);
}
