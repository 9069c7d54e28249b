//! Names what grows linearly, and tells it from the ash around it.

use hashbrown::HashSet;
use life_core::{Pattern, Point, Poll, Result};
use md5::{Digest, Md5};

use crate::census::{Census, Growth, GrowthKind, Object};
use crate::clusters::{Clusters, will_collide};
use crate::orbit::Catalogue;

/// The longest while for which clusters are watched.
pub(crate) const MAX_WHILE: u64 = 1024;

/// A gun's period may be this many times that of its population, if its phases are mirror images.
const MAX_GUN_MULTIPLE: u64 = 8;

/// A period counts once it has been seen three times.
fn periods(values: &[i64]) -> impl Iterator<Item = usize> {
    1..=values.len() / 3
}

/// How much the values rise in `distance`, at each place.
fn rises(values: &[i64], distance: usize) -> impl Iterator<Item = i64> {
    values.iter().zip(&values[distance..]).map(|(earlier, later)| later - earlier)
}

pub(crate) fn period_of(values: &[i64]) -> Option<u64> {
    let period = periods(values).find(|&period| rises(values, period).all(|rise| rise == 0))?;
    Some(period as u64)
}

/// A population that rises by the same amount in each period.
pub(crate) struct Linear {
    period: u64,
    cells_per_generation: f64,
    code: String,
}

impl Linear {
    pub(crate) fn of(populations: &[i64]) -> Option<Self> {
        let is_steady = |&period: &usize| {
            let later = rises(&populations[period..], period);
            rises(populations, period).zip(later).all(|(rise, later)| rise == later)
        };
        let period = periods(populations).find(is_steady)?;
        let rise_by_phase: Vec<i64> = rises(populations, period).collect();
        let subperiod = period_of(&rise_by_phase).map_or(period, |subperiod| subperiod as usize);

        // Catagolue tells kinds of growth apart by the sums of the first three powers of the rises.
        let sum_of_powers = |power: u32| -> i128 {
            rises(populations, subperiod).take(period).map(|rise| i128::from(rise).pow(power)).sum()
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
        })
    }
}

/// A pattern whose population rises as `whole` says, over the `window` generations after `age`.
pub(crate) struct Growing<'a> {
    pub(crate) start: &'a Pattern,
    pub(crate) now: &'a Pattern,
    pub(crate) age: u64,
    pub(crate) window: u64,
    pub(crate) whole: Linear,
}

impl Growing<'_> {
    /// `None` if the ash has yet to settle.
    pub(crate) fn census(
        &self,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        let watch_for = self.whole.period.clamp(64, MAX_WHILE);
        let Clusters { repeating: mut ash, restless } =
            Clusters::of(self.now, watch_for, catalogue, poll)?;

        let onset = self.onset(catalogue, poll)?;
        catalogue.lab.load(self.start)?;
        catalogue.lab.advance(onset, poll)?;
        let at_onset: HashSet<Point> = catalogue.lab.pattern()?.cells().collect();
        ash.retain(|placed| placed.was_in(&at_onset, self.age - onset));
        if will_collide(&ash) {
            return Ok(None);
        }

        let mut codes = self.codes_of_growers(&restless, catalogue, poll)?;
        let ash_codes = ash.iter().flat_map(|placed| &placed.known.codes);
        codes.extend(ash_codes.map(|code| code.to_string()));
        let puffer = Growth {
            kind: GrowthKind::Linear,
            period: Some(self.whole.period),
            output: Vec::new(),
            seen_at_age: self.age,
        };
        let growth = self.as_gun(&restless.concat(), catalogue, poll)?.unwrap_or(puffer);
        Ok(Some(Census { objects: Object::tally(codes), settles_at: None, growth: Some(growth) }))
    }

    /// The first multiple of the period from which the population rises steadily.
    fn onset(&self, catalogue: &mut Catalogue, poll: Poll<'_>) -> Result<u64> {
        let period = self.whole.period;
        catalogue.lab.load(self.start)?;
        let populations = catalogue.lab.populations(self.age / period + 3, period, poll)?;
        let rises: Vec<i64> = rises(&populations, 1).collect();
        let last_unsteady = rises.iter().rposition(|rise| Some(rise) != rises.last());
        Ok(last_unsteady.map_or(0, |index| (index as u64 + 1) * period).min(self.age))
    }

    /// A code for each cluster that grows when alone, if those explain the growth of the whole.
    fn codes_of_growers(
        &self,
        restless: &[Vec<Point>],
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Vec<String>> {
        let mut codes = Vec::new();
        let mut unexplained = self.whole.cells_per_generation;
        for cells in restless {
            catalogue.lab.load_cells(cells)?;
            // The end that was cut from its trail needs time to burn out.
            catalogue.lab.advance(self.window, poll)?;
            if let Some(alone) = Linear::of(&catalogue.lab.populations(self.window, 1, poll)?) {
                unexplained -= alone.cells_per_generation;
                codes.push(alone.code);
            }
        }
        Ok(if unexplained.abs() < 1e-9 { codes } else { vec![self.whole.code.clone()] })
    }

    /// After a period, a gun and its stream are as they were, with more ships in front.
    fn as_gun(
        &self,
        cells: &[Point],
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Growth>> {
        let before: HashSet<Point> = cells.iter().copied().collect();
        catalogue.lab.load_cells(cells)?;
        for multiple in 1..=MAX_GUN_MULTIPLE {
            catalogue.lab.advance(self.whole.period, poll)?;
            let mut added = catalogue.lab.cells()?;
            let population = added.len();
            added.retain(|cell| !before.contains(cell));
            if added.is_empty() || population != before.len() + added.len() {
                continue;
            }
            let output = Clusters::of(&Pattern::from_cells(added)?, 64, catalogue, poll)?;
            if !output.restless.is_empty() || !output.repeating.iter().all(|placed| placed.moves())
            {
                break;
            }
            let period = Some(multiple * self.whole.period);
            return Ok(Some(Growth {
                kind: GrowthKind::Gun,
                period,
                output: Object::tally(output.codes()),
                seen_at_age: self.age,
            }));
        }
        Ok(None)
    }
}
