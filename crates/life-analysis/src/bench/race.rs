//! Times engines on one pattern, and checks that they produce the same result.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::{Config, Engine, ErrorKind, Factory, Pattern, Result};

use super::measure::{Contestant, Measurement, Rounds, Sample, averaged, measure};

/// A benchmark in which several engines advance one pattern by a fixed number of generations.
///
/// Every run uses a new engine, so no caches are reused and every run starts from the same state.
/// Building the engine and loading the pattern are not timed. If an engine postpones some work
/// until its cells are read, that work is included in the time. This type needs a system clock,
/// which `wasm32-unknown-unknown` lacks.
///
/// ```
/// # mod life_engines { pub use life_analysis as analysis; pub use life_bitpacked as bitpacked; pub use life_core::*; pub use life_sparse as sparse; }
/// use life_engines::analysis::Race;
/// use life_engines::{Config, Edges, Soup, bitpacked, sparse};
///
/// let soup = Soup::new(64, 64).pattern()?;
/// let race = Race::new(Config::board(64, 64, Edges::Wrap), soup, 100);
/// let laps = race.run_all(&[bitpacked::factory(), sparse::factory()])?;
/// assert!(race.disagreements(&laps[0], &laps)?.is_empty());
/// for lap in &laps {
///     println!("{}: {:?}", lap.name(), lap.time());
/// }
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Race {
    config: Config,
    pattern: Pattern,
    generations: u64,
    time_limit: Duration,
}

/// One engine's result in a [`Race`].
#[derive(Clone, Debug)]
pub struct Lap {
    factory: Factory,
    pub(crate) measurement: Measurement<EndState>,
}

/// An engine's state after a run. Equality compares only the patterns.
#[derive(Clone, Debug)]
pub(crate) struct EndState {
    generations: u64,
    pub(super) memory: u64,
    pattern: Pattern,
}

impl PartialEq for EndState {
    fn eq(&self, other: &Self) -> bool {
        self.pattern == other.pattern
    }
}

impl Lap {
    /// Returns the engine's name.
    pub fn name(&self) -> &str {
        self.factory.name()
    }

    /// Returns the number of generations that the engine ran. This is less than requested only if
    /// the time limit was reached.
    pub fn generations(&self) -> u64 {
        self.measurement.output.generations
    }

    /// Returns the median duration of a run.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.measurement.timing.median)
    }

    /// Returns the engine's speed in generations per second, based on the median duration.
    pub fn generations_per_second(&self) -> f64 {
        self.generations() as f64 / self.measurement.timing.median
    }

    /// Returns the engine's memory use at the end of the run, in bytes.
    pub fn memory(&self) -> u64 {
        self.measurement.output.memory
    }

    /// Returns the engine's pattern at the end of the run.
    pub fn pattern(&self) -> &Pattern {
        &self.measurement.output.pattern
    }
}

impl Race {
    /// Creates a race that advances `pattern` by `generations`.
    pub fn new(config: Config, pattern: Pattern, generations: u64) -> Self {
        Self { config, pattern, generations, time_limit: Duration::MAX }
    }

