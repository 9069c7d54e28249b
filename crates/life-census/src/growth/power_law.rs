//! Classifies irregular growth by fitting a power law to the population, in the same way as the
//! pattern search program apgsearch.
//!
//! apgsearch takes 8000 samples of the population, every 128 generations from generation 4800. It
//! plots the running total of the samples against the generation on log-log axes, and fits a
//! straight line. The slope is about 2 for linear growth, and 3 for quadratic growth.
//!
//! The samples span a million generations, and a pattern that fills the plane cannot be run for
//! that long. To estimate a missing sample, this module halves the generation until it reaches one
//! that was sampled, and scales that population up by the power law. The population of a
//! self-copying pattern swings up and down, and this method preserves the swings. A smooth curve
//! would lose them, which would change the slope by 0.05.

use crate::objects::names;

/// Number of generations between population samples. The growth classification must match that of
/// the program apgsearch, which reads the population only at certain multiples of 64 generations.
pub(crate) const SAMPLE_EVERY: u64 = 64;

pub(crate) const FIRST_FITTED: u64 = 4800;
const FITTED_EVERY: u64 = 128;
const FITTED_SAMPLES: u64 = 8000;

/// Last generation at which the population is sampled. Classifying the growth needs no later
/// samples.
pub(crate) const LAST_SAMPLED: u64 = 1 << 20;

/// Slope limits for classifying growth, each with the code to report, such as `zz_LINEAR`.
///
/// The running total of the population is plotted against the generation on log-log axes. The slope
/// of that plot selects the first entry with a greater limit. If there is no such entry, the code
/// is `zz_QUADRATIC`.
const CODES: [(f64, &str); 3] =
    [(1.65, names::REPLICATOR), (2.1, names::LINEAR), (2.9, names::EXPLOSIVE)];

/// Threshold for deciding that a population grows at all. The running total of the population
/// samples is plotted against the sample number on log-log axes. A constant population gives a
/// slope of 1, and any slope below this threshold counts as no growth.
const MIN_GROWTH_SLOPE: f64 = 1.15;

/// Minimum power-law exponent that counts as growth. Below it, the population is assumed to be
/// levelling off.
const MIN_EXPONENT: f64 = 0.25;

/// Population samples, taken every `SAMPLE_EVERY` generations from generation 0.
#[derive(Clone, Default)]
pub(crate) struct Samples {
    populations: Vec<f64>,
}

/// A power-law model of the population. Each time the elapsed generations double, the population in
/// excess of `base` is multiplied by 2^`power`.
pub(crate) struct PowerLaw {
    base: f64,
    pub(crate) power: f64,
}

impl Samples {
    pub(crate) fn push(&mut self, population: u128) {
        self.populations.push(population as f64);
    }

    pub(crate) fn peak(&self) -> u128 {
        self.populations.iter().copied().fold(0.0, f64::max) as u128
    }

    /// Returns `true` if the population has no deep dips in the second half of the run. It must
    /// always stay above 75% of its highest value so far in that half. Self-copying patterns fail
    /// this test, because their population repeatedly falls lower.
    pub(crate) fn is_smooth(&self) -> bool {
        let second_half = &self.populations[self.populations.len() / 2..];
        let mut peak = 0.0;
        second_half.iter().all(|&population| {
            peak = population.max(peak);
            population > 0.75 * peak
        })
    }

    /// Fills in the samples that were missed when the pattern skipped ahead to generation `age`.
    /// The estimates follow a power law from the last sample to `population`, the known value at
    /// `age`. No samples are added beyond `LAST_SAMPLED`.
    pub(crate) fn extend_to(&mut self, age: u64, population: u128) {
        let first = self.populations.len() - 1;
        let first_population = self.populations[first].max(1.0);
        let last = age as f64 / SAMPLE_EVERY as f64;
        let power = (population as f64 / first_population).log(last / first as f64);
        for index in first + 1..=(age.min(LAST_SAMPLED) / SAMPLE_EVERY) as usize {
            self.populations.push(first_population * (index as f64 / first as f64).powf(power));
        }
    }

    /// Estimates a power law from the mean population in three intervals: from 1/8 to 1/4, from 1/4
    /// to 1/2, and from 1/2 to the end of the run. Returns `None` unless the mean keeps rising from
    /// one interval to the next. Averaging is needed because the population of a self-copying
    /// pattern fluctuates widely.
    pub(crate) fn power_law(&self) -> Option<PowerLaw> {
        let last = self.populations.len().checked_sub(1).filter(|&last| last >= 8)?;
        let mean_up_to = |end: usize| mean(self.populations[end / 2 + 1..=end].iter().copied());
        let late_rise = mean_up_to(last) - mean_up_to(last / 2);
        let early_rise = mean_up_to(last / 2) - mean_up_to(last / 4);
        if early_rise <= 0.0 || late_rise < early_rise * MIN_EXPONENT.exp2() {
            return None;
        }
        // A pattern expands by at most one cell per generation, so growth is at most quadratic: a
        // factor of 4 each time the generation doubles.
        let factor = (late_rise / early_rise).min(4.0);
        let base = mean_up_to(last / 2) - late_rise / (factor - 1.0);
        Some(PowerLaw { base, power: factor.log2() })
    }

