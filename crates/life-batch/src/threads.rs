//! Uses the threads of the ambient rayon pool, if there is one.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::cost::GENERATIONS_PER_PACKING;

/// How many threads should advance this many cells.
pub(crate) fn worth_waking(cells: usize, generations: u64) -> usize {
    /// Waking a thread takes about as long as a third of this many cell updates.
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

/// Whether `test` holds for every chunk of `cells`.
pub(crate) fn all_chunks<T: Sync>(
    cells: &[T],
    chunk_len: usize,
    test: impl Fn(&[T]) -> bool + Send + Sync,
) -> bool {
    #[cfg(feature = "rayon")]
    if worth_waking(cells.len(), 0) > 1 {
        return cells.par_chunks(chunk_len).all(test);
    }
    // From the end, so that what the cache holds afterwards is what is needed first.
    cells.rchunks(chunk_len).all(test)
}
