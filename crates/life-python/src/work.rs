//! Runs library code with Python's global interpreter lock (GIL) released, and cancels it on
//! Ctrl-C.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use life_engines::Poll;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::errors::Result;

/// Time between checks for signals. Each check acquires the GIL, which takes 5 ms if another Python
/// thread is busy.
pub(crate) const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

static IMPORTING_PROCESS: OnceLock<u32> = OnceLock::new();

pub(crate) fn record_process_id() {
    IMPORTING_PROCESS.get_or_init(std::process::id);
}

/// In a forked child process, makes the current thread a single-threaded rayon pool.
///
/// A child inherits rayon's global pool but none of its threads, so using that pool would deadlock.
fn avoid_inherited_threads() {
    let is_forked = IMPORTING_PROCESS.get() != Some(&std::process::id());
    if is_forked && rayon::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Runs `work`, which cannot be cancelled, with the GIL released.
pub(crate) fn without_gil<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> life_engines::Result<T> + Send,
) -> Result<T> {
    interruptible(py, |_| work())
}

/// Runs `work` with the GIL released. If a Python signal handler raises an exception, as the Ctrl-C
/// handler does, the callback passed to `work` returns `Break` and the exception is propagated.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Poll<'_>) -> life_engines::Result<T> + Send,
) -> Result<T> {
    with_progress(py, None, work)
}

/// Runs `work` like [`interruptible`], and also calls `progress` periodically with the generation
/// that `work` reports. An exception from `progress` cancels `work`.
pub(crate) fn with_progress<T: Send>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(Poll<'_>) -> life_engines::Result<T> + Send,
) -> Result<T> {
    let progress = progress.map(Bound::as_unbound);
    let check = |py: Python<'_>, generation: u64| {
        py.check_signals()?;
        progress.map_or(Ok(()), |progress| progress.call1(py, (generation,)).map(drop))
    };
    py.detach(|| {
        avoid_inherited_threads();
        let mut last_check = Instant::now();
        let mut signals = Ok(());
        let result = work(&mut |generation| {
            if signals.is_ok() && last_check.elapsed() >= SIGNAL_CHECK_INTERVAL {
                signals = Python::attach(|py| check(py, generation));
                last_check = Instant::now();
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signals?;
        Ok(result?)
    })
}
