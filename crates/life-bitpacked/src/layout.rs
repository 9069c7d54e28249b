//! Chooses how to divide a board into slabs, and how many generations to compute per pass.
//!
//! A *slab* is a horizontal band of rows. A *pass* advances every slab independently by several
//! generations, using *ghost rows* copied from the neighbouring slabs.

use std::ops::Range;

use life_core::internal::cost::Costs;
use life_core::{Edges, Rule, tick};
use life_kernel::Strips;

/// Maximum number of generations per pass for a board that fits in the CPU caches. The limit is
/// doubled for boards of more than `MAX_CACHED_CELLS`, so that memory bandwidth is not the
/// bottleneck.
const MAX_DEPTH: usize = 16;
const MAX_CACHED_CELLS: u128 = 1 << 26;

/// Minimum number of generations per pass for a small torus. Such a board has one slab, which has
/// to refresh its ghost rows from its own opposite edges after every pass.
const MIN_TORUS_DEPTH: usize = 6;

/// Maximum duration of a pass, in ticks of about a millisecond. A pass cannot be cancelled, so huge
/// boards use fewer generations per pass to stay within this limit.
const MAX_TICKS_PER_PASS: u128 = 500;

/// Minimum height assumed when estimating the time per generation. Each strip has a fixed overhead,
/// so a shorter strip costs about as much as a strip of this height.
const MIN_COSTED_ROWS: usize = 64;

/// Target number of rows per slab. Taller slabs waste less work on ghost rows, while shorter slabs
/// keep the active strips in a smaller, faster cache. Slabs may shrink to half this height if that
/// divides them evenly among the threads.
const SLAB_ROWS: usize = 1024;

/// Minimum number of rows per slab when a board is split further to keep all threads busy.
const MIN_SLAB_ROWS: usize = 128;

/// Number of a slab's own rows per ghost row on each side. This ratio limits the overhead of ghost
/// rows to about 6%.
const ROWS_PER_GHOST: usize = 32;

/// Maximum number of tasks per thread. Having several lets the thread pool balance the load when
/// one thread is slow.
const TASKS_PER_THREAD: usize = 8;

/// Minimum number of cell updates for which the thread pool is used. At this size, waking the pool
/// and waiting for it takes about a third as long as the updates themselves.
const MIN_UPDATES_FOR_THREADS: u64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) lanes: usize,
    pub(crate) slabs: usize,
    /// True if the board is a torus with a single slab that wraps vertically by itself, and so
    /// needs no ghost rows.
    pub(crate) joins_rows: bool,
    /// Maximum number of generations per pass, which is also the number of ghost rows that a slab
    /// keeps for each neighbour.
    pub(crate) depth: usize,
    /// Maximum number of parallel tasks per pass. Each task steps a range of consecutive slabs.
    pub(crate) tasks: usize,
    /// Number of generations between calls to the poll callback: about one tick (a millisecond) of
    /// work, rounded up to whole passes.
    pub(crate) generations_per_poll: u64,
}

impl Layout {
    pub(crate) fn new(width: usize, height: usize, edges: Edges, rule: Rule, lanes: usize) -> Self {
        let slabs_of = |rows: usize| (height.saturating_add(rows / 2) / rows).max(1);
        let by_cache = slabs_of(SLAB_ROWS).next_multiple_of(threads()).min(slabs_of(SLAB_ROWS / 2));
        let area = width as u128 * height as u128;
        // Split the board into extra slabs for parallelism only if a single generation is enough
        // work for the thread pool, so that single steps of smaller boards pay no extra overhead.
        // If there are already many slabs, an uneven split among threads hardly matters.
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
                // Columns are padded to whole vectors anyway, so use the padding for extra ghost
                // rows.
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

    /// Returns the range of board rows that `slab` owns.
    pub(crate) fn rows_of(&self, slab: usize) -> Range<usize> {
        let top = |slab: usize| {
            (slab as u128 * self.height as u128).div_ceil(self.slabs as u128) as usize
        };
        top(slab)..top(slab + 1)
    }

    /// Returns the index of the slab that owns row `y`.
    pub(crate) fn slab_of(&self, y: usize) -> usize {
        (y as u128 * self.slabs as u128 / self.height as u128) as usize
    }

    /// Returns the indices of the slabs above and below `slab`, or `None` for a side that needs no
    /// ghost rows.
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

    /// Returns an upper bound on the memory, in bytes, that a board with this layout uses.
    pub(crate) fn bytes(&self) -> u128 {
        /// Allowance per slab and per task for alignment padding and for the structs themselves.
        const OVERHEAD_WORDS: u128 = 80;

        let columns = Strips::columns(self.width, self.edges);
        // `Strips` stores a one-word offset for each odd column and each spare column.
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