    /// Returns `true` if the samples in the last quarter of the run are periodic, which shows that
    /// the growth has stopped. `power_law` alone would miss this. It compares averages over long
    /// intervals, and those still rise if the growth stopped only near the end.
    fn has_stopped(&self) -> bool {
        let late = &self.populations[self.populations.len() * 3 / 4..];
        (1..=late.len() / 3).any(|period| late.iter().zip(&late[period..]).all(|(a, b)| a == b))
    }

    fn population_at(&self, age: u64, law: &PowerLaw) -> f64 {
        let mut index = (age / SAMPLE_EVERY) as usize;
        let mut doublings = 0.0;
        while index >= self.populations.len() {
            // This generation was not sampled, so extrapolate from the sample at about half the
            // generation number. Sample `index` was taken at generation 64 × `index`.
            //
            // Keep the index odd to match the program apgsearch, which samples only at odd
            // multiples of 64. This matters because a self-copying pattern has more cells at odd
            // multiples than at even ones.
            index = (index / 2) | 1;
            doublings += 1.0;
        }
        law.base + (self.populations[index] - law.base) * (law.power * doublings).exp2()
    }

    /// Returns the code that the program apgsearch would assign to this growth, such as
    /// `zz_LINEAR`, or `None` if the population does not grow.
    pub(crate) fn code(&self) -> Option<&'static str> {
        let law = self.power_law().filter(|_| !self.has_stopped())?;
        let mut running_sum = 1.0;
        let mut by_generation = Vec::new();
        let mut by_number = Vec::new();
        for number in 0..FITTED_SAMPLES {
            let generation = FIRST_FITTED + number * FITTED_EVERY;
            // Match apgsearch, which advances before it reads the population. The value that it
            // plots at `generation` is therefore the population at `generation + FITTED_EVERY`.
            running_sum += self.population_at(generation + FITTED_EVERY, &law).max(0.0);
            by_generation.push(((generation as f64).ln(), f64::ln(running_sum)));
            by_number.push((((number + 1) as f64).ln(), f64::ln(running_sum)));
        }
        if slope(&by_number) < MIN_GROWTH_SLOPE {
            return None;
        }
        let slope = slope(&by_generation);
        let below = CODES.iter().find(|&&(limit, _)| slope < limit);
        Some(below.map_or(names::QUADRATIC, |&(_, code)| code))
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

/// Returns the slope of the least-squares line through `points`.
fn slope(points: &[(f64, f64)]) -> f64 {
    let mean_x = mean(points.iter().map(|&(x, _)| x));
    let mean_y = mean(points.iter().map(|&(_, y)| y));
    let covariance = mean(points.iter().map(|&(x, y)| (x - mean_x) * (y - mean_y)));
    let variance = mean(points.iter().map(|&(x, _)| (x - mean_x).powi(2)));
    covariance / variance
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_of(last_age: u64, population: impl Fn(f64) -> f64) -> Option<&'static str> {
        let mut samples = Samples::default();
        for age in (0..=last_age).step_by(SAMPLE_EVERY as usize) {
            samples.push(population(age as f64) as u128);
        }
        samples.code()
    }

    #[test]
    fn a_power_has_the_same_code_however_long_it_was_sampled() {
        for (power, code) in [
            (0.0, None),
            (0.5, Some("zz_REPLICATOR")),
            (1.0, Some("zz_LINEAR")),
            (1.5, Some("zz_EXPLOSIVE")),
            (2.0, Some("zz_QUADRATIC")),
        ] {
            for last_age in [4096, 131_072, LAST_SAMPLED] {
                let found = code_of(last_age, |age| 100.0 + 9.0 * age.powf(power));
                assert_eq!(found, code, "{power} {last_age}");
            }
        }
    }

    #[test]
    fn a_population_that_levels_off_or_barely_rises_has_no_code() {
        assert_eq!(code_of(131_072, |age| age.min(50_000.0)), None);
        assert_eq!(code_of(131_072, |age| age.min(90_000.0).powi(2)), None);
        assert_eq!(code_of(131_072, |age| 1e3 * (age + 1.0).ln()), None);
        assert_eq!(code_of(131_072, |age| 1e6 + age.sqrt()), None);
        assert_eq!(code_of(256, |age| age * age), None);
    }
}
