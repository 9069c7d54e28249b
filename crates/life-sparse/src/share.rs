//! The part of a round that one thread does.

use life_kernel::{Stepper, Tile, TileChange};

use crate::id_set::{Id, IdSet, ones};
use crate::tiles::Slot;

/// What every share reads.
pub(crate) struct Work<'a> {
    pub(crate) stepper: &'a Stepper,
    pub(crate) generations: u32,
    pub(crate) slots: &'a [Slot],
    pub(crate) cells: &'a [Tile],
}

/// Tiles to visit, and the part of the next cells that they lie in.
pub(crate) struct Task<'a> {
    pub(crate) ids: &'a [Id],
    pub(crate) next: &'a mut [Tile],
    /// The id of the first tile of `next`.
    pub(crate) first: usize,
}

/// A visit that needs more than its share can do alone.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    pub(crate) id: Id,
    pub(crate) change: TileChange,
}

/// It is aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Share {
    changes: Vec<TileChange>,
    /// The tiles that can see a change.
    pub(crate) woken: IdSet,
    /// Edge tiles, tiles that need a new neighbour, and empty ones.
    pub(crate) unfinished: Vec<Unfinished>,
}

impl Share {
    #[inline]
    pub(crate) fn visit(&mut self, work: &Work<'_>, task: Task<'_>) {
        let Task { ids, next, first } = task;
        let Work { stepper, generations, slots, cells } = *work;
        self.changes.resize(ids.len(), TileChange::default());
        let changes = &mut self.changes[..];
        stepper.visit_tiles(
            ids.len(),
            generations,
            #[inline(always)]
            move |i| slots[ids[i] as usize].cells_around(cells),
            #[inline(always)]
            move |i, tile, change| {
                next[ids[i] as usize - first] = tile;
                changes[i] = change;
            },
        );

        // What changed is hard to predict. A wrong guess here costs no work of the kernel.
        self.woken.allow(slots.len());
        self.unfinished.clear();
        for (&id, &change) in ids.iter().zip(&self.changes) {
            let slot = &slots[id as usize];
            let missing = change.seen_by & !slot.present;
            if slot.is_at_edge | change.was_empty | (missing != 0) {
                self.unfinished.push(Unfinished { id, change });
                continue;
            }
            for place in ones(change.seen_by.into()) {
                self.woken.insert(slot.around[place]);
            }
        }
    }
}
