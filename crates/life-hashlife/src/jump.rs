//! The recursion that takes squares into the future.
//!
//! HashLife waits for memory, not for arithmetic: a result takes ten look-ups in a table far larger
//! than the cache, each stage depending on the one before. So the recursion does not follow one
//! square down at a time. It takes a batch of squares of one level through each stage together, and
//! their cache misses overlap.

use std::array::from_fn;
use std::mem::take;
use std::ops::ControlFlow;

use life_kernel::Stepper;

use crate::collect::Pause;
use crate::square::Square;
use crate::store::{EMPTY, Id, MAX_BATCH, Step, Store};

/// The level that the kernel steps. Solving 64×64 outright is quicker than looking up the thirteen
/// smaller results that would make it, and spares the memory for them.
const BASE_LEVEL: u32 = 6;

/// About a millisecond of work. `auto` counts polls as its clock.
const RESULTS_PER_PAUSE: u64 = 2500;

pub(crate) enum Stop {
    Interrupted,
    OutOfMemory,
}

/// The squares of one level whose results are wanted. The collector spares both lists.
#[derive(Default)]
struct Frame {
    nodes: Vec<Id>,
    results: Vec<Id>,
    /// Each node that has no result yet, above its index.
    unknown: Vec<u64>,
    batch: Vec<Id>,
}

pub(crate) struct Jump<'a, 'b> {
    store: &'a mut Store,
    stepper: &'a Stepper,
    pause: &'a mut Pause<'b>,
    /// The tag of short results, which is never 0. Within a jump, each level has one short step.
    short_step: u32,
    /// A running count of the results that had to be worked out.
    work: &'a mut u64,
    /// Stays valid through a collection, for the caller to fall back on.
    spared: Square,
    frames: Vec<Frame>,
    /// The children of the nodes that are about to be looked up, and the nodes that were found.
    keys: Vec<[Id; 4]>,
    found: Vec<Id>,
}

impl<'a, 'b> Jump<'a, 'b> {
    pub(crate) fn new(
        store: &'a mut Store,
        stepper: &'a Stepper,
        pause: &'a mut Pause<'b>,
        short_step: u32,
        work: &'a mut u64,
        spared: Square,
    ) -> Self {
        let (frames, keys, found) = Default::default();
        Self { store, stepper, pause, short_step, work, spared, frames, keys, found }
    }

    /// The middle of `square`, from 1 to 2^(level - 2) generations on.
    pub(crate) fn run(mut self, square: Square, generations: u64) -> Result<Id, Stop> {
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
        let (step, tag) = if is_full { (Step::Full, 1) } else { (Step::Short, self.short_step) };
        let frame = &mut self.frames[level as usize];
        let (mut unknown, mut batch) = (take(&mut frame.unknown), take(&mut frame.batch));
        unknown.resize(frame.nodes.len(), 0);
        frame.results.resize(frame.nodes.len(), EMPTY);
        let mut count = 0;
        for (index, (&node, result)) in frame.nodes.iter().zip(&mut frame.results).enumerate() {
            let its_tag;
            (*result, its_tag) = self.store.result(node, step);
            // Without a branch, which would be hard to predict.
            unknown[count] = u64::from(node) << 32 | index as u64;
            count += usize::from((its_tag != tag) & (node != EMPTY));
        }
        unknown.truncate(count);

        unknown.sort_unstable();
        let mut twins = unknown.chunk_by(|a, b| a >> 32 == b >> 32);
        loop {
            // A batch keeps its squares alive, so it must be small beside the memory.
            let batch_len = (self.store.max_len >> 12).clamp(1, MAX_BATCH);
            batch.clear();
            batch.extend(twins.clone().take(batch_len).map(|twins| (twins[0] >> 32) as Id));
            if batch.is_empty() {
                break;
            }
            self.work_out(&batch, level, generations)?;
            let results = &mut self.frames[level as usize].results;
            for ((&node, &result), twins) in batch.iter().zip(&self.found).zip(&mut twins) {
                self.store.set_result(node, step, result, tag);
                twins.iter().for_each(|&twin| results[twin as u32 as usize] = result);
            }
        }
        (self.frame(level).unknown, self.frame(level).batch) = (unknown, batch);
        Ok(())
    }

