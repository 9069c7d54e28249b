//! The recursion that takes a square into the future.

use std::array::from_fn;
use std::ops::ControlFlow;

use life_kernel::Stepper;

use crate::collect::{Pause, Root};
use crate::store::{EMPTY, Id, Store};

/// The level that the kernel steps. Solving 64×64 outright is quicker than looking up the thirteen
/// smaller results that would make it, and spares the memory for them.
const BASE_LEVEL: u32 = 6;

/// The tag of a result that is as far on as its level allows. Tag 0 means no result.
pub(crate) const FULL_STEP: u32 = 1;

/// About a millisecond of work. `auto` counts polls as its clock.
const RESULTS_PER_PAUSE: u64 = 1 << 11;

pub(crate) enum Stop {
    Interrupted,
    OutOfMemory,
}

pub(crate) struct Jump<'a, 'b> {
    pub(crate) store: &'a mut Store,
    pub(crate) stepper: &'a Stepper,
    pub(crate) pause: &'a mut Pause<'b>,
    /// The tag of shorter results. Within a jump, each level sees only one shorter step.
    pub(crate) short_step: u32,
    /// Every square that the recursion still needs, for the collector.
    pub(crate) in_use: Vec<Root>,
    /// A running count of the results that had to be worked out.
    pub(crate) work: &'a mut u64,
}

impl Jump<'_, '_> {
    /// The middle of `node`, from 1 to 2^(`level` - 2) generations on. The caller keeps `node` in
    /// use.
    #[inline]
    pub(crate) fn result(&mut self, node: Id, level: u32, generations: u64) -> Result<Id, Stop> {
        let tag = if generations.ilog2() == level - 2 { FULL_STEP } else { self.short_step };
        match self.store.result(node) {
            (result, its_tag) if its_tag == tag || node == EMPTY => Ok(result),
            _ => {
                let result = self.work_out(node, level, generations)?;
                self.store.set_result(node, result, tag);
                Ok(result)
            }
        }
    }

    fn work_out(&mut self, node: Id, level: u32, generations: u64) -> Result<Id, Stop> {
        *self.work += 1;
        if self.work.is_multiple_of(RESULTS_PER_PAUSE) || self.store.is_full() {
            self.pause_or_collect()?;
        }
        let children = self.store.children(node);
        let quarters = children.map(|child| self.store.children(child));
        let sixteen: [Id; 16] = from_fn(|i| quarters[i / 8 * 2 + i % 4 / 2][i / 4 % 2 * 2 + i % 2]);
        if level == BASE_LEVEL {
            let middle = self
                .stepper
                .step_block(&sixteen.map(|leaf| self.store.cells(leaf)), generations as u32);
            let leaves = self.store.leaves(middle);
            return Ok(self.store.node(leaves));
        }

        let frame = self.in_use.len();
        let group = |top_left: usize| [0, 1, 4, 5].map(|offset| sixteen[top_left + offset]);
        let half = 1u64.checked_shl(level - 3).unwrap_or(u64::MAX);
        let (nine, left) = if generations > half {
            let [n, w, c, e, s] = self.store.nodes([1, 4, 5, 6, 9].map(group));
            let [nw, ne, sw, se] = children;
            (self.results([nw, n, ne, w, c, e, sw, s, se], level - 1, half)?, generations - half)
        } else {
            // The second half is enough, so the first takes no time: its results are plain middles.
            let middle = |group: [Id; 4]| from_fn(|q| self.store.children(group[q])[3 - q]);
            let middles = [0, 1, 2, 4, 5, 6, 8, 9, 10].map(|top_left| middle(group(top_left)));
            (self.store.nodes(middles), generations)
        };
        let four = self
            .store
            .nodes([0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]));
        let results = self.results(four, level - 1, left)?;
        self.in_use.truncate(frame);
        Ok(self.store.node(results))
    }

    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        mut nodes: [Id; N],
        level: u32,
        generations: u64,
    ) -> Result<[Id; N], Stop> {
        self.in_use.extend(nodes.map(|node| (node, level)));
        for node in &mut nodes {
            *node = self.result(*node, level, generations)?;
            self.in_use.push((*node, level - 1));
        }
        Ok(nodes)
    }

    #[cold]
    fn pause_or_collect(&mut self) -> Result<(), Stop> {
        let go_on = |flow: ControlFlow<()>| flow.continue_value().ok_or(Stop::Interrupted);
        if self.store.is_full() {
            go_on(self.store.collect(&self.in_use, self.pause))?;
            if self.store.is_crowded() {
                return Err(Stop::OutOfMemory);
            }
        }
        if self.work.is_multiple_of(RESULTS_PER_PAUSE) { go_on((self.pause)()) } else { Ok(()) }
    }
}
