//! Chooses how to divide a board into slabs, and how many generations to compute per pass.
//!
//! A *slab* is a horizontal band of rows. A *pass* advances every slab independently by several
//! generations, using *ghost rows* copied from the neighbouring slabs.

use std::ops::Range;

use life_core::internal::cost::Costs;
use life_core::{Edges, Rule, tick};
use life_kernel::Strips;

/// Maximum number of generations to compute in one pass over the board.
///
/// The limit is doubled for a board of more than `MAX_CACHED_CELLS` cells. Such a board does not
/// fit in the CPU caches, so making fewer passes over it saves memory bandwidth.
const MAX_DEPTH: usize = 16;
const MAX_CACHED_CELLS: u128 = 1 << 26;

/// Minimum number of generations to compute in one pass over a small torus. Such a board wraps
/// vertically by keeping copies of its top and bottom rows. The copies must be refreshed after
/// every pass, so this minimum spreads that cost over several generations.
const MIN_TORUS_DEPTH: usize = 6;

/// Maximum duration of one pass over the board, in ticks (estimated milliseconds of work). A pass
/// computes several generations and cannot be cancelled, so huge boards use fewer generations per
/// pass to stay within this limit.
const MAX_TICKS_PER_PASS: u128 = 500;

/// Minimum board height to assume when estimating the time per generation. Stepping has a fixed
/// overhead for each 128 columns of the board, so a board with fewer rows is hardly any faster.
const MIN_COSTED_ROWS: usize = 64;

/// Target height of the horizontal bands, called slabs, that the board is divided into.
///
/// The height is a trade-off. Each slab also steps copies of its neighbours' nearest rows, so tall
/// slabs duplicate less work, but short slabs fit in a smaller, faster CPU cache. Slabs may shrink
/// to half this height so that every thread gets the same number of them.
const SLAB_ROWS: usize = 1024;

/// When the board is split into extra horizontal slabs to keep all threads busy, each slab must
/// still have at least this many rows.
const MIN_SLAB_ROWS: usize = 128;

/// Ratio of a slab's height to the number of ghost rows on each side of it.
///
/// A slab is a horizontal band of the board, and its ghost rows are copies of the rows just above
/// and below it. Stepping the copies duplicates work, and this ratio limits the overhead to 2/32,
/// or about 6%.
const ROWS_PER_GHOST: usize = 32;

/// Maximum number of tasks per thread. Having several lets the thread pool balance the load when
/// one thread is slow.
const TASKS_PER_THREAD: usize = 8;

/// Minimum number of cell updates (cells times generations) for which the thread pool is used. For
/// this much work, waking the pool and waiting for it takes about a third as long as the updates
/// themselves.
const MIN_UPDATES_FOR_THREADS: u64 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) lanes: usize,
    /// Number of slabs, the horizontal bands that the board is divided into.
    pub(crate) slabs: usize,
    /// True if the board is a torus with a single slab, and the SIMD stepping code treats its top
    /// and bottom rows as neighbours. The board then wraps vertically without copying any rows.
    pub(crate) joins_rows: bool,
    /// Maximum number of generations that a slab advances on its own. Before doing so, it copies
    /// the same number of rows from each neighbouring slab.
    pub(crate) depth: usize,
    /// Maximum number of parallel tasks. Each task steps a range of consecutive slabs.
    pub(crate) tasks: usize,
    /// Number of generations between calls to the progress callback. This is about a millisecond of
    /// work, rounded up to a multiple of `depth`.
    pub(crate) generations_per_poll: u64,
}

impl Layout {
    pub(crate) fn new(width: usize, height: usize, edges: Edges, rule: Rule, lanes: usize) -> Self {
        let slabs_of = |rows: usize| (height.saturating_add(rows / 2) / rows).max(1);
        let by_cache = slabs_of(SLAB_ROWS).next_multiple_of(threads()).min(slabs_of(SLAB_ROWS / 2));
        let area = width as u128 * height as u128;
        // `by_cache` is the number of slabs (horizontal bands of the board) that suits the CPU
        // cache. Round it up to a multiple of the thread count, so that the threads get equal work.
        // Skip this for a small board: a single generation of it does not use the thread pool, so
        // extra slabs would only slow it down. Also skip it if there are already so many slabs that
        // an uneven split hardly matters.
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
                // To wrap vertically, this torus stores copies of `depth` rows above the board and
                // `depth` rows below it. The copies last for `depth` generations. The stored height
                // is padded to whole SIMD vectors anyway, so fill the padding with more copied
                // rows, which then need refreshing less often.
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

    /// Returns the range of board rows that belong to the given slab.
    pub(crate) fn rows_of(&self, slab: usize) -> Range<usize> {
        let top = |slab: usize| {
            (slab as u128 * self.height as u128).div_ceil(self.slabs as u128) as usize
        };
        top(slab)..top(slab + 1)
    }

    /// Returns the index of the horizontal slab that contains row `y`.
    pub(crate) fn slab_of(&self, y: usize) -> usize {
        (y as u128 * self.slabs as u128 / self.height as u128) as usize
    }

    /// Returns the indices of the slabs above and below `slab`, which is a horizontal band of the
    /// board. An entry is `None` if `slab` needs no rows from that side. This happens at a dead
    /// edge, and on a torus that wraps without copying rows (see `joins_rows`).
    pub(crate) fn neighbours(&self, slab: usize) -> [Option<usize>; 2] {
        let edges = if self.joins_rows { Edges::Dead } else { self.edges };
        [edges.before(slab, self.slabs), edges.after(slab, self.slabs)]
    }

    fn longest_column(&self) -> usize {
        Strips::column_len(self.height.div_ceil(self.slabs) + 2 * self.ghost_rows(), self.lanes)
    }

    /// Returns the number of words in a halo. A halo is a copy of the top or bottom rows of one
    /// slab of the board, made for the neighbouring slab to read.
    pub(crate) fn halo_len(&self) -> usize {
        2 * self.width.div_ceil(Strips::WIDTH) * self.ghost_rows()
    }

    /// Returns the number of words of scratch memory that each parallel task needs.
    pub(crate) fn scratch_len(&self) -> usize {
        Strips::scratch_columns(self.width, self.edges) * self.longest_column()
    }

    /// Returns an upper bound on the memory, in bytes, that a board with this layout uses.
    pub(crate) fn bytes(&self) -> u128 {
        /// Allowance, in words, for alignment padding and struct fields. It is added once for each
        /// slab of the board and once for each parallel task.
        const OVERHEAD_WORDS: u128 = 80;

        let columns = Strips::columns(self.width, self.edges);
        // `Strips` stores each vertical strip of the board as two arrays, called columns, and also
        // keeps some spare columns. One column per strip has a fixed address. All the remaining
        // columns swap places during stepping, so each of them needs a word to record its offset.
        let offsets = columns - self.width.div_ceil(Strips::WIDTH);
        let cell_words = columns as u128 * self.longest_column() as u128 + offsets as u128;
        // Each slab keeps copies of its top and bottom rows for its neighbours to read. Both of
        // these halos are double-buffered, which makes four.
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
