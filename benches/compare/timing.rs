//! Timing helpers for the tables, built on the library's benchmark loop.

use std::time::{Duration, Instant};

use life_engines::analysis::internal::bench::{self, Measurement, Rounds, Sample, Status};

use crate::{Error, Options, Result};

pub(crate) type Contestant<'a, T> = bench::Contestant<'a, T, Error>;

/// Times the contestants, and fails unless those that finish have equal outputs.
pub(crate) fn measure<T: PartialEq>(
    rounds: Rounds,
    mut contestants: Vec<Contestant<'_, T>>,
) -> Result<Vec<Measurement<T>>> {
    let measurements: Result<Vec<_>> =
        bench::measure(&mut contestants, rounds).into_iter().collect();
    match measurements.iter().flatten().position(|it| it.status == Status::Differs) {
        Some(index) => {
            Err(format!("contestant {index} of this row gives a different result").into())
        }
        None => measurements,
    }
}

impl Options {
    pub(crate) fn rounds(&self) -> Rounds {
        Rounds { min: self.rounds, max: 1000, budget: Duration::from_secs(self.seconds) }
    }

    /// Times each of `runs` and returns their median times in seconds.
    pub(crate) fn seconds<T: PartialEq>(&self, runs: Vec<Contestant<'_, T>>) -> Result<Vec<f64>> {
        Ok(measure(self.rounds(), runs)?.iter().map(|it| it.timing.median).collect())
    }
}

/// Times `work` on `input`, and returns a sample whose output is the modified `input`.
pub(crate) fn sample<T>(mut input: T, work: impl FnOnce(&mut T) -> Result) -> Result<Sample<T>> {
    let began = Instant::now();
    work(&mut input)?;
    Ok(Sample { seconds: began.elapsed().as_secs_f64(), output: input, is_complete: true })
}

pub(crate) fn with_output<T, U>(sample: Sample<T>, output: impl FnOnce(T) -> U) -> Sample<U> {
    Sample {
        seconds: sample.seconds,
        is_complete: sample.is_complete,
        output: output(sample.output),
    }
}
