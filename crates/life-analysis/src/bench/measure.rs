//! The timing loop that all benchmarks use.
//!
//! A *contestant* is one of the implementations being compared. Each round runs every contestant
//! once, so that system noise affects them equally. The first round is a warm-up, and each
//! contestant's result is the median of the remaining rounds.

use std::time::{Duration, Instant};

/// Minimum duration of one time measurement. Shorter runs are repeated and averaged, to reduce
/// clock noise.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(2);

/// Minimum speed ratio that counts as a real difference. Smaller differences can be caused by the
/// layout of code and data in memory alone.
const MIN_SIGNIFICANT_RATIO: f64 = 1.15;

/// The time and output of one run of an implementation being benchmarked. Each run starts from
/// fresh input.
#[derive(Debug)]
pub struct Sample<T> {
    pub seconds: f64,
    /// The value that the run computed. All the implementations being compared must compute the
    /// same value.
    pub output: T,
    /// `false` if the run was stopped at a time limit. [`measure`] then does not run that
    /// implementation again.
    pub is_complete: bool,
}

pub type Contestant<'a, T, E> = Box<dyn FnMut() -> Result<Sample<T>, E> + 'a>;

/// Limits on the number of timed rounds in a benchmark. A round runs each implementation once.
///
/// One warm-up round comes first, and does not count towards these limits. Its times are used only
/// if no other round runs.
#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    pub min: u32,
    pub max: u32,
    /// Time limit for the whole benchmark. Once it is reached and `min` rounds have run, no further
    /// round starts.
    pub budget: Duration,
}

/// The median, shortest and longest run times of one implementation, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Timing {
    fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let last = seconds.len() - 1;
        let median = seconds[last / 2].midpoint(seconds[last.div_ceil(2)]);
        Self { median, min: seconds[0], max: seconds[last] }
    }

    /// Returns `true` if `self` is faster than `other` by more than measurement noise could
    /// explain. The median of `self` must be over 15% faster than the best run of `other`. In
    /// addition, the worst run of `self` must beat the median of `other`.
    pub fn is_clearly_faster_than(&self, other: &Self) -> bool {
        self.median * MIN_SIGNIFICANT_RATIO < other.min && self.max < other.median
    }

    /// Returns the spread of the run times: half of `max - min`, as a percentage of the median.
    pub fn spread_percent(&self) -> f64 {
        50.0 * (self.max - self.min) / self.median
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The implementation gave the same output in every run, and a majority of the implementations
    /// being compared gave that output.
    Agrees,
    /// The implementation's output changed between runs, or is not shared by a majority of the
    /// implementations being compared.
    Differs,
    /// One of the implementation's runs was stopped at a time limit. Its [`Measurement`] holds the
    /// time and output of that unfinished run.
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Measurement<T> {
    pub timing: Timing,
    pub output: T,
    pub status: Status,
}

/// The results collected so far for one of the implementations being compared.
struct Record<T> {
    seconds: Vec<f64>,
    output: T,
    status: Status,
}

/// Times each of `contestants`, the implementations being compared. Returns a measurement or an
/// error for each, in the same order.
pub fn measure<T: PartialEq, E>(
    contestants: &mut [Contestant<'_, T, E>],
    rounds: Rounds,
) -> Vec<Result<Measurement<T>, E>> {
    let began = Instant::now();
    let mut records: Vec<Result<Record<T>, E>> =
        contestants.iter_mut().map(|contestant| contestant().map(Record::from)).collect();
    for round in 0..rounds.max {
        if round >= rounds.min && began.elapsed() >= rounds.budget {
            break;
        }
        for (contestant, entry) in contestants.iter_mut().zip(&mut records) {
            let Some(record) = entry.as_mut().ok().filter(|it| it.status != Status::Stopped) else {
                continue;
            };
            if round == 0 {
                record.seconds.clear();
            }
            match contestant() {
                Ok(sample) => record.add(sample),
                Err(error) => *entry = Err(error),
            }
        }
    }
    mark_minorities(&mut records);
    let measurement = |Record { seconds, output, status }| Measurement {
        timing: Timing::of(seconds),
        output,
        status,
    };
    records.into_iter().map(|record| record.map(measurement)).collect()
}

impl<T> From<Sample<T>> for Record<T> {
    fn from(Sample { seconds, output, is_complete }: Sample<T>) -> Self {
        let status = if is_complete { Status::Agrees } else { Status::Stopped };
        Self { seconds: vec![seconds], output, status }
    }
}

impl<T: PartialEq> Record<T> {
    fn add(&mut self, sample: Sample<T>) {
        if !sample.is_complete {
            *self = sample.into();
            return;
        }
        self.seconds.push(sample.seconds);
        if sample.output != self.output {
            self.status = Status::Differs;
        }
    }
}

fn mark_minorities<T: PartialEq, E>(records: &mut [Result<Record<T>, E>]) {
    let mut finished: Vec<&mut Record<T>> =
        records.iter_mut().flatten().filter(|record| record.status != Status::Stopped).collect();
    let is_majority = |candidate: &usize| {
        let equal = finished.iter().filter(|other| other.output == finished[*candidate].output);
        2 * equal.count() > finished.len()
    };
    let majority = (0..finished.len()).find(is_majority);
    for index in 0..finished.len() {
        if majority.is_none_or(|majority| finished[index].output != finished[majority].output) {
            finished[index].status = Status::Differs;
        }
    }
}

/// Calls `run` repeatedly until a few milliseconds have passed. Returns the last sample, with its
/// time replaced by the mean time of all the calls.
pub fn averaged<T, E>(mut run: impl FnMut() -> Result<Sample<T>, E>) -> Result<Sample<T>, E> {
    let began = Instant::now();
    let mut total_seconds = 0.0;
    let mut runs = 0.0;
    loop {
        let sample = run()?;
        if !sample.is_complete {
            return Ok(sample);
        }
        total_seconds += sample.seconds;
        runs += 1.0;
        if began.elapsed() >= SHORTEST_SAMPLE {
            return Ok(Sample { seconds: total_seconds / runs, ..sample });
        }
    }
}