    /// Sets a time limit for each run. An engine that reaches `limit` stops at its current
    /// generation.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: limit, ..self }
    }

    /// Times one engine. To compare several, use [`run_all`](Self::run_all).
    ///
    /// # Errors
    /// Returns any error from the engine.
    pub fn run(&self, factory: &Factory) -> Result<Lap> {
        self.run_each(&[factory]).remove(0)
    }

    /// Times several engines. Their runs are interleaved, so that system noise affects them
    /// equally. After a warm-up, each engine runs at least three times.
    ///
    /// # Errors
    /// Returns the first error from any engine.
    pub fn run_all<'a>(&self, engines: impl IntoIterator<Item = &'a Factory>) -> Result<Vec<Lap>> {
        self.run_each(&Vec::from_iter(engines)).into_iter().collect()
    }

    /// Runs one engine `runs` times and returns the total duration. This is for a benchmark harness
    /// that does its own statistics.
    ///
    /// With the `criterion` crate, write
    /// `bencher.iter_custom(|runs| race.time(&factory, runs).unwrap())`. Each run then starts from
    /// the original pattern. Calling `advance` in `bencher.iter` would instead keep advancing one
    /// pattern, and mostly time it after it has settled.
    ///
    /// # Errors
    /// Returns any error from the engine, and `Interrupted` if a run reaches the time limit.
    pub fn time(&self, factory: &Factory, runs: u64) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for _ in 0..runs {
            let Sample { seconds, output: engine, is_complete } = self.run_once(factory)?;
            if !is_complete {
                return Err(life_core::Error::interrupted(engine.generation()));
            }
            total += Duration::from_secs_f64(seconds);
        }
        Ok(total)
    }

    /// Checks each result in `laps` against `referee`, which is assumed to be correct. Returns the
    /// results whose final pattern differs.
    ///
    /// The time limit may have stopped an engine at a different generation from the referee's. In
    /// that case, the referee's engine is run again to that generation, with no time limit.
    ///
    /// # Errors
    /// Returns any error from the referee's engine.
    pub fn disagreements<'a>(&self, referee: &Lap, laps: &'a [Lap]) -> Result<Vec<&'a Lap>> {
        let mut differing = Vec::new();
        let mut stopped_elsewhere = Vec::new();
        for lap in laps {
            if lap.generations() != referee.generations() {
                stopped_elsewhere.push(lap);
            } else if lap.pattern() != referee.pattern() {
                differing.push(lap);
            }
        }
        if stopped_elsewhere.is_empty() {
            return Ok(differing);
        }

        stopped_elsewhere.sort_by_key(|lap| lap.generations());
        let mut engine = self.load(&referee.factory)?;
        for lap in stopped_elsewhere {
            engine.advance(lap.generations() - engine.generation())?;
            if engine.snapshot()? != *lap.pattern() {
                differing.push(lap);
            }
        }
        Ok(differing)
    }

    /// Like [`run_all`](Self::run_all), but returns a separate `Result` for each engine, so that
    /// one failure does not discard the other measurements.
    #[doc(hidden)]
    pub fn run_each(&self, engines: &[&Factory]) -> Vec<Result<Lap>> {
        let budget = Duration::from_millis(100) * engines.len() as u32;
        let mut contestants: Vec<Contestant<'_, _, _>> =
            engines.iter().map(|&engine| Box::new(move || self.sample(engine)) as _).collect();
        let measurements = measure(&mut contestants, Rounds { min: 3, max: 25, budget });
        let lap = |(measurement, &factory): (Result<_>, &&Factory)| {
            Ok(Lap { factory: factory.clone(), measurement: measurement? })
        };
        measurements.into_iter().zip(engines).map(lap).collect()
    }

    pub(super) fn sample(&self, factory: &Factory) -> Result<Sample<EndState>> {
        let Sample { seconds, output: engine, is_complete } = averaged(|| self.run_once(factory))?;
        let output = EndState {
            generations: engine.generation(),
            memory: engine.memory(),
            pattern: engine.snapshot()?,
        };
        Ok(Sample { seconds, output, is_complete })
    }

    fn load(&self, factory: &Factory) -> Result<Box<dyn Engine>> {
        let mut engine = factory.build(&self.config)?;
        engine.load(&self.pattern)?;
        Ok(engine)
    }

    fn run_once(&self, factory: &Factory) -> Result<Sample<Box<dyn Engine>>> {
        let mut engine = self.load(factory)?;
        let epoch = Instant::now();
        let time =
            time_advance(&mut engine, self.generations, self.time_limit, || epoch.elapsed())?;
        let is_complete = engine.generation() == self.generations;
        // Speeds are computed by dividing by the time, so keep it above 0 even on a coarse clock.
        Ok(Sample { seconds: time.as_secs_f64().max(1e-9), output: engine, is_complete })
    }
}

/// Advances `engine` by `generations`, stopping early after `limit`, and returns the elapsed time
/// according to `clock`.
///
/// An engine may postpone some generations until its cells are read, as `sparse` does. Counting the
/// population forces it to compute them. So this function times a count both before and after the
/// advance, and if the second count is slower, adds the difference to the result.
///
/// # Errors
/// Returns any error from the engine. Reaching `limit` is not an error.
pub fn time_advance(
    engine: &mut dyn Engine,
    generations: u64,
    limit: Duration,
    clock: impl Fn() -> Duration,
) -> Result<Duration> {
    let time_to_count = |engine: &dyn Engine| {
        let began = clock();
        std::hint::black_box(engine.population());
        clock() - began
    };
    let plain_count = time_to_count(engine);
    let began = clock();
    let result = engine.advance_with(generations, &mut |_| {
        if clock() - began < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let advance = clock() - began;
    match result {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => Ok(advance + time_to_count(engine).saturating_sub(plain_count)),
    }
}
