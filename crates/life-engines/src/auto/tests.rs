//! The hand-overs, forced at every point, against the reference.

use std::ops::ControlFlow;

use life_core::{Config, Edges, Engine, ErrorKind, Factory, Grid, Pattern, Point, Rule, Soup};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::board::OnBoard;
use super::board::policy::{Choice, Policy, Progress};
use super::costs::Costs;
use super::plane::OnPlane;
use super::skipping::Skipping;

/// Moves the cells before every call and at every poll.
#[derive(Clone, Debug)]
struct AlwaysMove;

impl Policy for AlwaysMove {
    fn first_choice(&mut self, pattern: &Pattern) -> Choice {
        if pattern.population().is_multiple_of(2) { Choice::Sparse } else { Choice::Dense }
    }

    fn count_call(&mut self, _: &Progress<'_>) -> bool {
        true
    }

    fn count_tick(&mut self, _: u64) -> bool {
        true
    }

    fn review(&mut self, now: &Progress<'_>) -> Choice {
        now.current.other()
    }
}

fn always_moving(bytes_for_sparse: u64) -> Factory {
    let factory = Factory::new("always_moving", "", move |config| {
        let dense = life_bitpacked::factory();
        let engine = dense.build(config)?;
        let moving = OnBoard::new(dense, engine, AlwaysMove, bytes_for_sparse);
        Ok(Box::new(Skipping::new(Box::new(moving))))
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

/// Makes each call on both engines, which must then agree.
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

/// `sparse` has room for up to a dozen tiles, so it often runs out in an advance or an edit.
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

/// The reference has no plane, so `sparse` alone stands in for it. With these costs a turn is a few
/// visits or results, and the two engines seem so close that the lead keeps changing.
#[test]
fn the_plane_survives_edits_interruptions_and_limits() {
    let cases = (1..40u32, 0..3u32, 60_000..400_000u64, calls());
    let result = runner().run(&cases, |(step, tile_copy, memory_limit, calls)| {
        let costs = Costs {
            visit: 0.01,
            hashlife_step: f64::from(step) / 1000.0,
            tile_copy: f64::from(tile_copy) / 100.0,
            ..Costs::of(Rule::LIFE)
        };
        let life = OnPlane::with_costs(&Config::plane().with_memory_limit(memory_limit), costs);
        let plain = life_sparse::factory().build(&Config::plane()).unwrap();
        follow(Box::new(life.unwrap()), plain, &calls);
        Ok(())
    });
    result.unwrap();
}
