//! Every kernel of this CPU against the reference, and against each other on larger boards.

mod common;

use std::ops::ControlFlow;

use common::{kernels, on_threads};
use life_bitpacked::{factory, factory_with};
use life_core::{Config, Edges, ErrorKind, Pattern, Point, Soup};

#[test]
fn every_kernel_conforms() {
    for kernel in kernels() {
        println!("kernel {kernel}");
        on_threads(3, || life_conformance::assert_conforms(&factory_with(kernel)));
    }
}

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
fn an_interrupted_run_goes_on_to_the_same_cells() {
    let soup = Pattern::from_grid(Point::ORIGIN, Soup::new(1024, 1024).grid().unwrap()).unwrap();
    let mut life = factory().build(&Config::board(1024, 1024, Edges::Dead)).unwrap();
    life.load(&soup).unwrap();
    let error = life.advance_with(1000, &mut |_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!((1..1000).contains(&life.generation()));
    life.advance(1000 - life.generation()).unwrap();
    assert_eq!(life.population(), 43952);
}
