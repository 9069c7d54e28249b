//! The HashLife recursion, which advances a square by many generations in one *jump*.
//!
//! # The basic algorithm
//!
//! The universe is a quadtree of squares. A square of *level* k is 2^k cells wide, and has four
//! *children* of half its side. A square with children is a *node*. The smallest squares are
//! *leaves*, which hold cells.
//!
//! A change spreads by at most one cell per generation. So a square of side 4n determines its
//! central square, of side 2n, for up to n generations. That future centre is the square's
//! *result*. It is computed from the results of squares of half the side, in two phases of n/2
//! generations each:
//!
//! ```text
//!    the square, as its       the results of its nine    the results of the four
//!    4×4 grandchildren        overlapping 2×2 blocks     2×2 blocks of 1 to 9
//!
//!    ┌───┬───┬───┬───┐
//!    │ a │ b │ c │ d │          ┌───┬───┬───┐
//!    ├───┼───┼───┼───┤          │ 1 │ 2 │ 3 │              ┌───┬───┐
//!    │ e │ f │ g │ h │          ├───┼───┼───┤              │ A │ B │      1 comes from abef,
//!    ├───┼───┼───┼───┤   ──►    │ 4 │ 5 │ 6 │    ──►       ├───┼───┤      2 from bcfg, ...
//!    │ i │ j │ k │ l │          ├───┼───┼───┤              │ C │ D │      A comes from 1245,
//!    ├───┼───┼───┼───┤          │ 7 │ 8 │ 9 │              └───┴───┘      B from 2356, ...
//!    │ m │ n │ o │ p │          └───┴───┴───┘
//!    └───┴───┴───┴───┘        n/2 generations later     n generations later
//! ```
//!
//! ```text
//! result(square, generations):
//!     if that result is cached, return it
//!     if the square is 64×64, step its cells, then cache and return their middle
//!     if generations > n/2:
//!         nine = result(s, n/2) for each of the nine squares;  generations -= n/2
//!     else:
//!         nine = the middle of each of the nine squares, as it is now
//!     four = result(s, generations) for each of the four squares made from the nine
//!     cache and return the square made from the four
//! ```
//!
//! To *make* a square is to intern it: its four children are looked up in a hash table, so that
//! equal squares have one id and share their cached results. That is why a regular pattern is fast:
//! most calls return at the first line.
//!
//! # Batching
//!
//! The plain recursion is limited by memory latency, not by arithmetic. Computing one result makes
//! ten squares (five of the nine, then the four, then the result itself). Each needs a lookup in a
//! table far larger than the CPU cache, and each stage depends on the previous one.
//!
//! So this module does not recurse on one square at a time. It takes a *batch* of squares of the
//! same level through each stage together, so that their cache misses overlap.
//!
//! A [`Frame`] holds the arguments and return values of all the calls at one level.
//! [`Jump::resolve`] performs the cache lookup (the first line of the pseudocode) for a whole
//! frame, and [`Jump::compute_batch`] performs the remaining lines.

use std::array::from_fn;
use std::mem::take;
use std::ops::ControlFlow;

use life_core::internal::cost::Costs;
use life_core::tick;
use life_kernel::Stepper;

use crate::collect::{Pause, Root};
use crate::id::{EMPTY, Id};
use crate::leaf::middle_of;
use crate::placed::Placed;
use crate::store::{CachedResult, MAX_BATCH, Reach, Store};

/// Quadtree level at which the recursion stops. A square of this level has 64×64 cells, and is
/// stepped directly with SIMD code.
///
/// Recursing once more would need the results of 13 smaller squares: nine for the first half of the
/// generations, and four for the second. Stepping directly is faster than looking those up, and
/// saves the memory to cache them.
const BASE_LEVEL: u32 = 6;

/// Quadtree level at which the recursion stops for rules that need a lookup table. Stepping cells
/// is slow under such rules, so it pays to recurse down to 32×32 squares instead of 64×64, and
/// cache their results.
const BASE_LEVEL_BY_TABLE: u32 = 5;

