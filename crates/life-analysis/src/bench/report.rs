//! Stores the results of a benchmark sweep, ranks the engines, and exports CSV.

use std::fmt::Write;

use life_core::{Edges, Error, Rule};

use super::measure::Timing;

const CSV_HEADER: &str = "engine,width,height,density,threads,generations,seconds,seconds_min,\
                          seconds_max,cell_updates_per_second,memory_bytes,rule,edges,status\n";

/// The results of a [`Sweep`](super::Sweep), a benchmark that times engines on several *cases*:
/// combinations of board size, density and thread count.
///
/// The `Display` implementation prints tables of speeds, followed by the fastest engine for each
/// case. `life_engines::render::chart` draws the report as an SVG chart.
#[derive(Clone, Debug)]
pub struct SweepReport {
    rule: Rule,
    edges: Option<Edges>,
    #[doc(hidden)]
    pub generations: u64,
    /// The results, with one row for each engine and benchmark `Case`, in ascending order of board
    /// size and density.
    #[doc(hidden)]
    pub rows: Vec<Row>,
    /// One error for each engine that was skipped because it does not support the rule or the
    /// topology.
    pub(super) left_out: Vec<Error>,
    /// The names of all the engines that the benchmark was asked to time, including those in
    /// `left_out`.
    #[doc(hidden)]
    pub engines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub size: usize,
    pub density: f64,
    pub threads: usize,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub engine: String,
    pub case: Case,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Timed { timing: Timing, memory: u64 },
    TooSlow,
    DifferentCells,
    Failed(Error),
}

impl Row {
    pub fn timing(&self) -> Option<Timing> {
        match self.outcome {
            Outcome::Timed { timing, .. } => Some(timing),
            _ => None,
        }
    }
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Timed { .. } => "ok",
            Self::TooSlow => "too slow",
            Self::DifferentCells => "cells differ",
            Self::Failed(_) => "failed",
        }
    }
}

/// The engines that were timed for one combination of board size, density and thread count, fastest
/// first.
#[derive(Debug)]
pub struct Ranking<'a> {
    entries: Vec<(&'a str, Timing)>,
    /// Number of leading entries that are tied for fastest within measurement noise, including the
    /// first entry.
    leaders: usize,
}

impl<'a> Ranking<'a> {
    pub fn new(entries: impl IntoIterator<Item = (&'a str, Timing)>) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by(|(_, a), (_, b)| a.median.total_cmp(&b.median));
        let is_close = |(_, timing): &(&str, Timing)| !entries[0].1.is_clearly_faster_than(timing);
        let leaders = entries.iter().rposition(is_close).map_or(0, |last| last + 1);
        Self { entries, leaders }
    }

    fn leaders(&self) -> Vec<&'a str> {
        self.entries[..self.leaders].iter().map(|&(name, _)| name).collect()
    }

    /// Returns a summary of the ranking, such as `bitpacked, 8.1x as fast as sparse`.
    pub fn verdict(&self) -> String {
        let Some((_, best)) = self.entries.first() else { return "none".to_owned() };
        let mut verdict = self.leaders().join(" or ");
        if self.leaders > 1 {
            verdict += " (too close to call)";
        }
        if let Some((next, timing)) = self.entries.get(self.leaders) {
            verdict += &format!(", {:.1}x as fast as {next}", timing.median / best.median);
        }
        verdict
    }
}

impl SweepReport {
    #[doc(hidden)]
    pub fn new(rule: Rule, edges: Option<Edges>, generations: u64) -> Self {
        Self {
            rule,
            edges,
            generations,
            rows: Vec::new(),
            left_out: Vec::new(),
            engines: Vec::new(),
        }
    }

    /// Returns the name of the fastest engine for the given board size, density and thread count,
    /// or several names if their times are too close to call. The list is empty if that combination
    /// was not benchmarked, or no engine completed it correctly.
    pub fn fastest(&self, size: usize, density: f64, threads: usize) -> Vec<&str> {
        self.ranking(Case { size, density, threads }).leaders()
    }

