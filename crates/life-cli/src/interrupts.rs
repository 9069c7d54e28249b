//! Ctrl-C, and the signals SIGTERM and SIGHUP, which act like it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::failure::INTERRUPTED;

static PRESSED: AtomicBool = AtomicBool::new(false);
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// Ctrl-C ends the program at once, except that the first one is left to a live [`Interrupts`].
pub(crate) fn handle_ctrl_c() {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| {
        if PRESSED.swap(true, Relaxed) || !IS_WATCHED.load(Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    });
}

/// Held by code that looks for Ctrl-C often, and has something to tidy up.
pub(crate) struct Interrupts(());

impl Interrupts {
    pub(crate) fn watch() -> Self {
        IS_WATCHED.store(true, Relaxed);
        Self(())
    }

    pub(crate) fn has_come(&self) -> bool {
        PRESSED.load(Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        IS_WATCHED.store(false, Relaxed);
    }
}
