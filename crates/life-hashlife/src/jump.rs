//! The recursion that takes squares into the future.
//!
//! # HashLife, plainly
//!
//! The universe is a tree of squares. A square of *level* k is 2^k cells wide, and has four
//! *children* of half its side. A square with children is a *node*; the smallest hold cells.
//!
//! News travels one cell a generation. So a square of side 4n decides its own middle, of side 2n,
//! for up to n generations. That middle is the square's *result*. It is made from the results of
//! squares of half the side, in two halves of the time:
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
//!    └───┴───┴───┴───┘        n/2 generations on        n generations on
//! ```
//!
//! ```text
//! result(square, generations):
//!     if that result is remembered, return it
//!     if the square is 64×64, step its cells, and remember and return their middle
//!     if generations > n/2:
//!         nine = result(s, n/2) for each of the nine squares;  generations -= n/2
//!     else:
//!         nine = the middle of each of the nine squares, as it is now
//!     four = result(s, generations) for each of the four squares made from the nine
//!     remember and return the square made from the four
//! ```
//!
//! To *make* a square is to look its four children up in a hash table, so that equal squares have
//! one id and share their results. That is why a regular pattern is quick: most calls end at the
//! first line.
//!
//! # In batches
//!
//! That recursion waits for memory, not for arithmetic. A result makes ten squares (five of the nine
//! are new, then the four, then itself), each a look-up in a table far larger than the cache, and
//! each stage needs the one before.
//!
//! So the code below does not follow one square down at a time. It takes a *batch* of squares of
//! one level through each stage together, and their cache misses overlap.
//!
//! The arguments and return values of all the calls at one level are the two lists of a [`Frame`].
//! [`Jump::resolve`] is the first line above for a whole frame, and [`Jump::work_out`] is the rest.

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
use crate::store::{MAX_BATCH, Reach, Remembered, Store};

/// The level that the kernel steps. Solving 64×64 outright is quicker than looking up the nine and
/// four smaller results that would make it, and spares the memory for them.
const BASE_LEVEL: u32 = 6;

/// The same under a rule that needs a table, where stepping is dear beside looking up.
const BASE_LEVEL_BY_TABLE: u32 = 5;

/// Work is counted in *steps*. Making a new square is one, and working out a result takes as long as
/// this many. Together they predict the time of soups and machines to within a third.
const STEPS_PER_RESULT: u64 = 3;

const STEPS_PER_TICK: u64 = tick::steps_per_tick(Costs::LIFE.hashlife_step);

/// A result is *full* if it is the whole n generations on, and *short* otherwise. It is remembered
/// with a *tag* that stands for its generations. A level has only one n, so full results share a tag.
const FULL_TAG: u32 = 1;

/// The collector cannot free what a batch holds, so a batch is at most 1/4096 of what fits in memory.
const SQUARES_PER_BATCHED_NODE: usize = 4096;

/// Where each of the nine overlapping squares starts among a node's 4×4 grandchildren.
const ALL_NINE: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

/// Why a jump was given up.
pub(crate) enum Stop {
    Interrupted,
    OutOfMemory,
    AtWorkLimit,
}

/// A running count of the steps that were taken, and where to stop.
pub(crate) struct Work {
    pub(crate) done: u64,
    pub(crate) limit: u64,
}

/// The calls at one level. The garbage collector keeps what `nodes` and `results` hold.
#[derive(Default)]
struct Frame {
    /// The squares whose results are wanted.
    nodes: Vec<Id>,
    /// The result of each, once the frame is resolved.
    results: Vec<Id>,
    /// Room for [`Jump::resolve`], kept to spare allocations.
    unknown: Vec<Unknown>,
    batch: Vec<Id>,
}

/// A node that has no result yet, and its index in the frame. As one word they sort quickly.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Unknown(u64);

impl Unknown {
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
    /// Called after each tick of work. It may interrupt the jump.
    pause: &'a mut Pause<'b>,
    /// The tag of this jump's short results, which is never 0. Within a jump, each level is asked
    /// for only one short length, so the tag stands for that length.
    short_tag: u32,
    work: &'a mut Work,
    /// The root before the jump. A collection keeps it, for the caller to fall back on.
    old_root: Placed,
    /// One for each level.
    frames: Vec<Frame>,
    /// The children of the nodes that are about to be looked up, and the nodes that were found.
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

