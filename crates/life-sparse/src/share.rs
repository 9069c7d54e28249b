//! One thread's *share* of a round: stepping a list of tiles, and recording which tiles to wake.

use life_core::internal::ones;
use life_kernel::{Stepper, Tile, TileChange, TileSteps};

use crate::id_set::{Id, IdSet};
use crate::tiles::Slot;

/// Number of tiles per call to the kernel, small enough that the call's input and output lists stay
/// in the CPU cache.
const VISITS_PER_CALL: usize = 128;

/// The read-only inputs of a round, which are common to all threads.
pub(crate) struct Work<'a> {
    pub(crate) stepper: &'a Stepper,
    pub(crate) generations: u32,
    pub(crate) slots: &'a [Slot],
    pub(crate) cells: &'a [Tile],
}

/// The tiles for one thread to step, and the part of the output buffer that contains them.
pub(crate) struct Task<'a> {
    pub(crate) ids: &'a [Id],
    pub(crate) next: &'a mut [Tile],
    /// The id of the first tile of `next`.
    pub(crate) first: usize,
}

/// A visited tile that needs further processing on a single thread, after the parallel phase.
#[derive(Clone, Copy)]
pub(crate) struct Unfinished {
    pub(crate) id: Id,
    pub(crate) change: TileChange,
}

/// One thread's scratch buffers and outputs. The alignment prevents false sharing between threads.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Share {
    visits: Vec<[Id; 9]>,
    changes: Vec<TileChange>,
    /// The tiles to wake, because a cell in them or in their margin changed.
    pub(crate) woken: IdSet,
    /// The tiles that need further processing: edge tiles, tiles that need a neighbour to be
    /// created, and empty tiles.
    pub(crate) unfinished: Vec<Unfinished>,
}

impl Share {
    #[inline]
    pub(crate) fn visit(&mut self, work: &Work<'_>, task: Task<'_>) {
        let Task { ids, next, first } = task;
        let Work { stepper, generations, slots, cells } = *work;
        self.woken.grow_to(slots.len());
        self.unfinished.clear();
        self.changes.resize(VISITS_PER_CALL, TileChange::default());
        for ids in ids.chunks(VISITS_PER_CALL) {
            self.visits.clear();
            self.visits.extend(ids.iter().map(|&id| slots[id as usize].around));
            stepper.step_tiles(TileSteps {
                tiles: cells,
                visits: &self.visits,
                generations,
                next,
                first_of_next: first,
                changes: &mut self.changes,
            });
            self.record_affected(ids, slots);
        }
    }

    /// Records the tiles that the latest changes affect in `woken`, and defers special cases to
    /// `unfinished`.
    ///
    /// This is separate from the kernel's loop because its branches are hard to predict, and a
    /// misprediction inside that loop would discard the kernel's work in flight.
    #[inline]
    fn record_affected(&mut self, ids: &[Id], slots: &[Slot]) {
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
