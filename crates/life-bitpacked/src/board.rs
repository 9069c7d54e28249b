//! A board that is stored as horizontal bands of rows, called *slabs*. Each *pass* advances every
//! slab independently by several generations, and the slabs exchange boundary rows between passes.

use std::ops::RangeInclusive;

use life_core::internal::with_capacity;
use life_core::{Point, Rect, Result};
use life_kernel::{Stepper, Words};

use crate::layout::Layout;
use crate::slab::{End, Frame, Slab};

/// A copy of the top and bottom rows of one horizontal slab of the board. The neighbouring slabs
/// read this copy while the slab itself is being stepped.
struct Halos {
    top: Words,
    bottom: Words,
}

impl Halos {
    fn fill(&mut self, slab: &Slab, rows: usize) {
        if !self.top.is_empty() {
            slab.export(End::Top, rows, &mut self.top);
            slab.export(End::Bottom, rows, &mut self.bottom);
        }
    }
}

pub(crate) struct Board {
    pub(crate) layout: Layout,
    stepper: Stepper,
    slabs: Vec<Slab>,
    /// Copies of the top and bottom rows of each horizontal slab of the board, for the neighbouring
    /// slabs to read. Stepping reads `halos` and writes `next_halos`, so slabs can be stepped in
    /// any order without locking.
    halos: Vec<Halos>,
    next_halos: Vec<Halos>,
    /// Number of rows that `halos` holds from each end of a slab. With that many rows from its
    /// neighbours, a slab can advance by the same number of generations on its own. Editing the
    /// board sets this to 0 to mark `halos` as stale.
    halo_rows: usize,
    /// Scratch memory for the SIMD stepping code, with one buffer per parallel task.
    scratch: Vec<Words>,
}

