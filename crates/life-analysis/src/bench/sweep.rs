//! Benchmarks engines over a range of board sizes, densities and thread counts.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use life_core::internal::threads;
use life_core::{Config, Edges, Error, ErrorKind, Factory, Result, Rule, Soup, check};

use super::measure::{Contestant, Rounds, Status, measure};
use super::race::Race;
use super::report::{Case, Outcome, Row, SweepReport};
use super::thread_pool::ThreadPool;

const ROUNDS: Rounds = Rounds { min: 5, max: 15, budget: Duration::from_millis(500) };
const MAX_THREADS: usize = 1024;

/// A comparison of engines on random square boards, called soups.
///
/// Each *case* is one size, density and thread count. In each case, every engine advances the same
/// soup by the same number of generations, as in a [`Race`], and all results are compared. Use a
/// release build: unoptimised code ranks the engines differently.
///
/// ```
/// # mod life_engines { pub use life_analysis as analysis; pub use life_bitpacked as bitpacked; pub use life_core::*; pub use life_sparse as sparse; }
/// use life_engines::analysis::Sweep;
/// use life_engines::{bitpacked, sparse};
///
/// // A `&Registry` works in place of the array.
/// let engines = [bitpacked::factory(), sparse::factory()];
/// let report = Sweep::new().with_sizes([64]).with_densities([0.35]).run(&engines)?;
/// assert!(report.engines_agree());
/// println!("{report}");
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    sizes: Vec<usize>,
    densities: Vec<f64>,
    /// The thread counts to measure. `None` means two counts: 1, and the number of available
    /// threads.
    threads: Option<Vec<usize>>,
    rule: Rule,
    /// The edge behaviour of the boards, or `None` for the unbounded plane.
    edges: Option<Edges>,
    generations: u64,
    time_limit: Duration,
}

impl Default for Sweep {
    fn default() -> Self {
        Self::new()
    }
}

impl Sweep {
    /// Default number of generations in a run, short enough that a random board is still active at
    /// the end.
    #[doc(hidden)]
    pub const DEFAULT_GENERATIONS: u64 = 128;

