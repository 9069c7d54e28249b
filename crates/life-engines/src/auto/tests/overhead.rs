//! Checks that `auto` is never much slower than the best of the engines that it chooses between.
//! Runs the same random sequences of calls on `auto` and on each of those engines, and compares
//! their estimated costs.

use std::ops::ControlFlow;

use life_core::{Config, Edges, Engine, ErrorKind, Grid, Pattern, Point, Soup, Topology};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::metered::{TICKS, factories};

/// The bound under test: after every call, the total cost of `auto` must be at most
/// `FACTOR * best + CONSTANT`, where `best` is the lowest total cost of any other engine. Costs are
/// in ticks (estimated milliseconds of work).
const FACTOR: f64 = 4.0;
const CONSTANT: f64 = 50.0;

/// A test case ends once the calls to `auto` have cost this many ticks (estimated milliseconds of
/// work).
const MAX_TICKS: f64 = 200.0;
const MAX_CALLS: usize = 6000;

#[derive(Clone, Copy, Debug)]
enum Cells {
    Glider,
    /// A grid of stable 2×2 blocks, with a spaceship flying through a gap. The pattern changes,
    /// although its population and bounding box stay the same.
    BlocksAndShip,
    Blinkers,
    Soup,
    /// A small pattern that grows forever, by moving and leaving a trail of debris.
    Growing,
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Advance(u64),
    /// Advances by this many generations, but cancels and resumes every time that the engine calls
    /// its progress callback.
    Interrupted(u64),
    Set,
    WriteSoup(usize),
    ReadWindow,
    Population,
}

fn draw(rows: &[&str], at: Point) -> Vec<Point> {
    let cells = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (x, y, mark)));
    cells.filter(|cell| cell.2 == 'O').map(|(x, y, _)| Point::new(at.x + x, at.y + y)).collect()
}

fn pattern(cells: Cells, config: &Config) -> Pattern {
    let extent = config.topology().extent();
    let width = extent.width().min(1200) as i64;
    let height = extent.height().min(1200) as i64;
    let field = |rows: &[&str]| {
        let corners = (20..height - 4)
            .step_by(12)
            .flat_map(|y| (0..width - 4).step_by(12).map(move |x| Point::new(x, y)));
        corners.flat_map(|corner| draw(rows, corner)).collect::<Vec<_>>()
    };
    let live = match cells {
        Cells::Glider => draw(&[".O.", "..O", "OOO"], Point::new(9, 9)),
        Cells::BlocksAndShip => {
            let ship = draw(&["O..O.", "....O", "O...O", ".OOOO"], Point::new(50, 10));
            [field(&["OO", "OO"]), draw(&["OO", "OO"], Point::ORIGIN), ship].concat()
        }
        Cells::Blinkers => field(&["...", "OOO"]),
        Cells::Soup => {
            return Soup::new(width.min(500) as usize, height.min(500) as usize).pattern().unwrap();
        }
        Cells::Growing => {
            draw(&["OOO.O", "O....", "...OO", ".OO.O", "O.O.O"], Point::new(width / 2, height / 2))
        }
    };
    Pattern::from_cells(live).unwrap()
}

fn configs() -> impl Strategy<Value = Config> {
    let sizes = prop::sample::select(vec![
        (100, 100),
        (1200, 1200),
        (20_000, 100),
        (100, 20_000),
        (200_000, 200_000),
    ]);
    let edges = prop::sample::select(vec![Edges::Dead, Edges::Wrap]);
    let boards =
        (sizes, edges).prop_map(|((width, height), edges)| Config::board(width, height, edges));
    prop_oneof![1 => Just(Config::plane()), 2 => boards]
}

fn cells() -> impl Strategy<Value = Cells> {
    prop::sample::select(vec![
        Cells::Glider,
        Cells::BlocksAndShip,
        Cells::Blinkers,
        Cells::Soup,
        Cells::Growing,
    ])
}

/// Generates a short sequence of engine calls, which a test case repeats in a loop.
fn calls() -> impl Strategy<Value = Vec<Call>> {
    let lengths = || prop::sample::select(vec![1, 3, 50, 5000, 100_000]);
    let advance = || prop_oneof![3 => lengths().prop_map(Call::Advance), 1 => lengths().prop_map(Call::Interrupted)];
    let other = prop_oneof![
        advance(),
        Just(Call::Set),
        (5..90usize).prop_map(Call::WriteSoup),
        Just(Call::ReadWindow),
        Just(Call::Population),
    ];
    (advance(), prop::collection::vec(other, 0..3))
        .prop_map(|(first, rest)| [vec![first], rest].concat())
}

