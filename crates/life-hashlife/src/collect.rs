//! Mark-and-sweep garbage collection of quadtree nodes. It marks the nodes in use, then removes the
//! rest from the hash table.
//!
//! Nodes are never moved and keep their ids, so a collection can run while the engine is in the
//! middle of advancing the pattern.

use std::ops::ControlFlow;

use crate::id::{EMPTY, Id, IdSet, LEAF_LEVEL};
use crate::placed::Placed;
use crate::store::{CachedResult, Reach, Store};
use crate::table::SHARDS;

/// A garbage collection root: a quadtree node that is kept, along with everything reachable from
/// it.
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub(crate) id: Id,
    pub(crate) level: u32,
}

/// The set of quadtree nodes that the garbage collector's mark phase found reachable.
struct Marked {
    ids: IdSet,
    count: usize,
}

#[derive(Clone, Copy)]
enum Results {
    Keep,
    Drop,
}

pub(crate) type Pause<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

const MARKS_PER_PAUSE: usize = 1 << 14;

impl Store {
    /// Frees every quadtree node that is unreachable from `roots`.
    ///
    /// A node can cache links to other nodes that hold its future states. Those nodes are kept too,
    /// unless that would leave the store more than three quarters full.
    ///
    /// If `pause` cancels the collection, [`sweep`](Self::sweep) must run to completion before any
    /// node is created.
    pub(crate) fn collect(&mut self, roots: &[Root], pause: &mut Pause<'_>) -> ControlFlow<()> {
        let mut marked = self.mark(roots, Results::Keep, pause)?;
        if marked.count > self.max_len / 4 * 3 {
            marked = self.mark(roots, Results::Drop, pause)?;
        }
        self.keep_only(marked, pause)
    }

    /// Forgets the cached future states of all quadtree nodes, and frees every node that is not
    /// part of `root`. Cannot be interrupted.
    pub(crate) fn drop_results(&mut self, root: Placed) {
        let pause = &mut || ControlFlow::Continue(());
        let roots = [Root { id: root.id, level: root.level }];
        if let ControlFlow::Continue(marked) = self.mark(&roots, Results::Drop, pause) {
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

    /// Returns `true` if the store is still so full after a garbage collection that another
    /// collection would follow almost immediately.
    pub(crate) fn is_nearly_full(&self) -> bool {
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
                        waiting.push(one_level_down(self.cached_result(id, reach).result))
                    }
                    Results::Drop => self.cache_result(id, reach, CachedResult::NOTHING),
                }
            }
        }
        ControlFlow::Continue(marked)
    }
}
