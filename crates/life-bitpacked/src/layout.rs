//! Decides how a board is cut up.

use std::ops::Range;

use life_core::internal::cost::Costs;
use life_core::{Edges, Rule, tick};
use life_kernel::Strips;

/// The most generations in one pass over a board that fits in the caches. A larger board gets twice
/// as many, so that the speed of memory does not limit the engine.
const MAX_DEPTH: usize = 16;
const MAX_CACHED_CELLS: u128 = 1 << 26;

/// The fewest generations in a pass over a small torus, which exchanges rows with itself after each.
const MIN_TORUS_DEPTH: usize = 6;

/// A pass cannot be interrupted. On a huge board it has fewer generations, to stay within this.
const MAX_TICKS_PER_PASS: u128 = 500;

/// A strip costs as much as this many rows, however short it is.
const MIN_COSTED_ROWS: usize = 64;

/// The usual rows in a slab. Taller slabs waste less on ghost rows, and shorter ones keep the
/// wave in a smaller cache. Slabs are down to half as tall if that gives each thread an equal share.
const SLAB_ROWS: usize = 1024;

/// The fewest rows in a slab, when a board is cut finer to give idle threads work.
const MIN_SLAB_ROWS: usize = 128;

/// A slab has a ghost row on each side for this many of its own, so ghosts cost 6% at most.
const ROWS_PER_GHOST: usize = 32;

/// Each thread gets several tasks, so that a slow one does not hold up the rest.
const TASKS_PER_THREAD: usize = 8;

/// The fewest cell updates that are shared among threads. Waking the pool and waiting for it takes
/// about a third of their time.
const MIN_UPDATES_FOR_THREADS: u64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) lanes: usize,
    pub(crate) slabs: usize,
    /// Whether the board is a torus that wraps within one slab, and so needs no ghost rows.
    pub(crate) joins_rows: bool,
    /// The most generations in one pass, which is the number of ghost rows towards each neighbour.
    pub(crate) depth: usize,
    /// How many runs of slabs can be stepped at the same time.
    pub(crate) tasks: usize,
    /// The generations of as many whole passes as take about a tick.
    pub(crate) generations_per_poll: u64,
}

impl Layout {
    pub(crate) fn new(width: usize, height: usize, edges: Edges, rule: Rule, lanes: usize) -> Self {
        let slabs_of = |rows: usize| (height.saturating_add(rows / 2) / rows).max(1);
        let by_cache = slabs_of(SLAB_ROWS).next_multiple_of(threads()).min(slabs_of(SLAB_ROWS / 2));
        let area = width as u128 * height as u128;
        // Only a board whose every generation is worth threads is cut finer for their sake, so a
        // smaller one loses nothing in single steps. With very many slabs, equal shares hardly matter.
        let is_large = area >= MIN_UPDATES_FOR_THREADS.into();
        let slabs = if is_large && by_cache < TASKS_PER_THREAD * threads() {
            by_cache.next_multiple_of(threads()).min(height / MIN_SLAB_ROWS).max(1)
        } else {
            by_cache
        };
        let slab_rows = height / slabs;
        let has_padding = !height.is_multiple_of(2 * lanes);
        let joins_rows = edges == Edges::Wrap && slabs == 1 && !has_padding;
        let depth = match edges {
            Edges::Wrap if slabs == 1 && has_padding => {
                // Columns are padded to whole vectors, and ghost rows may as well fill the padding.
                let wanted = (slab_rows / ROWS_PER_GHOST).clamp(MIN_TORUS_DEPTH, MAX_DEPTH);
                let padded = Strips::column_len(height + 2 * wanted, lanes);
                ((padded - height) / 2).min(MAX_DEPTH).min(height)
            }
            _ if slabs == 1 => MAX_DEPTH,
            _ if area > MAX_CACHED_CELLS => (slab_rows / ROWS_PER_GHOST).clamp(1, 2 * MAX_DEPTH),
            _ => (slab_rows / ROWS_PER_GHOST).clamp(1, MAX_DEPTH),
        };
        let cells_per_tick = u128::from(tick::steps_per_tick(Costs::of(rule).packed_cell));
        let stored_width = width.div_ceil(Strips::WIDTH) as u128 * Strips::WIDTH as u128;
        let cells = stored_width.saturating_mul(height.max(MIN_COSTED_ROWS) as u128);
        let depth = (MAX_TICKS_PER_PASS * cells_per_tick / cells).clamp(1, depth as u128);
        let generations_per_poll = (cells_per_tick.div_ceil(cells).next_multiple_of(depth)) as u64;
        let tasks =
            if slabs == 1 || threads() == 1 { 1 } else { slabs.min(TASKS_PER_THREAD * threads()) };
        Self {
            width,
            height,
            edges,
            lanes,
            slabs,
            joins_rows,
            depth: depth as usize,
            tasks,
            generations_per_poll,
        }
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn is_worth_threads(&self, generations: u64) -> bool {
        let updates = (self.width as u64 * self.height as u64).saturating_mul(generations);
        self.tasks > 1 && updates >= MIN_UPDATES_FOR_THREADS && threads() > 1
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
        let edges = if self.joins_rows { Edges::Dead } else { self.edges };
        [edges.before(slab, self.slabs), edges.after(slab, self.slabs)]
    }

    fn longest_column(&self) -> usize {
        Strips::column_len(self.height.div_ceil(self.slabs) + 2 * self.ghost_rows(), self.lanes)
    }

    /// Returns the number of words in a copy of one slab's first or last rows.
    pub(crate) fn halo_len(&self) -> usize {
        2 * self.width.div_ceil(Strips::WIDTH) * self.ghost_rows()
    }

    /// Returns the number of words of working memory for one task.
    pub(crate) fn scratch_len(&self) -> usize {
        Strips::scratch_columns(self.width, self.edges) * self.longest_column()
    }

    /// Returns an upper bound on the bytes that a board of this layout holds.
    pub(crate) fn bytes(&self) -> u128 {
        /// Covers the alignment of each allocation, and the structs themselves.
        const OVERHEAD_WORDS: u128 = 80;

        let columns = Strips::columns(self.width, self.edges);
        // Every column but the even ones has a word for its offset.
        let offsets = columns - self.width.div_ceil(Strips::WIDTH);
        let cell_words = columns as u128 * self.longest_column() as u128 + offsets as u128;
        // Each end of a slab has a halo for this pass and one for the next.
        let slab_words = cell_words + 4 * self.halo_len() as u128 + OVERHEAD_WORDS;
        let task_words = self.scratch_len() as u128 + OVERHEAD_WORDS;
        let words = self.slabs as u128 * slab_words + self.tasks as u128 * task_words;
        words.saturating_mul(8)
    }

    fn ghost_rows(&self) -> usize {
        if self.neighbours(0) == [None; 2] { 0 } else { self.depth }
    }
}

#[cfg(feature = "rayon")]
fn threads() -> usize {
    life_core::internal::threads::available()
}

#[cfg(not(feature = "rayon"))]
fn threads() -> usize {
    1
}