struct Contestant {
    engine: Box<dyn Engine>,
    /// Cost of the engine's calls so far, in ticks (estimated milliseconds of work).
    ticks: f64,
    /// The engine is stopped, even in the middle of a call, once its cost reaches this value.
    max_ticks: f64,
}

impl Contestant {
    fn new(mut engine: Box<dyn Engine>, pattern: &Pattern, max_ticks: f64) -> Self {
        TICKS.set(0.0);
        engine.load(pattern).unwrap();
        Self { engine, ticks: TICKS.get(), max_ticks }
    }

    /// Repeats `calls` until their estimated cost reaches `max_ticks`, or `max_calls` calls have
    /// been made. Returns the cumulative cost after each call.
    fn run(mut self, calls: &[Call], max_calls: usize) -> Vec<f64> {
        let mut totals = Vec::new();
        for &call in calls.iter().cycle().take(max_calls) {
            self.make(call);
            totals.push(self.ticks);
            if self.ticks >= self.max_ticks {
                break;
            }
        }
        totals
    }

    fn make(&mut self, call: Call) {
        TICKS.set(self.ticks);
        match call {
            _ if self.ticks >= self.max_ticks => {}
            Call::Advance(generations) => self.advance(generations, false),
            Call::Interrupted(generations) => self.advance(generations, true),
            Call::Set => self.engine.set(Point::new(90, 3), true).unwrap(),
            Call::WriteSoup(side) => {
                self.engine
                    .write(Point::new(5, 5), &Soup::new(side, side).grid().unwrap())
                    .unwrap();
            }
            Call::ReadWindow => self.engine.read(Point::ORIGIN, &mut Grid::new(100, 100).unwrap()),
            Call::Population => drop(self.engine.population()),
        }
        self.ticks = TICKS.get();
    }

    fn advance(&mut self, generations: u64, interrupts: bool) {
        let target = self.engine.generation() + generations;
        while self.engine.generation() < target && TICKS.get() < self.max_ticks {
            // The cost counter `TICKS` is updated only when a call returns. So cancel a long call
            // even if `interrupts` is false, to let the loop compare the cost with `max_ticks`.
            let mut polls_left = if interrupts { 1 } else { self.max_ticks as u32 };
            let result = self.engine.advance_with(target - self.engine.generation(), &mut |_| {
                polls_left = polls_left.saturating_sub(1);
                if polls_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            assert!(result.err().is_none_or(|error| error.kind() == ErrorKind::Interrupted));
        }
    }
}

fn check_program(config: &Config, cells: Cells, calls: &[Call]) -> Result<(), TestCaseError> {
    let pattern = pattern(cells, config);
    let engines = factories();
    let auto = crate::auto::factory(&engines).unwrap().build(config);
    let auto = auto.map_err(|error| TestCaseError::fail(error.to_string()))?;
    let auto_totals = Contestant::new(auto, &pattern, MAX_TICKS).run(calls, MAX_CALLS);

    // The test allows `auto` to cost `FACTOR` times as much as any other engine, plus `CONSTANT`.
    // Once another engine's cost reaches `enough_ticks`, `auto` is certain to pass that comparison.
    // Stop the other engine there to save time.
    let enough_ticks = (auto_totals[auto_totals.len() - 1] - CONSTANT) / FACTOR;
    if enough_ticks <= 0.0 {
        return Ok(());
    }
    for factory in &engines {
        let Ok(engine) = factory.build(config) else { continue };
        let totals = Contestant::new(engine, &pattern, enough_ticks).run(calls, auto_totals.len());
        for (call, (&auto, named)) in auto_totals.iter().zip(totals).enumerate() {
            prop_assert!(
                named >= enough_ticks || auto <= FACTOR * named + CONSTANT,
                "{auto:.1} ticks against {named:.1} of {}, after call {call}",
                factory.name()
            );
        }
    }
    Ok(())
}

/// Generates random test cases (a configuration, a pattern and a sequence of calls), and checks
/// those whose configuration satisfies `is_selected`.
fn check_programs(is_selected: fn(&Config) -> bool) {
    // Use a single thread, because the cost counter `TICKS` is thread-local, and because more
    // threads would change the amount of work that `sparse` reports.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let mut runner = TestRunner::new(ProptestConfig {
            cases: 60,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Default::default()
        });
        let programs = (configs(), cells(), calls());
        let result = runner.run(&programs, |(config, cells, calls)| {
            if is_selected(&config) { check_program(&config, cells, &calls) } else { Ok(()) }
        });
        result.unwrap();
    });
}

#[test]
fn auto_is_within_a_factor_of_the_best_engine_on_the_plane() {
    check_programs(|config| config.topology() == Topology::Plane);
}

#[test]
fn auto_is_within_a_factor_of_the_best_engine_on_boards() {
    check_programs(|config| config.topology() != Topology::Plane);
}
