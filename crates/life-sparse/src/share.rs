//! The work that one thread does when the engine advances. The cells are stored in square tiles,
//! and each *round* steps every tile that can change. Each thread steps its share of those tiles,
//! and records which tiles must be stepped in the next round.

use life_core::internal::ones;
use life_kernel::{Stepper, Tile, TileChange, TileSteps};

use crate::id_set::{Id, IdSet};
use crate::tiles::Slot;

/// Number of tiles per call to `Stepper::step_tiles`, small enough that the call's input and output
/// lists stay in the CPU cache.
const VISITS_PER_CALL: usize = 128;

/// The read-only inputs that all threads share while they step their tiles.
pub(crate) struct Work<'a> {
    pub(crate) stepper: &'a Stepper,
    pub(crate) generations: u32,
    pub(crate) slots: &'a [Slot],
    pub(crate) cells: &'a [Tile],
}

/// The work of one thread: the `ids` of the tiles to step, and the slice `next` of the output
/// buffer that receives their new cells.
pub(crate) struct Task<'a> {
    pub(crate) ids: &'a [Id],
    pub(crate) next: &'a mut [Tile],
    /// The id of the first tile of `next`.
    pub(crate) first: usize,
}

/// A tile that has been stepped, but needs more processing that cannot run in parallel, such as
/// creating a missing neighbour. One thread does that after all threads have finished stepping.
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
    /// The tiles that must be stepped next, because a cell changed inside them or near their
    /// border.
    pub(crate) woken: IdSet,
    /// The stepped tiles that need follow-up work on a single thread. A tile at the board's edge
    /// must be recomputed, and an empty tile may be freed. A tile that affects a missing neighbour
    /// needs that neighbour to be created.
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

    /// Records the effects of stepping the tiles in `ids`. Normally, every tile that a change can
    /// affect is added to `woken`, so that it is stepped next.
    ///
    /// Some stepped tiles are added to `unfinished` instead, to be handled later. These are tiles
    /// at the board's edge, tiles that were empty, and tiles that affect a missing neighbour.
    ///
    /// The branches here are hard to predict. They are kept out of the SIMD loop that steps the
    /// tiles, because a misprediction there would discard the work that the CPU has in flight.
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
