//! The progress bar.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use life_engines::Engine;

use crate::interrupts::Interrupts;
use crate::values;

/// Shorter work shows no bar.
const QUIET_FOR: Duration = Duration::from_millis(500);

/// Work of a known number of generations.
pub(crate) struct Progress {
    pub(crate) interrupts: Interrupts,
    total: u64,
    began: Instant,
    is_wanted: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(total: u64) -> Self {
        Self {
            interrupts: Interrupts::watch(),
            total,
            began: Instant::now(),
            is_wanted: io::stderr().is_terminal(),
            bar: None,
        }
    }

    /// For when other output to the terminal shows the progress already.
    pub(crate) fn without_bar_if(mut self, is_redundant: bool) -> Self {
        self.is_wanted &= !is_redundant;
        self
    }

    /// Shows that `done` generations are done, and breaks on Ctrl-C.
    pub(crate) fn poll(&mut self, done: u64) -> ControlFlow<()> {
        if self.is_wanted && self.began.elapsed() > QUIET_FOR {
            self.bar
                .get_or_insert_with(|| bar(self.total, self.began.elapsed()))
                .set_position(done);
        }
        if self.interrupts.has_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Takes the bar off the terminal.
    pub(crate) fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Advances to generation `target` of the engine's own count. `before` generations of the total
    /// came before its generation 0.
    pub(crate) fn advance_to(
        &mut self,
        engine: &mut dyn Engine,
        target: u64,
        before: u64,
    ) -> life_engines::Result<()> {
        let (start, mut poll) =
            (engine.generation(), |generation| self.poll(before.saturating_add(generation)));
        // Many short advances may never poll.
        if poll(start).is_break() {
            return Err(life_engines::Error::interrupted(start));
        }
        engine.advance_with(target - start, &mut poll)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn bar(total: u64, elapsed: Duration) -> ProgressBar {
    let per_second = |state: &ProgressState| state.pos() as f64 / state.elapsed().as_secs_f64();
    let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let seconds_left = (total - state.pos().min(total)) as f64 / per_second(state);
        let left = if seconds_left < 3.6e6 {
            values::rounded(seconds_left, 60.0, &["s", "min", "h"])
        } else {
            "weeks or more".to_owned()
        };
        let _ = write!(out, "{} gen/s, {left} left", values::rate(per_second(state)));
    };
    let style = ProgressStyle::with_template("{bar:20} {percent}%  {human_pos} done, {rate}")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style.with_key("rate", rate)).with_elapsed(elapsed)
}
