//! Checks that the fast path for counting objects gives the same results as the general `census`
//! function.

use std::ops::ControlFlow;

use life_core::{Config, Grid, Pattern, Point, Rule};
use life_io::Document;

use super::{FastCensus, take_island};
use crate::cells::square;
use crate::{DEFAULT_GENERATIONS, Object, Symmetry, census};

/// Asserts that `fast` finds the same objects in `cells` as the general `census` function does.
/// Returns `true` if `fast` finished on its fast path, without falling back to the slower method.
fn check(fast: &mut FastCensus, rule: Rule, cells: &[Point]) -> bool {
    let mut codes = Vec::new();
    let poll = &mut |_| ControlFlow::Continue(());
    let used_fast_path = fast.census(cells, &mut codes, poll).unwrap();

    let mut engine = life_sparse::factory().build(&Config::plane().with_rule(rule)).unwrap();
    engine.load(&Pattern::from_cells(cells.iter().copied()).unwrap()).unwrap();
    let plain = census(&mut engine, DEFAULT_GENERATIONS).unwrap();
    assert_eq!(Object::tally(codes), plain.objects(), "{rule} {cells:?}");
    used_fast_path
}

fn cells_of(text: &str, x: i64, y: i64) -> Vec<Point> {
    let document: Document = text.parse().unwrap();
    document.pattern().move_to(Point::new(x, y)).unwrap().cells().collect()
}

#[test]
fn soups_have_the_same_census() {
    for (rule, symmetry, count) in [
        ("B3/S23", "C1", 150),
        ("B3/S23", "D8_1", 60),
        ("B36/S125", "C2_4", 40),
        ("B368/S245", "C1", 40),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let symmetry: Symmetry = symmetry.parse().unwrap();
        let mut fast = FastCensus::new(rule).unwrap();
        let mut fast_soups = 0;
        for number in 0..count {
            let mut soup = Vec::new();
            symmetry.fill(&format!("test{number}"), &mut soup);
            if check(&mut fast, rule, &soup) {
                fast_soups += 1;
            }
        }
        assert!(fast_soups > count * 3 / 4, "{rule} {symmetry}: {fast_soups}");
    }
}

/// The fast path removes an isolated spaceship from the simulation and only tracks its position.
/// Each spaceship here starts far enough from an obstacle to be removed. The fast path must restore
/// it before it reaches the obstacle, or the collision will be missed.
#[test]
fn a_removed_ship_still_collides_with_obstacles() {
    const GLIDER: &str = "bo$2bo$3o!";
    const LWSS: &str = "o2bo$4bo$o3bo$b4o!";
    const PENTADECATHLON: &str = "xp15_4r4z4r4";

    let mut fast = FastCensus::new(Rule::LIFE).unwrap();
    for (ship, target, x, y) in [
        (GLIDER, "2o$2o!", 200, 200),
        (GLIDER, PENTADECATHLON, 200, 200),
        (GLIDER, "3o$o$bo!", 300, 301),
        (LWSS, "3o!", 300, 1),
    ] {
        let mut cells = [cells_of(ship, 0, 0), cells_of(target, x, y)].concat();
        for _ in 0..4 {
            assert!(check(&mut fast, Rule::LIFE, &cells), "{ship} {target}");
            for cell in &mut cells {
                *cell = Point::new(-cell.y, cell.x);
            }
        }
    }
}

#[test]
fn ships_that_fly_off_and_oscillators_take_the_fast_path() {
    let mut fast = FastCensus::new(Rule::LIFE).unwrap();
    for code in ["xp4_37bkic", "xp15_4r4z4r4", "xq4_153", "xq4_6frc", "xq4_27deee6"] {
        let cells = [cells_of(code, 0, 0), cells_of("2o$2o!", 40, 90)].concat();
        assert!(check(&mut fast, Rule::LIFE, &cells), "{code}");
    }
}

#[test]
fn an_island_has_the_cells_within_two_of_each_other() {
    let start = Point::new(10, 10);
    for other in square(start, 6).filter(|&other| other != start) {
        let mut ash = Grid::new(20, 20).unwrap();
        ash.set(10, 10, true);
        ash.set(other.x as usize, other.y as usize, true);
        let mut island = Vec::new();
        take_island(&mut ash, start, &mut island);
        let is_near = square(start, 2).any(|near| near == other);
        assert_eq!(island, if is_near { vec![start, other] } else { vec![start] });
        assert_eq!(ash.population() == 0, is_near);
    }
}
