//! Garbage collection: mark what is in use, then drop the rest from the table.
//!
//! Nothing moves, so a collection can happen in the middle of a jump.

use std::ops::ControlFlow;

use crate::square::Square;
use crate::store::{EMPTY, Id, LEAF_LEVEL, Step, Store};
use crate::table::SHARDS;

/// A square with its level.
pub(crate) type Root = (Id, u32);

pub(crate) type Pause<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

const MARKS_PER_PAUSE: usize = 1 << 14;

impl Store {
    /// Frees what `roots` do not reach. Their results are kept if that leaves enough room.
    ///
    /// If `pause` breaks, [`sweep`](Self::sweep) must be completed before any square is made.
    pub(crate) fn collect(&mut self, roots: &[Root], pause: &mut Pause<'_>) -> ControlFlow<()> {
        let mut marked = self.mark(roots, true, pause)?;
        if marked.1 > self.max_len / 4 * 3 {
            marked = self.mark(roots, false, pause)?;
        }
        self.keep_only(marked, pause)
    }

    /// Frees all but the cells of `root`, without a pause.
    pub(crate) fn forget_results(&mut self, root: Square) {
        let pause = &mut || ControlFlow::Continue(());
        if let ControlFlow::Continue(marked) = self.mark(&[(root.id, root.level)], false, pause) {
            let _ = self.keep_only(marked, pause);
        }
    }

    fn keep_only(
        &mut self,
        (marks, len): (Vec<u64>, usize),
        pause: &mut Pause<'_>,
    ) -> ControlFlow<()> {
        (self.survivors, self.len, self.next_free, self.unswept) = (marks, len, 1, 0..SHARDS);
        self.sweep(pause)
    }

    /// Whether a collection freed so little that the next one would follow at once.
    pub(crate) fn is_crowded(&self) -> bool {
        self.len >= self.max_len - self.max_len / 16
    }

    pub(crate) fn sweep(&mut self, pause: &mut Pause<'_>) -> ControlFlow<()> {
        while let Some(shard) = self.unswept.next() {
            self.table.retain(shard, |id| self.survivors[id as usize / 64] >> (id % 64) & 1 == 1);
            if self.id_range() > SHARDS * MARKS_PER_PAUSE {
                pause()?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The set of squares to keep, and its size.
    fn mark(
        &mut self,
        roots: &[Root],
        keep_results: bool,
        pause: &mut Pause<'_>,
    ) -> ControlFlow<(), (Vec<u64>, usize)> {
        let mut marks = vec![0u64; self.id_range().div_ceil(64)];
        marks[0] = 1 << EMPTY;
        let (mut waiting, mut len) = (roots.to_vec(), 1);
        while let Some((id, level)) = waiting.pop() {
            let (word, bit) = (&mut marks[id as usize / 64], 1 << (id % 64));
            if *word & bit != 0 {
                continue;
            }
            *word |= bit;
            len += 1;
            if len % MARKS_PER_PAUSE == 0 {
                pause()?;
            }
            if level > LEAF_LEVEL {
                waiting.extend(self.children(id).map(|child| (child, level - 1)));
                for step in [Step::Full, Step::Short] {
                    if keep_results {
                        waiting.push((self.result(id, step).0, level - 1));
                    } else {
                        self.set_result(id, step, EMPTY, 0);
                    }
                }
            }
        }
        ControlFlow::Continue((marks, len))
    }
}
