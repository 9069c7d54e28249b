//! The number of threads that an engine may use.

/// Returns the number of threads in the current rayon pool. Outside a pool, starts the global pool
/// and returns its size. Returns 1 if the `rayon` feature is disabled or threads cannot be spawned.
///
/// Engines must call this function before any other use of rayon, because it installs a
/// single-threaded fallback if the global pool fails to start.
pub fn available() -> usize {
    #[cfg(feature = "rayon")]
    {
        ensure_pool();
        rayon::current_num_threads()
    }
    #[cfg(not(feature = "rayon"))]
    1
}

/// Starts rayon's global pool, or falls back to a pool containing only the calling thread, as rayon
/// itself does on WebAssembly. Without the fallback, every use of rayon would panic after the
/// global pool failed to start.
#[cfg(feature = "rayon")]
fn ensure_pool() {
    use std::error::Error;
    use std::sync::LazyLock;

    use rayon::ThreadPoolBuilder;

    // `build_global` also fails if the pool is already running. That error has no `source`, which
    // distinguishes it from a failure to spawn threads.
    static SPAWN_FAILED: LazyLock<bool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().build_global().is_err_and(|error| error.source().is_some())
    });

    if !cfg!(target_family = "wasm") && rayon::current_thread_index().is_none() && *SPAWN_FAILED {
        core::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}
