//! What the population does over the next generations: it repeats, rises steadily, or neither.

use life_core::{Poll, Result};
use md5::{Digest, Md5};

use crate::simulator::Simulator;

/// `sparse` steps four generations at once, and has to work out those between. So the population
/// is first taken only this often.
const STRIDE: u64 = 4;

/// A period counts once it has been seen this many times.
const CONVINCING_PERIODS: usize = 3;

/// The phases that the stride hides are watched for at least this many generations.
const SHORTEST_CLOSE_WATCH: u64 = 256;

pub(crate) enum Trend {
    /// With a period that divides this one, or that the stride hides.
    Repeats(u64),
    Rises(SteadyRise),
    Neither,
}

impl Trend {
    /// Runs the simulator's cells for `window` generations.
    pub(crate) fn of(simulator: &mut Simulator, window: u64, poll: Poll<'_>) -> Result<Self> {
        let start = simulator.pattern()?;
        let samples = simulator.populations(window, STRIDE, poll)?;
        if let Some(period) = period_of(&samples) {
            return Ok(Self::Repeats(period as u64 * STRIDE));
        }
        let Some(period) = period_of_rise(&samples) else { return Ok(Self::Neither) };
        let generations = (CONVINCING_PERIODS * period) as u64 * STRIDE;
        simulator.load(&start)?;
        let populations = simulator.populations(generations.max(SHORTEST_CLOSE_WATCH), 1, poll)?;
        Ok(SteadyRise::of(populations).map_or(Self::Neither, Self::Rises))
    }
}

fn periods(values: &[i64]) -> impl Iterator<Item = usize> {
    1..=values.len() / CONVINCING_PERIODS
}

/// How much the values rise in `distance`, at each place.
pub(crate) fn rises(values: &[i64], distance: usize) -> impl Iterator<Item = i64> {
    values.iter().zip(&values[distance..]).map(|(earlier, later)| later - earlier)
}

fn period_of(values: &[i64]) -> Option<usize> {
    periods(values).find(|&period| rises(values, period).all(|rise| rise == 0))
}

/// The least period in which the values rise by as much as they did in the period before.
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
    /// Catagolue's `yl` code.
    pub(crate) code: String,
    /// Of each generation, for at least two periods.
    populations: Vec<i64>,
}

impl SteadyRise {
    fn of(populations: Vec<i64>) -> Option<Self> {
        let period = period_of_rise(&populations)?;
        let rise_by_phase: Vec<i64> = rises(&populations, period).collect();
        let subperiod = period_of(&rise_by_phase).unwrap_or(period);

        // Catagolue tells kinds of growth apart by the sums of the first three powers of the rises.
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

    /// The population after so many `generations`, if the rise goes on.
    pub(crate) fn forecast(&self, generations: u64) -> i128 {
        let phase = (generations % self.period) as usize;
        let first = self.populations[phase];
        let rise = self.populations[phase + self.period as usize] - first;
        i128::from(first) + i128::from(rise) * i128::from(generations / self.period)
    }
}