    /// The middle of `square`, from 1 to 2^(level - 2) generations on.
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

    /// Fills the results of a frame, from memory or by working them out.
    fn resolve(&mut self, level: u32, generations: u64) -> Result<(), Stop> {
        let is_full = generations.ilog2() == level - 2;
        let reach = if is_full { Reach::Full } else { Reach::Short };
        let tag = if is_full { FULL_TAG } else { self.short_tag };
        let mut unknown = self.recall(level, reach, tag);

        // A node may be wanted many times over. Sorting brings the duplicates together.
        unknown.sort_unstable();
        let mut sets_of_twins = unknown.chunk_by(|a, b| a.node() == b.node());
        let mut batch = take(&mut self.frame(level).batch);
        loop {
            let batch_len = (self.store.max_len / SQUARES_PER_BATCHED_NODE).clamp(1, MAX_BATCH);
            batch.clear();
            batch.extend(sets_of_twins.clone().take(batch_len).map(|twins| twins[0].node()));
            if batch.is_empty() {
                break;
            }
            self.work_out(&batch, level, generations)?;
            let results = &mut self.frames[level as usize].results;
            for (&result, twins) in self.found.iter().zip(&mut sets_of_twins) {
                self.store.remember(twins[0].node(), reach, Remembered { result, tag });
                for twin in twins {
                    results[twin.index()] = result;
                }
            }
            self.count_work(batch.len())?;
        }
        self.frame(level).unknown = unknown;
        self.frame(level).batch = batch;
        Ok(())
    }

    /// Fills in the results that are remembered, and returns the nodes that have none.
    #[inline]
    fn recall(&mut self, level: u32, reach: Reach, tag: u32) -> Vec<Unknown> {
        let frame = &mut self.frames[level as usize];
        let mut unknown = take(&mut frame.unknown);
        unknown.resize(frame.nodes.len(), Unknown::default());
        frame.results.resize(frame.nodes.len(), EMPTY);
        let mut count = 0;
        for (index, (&node, result)) in frame.nodes.iter().zip(&mut frame.results).enumerate() {
            let remembered = self.store.remembered(node, reach);
            *result = remembered.result;
            // A branch would be hard to predict, so every node is written and only some are counted.
            unknown[count] = Unknown::new(node, index);
            count += usize::from((remembered.tag != tag) & (node != EMPTY));
        }
        unknown.truncate(count);
        unknown
    }

    /// Leaves the result of each node of `batch` in `found`.
    fn work_out(&mut self, batch: &[Id], level: u32, generations: u64) -> Result<(), Stop> {
        for &node in batch {
            for child in self.store.children(node) {
                self.store.prefetch(child);
            }
        }
        self.make_room()?;
        if level == BASE_LEVEL_BY_TABLE {
            self.step_small_blocks(batch, generations as u32);
            return Ok(());
        }
        if level == BASE_LEVEL && !self.stepper.has_table() {
            self.step_blocks(batch, generations as u32);
            return Ok(());
        }

        // The first half of the time leaves nine results for each node in the frame below.
        let half = 1u64.checked_shl(level - 3).unwrap_or(u64::MAX);
        let mut generations_left = generations;
        if generations > half {
            self.make_nine_squares(batch, level);
            self.resolve(level - 1, half)?;
            self.make_room()?;
            generations_left -= half;
        } else if level == BASE_LEVEL {
            self.make_nine_middle_leaves(batch);
        } else {
            self.make_nine_middles(batch, level);
        }

        // The second half leaves four.
        self.make_four_squares(level);
        self.resolve(level - 1, generations_left)?;

        self.make_room()?;
        let below = &mut self.frames[level as usize - 1];
        self.store.find_all(below.results.as_chunks::<4>().0, &mut self.found);
        below.nodes.clear();
        below.results.clear();
        Ok(())
    }