impl Board {
    pub(crate) fn new(layout: Layout, stepper: Stepper) -> Result<Self> {
        let halo = || Words::new(layout.halo_len());
        let halos = |_| Ok(Halos { top: halo()?, bottom: halo()? });
        Ok(Self {
            layout,
            stepper,
            slabs: try_collect(layout.slabs, |index| Slab::new(&layout, index))?,
            halos: try_collect(layout.slabs, halos)?,
            next_halos: try_collect(layout.slabs, halos)?,
            halo_rows: 0,
            scratch: try_collect(layout.tasks, |_| Words::new(layout.scratch_len()))?,
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        let mut clone = Self::new(self.layout, self.stepper)?;
        for (copy, slab) in clone.slabs.iter_mut().zip(&self.slabs) {
            copy.strips.copy_from(&slab.strips);
        }
        Ok(clone)
    }

    pub(crate) fn population(&self) -> u64 {
        self.slabs.iter().map(|slab| slab.population(self.stepper.kernel())).sum()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.slabs.iter().filter_map(|slab| slab.bounds(self.stepper.kernel())).reduce(Rect::union)
    }

    /// Returns `true` if the cell at `point` is alive. `point` must be on the board.
    pub(crate) fn get(&self, point: Point) -> bool {
        let slab = &self.slabs[self.layout.slab_of(point.y as usize)];
        slab.strips.get(point.x as usize, slab.stored_row(point.y as usize))
    }

    /// Sets the cell at `point`, which must be on the board. Also marks the cached copies of
    /// boundary rows (`halos`) as stale.
    pub(crate) fn set(&mut self, point: Point, alive: bool) {
        self.halo_rows = 0;
        let slab = &mut self.slabs[self.layout.slab_of(point.y as usize)];
        slab.strips.set(point.x as usize, slab.stored_row(point.y as usize), alive);
    }

    pub(crate) fn clear(&mut self) {
        self.halo_rows = 0;
        self.slabs.iter_mut().for_each(|slab| slab.strips.clear());
    }

    /// Copies a rectangle of cells to `out`, one bit per cell. `frame` gives the rectangle and the
    /// row stride of `out`. The rectangle must overlap the board. Words of `out` that are entirely
    /// outside the board are left unchanged.
    pub(crate) fn read(&self, frame: Frame, out: &mut [u64]) {
        for slab in &self.slabs[self.slabs_under(frame)] {
            slab.read(self.stepper.kernel(), frame, out);
        }
    }

    /// Overwrites a rectangle of the board with the bit-packed `cells`. `frame` gives the rectangle
    /// and the row stride of `cells`. The rectangle must overlap the board.
    pub(crate) fn write(&mut self, frame: Frame, cells: &[u64]) {
        self.halo_rows = 0;
        let slabs = self.slabs_under(frame);
        for slab in &mut self.slabs[slabs] {
            slab.write(self.stepper.kernel(), frame, cells);
        }
    }

    fn slabs_under(&self, Frame { area, .. }: Frame) -> RangeInclusive<usize> {
        let slab_of =
            |y: i64| self.layout.slab_of(y.clamp(0, self.layout.height as i64 - 1) as usize);
        slab_of(area.origin().y)..=slab_of(area.last().y)
    }

    pub(crate) fn advance(&mut self, generations: u64) {
        #[cfg(feature = "rayon")]
        if self.layout.is_worth_threads(generations) {
            // Enter the thread pool once for the whole run. This keeps its workers from going to
            // sleep between one pass over the board and the next.
            return rayon::scope(|_| self.run_passes(generations, Self::pass_on_threads));
        }
        self.run_passes(generations, Self::pass_on_this_thread);
    }

    fn run_passes(&mut self, mut generations: u64, pass: impl Fn(&mut Self)) {
        while generations > 0 {
            // To advance independently by `depth` generations, each horizontal slab of the board
            // needs a copy of `depth` rows from each neighbouring slab.
            let depth = generations.min(self.layout.depth as u64) as usize;
            if self.halo_rows != depth {
                for (halos, slab) in self.halos.iter_mut().zip(&self.slabs) {
                    halos.fill(slab, depth);
                }
                self.halo_rows = depth;
            }
            pass(self);
            std::mem::swap(&mut self.halos, &mut self.next_halos);
            generations -= depth as u64;
        }
    }

    fn pass_on_this_thread(&mut self) {
        let Self { layout, stepper, slabs, halos, next_halos, halo_rows, scratch } = self;
        let pass = Pass { layout, stepper, halos, generations: *halo_rows };
        pass.step_slabs(0, slabs, next_halos, &mut scratch[0]);
    }

    #[cfg(feature = "rayon")]
    fn pass_on_threads(&mut self) {
        use rayon::prelude::*;

        let Self { layout, stepper, slabs, halos, next_halos, halo_rows, scratch } = self;
        let pass = Pass { layout, stepper, halos, generations: *halo_rows };
        let chunk = layout.slabs.div_ceil(layout.tasks);
        let tasks = slabs.par_chunks_mut(chunk).zip(next_halos.par_chunks_mut(chunk)).zip(scratch);
        tasks.enumerate().with_max_len(1).for_each(|(task, ((slabs, next_halos), scratch))| {
            pass.step_slabs(task * chunk, slabs, next_halos, scratch);
        });
    }
}

/// The read-only inputs that all parallel tasks share during one *pass*. A pass advances each
/// horizontal slab of the board by `generations`.
struct Pass<'a> {
    layout: &'a Layout,
    stepper: &'a Stepper,
    halos: &'a [Halos],
    generations: usize,
}

impl Pass<'_> {
    /// Advances each slab by `self.generations`, and copies its new top and bottom rows to
    /// `next_halos`. The board is divided into horizontal slabs, and `slabs` is a consecutive range
    /// of them that starts at index `first`.
    fn step_slabs(
        &self,
        first: usize,
        slabs: &mut [Slab],
        next_halos: &mut [Halos],
        scratch: &mut [u64],
    ) {
        for ((index, slab), next_halos) in (first..).zip(slabs).zip(next_halos) {
            let [above, below] = self.layout.neighbours(index);
            if let Some(above) = above {
                slab.import(End::Top, self.generations, &self.halos[above].bottom);
            }
            if let Some(below) = below {
                slab.import(End::Bottom, self.generations, &self.halos[below].top);
            }
            self.stepper.step_strips(&mut slab.strips, scratch, self.generations);
            next_halos.fill(slab, self.generations);
        }
    }
}

fn try_collect<T>(count: usize, mut make: impl FnMut(usize) -> Result<T>) -> Result<Vec<T>> {
    let mut items = with_capacity(count)?;
    for index in 0..count {
        items.push(make(index)?);
    }
    Ok(items)
}
