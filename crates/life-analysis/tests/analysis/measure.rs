//! Tests of the timing loop, using a simulated clock that counts units of work.

use std::cell::RefCell;
use std::sync::Mutex;
use std::time::Duration;

use life_analysis::internal::bench::{
    Contestant, Ranking, Rounds, Sample, Status, Timing, measure, time_advance,
};
use life_core::{Config, Edges, Engine, Grid, Pattern, Point, Poll, Rect, Result};

/// A mock engine that has no cells and only counts its work. Like `sparse`, it steps in multiples
/// of `round` generations, and recomputes the remaining generations on each read.
#[derive(Debug)]
struct Deferring<'a> {
    config: Config,
    round: u64,
    generation: u64,
    work: &'a Mutex<Duration>,
}

impl Deferring<'_> {
    /// Advances the simulated clock, on which one generation takes one second.
    fn count(&self, seconds: u64) {
        *self.work.lock().unwrap() += Duration::from_secs(seconds);
    }
}

#[rustfmt::skip]
impl Engine for Deferring<'_> {
    fn name(&self) -> &str { "deferring" }
    fn config(&self) -> &Config { &self.config }
    fn generation(&self) -> u64 { self.generation }
    fn bounds(&self) -> Option<Rect> { None }
    fn memory(&self) -> u64 { 0 }
    fn read(&self, _: Point, _: &mut Grid) {}
    fn write(&mut self, _: Point, _: &Grid) -> Result<()> { Ok(()) }
    fn load_at(&mut self, _: &Pattern, _: u64) -> Result<()> { Ok(()) }
    fn snapshot(&self) -> Result<Pattern> { Ok(Pattern::default()) }

    fn population(&self) -> u128 {
        const COST_OF_COUNTING: u64 = 5;
        self.count(COST_OF_COUNTING + self.generation % self.round);
        0
    }

    fn advance_with(&mut self, generations: u64, _: Poll<'_>) -> Result<()> {
        self.generation = generations;
        self.count(generations - generations % self.round);
        Ok(())
    }
}

#[test]
fn an_engine_is_charged_for_exactly_its_generations_even_if_it_defers_them() {
    for round in [1, 4, 100] {
        for generations in 1..=9 {
            let work = &Mutex::new(Duration::ZERO);
            let config = Config::board(1, 1, Edges::Dead);
            let mut engine = Deferring { config, round, generation: 0, work };
            let clock = || *work.lock().unwrap();
            let time = time_advance(&mut engine, generations, Duration::MAX, clock).unwrap();
            assert_eq!(time.as_secs(), generations, "rounds of {round}");
        }
    }
}

#[test]
fn contestants_are_interleaved_and_the_warm_up_is_discarded() {
    let order = &RefCell::new(String::new());
    let contestant = |name, seconds: [f64; 4], outputs: [u8; 4]| -> Contestant<'_, u8, ()> {
        let mut runs = seconds.into_iter().zip(outputs);
        Box::new(move || {
            order.borrow_mut().push(name);
            let (seconds, output) = runs.next().unwrap();
            Ok(Sample { seconds, output, is_complete: seconds.is_finite() })
        })
    };
    let mut contestants = [
        contestant('a', [99.0, 3.0, 1.0, 2.0], [7; 4]),
        contestant('b', [1.0; 4], [7, 7, 8, 7]),
        contestant('c', [1.0, f64::INFINITY, 1.0, 1.0], [7; 4]),
        contestant('d', [1.0; 4], [9; 4]),
    ];
    let results = measure(&mut contestants, Rounds { min: 3, max: 9, budget: Duration::ZERO });
    let results: Vec<_> = results.into_iter().flatten().collect();
    assert_eq!(*order.borrow(), "abcdabcdabdabd");
    assert_eq!(results[0].timing, Timing { median: 2.0, min: 1.0, max: 3.0 });
    let statuses: Vec<_> = results.iter().map(|result| result.status).collect();
    assert_eq!(statuses, [Status::Agrees, Status::Differs, Status::Stopped, Status::Differs]);
}

#[test]
fn a_winner_needs_a_clear_lead() {
    let timing = |min, median, max| Timing { median, min, max };
    let verdict = |a, b| Ranking::new([("c", timing(9.0, 9.0, 9.0)), ("b", b), ("a", a)]).verdict();
    let steady = timing(1.0, 1.0, 1.0);
    let too_close = "a or b (too close to call), 9.0x as fast as c";
    assert_eq!(verdict(steady, timing(2.0, 2.0, 2.0)), "a, 2.0x as fast as b");
    assert_eq!(verdict(steady, timing(1.1, 1.1, 1.1)), too_close);
    assert_eq!(verdict(steady, timing(1.1, 2.0, 2.0)), too_close);
    assert_eq!(verdict(timing(1.0, 1.0, 2.5), timing(2.0, 2.0, 2.0)), too_close);
}
