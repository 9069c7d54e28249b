//! Tests that the cells stay correct when `auto` is forced to switch between its inner engines very
//! often. The results are compared with those of an engine that never switches.

use std::ops::ControlFlow;

use life_core::internal::cost::Costs;
use life_core::{Config, Edges, Engine, ErrorKind, Factory, Grid, Point, Rule, Soup};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::auto::board::OnBoard;
use crate::auto::plane::OnPlane;

/// Returns a factory for an `auto` engine that switches between `bitpacked` and `sparse` at the
/// start of every advance. `sparse` is limited to `sparse_memory` bytes.
fn always_moving(sparse_memory: u64) -> Factory {
    let sparse = Factory::new("sparse", "", move |config| {
        life_sparse::factory()
            .build(&config.clone().with_memory_limit(sparse_memory.min(config.memory_limit())))
    });
    let sparse = sparse.with_any_rule().without_b0();
    let factory = Factory::new("always_moving", "", move |config| {
        let mut auto = OnBoard::new(config, &[life_bitpacked::factory()], Some(&sparse))?;
        auto.always_switches = true;
        Ok(Box::new(auto))
    });
    factory.boards_only().with_any_rule().without_b0()
}

#[test]
fn moving_at_every_point_conforms_on_boards() {
    life_conformance::assert_conforms(&always_moving(u64::MAX));
}

#[derive(Clone, Debug)]
enum Call {
    Advance(u64),
    Interrupt(u64),
    Set(Point),
    Write(Point, Grid),
    Fork,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let point = || (0..40i64, 0..30i64).prop_map(Point::from);
    let patch = any::<u64>().prop_map(|seed| Soup::new(9, 7).with_seed(seed).grid().unwrap());
    let call = prop_oneof![
        (0..10u64).prop_map(Call::Advance),
        (0..6000u64).prop_map(Call::Advance),
        (0..6000u64).prop_map(Call::Interrupt),
        point().prop_map(Call::Set),
        (point(), patch).prop_map(|(origin, cells)| Call::Write(origin, cells)),
        Just(Call::Fork),
    ];
    prop::collection::vec(call, 1..12)
}

/// Applies each of `calls` to the engine under test, `life`, and mirrors its effect on the trusted
/// engine, `plain`. Asserts after each call that the two have the same generation and cells.
fn follow(mut life: Box<dyn Engine>, mut plain: Box<dyn Engine>, calls: &[Call]) {
    for call in calls {
        match call {
            &Call::Advance(generations) => {
                life.advance(generations).unwrap();
                plain.advance(generations).unwrap();
            }
            &Call::Interrupt(generations) => {
                let result = life.advance_with(generations, &mut |_| ControlFlow::Break(()));
                assert!(result.err().is_none_or(|error| error.kind() == ErrorKind::Interrupted));
                plain.advance(life.generation() - plain.generation()).unwrap();
            }
            &Call::Set(point) => {
                life.set(point, true).unwrap();
                plain.set(point, true).unwrap();
            }
            Call::Write(origin, cells) => {
                life.write(*origin, cells).unwrap();
                plain.write(*origin, cells).unwrap();
            }
            Call::Fork => life = life.fork().unwrap(),
        }
        assert_eq!(life.generation(), plain.generation());
        assert_eq!(life.snapshot(), plain.snapshot());
    }
}

fn runner() -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(ProptestConfig {
        cases: 48,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    })
}

/// `room` is the memory limit of the inner `sparse` engine, in bytes. It allows at most a dozen
/// tiles of 24×24 cells, so `sparse` often runs out of memory during an advance or an edit.
#[test]
fn a_board_survives_edits_interruptions_and_limits() {
    let edges = prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)];
    let cases = (50..75usize, 38..55usize, edges, 0..5000u64, calls());
    let result = runner().run(&cases, |(width, height, edges, room, calls)| {
        let config = Config::board(width, height, edges);
        let life = always_moving(room).build(&config).unwrap();
        let plain = life_conformance::reference().build(&config).unwrap();
        follow(life, plain, &calls);
        Ok(())
    });
    result.unwrap();
}

/// The reference engine does not support the unbounded plane, so a plain `sparse` engine supplies
/// the expected cells.
///
/// On the plane, `auto` runs `sparse` and `hashlife` in time slices and prefers the faster one. The
/// inflated cost estimates here limit each slice to a few operations. They also make the two
/// engines seem so close in speed that `auto` keeps switching.
#[test]
fn the_plane_survives_edits_interruptions_and_limits() {
    let cases = (1..40u64, 0..3u64, 60_000..400_000u64, calls());
    let result = runner().run(&cases, |(step, tile_copy, memory_limit, calls)| {
        let costs = Costs {
            tile_visit: 10_000_000,
            hashlife_step: step * 1_000_000,
            tile_copy: tile_copy * 10_000_000,
            ..Costs::of(Rule::LIFE)
        };
        let life = OnPlane::with_costs(&Config::plane().with_memory_limit(memory_limit), costs);
        let plain = life_sparse::factory().build(&Config::plane()).unwrap();
        follow(Box::new(life.unwrap()), plain, &calls);
        Ok(())
    });
    result.unwrap();
}
