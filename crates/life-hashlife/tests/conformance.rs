//! Tests the engine against the reference, with both ample and tight memory limits.

use std::ops::ControlFlow;

use life_conformance::assert_conforms;
use life_core::tree::{Square, TreeBuilder};
use life_core::{Config, Engine, ErrorKind, Factory, Grid, Point, Soup};
use life_hashlife::{Kernel, factory, factory_with};

fn with_soup(side: usize, memory_limit: u64) -> Box<dyn Engine> {
    let mut life = factory().build(&Config::plane().with_memory_limit(memory_limit)).unwrap();
    life.write(Point::ORIGIN, &Soup::new(side, side).grid().unwrap()).unwrap();
    life
}

life_conformance::test_each_kernel!(conforms, Kernel::available(), |kernel| {
    assert_conforms(&factory_with(kernel));
});

#[test]
fn it_conforms_while_collecting_all_the_time() {
    let limited = |config: &Config| factory().build(&config.clone().with_memory_limit(80 << 10));
    assert_conforms(&Factory::new("limited", "", limited).plane_only());
}

#[test]
fn collections_inside_a_jump_keep_the_cells_and_the_limit() {
    let mut limited = with_soup(400, 400 << 10);
    let mut unlimited = with_soup(400, 1 << 30);
    limited.advance(3000).unwrap();
    unlimited.advance(3000).unwrap();
    assert_eq!(limited.snapshot().unwrap(), unlimited.snapshot().unwrap());
    assert!(unlimited.memory() > 2 << 20 && limited.memory() < 410 << 10, "{limited:?}");
}

#[test]
fn it_can_be_interrupted_anywhere_and_resumed() {
    let mut interrupted = with_soup(800, 2 << 20);
    let mut uninterrupted = with_soup(800, 1 << 30);
    let mut interruptions = 0;
    while let Err(error) =
        interrupted.advance_with(500 - interrupted.generation(), &mut |_| ControlFlow::Break(()))
    {
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        interruptions += 1;
        interrupted.set(Point::new(-1000, 0), false).unwrap();
    }
    uninterrupted.advance(500).unwrap();
    assert!(interruptions > 5);
    assert_eq!(interrupted.snapshot().unwrap(), uninterrupted.snapshot().unwrap());
}

#[test]
fn a_live_tree_that_does_not_fit_leaves_a_whole_generation() {
    let explosion = |memory_limit| {
        let config =
            Config::plane().with_rule("B2/S".parse().unwrap()).with_memory_limit(memory_limit);
        let mut life = factory().build(&config).unwrap();
        life.write(Point::ORIGIN, &Soup::new(9, 9).grid().unwrap()).unwrap();
        life
    };
    let mut small = explosion(40 << 10);
    let mut large = explosion(1 << 30);
    assert_eq!(small.advance(1 << 20).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(small.generation() > 64);
    let soup = Soup::new(999, 999).grid().unwrap();
    assert_eq!(small.write(Point::ORIGIN, &soup).unwrap_err().kind(), ErrorKind::MemoryLimit);
    large.advance(small.generation()).unwrap();
    assert_eq!(small.snapshot().unwrap(), large.snapshot().unwrap());
}

#[test]
fn a_run_that_is_stopped_at_every_poll_makes_progress_in_little_memory() {
    let mut limited = with_soup(256, 150 << 10);
    for _ in 0..5000 {
        let _ = limited.advance_with(2000 - limited.generation(), &mut |_| ControlFlow::Break(()));
    }
    let mut unlimited = with_soup(256, 1 << 30);
    unlimited.advance(2000).unwrap();
    assert_eq!(limited.generation(), 2000);
    assert_eq!(limited.snapshot().unwrap(), unlimited.snapshot().unwrap());
}

#[test]
fn a_tree_of_2_to_the_96_cells_goes_in_and_out_and_can_be_viewed() {
    let mut tree = TreeBuilder::new();
    let mut node = tree.add(Square::Leaf(0x0303)).unwrap();
    for level in 4..=50 {
        node = tree.add(Square::Branch { level, children: [node; 4] }).unwrap();
    }
    let blocks = tree.finish(node, Point::new(5, -3)).unwrap();
    let mut life = factory().build(&Config::plane()).unwrap();
    life.load(&blocks).unwrap();
    life.advance(u64::MAX).unwrap();
    assert_eq!((life.population(), life.snapshot().unwrap()), (1 << 96, blocks));

    let mut view = Grid::new(64, 64).unwrap();
    life.read_zoomed(Point::new(-32, -32), 40, &mut view).unwrap();
    assert_eq!(view.population(), 64 * 64);
}
