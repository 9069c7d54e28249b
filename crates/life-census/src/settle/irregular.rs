//! Decides when a pattern that has not settled counts as growing without a period, and classifies
//! that growth. A census uses this to stop early, before the pattern becomes too large.

use life_core::{Poll, Result};

use super::parts::Parts;
use super::{MAX_POPULATION, MIN_FALLBACK_WATCH, Run, unsettled};
use crate::census::{Census, Growth, GrowthKind, Object};
use crate::growth::look_ahead::look_ahead;
use crate::objects::catalogue::{Placed, codes_of};
use crate::objects::names;

/// Peak population above which a census may stop early and report the pattern as growing.
///
/// Two more conditions must hold. First, the population must grow at least as fast as the
/// generation count to the power `OVERGROWN_POWER`. Second, the generation count must be at least
/// `OVERGROWN_AGE_PER_CELL` times the longer side of the initial bounding box. Until then, the
/// growth may come from a finite reaction that travels along the pattern, like a burning fuse.
const OVERGROWN_POPULATION: u128 = 1 << 16;
const OVERGROWN_POWER: f64 = 1.25;
const OVERGROWN_AGE_PER_CELL: u64 = 4;

/// Population above which a census stops early and reports non-periodic growth, even if that growth
/// is slow. The pattern must also have run for at least `LARGE_AGE` generations.
const LARGE_POPULATION: u128 = 1 << 17;
const LARGE_AGE: u64 = 1 << 15;

/// A growing pattern counts as dense if the area of its bounding box is at most this many times its
/// peak population. Only dense growth can be classified as a chaotic explosion.
const EXPLOSIVE_SPACING: f64 = 64.0;

/// Work budget for running an irregularly growing pattern far ahead with HashLife, to see how the
/// growth continues. The unit is the [tick](life_core::tick), about one millisecond of work.
const TICKS_AHEAD: u64 = 2000;

/// Work budget, in estimated milliseconds, for running a dense pattern far ahead with HashLife. It
/// is smaller than `TICKS_AHEAD` because dense growth is usually chaotic, so HashLife would use up
/// the whole budget without reaching a result.
const TICKS_AHEAD_IF_DENSE: u64 = 50;

impl Run<'_> {
    /// Returns a final census if the pattern is too large to continue, or is growing fast enough to
    /// become so. Otherwise returns `None`.
    pub(super) fn if_overgrown(&mut self, poll: Poll<'_>) -> Result<Option<Census>> {
        if self.now.population() > MAX_POPULATION {
            return Ok(self.if_growing(poll)?.or_else(|| Some(unsettled([]))));
        }
        if self.is_growing_rapidly() { self.if_growing(poll) } else { Ok(None) }
    }

    fn is_growing_rapidly(&self) -> bool {
        self.samples.peak() > OVERGROWN_POPULATION
            && self.is_past_transient()
            && self.samples.power_law().is_some_and(|law| law.power >= OVERGROWN_POWER)
    }

    pub(super) fn is_large(&self) -> bool {
        self.now.population() > LARGE_POPULATION
            && self.age >= LARGE_AGE
            && self.is_past_transient()
    }

    fn is_past_transient(&self) -> bool {
        let first_side = self.start.bounds().map_or(0, |live| live.width().max(live.height()));
        self.age / OVERGROWN_AGE_PER_CELL >= first_side
    }

    /// Returns the census of an irregularly growing pattern, or `None` if the run has not shown
    /// such growth.
    pub(super) fn if_growing(&mut self, poll: Poll<'_>) -> Result<Option<Census>> {
        let Some((code, kind)) = self.irregular_growth(poll)? else { return Ok(None) };
        // A growing pattern keeps producing objects, so count only those that were in an early
        // snapshot and are still intact.
        let early = self.earlier.iter().rfind(|(age, _)| *age <= self.age / 4);
        let (early_age, early_cells) = early.expect("the starting pattern is always kept");
        let watch = MIN_FALLBACK_WATCH;
        let early_parts = Parts::of(early_cells, watch, watch, self.catalogue, poll)?;
        let has_lasted = |part: &&Placed| part.is_alone_in(&self.now, self.age - early_age);
        let settled = codes_of(early_parts.undisturbed().filter(has_lasted)).map(AsRef::as_ref);
        let growth = Growth { kind, period: None, output: Vec::new() };
        let objects = Object::tally(settled.chain([code]));
        Ok(Some(Census { objects, settles_at: None, growth: Some(growth) }))
    }

    /// Classifies a pattern that grows without a period. Returns its object code, such as
    /// `zz_LINEAR`, and the kind of growth, or `None` if no such growth is confirmed.
    ///
    /// A small pattern can grow for a long time and still settle, so growth is confirmed only once
    /// the pattern is large or has run for many generations.
    fn irregular_growth(&self, poll: Poll<'_>) -> Result<Option<(&'static str, GrowthKind)>> {
        let is_confirmed = self.was_irregular || self.is_growing_rapidly();
        let Some(code) = self.samples.code().filter(|_| is_confirmed) else { return Ok(None) };
        if !self.samples.is_smooth() {
            return Ok(Some((code, self.kind_of(code, false))));
        }
        // Growth is normally classified by fitting the curve population = c × time^k to the
        // samples. But if a large, growing pattern densely fills its bounding box, it is taken to
        // be quadratic, because its initial population can make k come out too low.
        let fills_its_box = self.is_growing_rapidly() && self.is_dense();
        let max_ticks = if fills_its_box { TICKS_AHEAD_IF_DENSE } else { TICKS_AHEAD };

        // Try to run the pattern far ahead with HashLife, which is fast if the pattern is regular.
        // The later populations improve the estimated growth exponent, and show whether the growth
        // stops.
        let mut samples = self.samples.clone();
        let mut population_before = self.now.population();
        let mut is_growing = true;
        let config = self.catalogue.simulator.engine().config();
        let horizon = look_ahead(&self.now, config, max_ticks, poll, |generations, population| {
            samples.extend_to(self.age.saturating_add(generations), population);
            if generations >= self.age {
                is_growing = population > population_before;
                population_before = population + population / 8;
            }
            is_growing
        })?;
        let code = if fills_its_box { Some(names::QUADRATIC) } else { samples.code() };
        Ok(code.filter(|_| is_growing).map(|code| (code, self.kind_of(code, horizon.is_some()))))
    }

    fn is_dense(&self) -> bool {
        let area = self.now.bounds().map_or(0.0, |live| live.width() as f64 * live.height() as f64);
        area <= EXPLOSIVE_SPACING * self.samples.peak() as f64
    }

    /// Converts a growth code such as `zz_QUADRATIC` to a `GrowthKind`.
    ///
    /// `is_regular` is true if HashLife managed to run the pattern far ahead, which is fast only
    /// for repetitive patterns. This tells apart two kinds of dense growth: one fills the plane
    /// with a repeating texture, and the other explodes chaotically.
    fn kind_of(&self, code: &str, is_regular: bool) -> GrowthKind {
        match code {
            names::EXPLOSIVE | names::QUADRATIC if self.is_dense() && !is_regular => {
                GrowthKind::Explosive
            }
            names::QUADRATIC => GrowthKind::Quadratic,
            _ => GrowthKind::Irregular,
        }
    }
}
