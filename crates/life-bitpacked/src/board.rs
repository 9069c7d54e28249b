//! All the slabs of a board, and how they trade rows between passes.

use std::ops::Range;

use life_core::{Error, Rect, Result};
use life_kernel::{Stepper, Words};

use crate::layout::Layout;
use crate::slab::{End, Slab};
use crate::wave::Wave;

/// A copy of a slab's top and bottom rows, for its neighbours to read while it moves on.
struct Rims {
    top: Words,
    bottom: Words,
}

impl Rims {
    fn fill(&mut self, slab: &Slab, rows: usize) {
        if !self.top.is_empty() {
            slab.export(End::Top, rows, &mut self.top);
            slab.export(End::Bottom, rows, &mut self.bottom);
        }
    }
}

/// A pass that is made a few slabs at a time. Until it ends, the slabs are of two generations.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) generations: usize,
    slabs_done: usize,
}

pub(crate) struct Board {
    layout: Layout,
    slabs: Vec<Slab>,
    /// A pass reads `rims` and writes `next_rims`, so its slabs need no order and no lock.
    rims: Vec<Rims>,
    next_rims: Vec<Rims>,
    /// How many rows each of `rims` holds, or 0 if the board was edited since.
    rim_rows: usize,
    waves: Vec<Wave>,
}

impl Board {
    pub(crate) fn new(layout: Layout, stepper: Stepper) -> Result<Self> {
        let rims = |_| {
            Ok(Rims { top: Words::new(layout.rim_len())?, bottom: Words::new(layout.rim_len())? })
        };
        Ok(Self {
            layout,
            slabs: try_collect(layout.slabs, |index| Slab::new(&layout, index))?,
            rims: try_collect(layout.slabs, rims)?,
            next_rims: try_collect(layout.slabs, rims)?,
            rim_rows: 0,
            waves: try_collect(layout.tasks, |_| Wave::new(layout, stepper))?,
        })
    }

    pub(crate) fn try_clone(&self, stepper: Stepper) -> Result<Self> {
        let mut twin = Self::new(self.layout, stepper)?;
        for (copy, slab) in twin.slabs.iter_mut().zip(&self.slabs) {
            copy.words.copy_from_slice(&slab.words);
        }
        Ok(twin)
    }

    /// The slabs that own the rows of `area`.
    pub(crate) fn slabs_in(&self, area: Rect) -> &[Slab] {
        &self.slabs[self.span(area)]
    }

    pub(crate) fn slabs_in_mut(&mut self, area: Rect) -> &mut [Slab] {
        self.rim_rows = 0;
        let span = self.span(area);
        &mut self.slabs[span]
    }

    fn span(&self, area: Rect) -> std::ops::RangeInclusive<usize> {
        self.layout.slab_of(area.origin().y as usize)..=self.layout.slab_of(area.last().y as usize)
    }

    pub(crate) fn advance(&mut self, generations: u64) {
        #[cfg(feature = "rayon")]
        if self.is_worth_threads(generations) {
            // Entering the pool once for many passes keeps its threads awake between them.
            return rayon::scope(|_| self.run_passes(generations, Self::step_on_threads));
        }
        self.run_passes(generations, Self::step_on_this_thread);
    }

    fn run_passes(&mut self, mut generations: u64, step: impl Fn(&mut Self, Range<usize>, usize)) {
        while generations > 0 {
            let pass = self.begin_pass(generations);
            step(self, 0..self.layout.slabs, pass.generations);
            self.end_pass();
            generations -= pass.generations as u64;
        }
    }

    /// A pass of as many of `generations` as one can take.
    pub(crate) fn begin_pass(&mut self, generations: u64) -> Pass {
        // A slab needs one of its neighbour's rows for each generation of the pass.
        let rows = generations.min(self.layout.depth as u64) as usize;
        if self.rim_rows != rows {
            for (rims, slab) in self.rims.iter_mut().zip(&self.slabs) {
                rims.fill(slab, rows);
            }
            self.rim_rows = rows;
        }
        Pass { generations: rows, slabs_done: 0 }
    }

