//! A slab that the current pass has not reached yet.
//!
//! A pass over 10¹⁰ cells takes a second, which Ctrl-C would otherwise wait for. It works in place, so it cannot be undone. An
//! interruption therefore returns at once, and leaves some slabs a pass behind. A slab needs only
//! its neighbours' halos, so a reader steps just the slabs that it looks at, one at a time.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::layout::LATE_SLAB_BYTES;
use crate::slab::Slab;

const _: () = assert!(size_of::<LateSlab>() <= LATE_SLAB_BYTES);

/// Exactly one of the two fields holds the slab.
pub(crate) struct LateSlab {
    unstepped: Mutex<Option<Slab>>,
    stepped: OnceLock<Slab>,
}

impl LateSlab {
    pub(crate) fn new(slab: Slab) -> Self {
        Self { unstepped: Mutex::new(Some(slab)), stepped: OnceLock::new() }
    }

    /// The slab as it is after the pass. The first reader calls `step`.
    pub(crate) fn get(&self, step: impl FnOnce(&mut Slab)) -> &Slab {
        self.stepped.get_or_init(|| {
            let mut slab = self.take_unstepped();
            step(&mut slab);
            slab.was_stepped_early = true;
            slab
        })
    }

    /// The slab, whether or not a reader has stepped it.
    pub(crate) fn into_inner(mut self) -> Slab {
        self.stepped.take().unwrap_or_else(|| self.take_unstepped())
    }

    fn take_unstepped(&self) -> Slab {
        let mut unstepped = self.unstepped.lock().unwrap_or_else(PoisonError::into_inner);
        unstepped.take().expect("a slab is stepped once in a pass")
    }
}
