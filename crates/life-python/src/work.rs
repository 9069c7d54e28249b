//! Runs the library without the interpreter's lock, and stops it on Ctrl-C.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use life_engines::Poll;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::errors::Result;

/// The time between two checks for a signal. A check takes the interpreter's lock, for which a busy
/// interpreter makes us wait 5 ms.
pub(crate) const LOOK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(50);

static IMPORTING_PROCESS: OnceLock<u32> = OnceLock::new();

pub(crate) fn remember_this_process() {
    IMPORTING_PROCESS.get_or_init(std::process::id);
}

/// A forked process inherits rayon's global pool but none of its threads, and would wait for them
/// for ever. So there, each thread becomes a pool of its own.
fn avoid_inherited_threads() {
    let is_forked = IMPORTING_PROCESS.get() != Some(&std::process::id());
    if is_forked && rayon::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// For work that cannot be stopped.
pub(crate) fn unlocked<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> life_engines::Result<T> + Send,
) -> Result<T> {
    interruptible(py, |_| work())
}

/// If a signal's handler raises, as that of Ctrl-C does, `work` is told to stop.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Poll<'_>) -> life_engines::Result<T> + Send,
) -> Result<T> {
    with_progress(py, None, work)
}

/// Like `interruptible`, but it also calls `progress` with the generation that `work` reports. If
/// `progress` raises, `work` is told to stop.
pub(crate) fn with_progress<T: Send>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(Poll<'_>) -> life_engines::Result<T> + Send,
) -> Result<T> {
    let progress = progress.map(Bound::as_unbound);
    let look = |py: Python<'_>, generation: u64| {
        py.check_signals()?;
        progress.map_or(Ok(()), |progress| progress.call1(py, (generation,)).map(drop))
    };
    py.detach(|| {
        avoid_inherited_threads();
        let mut last_look = Instant::now();
        let mut signals = Ok(());
        let result = work(&mut |generation| {
            if signals.is_ok() && last_look.elapsed() >= LOOK_FOR_SIGNALS_EVERY {
                signals = Python::attach(|py| look(py, generation));
                last_look = Instant::now();
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signals?;
        Ok(result?)
    })
}
