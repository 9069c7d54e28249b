//! Tests each SIMD kernel that this CPU supports against the reference implementation. On larger
//! boards, the kernels are compared with each other.

use std::ops::ControlFlow;

use crate::common::{kernels, on_threads};
use life_bitpacked::{factory, factory_with};
use life_core::{Config, Edges, Engine, ErrorKind, Grid, Pattern, Point, Soup};

life_conformance::test_each_kernel!(conforms, kernels(), |kernel| {
    on_threads(3, || life_conformance::assert_conforms(&factory_with(kernel)));
});

#[test]
fn the_cells_do_not_depend_on_the_threads() {
    for (width, height, edges) in
        [(1500, 1301, Edges::Wrap), (130, 20_000, Edges::Dead), (17_000, 1001, Edges::Wrap)]
    {
        let run = |threads| {
            on_threads(threads, || {
                let mut life = factory().build(&Config::board(width, height, edges)).unwrap();
                life.write(Point::ORIGIN, &Soup::new(width, height).grid().unwrap()).unwrap();
                life.advance(75).unwrap();
                life.snapshot().unwrap()
            })
        };
        let alone = run(1);
        for threads in [2, 7, 32] {
            assert_eq!(run(threads), alone, "{threads} threads");
        }
    }
}

#[test]
fn an_interrupted_run_resumes_with_the_same_cells() {
    let soup = Pattern::from_grid(Point::ORIGIN, Soup::new(1024, 1024).grid().unwrap()).unwrap();
    let mut life = factory().build(&Config::board(1024, 1024, Edges::Dead)).unwrap();
    life.load(&soup).unwrap();
    let error = life.advance_with(1000, &mut |_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!((1..1000).contains(&life.generation()));
    life.advance(1000 - life.generation()).unwrap();
    assert_eq!(life.population(), 43952);
}

#[test]
fn a_tall_narrow_board_is_correct_and_uses_little_memory() {
    let one_column = factory().build(&Config::board(1, 10_000_000, Edges::Dead)).unwrap();
    assert!(one_column.memory() < 21_000_000);

    for (width, edges) in [(1, Edges::Wrap), (3, Edges::Dead), (16, Edges::Wrap)] {
        let config = Config::board(width, 70_001, edges);
        let [mut life, mut reference] = [factory(), life_conformance::reference()].map(|factory| {
            let mut life = factory.build(&config).unwrap();
            life.load(&Soup::new(width, 70_000).pattern().unwrap()).unwrap();
            life.write(Point::new(0, 4090), &Soup::new(width, 20).grid().unwrap()).unwrap();
            life.write(Point::new(-2, -3), &Grid::new(3, 9).unwrap()).unwrap();
            life.set(Point::new(0, 70_000), true).unwrap();
            life.advance(3).unwrap();
            life
        });
        assert_eq!(life.fork().unwrap().snapshot(), reference.snapshot());
        assert_eq!(life.bounds(), reference.bounds());
        let window = |life: &dyn Engine| {
            let mut window = Grid::new(9, 5000).unwrap();
            life.read(Point::new(-4, 66_000), &mut window);
            window
        };
        assert_eq!(window(&life), window(&reference));
        assert_eq!(life.set(Point::new(16, 0), true), reference.set(Point::new(16, 0), true));
    }
}

#[test]
fn the_textbook_conforms() {
    life_conformance::check_step(life_bitpacked::textbook::game_of_life).unwrap();
}