    /// Leaves the result of each node of `batch` in `found`.
    fn work_out(&mut self, batch: &[Id], level: u32, generations: u64) -> Result<(), Stop> {
        batch
            .iter()
            .flat_map(|&node| self.store.children(node))
            .for_each(|child| self.store.prefetch(child));
        self.count(batch.len())?;
        self.make_room()?;
        if level == BASE_LEVEL {
            self.step_blocks(batch, generations as u32);
            return Ok(());
        }

        let half = 1u64.checked_shl(level - 3).unwrap_or(u64::MAX);
        if generations > half {
            self.find_nine_squares(batch, level);
            self.resolve(level - 1, half)?;
            self.make_room()?;
        } else {
            // The second half is enough, so the first takes no time: its results are plain middles.
            self.find_nine_middles(batch, level);
        }

        let below = &mut self.frames[level as usize - 1];
        self.keys.clear();
        for nine in below.results.as_chunks::<9>().0 {
            self.keys
                .extend([0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]));
        }
        self.store.find_all(&self.keys, &mut below.nodes);
        self.resolve(level - 1, if generations > half { generations - half } else { generations })?;

        self.make_room()?;
        let below = &mut self.frames[level as usize - 1];
        self.store.find_all(below.results.as_chunks::<4>().0, &mut self.found);
        below.nodes.clear();
        below.results.clear();
        Ok(())
    }

    /// Asks the level below about the nine overlapping squares of each node.
    fn find_nine_squares(&mut self, batch: &[Id], level: u32) {
        self.keys.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            self.keys.extend([1, 4, 5, 6, 9].map(|top_left| group(&sixteen, top_left)));
        }
        self.store.find_all(&self.keys, &mut self.found);
        let nodes = &mut self.frames[level as usize - 1].nodes;
        nodes.clear();
        for (&node, &[n, w, c, e, s]) in batch.iter().zip(self.found.as_chunks().0) {
            let [nw, ne, sw, se] = self.store.children(node);
            nodes.extend([nw, n, ne, w, c, e, sw, s, se]);
        }
    }

    /// Answers for the level below, with the middles of those nine squares.
    fn find_nine_middles(&mut self, batch: &[Id], level: u32) {
        self.keys.clear();
        for &node in batch {
            let sixteen = grandchildren(self.store, node);
            let middle = |group: [Id; 4]| from_fn(|q| self.store.children(group[q])[3 - q]);
            self.keys.extend(
                [0, 1, 2, 4, 5, 6, 8, 9, 10].map(|top_left| middle(group(&sixteen, top_left))),
            );
        }
        self.store.find_all(&self.keys, &mut self.frames[level as usize - 1].results);
    }

    fn step_blocks(&mut self, batch: &[Id], generations: u32) {
        batch
            .iter()
            .flat_map(|&node| grandchildren(self.store, node))
            .for_each(|leaf| self.store.prefetch(leaf));
        let step = |&node: &Id| {
            let leaves = grandchildren(self.store, node).map(|leaf| self.store.cells(leaf));
            self.stepper.step_block(&leaves, generations)
        };
        let middles: Vec<_> = batch.iter().map(step).collect();
        self.store.find_all(middles.as_flattened(), &mut self.found);
        self.keys.clear();
        self.keys.extend(self.found.as_chunks::<4>().0);
        self.store.find_all(&self.keys, &mut self.found);
    }

    fn count(&mut self, results: usize) -> Result<(), Stop> {
        let before = *self.work;
        *self.work += results as u64;
        if before / RESULTS_PER_PAUSE == *self.work / RESULTS_PER_PAUSE {
            Ok(())
        } else {
            go_on((self.pause)())
        }
    }

    fn make_room(&mut self) -> Result<(), Stop> {
        if !self.store.is_full() {
            return Ok(());
        }
        let mut roots = vec![(self.spared.id, self.spared.level)];
        for (level, frame) in (0..).zip(&self.frames) {
            roots.extend(frame.nodes.iter().map(|&node| (node, level)));
            roots.extend(frame.results.iter().map(|&result| (result, level - 1)));
        }
        go_on(self.store.collect(&roots, self.pause))?;
        if self.store.is_crowded() { Err(Stop::OutOfMemory) } else { Ok(()) }
    }
}

fn go_on(flow: ControlFlow<()>) -> Result<(), Stop> {
    flow.continue_value().ok_or(Stop::Interrupted)
}

/// The 4×4 grandchildren of a node, in reading order.
#[inline]
fn grandchildren(store: &Store, node: Id) -> [Id; 16] {
    let [nw, ne, sw, se] = store.children(node);
    let ([a, b, e, f], [c, d, g, h]) = (store.children(nw), store.children(ne));
    let ([i, j, m, n], [k, l, o, p]) = (store.children(sw), store.children(se));
    [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
}

/// A 2×2 of those.
#[inline]
fn group(sixteen: &[Id; 16], top_left: usize) -> [Id; 4] {
    [sixteen[top_left], sixteen[top_left + 1], sixteen[top_left + 4], sixteen[top_left + 5]]
}