    /// Steps up to `count` more slabs. Returns what is left of the pass, if anything.
    pub(crate) fn continue_pass(&mut self, pass: Pass, count: usize) -> Option<Pass> {
        let end = pass.slabs_done.saturating_add(count).min(self.layout.slabs);
        self.step(pass.slabs_done..end, pass.generations);
        if end < self.layout.slabs {
            return Some(Pass { slabs_done: end, ..pass });
        }
        self.end_pass();
        None
    }

    /// This stays on one thread, because readers in a thread pool may be waiting for it.
    pub(crate) fn finish_pass(&mut self, pass: Pass) {
        self.step_on_this_thread(pass.slabs_done..self.layout.slabs, pass.generations);
        self.end_pass();
    }

    fn end_pass(&mut self) {
        std::mem::swap(&mut self.rims, &mut self.next_rims);
    }

    fn step(&mut self, which: Range<usize>, generations: usize) {
        #[cfg(feature = "rayon")]
        if self.is_worth_threads(generations as u64) {
            return self.step_on_threads(which, generations);
        }
        self.step_on_this_thread(which, generations);
    }

    fn step_on_this_thread(&mut self, which: Range<usize>, generations: usize) {
        let Self { layout, slabs, rims, next_rims, waves, .. } = self;
        let slabs = &mut slabs[which.clone()];
        let next_rims = &mut next_rims[which.clone()];
        step_slabs(layout, which.start, slabs, rims, next_rims, &mut waves[0], generations);
    }

    #[cfg(feature = "rayon")]
    fn is_worth_threads(&self, generations: u64) -> bool {
        use crate::layout::{MIN_UPDATES_FOR_THREADS, threads};

        let updates =
            (self.layout.width as u64 * self.layout.height as u64).saturating_mul(generations);
        self.layout.tasks > 1 && updates >= MIN_UPDATES_FOR_THREADS && threads() > 1
    }

    #[cfg(feature = "rayon")]
    fn step_on_threads(&mut self, which: Range<usize>, generations: usize) {
        use rayon::prelude::*;

        let Self { layout, slabs, rims, next_rims, waves, .. } = self;
        let share = which.len().div_ceil(layout.tasks);
        let slabs = slabs[which.clone()].par_chunks_mut(share);
        let next_rims = next_rims[which.clone()].par_chunks_mut(share);
        let tasks = slabs.zip(next_rims).zip(waves).enumerate();
        tasks.with_max_len(1).for_each(|(task, ((slabs, next_rims), wave))| {
            let first = which.start + task * share;
            step_slabs(layout, first, slabs, rims, next_rims, wave, generations);
        });
    }
}

/// `count` items, or an error where a `Vec` would abort.
fn try_collect<T>(count: usize, mut make: impl FnMut(usize) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let bytes = count as u128 * size_of::<T>() as u128;
    items.try_reserve_exact(count).map_err(|_| Error::allocation_failed(bytes))?;
    for index in 0..count {
        items.push(make(index)?);
    }
    Ok(items)
}

/// Advances `slabs`, of which the first has index `first`, by at most the layout's depth.
fn step_slabs(
    layout: &Layout,
    first: usize,
    slabs: &mut [Slab],
    rims: &[Rims],
    next_rims: &mut [Rims],
    wave: &mut Wave,
    generations: usize,
) {
    for ((index, slab), next_rims) in (first..).zip(slabs).zip(next_rims) {
        let [above, below] = layout.neighbours(index);
        if let Some(above) = above {
            slab.import(End::Top, generations, &rims[above].bottom);
        }
        if let Some(below) = below {
            slab.import(End::Bottom, generations, &rims[below].top);
        }
        wave.cross(slab, generations);
        next_rims.fill(slab, generations);
    }
}
