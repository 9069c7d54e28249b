//! Garbage collection: mark what is in use, then drop the rest from the table.
//!
//! Nothing moves, so a collection can happen in the middle of a jump.

use std::ops::ControlFlow;

use crate::id::{EMPTY, Id, IdSet, LEAF_LEVEL};
use crate::placed::Placed;
use crate::store::{Reach, Remembered, Store};
use crate::table::SHARDS;

/// A square to keep, with all that it reaches.
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub(crate) id: Id,
    pub(crate) level: u32,
}

/// The squares to keep.
struct Marked {
    ids: IdSet,
    count: usize,
}

#[derive(Clone, Copy)]
enum Results {
    Keep,
    Forget,
}

pub(crate) type Pause<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

const MARKS_PER_PAUSE: usize = 1 << 14;

impl Store {
    /// Frees what `roots` do not reach. Their results are kept if that leaves enough room.
    ///
    /// If `pause` breaks, [`sweep`](Self::sweep) must be completed before any square is made.
    pub(crate) fn collect(&mut self, roots: &[Root], pause: &mut Pause<'_>) -> ControlFlow<()> {
        let mut marked = self.mark(roots, Results::Keep, pause)?;
        if marked.count > self.max_len / 4 * 3 {
            marked = self.mark(roots, Results::Forget, pause)?;
        }
        self.keep_only(marked, pause)
    }

    /// Frees all but the cells of `root`, without a pause.
    pub(crate) fn forget_results(&mut self, root: Placed) {
        let pause = &mut || ControlFlow::Continue(());
        let roots = [Root { id: root.id, level: root.level }];
        if let ControlFlow::Continue(marked) = self.mark(&roots, Results::Forget, pause) {
            let _ = self.keep_only(marked, pause);
        }
    }

    fn keep_only(&mut self, marked: Marked, pause: &mut Pause<'_>) -> ControlFlow<()> {
        self.survivors = marked.ids;
        self.len = marked.count;
        self.next_free = 1;
        self.unswept = 0..SHARDS;
        self.sweep(pause)
    }

    /// Whether a collection freed so little that the next one would follow at once.
    pub(crate) fn is_crowded(&self) -> bool {
        self.len >= self.max_len - self.max_len / 16
    }

    pub(crate) fn sweep(&mut self, pause: &mut Pause<'_>) -> ControlFlow<()> {
        while let Some(shard) = self.unswept.next() {
            self.table.retain(shard, |id| self.survivors.contains(id));
            if self.id_range() > SHARDS * MARKS_PER_PAUSE {
                pause()?;
            }
        }
        ControlFlow::Continue(())
    }

    fn mark(
        &mut self,
        roots: &[Root],
        results: Results,
        pause: &mut Pause<'_>,
    ) -> ControlFlow<(), Marked> {
        let mut marked = Marked { ids: IdSet::new(self.id_range()), count: 1 };
        marked.ids.insert(EMPTY);
        let mut waiting = roots.to_vec();
        while let Some(Root { id, level }) = waiting.pop() {
            if marked.ids.contains(id) {
                continue;
            }
            marked.ids.insert(id);
            marked.count += 1;
            if marked.count.is_multiple_of(MARKS_PER_PAUSE) {
                pause()?;
            }
            if level <= LEAF_LEVEL {
                continue;
            }
            let one_level_down = |id| Root { id, level: level - 1 };
            waiting.extend(self.children(id).map(one_level_down));
            for reach in [Reach::Full, Reach::Short] {
                match results {
                    Results::Keep => {
                        waiting.push(one_level_down(self.remembered(id, reach).result))
                    }
                    Results::Forget => self.remember(id, reach, Remembered::NOTHING),
                }
            }
        }
        ControlFlow::Continue(marked)
    }
}
