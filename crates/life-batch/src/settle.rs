//! Finds the generation at which each board settles (becomes periodic), and its period, without
//! storing the history.
//!
//! The search has two passes. Each pass steps many boards together.
//!
//! 1. [Brent's algorithm](Brent) finds each board's period *p*.
//! 2. One copy of each board is advanced by *p* generations. Then both copies are stepped together.
//!    The first generation in which they are equal is the start of the cycle.
//!
//! ```text
//!    generation   0 1 2 3 4 5 6
//!    behind       a b c d e d e      p is 2, and the copies
//!    ahead        c d e d e d e      are equal from 3 on
//! ```

use std::convert::Infallible;
use std::ops::ControlFlow;

use life_core::internal::Brent;
use life_core::matrix::Value;
use life_core::{Config, Result};
use life_kernel::{Kernel, Words};

use crate::plan::{Job, Plan};
use crate::work_queue::Report;
use crate::worker::{Input, Worker};

/// The long-term behaviour of one board: when it becomes periodic, its period and its population.
/// Computed by [`Run::settle`](crate::Run::settle).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fate {
    settles_at: u64,
    /// The period in generations, or 0 if the board did not repeat within the run.
    period: u64,
    population: u64,
}

impl Fate {
    /// Creates a `Fate`. `cycle` is `Some((first_generation, period))` if the board became
    /// periodic, and `None` otherwise.
    #[doc(hidden)]
    pub fn new(cycle: Option<(u64, u64)>, population: u64) -> Self {
        let (settles_at, period) = cycle.unwrap_or_default();
        Self { settles_at, period, population }
    }

    /// Returns the first generation of the board's cycle, or `None` if the board did not repeat
    /// within the run.
    pub fn settles_at(self) -> Option<u64> {
        self.period().and(Some(self.settles_at))
    }

    /// Returns the board's smallest period, or `None` if the board did not repeat within the run.
    /// An empty board has period 1.
    pub fn period(self) -> Option<u64> {
        (self.period > 0).then_some(self.period)
    }

    /// Returns the number of live cells in generation [`settles_at`](Self::settles_at), or at the
    /// end of the run if the board did not settle.
    pub fn population(self) -> u64 {
        self.population
    }
}

/// One thread's working memory for the cycle search.
pub(crate) struct Settler {
    kernel: Kernel,
    ahead: Worker,
    behind: Worker,
    /// A snapshot of the boards. Brent's cycle detection algorithm compares each later generation
    /// with it.
    kept: Words,
}

impl Settler {
    pub(crate) fn new(kernel: Kernel, config: &Config, plan: &Plan<'_>) -> Result<Self> {
        let third = config.clone().with_memory_limit(config.memory_limit() / 3);
        let ahead = Worker::new(kernel, &third, plan)?;
        let behind = Worker::new(kernel, &third, plan)?;
        Ok(Self { kernel, kept: Words::new(ahead.max_words())?, ahead, behind })
    }

    pub(crate) fn group_capacity(&self) -> Option<usize> {
        self.ahead.group_capacity()
    }

    /// Returns the [`Fate`] of each board of `job`, or `Break` if the run is cancelled.
    pub(crate) fn run<T: Value>(
        &mut self,
        plan: &Plan<'_>,
        job: &Job,
        boards: &[T],
        report: Report<'_>,
    ) -> ControlFlow<(), Vec<Fate>> {
        let input = Input::Boards(boards);
        let mut fates = vec![Fate::default(); job.boards().len()];
        self.ahead.load(plan, job, input);
        // The number of steps that a board needs is unknown in advance, so progress is reported as
        // 0 until the job is finished.
        let poll = &mut |_| report(0);
        let periods = self.find_periods(plan.generations, &mut fates, poll)?;

        self.ahead.load(plan, job, input);
        self.behind.load(plan, job, input);
        self.ahead.advance_each(&periods, poll)?;
        self.find_starts(plan.generations, &periods, &mut fates, poll)?;
        report(u128::from(plan.generations) * fates.len() as u128)?;
        ControlFlow::Continue(fates)
    }

    /// Returns the period of each loaded board, or 0 for a board whose period was not found. If the
    /// search reaches generation `limit`, the population of each board at that generation is stored
    /// in `fates`.
    ///
    /// The search runs for up to `2 * limit` generations, and takes its last snapshot of the boards
    /// at generation `limit`. This is enough to find every board that repeats by `limit`: such a
    /// board is already in its cycle, so it matches the snapshot within another `limit`
    /// generations.
    fn find_periods(
        &mut self,
        limit: u64,
        fates: &mut [Fate],
        report: Report<'_>,
    ) -> ControlFlow<(), Vec<u64>> {
        let mut periods = vec![0; fates.len()];
        let mut searching = self.ahead.places(0..fates.len());
        let mut search = Brent::new(None);
        let kept = &mut self.kept[..self.ahead.bits().len()];
        for generation in 0..=limit.saturating_mul(2) {
            if let Some(kept_generation) = search.kept() {
                for place in searching.take_equal(self.kernel, self.ahead.bits(), kept).iter() {
                    periods[place] = generation - kept_generation;
                }
            }
            if searching.is_empty() {
                break;
            }
            if generation == limit {
                search = Brent::new(None);
                for (fate, &population) in fates.iter_mut().zip(self.ahead.populations()) {
                    fate.population = population;
                }
            }
            if generation <= limit {
                let Ok(()) = search.pass(|_| {
                    kept.copy_from_slice(self.ahead.bits());
                    Ok::<_, Infallible>(generation)
                });
            }
            self.ahead.step(report)?;
        }
        ControlFlow::Continue(periods)
    }

    fn find_starts(
        &mut self,
        limit: u64,
        periods: &[u64],
        fates: &mut [Fate],
        report: Report<'_>,
    ) -> ControlFlow<()> {
        let mut searching = self.ahead.places((0..fates.len()).filter(|&place| periods[place] > 0));
        let mut settles_at = 0;
        while !searching.is_empty() {
            let settled = searching.take_equal(self.kernel, self.ahead.bits(), self.behind.bits());
            if !settled.is_empty() {
                let populations = self.behind.populations();
                for place in settled.iter() {
                    let period = periods[place];
                    if settles_at + period <= limit {
                        fates[place] = Fate { settles_at, period, population: populations[place] };
                    }
                }
            }
            self.ahead.step(report)?;
            self.behind.step(report)?;
            settles_at += 1;
        }
        ControlFlow::Continue(())
    }
}