    /// The default time limit for one timed run of an engine.
    #[doc(hidden)]
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);

    /// Creates a sweep with default settings. Each `with_*` method documents its default.
    pub fn new() -> Self {
        Self {
            sizes: vec![64, 256, 1024, 4096],
            densities: vec![0.02, 0.35],
            threads: None,
            rule: Rule::LIFE,
            edges: Some(Edges::Dead),
            generations: Self::DEFAULT_GENERATIONS,
            time_limit: Self::DEFAULT_TIME_LIMIT,
        }
    }

    /// Sets the side lengths of the boards. The default is 64, 256, 1024 and 4096.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        Self { sizes: sorted(sizes), ..self }
    }

    /// Sets the densities to measure, each as the fraction of cells that start alive. The defaults
    /// are 0.02 and 0.35. Under B3/S23, the first leaves a nearly empty board after a few
    /// generations, and the second stays busy.
    #[must_use]
    pub fn with_densities(self, densities: impl IntoIterator<Item = f64>) -> Self {
        let mut densities = Vec::from_iter(densities);
        densities.sort_by(f64::total_cmp);
        densities.dedup();
        Self { densities, ..self }
    }

    /// Sets the thread counts to measure. The default is two counts: 1, and the size of the current
    /// rayon thread pool.
    #[must_use]
    pub fn with_threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Self { threads: Some(sorted(threads)), ..self }
    }

    /// Sets the rule. The default is B3/S23.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets the edges of the boards. The default is dead edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Runs the random square patterns on the unbounded plane instead of on boards. The reported
    /// speed, in cell updates per second, then counts only the cells of the starting square, even
    /// if the pattern grows.
    #[must_use]
    pub fn on_the_plane(self) -> Self {
        Self { edges: None, ..self }
    }

    /// Sets the number of generations in each run. The default is 128. Longer runs favour engines
    /// that skip settled regions.
    #[must_use]
    pub fn with_generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Sets the time limit for each run. The default is one second. A run that exceeds the limit
    /// stops at the end of a generation, and its engine is reported as too slow for that case and
    /// for all larger boards.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Benchmarks every engine that supports the rule and the edges. The report lists the engines
    /// that were skipped.
    ///
    /// # Errors
    /// Returns `InvalidInput` or `MemoryLimit` if a setting is out of range, `Unsupported` if no
    /// engine supports the settings, and `Io` if threads cannot be started. Errors from individual
    /// engines are recorded in the report instead.
    pub fn run<'a>(&self, engines: impl IntoIterator<Item = &'a Factory>) -> Result<SweepReport> {
        self.run_with(engines, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), but calls `progress` between runs with the estimated fraction of the
    /// work that is done.
    ///
    /// # Errors
    /// Returns the same errors as [`run`](Self::run), and `Interrupted` if `progress` returns
    /// `Break`.
    pub fn run_with<'a>(
        &self,
        engines: impl IntoIterator<Item = &'a Factory>,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<SweepReport> {
        let thread_counts =
            self.threads.clone().unwrap_or_else(|| sorted([1, threads::available()]));
        self.check_settings(&thread_counts)?;
        let pools = thread_counts.iter().map(|&threads| ThreadPool::new(threads));
        let pools = pools.collect::<Result<Vec<_>>>()?;

        let mut report = SweepReport::new(self.rule, self.edges, self.generations);
        let mut entrants = Vec::new();
        for engine in engines {
            report.engines.push(engine.name().to_owned());
            match engine.check(&self.config(self.sizes[0])) {
                Ok(()) => entrants.extend(
                    pools.iter().zip(&thread_counts).map(|(pool, &threads)| Entrant {
                        engine,
                        pool,
                        threads,
                    }),
                ),
                Err(error) => report.left_out.push(error),
            }
        }
        if entrants.is_empty() {
            let first_cause = report.left_out.into_iter().next();
            return Err(first_cause.unwrap_or_else(|| invalid("a sweep needs at least one engine")));
        }

        // For progress reporting, weight each size by how long it takes to measure. Runs are
        // repeated to fill a time budget (`ROUNDS.budget`), so boards of up to 1024×1024 all take
        // about equally long. Larger boards take time proportional to their area.
        let weight = |size: usize| (size as f64 / 1024.0).powi(2).max(1.0);
        let total = self.sizes.iter().map(|&size| weight(size) * self.densities.len() as f64);
        let total: f64 = total.sum();
        let mut done = 0.0;
        for &size in &self.sizes {
            for &density in &self.densities {
                let progress = &mut |part: f64| progress((done + part * weight(size)) / total);
                self.race(size, density, &entrants, &mut report, progress)?;
                done += weight(size);
            }
        }
        Ok(report)
    }

    fn config(&self, size: usize) -> Config {
        let board = |edges| Config::board(size, size, edges);
        self.edges.map_or_else(Config::plane, board).with_rule(self.rule)
    }

    fn check_settings(&self, thread_counts: &[usize]) -> Result<()> {
        let (Some(1..), Some(&largest)) = (self.sizes.first(), self.sizes.last()) else {
            return Err(invalid("a sweep needs at least one size, and each must be at least 1"));
        };
        let is_density = |density: &f64| (0.0..=1.0).contains(density);
        if self.densities.is_empty() || !self.densities.iter().all(is_density) {
            return Err(invalid(
                "a sweep needs at least one density, and each must be from 0 to 1",
            ));
        }
        if !matches!(
            (thread_counts.first(), thread_counts.last()),
            (Some(1..), Some(..=MAX_THREADS))
        ) {
            return Err(invalid("a sweep needs at least one thread count, each from 1 to 1024"));
        }
        if self.generations == 0 {
            return Err(invalid("a sweep needs at least one generation"));
        }
        check::memory(&self.config(largest), (largest as u128).pow(2) / 8)
    }

    /// Benchmarks all `entrants` on one random board, and appends the results to `report`. The
    /// entrants take turns, so system noise affects every engine and thread count equally.
    fn race(
        &self,
        size: usize,
        density: f64,
        entrants: &[Entrant<'_>],
        report: &mut SweepReport,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let soup = Soup::new(size, size).with_density(density).pattern()?;
        let race =
            &Race::new(self.config(size), soup, self.generations).with_time_limit(self.time_limit);
        let case = |entrant: &Entrant<'_>| Case { size, density, threads: entrant.threads };
        let is_fast_enough: Vec<bool> = entrants
            .iter()
            .map(|entrant| !report.was_too_slow(entrant.engine.name(), case(entrant)))
            .collect();

        let expected_samples = (entrants.len() * (1 + ROUNDS.min as usize)) as f64;
        let mut samples = 0.0;
        let mut is_cancelled = false;
        let before_sample = &RefCell::new(|| {
            samples += 1.0;
            is_cancelled =
                is_cancelled || progress(f64::min(samples / expected_samples, 1.0)).is_break();
            if is_cancelled { Err(cancelled()) } else { Ok(()) }
        });
        let mut contestants: Vec<Contestant<'_, _, Error>> = Vec::new();
        for (entrant, _) in entrants.iter().zip(&is_fast_enough).filter(|(_, runs)| **runs) {
            contestants.push(Box::new(move || {
                before_sample.borrow_mut()()?;
                entrant.pool.run(|| race.sample(entrant.engine))
            }));
        }
        let mut measurements = measure(&mut contestants, ROUNDS).into_iter();
        drop(contestants);
        if is_cancelled {
            return Err(cancelled());
        }

        for (entrant, runs) in entrants.iter().zip(is_fast_enough) {
            let outcome = match runs.then(|| measurements.next()).flatten() {
                None => Outcome::TooSlow,
                Some(Err(error)) => Outcome::Failed(error),
                Some(Ok(measurement)) => match measurement.status {
                    Status::Stopped => Outcome::TooSlow,
                    Status::Differs => Outcome::DifferentCells,
                    Status::Agrees => Outcome::Timed {
                        timing: measurement.timing,
                        memory: measurement.output.memory,
                    },
                },
            };
            let engine = entrant.engine.name().to_owned();
            report.rows.push(Row { engine, case: case(entrant), outcome });
        }
        Ok(())
    }
}

/// One benchmark participant: an engine and the thread pool that it runs in.
struct Entrant<'a> {
    engine: &'a Factory,
    pool: &'a ThreadPool,
    threads: usize,
}

fn sorted(values: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.dedup();
    values
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

fn cancelled() -> Error {
    Error::new(ErrorKind::Interrupted, "the sweep was interrupted")
}