    /// Puts the nine overlapping squares of each node among the nodes of the frame below.
    fn make_nine_squares(&mut self, batch: &[Id], level: u32) {
        // The four in the corners are the node's own children, so only five are looked up.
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

    /// Puts the middles of those nine squares among the results of the frame below.
    fn make_nine_middles(&mut self, batch: &[Id], level: u32) {
        self.wanted.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            // Quadrant q touches the centre with its own quadrant 3 - q.
            let middle = |square: [Id; 4]| from_fn(|q| self.store.children(square[q])[3 - q]);
            self.wanted.extend(ALL_NINE.map(|top_left| middle(two_by_two(&sixteen, 4, top_left))));
        }
        self.store.find_all(&self.wanted, &mut self.frames[level as usize - 1].results);
    }

    /// The same, where the grandchildren are leaves, and so are the middles.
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

    /// Joins each nine results of the frame below into four squares, which become its nodes.
    fn make_four_squares(&mut self, level: u32) {
        const ALL_FOUR: [usize; 4] = [0, 1, 3, 4];
        let below = &mut self.frames[level as usize - 1];
        self.wanted.clear();
        for nine in below.results.as_chunks::<9>().0 {
            self.wanted.extend(ALL_FOUR.map(|top_left| two_by_two(nine, 3, top_left)));
        }
        self.store.find_all(&self.wanted, &mut below.nodes);
    }

    /// The base case: the kernel steps each node's 4×4 leaves, and gives the middle 2×2.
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

    /// The base case under a table: the kernel steps each node's 2×2 leaves, and gives the middle.
    fn step_small_blocks(&mut self, batch: &[Id], generations: u32) {
        let step = |&node: &Id| {
            let leaves = self.store.children(node).map(|leaf| self.store.cells(leaf));
            self.stepper.step_small_block(leaves, generations)
        };
        let middles: Vec<_> = batch.iter().map(step).collect();
        self.store.find_all(&middles, &mut self.found);
    }

    /// Pauses whenever another tick's worth of results has been worked out. They are remembered by
    /// then, so a jump that is stopped at every pause still gets further each time.
    fn count_work(&mut self, results: usize) -> Result<(), Stop> {
        let ticks_before = self.work.done / STEPS_PER_TICK;
        self.work.done += STEPS_PER_RESULT * results as u64 + take(&mut self.store.new_squares);
        if self.work.done / STEPS_PER_TICK > ticks_before {
            stop_if_broken((self.pause)())?;
        }
        if self.work.done < self.work.limit { Ok(()) } else { Err(Stop::AtWorkLimit) }
    }

    /// Collects garbage if the store is full. It is called only where every square that is still
    /// needed is in a frame.
    fn make_room(&mut self) -> Result<(), Stop> {
        if !self.store.is_full() {
            return Ok(());
        }
        let mut roots = vec![Root { id: self.old_root.id, level: self.old_root.level }];
        for (level, frame) in (0..).zip(&self.frames) {
            roots.extend(frame.nodes.iter().map(|&id| Root { id, level }));
            roots.extend(frame.results.iter().map(|&id| Root { id, level: level - 1 }));
        }
        stop_if_broken(self.store.collect(&roots, self.pause))?;
        if self.store.is_crowded() { Err(Stop::OutOfMemory) } else { Ok(()) }
    }
}

pub(crate) fn stop_if_broken(flow: ControlFlow<()>) -> Result<(), Stop> {
    flow.continue_value().ok_or(Stop::Interrupted)
}

/// The 4×4 grandchildren of a node, in reading order, named as in the picture above.
#[inline]
fn grandchildren(store: &Store, node: Id) -> [Id; 16] {
    let [nw, ne, sw, se] = store.children(node);
    let [a, b, e, f] = store.children(nw);
    let [c, d, g, h] = store.children(ne);
    let [i, j, m, n] = store.children(sw);
    let [k, l, o, p] = store.children(se);
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
}

/// The 2×2 that starts at index `top_left` of `squares`, which are rows of `width`.
#[inline(always)]
fn two_by_two<const N: usize>(squares: &[Id; N], width: usize, top_left: usize) -> [Id; 4] {
    let bottom_left = top_left + width;
    [squares[top_left], squares[top_left + 1], squares[bottom_left], squares[bottom_left + 1]]
}