/// Estimated cost of advancing one quadtree square whose result is not cached. The unit is the
/// *step*, which is the time needed to create one new square. Running times estimated in steps are
/// within about 33% of the real ones, for both random and engineered patterns.
const STEPS_PER_RESULT: u64 = 3;

const STEPS_PER_TICK: u64 = tick::steps_per_tick(Costs::LIFE.hashlife_step);

/// The cache tag for squares that are advanced by the maximum number of generations.
///
/// The cache stores a square's future centre with a *tag* that identifies how many generations
/// ahead it is. The result is called *full* if that number is the maximum, a quarter of the
/// square's side, and *short* otherwise. The square's size determines the maximum, so all full
/// results can share one tag.
const FULL_TAG: u32 = 1;

/// Limits how many nodes are advanced together in one batch: at most the store's capacity divided
/// by this number. The garbage collector cannot free the squares that a batch is using, so a batch
/// must be small compared with the store.
const SQUARES_PER_BATCHED_NODE: usize = 4096;

/// The nine overlapping 2×2 blocks of a node's 4×4 grandchildren. Each block is given by the
/// row-major index of its top-left grandchild.
const ALL_NINE: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

/// The reason why advancing the quadtree stopped early.
pub(crate) enum Stop {
    Interrupted,
    OutOfMemory,
    AtWorkLimit,
}

/// The amount of work done so far, and the amount at which the recursion must stop. The unit is the
/// time that it takes to create one quadtree square.
pub(crate) struct Work {
    pub(crate) done: u64,
    pub(crate) limit: u64,
}

/// The arguments and return values of all the recursive HashLife calls at one quadtree level. The
/// garbage collector keeps every square that is listed in `nodes` or `results`.
#[derive(Default)]
struct Frame {
    /// The quadtree squares to advance.
    nodes: Vec<Id>,
    /// The centre of each square in `nodes` after it has been advanced. [`Jump::resolve`] fills
    /// this in.
    results: Vec<Id>,
    /// Scratch buffers for [`Jump::resolve`], reused to avoid allocations.
    uncached: Vec<Uncached>,
    batch: Vec<Id>,
}

/// A node that was not found in the result cache. The high 32 bits are its id, and the low 32 bits
/// are its index in [`Frame::nodes`]. They are packed into one word so that sorting is fast.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Uncached(u64);

impl Uncached {
    fn new(node: Id, index: usize) -> Self {
        Self(u64::from(node) << 32 | index as u64)
    }

