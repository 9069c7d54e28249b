//! Tests of how `auto` selects an engine and skips repeating generations on a finite board.

use std::ops::ControlFlow;

use life_engines::io::named;
use life_engines::{Config, Edges, Engine, Pattern, Point, Registry, Soup};

fn load(name: &str, config: &Config, pattern: &Pattern) -> Box<dyn Engine> {
    let mut life = Registry::builtin().build(name, config).unwrap();
    life.load(pattern).unwrap();
    life
}

fn glider() -> Pattern {
    named("glider").unwrap().pattern().move_to(Point::ORIGIN).unwrap()
}

#[test]
fn a_glider_on_a_torus_reaches_any_generation() {
    for (width, height) in [(8, 8), (31, 17), (300, 256)] {
        let config = Config::board(width, height, Edges::Wrap);
        let mut life = load("auto", &config, &glider());
        life.advance(1 << 60).unwrap();

        let moved = |at: i64, side: usize| (at + (1 << 58)) % side as i64;
        let cells = glider()
            .cells()
            .map(|at| Point::new(moved(at.x, width), moved(at.y, height)))
            .collect::<Vec<_>>();
        assert_eq!(life.generation(), 1 << 60);
        assert_eq!(life.snapshot(), Pattern::from_cells(cells), "{width}x{height}");
    }
}

/// The pattern's bounding box and population never change, so `auto` has to compare the cells
/// themselves to find the period.
#[test]
fn a_period_is_taken_from_the_cells_and_forgotten_after_an_edit() {
    let config = Config::board(100, 100, Edges::Wrap);
    let corners = [(60, 0), (0, 60), (98, 40), (40, 98)];
    let blocks = corners
        .into_iter()
        .flat_map(|(x, y)| (0..4).map(move |i| Point::new(x + i % 2, y + i / 2)));
    let start = Pattern::from_cells(blocks.chain(glider().cells())).unwrap();
    let mut life = load("auto", &config, &start);
    let mut plain = load("bitpacked", &config, &start);
    for _ in 0..2 {
        for engine in [&mut life, &mut plain] {
            engine.advance(100_003).unwrap();
        }
        assert_eq!(life.snapshot(), plain.snapshot());
        for engine in [&mut life, &mut plain] {
            engine.write(Point::new(30, 30), &Soup::new(30, 30).grid().unwrap()).unwrap();
        }
    }
}

#[test]
fn auto_switches_to_sparse_as_activity_falls_and_back_as_it_rises() {
    let config = Config::board(1000, 1000, Edges::Dead);
    let soup = Soup::new(1000, 1000);
    let mut life = load("auto", &config, &soup.pattern().unwrap());
    let mut plain = load("bitpacked", &config, &soup.pattern().unwrap());
    assert_eq!(life.name(), "bitpacked");
    life.advance(12_000).unwrap();
    plain.advance(12_000).unwrap();
    assert_eq!((life.name(), life.snapshot()), ("sparse", plain.snapshot()));

    for engine in [&mut life, &mut plain] {
        engine.write(Point::ORIGIN, &soup.grid().unwrap()).unwrap();
        engine.advance(2000).unwrap();
    }
    assert_eq!((life.name(), life.snapshot()), ("bitpacked", plain.snapshot()));
}

/// `auto` should stay with `bitpacked` here, because `sparse` would have to visit every tile after
/// each edit.
#[test]
fn a_game_on_settled_ash_stays_dense() {
    let blocks =
        (0..40_000).map(|i| Point::new(i % 200 / 2 * 10 + i % 2, i / 400 * 10 + i / 200 % 2));
    let mut life = load(
        "auto",
        &Config::board(1000, 1000, Edges::Dead),
        &Pattern::from_cells(blocks).unwrap(),
    );
    for _ in 0..3000 {
        life.set(Point::new(5, 5), true).unwrap();
        life.step().unwrap();
        assert_eq!(life.name(), "bitpacked");
    }
}

#[test]
fn growth_stays_within_the_memory_limit() {
    let limit = 450_000;
    let config = Config::board(1000, 1000, Edges::Wrap).with_rule("B2/S".parse().unwrap());
    let mut life = load("auto", &config.clone().with_memory_limit(limit), &glider());
    let mut plain = load("bitpacked", &config, &glider());
    assert_eq!(life.name(), "sparse");
    for _ in 0..20 {
        life.advance(25).unwrap();
        plain.advance(25).unwrap();
        assert!(life.memory() <= limit);
    }
    assert_eq!((life.name(), life.snapshot()), ("bitpacked", plain.snapshot()));
}

#[test]
fn polls_count_the_skipped_generations() {
    let mut life = load("auto", &Config::board(8, 8, Edges::Wrap), &glider());
    life.advance(1 << 40).unwrap();
    life.set(Point::new(5, 5), true).unwrap();
    let stop = &mut |generation| {
        assert!(generation > 1 << 40);
        ControlFlow::Break(())
    };
    let error = life.advance_with(1 << 20, stop).unwrap_err();
    assert_eq!(error.to_string(), format!("interrupted at generation {}", life.generation()));
}

#[test]
fn no_shape_or_size_is_excluded_from_sparse() {
    for (width, height) in [(100_000, 20), (20, 100_000), (200_000, 200_000)] {
        let mut life = load("auto", &Config::board(width, height, Edges::Wrap), &glider());
        life.advance(40).unwrap();
        assert_eq!((life.name(), life.snapshot()), ("sparse", glider().translate(10, 10)));
    }
}
