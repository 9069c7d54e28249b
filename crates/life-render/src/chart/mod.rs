//! Draws benchmark results as an SVG chart. This module selects the data for each panel, and
//! [`panel`] draws the panels.

mod panel;

use life_analysis::SweepReport;
use life_analysis::internal::bench::{Case, Timing};
use life_core::internal::text::printable;
use life_core::{Error, ErrorKind, Result};
use panel::{Line, Panel, Point};

/// Draws the results of a benchmark sweep as an SVG image with a white background.
///
/// There is one panel for each density of live cells. It plots throughput against board size on
/// logarithmic axes, using the results for the lowest thread count. If several thread counts were
/// measured, a final panel shows the speed-up on the largest and densest board.
///
/// Points are medians, and the error bars on throughput span the slowest to the fastest run. If an
/// engine was too slow, failed or gave a different result, its point is omitted and a note explains
/// why.
///
/// # Errors
/// Returns `InvalidInput` if no engine completed any case.
pub fn chart(report: &SweepReport) -> Result<String> {
    let sizes = report.distinct(|row| row.case.size);
    let densities = report.distinct(|row| row.case.density);
    let thread_counts = report.distinct(|row| row.case.threads);
    let Some(last_timed) = report.rows.iter().rfind(|row| row.timing().is_some()) else {
        let message = "no engine completed any case, so there is nothing to draw";
        return Err(Error::new(ErrorKind::InvalidInput, message));
    };
    let timing = |engine: &str, case| report.row(engine, case)?.timing();
    let lines = |points: &dyn Fn(&str) -> Vec<Point>| {
        // Give every engine a line, even an empty one. Colours are assigned by a line's index, so
        // omitting a line would change the colours of the later engines.
        let line = |engine: &String| Line { name: printable(engine), points: points(engine) };
        report.engines.iter().map(line).collect()
    };

    let threads = thread_counts[0];
    let plural = if threads == 1 { "" } else { "s" };
    let mut panels = Vec::new();
    for density in densities {
        let throughput = |engine: &str, size: usize| {
            let case = Case { size, density, threads };
            Some(point(size, report.cell_updates(case) / 1e9, timing(engine, case)?))
        };
        panels.push(Panel {
            title: format!("Density {density}, {threads} thread{plural}"),
            x_label: "Size (cells per side)",
            y_label: "Billion cell updates per second".to_owned(),
            x_ticks: sizes.clone(),
            is_throughput: true,
            lines: lines(&|engine| {
                sizes.iter().filter_map(|&size| throughput(engine, size)).collect()
            }),
        });
    }
    if thread_counts.len() > 1 {
        let case = Case { threads, ..last_timed.case };
        let speed_up = |engine: &str, threads: usize| {
            let baseline = timing(engine, case)?.median;
            let y = baseline / timing(engine, Case { threads, ..case })?.median;
            Some(Point { x: threads as f64, y, low: y, high: y })
        };
        panels.push(Panel {
            title: format!("Thread scaling, {0}×{0}, density {1}", case.size, case.density),
            x_label: "Threads",
            y_label: format!("Speed relative to {threads} thread{plural}"),
            x_ticks: thread_counts.clone(),
            is_throughput: false,
            lines: lines(&|engine| {
                thread_counts.iter().filter_map(|&n| speed_up(engine, n)).collect()
            }),
        });
    }

    let mut notes = vec![format!(
        "{}. Medians; bars span all runs. Skipped cells count as updated.",
        report.workload()
    )];
    let missing = report.distinct(|row| {
        row.timing().is_none().then(|| format!("{} ({})", row.engine, row.outcome.status()))
    });
    let missing: Vec<String> = missing.into_iter().flatten().collect();
    notes.extend(
        missing.chunks(4).map(|some| printable(&format!("Missing points: {}.", some.join(", ")))),
    );
    panel::draw(&panels, &notes).map_err(|error| Error::new(ErrorKind::Io, error.to_string()))
}

/// Returns a data point at `x` whose height is a rate: `amount` divided by the median time. Its
/// error bar spans the rates of the slowest and the fastest run.
fn point(x: usize, amount: f64, timing: Timing) -> Point {
    Point {
        x: x as f64,
        y: amount / timing.median,
        low: amount / timing.max,
        high: amount / timing.min,
    }
}
