//! Tests the engine against the reference, and checks its bounds on work and memory.

use std::ops::ControlFlow;

use life_core::{Config, Edges, Engine, ErrorKind, Grid, Pattern, Point, Soup};
use life_sparse::{Kernel, factory, factory_with};

fn with_glider(config: &Config) -> Box<dyn Engine> {
    let mut life = factory().build(config).unwrap();
    life.write(Point::ORIGIN, &Grid::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap())
        .unwrap();
    life
}

life_conformance::test_each_kernel!(conforms, Kernel::available(), |kernel| {
    life_conformance::assert_conforms(&factory_with(kernel));
});

#[test]
fn a_lone_glider_runs_in_constant_memory() {
    let mut life = with_glider(&Config::plane().with_memory_limit(8 << 10));
    life.advance(1_000_000).unwrap();
    assert_eq!(life.bounds().unwrap().origin(), Point::new(250_000, 250_000));
    assert!((1..=8 << 10).contains(&life.memory()));
}

/// The number of polls is proportional to the tiles visited, so it measures work without a clock.
#[test]
fn blinkers_cost_nothing_even_in_single_steps() {
    let blinkers = (0..300 * 300).map(|i| Point::new(i % 300 / 3 * 8 + i % 3, i / 300 * 8));
    let mut life = factory().build(&Config::plane()).unwrap();
    life.load(&Pattern::from_cells(blinkers).unwrap()).unwrap();
    let mut polls = 0;
    for _ in 0..1001 {
        let mut count = |_| {
            polls += 1;
            ControlFlow::Continue(())
        };
        life.advance_with(1, &mut count).unwrap();
    }
    assert!(polls <= 1, "{polls} polls");
    life.advance(1 << 60).unwrap();
    assert!(life.get(Point::new(1, -1)) && !life.get(Point::ORIGIN));
}

#[test]
fn memory_is_given_back_when_the_cells_die() {
    let mut life = with_glider(&Config::plane());
    life.write(Point::new(-3000, 0), &Soup::new(1000, 1000).with_density(1.0).grid().unwrap())
        .unwrap();
    let full = life.memory();
    life.write(Point::new(-3000, 0), &Grid::new(1000, 1000).unwrap()).unwrap();
    life.advance(400).unwrap();
    assert!(life.memory() < full / 50);
    assert_eq!((life.population(), life.bounds().unwrap().origin()), (5, Point::new(100, 100)));
}

#[test]
fn the_memory_limit_leaves_a_whole_generation() {
    let config = Config::plane().with_rule("B2/S".parse().unwrap());
    let mut small = with_glider(&config.clone().with_memory_limit(30_000));
    let mut large = with_glider(&config);
    assert_eq!(small.advance(1000).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(small.generation() > 20 && small.memory() <= 30_000);
    large.advance(small.generation()).unwrap();

    let soup = Soup::new(500, 500).grid().unwrap();
    assert_eq!(small.write(Point::ORIGIN, &soup).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let soup = Pattern::from_grid(Point::ORIGIN, soup).unwrap();
    assert_eq!(small.load(&soup).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(small.snapshot().unwrap(), large.snapshot().unwrap());
}

#[test]
fn the_cells_are_the_same_on_any_number_of_threads() {
    let soup = Soup::new(1010, 1003).pattern().unwrap();
    for config in [Config::plane(), Config::board(1010, 1003, Edges::Wrap)] {
        let on = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut life = factory().build(&config).unwrap();
            life.load(&soup).unwrap();
            pool.install(|| life.advance(403)).unwrap();
            life.snapshot().unwrap()
        };
        let on_one = on(1);
        assert!(on_one == on(2) && on_one == on(5), "{config:?}");
    }
}

/// The last tile is 1 to 24 cells wide, so the cells that wrap around are in either one tile or two.
#[test]
fn gliders_cross_the_seams_of_a_torus_of_any_size() {
    for side in 72..=96 {
        let mut life = with_glider(&Config::board(side, side, Edges::Wrap));
        let mut start = life.snapshot().unwrap();
        for _ in 0..4 {
            start = start.rotate_clockwise().unwrap().move_to(Point::new(30, 41)).unwrap();
            life.load(&start).unwrap();
            life.advance(4 * side as u64).unwrap();
            assert_eq!(life.snapshot().unwrap(), start, "{side}");
        }
    }
}

#[test]
fn a_board_takes_memory_only_for_its_live_cells() {
    let side = 1 << 30;
    let mut life = with_glider(&Config::board(side, side, Edges::Wrap).with_memory_limit(8 << 10));
    life.advance(4000).unwrap();
    assert_eq!(life.bounds().unwrap().origin(), Point::new(1000, 1000));
}
