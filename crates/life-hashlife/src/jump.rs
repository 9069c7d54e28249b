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
//!    the square, as its       nine squares of 2×2 of     four squares of 2×2 of
//!    4×4 grandchildren        those give nine results    those give four results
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

/// Level of the base case, which the SIMD kernel steps directly. Stepping 64×64 cells is faster
/// than looking up the 13 smaller results that the recursion would need, and saves their memory.
const BASE_LEVEL: u32 = 6;

/// Level of the base case (32×32) for rules that need a lookup table. Under those rules, stepping
/// cells is expensive compared with a hash lookup.
const BASE_LEVEL_BY_TABLE: u32 = 5;

/// Cost of computing one result, in *steps*, where one step is the time to create a new square. The
/// step count predicts the running time of both random and engineered patterns to within a third.
const STEPS_PER_RESULT: u64 = 3;

const STEPS_PER_TICK: u64 = tick::steps_per_tick(Costs::LIFE.hashlife_step);

/// The tag of every full result.
///
/// A result is *full* if it is advanced by the maximum number of generations for its level, and
/// *short* otherwise. Each result is cached with a *tag* that identifies its number of generations.
/// A level has only one maximum, so all full results can share a tag.
const FULL_TAG: u32 = 1;

/// Store capacity required per node of a batch. The garbage collector cannot free squares that a
/// batch is using, so a batch is limited to 1/4096 of the capacity.
const SQUARES_PER_BATCHED_NODE: usize = 4096;

/// Index of the top-left corner of each of the nine overlapping squares, within a node's 4×4
/// grandchildren.
const ALL_NINE: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

/// The reason why a jump stopped before finishing.
pub(crate) enum Stop {
    Interrupted,
    OutOfMemory,
    AtWorkLimit,
}

/// A counter of the work done, in steps, and the count at which a jump must stop.
pub(crate) struct Work {
    pub(crate) done: u64,
    pub(crate) limit: u64,
}

/// The arguments and return values of the recursive calls at one level. `nodes` and `results` are
/// garbage collection roots.
#[derive(Default)]
struct Frame {
    /// The squares whose results are needed.
    nodes: Vec<Id>,
    /// The result of each square in `nodes`, once the frame is resolved.
    results: Vec<Id>,
    /// Scratch buffers for [`Jump::resolve`], reused to avoid allocations.
    uncached: Vec<Uncached>,
    batch: Vec<Id>,
}

/// A node with no cached result, and its index in the frame. The two are packed into one word so
/// that sorting is fast.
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
    /// Callback that runs after each tick (about a millisecond) of work, and can cancel the jump.
    pause: &'a mut Pause<'b>,
    /// The tag for this jump's short results, which is never 0. Within a jump, all short results of
    /// a level are for the same number of generations, so one tag is enough to identify them.
    short_tag: u32,
    work: &'a mut Work,
    /// The root before the jump. Garbage collection keeps it, because the caller still needs it if
    /// the jump fails.
    old_root: Placed,
    /// One frame per level, indexed by level.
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

    /// Returns the centre of `square` after `generations`, which must be from 1 to 2^(level - 2).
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

    /// Fills in the results of the frame at `level`, computing those that are not cached.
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

    /// Fills in the frame's cached results, and returns the nodes that have no cached result.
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

    /// Computes the result of each node of `batch`, and stores the results in `self.found`.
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

        // The first phase puts nine results per node in the frame one level down.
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

        // The second phase reduces each node's nine results to four.
        self.make_four_squares(level);
        self.resolve(level - 1, generations_left)?;

        self.collect_if_full()?;
        let below = &mut self.frames[level as usize - 1];
        self.store.find_all(below.results.as_chunks::<4>().0, &mut self.found);
        below.nodes.clear();
        below.results.clear();
        Ok(())
    }

    /// Makes the nine overlapping squares of each node, and stores them as the `nodes` of the frame
    /// one level down.
    fn make_nine_squares(&mut self, batch: &[Id], level: u32) {
        // The four corner squares are the node's own children, so only the other five are looked
        // up.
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

    /// Makes the centres of each node's nine overlapping squares, without advancing them, and
    /// stores them as the `results` of the frame one level down.
    fn make_nine_middles(&mut self, batch: &[Id], level: u32) {
        self.wanted.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            // The child of quadrant `q` that touches the centre of the square has index `3 - q`.
            let middle = |square: [Id; 4]| from_fn(|q| self.store.children(square[q])[3 - q]);
            self.wanted.extend(ALL_NINE.map(|top_left| middle(two_by_two(&sixteen, 4, top_left))));
        }
        self.store.find_all(&self.wanted, &mut self.frames[level as usize - 1].results);
    }

    /// Does the work of [`Self::make_nine_middles`] for nodes whose grandchildren are leaves. The
    /// nine centres are then leaves too.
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

    /// Combines each set of nine results in the frame one level down into four squares, which
    /// become that frame's `nodes`.
    fn make_four_squares(&mut self, level: u32) {
        const ALL_FOUR: [usize; 4] = [0, 1, 3, 4];
        let below = &mut self.frames[level as usize - 1];
        self.wanted.clear();
        for nine in below.results.as_chunks::<9>().0 {
            self.wanted.extend(ALL_FOUR.map(|top_left| two_by_two(nine, 3, top_left)));
        }
        self.store.find_all(&self.wanted, &mut below.nodes);
    }

    /// Computes the base case: the kernel steps each node's 4×4 leaves, and returns the central 2×2
    /// leaves.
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

    /// Computes the base case for rules that need a lookup table: the kernel steps each node's 2×2
    /// leaves, and returns the central leaf.
    fn step_small_blocks(&mut self, batch: &[Id], generations: u32) {
        let step = |&node: &Id| {
            let leaves = self.store.children(node).map(|leaf| self.store.cells(leaf));
            self.stepper.step_small_block(leaves, generations)
        };
        let middles: Vec<_> = batch.iter().map(step).collect();
        self.store.find_all(&middles, &mut self.found);
    }

    /// Adds the cost of `results` new results to the work counter, calls `pause` after each tick of
    /// work, and enforces the work limit. The results are already cached at this point, so a jump
    /// that is cancelled at every pause still makes progress.
    fn count_work(&mut self, results: usize) -> Result<(), Stop> {
        let ticks_before = self.work.done / STEPS_PER_TICK;
        self.work.done += STEPS_PER_RESULT * results as u64 + take(&mut self.store.new_squares);
        if self.work.done / STEPS_PER_TICK > ticks_before {
            stop_if_cancelled((self.pause)())?;
        }
        if self.work.done < self.work.limit { Ok(()) } else { Err(Stop::AtWorkLimit) }
    }

    /// Collects garbage if the store is full. Must be called only when every square that is still
    /// needed is referenced by a frame.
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