    fn node(self) -> Id {
        (self.0 >> 32) as Id
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

pub(crate) struct Jump<'a, 'b> {
    store: &'a mut Store,
    stepper: &'a Stepper,
    /// Callback that runs after about every millisecond of work, and can cancel the jump.
    pause: &'a mut Pause<'b>,
    /// A nonzero number that marks cached results as valid for this jump's number of generations.
    ///
    /// It is used for squares that advance by less than their size allows. All other squares use
    /// [`FULL_TAG`]. One tag is enough, because within a jump, squares of the same size advance by
    /// the same number of generations.
    short_tag: u32,
    work: &'a mut Work,
    /// The quadtree's root before the jump. Garbage collection keeps it, because the caller still
    /// needs it if the jump fails.
    old_root: Placed,
    /// The recursive calls in progress, indexed by quadtree level.
    frames: Vec<Frame>,
    /// Input and output buffers for [`Store::find_all`]: the children of the nodes to look up, and
    /// the resulting ids.
    wanted: Vec<[Id; 4]>,
    found: Vec<Id>,
}

impl<'a, 'b> Jump<'a, 'b> {
    pub(crate) fn new(
        store: &'a mut Store,
        stepper: &'a Stepper,
        pause: &'a mut Pause<'b>,
        short_tag: u32,
        work: &'a mut Work,
        old_root: Placed,
    ) -> Self {
        Self {
            store,
            stepper,
            pause,
            short_tag,
            work,
            old_root,
            frames: Vec::new(),
            wanted: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Advances `square` by `generations`, and returns its centre, a square of half the side.
    /// `generations` must be from 1 to a quarter of the side of `square`.
    pub(crate) fn run(mut self, square: Placed, generations: u64) -> Result<Id, Stop> {
        self.store.new_squares = 0;
        self.frames.resize_with(square.level as usize + 1, Frame::default);
        self.frame(square.level).nodes.push(square.id);
        self.resolve(square.level, generations)?;
        Ok(self.frame(square.level).results[0])
    }

    fn frame(&mut self, level: u32) -> &mut Frame {
        &mut self.frames[level as usize]
    }

    /// Advances each square in `frames[level].nodes` by `generations`, and stores its centre in
    /// `frames[level].results`. Results are taken from the cache where possible.
    fn resolve(&mut self, level: u32, generations: u64) -> Result<(), Stop> {
        let is_full = generations.ilog2() == level - 2;
        let reach = if is_full { Reach::Full } else { Reach::Short };
        let tag = if is_full { FULL_TAG } else { self.short_tag };
        let mut uncached = self.look_up_cached(level, reach, tag);

        // A node may occur many times in the frame. Sorting groups the duplicates, so that each
        // result is computed once.
        uncached.sort_unstable();
        let mut duplicate_runs = uncached.chunk_by(|a, b| a.node() == b.node());
        let mut batch = take(&mut self.frame(level).batch);
        loop {
            let batch_len = (self.store.max_len / SQUARES_PER_BATCHED_NODE).clamp(1, MAX_BATCH);
            batch.clear();
            batch.extend(
                duplicate_runs.clone().take(batch_len).map(|duplicates| duplicates[0].node()),
            );
            if batch.is_empty() {
                break;
            }
            self.compute_batch(&batch, level, generations)?;
            let results = &mut self.frames[level as usize].results;
            for (&result, duplicates) in self.found.iter().zip(&mut duplicate_runs) {
                self.store.cache_result(duplicates[0].node(), reach, CachedResult { result, tag });
                for duplicate in duplicates {
                    results[duplicate.index()] = result;
                }
            }
            self.count_work(batch.len())?;
        }
        self.frame(level).uncached = uncached;
        self.frame(level).batch = batch;
        Ok(())
    }

    /// Looks up each of `frames[level].nodes` in the result cache, and copies the hits to
    /// `frames[level].results`. Returns the nodes that missed.
    #[inline]
    fn look_up_cached(&mut self, level: u32, reach: Reach, tag: u32) -> Vec<Uncached> {
        let frame = &mut self.frames[level as usize];
        let mut uncached = take(&mut frame.uncached);
        uncached.resize(frame.nodes.len(), Uncached::default());
        frame.results.resize(frame.nodes.len(), EMPTY);
        let mut count = 0;
        for (index, (&node, result)) in frame.nodes.iter().zip(&mut frame.results).enumerate() {
            let cached = self.store.cached_result(node, reach);
            *result = cached.result;
            // Branchless filter: every node is written, but `count` advances only on a cache miss.
            // A branch here would be hard to predict.
            uncached[count] = Uncached::new(node, index);
            count += usize::from((cached.tag != tag) & (node != EMPTY));
        }
        uncached.truncate(count);
        uncached
    }

    /// Advances each node of `batch` by `generations`, and stores the nodes' new centres in
    /// `self.found`.
    fn compute_batch(&mut self, batch: &[Id], level: u32, generations: u64) -> Result<(), Stop> {
        for &node in batch {
            for child in self.store.children(node) {
                self.store.prefetch(child);
            }
        }
        self.collect_if_full()?;
        if level == BASE_LEVEL_BY_TABLE {
            self.step_small_blocks(batch, generations as u32);
            return Ok(());
        }
        if level == BASE_LEVEL && !self.stepper.has_table() {
            self.step_blocks(batch, generations as u32);
            return Ok(());
        }

        // First phase: divide each node into nine overlapping squares of half its side, and put
        // their centres in `frames[level - 1].results`. Each of the two phases can advance by at
        // most `half` generations. If the second phase alone is enough, this one takes the centres
        // without advancing them.
        let half = 1u64.checked_shl(level - 3).unwrap_or(u64::MAX);
        let mut generations_left = generations;
        if generations > half {
            self.make_nine_squares(batch, level);
            self.resolve(level - 1, half)?;
            self.collect_if_full()?;
            generations_left -= half;
        } else if level == BASE_LEVEL {
            self.make_nine_middle_leaves(batch);
        } else {
            self.make_nine_middles(batch, level);
        }

        // Second phase: combine each node's nine centres into four overlapping squares, and advance
        // those by the remaining generations. Their centres are the quadrants of the node's result.
        self.make_four_squares(level);
        self.resolve(level - 1, generations_left)?;

        self.collect_if_full()?;
        let below = &mut self.frames[level as usize - 1];
        self.store.find_all(below.results.as_chunks::<4>().0, &mut self.found);
        below.nodes.clear();
        below.results.clear();
        Ok(())
    }

    /// Divides each node of `batch` into nine overlapping squares of half its side, and stores
    /// their ids in `frames[level - 1].nodes`.
    fn make_nine_squares(&mut self, batch: &[Id], level: u32) {
        // The four corner squares are the node's own children, so only the other five need a hash
        // lookup. Each of the five is a 2×2 block of the node's 4×4 grandchildren, and is listed
        // here by the row-major index of its top-left grandchild.
        const NOT_IN_A_CORNER: [usize; 5] = [1, 4, 5, 6, 9];
        self.wanted.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            self.wanted.extend(NOT_IN_A_CORNER.map(|top_left| two_by_two(&sixteen, 4, top_left)));
        }
        self.store.find_all(&self.wanted, &mut self.found);
        let nodes = &mut self.frames[level as usize - 1].nodes;
        nodes.clear();
        for (&node, &[n, w, centre, e, s]) in batch.iter().zip(self.found.as_chunks().0) {
            let [nw, ne, sw, se] = self.store.children(node);
            nodes.extend([nw, n, ne, w, centre, e, sw, s, se]);
        }
    }

    /// Divides each node of `batch` into nine overlapping squares of half its side, and stores the
    /// ids of their centres in `frames[level - 1].results`. The cells are not advanced.
    fn make_nine_middles(&mut self, batch: &[Id], level: u32) {
        self.wanted.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            // The centre of a square consists of the innermost child of each quadrant, such as the
            // SE child of the NW quadrant. Children are numbered NW, NE, SW, SE, so the innermost
            // child of quadrant `q` is `3 - q`.
            let middle = |square: [Id; 4]| from_fn(|q| self.store.children(square[q])[3 - q]);
            self.wanted.extend(ALL_NINE.map(|top_left| middle(two_by_two(&sixteen, 4, top_left))));
        }
        self.store.find_all(&self.wanted, &mut self.frames[level as usize - 1].results);
    }

    /// Divides each 64×64 node of `batch` into nine overlapping 32×32 squares, and stores the ids
    /// of their centres, like [`Self::make_nine_middles`]. These centres are 16×16 leaves of the
    /// quadtree, so they are assembled from cells instead of from child ids.
    fn make_nine_middle_leaves(&mut self, batch: &[Id]) {
        let mut middles = Vec::with_capacity(9 * batch.len());
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            for top_left in ALL_NINE {
                let leaves = two_by_two(&sixteen, 4, top_left).map(|leaf| self.store.cells(leaf));
                middles.push(middle_of(leaves));
            }
        }
        self.store.find_all(&middles, &mut self.frames[BASE_LEVEL_BY_TABLE as usize].results);
    }

    /// Turns each group of nine squares in `frames[level - 1].results` into four larger squares in
    /// `frames[level - 1].nodes`. The nine form a 3×3 grid, and the four are its overlapping 2×2
    /// blocks.
    fn make_four_squares(&mut self, level: u32) {
        const ALL_FOUR: [usize; 4] = [0, 1, 3, 4];
        let below = &mut self.frames[level as usize - 1];
        self.wanted.clear();
        for nine in below.results.as_chunks::<9>().0 {
            self.wanted.extend(ALL_FOUR.map(|top_left| two_by_two(nine, 3, top_left)));
        }
        self.store.find_all(&self.wanted, &mut below.nodes);
    }

    /// Advances each 64×64 node of `batch` with the SIMD kernel instead of by recursion, and stores
    /// the id of its central 32×32 square in `self.found`.
    fn step_blocks(&mut self, batch: &[Id], generations: u32) {
        for &node in batch {
            for leaf in grandchildren(self.store, node) {
                self.store.prefetch(leaf);
            }
        }
        let step = |&node: &Id| {
            let leaves = grandchildren(self.store, node).map(|leaf| self.store.cells(leaf));
            self.stepper.step_block(&leaves, generations)
        };
        let middles: Vec<_> = batch.iter().map(step).collect();
        self.store.find_all(middles.as_flattened(), &mut self.found);
        self.wanted.clear();
        self.wanted.extend(self.found.as_chunks::<4>().0);
        self.store.find_all(&self.wanted, &mut self.found);
    }

    /// Advances each 32×32 node of `batch` by stepping its cells directly, without recursion.
    /// Stores the id of each node's central 16×16 leaf in `self.found`.
    ///
    /// This works only for rules that `self.stepper` evaluates with a lookup table.
    fn step_small_blocks(&mut self, batch: &[Id], generations: u32) {
        let step = |&node: &Id| {
            let leaves = self.store.children(node).map(|leaf| self.store.cells(leaf));
            self.stepper.step_small_block(leaves, generations)
        };
        let middles: Vec<_> = batch.iter().map(step).collect();
        self.store.find_all(&middles, &mut self.found);
    }

    /// Adds the cost of computing `results` new results to the work counter, and enforces the work
    /// limit. After about every millisecond of work, calls `pause`, which can cancel the jump.
    ///
    /// The caller caches the results before it calls this method, so a jump that is cancelled at
    /// every pause still makes progress when it is retried.
    fn count_work(&mut self, results: usize) -> Result<(), Stop> {
        let ticks_before = self.work.done / STEPS_PER_TICK;
        self.work.done += STEPS_PER_RESULT * results as u64 + take(&mut self.store.new_squares);
        if self.work.done / STEPS_PER_TICK > ticks_before {
            stop_if_cancelled((self.pause)())?;
        }
        if self.work.done < self.work.limit { Ok(()) } else { Err(Stop::AtWorkLimit) }
    }

    /// Frees unused squares if the store is full. Only the squares reachable from `self.frames` or
    /// `self.old_root` are sure to survive, so the caller must not rely on any others.
    fn collect_if_full(&mut self) -> Result<(), Stop> {
        if !self.store.is_full() {
            return Ok(());
        }
        let mut roots = vec![Root { id: self.old_root.id, level: self.old_root.level }];
        for (level, frame) in (0..).zip(&self.frames) {
            roots.extend(frame.nodes.iter().map(|&id| Root { id, level }));
            roots.extend(frame.results.iter().map(|&id| Root { id, level: level - 1 }));
        }
        stop_if_cancelled(self.store.collect(&roots, self.pause))?;
        if self.store.is_nearly_full() { Err(Stop::OutOfMemory) } else { Ok(()) }
    }
}

pub(crate) fn stop_if_cancelled(flow: ControlFlow<()>) -> Result<(), Stop> {
    flow.continue_value().ok_or(Stop::Interrupted)
}

/// Returns the 4×4 grandchildren of a node in row-major order. The letters match the diagram in the
/// module documentation.
#[inline]
fn grandchildren(store: &Store, node: Id) -> [Id; 16] {
    let [nw, ne, sw, se] = store.children(node);
    let [a, b, e, f] = store.children(nw);
    let [c, d, g, h] = store.children(ne);
    let [i, j, m, n] = store.children(sw);
    let [k, l, o, p] = store.children(se);
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
}

/// Returns the 2×2 block at index `top_left` of `squares`, a row-major grid with `width` columns.
#[inline(always)]
fn two_by_two<const N: usize>(squares: &[Id; N], width: usize, top_left: usize) -> [Id; 4] {
    let bottom_left = top_left + width;
    [squares[top_left], squares[top_left + 1], squares[bottom_left], squares[bottom_left + 1]]
}
