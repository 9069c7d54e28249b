//! Handles Ctrl-C (SIGINT), and treats SIGTERM and SIGHUP the same way.
//!
//! A signal normally exits the program immediately. While an [`Interrupts`] guard exists, a signal
//! only sets a flag, so that the guard's owner can clean up first.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::INTERRUPTED;

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

/// Signals within this interval count as one, because programs such as `timeout` send their signal
/// twice. A user who presses Ctrl-C again to force an exit takes longer than this.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(250);

static SIGNAL_RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_UNWATCHED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static CTRL_C_FORCES_EXIT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn handle_signals() {
    for signal in SIGNALS {
        if !was_ignored_at_start(signal) {
            // If the handler cannot be installed, the signal's default action still ends the
            // program.
            let _ = handle(signal);
        }
    }
}

fn handle(signal: c_int) -> std::io::Result<()> {
    let status = INTERRUPTED.into();
    flag::register_conditional_shutdown(signal, status, Arc::clone(&IS_UNWATCHED))?;
    if signal == SIGINT {
        flag::register_conditional_shutdown(signal, status, Arc::clone(&CTRL_C_FORCES_EXIT))?;
    }
    flag::register(signal, Arc::clone(&SIGNAL_RECEIVED))?;
    Ok(())
}

/// Returns `true` if `signal` was already set to be ignored when the process started. This happens
/// under `nohup`, or when a script starts the process with `&`.
#[cfg(target_os = "linux")]
fn was_ignored_at_start(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default();
    u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Guesses whether `signal` was already set to be ignored when the process started. Outside Linux,
/// an exact answer would need an `unsafe` call.
///
/// Only SIGHUP is ever assumed to be ignored, and only if stderr is not a terminal. This detects
/// `nohup`, which ignores SIGHUP and redirects stderr away from the terminal.
#[cfg(not(target_os = "linux"))]
fn was_ignored_at_start(signal: c_int) -> bool {
    use std::io::IsTerminal;

    signal != SIGINT && signal != SIGTERM && !std::io::stderr().is_terminal()
}

/// A guard that stops signals from exiting the program. Its owner must call [`Self::is_pending`]
/// regularly, and clean up or save its work once a signal has arrived.
pub(crate) struct Interrupts {
    was_unwatched: bool,
}

impl Interrupts {
    pub(crate) fn watch() -> Self {
        static WAIT_FOR_A_SECOND_CTRL_C: Once = Once::new();
        WAIT_FOR_A_SECOND_CTRL_C.call_once(|| {
            // If the thread cannot be spawned, the only loss is that a second Ctrl-C has no effect.
            let _ = thread::Builder::new().spawn(allow_a_second_ctrl_c);
        });
        Self { was_unwatched: IS_UNWATCHED.swap(false, Relaxed) }
    }

    pub(crate) fn is_pending(&self) -> bool {
        SIGNAL_RECEIVED.load(Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        IS_UNWATCHED.store(self.was_unwatched, Relaxed);
    }
}

fn allow_a_second_ctrl_c() {
    while !SIGNAL_RECEIVED.load(Relaxed) {
        thread::sleep(DEBOUNCE_INTERVAL / 5);
    }
    thread::sleep(DEBOUNCE_INTERVAL);
    CTRL_C_FORCES_EXIT.store(true, Relaxed);
}
