//! Helpers for running on the current rayon thread pool, with single-threaded fallbacks if the
//! `rayon` feature is off.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::cost::GENERATIONS_PER_PACKING;

/// Returns the number of threads to use for advancing `cells` cells by `generations`: 1 for a small
/// workload, otherwise the size of the thread pool.
pub(crate) fn count_for(cells: usize, generations: u64) -> usize {
    /// Minimum number of cell updates for which several threads are used. Waking a thread takes
    /// about a third as long as performing this many updates.
    const MIN_UPDATES: u64 = 1 << 25;

    let updates =
        (cells as u64).saturating_mul(generations.saturating_add(GENERATIONS_PER_PACKING));
    if updates < MIN_UPDATES { 1 } else { pool_size() }
}

#[cfg(feature = "rayon")]
fn pool_size() -> usize {
    life_core::internal::threads::available()
}

#[cfg(not(feature = "rayon"))]
fn pool_size() -> usize {
    1
}

/// Returns `true` if `test` holds for every chunk of `cells`.
pub(crate) fn all_chunks<T: Sync>(
    cells: &[T],
    chunk_len: usize,
    test: impl Fn(&[T]) -> bool + Send + Sync,
) -> bool {
    #[cfg(feature = "rayon")]
    if count_for(cells.len(), 0) > 1 {
        return cells.par_chunks(chunk_len).all(test);
    }
    // The caller goes on to read `cells` from the start. Iterate backwards, so that the start is
    // read last and is still in the CPU cache.
    cells.rchunks(chunk_len).all(test)
}
