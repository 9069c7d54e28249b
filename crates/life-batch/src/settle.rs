//! Finds when each board settles, and with what period, without storing its generations.
//!
//! It takes two passes, each of which serves all the boards of a group at once.
//!
//! 1. [Brent's search](Brent) gives each board's period *p*.
//! 2. One copy of each board gets a head start of *p*. Then both are stepped together, and the first
//!    generation in which they are equal is the one that the board settles at.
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

/// What becomes of one board. [`Run::settle`](crate::Run::settle) finds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fate {
    settles_at: u64,
    /// It is 0 for a board that has not repeated.
    period: u64,
    population: u64,
}

impl Fate {
    /// Creates the fate of a board from the start and the period of its cycle, if it has one.
    #[doc(hidden)]
    pub fn new(cycle: Option<(u64, u64)>, population: u64) -> Self {
        let (settles_at, period) = cycle.unwrap_or_default();
        Self { settles_at, period, population }
    }

    /// The first generation of the board's cycle, unless it has not come again within the run.
    pub fn settles_at(self) -> Option<u64> {
        self.period().and(Some(self.settles_at))
    }

    /// The least period, for a board that has settled. An empty one has the period 1.
    pub fn period(self) -> Option<u64> {
        (self.period > 0).then_some(self.period)
    }

    /// The live cells at [`settles_at`](Self::settles_at), or else at the end of the run.
    pub fn population(self) -> u64 {
        self.population
    }
}

/// One thread's working memory.
pub(crate) struct Settler {
    kernel: Kernel,
    ahead: Worker,
    behind: Worker,
    /// The generation that the search for periods compares with.
    kept: Words,
}

impl Settler {
    pub(crate) fn new(kernel: Kernel, config: &Config, plan: &Plan<'_>) -> Result<Self> {
        let third = config.clone().with_memory_limit(config.memory_limit() / 3);
        let ahead = Worker::new(kernel, &third, plan)?;
        let behind = Worker::new(kernel, &third, plan)?;
        Ok(Self { kernel, kept: Words::new(ahead.most_words())?, ahead, behind })
    }

    pub(crate) fn group_capacity(&self) -> Option<usize> {
        self.ahead.group_capacity()
    }

    /// The fate of each board of `job`.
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
        // How far a board has to go is known only at its end, so it counts as progress only then.
        let poll = &mut |_| report(0);
        let periods = self.find_periods(plan.generations, &mut fates, poll)?;

        self.ahead.load(plan, job, input);
        self.behind.load(plan, job, input);
        self.ahead.advance_each(&periods, poll)?;
        self.find_starts(plan.generations, &periods, &mut fates, poll)?;
        report(u128::from(plan.generations) * fates.len() as u128)?;
        ControlFlow::Continue(fates)
    }

    /// Gives 0 where there is no period. If the search gets to `limit`, each of `fates` gets the
    /// population there.
    ///
    /// A board that has repeated by `limit` is in its cycle there, and so comes back to that
    /// generation within as many again. So that one is kept to the end.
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
