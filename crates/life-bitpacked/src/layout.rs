//! Decides how a board is cut up.

use std::ops::Range;

use life_core::{Edges, tick};
use life_kernel::Stepper;

/// The width of a strip, in cells.
pub(crate) const STRIP: usize = 128;

/// The time for one cell and one generation.
pub(crate) const PICOSECONDS_PER_UPDATE: u64 = 5;
pub(crate) const UPDATES_PER_TICK: u64 = tick::steps_per_tick(PICOSECONDS_PER_UPDATE);

/// A pass of more cell updates than this is made in parts, with a poll after each.
const UPDATES_PER_PART: u64 = 32 * UPDATES_PER_TICK;

/// The most that it takes to keep one slab waiting for its part of a pass.
pub(crate) const LATE_SLAB_BYTES: usize = 512;

/// The most generations in one pass over the board. With so many, the speed of memory no longer
/// limits the engine.
pub(crate) const MAX_DEPTH: usize = 16;

/// The most cell updates in one pass over one slab, about 40 ms. That work cannot be interrupted,
/// so a very wide board has fewer generations in a pass.
const MAX_UPDATES_PER_SLAB: u128 = 1 << 33;

/// The usual rows in a slab. Taller slabs waste less on ghost rows, and shorter ones keep the
/// wave in a smaller cache.
const SLAB_ROWS: usize = 512;

/// The fewest rows in a slab, when a board is cut finer to give idle threads work.
const MIN_SLAB_ROWS: usize = 128;

/// A slab has a ghost row on each side for this many of its own, so ghosts cost 6% at most.
const ROWS_PER_GHOST: usize = 32;

/// Each thread gets several tasks, so that a slow one does not hold up the rest.
const TASKS_PER_THREAD: usize = 8;

/// The fewest cell updates that are shared among threads. Waking the pool and waiting for it takes
/// about a third of their time.
pub(crate) const MIN_UPDATES_FOR_THREADS: u64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) lanes: usize,
    pub(crate) strips: usize,
    pub(crate) slabs: usize,
    /// The most generations in one pass, which is the number of ghost rows towards each neighbour.
    pub(crate) depth: usize,
    /// How many runs of slabs can be stepped at the same time.
    pub(crate) tasks: usize,
    /// How many slabs a thread steps between two polls.
    pub(crate) slabs_per_part: usize,
}

impl Layout {
    pub(crate) fn new(width: usize, height: usize, edges: Edges, lanes: usize) -> Self {
        let by_cache = (height.saturating_add(SLAB_ROWS / 2) / SLAB_ROWS).max(1);
        // Only a board whose every generation is worth threads is cut finer for their sake, so a
        // smaller one loses nothing in single steps. With very many slabs, equal shares hardly matter.
        let is_large = width as u128 * height as u128 >= MIN_UPDATES_FOR_THREADS.into();
        let slabs = if is_large && by_cache < TASKS_PER_THREAD * threads() {
            by_cache.next_multiple_of(threads()).min(height / MIN_SLAB_ROWS).max(1)
        } else {
            by_cache
        };
        let has_ghosts = slabs > 1 || edges == Edges::Wrap;
        let depth = if has_ghosts {
            (height / slabs / ROWS_PER_GHOST).clamp(1, MAX_DEPTH)
        } else {
            MAX_DEPTH
        };
        let slab_cells = width as u128 * height.div_ceil(slabs) as u128;
        let depth = (MAX_UPDATES_PER_SLAB / slab_cells).clamp(1, depth as u128) as usize;
        let tasks =
            if slabs == 1 || threads() == 1 { 1 } else { slabs.min(TASKS_PER_THREAD * threads()) };
        let strips = width.div_ceil(STRIP);
        let mut layout = Self {
            width,
            height,
            edges,
            lanes,
            strips,
            slabs,
            depth,
            tasks,
            slabs_per_part: slabs,
        };
        let stored_cells = strips as u128 * STRIP as u128 * layout.longest_column() as u128;
        let slab_updates = stored_cells * depth as u128;
        layout.slabs_per_part = u128::from(UPDATES_PER_PART).div_ceil(slab_updates) as usize;
        layout
    }

    /// Whether a whole pass takes too long to go without a poll.
    pub(crate) fn has_parts(&self) -> bool {
        self.slabs > self.slabs_per_part
    }

    /// The most slabs that can be waiting for their part of a pass.
    pub(crate) fn late_slabs(&self) -> usize {
        if self.has_parts() { self.slabs } else { 0 }
    }

    /// The rows of the board that a slab owns.
    pub(crate) fn rows_of(&self, slab: usize) -> Range<usize> {
        let top = |slab: usize| {
            (slab as u128 * self.height as u128).div_ceil(self.slabs as u128) as usize
        };
        top(slab)..top(slab + 1)
    }

    /// The slab that owns row `y`.
    pub(crate) fn slab_of(&self, y: usize) -> usize {
        (y as u128 * self.slabs as u128 / self.height as u128) as usize
    }

    /// The slabs above and below one.
    pub(crate) fn neighbours(&self, slab: usize) -> [Option<usize>; 2] {
        [self.edges.before(slab, self.slabs), self.edges.after(slab, self.slabs)]
    }

    /// The words in a column of a slab with this many rows. The kernel takes two rows of each lane
    /// at a time.
    pub(crate) fn column_len(&self, rows: usize) -> usize {
        rows.next_multiple_of(2 * self.lanes)
    }

    pub(crate) fn longest_column(&self) -> usize {
        self.column_len(self.height.div_ceil(self.slabs) + 2 * self.ghost_rows())
    }

    /// The words in a copy of one slab's first or last rows.
    pub(crate) fn halo_len(&self) -> usize {
        2 * self.strips * self.ghost_rows()
    }

    /// The even and the odd cells of the last strip that are on the board.
    pub(crate) fn last_masks(&self) -> [u64; 2] {
        let cells = self.width - (self.strips - 1) * STRIP;
        [cells.div_ceil(2), cells / 2].map(|bits| ((1u128 << bits) - 1) as u64)
    }

    /// An upper bound on the bytes that a board of this layout holds.
    pub(crate) fn bytes(&self) -> u128 {
        /// Covers the alignment of each allocation, and the structs themselves.
        const OVERHEAD_WORDS: u128 = 64;
        let column = self.longest_column() as u128;
        // Each end of a slab has a halo for this pass and one for the next.
        let halo_rows = 4 * self.ghost_rows() as u128;
        let slab_words = 2 * self.strips as u128 * (column + halo_rows) + OVERHEAD_WORDS;
        let stepper_words = size_of::<Stepper>().div_ceil(8) as u128;
        let wave_words = (2 * self.depth as u128 + 1) * column + stepper_words + OVERHEAD_WORDS;
        let words = self.slabs as u128 * slab_words + self.tasks as u128 * wave_words;
        let late_bytes = self.late_slabs() as u128 * LATE_SLAB_BYTES as u128;
        words.saturating_mul(8).saturating_add(late_bytes)
    }

    fn ghost_rows(&self) -> usize {
        if self.neighbours(0) == [None; 2] { 0 } else { self.depth }
    }
}

#[cfg(feature = "rayon")]
pub(crate) fn threads() -> usize {
    life_core::internal::threads::available()
}

#[cfg(not(feature = "rayon"))]
pub(crate) fn threads() -> usize {
    1
}