    /// Returns whether the engines ended with the same cells on every benchmark board that they
    /// completed. An engine whose cells differ from the majority's is marked in the printed tables
    /// and the CSV, and is not ranked.
    pub fn engines_agree(&self) -> bool {
        !self.rows.iter().any(|row| matches!(row.outcome, Outcome::DifferentCells))
    }

    /// Returns the results as CSV, with a header and one line for each combination of engine, board
    /// size, density and thread count.
    ///
    /// The columns are `engine`, `width`, `height`, `density`, `threads`, `generations`, `seconds`
    /// (the median), `seconds_min`, `seconds_max`, `cell_updates_per_second`, `memory_bytes`, `rule`,
    /// `edges` and `status`. The status is `ok`, `too slow`, `cells differ` or `failed`. The
    /// measured columns are empty unless it is `ok`.
    pub fn to_csv(&self) -> String {
        let Self { rule, generations, .. } = self;
        let edges = self.edges.map_or("none".to_owned(), |edges| edges.to_string());
        let mut csv = CSV_HEADER.to_owned();
        for Row { engine, case, outcome } in &self.rows {
            let Case { size, density, threads } = case;
            let measured = match outcome {
                Outcome::Timed { timing: Timing { median, min, max }, memory } => {
                    let rate = self.cell_updates(*case) / median;
                    format!("{median:.9},{min:.9},{max:.9},{rate:.0},{memory}")
                }
                _ => ",,,,".to_owned(),
            };
            let engine = csv_field(engine);
            let status = outcome.status();
            let _ = writeln!(
                csv,
                "{engine},{size},{size},{density},{threads},{generations},{measured},\
                 {rule},{edges},{status}"
            );
        }
        csv
    }

    /// Returns the nominal number of cell updates in one run of `case`: board area times
    /// generations.
    #[doc(hidden)]
    pub fn cell_updates(&self, case: Case) -> f64 {
        (case.size as f64).powi(2) * self.generations as f64
    }

    /// Returns a summary of the benchmark settings, such as `B3/S23, dead edges, 128 generations`.
    #[doc(hidden)]
    pub fn workload(&self) -> String {
        let universe = match self.edges {
            Some(Edges::Wrap) => "torus".to_owned(),
            Some(edges) => format!("{edges} edges"),
            None => "unbounded plane".to_owned(),
        };
        format!("{}, {universe}, {} generations", self.rule, self.generations)
    }

    /// Applies `property` to each result in `self.rows`, and returns the distinct values in order
    /// of first appearance.
    #[doc(hidden)]
    pub fn distinct<'a, T: PartialEq>(&'a self, property: impl Fn(&'a Row) -> T) -> Vec<T> {
        let mut values = Vec::new();
        for value in self.rows.iter().map(property) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    #[doc(hidden)]
    pub fn row(&self, engine: &str, case: Case) -> Option<&Row> {
        self.rows.iter().find(|row| row.engine == engine && row.case == case)
    }

    pub(super) fn ranking(&self, case: Case) -> Ranking<'_> {
        let rows = self.rows.iter().filter(|row| row.case == case);
        Ranking::new(rows.filter_map(|row| Some((row.engine.as_str(), row.timing()?))))
    }

    /// Returns whether `engine` has already been too slow on a smaller board with the same density
    /// and thread count as `case`.
    pub(super) fn was_too_slow(&self, engine: &str, case: Case) -> bool {
        self.rows.iter().any(|row| {
            let differs_only_in_size = Case { size: case.size, ..row.case } == case;
            row.engine == engine && differs_only_in_size && matches!(row.outcome, Outcome::TooSlow)
        })
    }
}

/// Escapes `name` as a CSV field, and prevents a spreadsheet from evaluating it as a formula.
fn csv_field(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    if name.contains([',', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{guard}{name}")
    }
}
