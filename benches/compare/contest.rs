//! Contestants take turns, and the best run of each counts.

use std::time::Instant;

use crate::options::Options;
use crate::result::Result;

/// Makes one timed run, and returns 10⁹ cell updates per second.
pub(crate) type Contestant<'a> = Box<dyn Fn() -> Result<f64> + 'a>;

/// The best rate of each contestant, in their order.
pub(crate) fn best_rates(options: &Options, contestants: &[Contestant<'_>]) -> Result<Vec<f64>> {
    let mut rates = vec![0.0; contestants.len()];
    let began = Instant::now();
    let mut rounds = 0;
    while rounds < options.rounds || began.elapsed().as_secs() < options.seconds {
        for (best, contestant) in rates.iter_mut().zip(contestants) {
            *best = contestant()?.max(*best);
        }
        rounds += 1;
    }
    Ok(rates)
}

/// The threads that a contestant runs on.
pub(crate) enum Pool {
    OneThread(rayon::ThreadPool),
    /// Rayon's global pool, entered from outside as a program would.
    Global,
}

impl Pool {
    pub(crate) fn new(threads: usize) -> Result<Self> {
        if threads > 1 {
            return Ok(Self::Global);
        }
        Ok(Self::OneThread(rayon::ThreadPoolBuilder::new().num_threads(1).build()?))
    }

    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::OneThread(pool) => pool.install(work),
            Self::Global => work(),
        }
    }
}
