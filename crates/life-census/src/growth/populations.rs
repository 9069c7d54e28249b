//! Classifies a pattern's population over time as periodic, steadily rising, or neither.

use life_core::{Poll, Result};
use md5::{Digest, Md5};

use crate::simulator::Simulator;

/// Interval, in generations, between population samples in the first, coarse run of a pattern. The
/// `sparse` engine steps four generations at once, so sampling more often would cost extra work.
const STRIDE: u64 = 4;

/// Number of repetitions that must be observed before a period is accepted.
const MIN_REPETITIONS: usize = 3;

/// Minimum number of generations to run when confirming that a population rises steadily. The rise
/// is first detected from one sample every `STRIDE` generations. The pattern is then run again, and
/// every generation is sampled.
const MIN_SECOND_PASS: u64 = 256;

pub(crate) enum Trend {
    /// The population, sampled every `STRIDE` generations, repeats after this many generations. The
    /// true period of the population, if it has one, may be a divisor of this number.
    Repeats(u64),
    Rises(SteadyRise),
    Neither,
}

impl Trend {
    /// Runs the simulator's pattern for `window` generations, and classifies its population as
    /// periodic, steadily rising, or neither.
    pub(crate) fn of(simulator: &mut Simulator, window: u64, poll: Poll<'_>) -> Result<Self> {
        let start = simulator.pattern()?;
        let samples = simulator.populations(window, STRIDE, poll)?;
        if let Some(period) = period_of(&samples) {
            return Ok(Self::Repeats(period as u64 * STRIDE));
        }
        let Some(period) = period_of_rise(&samples) else { return Ok(Self::Neither) };
        let generations = (MIN_REPETITIONS * period) as u64 * STRIDE;
        simulator.load(&start)?;
        let populations = simulator.populations(generations.max(MIN_SECOND_PASS), 1, poll)?;
        Ok(SteadyRise::of(populations).map_or(Self::Neither, Self::Rises))
    }
}

fn periods(values: &[i64]) -> impl Iterator<Item = usize> {
    1..=values.len() / MIN_REPETITIONS
}

/// Returns the difference `values[i + distance] - values[i]` for each index `i`.
pub(crate) fn rises(values: &[i64], distance: usize) -> impl Iterator<Item = i64> {
    values.iter().zip(&values[distance..]).map(|(earlier, later)| later - earlier)
}

fn period_of(values: &[i64]) -> Option<usize> {
    periods(values).find(|&period| rises(values, period).all(|rise| rise == 0))
}

/// Returns the smallest period `p` for which every rise `values[i + p] - values[i]` equals the next
/// rise, `values[i + 2 * p] - values[i + p]`.
fn period_of_rise(values: &[i64]) -> Option<usize> {
    periods(values).find(|&period| {
        let later = rises(&values[period..], period);
        rises(values, period).zip(later).all(|(rise, later)| rise == later)
    })
}

/// A population that rises by the same amount in each period.
pub(crate) struct SteadyRise {
    pub(crate) period: u64,
    pub(crate) cells_per_generation: f64,
    /// The identifier that the Catagolue pattern database uses for this kind of linear growth. It
    /// starts with `yl`.
    pub(crate) code: String,
    /// The population of each consecutive generation, covering at least two periods.
    populations: Vec<i64>,
}

impl SteadyRise {
    fn of(populations: Vec<i64>) -> Option<Self> {
        let period = period_of_rise(&populations)?;
        let rise_by_phase: Vec<i64> = rises(&populations, period).collect();
        let subperiod = period_of(&rise_by_phase).unwrap_or(period);

        // The Catagolue database identifies a kind of linear growth by three sums: of the
        // population increases, of their squares, and of their cubes.
        let sum_of_powers = |power: u32| -> i128 {
            let rises = rises(&populations, subperiod).take(period);
            rises.map(|rise| i128::from(rise).pow(power)).sum()
        };
        let gain = sum_of_powers(1);
        if gain <= 0 {
            return None;
        }
        let hash = Md5::digest(format!("{}#{}", sum_of_powers(2), sum_of_powers(3)));
        Some(Self {
            period: period as u64,
            cells_per_generation: gain as f64 / (period * subperiod) as f64,
            code: format!("yl{period}_{subperiod}_{gain}_{hash:x}"),
            populations,
        })
    }

    /// Returns the predicted population after `generations`, assuming that the rise continues.
    pub(crate) fn forecast(&self, generations: u64) -> i128 {
        let phase = (generations % self.period) as usize;
        let first = self.populations[phase];
        let rise = self.populations[phase + self.period as usize] - first;
        i128::from(first) + i128::from(rise) * i128::from(generations / self.period)
    }
}
