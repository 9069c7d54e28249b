//! A cache of the results of the reference implementation, against which engines are checked. All
//! checks in one process share the cache.
//!
//! A test binary often runs the same cases on several engines or kernels. The reference is much
//! slower than most of them, so each result is computed once.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use life_core::Rule;

use crate::model::Universe;

/// Total size of the cached starting states, in bytes, at which the cache is cleared. The suite's
/// own test cases stay below this limit. The limit matters only after a failure, when many more
/// cases are run in search of a minimal example.
const MAX_BYTES: usize = 128 << 20;

/// The cache key: the inputs to one run of the reference implementation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub(crate) start: Universe,
    pub(crate) rule: Rule,
    pub(crate) generations: u64,
}

/// The result of a [`Run`].
#[derive(Clone)]
pub(crate) struct Outcome {
    pub(crate) end: Universe,
    /// Number of generations completed. It is less than requested if the run stopped because a live
    /// cell would have exceeded the plane's coordinate limit.
    pub(crate) generations: u64,
}

#[derive(Default)]
struct Cache {
    outcomes: HashMap<Arc<Run>, Arc<OnceLock<Outcome>>>,
    bytes: usize,
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

/// Returns the outcome of `run`, and calls `compute` only if it is not cached.
pub(crate) fn get_or_compute(run: Run, compute: impl FnOnce(&Run) -> Outcome) -> Outcome {
    let run = Arc::new(run);
    // Release the cache's lock before calling `compute`. A thread that needs the same `run` waits
    // on `slot`, and other threads are not blocked.
    let slot = CACHE.lock().expect("nothing panics under this lock").slot(&run);
    slot.get_or_init(|| compute(&run)).clone()
}

impl Cache {
    fn slot(&mut self, run: &Arc<Run>) -> Arc<OnceLock<Outcome>> {
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        let slot = self.outcomes.entry(Arc::clone(run)).or_insert_with(|| {
            self.bytes += run.start.bytes();
            Arc::default()
        });
        Arc::clone(slot)
    }
}
