//! All the slabs of a board, and how they trade rows between passes.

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

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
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
            return rayon::scope(|_| self.run_passes(generations, Self::pass_on_threads));
        }
        self.run_passes(generations, Self::pass_on_this_thread);
    }

    fn pass_on_this_thread(&mut self, generations: usize) {
        let Self { layout, slabs, rims, next_rims, waves, .. } = self;
        pass(layout, 0, slabs, rims, next_rims, &mut waves[0], generations);
    }

    fn run_passes(&mut self, mut generations: u64, pass: impl Fn(&mut Self, usize)) {
        while generations > 0 {
            // A slab needs one of its neighbour's rows for each generation of the pass.
            let rows = generations.min(self.layout.depth as u64) as usize;
            if self.rim_rows != rows {
                for (rims, slab) in self.rims.iter_mut().zip(&self.slabs) {
                    rims.fill(slab, rows);
                }
            }
            pass(self, rows);
            std::mem::swap(&mut self.rims, &mut self.next_rims);
            self.rim_rows = rows;
            generations -= rows as u64;
        }
    }

    #[cfg(feature = "rayon")]
    fn is_worth_threads(&self, generations: u64) -> bool {
        use crate::layout::{MIN_UPDATES_FOR_THREADS, threads};

        let updates =
            (self.layout.width as u64 * self.layout.height as u64).saturating_mul(generations);
        self.layout.tasks > 1 && updates >= MIN_UPDATES_FOR_THREADS && threads() > 1
    }

    #[cfg(feature = "rayon")]
    fn pass_on_threads(&mut self, generations: usize) {
        use rayon::prelude::*;

        let Self { layout, slabs, rims, next_rims, waves, .. } = self;
        let share = layout.slabs.div_ceil(layout.tasks);
        let tasks = slabs.par_chunks_mut(share).zip(next_rims.par_chunks_mut(share)).zip(waves);
        tasks.enumerate().with_max_len(1).for_each(|(task, ((slabs, next_rims), wave))| {
            pass(layout, task * share, slabs, rims, next_rims, wave, generations);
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
fn pass(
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
