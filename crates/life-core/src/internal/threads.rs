//! The number of threads that an engine may use.

/// Returns the size of the rayon pool that the caller is in, or else of the global pool, which this
/// starts. It is 1 without the `rayon` feature, and if the system refuses to start threads.
///
/// Engines call this before any other use of rayon.
pub fn available() -> usize {
    #[cfg(feature = "rayon")]
    {
        ensure_pool();
        rayon::current_num_threads()
    }
    #[cfg(not(feature = "rayon"))]
    1
}

/// Rayon panics on every use if its global pool failed to start. In that case, this makes the
/// calling thread a pool of its own, as rayon itself does on WebAssembly.
#[cfg(feature = "rayon")]
fn ensure_pool() {
    use std::error::Error;
    use std::sync::LazyLock;

    use rayon::ThreadPoolBuilder;

    // The error for a pool that is already running has no source.
    static IS_REFUSED: LazyLock<bool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });

    if !cfg!(target_family = "wasm") && rayon::current_thread_index().is_none() && *IS_REFUSED {
        core::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}
