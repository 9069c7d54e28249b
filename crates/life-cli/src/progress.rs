//! The progress bar.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use life_engines::Engine;

use crate::interrupts::Interrupts;
use crate::values;

/// Delay before the progress bar appears, so that short runs do not show one.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// Tracks the progress of a run, and checks for Ctrl-C. Progress is counted in generations or, for
/// `life search`, in random patterns completed.
pub(crate) struct Progress {
    pub(crate) interrupts: Interrupts,
    first: u64,
    total: u64,
    unit: &'static str,
    began: Instant,
    is_enabled: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(first: u64, last: u64) -> Self {
        Self {
            interrupts: Interrupts::watch(),
            first,
            total: last - first,
            unit: "gen",
            began: Instant::now(),
            is_enabled: io::stderr().is_terminal(),
            bar: None,
        }
    }

    pub(crate) fn counting(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// Disables the bar if `is_redundant`, meaning that other terminal output already shows the
    /// progress.
    pub(crate) fn without_bar_if(mut self, is_redundant: bool) -> Self {
        self.is_enabled &= !is_redundant;
        self
    }

    /// Moves the bar to `generation`. Returns `Break` if a signal such as Ctrl-C has arrived.
    pub(crate) fn poll(&mut self, generation: u64) -> ControlFlow<()> {
        if self.is_enabled && self.began.elapsed() > BAR_DELAY {
            let bar = self
                .bar
                .get_or_insert_with(|| new_bar(self.total, self.unit, self.began.elapsed()));
            bar.set_position(generation - self.first);
        }
        if self.interrupts.is_pending() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Erases the bar from the terminal.
    pub(crate) fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub(crate) fn advance_to(
        &mut self,
        engine: &mut dyn Engine,
        target: u64,
    ) -> life_engines::Result<()> {
        let start = engine.generation();
        // `advance_with` may finish a short run without calling its callback, so check for Ctrl-C
        // here too.
        if self.poll(start).is_break() {
            return Err(life_engines::Error::interrupted(start));
        }
        engine.advance_with(target - start, &mut |generation| self.poll(generation))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn new_bar(total: u64, unit: &'static str, elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {percent}%  {human_pos} done, {rate}")
        .expect("the template is valid");
    let rate =
        move |state: &ProgressState, out: &mut dyn std::fmt::Write| write_rate(state, unit, out);
    ProgressBar::new(total).with_style(style.with_key("rate", rate)).with_elapsed(elapsed)
}

fn write_rate(state: &ProgressState, unit: &str, out: &mut dyn std::fmt::Write) {
    const THOUSAND_HOURS: f64 = 1000.0 * 3600.0;
    let per_second = state.pos() as f64 / state.elapsed().as_secs_f64();
    let generations_left = state.len().unwrap_or(0).saturating_sub(state.pos());
    let seconds_left = generations_left as f64 / per_second;
    let left = if seconds_left < THOUSAND_HOURS {
        values::rounded(seconds_left, 60.0, &["s", "min", "h"])
    } else {
        "weeks or more".to_owned()
    };
    let _ = write!(out, "{} {unit}/s, {left} left", values::rate(per_second));
}
