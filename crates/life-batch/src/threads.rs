//! Shares the work among the threads of the ambient rayon pool, if there is one.

use std::sync::{Mutex, PoisonError};

use life_core::Result;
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

/// Does `work` for each job, on up to `threads` threads that each have working memory of their own.
/// `new_memory` is told how many there are. It is called first, so if it fails, nothing is done.
pub(crate) fn share<J, M: Send>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    threads: usize,
    new_memory: impl Fn(usize) -> Result<M>,
    work: impl Fn(&mut M, J) -> Result<()> + Sync,
) -> Result<()> {
    let threads = threads.min(jobs.len());
    let mut memories = (0..threads).map(|_| new_memory(threads)).collect::<Result<Vec<M>>>()?;

    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = |memory: &mut M| -> Result<()> {
        while let Some(job) = next_job() {
            work(memory, job)?;
        }
        Ok(())
    };
    #[cfg(feature = "rayon")]
    if threads > 1 {
        return memories.par_iter_mut().with_max_len(1).try_for_each(work_through);
    }
    memories.iter_mut().try_for_each(work_through)
}
