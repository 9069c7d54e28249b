//! Names what grows linearly, and tells it from the ash around it.

use std::cmp::Ordering;

use hashbrown::HashSet;
use life_core::{Pattern, Point, Poll, Rect, Result};
use md5::{Digest, Md5};

use crate::cells::bounds;
use crate::census::{Census, Growth, GrowthKind, Object};
use crate::clusters::{Clusters, Placed, will_collide};
use crate::orbit::Catalogue;

/// The generations for which clusters are watched. The shortest covers the common ships.
const SHORTEST_WATCH: u64 = 64;
pub(crate) const LONGEST_WATCH: u64 = 1024;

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
    pub(crate) is_last_look: bool,
}

impl Growing<'_> {
    /// `None` if the ash has yet to settle.
    pub(crate) fn census(
        &self,
        catalogue: &mut Catalogue,
        poll: Poll<'_>,
    ) -> Result<Option<Census>> {
        let watch_for = self.whole.period.clamp(SHORTEST_WATCH, LONGEST_WATCH);
        let Clusters { repeating: mut ash, restless } =
            Clusters::of(self.now, watch_for, catalogue, poll)?;

        // What came later is the trail, which has no end, and is not counted.
        let onset = self.onset(catalogue, poll)?;
        catalogue.lab.load(self.start)?;
        catalogue.lab.advance(onset, poll)?;
        let at_onset: HashSet<Point> = catalogue.lab.pattern()?.cells().collect();
        ash.retain(|placed| placed.was_in(&at_onset, self.age - onset));
        if will_collide(&ash) {
            return Ok(None);
        }
        if !self.is_last_look && self.heads_for(&ash, catalogue, poll)? {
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

    /// Whether any of `ash` lies ahead of the growth, and so might yet stop it. *Ahead* is beyond the
    /// sides of its box that move.
    fn heads_for(&self, ash: &[Placed], catalogue: &mut Catalogue, poll: Poll<'_>) -> Result<bool> {
        let mut box_after = |generations: u64| -> Result<Option<Rect>> {
            catalogue.lab.load(self.now)?;
            catalogue.lab.advance(generations, poll)?;
            let ash_cells: HashSet<Point> =
                ash.iter().flat_map(|placed| placed.cells_after(generations as i64)).collect();
            Ok(bounds(catalogue.lab.pattern()?.cells().filter(|cell| !ash_cells.contains(cell))))
        };
        let whole_periods = self.window.next_multiple_of(self.whole.period);
        let (Some(now), Some(later)) = (box_after(0)?, box_after(whole_periods)?) else {
            return Ok(false);
        };
        let at_last = |now: i64, later: i64| match later.cmp(&now) {
            Ordering::Less => -Point::LIMIT,
            Ordering::Equal => now,
            Ordering::Greater => Point::LIMIT,
        };
        let corner =
            |now: Point, later: Point| Point::new(at_last(now.x, later.x), at_last(now.y, later.y));
        let reach =
            Rect::spanning(corner(now.origin(), later.origin()), corner(now.last(), later.last()));

        let mut at_rest = ash.iter().filter(|placed| !placed.moves());
        Ok(at_rest.any(|placed| {
            let place = placed.course().bounds;
            reach.intersection(place).is_some() && now.union(place) != now
        }))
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
        const ROUNDING: f64 = 1e-9;
        Ok(if unexplained.abs() < ROUNDING { codes } else { vec![self.whole.code.clone()] })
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
            let output =
                Clusters::of(&Pattern::from_cells(added)?, SHORTEST_WATCH, catalogue, poll)?;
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
